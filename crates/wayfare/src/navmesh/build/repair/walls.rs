//! Keeping the user's walls while the edges under them are cut.

use rustc_hash::FxHashSet;

use super::pins::gap;
use crate::navmesh::build::hull_tree::{HullTree, Margin};
use crate::navmesh::geometry::{Vertex, project, ring};
use crate::navmesh::mesh::{EdgeKey, PolygonSoup, edge_key};

fn edges(soup: &PolygonSoup) -> impl Iterator<Item = [Vertex; 2]> {
    soup.rings().flat_map(|(ring, _)| ring::sides(ring))
}

/// The edges that are walls.
pub fn among(soup: &PolygonSoup, walls: &FxHashSet<EdgeKey>) -> Vec<[Vertex; 2]> {
    edges(soup).filter(|&ends| walls.contains(&edge_key(ends))).collect()
}

/// The edges of the cut floors that run along a wall of the whole ones.
pub fn after_cuts(
    whole: &PolygonSoup,
    walls: &FxHashSet<EdgeKey>,
    cut: &PolygonSoup,
    seam: f64,
) -> FxHashSet<EdgeKey> {
    let segments = among(whole, walls);
    let (tree, tolerance) = (HullTree::new(segments.iter()), 2.0 * seam);
    let is_wall = |&[a, b]: &[Vertex; 2]| {
        let middle = a.lerp(b, 0.5);
        tree.near(&[middle], Margin::all_round(tolerance)).into_iter().any(|wall| {
            let wall = segments[wall as usize];
            gap(wall, a).max(gap(wall, b)) <= tolerance
                && (0.0..=1.0).contains(&project(wall.map(|end| end.at), middle.at))
        })
    };
    edges(cut).filter(is_wall).map(edge_key).collect()
}
