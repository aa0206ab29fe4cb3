//! The walls of a navmesh, and straight walks over its polygons.
//!
//! Routes run along walls and through vertices, where an exact ray would fail by rounding. So a walk is a
//! thin strip here, and reaches every polygon that the strip touches.

use wayfare::{NavMesh, PolygonId, Profile};

use super::{Location, to_coordinates, to_point};
use crate::geometry::{Point, Segment, Vec2};

/// Reading one edge takes about as long as reading this many cells of a grid.
const EDGE_READS: u64 = 5;

/// A mesh as one agent sees it.
pub struct Polygons<'a> {
    pub mesh: &'a NavMesh<3>,
    pub profile: &'a Profile,
    /// Half the width of the thinnest strip.
    pub tolerance: f64,
    /// The polygons that the last flood reached, in order.
    pub reached: &'a mut Vec<PolygonId>,
    pub reads: &'a mut u64,
}

impl<'a> Polygons<'a> {
    fn cost(&self, polygon: PolygonId) -> f64 {
        self.mesh.cost_for(polygon, self.profile).unwrap_or(f64::INFINITY)
    }

    /// A stale polygon has none.
    #[inline]
    fn edges(
        &self,
        polygon: PolygonId,
    ) -> impl Iterator<Item = (Segment, Option<PolygonId>)> + use<'a> {
        let up = self.mesh.up();
        self.mesh.edges(polygon).into_iter().flatten().map(move |edge| {
            (
                Segment::new(to_point(up, edge.ends[0]).at, to_point(up, edge.ends[1]).at),
                edge.across,
            )
        })
    }

    /// The point of a polygon's surface at a position, if the polygon contains that.
    #[inline]
    pub fn find_in(&self, polygon: PolygonId, at: Vec2, tolerance: f64) -> Option<Location> {
        let (up, mut edges) = (self.mesh.up(), self.edges(polygon));
        edges.all(|(edge, _)| edge.faces(at, tolerance)).then_some(())?;
        let point = self.mesh.project(polygon, to_coordinates(up, Point::level(at))).ok()?;
        Some(Location { point: to_point(up, point), polygon: Some(polygon) })
    }

    /// Floods the polygons within some distance of a line, from the one at its start, and calls `each` with
    /// the walls that are as near. Returns false as soon as `each` does.
    pub fn all_walls(
        &mut self,
        start: PolygonId,
        line: Segment,
        distance: f64,
        mut each: impl FnMut(Segment) -> bool,
    ) -> bool {
        self.reached.clear();
        self.reached.push(start);
        let (may_block, mut next) = (!self.profile.costs().is_empty(), 0);
        while let Some(&polygon) = self.reached.get(next) {
            next += 1;
            for (edge, across) in self.edges(polygon) {
                *self.reads += EDGE_READS;
                if !line.is_near(edge, distance.max(self.tolerance)) {
                    continue;
                }
                match across.filter(|&across| !may_block || self.cost(across).is_finite()) {
                    Some(across) if self.reached.iter().rev().any(|&known| known == across) => {}
                    Some(across) => self.reached.push(across),
                    None if each(edge) => {}
                    None => return false,
                }
            }
        }
        true
    }

    /// Where a line ends, if the last flood reached that far.
    pub fn end_of(&self, line: Segment) -> Option<Location> {
        let find = |tolerance| {
            self.reached.iter().rev().find_map(|&polygon| self.find_in(polygon, line.to, tolerance))
        };
        find(0.0).or_else(|| find(self.tolerance))
    }

    /// The mean cost of the ground under the line of the last flood.
    pub fn mean_cost(&self, line: Segment) -> f64 {
        let (mut total, mut covered) = (0.0, 0.0);
        for &polygon in self.reached.iter() {
            let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
            for (edge, _) in self.edges(polygon) {
                let (from, to) = (edge.side(line.from), edge.side(line.to));
                match (from < 0.0, to < 0.0) {
                    (true, true) => leaves = 0.0,
                    (true, false) => enters = enters.max(from / (from - to)),
                    (false, true) => leaves = leaves.min(from / (from - to)),
                    (false, false) => {}
                }
            }
            let share = (leaves - enters).max(0.0);
            (total, covered) = (total + share * self.cost(polygon), covered + share);
        }
        if covered > 0.0 { total / covered } else { self.cost(self.reached[0]) }
    }
}
