//! Making polygons that touch share their vertices.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bounds::{Bounds, Tree};
use super::edges::NONE;
use super::plane::{Vertex, share};
use super::ring::{self, Ring, is_along};
use super::soup::{EdgeKey, Soup, edge_key};

/// Gives each vertex the first one that it was shown within a tolerance of it.
pub struct Welder {
    tolerance: f64,
    /// By cube of twice that side, so that eight cubes hold all that is near a vertex.
    kept: FxHashMap<[i64; 3], Vec<Vertex>>,
}

impl Welder {
    pub fn new(tolerance: f64) -> Self {
        Self { tolerance, kept: FxHashMap::default() }
    }

    pub fn weld(&mut self, vertex: Vertex) -> Vertex {
        if self.tolerance == 0.0 {
            return vertex;
        }
        let cube =
            |by: f64| vertex.axes().map(|at| ((at + by) / (2.0 * self.tolerance)).floor() as i64);
        let span = [cube(-self.tolerance), cube(self.tolerance)];
        let cubes =
            (0..8).map(|corner: usize| [0, 1, 2].map(|axis| span[corner >> axis & 1][axis]));
        let mut near = cubes.filter_map(|cube| self.kept.get(&cube)).flatten().copied();
        let found = near.find(|other| other.distance(vertex) <= self.tolerance);
        found.unwrap_or_else(|| {
            self.kept.entry(cube(0.0)).or_default().push(vertex);
            vertex
        })
    }
}

/// Where an edge with no twin runs past the end of another, gives it a vertex there. The tolerances
/// are across and up. `None` if there is no such place.
pub fn stitch(
    soup: &Soup,
    twins: &[u32],
    walls: &FxHashSet<EdgeKey>,
    [across, up]: [f64; 2],
) -> Option<Soup> {
    let is_loose =
        |edge: u32| twins[edge as usize] == NONE && !walls.contains(&edge_key(soup.ends_of(edge)));
    let mut ends: Ring = (0..twins.len() as u32)
        .filter(|&edge| is_loose(edge))
        .flat_map(|edge| soup.ends_of(edge))
        .collect();
    ends.sort_unstable_by_key(|end| end.key());
    ends.dedup();
    let tree = Tree::new(&ends.iter().copied().map(Bounds::at).collect::<Vec<_>>());
    let (mut stitched, mut edges) = (Soup::default(), 0..);
    for (ring, tag) in soup.rings() {
        let refined = ring::refined(ring, |[a, b], extra| {
            if !edges.next().is_some_and(is_loose) {
                return;
            }
            tree.near(&Bounds::of([a, b]).grown(across, up), |end| {
                let (end, segment) = (ends[end as usize], [a.at, b.at]);
                if is_along(segment, end.at, across)
                    && (a.toward(b, share(segment, end.at)).y - end.y).abs() <= up
                    && !ring.contains(&end)
                {
                    extra.push(end);
                }
            });
        });
        stitched.push(refined, tag);
    }
    (stitched.vertices.len() > soup.vertices.len()).then_some(stitched)
}
