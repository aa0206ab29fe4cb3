//! Following a field from a point to an origin.

use super::costs::{CostField, Entry, Reading};
use crate::navmesh::geometry::{Vertex, distance};
use crate::navmesh::mesh::{Edge, NONE, Polygon};
use crate::navmesh::query::front::Front;
use crate::navmesh::query::surface_path::SurfacePoint;
use crate::navmesh::query::unfolding::EdgeFrame;

/// A unit has reached a point when it is within this many times the mesh's slack. So one whose position is kept
/// in single precision does not stall.
const ARRIVAL: f64 = 4.0;

impl CostField {
    /// A point, and then every portal and end of a link on its way to an origin. The `arc` of each is that of the
    /// link by which this way comes to it. Each step uses an earlier entry, so the way ends.
    pub fn way(&self, reading: Reading) -> impl Iterator<Item = SurfacePoint> {
        // No entry is numbered below a limit of 0, so that ends the way.
        let (mut last, mut limit) = (reading.point, if reading.number == NONE { 0 } else { NONE });
        let steps = std::iter::from_fn(move || {
            let number = match limit {
                NONE => reading.number,
                _ => self.read_in(last, limit)?.number,
            };
            (last, limit) = match self.entry(number) {
                Entry::Portal { edge, front } => (self.crossing(edge, front, last.vertex), number),
                Entry::Point { vertex, .. } if vertex != last.vertex => {
                    (SurfacePoint { vertex, arc: NONE, ..last }, number + 1)
                }
                Entry::Point { before, .. } if before.arc != NONE => (before, number),
                Entry::Point { vertex, .. } => {
                    let (leg, joint) =
                        self.origin_legs.iter().find(|(leg, _)| leg.on_view == vertex)?;
                    (SurfacePoint { vertex: leg.end, ..*joint }, 0)
                }
            };
            Some(last)
        });
        let beside = reading.beside.map(|vertex| SurfacePoint { vertex, ..reading.point });
        beside.into_iter().chain([reading.point]).chain(steps)
    }

    /// The first point of the `way` that the unit has not yet reached. `None` at an origin.
    pub fn next(&self, reading: Reading) -> Option<SurfacePoint> {
        let reached = ARRIVAL * self.mesh.base.tolerances.slack;
        let mut way = self.way(reading);
        let here = reading.beside.unwrap_or(reading.point.vertex);
        let next = way.find(|next| next.vertex.distance(here) > reached)?;
        let is_entrance = next.arc == NONE
            && !self.mesh.links.list.is_empty()
            && way.find(|after| after.vertex != next.vertex).is_some_and(|after| after.arc != NONE);
        Some(if self.leads_through_wall(next, is_entrance) { self.inward(next) } else { next })
    }

    /// Where the way from a point leaves its polygon through a front's window.
    fn crossing(&self, edge: u32, front: Front, from: Vertex) -> SurfacePoint {
        let (edges, near) = (&self.mesh.edges, self.mesh.base.tolerances.slack);
        let frame = EdgeFrame::new(edges, edge);
        let x = front.crossing(frame.place(from)).max(front.window[0]).min(front.window[1]);
        // A way that follows a border must start from its very end, or it would run on the costlier side.
        let fraction = match x {
            _ if x <= near => 0.0,
            _ if x >= frame.length - near => 1.0,
            _ => x / frame.length,
        };
        self.on_portal(edges[edge].twin, 1.0 - fraction)
    }

    /// The point at a fraction of a portal. Rounding does not take it out of both of its polygons.
    fn on_portal(&self, edge: u32, fraction: f64) -> SurfacePoint {
        let (edges, [start, end]) = (&self.mesh.edges, self.mesh.edges.ends(edge));
        let mut vertex = start.lerp(end, fraction);
        if !edges.polygon(edge).contains(vertex.at) {
            vertex = self.nudged_into(edges.polygon(edges[edge].twin), vertex);
        }
        SurfacePoint { vertex, edge, arc: NONE }
    }

    /// Moves a point that rounding has left just outside a polygon into it. In a hairline sliver the nearest point
    /// that can be represented may be far away, and the point then stays.
    pub fn nudged_into(&self, polygon: Polygon, point: Vertex) -> Vertex {
        let at = polygon.nudge_inside(point.at);
        if distance(at, point.at) <= self.mesh.base.tolerances.slack {
            Vertex { at, ..point }
        } else {
            point
        }
    }

    /// A point on a thin wall, or where two walls touch, belongs to both sides. True if the field may go on from
    /// the far side of this one.
    fn leads_through_wall(&self, point: SurfacePoint, is_entrance: bool) -> bool {
        let edges = &self.mesh.edges;
        let reading = || {
            self.read(point.vertex, 0.0)
                .filter(|reading| reading.cost > 0.0 && reading.beside.is_none())
        };
        if is_entrance {
            let entry = reading().map(|reading| self.entry(reading.number));
            return entry.is_some_and(
                |entry| !matches!(entry, Entry::Point { vertex, .. } if vertex == point.vertex),
            );
        }
        let is_shut = |edge: &Edge| self.area_costs.is_blocked(edges, edge);
        let spokes = [point.edge, edges.next(point.edge)].into_iter().filter(|_| point.arc == NONE);
        spokes.filter(|&spoke| edges.vertex(spoke) == point.vertex).any(|spoke| {
            let mut fan = edges.fan_between(spoke, is_shut).map(|edge| edges.polygon(edge).id);
            edges.wall_at(spoke, is_shut).is_some()
                && reading().is_some_and(|reading| fan.all(|id| id != reading.point.edge))
        })
    }

    /// The point, moved a rounding error into its polygon.
    fn inward(&self, point: SurfacePoint) -> SurfacePoint {
        let polygon = self.mesh.edges.polygon(point.edge);
        let mean = |mean: Vertex, (count, vertex): (u32, Vertex)| {
            mean.lerp(vertex, 1.0 / f64::from(count))
        };
        let middle = (1..).zip(polygon.vertices()).fold(point.vertex, mean);
        let share = self.mesh.base.tolerances.epsilon / middle.distance(point.vertex);
        SurfacePoint { vertex: point.vertex.lerp(middle, share), ..point }
    }
}
