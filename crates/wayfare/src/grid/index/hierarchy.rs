//! A grid's hierarchy. The nodes are its subgoals on uniform ground, and otherwise its free cells.

use super::packed::PackedLabels;
use super::table::Access;
use crate::error::Error;
use crate::file::{Damaged, Reader, Writer};
use crate::grid::Cell;
use crate::grid::jps::{JumpTable, Subgoals, is_canonical_path_clear};
use crate::grid::moves::{CornerRule, Octile, PathBuilder};
use crate::grid::storage::{CellStorage, headings, shift};
use crate::index::hierarchy::{Hierarchy, Label, LabelSearch, Limits, Lookup, Network, Route};
use crate::index::landmarks::Landmarks;
use crate::lattice::Units;
use crate::query::Points;
use crate::search::{Progress, Run};
use crate::terrain::WALL;
use crate::util::monitor::Monitor;

/// The work of finding an arc.
const WORK_PER_ARC: u64 = 16;

pub struct GridHierarchy {
    rule: CornerRule,
    units: Units,
    /// Present when the nodes are subgoals.
    jump_table: Option<JumpTable>,
    hierarchy: Hierarchy<u64>,
}

impl GridHierarchy {
    /// `None` if it does not fit the limits, or if the job is cancelled.
    pub fn new(
        storage: &CellStorage,
        rule: CornerRule,
        mut units: Units,
        mut limits: Limits,
        monitor: Monitor,
    ) -> Option<Self> {
        let use_subgoals = prefer_straight_moves(storage, &mut units);
        if use_subgoals {
            limits.total = limits.total.checked_sub(JumpTable::bytes_for(storage))?;
        }
        let fits =
            |nodes, arcs| Network::<u64>::least_bytes(storage.area(), nodes, arcs) <= limits.total;
        fits(0, 0).then_some(())?;
        let cells: Vec<Cell> = match use_subgoals {
            true => Subgoals::find(storage, rule).collect(),
            false => storage.cells().filter(|&cell| storage.class(cell) != WALL).collect(),
        };
        fits(cells.len(), cells.len()).then_some(())?;
        let subgoals = use_subgoals.then(|| Subgoals::new(storage, rule, cells.iter().copied()));
        let ids: Vec<u32> = cells.iter().map(|&cell| storage.id(cell)).collect();
        let arcs_from = |(): &mut (), node: u32| {
            let (from, mut arcs) = (cells[node as usize], Vec::new());
            let mut add = |to, cost| {
                arcs.extend(ids.binary_search(&storage.id(to)).map(|to| (to as u32, cost)))
            };
            match &subgoals {
                Some(subgoals) => subgoals.each_direct_successor(storage, from, |to| {
                    add(to, Octile::open_ground(units.cheapest).between(from, to));
                }),
                None => {
                    for heading in headings(rule.legal_at(storage, from)) {
                        let to = shift(from, heading, 1);
                        add(to, units.step(heading, storage.cost(to)));
                    }
                }
            }
            let work = WORK_PER_ARC * arcs.len() as u64;
            (arcs, work)
        };
        let mut network = Network::new(ids.clone(), storage.area(), storage.stats.is_uniform());
        network.add_arcs(limits, monitor.part(0.0, 0.0), arcs_from)?;
        let hierarchy = Hierarchy::new(network, limits, monitor)?;
        let jump_table =
            use_subgoals.then(|| JumpTable::new(storage, rule, monitor)).transpose().ok()?;
        Some(Self { rule, units, jump_table, hierarchy })
    }

    /// The same labels in a form that is quicker to look up, if they can have it within the limits.
    pub fn pack(
        &self,
        storage: &CellStorage,
        limits: Limits,
        monitor: Monitor,
    ) -> Option<PackedLabels> {
        let index = (&self.hierarchy, self.jump_table.as_ref()?);
        PackedLabels::new(storage, (self.rule, self.units), index, limits, monitor)
    }

    pub fn bytes(&self, storage: &CellStorage) -> usize {
        self.hierarchy.bytes()
            + self.jump_table.as_ref().map_or(0, |_| JumpTable::bytes_for(storage))
    }

    pub fn write(&self, out: &mut Writer) {
        self.hierarchy.write(out);
        self.jump_table.iter().for_each(|jump_table| jump_table.write(out));
    }

    pub fn read(
        storage: &CellStorage,
        rule: CornerRule,
        mut units: Units,
        input: &mut Reader,
    ) -> Result<Self, Damaged> {
        let hierarchy = Hierarchy::read(input, storage.area())?;
        let jump_table = prefer_straight_moves(storage, &mut units)
            .then(|| JumpTable::read(storage, rule, input))
            .transpose()?;
        Ok(Self { rule, units, jump_table, hierarchy })
    }

