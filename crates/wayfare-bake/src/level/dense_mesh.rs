//! A dense mesh of two triangles per walkable cell, with its vertices on the level's ground.

use rustc_hash::FxHashMap;
use wayfare::{Error, Monitor};

use super::Triangle;
use super::lattice::{Plane, Point, orientation, rasterise};
use super::voxel_grid::VoxelGrid;
use super::walkable::{NONE, WalkableCells};

/// The offset of each corner within its cell.
const CORNERS: [[u16; 2]; 4] = [[0, 1], [1, 1], [1, 0], [0, 0]];

/// Three vertices, counter-clockwise.
pub type Face = [u32; 3];

struct Vertex {
    position: [u16; 2],
    /// The next vertex at the same position, on another floor.
    next_in_column: u32,
    height: f64,
}

pub struct DenseMesh {
    vertices: Vec<Vertex>,
    /// The first vertex at each point of the lattice, in rows.
    columns: Vec<u32>,
    width: usize,
    /// By vertex, the next vertex along a wall, with the floor on the left.
    pub walls: FxHashMap<u32, u32>,
}

impl DenseMesh {
    pub fn new(
        walkable: WalkableCells,
        voxel_grid: &VoxelGrid,
        level: &[Triangle],
        monitor: Monitor,
    ) -> Result<(Self, Vec<Face>), Error> {
        let [width, _, depth] = voxel_grid.size.map(|cells| usize::from(cells) + 1);
        let columns = vec![NONE; width * depth];
        let mut dense_mesh =
            Self { vertices: Vec::new(), columns, width, walls: Default::default() };
        let mut corners = vec![[NONE; 4]; walkable.cells.len()];
        let mut tops = Vec::new();
        for (index, cell) in walkable.cells.iter().enumerate() {
            monitor.part(0.0, 0.6).count(index, walkable.cells.len())?;
            for (corner, offset) in CORNERS.iter().enumerate() {
                if corners[index][corner] != NONE {
                    continue;
                }
                let vertex = dense_mesh.add([0, 1].map(|axis| cell.position[axis] + offset[axis]));
                let ways =
                    [false, true].map(|way| walkable.around_corner((index, corner), way).take(4));
                let mut top = 0;
                for (cell, corner) in ways.into_iter().flatten() {
                    corners[cell][corner] = vertex;
                    top = walkable.cells[cell].top.max(top);
                }
                tops.push(top);
            }
            for side in (0..4).filter(|&side| cell.neighbours[side] == NONE) {
                dense_mesh.walls.insert(corners[index][side], corners[index][(side + 3) % 4]);
            }
        }
        drop(walkable);
        dense_mesh.project_onto_ground(&tops, voxel_grid, level, monitor.part(0.6, 1.0))?;
        Ok((dense_mesh, corners.iter().flat_map(|&[a, b, c, d]| [[d, c, b], [d, b, a]]).collect()))
    }

    fn add(&mut self, position @ [x, z]: [u16; 2]) -> u32 {
        let vertex = self.vertices.len() as u32;
        let column = &mut self.columns[usize::from(z) * self.width + usize::from(x)];
        let next_in_column = std::mem::replace(column, vertex);
        self.vertices.push(Vertex { position, next_in_column, height: f64::NEG_INFINITY });
        vertex
    }

    /// Lowers each vertex from the top of its voxels onto the highest triangle there.
    fn project_onto_ground(
        &mut self,
        tops: &[u16],
        voxel_grid: &VoxelGrid,
        level: &[Triangle],
        monitor: Monitor,
    ) -> Result<(), Error> {
        let reach = |top: u16| {
            let top = f64::from(top);
            voxel_grid.elevation(top - f64::from(voxel_grid.climb) - 2.0)
                ..=voxel_grid.elevation(top + 0.01)
        };
        for (done, triangle) in level.iter().enumerate() {
            monitor.report(done as f64 / level.len() as f64)?;
            let triangle @ [a, b, c] = triangle.map(|corner| {
                let [x, _, z] = voxel_grid.cells(corner);
                [x, z, corner[1]]
            });
            if orientation(a, b, c).abs() < 1e-9 {
                continue;
            }
            let plane = Plane::through(triangle);
            for [x, z] in rasterise(triangle) {
                let height = plane.height(x as f64, z as f64);
                let mut index = self.columns[z * self.width + x] as usize;
                while let Some(vertex) = self.vertices.get_mut(index) {
                    if reach(tops[index]).contains(&height) {
                        vertex.height = vertex.height.max(height);
                    }
                    index = vertex.next_in_column as usize;
                }
            }
        }
        // A vertex that no triangle covers is over a crack that the voxels bridge.
        for (vertex, &top) in self.vertices.iter_mut().zip(tops) {
            if vertex.height.is_infinite() {
                vertex.height = voxel_grid.elevation(f64::from(top) - 0.5);
            }
        }
        Ok(())
    }

    pub fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    pub fn point(&self, vertex: u32) -> Point {
        let Vertex { position: [x, z], height, .. } = self.vertices[vertex as usize];
        [x.into(), z.into(), height]
    }

    /// The height at a lattice point of the floor that is closest to `height`, or infinity.
    pub fn ground(&self, [x, z]: [usize; 2], height: f64) -> f64 {
        let vertex = |index: u32| self.vertices.get(index as usize);
        std::iter::successors(vertex(self.columns[z * self.width + x]), |at| {
            vertex(at.next_in_column)
        })
        .map(|vertex| vertex.height)
        .min_by(|a, b| (a - height).abs().total_cmp(&(b - height).abs()))
        .unwrap_or(f64::INFINITY)
    }
}
