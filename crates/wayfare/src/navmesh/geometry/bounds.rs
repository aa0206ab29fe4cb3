//! Axis-aligned bounding boxes, and a bounding volume hierarchy of them.

use std::ops::Range;

use super::plane::{Vertex, Xz};

/// The most items in one leaf of the tree.
const LEAF_SIZE: usize = 4;

/// A bounding box. The order of its axes is x, z, y.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

impl Bounds {
    pub const EMPTY: Self = Self { low: [f64::INFINITY; 3], high: [f64::NEG_INFINITY; 3] };
    pub const EVERYWHERE: Self = Self { low: Self::EMPTY.high, high: Self::EMPTY.low };

    pub fn of(vertices: impl IntoIterator<Item = Vertex>) -> Self {
        vertices.into_iter().map(Self::at).fold(Self::EMPTY, Self::union)
    }

    pub fn of_ring(ring: &[Vertex]) -> Self {
        Self::of(ring.iter().copied())
    }

    #[inline]
    pub fn at(vertex: Vertex) -> Self {
        Self { low: vertex.axes(), high: vertex.axes() }
    }

    pub fn is_empty(&self) -> bool {
        self.low[0] > self.high[0]
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: std::array::from_fn(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    #[inline]
    pub fn expanded(self, across: f64, up: f64) -> Self {
        let by = [across, across, up];
        Self {
            low: std::array::from_fn(|axis| self.low[axis] - by[axis]),
            high: std::array::from_fn(|axis| self.high[axis] + by[axis]),
        }
    }

    #[inline(always)]
    pub fn intersects(&self, other: &Self) -> bool {
        (0..3).fold(true, |all, axis| {
            all & (self.low[axis] <= other.high[axis]) & (other.low[axis] <= self.high[axis])
        })
    }

    /// True if it contains a position, ignoring height.
    #[inline]
    pub fn contains_xz(&self, at: Xz) -> bool {
        (0..2).all(|axis| self.low[axis] <= at[axis] && at[axis] <= self.high[axis])
    }

    pub fn centre(&self) -> Vertex {
        let [low, high] = self.corners();
        low.lerp(high, 0.5)
    }

    pub fn corners(&self) -> [Vertex; 2] {
        [self.low, self.high].map(|[x, z, y]| Vertex { at: [x, z], y })
    }

    #[inline]
    pub fn distance(&self, vertex: Vertex) -> f64 {
        let axes = vertex.axes();
        let gap =
            |axis: usize| (self.low[axis] - axes[axis]).max(axes[axis] - self.high[axis]).max(0.0);
        (0..3).map(|axis| gap(axis) * gap(axis)).sum::<f64>().sqrt()
    }

    pub fn side(&self, axis: usize) -> f64 {
        self.high[axis] - self.low[axis]
    }

    /// The longest of the first `axes` axes.
    pub fn longest(&self, axes: usize) -> usize {
        (0..axes).max_by(|&a, &b| self.side(a).total_cmp(&self.side(b))).unwrap_or(0)
    }

    /// The longer side, seen from above.
    pub fn size(&self) -> f64 {
        self.side(self.longest(2))
    }

    /// The largest absolute horizontal coordinate. Rounding errors are proportional to it.
    pub fn magnitude(&self) -> f64 {
        self.low[..2].iter().chain(&self.high[..2]).fold(0.0, |most, at| at.abs().max(most))
    }
}

/// A balanced bounding volume hierarchy over numbered boxes. The children of node n are 2n and 2n +
/// 1, and each has half of its items.
#[derive(Clone)]
pub struct BoundsTree {
    nodes: Vec<Bounds>,
    items: Vec<u32>,
}

impl BoundsTree {
    pub fn new(boxes: &[Bounds]) -> Self {
        let mut nodes =
            vec![Bounds::EMPTY; 2 * boxes.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        let mut items: Vec<_> = boxes.iter().map(Bounds::centre).zip(0..).collect();
        build(&mut nodes, 1, &mut items, boxes);
        Self { nodes, items: items.into_iter().map(|(_, item)| item).collect() }
    }

    /// The same tree around new boxes for the same items.
    pub fn refitted(&self, boxes: &[Bounds]) -> Self {
        let mut tree = self.clone();
        refit(&mut tree.nodes, 1, &self.items, boxes);
        tree
    }

    pub fn bounds(&self) -> Bounds {
        self.nodes[1]
    }

    /// The items, in an order in which those of each subtree are together.
    pub fn items(&self) -> &[u32] {
        &self.items
    }

    /// The largest subtree of at most `most` items that holds this position of [`items`](Self::items): its
    /// positions and its box.
    pub fn subtree_at(&self, position: usize, most: usize) -> (Range<usize>, Bounds) {
        let (mut node, mut range) = (1, 0..self.items.len());
        while range.len() > most.max(LEAF_SIZE) {
            let middle = range.start + range.len() / 2;
            (node, range) = if position < middle {
                (2 * node, range.start..middle)
            } else {
                (2 * node + 1, middle..range.end)
            };
        }
        (range, self.nodes[node])
    }

    /// Calls `each` with every item whose box intersects `bounds`, and possibly with a few others.
    #[inline]
    pub fn for_each_near(&self, bounds: &Bounds, mut each: impl FnMut(u32)) {
        self.near_in_subtree(1, &self.items, bounds, &mut each);
    }

    fn near_in_subtree(
        &self,
        node: usize,
        items: &[u32],
        bounds: &Bounds,
        each: &mut impl FnMut(u32),
    ) {
        if items.len() <= LEAF_SIZE {
            return items.iter().copied().for_each(each);
        }
        let (first, second) = items.split_at(items.len() / 2);
        if self.nodes[2 * node].intersects(bounds) {
            self.near_in_subtree(2 * node, first, bounds, each);
        }
        if self.nodes[2 * node + 1].intersects(bounds) {
            self.near_in_subtree(2 * node + 1, second, bounds, each);
        }
    }

    /// Calls `each` with the items within `limit` of a vertex, roughly nearest first. `each` returns
    /// the distance beyond which items can be skipped.
    pub fn for_each_nearest(
        &self,
        vertex: Vertex,
        mut limit: f64,
        mut each: impl FnMut(u32) -> f64,
    ) {
        self.nearest_in_subtree(1, &self.items, vertex, &mut limit, &mut each);
    }

    fn nearest_in_subtree(
        &self,
        node: usize,
        items: &[u32],
        vertex: Vertex,
        limit: &mut f64,
        each: &mut impl FnMut(u32) -> f64,
    ) {
        if items.len() <= LEAF_SIZE {
            return items.iter().for_each(|&item| *limit = each(item));
        }
        let (first, second) = items.split_at(items.len() / 2);
        let mut halves = [(2 * node, first), (2 * node + 1, second)]
            .map(|(child, items)| (self.nodes[child].distance(vertex), child, items));
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (gap, child, items) in halves {
            if gap <= *limit {
                self.nearest_in_subtree(child, items, vertex, limit, each);
            }
        }
    }
}

fn build(nodes: &mut [Bounds], node: usize, items: &mut [(Vertex, u32)], boxes: &[Bounds]) {
    if items.len() <= LEAF_SIZE {
        items.sort_unstable_by_key(|&(_, item)| item);
        nodes[node] =
            items.iter().fold(Bounds::EMPTY, |all, &(_, item)| all.union(boxes[item as usize]));
        return;
    }
    let (axis, half) = (Bounds::of(items.iter().map(|item| item.0)).longest(3), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| {
        a.0.axes()[axis].total_cmp(&b.0.axes()[axis]).then(a.1.cmp(&b.1))
    });
    let (first, second) = items.split_at_mut(half);
    build(nodes, 2 * node, first, boxes);
    build(nodes, 2 * node + 1, second, boxes);
    nodes[node] = nodes[2 * node].union(nodes[2 * node + 1]);
}

fn refit(nodes: &mut [Bounds], node: usize, items: &[u32], boxes: &[Bounds]) -> Bounds {
    nodes[node] = if items.len() <= LEAF_SIZE {
        items.iter().fold(Bounds::EMPTY, |all, &item| all.union(boxes[item as usize]))
    } else {
        let (first, second) = items.split_at(items.len() / 2);
        refit(nodes, 2 * node, first, boxes).union(refit(nodes, 2 * node + 1, second, boxes))
    };
    nodes[node]
}
