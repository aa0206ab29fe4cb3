//! Repairing the regions as single cells open and close.
//!
//! Most cells connect nothing that their eight neighbours do not. For the others, a flood starts
//! from each group of neighbours, and the floods take turns to explore one component. They stop
//! when only one is left, so the work depends on the smaller regions alone.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Component, RegionId, Regions};
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, SIDE, STRAIGHT, headings, shift};

/// A breadth-first search over components, from one neighbour of the edited cell.
#[derive(Default)]
struct Flood {
    explored: Vec<Component>,
    frontier: VecDeque<Component>,
}

impl Regions {
    /// An edit may explore for about as long as labelling the whole map would take.
    pub fn begin_edit(&mut self) {
        self.work_left = Some(16 + self.chunks.len());
    }

    pub fn end_edit(&mut self, storage: &CellStorage) {
        if self.work_left.is_none() {
            self.relabel(storage);
        }
    }

    /// Call this just before a wall becomes free.
    pub fn open(&mut self, storage: &CellStorage, cell: Cell) {
        let free = storage.free_neighbours(cell) as u8;
        let beside = self.groups(cell, free);
        let region = match beside.clone().next().map(|cell| self.of(storage, cell)) {
            None => self.new_id(),
            Some(region) if beside.clone().all(|cell| self.of(storage, cell) == region) => region,
            Some(region) => {
                let mut seeds: Vec<_> = beside.map(|cell| self.component(storage, cell)).collect();
                seeds.sort_by_key(|&component| self.region(component));
                seeds.dedup_by_key(|&mut component| self.region(component));
                self.explore(storage, &seeds).map_or(region, |(smaller, largest)| {
                    smaller.iter().for_each(|flood| self.set_region(flood, largest));
                    largest
                })
            }
        };
        let (index, inside) = (storage.chunk_index(cell), self.groups(cell, free & in_chunk(cell)));
        self.chunks[index].open(storage.chunks[index].rows(), cell, inside, region);
    }

    /// The component to pass to `close`. Call this while the cell is still free.
    pub fn before_closing(&self, storage: &CellStorage, cell: Cell) -> u16 {
        self.component(storage, cell).1
    }

    /// Call this just after a cell has become a wall.
    pub fn close(&mut self, storage: &CellStorage, cell: Cell, component: u16) {
        let free = storage.free_neighbours(cell) as u8;
        let (index, inside) = (storage.chunk_index(cell), self.groups(cell, free & in_chunk(cell)));
        let rows = storage.chunks[index].rows();
        self.chunks[index].close(rows, (cell, component), inside, self.squeezes);
        let beside = self.groups(cell, free);
        if beside.clone().nth(1).is_none() {
            return;
        }
        let mut seeds: Vec<_> = beside.map(|cell| self.component(storage, cell)).collect();
        seeds.sort_unstable();
        seeds.dedup();
        for flood in self.explore(storage, &seeds).map_or(Vec::new(), |(smaller, _)| smaller) {
            let region = self.new_id();
            self.set_region(&flood, region);
        }
    }

    /// One cell from each group of the `free` neighbours that a move joins to the cell. A group is
    /// connected without the cell.
    fn groups(&self, cell: Cell, free: u8) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (before, after) = (free.rotate_left(1), free.rotate_right(1));
        let firsts = if self.squeezes {
            let ring = free | before & after & !STRAIGHT;
            ring & !ring.rotate_left(1)
        } else {
            free & STRAIGHT & !(before & free.rotate_left(2))
        };
        // A whole ring has no first cell.
        let firsts = if firsts == 0 { free & 1 } else { firsts };
        headings(firsts).map(move |heading| shift(cell, heading, 1))
    }

    /// Floods from each seed until at most one flood is unfinished. Returns the components of each
    /// finished flood, and the region of the last. `None` if the edit has no work left.
    fn explore(
        &mut self,
        storage: &CellStorage,
        seeds: &[Component],
    ) -> Option<(Vec<Vec<Component>>, RegionId)> {
        let flood = |&seed| Some(Flood { frontier: [seed].into(), ..Flood::default() });
        let mut floods: Vec<Option<Flood>> = seeds.iter().map(flood).collect();
        // The seed that found each component, and the flood that each seed has been merged into.
        let mut finders: FxHashMap<Component, usize> = seeds.iter().copied().zip(0..).collect();
        let mut owners = [0, 1, 2, 3];
        let mut finished = Vec::new();
        for turn in (0..seeds.len()).cycle() {
            let Some(mut flood) = floods[turn].take() else { continue };
            if floods.iter().all(Option::is_none) {
                return Some((finished, self.region(seeds[turn])));
            }
            let Some(component) = flood.frontier.pop_front() else {
                finished.push(flood.explored);
                continue;
            };
            self.work_left = self.work_left?.checked_sub(1);
            flood.explored.push(component);
            self.each_neighbour(storage, component, |next| {
                let finder = *finders.entry(next).or_insert_with(|| {
                    flood.frontier.push_back(next);
                    turn
                });
                let owner = owners[finder];
                if let Some(met) = floods[owner].take() {
                    flood.explored.extend(met.explored);
                    flood.frontier.extend(met.frontier);
                    owners = owners.map(|other| if other == owner { turn } else { other });
                }
            });
            floods[turn] = Some(flood);
        }
        None
    }

    fn each_neighbour(
        &self,
        storage: &CellStorage,
        (index, component): Component,
        mut each: impl FnMut(Component),
    ) {
        let (components, rows) = (&self.chunks[index], storage.chunks[index].rows());
        for heading in [0, 2, 4, 6] {
            self.each_crossing(storage, storage.origin(index), heading, |here, there| {
                if components.at(rows, here) == component {
                    each(self.component(storage, there));
                }
            });
        }
    }

    fn set_region(&mut self, components: &[Component], region: RegionId) {
        for &(index, component) in components {
            self.chunks[index].ids_mut()[usize::from(component)] = region;
        }
    }

    fn new_id(&mut self) -> RegionId {
        self.next_id += 1;
        self.next_id - 1
    }
}

/// The headings whose moves from a cell stay in its chunk.
fn in_chunk(cell: Cell) -> u8 {
    const EASTWARD: u8 = 0b1000_0011;
    let [x, y] = cell.map(|i| i as usize % SIDE);
    let edges = [x == SIDE - 1, y == SIDE - 1, x == 0, y == 0];
    (0..4).fold(!0, |set, side| {
        set & !(u8::from(edges[side]) * EASTWARD.rotate_left(2 * side as u32))
    })
}
