//! Welding vertices and splitting T-junctions, so that polygons that touch share their vertices.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Error;
use crate::navmesh::geometry::{Bounds, BoundsTree, Ring, Vertex, is_near_segment, project, ring};
use crate::navmesh::mesh::{EdgeKey, NONE, PolygonSoup, edge_key};
use crate::util::monitor::Monitor;

/// Replaces each vertex with an earlier vertex that is within the tolerance, if there is one.
pub struct Welder {
    tolerance: f64,
    /// A spatial hash. Its cubes are twice the tolerance wide, so a lookup needs only eight.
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

/// Splits each edge that has no twin wherever the end of another such edge lies on it. The
/// tolerances are horizontal and vertical. `None` if there is no T-junction.
pub fn split_t_junctions(
    soup: &PolygonSoup,
    twins: &[u32],
    walls: &FxHashSet<EdgeKey>,
    [across, up]: [f64; 2],
    monitor: Monitor,
) -> Result<Option<PolygonSoup>, Error> {
    let is_loose =
        |edge: u32| twins[edge as usize] == NONE && !walls.contains(&edge_key(soup.ends_of(edge)));
    let mut ends: Ring = (0..twins.len() as u32)
        .filter(|&edge| is_loose(edge))
        .flat_map(|edge| soup.ends_of(edge))
        .collect();
    monitor.part(0.0, 0.3).sort_by_key(&mut ends, |end| end.key())?;
    ends.dedup();
    let tree = BoundsTree::new(&ends.iter().copied().map(Bounds::at).collect::<Vec<_>>());
    let (mut stitched, mut edges) = (PolygonSoup::default(), 0..);
    for (done, (ring, tag)) in soup.rings().enumerate() {
        monitor.part(0.3, 1.0).count(done, soup.len())?;
        let refined = ring::refined(ring, |[a, b], extra| {
            if !edges.next().is_some_and(is_loose) {
                return;
            }
            tree.for_each_near(&Bounds::of([a, b]).expanded(across, up), |end| {
                let (end, segment) = (ends[end as usize], [a.at, b.at]);
                if is_near_segment(segment, end.at, across)
                    && (a.lerp(b, project(segment, end.at)).y - end.y).abs() <= up
                    && !ring.contains(&end)
                {
                    extra.push(end);
                }
            });
        });
        stitched.push(refined, tag);
    }
    Ok((stitched.vertices.len() > soup.vertices.len()).then_some(stitched))
}
