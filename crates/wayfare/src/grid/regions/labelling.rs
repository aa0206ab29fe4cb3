//! Labelling the regions of a whole grid, in slices.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::components::ChunkComponents;
use super::{Component, Regions};
use crate::grid::storage::{CellChanges, CellStorage};
use crate::util::disjoint_sets::DisjointSets;
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;

/// Gives every component a region: one pass over the chunks joins them, and a second labels them.
#[derive(Clone)]
pub struct Labelling {
    /// By chunk, the number of its first component.
    firsts: Vec<u32>,
    total: u32,
    sets: DisjointSets,
    /// Counts the chunks of both passes.
    next: usize,
}

impl Labelling {
    pub fn new(regions: &Regions) -> Self {
        let (mut firsts, mut total) = (Vec::with_capacity(regions.chunks.len()), 0);
        for components in &regions.chunks {
            firsts.push(total);
            total += components.ids().len() as u32;
        }
        Self { firsts, total, sets: DisjointSets::new(total as usize), next: 0 }
    }

    /// Handles one chunk, and returns the work that it took. `None` once all are labelled.
    #[inline]
    pub fn step(&mut self, regions: &mut Regions, storage: &CellStorage) -> Option<u64> {
        let (count, next, mut work) = (self.firsts.len(), self.next, 1);
        if next < count {
            let origin = storage.origin(next);
            for heading in [0, 2].into_iter().filter(|_| storage.contains(origin)) {
                regions.each_crossing(storage, origin, heading, |here, there| {
                    let number =
                        |(index, component): Component| self.firsts[index] + u32::from(component);
                    let [here, there] =
                        [here, there].map(|cell| number(regions.component(storage, cell)));
                    self.sets.join(here, there);
                    work += 1;
                });
            }
        } else {
            let ids = regions.chunks.get_mut(next - count)?.ids_mut();
            work += ids.len() as u64 / 8;
            for (number, region) in (self.firsts[next - count]..).zip(ids) {
                *region = self.sets.root(number).into();
            }
            regions.next_id = self.total.into();
        }
        self.next += 1;
        Some(work)
    }
}

/// Builds the regions that a stepped search is the first to need.
#[derive(Clone)]
pub struct RegionBuilder {
    changes: CellChanges,
    regions: Regions,
    /// The indexes of the chunks whose components are outdated.
    dirty: BTreeSet<usize>,
    labelling: Option<Labelling>,
}

impl Builder for RegionBuilder {
    /// Whether a unit may squeeze between two walls.
    type Key = bool;
    type Source = CellStorage;
    type Table = Arc<Regions>;

    fn new(&squeezes: &bool, storage: &CellStorage) -> Self {
        let (changes, regions) =
            (CellChanges::new(storage.clone().into()), Regions::unlabelled(storage, squeezes));
        Self { changes, regions, dirty: BTreeSet::new(), labelling: None }
    }

    fn follow(&mut self, storage: &CellStorage) {
        self.changes.follow(storage.clone().into());
    }

    fn resume(&mut self, slice: &mut Slice) -> Result<Arc<Regions>, Unfinished> {
        let Self { changes, regions, dirty, labelling } = self;
        changes.scan(slice, |cells, changed| _ = dirty.insert(cells.chunk_index(changed.first)))?;
        while let Some(&index) = dirty.first() {
            slice.check()?;
            let rows = changes.cells.chunks[index].rows();
            regions.chunks[index] = ChunkComponents::new(rows, regions.squeezes);
            dirty.remove(&index);
            slice.charge(ChunkComponents::work(rows));
        }
        let under_way = labelling.get_or_insert_with(|| Labelling::new(regions));
        while let Some(work) = under_way.step(regions, &changes.cells) {
            slice.charge(work);
            slice.check()?;
        }
        *labelling = None;
        Ok(regions.clone().into())
    }
}
