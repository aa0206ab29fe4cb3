//! The base mesh: the polygons as they were built, before obstacles are cut out. It is immutable.
//!
//! Its polygons are called faces, to tell them from the polygons of the current mesh.

use std::collections::BTreeSet;

use super::edges::{ALL_FACES, Edges, NONE};
use super::polygon::Polygon;
use super::soup::PolygonSoup;
use crate::error::Error;
use crate::navmesh::geometry::{Bounds, BoundsTree, Vertex, distance, side};
use crate::util::monitor::Monitor;

/// The horizontal tolerances of a mesh.
#[derive(Clone, Copy)]
pub struct Tolerances {
    /// A few hundred times the rounding error of one coordinate.
    pub epsilon: f64,
    /// A point this close to the mesh counts as on it. This allows for single-precision input.
    pub slack: f64,
}

impl Tolerances {
    pub fn new(bounds: &Bounds) -> Self {
        let epsilon = bounds.magnitude() * 256.0 * f64::EPSILON;
        Self { epsilon, slack: (bounds.size() * 1e-7).max(epsilon) }
    }

    /// True if two heights at one position belong to the same floor.
    #[inline]
    pub fn is_same_floor(self, a: f64, b: f64) -> bool {
        (a - b).abs() <= 16.0 * self.slack
    }
}

#[derive(Clone, Copy)]
pub struct Face {
    pub polygon: u32,
    pub component: u32,
}

pub struct BaseMesh {
    pub edges: Edges,
    /// In depth-first order, so the faces behind a bridge form a range.
    pub faces: Vec<Face>,
    pub tree: BoundsTree,
    /// The distinct terrain classes of its faces.
    pub areas: Vec<u8>,
    pub is_flat: bool,
    /// How far above or below a floor a point may be.
    pub reach: f64,
    pub tolerances: Tolerances,
}

impl BaseMesh {
    /// `twins` holds the twin of each edge of the soup.
    pub fn new(
        soup: &PolygonSoup,
        twins: &[u32],
        is_flat: bool,
        reach: f64,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        let finder = BridgeFinder::new(soup, twins);
        let (mut edges, mut faces) = (Edges::default(), Vec::new());
        for (face, &(polygon, component)) in (0..).zip(&finder.order) {
            monitor.part(0.2, 0.4).count(face as usize, soup.len())?;
            let ring = soup.ring(polygon);
            let first = edges.allocate(ring.len());
            edges.write(first, ring, face, soup.area(polygon), 0);
            faces.push(Face { polygon: first, component });
        }
        let final_edge = |edge: u32| {
            let polygon = soup.owner(edge);
            faces[finder.preorder[polygon as usize] as usize].polygon + edge
                - soup.edges(polygon).start
        };
        for (edge, &twin) in (0..).zip(twins).filter(|&(_, &twin)| twin != NONE) {
            edges.join(final_edge(edge), final_edge(twin), ALL_FACES);
        }
        monitor.report(0.6)?;
        for &(edge, [first, end]) in &finder.bridges {
            let (inward, outward) = (final_edge(edge), final_edge(twins[edge as usize]));
            edges.join(inward, outward, [first, end - first]);
            edges.join(outward, inward, [end, first.wrapping_sub(end)]);
        }
        (0..)
            .zip(twins)
            .filter(|&(_, &twin)| twin == NONE)
            .for_each(|(wall, _)| edges.update_corner(final_edge(wall)));
        monitor.report(0.8)?;
        let boxes: Vec<_> =
            edges.polygons().map(|polygon| Bounds::of(polygon.vertices())).collect();
        let mut areas: Vec<_> = soup.polygons().map(|polygon| soup.area(polygon)).collect();
        areas.sort_unstable();
        areas.dedup();
        let tree = BoundsTree::new(&boxes);
        monitor.report(1.0)?;
        let tolerances = Tolerances::new(&tree.bounds());
        Ok(Self { edges, faces, tree, areas, is_flat, reach, tolerances })
    }

    #[inline]
    pub fn component(&self, face: u32) -> u32 {
        self.faces[face as usize].component
    }

