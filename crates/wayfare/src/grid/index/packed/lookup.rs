//! Answering a query from packed labels.
//!
//! The access nodes of both ends are the open list, and expanding one reads its label. The most
//! promising node of each end comes first. The path that those two give rules out many of the rest.

use std::hint::black_box;
use std::ops::Range;

use super::{PackedLabels, cost_of, moves_between, widen};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::PathBuilder;
use crate::grid::storage::{CellStorage, chebyshev};
use crate::index::hierarchy::{HubCosts, Meeting, Weight, contradiction, judge_lookup};
use crate::query::{Event, EventKind, Points, Stats};
use crate::search::{Progress, Run, StopReason, work_allowed};

const ENTRIES_PER_CACHE_LINE: usize = 8;

/// A subgoal that the start (side 0) or the goal (side 1) reaches directly, at cost `g`.
#[derive(Clone)]
struct AccessNode {
    side: usize,
    cell: Cell,
    label: Range<usize>,
    g: u64,
    /// A lower bound on the cost of a whole path by way of it.
    f: u64,
}

/// The reusable memory of lookups.
#[derive(Clone, Default)]
pub struct PackedLookup {
    /// Those before `next` are done with. The first `stats.expanded` of them were expanded.
    nodes: Vec<AccessNode>,
    next: usize,
    hub_costs: HubCosts<u64>,
    best: Meeting<u64>,
    /// If the best path has no hub, the cell at which the canonical paths from its ends meet.
    middle: Cell,
    is_done: bool,
    stats: Stats,
    corners: Vec<Cell>,
}

