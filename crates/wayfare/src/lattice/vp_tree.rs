//! A vantage-point tree of cells with values, which finds the least sum of a distance and a value.

use super::coord::Coord;
use super::metric::LatticeMetric;

/// A subtree with at most this many items is a leaf, and is scanned.
const LEAF: usize = 8;

#[derive(Clone, Copy)]
pub struct Item<const D: usize> {
    pub cell: Coord<D>,
    pub value: u64,
    /// An identifier that the caller chooses.
    pub id: usize,
    /// In the root of a subtree: the distance that separates its two halves, and the distance to
    /// its farthest item.
    radii: [u64; 2],
    /// In the root of a subtree: its least value when it was built, and its greatest value now.
    value_range: [u64; 2],
}

/// A subtree is stored as its root, then the half of its items nearer to the root, then the far
/// half.
#[derive(Clone, Default)]
pub struct VpTree<const D: usize> {
    pub items: Vec<Item<D>>,
    metric: LatticeMetric,
}

impl<const D: usize> VpTree<D> {
    pub fn clear(&mut self) {
        self.items.clear();
    }

    pub fn push(&mut self, cell: Coord<D>, value: u64, id: usize) {
        self.items.push(Item { cell, value, id, radii: [0; 2], value_range: [0; 2] });
    }

    /// Arranges the items. Call it after the last `push`.
    pub fn build(&mut self, metric: LatticeMetric) {
        self.metric = metric;
        build_subtree(&mut self.items, &metric);
    }

    /// The least sum of an item's value and its distance from a cell.
    #[inline(always)]
    pub fn min_sum(&self, cell: Coord<D>) -> u64 {
        match &self.items[..] {
            [only] => self.metric.between(cell, only.cell) + only.value,
            items => self.min_sum_in(items, cell, u64::MAX),
        }
    }

    fn min_sum_in(&self, items: &[Item<D>], cell: Coord<D>, mut best: u64) -> u64 {
        if items.len() <= LEAF {
            return items.iter().fold(best, |best, item| {
                best.min(self.metric.between(cell, item.cell) + item.value)
            });
        }
        let distance = self.metric.between(cell, items[0].cell);
        best = best.min(distance + items[0].value);
        let (near, far) = items[1..].split_at(items.len() / 2);
        let [to_near, to_far] = items[0].gaps(distance);
        let halves = if to_near <= to_far {
            [(near, to_near), (far, to_far)]
        } else {
            [(far, to_far), (near, to_near)]
        };
        for (half, gap) in halves {
            if gap + half[0].value_range[0] < best {
                best = self.min_sum_in(half, cell, best);
            }
        }
        best
    }

    /// Lowers each value to `base` plus the item's distance from a cell, if that is less. Calls
    /// `each` with the index of every item that changes. `min_sum` is invalid afterwards, until the
    /// next `build`.
    pub fn lower(&mut self, cell: Coord<D>, base: u64, each: &mut impl FnMut(usize, &Item<D>)) {
        lower(&mut self.items, 0, &self.metric, (cell, base), each);
    }
}

impl<const D: usize> Item<D> {
    /// Lower bounds on the distance to the near and the far half, from a cell at this distance from
    /// the root.
    #[inline(always)]
    fn gaps(&self, distance: u64) -> [u64; 2] {
        let [near, far] = self.radii;
        [
            distance.saturating_sub(near),
            near.saturating_sub(distance).max(distance.saturating_sub(far)),
        ]
    }
}

fn build_subtree<const D: usize>(items: &mut [Item<D>], metric: &LatticeMetric) {
    let value_range = items
        .iter()
        .fold([u64::MAX, 0], |[low, high], item| [low.min(item.value), high.max(item.value)]);
    let (len, Some((first, rest))) = (items.len(), items.split_first_mut()) else { return };
    first.value_range = value_range;
    if len > LEAF {
        rest.iter_mut().for_each(|item| item.radii[0] = metric.between(first.cell, item.cell));
        let near = rest.select_nth_unstable_by_key(len / 2, |item| item.radii[0]).1.radii[0];
        first.radii = [near, rest.iter().fold(near, |far, item| far.max(item.radii[0]))];
        let (near, far) = rest.split_at_mut(len / 2);
        build_subtree(near, metric);
        build_subtree(far, metric);
    }
}

fn lower<const D: usize>(
    items: &mut [Item<D>],
    first: usize,
    metric: &LatticeMetric,
    from @ (cell, base): (Coord<D>, u64),
    each: &mut impl FnMut(usize, &Item<D>),
) {
    let (len, mut most, mut distance) = (items.len(), 0, 0);
    for (index, item) in items[..if len > LEAF { 1 } else { len }].iter_mut().enumerate() {
        distance = metric.between(cell, item.cell);
        if base + distance < item.value {
            item.value = base + distance;
            each(first + index, item);
        }
        most = most.max(item.value);
    }
    if len > LEAF {
        for (half, gap) in
            [1..1 + len / 2, 1 + len / 2..len].into_iter().zip(items[0].gaps(distance))
        {
            if base + gap < items[half.start].value_range[1] {
                lower(&mut items[half.clone()], first + half.start, metric, from, each);
            }
            most = most.max(items[half.start].value_range[1]);
        }
    }
    items[0].value_range[1] = most;
}