    pub fn polygon(&self, face: u32) -> Polygon<'_> {
        self.edges.polygon(self.faces[face as usize].polygon)
    }

    /// The nearest face above or below a point, within reach, and its height at that point.
    pub fn floor(&self, point: Vertex) -> Option<(u32, f64)> {
        let (mut best, mut rise) = (None, self.reach + self.tolerances.slack);
        self.tree.for_each_near(&Bounds::at(point).expanded(self.tolerances.slack, rise), |face| {
            let near = self.polygon(face).with_height(self.polygon(face).closest(point.at));
            if distance(near.at, point.at) <= self.tolerances.slack
                && (near.y - point.y).abs() <= rise
            {
                (best, rise) = (Some((face, near.y)), (near.y - point.y).abs());
            }
        });
        best
    }

    /// True if a face is too thin to take a new vertex.
    pub fn is_sliver(&self, face: u32) -> bool {
        self.width(face) <= 16.0 * self.tolerances.epsilon
    }

    /// At least the width of a face, and at most three times that.
    pub fn width(&self, face: u32) -> f64 {
        let polygon = self.polygon(face);
        let area: f64 = polygon.segments().map(|[a, b]| side(polygon.edges[0].at, a, b)).sum();
        area / Bounds::of(polygon.vertices()).size()
    }

    /// A face, its neighbours, and the faces that only slivers separate from it.
    pub fn neighbours(&self, face: u32) -> BTreeSet<u32> {
        let (mut found, mut open) = (BTreeSet::from([face]), vec![face]);
        while let Some(face) = open.pop() {
            let adjacent = self.polygon(face).twins().map(|twin| self.edges[twin].face);
            open.extend(adjacent.filter(|&face| found.insert(face) && self.is_sliver(face)));
        }
        found
    }
}

/// A depth-first search over the polygons that finds connected components and bridges (Tarjan, "A
/// Note on Finding the Bridges of a Graph"). A bridge is a portal that is the only connection
/// between two parts of the mesh. A shortest path never crosses a bridge twice.
struct BridgeFinder {
    /// Each polygon and its connected component, in preorder.
    order: Vec<(u32, u32)>,
    /// By polygon, its index in `order`.
    preorder: Vec<u32>,
    /// Each bridge, directed away from the root, and the range of preorder indexes behind it.
    bridges: Vec<(u32, [u32; 2])>,
}

impl BridgeFinder {
    fn new(soup: &PolygonSoup, twins: &[u32]) -> Self {
        let mut finder =
            Self { order: Vec::new(), preorder: vec![NONE; soup.len()], bridges: Vec::new() };
        let (mut component, mut stack) = (0, Vec::new());
        for root in soup.polygons() {
            if finder.preorder[root as usize] != NONE {
                continue;
            }
            stack.push(finder.enter(soup, root, NONE, component));
            while let Some(frame) = stack.last_mut() {
                let Some(edge) = frame.edges.next() else {
                    let StackFrame { entry, order_index, low_link, .. } = *frame;
                    stack.pop();
                    if let Some(parent) = stack.last_mut() {
                        parent.low_link = parent.low_link.min(low_link);
                        let reachable_faces = [order_index, finder.order.len() as u32];
                        finder
                            .bridges
                            .extend((low_link == order_index).then_some((entry, reachable_faces)));
                    }
                    continue;
                };
                let twin = twins[edge as usize];
                if twin != NONE && twin != frame.entry {
                    match finder.preorder[soup.owner(twin) as usize] {
                        NONE => stack.push(finder.enter(soup, soup.owner(twin), edge, component)),
                        order_index => frame.low_link = frame.low_link.min(order_index),
                    }
                }
            }
            component += 1;
        }
        finder
    }

    fn enter(
        &mut self,
        soup: &PolygonSoup,
        polygon: u32,
        entry: u32,
        component: u32,
    ) -> StackFrame {
        let order_index = self.order.len() as u32;
        self.order.push((polygon, component));
        self.preorder[polygon as usize] = order_index;
        StackFrame { edges: soup.edges(polygon), entry, order_index, low_link: order_index }
    }
}

struct StackFrame {
    /// The edges that are not yet explored.
    edges: std::ops::Range<u32>,
    /// The parent's edge that led here.
    entry: u32,
    order_index: u32,
    /// The lowest preorder index that this subtree reaches without using `entry`.
    low_link: u32,
}
