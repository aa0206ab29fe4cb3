//! The hierarchy of a grid: over its subgoals where the ground is uniform, else over its cells.

use std::task::Poll;

use super::Cell;
use super::layout::Layout;
use super::moves::{Rule, headings, shift};
use super::subgoals::Subgoals;
use super::target::Linear;
use super::terrain::WALL;
use super::trail::Trail;
use super::units::Units;
use crate::error::Error;
use crate::file::{Damaged, Reader, Writer};
use crate::hierarchy::{Hierarchy, Lookup, Network, Route};
use crate::parallel::Workers;
use crate::prepare::Task;
use crate::query::Points;
use crate::search::{NO_HEADING, Run};

/// Nodes whose arcs are found between two looks at the memory used.
const BATCH: usize = 1 << 14;

pub struct Hubs {
    rule: Rule,
    units: Units,
    subgoals: Option<Subgoals>,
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
        let use_subgoals = tilt(layout, rule, &mut units);
        let room = room.checked_sub(if use_subgoals { Subgoals::bytes_for(layout) } else { 0 })?;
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
                    for heading in
                        headings(rule.table(false)[usize::from(NO_HEADING)][layout.around(from)])
                    {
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
        Some(Self {
            rule,
            units,
            subgoals,
            hierarchy: Hierarchy::new(network, room, label_room, task)?,
        })
    }

    pub fn bytes(&self, layout: &Layout) -> usize {
        self.hierarchy.bytes() + self.subgoals.as_ref().map_or(0, |_| Subgoals::bytes_for(layout))
    }

    pub fn write(&self, out: &mut Writer) {
        self.hierarchy.write(out);
    }

    pub fn read(
        layout: &Layout,
        rule: Rule,
        mut units: Units,
        input: &mut Reader,
    ) -> Result<Self, Damaged> {
        let hierarchy = Hierarchy::read(input, layout.area())?;
        let cells = hierarchy.ids().iter().map(|&id| layout.cell(id));
        let subgoals = tilt(layout, rule, &mut units).then(|| Subgoals::new(layout, rule, cells));
        Ok(Self { rule, units, subgoals, hierarchy })
    }

    /// Sets up a lookup between two free cells.
    pub fn begin(&self, layout: &Layout, ends @ [from, to]: [Cell; 2], lookup: &mut Lookup<u64>) {
        lookup.begin(&self.hierarchy);
        let open_ground = Linear::open_ground(self.units.cheapest);
        if self
            .subgoals
            .as_ref()
            .map_or(from == to, |subgoals| subgoals.is_direct(layout, from, to))
        {
            return lookup.join_directly(open_ground.between(from, to));
        }
        for (side, end) in ends.into_iter().enumerate() {
            let mut join = |cell| {
                lookup.join(&self.hierarchy, side, layout.id(cell), open_ground.between(end, cell))
            };
            match &self.subgoals {
                Some(subgoals) if !subgoals.contains(layout, end) => {
                    subgoals.each_in_sight(layout, end, join)
                }
                _ => join(end),
            }
        }
    }

    pub fn advance(
        &self,
        layout: &Layout,
        (ends, points): ([Cell; 2], Points),
        lookup: &mut Lookup<u64>,
        run: Run<'_, '_, Cell>,
    ) -> Result<Poll<()>, Error> {
        let mut route =
            GridRoute { layout, units: &self.units, trail: Trail::new(self.rule, points) };
        lookup.advance(&self.hierarchy, run, ends, points, &mut route)
    }
}

/// Makes the units fit for subgoals if they can be, and says whether they are.
fn tilt(layout: &Layout, rule: Rule, units: &mut Units) -> bool {
    units.tilt(layout);
    units.has_canonical_order(rule)
}

struct GridRoute<'a> {
    layout: &'a Layout,
    units: &'a Units,
    trail: Trail,
}

impl Route<Cell, u64> for GridRoute<'_> {
    #[inline]
    fn point(&self, id: u32) -> Cell {
        self.layout.cell(id)
    }

    fn report(&self, cost: u64) -> f64 {
        self.units.report(cost)
    }

    #[inline]
    fn extend(&mut self, path: &mut Vec<Cell>, cell: Cell, against: bool) {
        self.trail.extend(path, cell, against);
    }
}
