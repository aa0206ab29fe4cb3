//! Cutting from each floor what another floor covers, so that no ground is there twice.

use rustc_hash::FxHashSet;

use super::risers::Risers;
use super::{Floors, Repair};
use crate::error::Error;
use crate::navmesh::build::hull_tree::{HullTree, Margin, are_apart};
use crate::navmesh::geometry::{Ring, Vertex, Xz, distance, dot, minus, ring, side};
use crate::navmesh::mesh::{EdgeKey, PolygonSoup, edge_key, least, slope};
use crate::terrain::FREE;
use crate::util::disjoint_sets::DisjointSets;
use crate::util::monitor::Monitor;

/// An overlap that is less deep than this share of a seam is left to be closed as one.
const MIN_DEPTH: f64 = 0.9;
/// A cut misses a vertex by at least this share of a seam, or else goes through it.
const MIN_CUT: f64 = 1.0 / 16.0;

/// A connected part of the mesh.
#[derive(Clone, Copy, Default)]
struct Sheet {
    area: f64,
    /// Whether a riser or a skirt hangs from its rim. It then hides what is just beneath it.
    is_raised: bool,
}

/// A polygon that another is cut along.
#[derive(Clone, Copy)]
struct Cutter<'a> {
    ring: &'a [Vertex],
    /// False if it is itself covered, and only has a wall that must stay on an edge.
    covers: bool,
}

/// `None` if no floors overlap.
pub fn cut(
    floors: &Floors,
    risers: &Risers,
    walls: &FxHashSet<EdgeKey>,
    Repair { seam, step }: Repair,
    monitor: Monitor,
) -> Result<Option<PolygonSoup>, Error> {
    let (soup, (labels, sheets)) = (&floors.soup, sheets(floors, risers));
    let sheet = |polygon: u32| sheets[labels[polygon as usize] as usize];
    // Terrain lies over plain ground and over earlier terrain. Otherwise the larger sheet is kept
    // whole.
    let rank = |polygon: u32| {
        let terrain = (soup.area(polygon) != FREE).then_some(polygon);
        (terrain, sheet(polygon).area, labels[polygon as usize], polygon)
    };
    let tree = HullTree::new(soup.rings().map(|(ring, _)| ring));
    let up = if sheets.iter().any(|sheet| sheet.is_raised) { seam + step } else { seam };
    let (mut cut, mut is_changed) = (PolygonSoup::default(), false);
    for (polygon, (ring, tag)) in (0..).zip(soup.rings()) {
        monitor.count(polygon as usize, soup.len())?;
        let cutter = |other: u32| {
            let other_ring = soup.ring(other);
            let [least, most] = rise(ring, other_ring)?;
            let is_level = -seam <= least && most <= seam;
            let covers = if is_level {
                rank(other) > rank(polygon)
            } else {
                sheet(other).is_raised && -seam <= least && most <= seam + step
            };
            let has_wall = || ring::sides(other_ring).any(|ends| walls.contains(&edge_key(ends)));
            (covers || is_level && has_wall()).then_some(Cutter { ring: other_ring, covers })
        };
        let mut near = tree.near(ring, Margin { across: -MIN_DEPTH * seam, up });
        near.retain(|&other| other != polygon);
        // In a scrambled order the cuts are balanced, as in a randomised binary space partition.
        near.sort_by_key(|other| other.wrapping_mul(0x9e37_79b9));
        let cutters: Vec<_> = near.into_iter().filter_map(cutter).collect();
        is_changed |= !cutters.is_empty();
        subtract(ring.to_vec(), cutters, MIN_CUT * seam, |piece| cut.push(piece, tag));
    }
    Ok(is_changed.then_some(cut))
}

/// The number of each polygon's sheet, and the sheets.
fn sheets(floors: &Floors, risers: &Risers) -> (Vec<u32>, Vec<Sheet>) {
    let (soup, mut sets) = (&floors.soup, DisjointSets::new(floors.soup.len()));
    floors.shared_edges().for_each(|(edge, twin)| sets.join(soup.owner(edge), soup.owner(twin)));
    let (labels, count) = sets.into_labels();
    let mut sheets = vec![Sheet::default(); count as usize];
    for ((ring, _), &label) in soup.rings().zip(&labels) {
        sheets[label as usize].area += ring::area(ring);
    }
    for (edge, [a, b]) in floors.loose_edges() {
        let sheet = &mut sheets[labels[soup.owner(edge) as usize] as usize];
        sheet.is_raised = sheet.is_raised || risers.lead(a.lerp(b, 0.5), f64::NEG_INFINITY);
    }
    (labels, sheets)
}

/// The least and the most that `other` is above `ring`, where they overlap.
fn rise(ring: &[Vertex], other: &[Vertex]) -> Option<[f64; 2]> {
    let shared = clip(ring.to_vec(), other, 0.0, |_| {});
    let rises = shared.iter().map(|vertex| height(other, vertex.at) - height(ring, vertex.at));
    Some([rises.clone().reduce(f64::min)?, rises.reduce(f64::max)?])
}

/// The height of the triangle of a ring's fan that a position is deepest in.
fn height(ring: &[Vertex], at: Xz) -> f64 {
    let fan = ring[1..].windows(2).map(|pair| [ring[0], pair[0], pair[1]]);
    let outside = |triangle: &[Vertex; 3]| {
        let offsets =
            ring::sides(triangle).map(|[a, b]| side(b.at, a.at, at) / distance(a.at, b.at));
        offsets.fold(f64::NEG_INFINITY, f64::max)
    };
    let triangle = least(fan.filter(|[a, b, c]| side(a.at, b.at, c.at) > 0.0), outside);
    ring[0].y + triangle.map_or(0.0, |triangle| dot(slope(triangle), minus(at, ring[0].at)))
}

/// Returns the part of a ring that is inside a convex window, and hands the other parts to `outside`.
fn clip(mut ring: Ring, window: &[Vertex], tolerance: f64, mut outside: impl FnMut(Ring)) -> Ring {
    for [a, b] in ring::sides(window) {
        let [left, right] = ring::split(ring, [a.at, b.at], tolerance, |at, _| at);
        ring = left;
        if !right.is_empty() {
            outside(right);
        }
    }
    ring
}

/// Hands the convex pieces of a ring that no cutter covers to `keep`.
fn subtract(ring: Ring, cutters: Vec<Cutter>, tolerance: f64, mut keep: impl FnMut(Ring)) {
    let mut open = vec![(ring, cutters)];
    while let Some((ring, mut cutters)) = open.pop() {
        let Some(cutter) = cutters.pop() else {
            keep(ring);
            continue;
        };
        let mut go_on = |piece: Ring| {
            let left = cutters.iter().filter(|cutter| !are_apart(cutter.ring, &piece, -tolerance));
            let left = left.copied().collect();
            open.push((piece, left));
        };
        let inside = clip(ring, cutter.ring, tolerance, &mut go_on);
        if !cutter.covers && !inside.is_empty() {
            go_on(inside);
        }
    }
}
