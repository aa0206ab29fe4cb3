//! Closing seams by vertex shifting and edge cracking (Milenkovic, "Verifiable Implementations of
//! Geometric Algorithms Using Finite Precision Arithmetic").
//!
//! Every edge that passes a vertex at a seam is bent through that vertex, even an edge of its own
//! polygon. So a thin polygon collapses, and its neighbours meet, where it might have folded over.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pins::{Pins, WELD, gap};
use super::{Floors, walls};
use crate::error::Error;
use crate::navmesh::build::hull_tree::{HullTree, Margin};
use crate::navmesh::geometry::{Bounds, Ring, Vertex, dot, minus, ring, side};
use crate::navmesh::mesh::{EdgeKey, NONE, PolygonSoup, PolygonTag, edge_key};
use crate::util::monitor::Monitor;

/// How often the repair may spread to more polygons. Only detail as fine as a seam makes it spread.
const MAX_ROUNDS: usize = 4;
/// The size of the largest crumb, in seams.
const CRUMB: f64 = 8.0;

/// `None` if the mesh has no seam or T-junction. The walls move with their edges.
pub fn close(
    floors: &Floors,
    walls: &mut FxHashSet<EdgeKey>,
    seam: f64,
    monitor: Monitor,
) -> Result<Option<PolygonSoup>, Error> {
    let (soup, mut is_at_seam) = (&floors.soup, polygons_at_seams(floors, seam));
    if !is_at_seam.contains(&true) {
        return Ok(None);
    }
    let (mut closed, wall_edges) = (Vec::new(), walls::among(soup, walls));
    for round in 0..MAX_ROUNDS {
        let monitor =
            monitor.part(round as f64 / MAX_ROUNDS as f64, (round + 1) as f64 / MAX_ROUNDS as f64);
        let rings = soup.rings().zip(&is_at_seam).filter(|&(_, &is_at_seam)| is_at_seam);
        let pins = Pins::new(&Vec::from_iter(rings.map(|((ring, _), _)| ring)), seam);
        let mut has_spread = false;
        closed.clear();
        for (polygon, (ring, tag)) in soup.rings().enumerate() {
            monitor.count(polygon, soup.len())?;
            let cracked = pins.crack(ring);
            let is_unsafe = || pins.is_beside(ring) || cracked != ring && is_thin(&cracked, seam);
            if !is_at_seam[polygon] && is_unsafe() {
                (is_at_seam[polygon], has_spread) = (true, true);
            }
            closed.extend(loops(cracked).into_iter().map(|part| (part, tag)));
        }
        let bent_walls = wall_edges.iter().map(|wall| pins.crack(wall));
        *walls = bent_walls
            .flat_map(|there_and_back| Vec::from_iter(ring::sides(&there_and_back)))
            .map(edge_key)
            .collect();
        if !has_spread {
            break;
        }
    }
    Ok(Some(without_folds(closed)))
}

/// Drops the loops that have collapsed. An edge that was bent into a loop leaves that loop on both
/// of its sides, wound both ways, and the two cancel.
fn without_folds(loops: Vec<(Ring, PolygonTag)>) -> PolygonSoup {
    let key = |ring: &Ring| BTreeSet::from_iter(ring.iter().map(|vertex| vertex.key()));
    let mut inverted = FxHashMap::<_, usize>::default();
    for (ring, _) in loops.iter().filter(|(ring, _)| ring::area(ring) < 0.0) {
        *inverted.entry(key(ring)).or_default() += 1;
    }
    let mut soup = PolygonSoup::default();
    for (ring, tag) in loops.into_iter().filter(|(ring, _)| ring::area(ring) > 0.0) {
        match inverted.get_mut(&key(&ring)) {
            Some(count @ 1..) => *count -= 1,
            _ => fan(ring).into_iter().for_each(|part| soup.push(part, tag)),
        }
    }
    soup
}

/// Drops the tiny polygons with no neighbour that are left where several seams met. `None` if there
/// are none.
pub fn without_crumbs(Floors { soup, twins }: &Floors, seam: f64) -> Option<PolygonSoup> {
    let is_crumb = |&polygon: &u32| {
        soup.edges(polygon).all(|edge| twins[edge as usize] == NONE)
            && Bounds::of_ring(soup.ring(polygon)).size() <= CRUMB * seam
    };
    soup.polygons().find(is_crumb)?;
    let mut swept = PolygonSoup::default();
    for polygon in soup.polygons().filter(|polygon| !is_crumb(polygon)) {
        swept.push(soup.ring(polygon).iter().copied(), soup.tags[polygon as usize]);
    }
    Some(swept)
}

/// By polygon, whether it has a loose edge that faces another across a seam.
fn polygons_at_seams(floors: &Floors, seam: f64) -> Vec<bool> {
    let loose: Vec<_> = floors.loose_edges().collect();
    let tree = HullTree::new(loose.iter().map(|(_, ends)| ends));
    let mut is_at_seam = vec![false; floors.soup.len()];
    for &(edge, ends @ [a, b]) in &loose {
        for other in tree.near(&ends, Margin::all_round(seam)) {
            let (other, [c, d]) = loose[other as usize];
            if dot(minus(b.at, a.at), minus(d.at, c.at)) < 0.0
                && [c, d].iter().any(|end| !ends.contains(end) && gap(ends, *end) <= seam)
            {
                is_at_seam[floors.soup.owner(edge) as usize] = true;
                is_at_seam[floors.soup.owner(other) as usize] = true;
            }
        }
    }
    is_at_seam
}

/// True if a ring may have a vertex so near one of its other edges that it could fold over.
fn is_thin(ring: &[Vertex], seam: f64) -> bool {
    ring.len() > ring::MAX_EDGES
        || ring::sides(ring).any(|ends| {
            ring.iter().any(|vertex| !ends.contains(vertex) && gap(ends, *vertex) <= WELD * seam)
        })
}

/// Splits a ring wherever it meets itself.
fn loops(ring: Ring) -> Vec<Ring> {
    let (mut loops, mut path, mut places) = (Vec::new(), Ring::new(), FxHashMap::default());
    for vertex in ring {
        match places.get(&vertex.key()) {
            Some(&place) if path.get(place) == Some(&vertex) => loops.push(path.split_off(place)),
            _ => _ = places.insert(vertex.key(), path.len()),
        }
        path.push(vertex);
    }
    loops.push(path);
    loops
}

/// Cuts a ring with very many vertices into a fan around its centroid. Splitting it at one dent
/// after another would take quadratic time.
fn fan(ring: Ring) -> Vec<Ring> {
    if ring.len() <= ring::MAX_EDGES {
        return vec![ring];
    }
    let (mut centroid, mut total) = (ring[0], 0.0);
    for [a, b] in ring::sides(&ring) {
        let area = side(ring[0].at, a.at, b.at).max(0.0);
        total += area;
        centroid = centroid.lerp(ring[0].lerp(a.lerp(b, 0.5), 2.0 / 3.0), area / total);
    }
    if ring::sides(&ring).any(|[a, b]| side(a.at, b.at, centroid.at) <= 0.0) {
        return vec![ring];
    }
    ring::sides(&ring).map(|[a, b]| vec![centroid, a, b]).collect()
}
