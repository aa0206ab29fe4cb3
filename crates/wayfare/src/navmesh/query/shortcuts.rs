//! Replacing the stretches of a corridor that lie in one area, between two corners, by straight lines, where those are shorter.
//!
//! Moving a corridor round one vertex at a time would get there too, but over many small polygons it takes
//! many rounds.

use super::corridor::Crossing;
use super::surface_path::SurfacePoint;
use crate::navmesh::geometry::{along, intersection, side};
use crate::navmesh::mesh::{Edges, NONE};

/// A stretch with fewer points than this is left as it is.
const LEAST_POINTS: usize = 8;
/// A line must save this share of the length.
const LEAST_SAVING: f64 = 1e-4;

/// Lists the crossings of a path with its shortcuts. `path` has a start, a point for each of `crossings`,
/// and an end. False if there is no shortcut.
pub fn take_shortcuts(
    edges: &Edges,
    path: &[SurfacePoint],
    crossings: &[Crossing],
    shorter: &mut Vec<Crossing>,
) -> bool {
    let (mut first, mut has_any) = (0, false);
    shorter.clear();
    let is_pinned = |point: &SurfacePoint| {
        let spokes = [point.edge, edges.next(point.edge)];
        spokes
            .into_iter()
            .any(|spoke| edges[spoke].at == point.vertex.at && edges.may_bend_at(spoke))
    };
    for run in path[..path.len() - 1]
        .chunk_by(|a, b| edges[a.edge].area == edges[b.edge].area && !is_pinned(b))
    {
        let last = first + run.len();
        has_any |= shorten(edges, &path[first..=last], &crossings[first..last - 1], shorter);
        shorter.extend(crossings.get(last - 1));
        first = last;
    }
    has_any
}

/// Appends the crossings between the ends of a stretch. If a straight line is blocked, each half is tried.
fn shorten(
    edges: &Edges,
    path: &[SurfacePoint],
    crossings: &[Crossing],
    shorter: &mut Vec<Crossing>,
) -> bool {
    let before = shorter.len();
    if path.len() >= LEAST_POINTS {
        let old: f64 = path.windows(2).map(|leg| leg[0].vertex.distance(leg[1].vertex)).sum();
        let straight = walk_straight(edges, path, shorter);
        if straight.is_some_and(|length| length < old * (1.0 - LEAST_SAVING)) {
            return true;
        }
        shorter.truncate(before);
        if straight.is_none() {
            let middle = path.len() / 2;
            let has_first = shorten(edges, &path[..=middle], &crossings[..middle - 1], shorter);
            shorter.push(crossings[middle - 1]);
            return shorten(edges, &path[middle..], &crossings[middle..], shorter) | has_first;
        }
    }
    shorter.extend(crossings);
    false
}

/// Appends the crossings of the line between the ends of a stretch, as seen from above, and returns its
/// length. `None` if it meets a wall or another area.
fn walk_straight(
    edges: &Edges,
    path: &[SurfacePoint],
    crossings: &mut Vec<Crossing>,
) -> Option<f64> {
    let (mut at, end) = (path[0].vertex, path[path.len() - 1].vertex);
    let [mut polygon, last] = [0, path.len() - 2].map(|leg| edges.polygon(path[leg].edge));
    // The ends are on portals. Moved a little way inside, they are each in one polygon.
    let line @ [from, to] =
        [(at, polygon), (end, last)].map(|(end, polygon)| along([end.at, polygon.middle()], 1e-3));
    let mut length = 0.0;
    for _ in 0..4 * path.len() {
        if polygon.id == last.id {
            return Some(length + at.distance(end));
        }
        let exit = polygon
            .segments()
            .position(|[a, b]| side(from, to, a) < 0.0 && side(from, to, b) >= 0.0)?;
        let edge = Some(polygon.edges[exit].twin)
            .filter(|&twin| twin != NONE && edges[twin].area == polygon.area())?;
        let [left, right] = edges.ends(edge);
        let fraction = intersection([left.at, right.at], line).clamp(0.0, 1.0);
        let next = left.lerp(right, fraction);
        (length, at) = (length + at.distance(next), next);
        crossings.push(Crossing { edge, fraction });
        polygon = edges.polygon(edge);
    }
    None
}
