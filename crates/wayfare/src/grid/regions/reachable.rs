//! The regions that a start can reach, by moves and links.

use rustc_hash::FxHashSet;

use super::{RegionId, Regions};
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, SIDE, run_starts, set_bits};
use crate::lattice::{MoveRules, ReachableCells};

#[derive(Clone, Default)]
pub struct ReachableRegions {
    reached: FxHashSet<RegionId>,
    /// The regions at the two ends of each link that joins different ones, sorted.
    crossings: Vec<[RegionId; 2]>,
    open: Vec<RegionId>,
}

impl ReachableRegions {
    /// Finds them from a free cell. With hex moves, passages or an overlay, the start may reach
    /// fewer cells than these regions hold, but never more.
    pub fn find<'a>(
        &'a mut self,
        rules: MoveRules<'a, CellStorage, 2>,
        regions: &'a Regions,
        start: Cell,
    ) -> impl ReachableCells<2> {
        let storage = rules.lattice;
        let crossings =
            rules.usable_links().map(|(ends, _)| ends.map(|end| regions.of(storage, end)));
        self.crossings.clear();
        self.crossings.extend(crossings.filter(|[from, to]| from != to));
        self.crossings.sort_unstable();
        self.reached.clear();
        self.open.push(regions.of(storage, start));
        while let Some(region) = self.open.pop() {
            if self.reached.insert(region) {
                let from_here =
                    &self.crossings[self.crossings.partition_point(|link| link[0] < region)..];
                self.open.extend(
                    from_here.iter().take_while(|link| link[0] == region).map(|link| link[1]),
                );
            }
        }
        RegionSet { storage, regions, reached: &self.reached }
    }
}

struct RegionSet<'a> {
    storage: &'a CellStorage,
    regions: &'a Regions,
    reached: &'a FxHashSet<RegionId>,
}

impl ReachableCells<2> for RegionSet<'_> {
    #[inline]
    fn runs(&self, [first, y]: Cell, last: i32, mut each: impl FnMut(i32, i32)) {
        let side = SIDE as i32;
        for left in (first / side..=last / side).map(|column| column * side) {
            let wanted =
                u64::MAX << (first - left).max(0) & u64::MAX >> (left + side - 1 - last).max(0);
            let free = !self.storage.chunk([left, y]).rows()[y as usize % SIDE].walls & wanted;
            for start in set_bits(run_starts(free)) {
                let x = left + start as i32;
                if self.reached.contains(&self.regions.of(self.storage, [x, y])) {
                    each(x, x + (free >> start).trailing_ones() as i32 - 1);
                }
            }
        }
    }
}
