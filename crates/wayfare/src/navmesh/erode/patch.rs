//! Eroding one patch: some polygons of the source that lie near each other.
//!
//! The result depends on those polygons and the walls around them alone, so a repaired view has the
//! polygons of a fresh one.

use super::cells::Cells;
use super::margin::{Margin, STRETCH, Side};
use super::walls::{Flood, distance_to};
use crate::navmesh::geometry::{Bounds, Vertex, Xz};
use crate::navmesh::mesh::{MeshState, TileShape};
use crate::util::bits::scrambled;

/// What is left of one polygon of the source.
struct Remains {
    polygon: u32,
    /// Around the polygon, and as far out as a wall can affect it.
    reach: Bounds,
    cells: Vec<u32>,
}

struct Patch<'a> {
    margin: Margin<'a>,
    has_one_floor: bool,
    cells: Cells<'a>,
    remains: Vec<Remains>,
    /// The indexes of the remains that the current wall may affect.
    near: Vec<usize>,
    flood: Flood,
    spare: Vec<u32>,
}

/// The ground of these polygons that keeps a margin from every wall. `None` if there is none.
pub fn erode(source: &MeshState, margin: Margin, polygons: &[u32]) -> Option<TileShape> {
    let edges = &source.edges;
    let is_covered = |polygon: u32, wall: u32| {
        let mut corners = edges.polygon(polygon).edges.iter();
        corners.all(|corner| distance_to(edges.segment(wall), corner.at) < margin.radius)
    };
    let mut polygons = polygons.to_vec();
    polygons.retain(|&polygon| !margin.walls.of(polygon).any(|wall| is_covered(polygon, wall)));
    let (cells, firsts) = Cells::new(edges, &polygons, margin.tolerance);
    let remains = polygons.iter().zip(firsts).map(|(&polygon, first)| {
        let bounds = Bounds::of(edges.polygon(polygon).vertices());
        Remains {
            polygon,
            reach: bounds.expanded(STRETCH * margin.radius, f64::INFINITY),
            cells: vec![first],
        }
    });
    let mut patch = Patch {
        margin,
        has_one_floor: source.base.settings.is_flat,
        cells,
        remains: remains.collect(),
        near: Vec::new(),
        flood: Flood::default(),
        spare: Vec::new(),
    };
    let mut shape = Vec::new();
    for wall in patch.walls_around(source) {
        patch.subtract_wall(wall, &mut shape);
    }
    patch.cells.into_tile()
}

impl Patch<'_> {
    /// In a scrambled order that does not depend on their ids. With a large radius, a few walls then remove
    /// most of the ground, where a sweep would shave it off one wall at a time.
    fn walls_around(&self, source: &MeshState) -> Vec<u32> {
        let (walls, mut found) = (self.margin.walls, Vec::new());
        let reach =
            self.remains.iter().fold(Bounds::EMPTY, |all, remains| all.union(remains.reach));
        source.for_each_near(&reach, |polygon| {
            if walls.allows(polygon.area()) {
                let ends = walls.of(polygon.id).map(|wall| (walls.edges.ends(wall), wall));
                let near = ends.filter(|&(ends, _)| Bounds::of(ends).intersects(&reach));
                found.extend(
                    near.map(|(ends, wall)| {
                        (scrambled(ends.map(Vertex::key).as_flattened()), wall)
                    }),
                );
            }
        });
        found.sort_unstable();
        found.into_iter().map(|(_, wall)| wall).collect()
    }

    fn subtract_wall(&mut self, wall: u32, shape: &mut Vec<Side>) {
        let (margin, ends) = (self.margin, self.margin.walls.edges.ends(wall));
        let (bounds, corner) = (Bounds::of(ends), ends[0].at);
        self.remains.retain(|remains| !remains.cells.is_empty());
        self.near.clear();
        self.near.extend(
            (0..self.remains.len()).filter(|&index| self.remains[index].reach.intersects(&bounds)),
        );
        if self.near.is_empty() {
            return;
        }
        self.subtract_wedges(wall, corner, shape);
        margin.strip(wall, shape);
        self.subtract(shape, [wall]);
    }

    /// Removes the wedges at the start of a wall. Their tangents take a search, so that comes last.
    fn subtract_wedges(&mut self, wall: u32, corner: Xz, shape: &mut Vec<Side>) {
        let margin = self.margin;
        for arc in margin.arcs(wall) {
            let (cells, sector) = (&self.cells, margin.sector(corner, arc));
            let is_near = |edge: u32| {
                distance_to([cells.at(edge), cells.at(cells[edge].next)], corner)
                    < STRETCH * margin.radius
            };
            if self
                .near_cells()
                .any(|cell| cells.may_overlap(cell, &sector) && cells.ring(cell).any(is_near))
            {
                margin.wedge(wall, arc, &mut self.flood, shape);
                self.subtract(shape, margin.fan(wall));
            }
        }
    }

    fn near_cells(&self) -> impl Iterator<Item = u32> {
        self.near.iter().flat_map(|&index| &self.remains[index].cells).copied()
    }

    /// Removes a shape from the floor that the polygons of these edges are on.
    fn subtract(&mut self, shape: &[Side], starts: impl IntoIterator<Item = u32>) {
        let margin = self.margin;
        if !self.has_one_floor {
            if !self.near_cells().any(|cell| self.cells.may_overlap(cell, shape)) {
                return;
            }
            self.flood.spread(margin.walls, starts, |portal| margin.overlaps(shape, portal));
        }
        for &index in &self.near {
            let Remains { polygon, cells, .. } = &mut self.remains[index];
            if self.has_one_floor || self.flood.has_reached(*polygon) {
                std::mem::swap(cells, &mut self.spare);
                self.spare.drain(..).for_each(|cell| self.cells.subtract(cell, shape, cells));
            }
        }
    }
}
