//! The walls of a mesh as one unit sees them, and finding those nearby on the same floor.

use rustc_hash::FxHashSet;

use crate::navmesh::geometry::{Segment, Xz, closest, distance, ring};
use crate::navmesh::mesh::{Edge, Edges, NONE};

/// The borders of blocked areas count as walls.
#[derive(Clone, Copy)]
pub struct Walls<'a> {
    pub edges: &'a Edges,
    /// One bit for each terrain class.
    pub blocked_areas: u128,
}

impl Walls<'_> {
    #[inline]
    pub fn allows(self, area: u8) -> bool {
        self.blocked_areas >> area & 1 == 0
    }

    #[inline]
    pub fn is_wall(self, edge: &Edge) -> bool {
        edge.twin == NONE || self.blocked_areas != 0 && !self.allows(self.edges[edge.twin].area)
    }

    /// Whether a polygon has the same shape, area and walls in another version of the mesh.
    pub fn has_same(self, other: Self, polygon: u32) -> bool {
        let [one, two] = [self, other].map(|version| version.edges.polygon(polygon));
        one.area() == two.area()
            && one.vertices().eq(two.vertices())
            && self.of(polygon).eq(other.of(polygon))
    }

    /// The walls of a polygon.
    pub fn of(self, polygon: u32) -> impl Iterator<Item = u32> {
        self.edges.polygon(polygon).ids().filter(move |&edge| self.is_wall(&self.edges[edge]))
    }
}

/// A flood fill across portals. It keeps to one floor, which a search by box would not.
#[derive(Clone, Default)]
pub struct Flood {
    /// Those that the last flood reached.
    pub polygons: Vec<u32>,
    seen: FxHashSet<u32>,
}

impl Flood {
    /// Spreads from the polygons of some edges, across the portals that `crosses` accepts.
    pub fn spread(
        &mut self,
        walls: Walls,
        starts: impl IntoIterator<Item = u32>,
        crosses: impl Fn(Segment) -> bool,
    ) {
        self.polygons.clear();
        self.seen.clear();
        starts.into_iter().for_each(|edge| self.reach(walls.edges, edge));
        let mut done = 0;
        while let Some(&polygon) = self.polygons.get(done) {
            let polygon = walls.edges.polygon(polygon);
            for (edge, portal) in polygon.edges.iter().zip(polygon.segments()) {
                if !walls.is_wall(edge) && crosses(portal) {
                    self.reach(walls.edges, edge.twin);
                }
            }
            done += 1;
        }
    }

    fn reach(&mut self, edges: &Edges, edge: u32) {
        let polygon = edge - u32::from(edges[edge].index);
        self.polygons.extend(self.seen.insert(polygon).then_some(polygon));
    }

    pub fn has_reached(&self, polygon: u32) -> bool {
        self.seen.contains(&polygon)
    }

    /// The walls of the polygons that it reached.
    pub fn walls(&self, walls: Walls) -> impl Iterator<Item = Segment> {
        let ids = self.polygons.iter().flat_map(move |&polygon| walls.of(polygon));
        ids.map(move |wall| walls.edges.segment(wall))
    }
}

#[inline]
pub fn distance_to(segment: Segment, point: Xz) -> f64 {
    distance(closest(segment, point), point)
}

pub fn distance_between(a: Segment, b: Segment) -> f64 {
    let from_ends = |[first, last]: Segment, to| distance_to(to, first).min(distance_to(to, last));
    if ring::crosses(a, b) { 0.0 } else { from_ends(a, b).min(from_ends(b, a)) }
}
