//! A bounding volume hierarchy for long thin shapes, such as the triangles of a fan. Their boxes
//! all overlap, so a node that is mostly empty is also bounded by a convex hull.

use crate::navmesh::geometry::{Bounds, Ring, Vertex, cross, distance, length, minus, ring, side};
use crate::navmesh::mesh::least;

/// The most shapes in one leaf.
const LEAF_SIZE: usize = 4;
/// The most vertices of a node's hull.
const MAX_HULL: usize = 8;
/// Below this sine, rounding decides where two edges would meet.
const PARALLEL: f64 = 1e-9;

/// Finds the shapes that are near another. A shape is a point, a segment, or a convex
/// counter-clockwise ring.
pub struct HullTree<S> {
    /// Each shape with its number, in the order of the leaves.
    shapes: Vec<(S, u32)>,
    /// The children of node n are 2n and 2n + 1, and each has half of its shapes.
    nodes: Vec<Node>,
}

#[derive(Clone)]
struct Node {
    bounds: Bounds,
    /// `None` if the shapes fill most of the box.
    hull: Option<Box<[Vertex]>>,
}

/// How near two shapes must be. A negative `across` asks for an overlap that is so deep.
#[derive(Clone, Copy)]
pub struct Margin {
    pub across: f64,
    pub up: f64,
}

impl Margin {
    pub fn all_round(distance: f64) -> Self {
        Self { across: distance, up: distance }
    }
}

impl<S: AsRef<[Vertex]>> HullTree<S> {
    /// The shapes are numbered from 0.
    pub fn new(shapes: impl Iterator<Item = S>) -> Self {
        let mut placed: Vec<_> = (shapes.zip(0..))
            .map(|(shape, number)| (Bounds::of_ring(shape.as_ref()), shape, number))
            .collect();
        let count = 2 * placed.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = vec![Node { bounds: Bounds::EMPTY, hull: None }; count];
        build(&mut nodes, 1, &mut placed);
        Self {
            shapes: placed.into_iter().map(|(_, shape, number)| (shape, number)).collect(),
            nodes,
        }
    }

    /// The numbers, in order, of the shapes that are within the margin of this one. There may be a
    /// few more, which are near a corner or above a slope.
    pub fn near(&self, shape: &[Vertex], margin: Margin) -> Vec<u32> {
        let bounds = Bounds::of_ring(shape).expanded(margin.across, margin.up);
        let mut search = Search { shape, bounds, across: margin.across, found: Vec::new() };
        search.visit(&self.nodes, 1, &self.shapes);
        search.found.sort_unstable();
        search.found
    }
}

struct Search<'a> {
    shape: &'a [Vertex],
    bounds: Bounds,
    across: f64,
    found: Vec<u32>,
}

impl Search<'_> {
    fn visit(&mut self, nodes: &[Node], node: usize, shapes: &[(impl AsRef<[Vertex]>, u32)]) {
        let Node { bounds, hull } = &nodes[node];
        if !bounds.intersects(&self.bounds)
            || hull.as_ref().is_some_and(|hull| are_apart(self.shape, hull, self.across))
        {
            return;
        }
        if shapes.len() > LEAF_SIZE {
            let (first, second) = shapes.split_at(shapes.len() / 2);
            self.visit(nodes, 2 * node, first);
            return self.visit(nodes, 2 * node + 1, second);
        }
        for (other, number) in shapes {
            let other = other.as_ref();
            if Bounds::of_ring(other).intersects(&self.bounds)
                && !are_apart(self.shape, other, self.across)
            {
                self.found.push(*number);
            }
        }
    }
}

/// A separating axis test, seen from above: whether one shape is more than `gap` outside an edge of
/// the other. The gap may be negative.
pub fn are_apart(first: &[Vertex], second: &[Vertex], gap: f64) -> bool {
    let has_separating_edge = |edges: &[Vertex], other: &[Vertex]| {
        ring::sides(edges).any(|[a, b]| {
            let limit = -gap * distance(a.at, b.at);
            other.iter().all(|vertex| cross(minus(b.at, a.at), minus(vertex.at, a.at)) < limit)
        })
    };
    has_separating_edge(first, second) || has_separating_edge(second, first)
}