impl PackedLabels {
    /// Sets up a lookup between two free cells, which are joined to the subgoals as in a hierarchy.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(&self, storage: &CellStorage, ends: [Cell; 2], lookup: &mut PackedLookup) {
        let cost = |a, b| cost_of(moves_between(a, b), self.units.cheapest);
        let (start, start_nodes) = self.access.of(storage, ends[0]);
        let (goal, goal_nodes) = self.access.of(storage, ends[1]);
        lookup.hub_costs.clear(self.subgoals.len());
        lookup.nodes.clear();
        (lookup.next, lookup.is_done, lookup.stats) = (0, false, Stats::default());
        if start.is_direct(storage, self.rule, ends[1]) {
            (lookup.best, lookup.middle) = ((cost(ends[0], ends[1]), None), ends[1]);
            return;
        }
        for (side, numbers) in [start_nodes, goal_nodes].into_iter().enumerate() {
            let first = lookup.nodes.len();
            lookup.nodes.extend(numbers.iter().map(|&number| {
                let cell = widen(self.subgoals[number as usize].0);
                let g = cost(ends[side], cell);
                AccessNode {
                    side,
                    cell,
                    label: self.label(number),
                    g,
                    f: g + cost(cell, ends[1 - side]),
                }
            }));
            if let Some(best) = (first..lookup.nodes.len()).min_by_key(|&at| lookup.nodes[at].f) {
                lookup.nodes.swap(side.min(first), best);
            }
        }
        self.prefetch(lookup.nodes.iter().take(2));
        lookup.best = (u64::INFINITE, None);
        for node in &lookup.nodes {
            if node.side == 0
                && node.f < lookup.best.0
                && goal.is_direct(storage, self.rule, node.cell)
            {
                (lookup.best, lookup.middle) = ((node.f, None), node.cell);
            }
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn advance(
        &self,
        storage: &CellStorage,
        (ends, points): ([Cell; 2], Points),
        lookup: &mut PackedLookup,
        mut run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        let stopped =
            if lookup.is_done { None } else { self.read_labels(ends[1], lookup, &mut run) };
        lookup.is_done = stopped.is_none();
        let cost = match stopped {
            None => Some(lookup.best.0).filter(|&cost| cost < u64::INFINITE),
            Some(_) => Some(cost_of(moves_between(ends[0], ends[1]), self.units.cheapest)),
        };
        let (stop_reason, verdict) =
            judge_lookup(stopped, cost.map(|cost| self.units.report(cost)), run.budget)?;
        if let Some(answer) = run.answer {
            (answer.verdict, answer.stats) = (verdict, lookup.stats);
            answer.path.clear();
            if stop_reason == StopReason::Goal && points != Points::None {
                let middle = self.list_corners(lookup).ok_or_else(contradiction)?;
                let moves =
                    || lookup.corners.windows(2).map(|line| chebyshev(line[0], line[1]) as u64);
                // Only a forged index gives a path longer than the map, and it must not fill the memory.
                if points == Points::Cells && moves().sum::<u64>() > storage.area() as u64 {
                    return Err(contradiction());
                }
                let (mut builder, path) = (PathBuilder::new(self.rule, points), &mut answer.path);
                let (up, down) = lookup.corners.split_at(middle);
                builder.step(path, ends[0]);
                builder.extend(path, up[0], false);
                builder.follow(path, up);
                builder.follow(path, down);
                builder.extend(path, ends[1], true);
                answer.charge_for_path(lookup.corners.len() as u64);
            } else if run.so_far && points != Points::None {
                answer.path.push(ends[0]);
            }
        }
        Ok(Progress::new(stop_reason, lookup.stats))
    }

    /// Expands access nodes. Returns why it stopped, or `None` if no other can give a cheaper path.
    #[inline]
    fn read_labels(
        &self,
        goal: Cell,
        PackedLookup { nodes, next, hub_costs, best, stats, .. }: &mut PackedLookup,
        run: &mut Run<'_, '_, Cell>,
    ) -> Option<StopReason> {
        let mut trace = |kind, node, g, f| {
            if let Some(tracer) = &mut run.tracer {
                let (g, h) = (self.units.report(g), self.units.report(f - g));
                tracer(Event { kind, node, g, h, parent: None });
            }
        };
        if stats.generated == 0 {
            nodes.iter().for_each(|node| trace(EventKind::Push, node.cell, node.g, node.f));
            (stats.generated, stats.peak_open) = (nodes.len() as u64, nodes.len() as u64);
        }
        let slice_end = stats.work.saturating_add(run.slice);
        while let Some(AccessNode { side, cell, label, g, f }) = nodes.get(*next).cloned() {
            if f < best.0 {
                if let Err(stop_reason) =
                    work_allowed(run.budget, stats, || size_of_val(&**nodes), slice_end)
                {
                    return Some(stop_reason);
                }
                trace(EventKind::Expand, cell, g, f);
                nodes.swap(stats.expanded as usize, *next);
                stats.expanded += 1;
                stats.work += 1 + label.len() as u64 / 16;
                let costs = self.units.cheapest;
                let hubs = self.entries[label]
                    .iter()
                    .map(move |&(hub, moves)| (hub, g + cost_of(moves, costs)));
                *best = hub_costs.add(side, hubs, *best);
            }
            *next += 1;
            if *next == 2 {
                self.prefetch(nodes[*next..].iter().filter(|node| node.f < best.0));
            }
        }
        if best.0 < u64::INFINITE {
            trace(EventKind::Goal, goal, best.0, best.0);
        }
        None
    }

    /// Touches each cache line of some labels, so that the processor waits for them all at once.
    #[inline]
    fn prefetch<'a>(&self, nodes: impl Iterator<Item = &'a AccessNode>) {
        let lines = nodes.flat_map(|node| {
            self.entries[node.label.clone()].iter().step_by(ENTRIES_PER_CACHE_LINE)
        });
        black_box(lines.fold(0, |all, entry| all | entry.0));
    }

    /// Lists the corners from the start's access node to the hub, and then those from the hub to the goal's.
    /// Returns where the second part begins. `None` if the index is inconsistent, as a forged one can be.
    #[inline]
    fn list_corners(&self, lookup: &mut PackedLookup) -> Option<usize> {
        let PackedLookup { nodes, hub_costs, corners, .. } = lookup;
        corners.clear();
        let Some(hub) = lookup.best.1 else {
            corners.push(lookup.middle);
            return Some(1);
        };
        let (expanded, costs) = (&nodes[..lookup.stats.expanded as usize], hub_costs.of(hub));
        // Both paths are begun before either is followed, so that their first cache misses overlap.
        let [up, down] = [0, 1].map(|side| {
            expanded.iter().filter(|node| node.side == side).find_map(|node| {
                let entry = self.entry_for(node.label.clone(), hub)?;
                let cost = node.g + cost_of(self.entries[entry].1, self.units.cheapest);
                (cost == costs[side]).then(|| self.paths.of(entry))
            })
        });
        let mut down = down?;
        let last = down.next();
        corners.extend(up?);
        let middle = corners.len();
        corners.extend(last.into_iter().chain(down));
        corners[middle..].reverse();
        (corners[middle - 1] == corners[middle]).then_some(middle)
    }
}
