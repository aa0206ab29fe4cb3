//! A path that lists every portal that it crosses, and what it truly costs.

use super::context::{QueryContext, Waypoint};
use crate::navmesh::geometry::{Vertex, closest, distance};
use crate::navmesh::mesh::{MeshState, NONE, Polygon, Raycaster};

#[derive(Clone, Copy)]
pub struct SurfacePoint {
    pub vertex: Vertex,
    /// An edge of the polygon that holds the leg from here to the next point.
    pub edge: u32,
    /// The arc of the link that leads here, or `NONE`.
    pub arc: u32,
}

impl SurfacePoint {
    pub fn new(mesh: &MeshState, Waypoint { at, edge, arc }: Waypoint) -> Self {
        Self { vertex: mesh.with_height(mesh.edges.polygon(edge), at), edge, arc }
    }
}

/// The terrain class that a walk between two points of a polygon pays for. Along the border of two areas
/// that is the cheaper one.
#[inline]
pub fn area_paid(mesh: &MeshState, context: &QueryContext, [from, to]: [&SurfacePoint; 2]) -> u8 {
    let (polygon, costs) = (mesh.edges.polygon(from.edge), &context.area_costs);
    if costs.cost(polygon.area()) == costs.cheapest {
        return polygon.area();
    }
    let is_on = |side, point: &SurfacePoint| {
        distance(closest(side, point.vertex.at), point.vertex.at) <= mesh.base.tolerances.epsilon
    };
    let cheaper = polygon.edges.iter().zip(polygon.segments()).find_map(|(edge, side)| {
        let area =
            Some(edge.twin).filter(|&twin| twin != NONE).map(|twin| mesh.edges[twin].area)?;
        (costs.cost(area) < costs.cost(polygon.area()) && is_on(side, from) && is_on(side, to))
            .then_some(area)
    });
    cheaper.unwrap_or(polygon.area())
}

pub fn leg_cost(
    mesh: &MeshState,
    context: &QueryContext,
    leg @ [from, to]: [&SurfacePoint; 2],
) -> f64 {
    match to.arc {
        NONE => {
            context.area_costs.cost(area_paid(mesh, context, leg)) * from.vertex.distance(to.vertex)
        }
        arc => context.arc_cost(mesh, arc),
    }
}

pub fn path_cost(mesh: &MeshState, context: &QueryContext, path: &[SurfacePoint]) -> f64 {
    path.windows(2).fold(0.0, |cost, leg| cost + leg_cost(mesh, context, [&leg[0], &leg[1]]))
}

/// Ends a path where it has cost `limit`, or before the link that would take it past that.
pub fn cut_short(
    mesh: &MeshState,
    context: &QueryContext,
    path: &mut Vec<SurfacePoint>,
    mut limit: f64,
) {
    for index in 1..path.len() {
        let (from, to) = (path[index - 1], path[index]);
        let cost = leg_cost(mesh, context, [&from, &to]);
        if cost > limit {
            path.truncate(index);
            let vertex = from.vertex.lerp(to.vertex, limit / cost);
            return path.extend((to.arc == NONE).then_some(SurfacePoint {
                vertex,
                arc: NONE,
                ..from
            }));
        }
        limit -= cost;
    }
}

/// Lays a path that was found from above on the surface. False if rounding led a leg astray.
pub fn drape(
    mesh: &MeshState,
    context: &QueryContext,
    waypoints: &[Waypoint],
    raycaster: &mut Raycaster,
    path: &mut Vec<SurfacePoint>,
) -> bool {
    let edges = &mesh.edges;
    raycaster.blocked_areas = context.area_costs.blocked_areas(mesh);
    path.clear();
    for (index, &waypoint) in waypoints.iter().enumerate() {
        let to = SurfacePoint::new(mesh, waypoint);
        if let Some(from) = path.last_mut().filter(|_| !waypoint.via_link()) {
            let first = if index == 1 { &context.endpoints.starts[..] } else { &[] };
            let landings = if from.arc == NONE { &[] } else { mesh.links.arc(from.arc).exits };
            // At the tip of a thin wall, the leg may continue on either side, so try the whole fan.
            let corner =
                edges.polygon(from.edge).ids().find(|&edge| edges[edge].at == from.vertex.at);
            let around = corner.into_iter().flat_map(|corner| edges.fan(corner));
            let starts = first
                .iter()
                .chain(landings)
                .map(|start| start.polygon)
                .chain(around)
                .chain([from.edge]);
            let starts = starts.filter(|&edge| context.area_costs.allows(edges[edge].area));
            let is_end = |polygon: Polygon| {
                mesh.base.tolerances.is_same_floor(polygon.height(waypoint.at), to.vertex.y)
            };
            let end = raycaster.cast(edges, starts, [from.vertex.at, waypoint.at], is_end);
            if !end.is_some_and(|end| end.wall == NONE && is_end(edges.polygon(end.polygon))) {
                return false;
            }
            from.edge = raycaster.start;
            path.extend(raycaster.crossings.iter().map(|&(vertex, edge)| SurfacePoint {
                vertex,
                edge,
                arc: NONE,
            }));
        }
        path.push(to);
    }
    true
}
