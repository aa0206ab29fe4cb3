//! Turning the waypoints of a search into the points of an answer.

use super::context::{QueryContext, Waypoint};
use super::surface_path::SurfacePoint;
use crate::navmesh::geometry::{Vertex, distance, is_near_segment};
use crate::navmesh::mesh::{MeshState, NONE};
use crate::query::Points;

/// Removes the waypoints at which the path neither turns nor takes a link.
pub fn straighten(mesh: &MeshState, waypoints: &mut Vec<Waypoint>) {
    // The vertices along the side of an obstacle or an eroded wall are collinear only to within rounding.
    let is_exact = mesh.cuts.is_empty() && !mesh.is_eroded;
    let tolerance = if is_exact { 0.0 } else { mesh.base.tolerances.epsilon / 16.0 };
    let mut kept = 0;
    for index in 0..waypoints.len() {
        let waypoint = waypoints[index];
        match &waypoints[..kept] {
            _ if waypoint.via_link() => {}
            [.., last] if last.at == waypoint.at => continue,
            [.., before, last]
                if !last.via_link()
                    && is_near_segment([before.at, waypoint.at], last.at, tolerance) =>
            {
                kept -= 1
            }
            _ => {}
        }
        waypoints[kept] = waypoint;
        kept += 1;
    }
    waypoints.truncate(kept);
}

/// Removes the points of a path over the surface at which it goes straight on: in 3D, or for
/// `Points::Corners` as seen from above.
pub fn drop_straight_points(mesh: &MeshState, path: &mut Vec<SurfacePoint>, points: Points) {
    let (tolerance, mut kept) = (mesh.base.tolerances.epsilon, 0);
    let seen = |point: &SurfacePoint| Vertex {
        y: if points == Points::Corners { 0.0 } else { point.vertex.y },
        ..point.vertex
    };
    for index in 0..path.len() {
        let point = path[index];
        match &path[..kept] {
            _ if point.arc != NONE => {}
            [.., last] if last.vertex == point.vertex => continue,
            [.., before, last] if last.arc == NONE => {
                let [a, b, c] = [before, last, &point].map(seen);
                let fraction = a.distance(b) / (a.distance(b) + b.distance(c));
                kept -= usize::from(a.lerp(c, fraction).distance(b) <= tolerance);
            }
            _ => {}
        }
        path[kept] = point;
        kept += 1;
    }
    path.truncate(kept);
}

/// The point that an answer lists at this index of a path. If an end moved only by a rounding error, it is
/// listed exactly as the user gave it.
#[inline]
pub fn listed(
    mesh: &MeshState,
    context: &QueryContext,
    vertex: Vertex,
    index: usize,
    count: usize,
) -> Vertex {
    let requested = match index {
        0 => &context.endpoints.requested[..1],
        _ if index + 1 == count => &context.endpoints.requested[1..],
        _ => &[],
    };
    let gap = |end: &Vertex| distance(end.at, vertex.at).max((end.y - vertex.y).abs());
    requested.iter().copied().find(|end| gap(end) <= mesh.base.tolerances.epsilon).unwrap_or(vertex)
}
