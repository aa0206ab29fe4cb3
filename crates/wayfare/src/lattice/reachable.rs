//! The cells that a start can reach, read from region labels and the links between regions.

use rustc_hash::FxHashSet;

use super::coord::{Coord, enclosing_box};
use super::rules::{Lattice, MoveRules};

/// Two regions never have the same id.
pub type RegionId = u64;

/// The connected components of a map. No move of the unit leads from one to another.
pub trait RegionLabels<const D: usize> {
    /// True if the unit's moves join all cells of a region, where there is no passage or overlay.
    fn are_exact(&self) -> bool;

    /// The region of a free cell.
    fn region(&self, cell: Coord<D>) -> RegionId;

    /// The first and the last cell of a box that holds a region.
    fn bounds(&self, _region: RegionId) -> [Coord<D>; 2] {
        AllCells.bounds()
    }

    /// As [`ReachableCells::runs`], for free cells. Each run is in one region.
    fn free_runs(&self, first: Coord<D>, last: i32, each: impl FnMut(i32, i32));
}

/// A superset of the cells that the start can reach.
pub trait ReachableCells<const D: usize> {
    /// True if the start can reach every one of them.
    fn is_exact(&self) -> bool;

    /// The first and the last cell of a box that holds them all. It may be larger than the map.
    fn bounds(&self) -> [Coord<D>; 2];

    /// Calls `each` with the first and the last x of each run of such cells in a row, between the
    /// cell `first` and the column `last`.
    fn runs(&self, first: Coord<D>, last: i32, each: impl FnMut(i32, i32));
}

/// Every cell, for a query that has no region labels to consult.
pub struct AllCells;

impl<const D: usize> ReachableCells<D> for AllCells {
    fn is_exact(&self) -> bool {
        false
    }

    fn bounds(&self) -> [Coord<D>; 2] {
        [[0; D], [i32::MAX; D]]
    }

    fn runs(&self, first: Coord<D>, last: i32, mut each: impl FnMut(i32, i32)) {
        each(first[0], last);
    }
}

/// The scratch memory for following links from region to region.
#[derive(Clone, Default)]
pub struct ReachableRegions {
    reached: FxHashSet<RegionId>,
    /// The regions at the two ends of each link that joins different ones, sorted.
    crossings: Vec<[RegionId; 2]>,
    open: Vec<RegionId>,
}

impl ReachableRegions {
    /// Finds the regions that moves and links lead to from a free cell.
    pub fn find<R: RegionLabels<D>, const D: usize>(
        &mut self,
        rules: MoveRules<impl Lattice<D>, D>,
        labels: R,
        start: Coord<D>,
    ) -> RegionSet<'_, R> {
        let crossings = rules.usable_links().map(|(ends, _)| ends.map(|end| labels.region(end)));
        self.crossings.clear();
        self.crossings.extend(crossings.filter(|[from, to]| from != to));
        self.crossings.sort_unstable();
        self.reached.clear();
        self.open.push(labels.region(start));
        while let Some(region) = self.open.pop() {
            if self.reached.insert(region) {
                let from_here =
                    &self.crossings[self.crossings.partition_point(|link| link[0] < region)..];
                self.open.extend(
                    from_here.iter().take_while(|link| link[0] == region).map(|link| link[1]),
                );
            }
        }
        let is_exact = labels.are_exact() && rules.is_plain();
        RegionSet { labels, reached: &self.reached, is_exact }
    }
}

/// The free cells of some regions.
pub struct RegionSet<'a, R> {
    labels: R,
    reached: &'a FxHashSet<RegionId>,
    is_exact: bool,
}

impl<R: RegionLabels<D>, const D: usize> ReachableCells<D> for RegionSet<'_, R> {
    fn is_exact(&self) -> bool {
        self.is_exact
    }

    fn bounds(&self) -> [Coord<D>; 2] {
        let boxes = self.reached.iter().map(|&region| self.labels.bounds(region));
        boxes.reduce(enclosing_box).unwrap_or(AllCells.bounds())
    }

    #[inline]
    fn runs(&self, first: Coord<D>, last: i32, mut each: impl FnMut(i32, i32)) {
        self.labels.free_runs(first, last, |left, right| {
            let mut cell = first;
            cell[0] = left;
            if self.reached.contains(&self.labels.region(cell)) {
                each(left, right);
            }
        });
    }
}
