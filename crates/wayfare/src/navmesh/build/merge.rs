//! Merging neighbours into larger convex polygons, the longest shared edge first (Hertel and Mehlhorn,
//! "Fast Triangulation of Simple Polygons").

use crate::error::Error;
use crate::navmesh::geometry::{Ring, Vertex, distance, dot, minus, ring, side};
use crate::navmesh::mesh::{NONE, PolygonSoup, least, slope};
use crate::util::monitor::Monitor;

/// Two polygons merge if they have the same terrain class, and the result is convex and planar
/// within the tolerance.
pub fn merge(
    soup: &PolygonSoup,
    twins: &[u32],
    tolerance: f64,
    monitor: Monitor,
) -> Result<PolygonSoup, Error> {
    let count = twins.len();
    let mut next: Vec<_> = (0..count as u32).map(|edge| soup.next(edge) as usize).collect();
    let mut previous = vec![0; count];
    next.iter().enumerate().for_each(|(edge, &next)| previous[next] = edge);
    let length =
        |edge: usize| distance(soup.vertices[edge].at, soup.vertices[twins[edge] as usize].at);
    let mut shared: Vec<_> =
        (0..count).filter(|&edge| twins[edge] != NONE && edge < twins[edge] as usize).collect();
    shared.sort_by(|&a, &b| length(b).total_cmp(&length(a)));
    let tag = |edge: usize| soup.tags[soup.owner(edge as u32) as usize];
    let (mut is_gone, mut ring) = (vec![false; count], Ring::new());
    for (done, &edge) in shared.iter().enumerate() {
        monitor.count(done, shared.len())?;
        let twin = twins[edge] as usize;
        let joints = [(edge, twin), (twin, edge)].map(|(a, b)| [previous[a], next[b]]);
        let is_convex = |[before, after]: [usize; 2]| {
            ring::is_convex_at([before, after, next[after]].map(|edge| soup.vertices[edge].at))
        };
        if tag(edge).area != tag(twin).area || !joints.into_iter().all(is_convex) {
            continue;
        }
        ring.clear();
        ring.extend(
            [edge, twin]
                .into_iter()
                .flat_map(|gone| around(&next, gone).skip(1))
                .map(|edge| soup.vertices[edge]),
        );
        if ring.len() <= ring::MAX_MERGED && is_planar(&ring, tolerance) {
            (is_gone[edge], is_gone[twin]) = (true, true);
            joints
                .into_iter()
                .for_each(|[before, after]| (next[before], previous[after]) = (after, before));
        }
    }
    let mut merged = PolygonSoup::default();
    for first in 0..count {
        if !is_gone[first] {
            around(&next, first).for_each(|edge| is_gone[edge] = true);
            merged.push(around(&next, first).map(|edge| soup.vertices[edge]), tag(first));
        }
    }
    Ok(merged)
}

fn around(next: &[usize], first: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(first), move |&edge| Some(next[edge]).filter(|&next| next != first))
}

fn is_planar(ring: &[Vertex], tolerance: f64) -> bool {
    let triangles = ring[1..].windows(2).map(|pair| [ring[0], pair[0], pair[1]]);
    least(triangles, |[a, b, c]| -side(a.at, b.at, c.at)).map(slope).is_some_and(|slope| {
        let rise =
            |vertex: &Vertex| vertex.y - ring[0].y - dot(slope, minus(vertex.at, ring[0].at));
        ring.iter().all(|vertex| rise(vertex).abs() <= tolerance)
    })
}
