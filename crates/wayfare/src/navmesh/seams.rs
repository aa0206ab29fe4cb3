//! Finding the seams that were too wide to close: narrow gaps between the walls of two regions.

use std::collections::BTreeMap;

use super::build::{HullTree, Margin, project_in_3d};
use super::geometry::{Bounds, Vertex};
use super::map::NavMesh;
use super::mesh::least;
use crate::error::Error;
use crate::explain::Cause;

/// A gap wider than this fraction of the reach, or of the mesh's size, is taken to be meant.
const MAX_WIDTH: [f64; 2] = [0.125, 0.05];
/// The narrowest seam, as a fraction of the widest.
const MIN_WIDTH: f64 = 1e-6;
/// A seam is at least this many times as long as it is wide.
const MIN_LENGTH: f64 = 4.0;

/// A mesh with links over its seams. They are found on `clear`, the same mesh without its obstacles.
pub fn bridged<const D: usize>(mesh: &NavMesh<D>, clear: &NavMesh<D>) -> Result<NavMesh<D>, Error> {
    let mut bridged = mesh.clone();
    for ends @ [a, b] in narrowest(clear)? {
        if ends.iter().all(|&end| mesh.locate(end).is_some()) {
            bridged.link(a, b, width(a, b))?;
            bridged.link(b, a, width(a, b))?;
        }
    }
    Ok(bridged)
}

pub fn cause<const D: usize>(from: [f64; D], to: [f64; D]) -> Cause<[f64; D]> {
    Cause::Seam { from, to, width: width(from, to) }
}

fn width<const D: usize>(from: [f64; D], to: [f64; D]) -> f64 {
    Vertex::new(from).distance(Vertex::new(to))
}

/// The two sides of the narrowest seam between each pair of regions that have one.
fn narrowest<const D: usize>(mesh: &NavMesh<D>) -> Result<Vec<[[f64; D]; 2]>, Error> {
    let mut walls = Vec::new();
    for (polygon, region) in mesh.polygons().zip(mesh.region_numbers()) {
        let outline = mesh.outline(polygon)?;
        for (edge, neighbour) in mesh.neighbours(polygon)?.into_iter().enumerate() {
            let ends = [edge, edge + 1].map(|end| Vertex::new(outline[end % outline.len()]));
            walls.extend(neighbour.is_none().then_some((ends, region)));
        }
    }
    let [low, high] = Bounds::of(walls.iter().map(|([start, _], _)| *start)).corners();
    let max_width = (MAX_WIDTH[0] * mesh.reach()).min(MAX_WIDTH[1] * low.distance(high));
    let tree = HullTree::new(walls.iter().map(|(ends, _)| ends));
    let mut seams = BTreeMap::<_, [Vertex; 2]>::new();
    for &(wall, region) in &walls {
        let near = tree.near(&wall, Margin::all_round(max_width)).into_iter();
        for (other, beyond) in near.map(|other| walls[other as usize]).filter(|it| it.1 > region) {
            if let Some(seam) = seam_between(wall, other, max_width) {
                let best = seams.entry([region, beyond]).or_insert(seam);
                *best = least([*best, seam].into_iter(), |[a, b]| a.distance(*b)).unwrap_or(seam);
            }
        }
    }
    Ok(seams.into_values().map(|seam| seam.map(Vertex::point)).collect())
}

/// The two sides of the middle of the stretch where two walls face each other, if it is a seam.
fn seam_between(wall: [Vertex; 2], other: [Vertex; 2], max_width: f64) -> Option<[Vertex; 2]> {
    let across = |fraction: f64| {
        let here = wall[0].lerp(wall[1], fraction);
        [here, other[0].lerp(other[1], project_in_3d(other, here))]
    };
    // Walls that face each other run in opposite directions.
    let [to, from] = other.map(|end| project_in_3d(wall, end).clamp(0.0, 1.0));
    let middle @ [here, there] = across(from.midpoint(to));
    let (width, length) = (here.distance(there), (to - from) * wall[0].distance(wall[1]));
    // Walls that only rounding keeps apart are a fence.
    (width > MIN_WIDTH * max_width && width <= max_width && length >= MIN_LENGTH * width)
        .then_some(middle)
}
