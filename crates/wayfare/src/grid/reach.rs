//! The regions that a start can reach, by moves and links.

use rustc_hash::FxHashSet;

use super::Cell;
use super::chunk::SIDE;
use super::layout::Layout;
use super::lines::{places, run_starts};
use super::moves::Rule;
use super::regions::{Label, Regions};
use crate::lattice::{Mover, Reach};

#[derive(Clone, Default)]
pub struct Reached {
    labels: FxHashSet<Label>,
    /// The links between regions, in order.
    crossings: Vec<[Label; 2]>,
    open: Vec<Label>,
}

impl Reached {
    /// From a free cell. Hex moves, passages and overlays can only make the truth smaller.
    pub fn find<'a>(
        &'a mut self,
        mover: Mover<'a, Layout, 2>,
        rule: Rule,
        start: Cell,
    ) -> impl Reach<2> {
        let (layout, regions) = (mover.lattice, mover.lattice.regions(rule));

        let crossings =
            mover.working_links().map(|(ends, _)| ends.map(|end| regions.of(layout, end)));
        self.crossings.clear();
        self.crossings.extend(crossings.filter(|[from, to]| from != to));
        self.crossings.sort_unstable();
        self.labels.clear();
        self.open.push(regions.of(layout, start));
        while let Some(label) = self.open.pop() {
            if self.labels.insert(label) {
                let from_here =
                    &self.crossings[self.crossings.partition_point(|link| link[0] < label)..];
                self.open.extend(
                    from_here.iter().take_while(|link| link[0] == label).map(|link| link[1]),
                );
            }
        }
        Labelled { layout, regions, labels: &self.labels }
    }
}

struct Labelled<'a> {
    layout: &'a Layout,
    regions: &'a Regions,
    labels: &'a FxHashSet<Label>,
}

impl Reach<2> for Labelled<'_> {
    #[inline]
    fn runs(&self, [first, y]: Cell, last: i32, mut each: impl FnMut(i32, i32)) {
        let side = SIDE as i32;
        for left in (first / side..=last / side).map(|column| column * side) {
            let wanted =
                u64::MAX << (first - left).max(0) & u64::MAX >> (left + side - 1 - last).max(0);
            let free = !self.layout.chunk([left, y]).rows()[y as usize % SIDE].walls & wanted;
            for start in places(run_starts(free)) {
                let x = left + start as i32;
                if self.labels.contains(&self.regions.of(self.layout, [x, y])) {
                    each(x, x + (free >> start).trailing_ones() as i32 - 1);
                }
            }
        }
    }
}
