//! The hierarchy of a grid: over its subgoals where the ground is uniform, else over its cells.

use super::Cell;
use super::jumps::is_clear;
use super::layout::Layout;
use super::moves::{Rule, headings, shift};
use super::sights::Sights;
use super::subgoals::Subgoals;
use super::target::Linear;
use super::trail::Trail;
use crate::error::Error;
use crate::file::{Damaged, Reader, Writer};
use crate::hierarchy::{Hierarchy, Lookup, Network, Route};
use crate::landmarks::Landmarks;
use crate::lattice::Units;
use crate::parallel::Workers;
use crate::progress::Task;
use crate::query::Points;
use crate::search::{Progress, Run};
use crate::terrain::WALL;

/// Nodes whose arcs are found between two looks at the memory used.
const BATCH: usize = 1 << 14;

pub struct Hubs {
    rule: Rule,
    units: Units,
    /// Present when the nodes are subgoals.
    sights: Option<Sights>,
    hierarchy: Hierarchy<u64>,
}

impl Hubs {
    /// `None` if they do not fit in `room` bytes.
    pub fn new(
        layout: &Layout,
        rule: Rule,
        mut units: Units,
        [room, label_room]: [usize; 2],
        task: Task,
    ) -> Option<Self> {
        let use_subgoals = tilt(layout, &mut units);
        let room = room.checked_sub(if use_subgoals { Sights::bytes_for(layout) } else { 0 })?;
        let fits = |nodes, arcs| {
            (Network::<u64>::least_bytes(layout.area(), nodes, arcs) <= room).then_some(())
        };
        fits(0, 0)?;
        let cells: Vec<Cell> = match use_subgoals {
            true => Subgoals::find(layout, rule).collect(),
            false => layout.cells().filter(|&cell| layout.class(cell) != WALL).collect(),
        };
        fits(cells.len(), cells.len())?;
        let subgoals = use_subgoals.then(|| Subgoals::new(layout, rule, cells.iter().copied()));
        let ids: Vec<u32> = cells.iter().map(|&cell| layout.id(cell)).collect();
        let arcs_from = |(): &mut (), &from: &Cell| {
            let mut arcs = Vec::new();
            let mut add = |to, cost| {
                arcs.extend(ids.binary_search(&layout.id(to)).map(|to| (to as u32, cost)))
            };
            match &subgoals {
                Some(subgoals) => subgoals.each_in_sight(layout, from, |to| {
                    add(to, Linear::open_ground(units.cheapest).between(from, to));
                }),
                None => {
                    for heading in headings(rule.legal_at(layout, from)) {
                        let to = shift(from, heading, 1);
                        add(to, units.step(heading, layout.cost(to)));
                    }
                }
            }
            arcs
        };
        let mut network = Network::new(ids.clone(), layout.area(), layout.census.is_uniform());
        let (mut from, mut count) = (0, 0);
        for batch in cells.chunks(BATCH) {
            for arcs in Workers::new().map(batch, arcs_from) {
                count += arcs.len();
                arcs.into_iter().for_each(|(to, cost)| network.add_arc(from, to, cost));
                from += 1;
            }
            fits(cells.len(), count / 2)?;
        }
        let hierarchy = Hierarchy::new(network, room, label_room, task)?;
        Some(Self {
            rule,
            units,
            sights: use_subgoals.then(|| Sights::new(layout, rule)),
            hierarchy,
        })
    }

    pub fn bytes(&self, layout: &Layout) -> usize {
        self.hierarchy.bytes() + self.sights.as_ref().map_or(0, |_| Sights::bytes_for(layout))
    }

    pub fn write(&self, out: &mut Writer) {
        self.hierarchy.write(out);
        self.sights.iter().for_each(|sights| sights.write(out));
    }

    pub fn read(
        layout: &Layout,
        rule: Rule,
        mut units: Units,
        input: &mut Reader,
    ) -> Result<Self, Damaged> {
        let hierarchy = Hierarchy::read(input, layout.area())?;
        let sights =
            tilt(layout, &mut units).then(|| Sights::read(layout, rule, input)).transpose()?;
        Ok(Self { rule, units, sights, hierarchy })
    }

    /// Sets up a lookup between two free cells.
    ///
    /// Each end is joined to its first jump points alone. Unless the way is direct, a cheapest path
    /// passes one of the start's; and the canonical path from the goal to that one either passes
    /// one of the goal's or is direct.
    pub fn begin(&self, layout: &Layout, [from, to]: [Cell; 2], lookup: &mut Lookup<u64>) {
        lookup.begin(&self.hierarchy);
        let open_ground = Linear::open_ground(self.units.cheapest);
        if self.sights.as_ref().map_or(from == to, |_| is_clear(layout, self.rule, from, to)) {
            return lookup.join_directly(open_ground.between(from, to));
        }
        let mut join = |side: usize, cell| {
            lookup.join(
                &self.hierarchy,
                side,
                layout.id(cell),
                open_ground.between([from, to][side], cell),
            );
        };
        let Some(sights) = &self.sights else {
            join(0, from);
            return join(1, to);
        };
        let from_goal = sights.view(layout, to, |cell| join(1, cell));
        sights.view(layout, from, |cell| {
            join(0, cell);
            if sights.is_direct(layout, &from_goal, cell) {
                join(1, cell);
            }
        });
    }

    pub fn advance(
        &self,
        (layout, landmarks): (&Layout, Option<&Landmarks>),
        (ends, points): ([Cell; 2], Points),
        lookup: &mut Lookup<u64>,
        run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        // On uniform ground the open-ground distance is nearly as good, and needs no memory.
        let landmarks = landmarks.filter(|_| self.sights.is_none());
        let trail = Trail::new(self.rule, points);
        let open_ground = Linear::open_ground(self.units.cheapest);
        let mut route =
            GridRoute { layout, units: &self.units, open_ground, landmarks, ends, trail };
        lookup.advance(&self.hierarchy, run, (ends, points), &mut route)
    }
}

/// Makes the units fit for subgoals if they can be, and says whether they are.
fn tilt(layout: &Layout, units: &mut Units) -> bool {
    units.tilt(layout.census.free);
    units.allows_jumps()
}

struct GridRoute<'a> {
    layout: &'a Layout,
    units: &'a Units,
    open_ground: Linear,
    landmarks: Option<&'a Landmarks>,
    ends: [Cell; 2],
    trail: Trail,
}

impl Route<Cell, u64> for GridRoute<'_> {
    #[inline]
    fn point(&self, id: u32) -> Cell {
        self.layout.cell(id)
    }

    #[inline]
    fn estimate(&self, side: usize, id: u32) -> u64 {
        let other_end = self.ends[1 - side];
        let h = self.open_ground.between(self.layout.cell(id), other_end);
        self.landmarks.map_or(h, |landmarks| {
            let pair = [id, self.layout.id(other_end)].map(|id| id as usize);
            h.max(self.units.step(0, landmarks.estimate(pair[side], pair[1 - side])))
        })
    }

    fn report(&self, cost: u64) -> f64 {
        self.units.report(cost)
    }

    #[inline]
    fn extend(&mut self, path: &mut Vec<Cell>, cell: Cell, against: bool) {
        // Only a forged index gives a path longer than the map, and it must not fill the memory.
        if path.len() <= self.layout.area() {
            self.trail.extend(path, cell, against);
        }
    }
}
