//! Turning the waypoints of a search into the points of an answer.

use super::context::{QueryContext, Waypoint};
use crate::navmesh::geometry::{Vertex, distance, is_near_segment, project};
use crate::navmesh::mesh::{MeshState, Raycaster};
use crate::query::Points;

/// Removes the waypoints at which the path neither turns nor takes a link.
pub fn straighten(mesh: &MeshState, waypoints: &mut Vec<Waypoint>) {
    // The vertices along the side of an obstacle are collinear only to within rounding.
    let tolerance = if mesh.cuts.is_empty() { 0.0 } else { mesh.base.tolerances.epsilon / 16.0 };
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

/// Raycasts along the last leg of a path. Afterwards `raycaster.crossings` holds the points where
/// the leg crosses portals.
pub fn follow_leg(
    mesh: &MeshState,
    context: &QueryContext,
    waypoints: &[Waypoint],
    raycaster: &mut Raycaster,
) {
    let (edges, [.., before, waypoint]) = (&mesh.edges, waypoints) else { return };
    let to = mesh.with_height(edges.polygon(waypoint.edge), waypoint.at);
    let first = if waypoints.len() == 2 { &context.endpoints.starts[..] } else { &[] };
    // At the tip of a thin wall, the leg may continue on either side, so try the whole fan.
    let corner = edges.polygon(before.edge).ids().find(|&edge| edges[edge].at == before.at);
    let around = corner.into_iter().flat_map(|corner| edges.fan(corner));
    let starts = first.iter().map(|start| start.polygon).chain(around).chain([before.edge]);
    raycaster.cast(edges, starts, [before.at, to.at], |polygon| {
        mesh.base.tolerances.is_same_floor(polygon.height(to.at), to.y)
    });
}

/// Calls `each` with the points of a path. On a 3D mesh, `Points::Cells` also lists the points
/// where the slope changes. A point that a link leads to comes with that link's arc.
pub fn list_points(
    mesh: &MeshState,
    context: &QueryContext,
    waypoints: &[Waypoint],
    points: Points,
    raycaster: &mut Raycaster,
    each: &mut dyn FnMut(Vertex, Option<u32>),
) {
    let (edges, tolerances) = (&mesh.edges, mesh.base.tolerances);
    let with_height =
        |waypoint: &Waypoint| mesh.with_height(edges.polygon(waypoint.edge), waypoint.at);
    for (index, waypoint) in waypoints.iter().enumerate() {
        let to = with_height(waypoint);
        if index > 0
            && points == Points::Cells
            && !mesh.base.settings.is_flat
            && !waypoint.via_link()
        {
            follow_leg(mesh, context, &waypoints[..=index], raycaster);
            let mut last = with_height(&waypoints[index - 1]);
            for (&point, &next) in
                raycaster.crossings.iter().zip(raycaster.crossings.iter().skip(1).chain([&to]))
            {
                if (last.lerp(next, project([last.at, next.at], point.at)).y - point.y).abs()
                    > tolerances.epsilon
                {
                    each(point, None);
                    last = point;
                }
            }
        }
        // If an endpoint moved only by a rounding error, list it exactly as the user gave it.
        let requested = if index == 0 {
            &context.endpoints.requested[..1]
        } else if index + 1 == waypoints.len() {
            &context.endpoints.requested[1..]
        } else {
            &[]
        };
        each(
            requested
                .iter()
                .copied()
                .find(|end| distance(end.at, to.at).max((end.y - to.y).abs()) <= tolerances.epsilon)
                .unwrap_or(to),
            waypoint.via_link().then_some(waypoint.arc),
        );
    }
}
