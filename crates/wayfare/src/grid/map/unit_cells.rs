//! What each cell costs a unit of some size and profile, worked out from the grid's own cells.

use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{AREA, CellStorage, Rectangle};
use crate::lattice::{Lattice, MovementModel, OFFSETS, cells_in, plus};
use crate::query::{Profile, Query};
use crate::terrain::{self, CUSTOM_COST, Ground, WALL};

const MAX_SIZE: i32 = 255;

/// A position costs as much as the dearest cell that the unit covers there.
#[derive(Clone, Copy)]
pub struct UnitCells<'a> {
    pub storage: &'a CellStorage,
    pub size: i32,
    pub profile: &'a Profile,
}

impl Lattice<2> for UnitCells<'_> {
    #[inline]
    fn sides(&self) -> Cell {
        self.storage.sides()
    }

    #[inline]
    fn cost_of(&self, cell: Cell) -> f64 {
        let (last, cost) =
            (cell.map(|at| at + self.size - 1), |cell| self.storage.cost_for(cell, self.profile));
        match self.size {
            1 => cost(cell),
            _ if self.storage.contains(last) => cells_in(cell, last).map(cost).fold(0.0, f64::max),
            _ => f64::INFINITY,
        }
    }
}

/// What the unit sees in one rectangle.
pub struct CostRectangle {
    pub area: Rectangle,
    /// False if every cell is as it is on the grid.
    pub differs: bool,
    stride: usize,
    costs: Vec<f64>,
    /// A cell whose cost the unit does not change keeps its class.
    classes: Vec<u8>,
}

impl CostRectangle {
    #[inline]
    fn index(&self, [x, y]: Cell) -> usize {
        (y - self.area.first[1]) as usize * self.stride + (x - self.area.first[0]) as usize
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        self.costs[self.index(cell)]
    }

    #[inline]
    pub fn class(&self, cell: Cell) -> u8 {
        self.classes[self.index(cell)]
    }

    pub fn ground(&self, cell: Cell) -> Ground {
        match self.class(cell) {
            WALL => Ground::WALL,
            class => Ground { class, cost: self.cost(cell) },
        }
    }

    /// The work that it took to read.
    pub fn work(&self) -> u64 {
        16 + self.costs.len() as u64 / 8
    }
}

impl<'a> UnitCells<'a> {
    #[inline]
    pub fn new(storage: &'a CellStorage, query: &'a Query<Cell>) -> Result<Self, Error> {
        let movement = MovementModel::new(query)?;
        movement.check_size(storage.sides(), MAX_SIZE)?;
        Ok(Self { storage, size: movement.extent[0] + 1, profile: &query.profile })
    }

    /// No position costs less than the first, or more than the second unless it is blocked.
    pub fn cost_range(self) -> (f64, f64) {
        let named = self.profile.0.iter().map(|entry| entry.1).filter(|cost| cost.is_finite());
        named.fold(self.storage.stats.costs, |(low, high), cost| (low.min(cost), high.max(cost)))
    }

    /// The cost of a position, and those of its neighbours by heading.
    #[inline]
    pub fn costs_around(self, cell: Cell) -> (f64, [f64; 8]) {
        let cost =
            |cell| if self.storage.contains(cell) { self.cost_of(cell) } else { f64::INFINITY };
        (cost(cell), OFFSETS.map(|offset| cost(plus(cell, offset))))
    }

    /// False if these cells are sure to look the same to the unit.
    pub fn may_differ(self, cells: Rectangle) -> bool {
        let is_named = |classes: &[u8; AREA]| {
            self.profile.0.iter().any(|entry| classes.contains(&(entry.0 as u8)))
        };
        self.size > 1
            || cells.chunk_origins().any(|origin| {
                is_named(&self.storage.chunk(origin).classes)
                    || self.storage.labels_of_chunk(origin).is_some_and(is_named)
            })
    }

    /// Does for a whole rectangle what `cost_of` does for one cell.
    pub fn read(self, area: Rectangle) -> CostRectangle {
        let storage = self.storage;
        let fits = self.size <= storage.width.min(storage.height);
        let extent = if fits { self.size - 1 } else { 0 };
        let covered = Rectangle { first: area.first, last: area.last.map(|at| at + extent) };
        let [stride, rows] = covered.size();
        let (costs, classes) = (vec![f64::INFINITY; stride * rows], vec![WALL; stride * rows]);
        let mut seen = CostRectangle { area, differs: false, stride, costs, classes };
        if fits {
            self.read_costs(covered.grown(0, storage), &mut seen);
        }
        // A sliding maximum along each axis, by windows that double in width.
        for step in [1, stride] {
            let mut width = 1;
            while width <= extent as usize {
                let more = width.min(extent as usize + 1 - width);
                raise_to_later(&mut seen.costs, more * step);
                width += more;
            }
        }
        let plain = class_costs(&Profile::default());
        for (first, offsets) in area.runs() {
            let (chunk, start) = (storage.chunk(first), seen.index(first));
            let cells = seen.costs[start..].iter().zip(&mut seen.classes[start..]);
            for (offset, (&cost, class)) in offsets.zip(cells) {
                *class = chunk.classes[offset];
                let own = if *class == CUSTOM_COST {
                    chunk.cost(offset)
                } else {
                    plain[usize::from(*class)]
                };
                if cost != own {
                    (*class, seen.differs) =
                        (terrain::from_cost(cost, first).unwrap_or(WALL), true);
                }
            }
        }
        seen
    }

    /// Writes what each single cell costs the unit.
    fn read_costs(self, cells: Rectangle, seen: &mut CostRectangle) {
        let by_class = class_costs(self.profile);
        for (first @ [left, y], offsets) in cells.runs() {
            let (chunk, start) = (self.storage.chunk(first), seen.index(first));
            let costs = &mut seen.costs[start..][..offsets.len()];
            if chunk.custom_costs.is_none() && self.storage.labels_of_chunk(first).is_none() {
                let classes = chunk.classes[offsets].iter();
                costs
                    .iter_mut()
                    .zip(classes)
                    .for_each(|(cost, &class)| *cost = by_class[usize::from(class)]);
            } else {
                (left..)
                    .zip(costs)
                    .for_each(|(x, cost)| *cost = self.storage.cost_for([x, y], self.profile));
            }
        }
    }
}

/// What a profile pays for each class but `CUSTOM_COST`.
fn class_costs(profile: &Profile) -> [f64; 256] {
    let mut costs = [1.0; 256];
    (b'1'..=b'9').for_each(|digit| costs[usize::from(digit)] = terrain::cost(digit));
    costs[usize::from(WALL)] = f64::INFINITY;
    profile.0.iter().for_each(|&(class, cost)| costs[usize::from(class as u8)] = cost);
    costs
}

/// Raises each cost to the one that is `gap` places later, if that is higher.
fn raise_to_later(costs: &mut [f64], gap: usize) {
    let costs = std::cell::Cell::from_mut(costs).as_slice_of_cells();
    for (cost, later) in costs.iter().zip(&costs[gap..]) {
        cost.set(if later.get() > cost.get() { later.get() } else { cost.get() });
    }
}