/// Fills in a subtree, and returns twice the area of its shapes.
fn build(
    nodes: &mut [Node],
    node: usize,
    shapes: &mut [(Bounds, impl AsRef<[Vertex]>, u32)],
) -> f64 {
    let is_leaf = shapes.len() <= LEAF_SIZE;
    let (bounds, area) = if is_leaf {
        shapes.iter().fold((Bounds::EMPTY, 0.0), |(bounds, area), (own, shape, _)| {
            (bounds.union(*own), area + ring::area(shape.as_ref()))
        })
    } else {
        // Splitting by a face of the boxes, not by their centres, also parts long shapes from short.
        let (face, half) = (most_spread_face(shapes.iter().map(|it| &it.0)), shapes.len() / 2);
        shapes.select_nth_unstable_by(half, |a, b| faces(&a.0)[face].total_cmp(&faces(&b.0)[face]));
        let (first, second) = shapes.split_at_mut(half);
        let area = build(nodes, 2 * node, first) + build(nodes, 2 * node + 1, second);
        (nodes[2 * node].bounds.union(nodes[2 * node + 1].bounds), area)
    };
    let hull = (area < 0.5 * bounds.side(0) * bounds.side(1)).then(|| {
        convex_hull(if is_leaf {
            shapes.iter().flat_map(|(_, shape, _)| shape.as_ref()).copied().collect()
        } else {
            nodes[2 * node..][..2].iter().flat_map(Node::outline).collect()
        })
    });
    nodes[node] = Node { bounds, hull: hull.and_then(simplified) };
    area
}

/// The places of the six faces of a box.
fn faces(&Bounds { low: [a, b, c], high: [d, e, f] }: &Bounds) -> [f64; 6] {
    [a, b, c, d, e, f]
}

fn most_spread_face<'a>(boxes: impl Iterator<Item = &'a Bounds>) -> usize {
    let mut ranges = [[f64::INFINITY, f64::NEG_INFINITY]; 6];
    for bounds in boxes {
        for ([low, high], at) in ranges.iter_mut().zip(faces(bounds)) {
            (*low, *high) = (low.min(at), high.max(at));
        }
    }
    least(0..6, |&face| ranges[face][0] - ranges[face][1]).unwrap_or(0)
}

impl Node {
    fn outline(&self) -> Ring {
        let Bounds { low: [left, near, y], high: [right, far, _] } = self.bounds;
        let corners = [[left, near], [right, near], [right, far], [left, far]];
        self.hull.as_deref().map_or_else(|| corners.map(|at| Vertex { at, y }).into(), Vec::from)
    }
}

/// Andrew's monotone chain.
fn convex_hull(mut points: Ring) -> Ring {
    points.sort_unstable_by(|a, b| a.at[0].total_cmp(&b.at[0]).then(a.at[1].total_cmp(&b.at[1])));
    let mut hull = Ring::new();
    for _ in 0..2 {
        let first = hull.len();
        for &point in &points {
            while matches!(hull[first..], [.., a, b] if side(a.at, b.at, point.at) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

/// A hull of few vertices around a larger one. An edge is removed by extending the two beside it
/// until they meet, where that adds the least area. `None` if the hull is so round that a box will do.
fn simplified(mut hull: Ring) -> Option<Box<[Vertex]>> {
    if hull.len() > 8 * MAX_HULL {
        return None;
    }
    while hull.len() > MAX_HULL {
        let removals = (0..hull.len() - 1).filter_map(|edge| {
            let [a, b, c] = ring::bend(&hull, edge);
            let (into, out_of) = (minus(b, a), minus(hull[(edge + 2) % hull.len()].at, c));
            let turn = cross(into, out_of);
            let extension = cross(minus(c, b), out_of) / turn;
            let apex = [0, 1].map(|axis| b[axis] + extension * into[axis]);
            (turn > PARALLEL * length(into) * length(out_of))
                .then(|| (side(b, apex, c), edge, apex))
        });
        let Some((_, edge, apex)) = least(removals, |removal| removal.0) else { break };
        hull[edge].at = apex;
        hull.remove(edge + 1);
    }
    // Rounding an apex can leave a dent.
    Some(convex_hull(hull).into())
}
