//! Running a query on a grid.

use std::task::Poll;

use super::Cell;
use super::indexes::Cover;
use super::jumps::{Jumps, Room};
use super::layout::Layout;
use super::map::Grid;
use super::moves::Rule;
use super::pages::Pages;
use super::plan::{Method, Plan};
use super::steps::{Steps, StepsBack};
use super::target::{AnyGoal, Linear};
use super::terrain::WALL;
use super::trail::Trail;
use super::units::Units;
use crate::answer::Reason;
use crate::error::Error;
use crate::hierarchy::Lookup;
use crate::query::{Algorithm, Points, Query};
use crate::search::{Arena, Buckets, Engine, Heap, Kernel, Lanes, PairIndex, Run};
use crate::searcher::Map;

#[derive(Default)]
pub struct Scratch {
    ends: [Cell; 2],
    points: Points,
    /// The place of the indexes that cover the query.
    indexes: Option<usize>,
    /// `None` when the hub labels answer.
    plan: Option<Plan>,
    lanes: Kernel<Pages, Lanes<Cell>>,
    heap: Kernel<Pages, Buckets<Cell>>,
    /// Whether `heap` has the pages, which it shares with `lanes`.
    heap_has_pages: bool,
    jumps: Kernel<Arena<Cell, u64, PairIndex>, Heap<u64, u32>>,
    room: Option<Room>,
    lookup: Lookup<u64>,
}

impl Scratch {
    fn begin(&mut self, layout: &Layout, plan: &Plan, from: Cell) {
        if plan.method != Method::Jumps && self.heap_has_pages != (plan.method == Method::Heap) {
            std::mem::swap(&mut self.lanes.store, &mut self.heap.store);
            self.heap_has_pages ^= true;
        }
        match plan.method {
            Method::Lanes(rises) => {
                self.lanes.queue.set_rises(rises);
                self.lanes.store.fit(layout.width, layout.height);
                self.lanes.begin(from, plan.order);
            }
            Method::Heap => {
                self.heap.store.fit(layout.width, layout.height);
                self.heap.queue.fit(plan.goal.units.cheapest[0]);
                self.heap.begin(from, plan.order);
            }
            Method::Jumps => self.jumps.begin(from, plan.order),
        }
    }
}

/// Why there is no path, if the ends alone show it.
fn refusal(layout: &Layout, rule: Rule, [from, to]: [Cell; 2]) -> Option<Reason> {
    if layout.class(from) == WALL {
        Some(Reason::StartBlocked)
    } else if layout.class(to) == WALL {
        Some(Reason::GoalBlocked)
    } else {
        let regions = layout.regions(rule);
        (regions.of(layout, from) != regions.of(layout, to)).then_some(Reason::Unreachable)
    }
}

impl Map for Grid {
    type Point = Cell;
}

impl Engine<Cell> for Grid {
    type Scratch = Scratch;

    fn begin(
        &self,
        query: &Query<Cell>,
        scratch: &mut Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (layout, options, ends @ [from, to]) =
            (&*self.0, &query.options, [query.from, query.to]);
        self.check_bounds("start", from)?;
        self.check_bounds("goal", to)?;
        let cover = Cover::of(options);
        (scratch.ends, scratch.points) = (ends, options.points);
        scratch.indexes = layout.indexes.iter().position(|indexes| indexes.cover == cover);
        let indexes = scratch.indexes.map(|at| &layout.indexes[at]);
        let refusal = refusal(layout, cover.rule, ends);
        if let Some(hubs) =
            indexes.and_then(|indexes| indexes.hubs.as_ref()).filter(|_| options.allows_lookup())
        {
            scratch.plan = None;
            if refusal.is_none() {
                hubs.begin(layout, ends, &mut scratch.lookup);
            }
            return Ok((Algorithm::HubLabels, refusal));
        }
        let plan = *scratch.plan.insert(Plan::new(layout, indexes, to, options)?);
        if refusal.is_none() {
            scratch.begin(layout, &plan, from);
        }
        Ok((plan.algorithm, refusal))
    }

    fn advance(&self, scratch: &mut Scratch, run: Run<'_, '_, Cell>) -> Result<Poll<()>, Error> {
        let (layout, ends, points) = (&*self.0, scratch.ends, scratch.points);
        let indexes = scratch.indexes.map(|at| &layout.indexes[at]);
        let all_landmarks = indexes.and_then(|indexes| indexes.landmarks.as_deref());
        let Some(Plan { method, rule, canonical, goal, named, landmarks, .. }) = scratch.plan
        else {
            let Some(hubs) = indexes.and_then(|indexes| indexes.hubs.as_ref()) else {
                return Ok(Poll::Ready(()));
            };
            return hubs.advance((layout, all_landmarks), (ends, points), &mut scratch.lookup, run);
        };
        let landmarks = all_landmarks.filter(|_| landmarks);
        let target = AnyGoal { layout, goal, named, landmarks };
        let (units, moves) = (goal.units, rule.table(canonical));
        let mut trail = Trail::new(rule, points);
        let extend = |path: &mut Vec<Cell>, node| trail.extend(path, node, true);
        match method {
            Method::Lanes(_) => {
                let mut steps = Steps::<true> { layout, moves, units };
                run.drive(&mut scratch.lanes, &mut steps, &goal, points, extend)
            }
            Method::Heap => {
                let mut steps = Steps::<false> { layout, moves, units };
                run.drive(&mut scratch.heap, &mut steps, &target, points, extend)
            }
            Method::Jumps => {
                let mut jumps = Jumps::new(
                    layout,
                    rule,
                    units.cheapest,
                    ends,
                    scratch.room.get_or_insert_default(),
                );
                run.drive(&mut scratch.jumps, &mut jumps, &target, points, extend)
            }
        }
    }

    fn sweep_if_cheaper(
        &self,
        query: &Query<Cell>,
        goals: &[Cell],
        expansions: u64,
    ) -> Result<Option<Vec<f64>>, Error> {
        let (layout, cover) = (&*self.0, Cover::of(&query.options));
        if expansions <= layout.census.free {
            return Ok(None);
        }
        goals.iter().try_for_each(|&goal| self.check_bounds("goal", goal))?;
        let units = cover.units(layout)?;
        let costs =
            units.fits_every_path.then(|| sweep(layout, cover.rule, units, query.from, false));
        Ok(costs.map(|costs| goals.iter().map(|&goal| costs[layout.id(goal) as usize]).collect()))
    }
}

/// By id, the cost from a free cell to each other cell or, backward, from each to it.
pub fn sweep(layout: &Layout, rule: Rule, units: Units, cell: Cell, backward: bool) -> Vec<f64> {
    let (mut scratch, mut costs) = (Scratch::default(), vec![f64::INFINITY; layout.area()]);
    let each = |&cell: &Cell, g| costs[layout.id(cell) as usize] = units.report(g);
    let moves = rule.table(units.has_canonical_order(rule) && (units.is_uniform || !backward));
    scratch.lanes.store.fit(layout.width, layout.height);
    scratch.heap.store.fit(layout.width, layout.height);
    scratch.heap.queue.fit(units.cheapest[0]);
    match Linear::default().rises(units.cheapest).filter(|_| units.is_uniform) {
        Some(rises) => {
            scratch.lanes.queue.set_rises(rises);
            scratch.lanes.sweep(cell, &mut Steps::<true> { layout, moves, units }, None, each);
        }
        None if backward => {
            scratch.heap.sweep(cell, &mut StepsBack(Steps { layout, moves, units }), None, each)
        }
        None => scratch.heap.sweep(cell, &mut Steps::<false> { layout, moves, units }, None, each),
    }
    costs
}