    pub fn moves(&self) -> (CornerRule, Units) {
        (self.rule, self.units)
    }

    /// The label of a free start (side 0) or goal (side 1), and on uniform ground its access.
    pub fn label_of(
        &self,
        storage: &CellStorage,
        side: usize,
        cell: Cell,
        search: &mut LabelSearch<u64>,
    ) -> (Label<u64>, Option<Access>) {
        let Some(jump_table) = &self.jump_table else {
            return (search.search(&self.hierarchy, side, [(storage.id(cell), 0)]), None);
        };
        let (open_ground, mut nodes) = (Octile::open_ground(self.units.cheapest), Vec::new());
        let origin = jump_table.jump_points_from(storage, cell, |node| nodes.push(node));
        let joins = nodes.iter().map(|&node| (storage.id(node), open_ground.between(cell, node)));
        (search.search(&self.hierarchy, side, joins), Some(Access { origin, nodes }))
    }

    /// Sets up a lookup between two free cells.
    ///
    /// Each end is connected only to its first jump points. Unless the canonical path between the
    /// ends is clear, a cheapest path passes a first jump point of the start. The canonical path
    /// from the goal to that point either passes a first jump point of the goal, or reaches it
    /// directly.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn begin(&self, storage: &CellStorage, [from, to]: [Cell; 2], lookup: &mut Lookup<u64>) {
        let Some(jump_table) = &self.jump_table else {
            return lookup.begin_at_nodes(&self.hierarchy, [from, to].map(|end| storage.id(end)));
        };
        lookup.begin(&self.hierarchy);
        let open_ground = Octile::open_ground(self.units.cheapest);
        if is_canonical_path_clear(storage, self.rule, from, to) {
            return lookup.join_directly(open_ground.between(from, to));
        }
        let mut join = |side: usize, cell| {
            let cost = open_ground.between([from, to][side], cell);
            lookup.join(&self.hierarchy, side, storage.id(cell), cost);
        };
        let from_goal = jump_table.jump_points_from(storage, to, |cell| join(1, cell));
        jump_table.jump_points_from(storage, from, |cell| {
            join(0, cell);
            if from_goal.is_direct(storage, self.rule, cell) {
                join(1, cell);
            }
        });
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn advance(
        &self,
        (storage, landmarks): (&CellStorage, Option<&Landmarks>),
        (ends, points): ([Cell; 2], Points),
        lookup: &mut Lookup<u64>,
        run: Run<'_, '_, Cell>,
    ) -> Result<Progress, Error> {
        // On uniform ground the open-ground distance is nearly as good, and needs no memory.
        let landmarks = landmarks.filter(|_| self.jump_table.is_none());
        let builder = PathBuilder::new(self.rule, points);
        let open_ground = Octile::open_ground(self.units.cheapest);
        let mut route =
            GridRoute { storage, units: &self.units, open_ground, landmarks, ends, builder };
        lookup.advance(&self.hierarchy, run, (ends, points), &mut route)
    }
}

/// Adjusts the units so that paths are canonical. Returns true if subgoals can then be used.
pub fn prefer_straight_moves(storage: &CellStorage, units: &mut Units) -> bool {
    units.prefer_straight_moves(storage.stats.free);
    units.is_uniform && units.has_canonical_order()
}

struct GridRoute<'a> {
    storage: &'a CellStorage,
    units: &'a Units,
    open_ground: Octile,
    landmarks: Option<&'a Landmarks>,
    ends: [Cell; 2],
    builder: PathBuilder,
}

impl Route<Cell, u64> for GridRoute<'_> {
    #[inline]
    fn point(&self, id: u32) -> Cell {
        self.storage.cell(id)
    }

    #[inline]
    fn estimate(&self, side: usize, id: u32) -> u64 {
        let other_end = self.ends[1 - side];
        let h = self.open_ground.between(self.storage.cell(id), other_end);
        self.landmarks.map_or(h, |landmarks| {
            h.max(self.units.of(landmarks.estimate_for_side(side, id, self.storage.id(other_end))))
        })
    }

    fn report(&self, cost: u64) -> f64 {
        self.units.report(cost)
    }

    #[inline]
    fn extend(&mut self, path: &mut Vec<Cell>, cell: Cell, is_reversed: bool) {
        // Only a forged index gives a path longer than the map, and it must not fill the memory.
        if path.len() <= self.storage.area() {
            self.builder.extend(path, cell, is_reversed);
        }
    }
}
