//! Boxes, and a tree of them.

use super::plane::{Vertex, Xz};

/// The items in a leaf of the tree, at most.
const LEAF: usize = 4;

/// Its axes are x, z and y.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

impl Bounds {
    pub const EMPTY: Self = Self { low: [f64::INFINITY; 3], high: [f64::NEG_INFINITY; 3] };

    pub fn of(vertices: impl IntoIterator<Item = Vertex>) -> Self {
        vertices.into_iter().map(Self::at).fold(Self::EMPTY, Self::and)
    }

    #[inline]
    pub fn at(vertex: Vertex) -> Self {
        Self { low: vertex.axes(), high: vertex.axes() }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: std::array::from_fn(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    #[inline]
    pub fn grown(self, across: f64, up: f64) -> Self {
        let by = [across, across, up];
        Self {
            low: std::array::from_fn(|axis| self.low[axis] - by[axis]),
            high: std::array::from_fn(|axis| self.high[axis] + by[axis]),
        }
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        (0..3).fold(true, |all, axis| {
            all & (self.low[axis] <= other.high[axis]) & (other.low[axis] <= self.high[axis])
        })
    }

    /// Whether it holds a position, at any height.
    #[inline]
    pub fn covers(&self, at: Xz) -> bool {
        (0..2).all(|axis| self.low[axis] <= at[axis] && at[axis] <= self.high[axis])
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

    /// The longest among the first few axes.
    pub fn longest(&self, axes: usize) -> usize {
        (0..axes).max_by(|&a, &b| self.side(a).total_cmp(&self.side(b))).unwrap_or(0)
    }

    /// The longer side, seen from above.
    pub fn size(&self) -> f64 {
        self.side(self.longest(2))
    }

    /// The largest coordinate seen from above, which sets how finely positions can differ.
    pub fn magnitude(&self) -> f64 {
        self.low[..2].iter().chain(&self.high[..2]).fold(0.0, |most, at| at.abs().max(most))
    }
}

/// A balanced tree over numbered boxes. The children of node n are 2n and 2n + 1, and each has half
/// of its items.
pub struct Tree {
    nodes: Vec<Bounds>,
    items: Vec<u32>,
}

impl Tree {
    pub fn new(boxes: &[Bounds]) -> Self {
        let mut nodes = vec![Bounds::EMPTY; 2 * boxes.len().div_ceil(LEAF).next_power_of_two()];
        let centre = |bounds: &Bounds| {
            let [low, high] = bounds.corners();
            low.toward(high, 0.5)
        };
        let mut items: Vec<_> = boxes.iter().map(centre).zip(0..).collect();
        build(&mut nodes, 1, &mut items, boxes);
        Self { nodes, items: items.into_iter().map(|(_, item)| item).collect() }
    }

    pub fn bounds(&self) -> Bounds {
        self.nodes[1]
    }

    /// Calls `each` with every item whose box meets this one, and with a few others.
    #[inline]
    pub fn near(&self, bounds: &Bounds, mut each: impl FnMut(u32)) {
        self.near_in(1, &self.items, bounds, &mut each);
    }

    fn near_in(&self, node: usize, items: &[u32], bounds: &Bounds, each: &mut impl FnMut(u32)) {
        if items.len() <= LEAF {
            return items.iter().copied().for_each(each);
        }
        let (first, second) = items.split_at(items.len() / 2);
        if self.nodes[2 * node].meets(bounds) {
            self.near_in(2 * node, first, bounds, each);
        }
        if self.nodes[2 * node + 1].meets(bounds) {
            self.near_in(2 * node + 1, second, bounds, each);
        }
    }

    /// Calls `each` with the items around a vertex, roughly the nearest first. It gives the distance
    /// beyond which no more are wanted.
    pub fn around(&self, vertex: Vertex, mut each: impl FnMut(u32) -> f64) {
        let mut limit = f64::INFINITY;
        self.around_in(1, &self.items, vertex, &mut limit, &mut each);
    }

    fn around_in(
        &self,
        node: usize,
        items: &[u32],
        vertex: Vertex,
        limit: &mut f64,
        each: &mut impl FnMut(u32) -> f64,
    ) {
        if items.len() <= LEAF {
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
                self.around_in(child, items, vertex, limit, each);
            }
        }
    }
}

fn build(nodes: &mut [Bounds], node: usize, items: &mut [(Vertex, u32)], boxes: &[Bounds]) {
    if items.len() <= LEAF {
        items.sort_unstable_by_key(|&(_, item)| item);
        nodes[node] =
            items.iter().fold(Bounds::EMPTY, |all, &(_, item)| all.and(boxes[item as usize]));
        return;
    }
    let (axis, half) = (Bounds::of(items.iter().map(|item| item.0)).longest(3), items.len() / 2);
    items.select_nth_unstable_by(half, |a, b| {
        a.0.axes()[axis].total_cmp(&b.0.axes()[axis]).then(a.1.cmp(&b.1))
    });
    let (first, second) = items.split_at_mut(half);
    build(nodes, 2 * node, first, boxes);
    build(nodes, 2 * node + 1, second, boxes);
    nodes[node] = nodes[2 * node].and(nodes[2 * node + 1]);
}
