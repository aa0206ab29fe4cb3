//! The floor as two triangles a cell, with its vertices on the level's own ground.

use rustc_hash::FxHashMap;

use super::Triangle;
use super::floor::{Floor, NONE};
use super::frame::Frame;
use super::lattice::{Plane, Point, covered, turn};

/// Where each corner is in its cell.
const CORNERS: [[u16; 2]; 4] = [[0, 1], [1, 1], [1, 0], [0, 0]];

/// Three vertices that turn left.
pub type Face = [u32; 3];

struct Vertex {
    place: [u16; 2],
    /// The next vertex at the same place, on another floor.
    stacked: u32,
    height: f64,
}

pub struct Surface {
    vertices: Vec<Vertex>,
    /// The first vertex at each point of the lattice, in rows.
    columns: Vec<u32>,
    width: usize,
    /// The next vertex along a wall, with the floor on the left.
    pub walls: FxHashMap<u32, u32>,
}

impl Surface {
    pub fn new(floor: Floor, frame: &Frame, level: &[Triangle]) -> (Self, Vec<Face>) {
        let [width, _, depth] = frame.size.map(|cells| usize::from(cells) + 1);
        let columns = vec![NONE; width * depth];
        let mut surface = Self { vertices: Vec::new(), columns, width, walls: Default::default() };
        let mut corners = vec![[NONE; 4]; floor.cells.len()];
        let mut tops = Vec::new();
        for (index, cell) in floor.cells.iter().enumerate() {
            for (corner, offset) in CORNERS.iter().enumerate() {
                if corners[index][corner] != NONE {
                    continue;
                }
                let vertex = surface.add([0, 1].map(|axis| cell.place[axis] + offset[axis]));
                let ways = [false, true].map(|way| floor.around((index, corner), way).take(4));
                let mut top = 0;
                for (cell, corner) in ways.into_iter().flatten() {
                    corners[cell][corner] = vertex;
                    top = floor.cells[cell].top.max(top);
                }
                tops.push(top);
            }
            for side in (0..4).filter(|&side| cell.beside[side] == NONE) {
                surface.walls.insert(corners[index][side], corners[index][(side + 3) % 4]);
            }
        }
        drop(floor);
        surface.settle(&tops, frame, level);
        (surface, corners.iter().flat_map(|&[a, b, c, d]| [[d, c, b], [d, b, a]]).collect())
    }

    fn add(&mut self, place @ [x, z]: [u16; 2]) -> u32 {
        let vertex = self.vertices.len() as u32;
        let column = &mut self.columns[usize::from(z) * self.width + usize::from(x)];
        let stacked = std::mem::replace(column, vertex);
        self.vertices.push(Vertex { place, stacked, height: f64::NEG_INFINITY });
        vertex
    }

    /// Lowers each vertex from the top of its voxels onto the highest triangle there.
    fn settle(&mut self, tops: &[u16], frame: &Frame, level: &[Triangle]) {
        let reach = |top: u16| {
            let top = f64::from(top);
            frame.elevation(top - f64::from(frame.climb) - 2.0)..=frame.elevation(top + 0.01)
        };
        for triangle in level {
            let triangle @ [a, b, c] = triangle.map(|corner| {
                let [x, _, z] = frame.cells(corner);
                [x, z, corner[1]]
            });
            if turn(a, b, c).abs() < 1e-9 {
                continue;
            }
            let plane = Plane::through(triangle);
            for [x, z] in covered(triangle) {
                let height = plane.height(x as f64, z as f64);
                let mut index = self.columns[z * self.width + x] as usize;
                while let Some(vertex) = self.vertices.get_mut(index) {
                    if reach(tops[index]).contains(&height) {
                        vertex.height = vertex.height.max(height);
                    }
                    index = vertex.stacked as usize;
                }
            }
        }
        // What is left is over a crack that the voxels bridge.
        for (vertex, &top) in self.vertices.iter_mut().zip(tops) {
            if vertex.height.is_infinite() {
                vertex.height = frame.elevation(f64::from(top) - 0.5);
            }
        }
    }

    pub fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    pub fn point(&self, vertex: u32) -> Point {
        let Vertex { place: [x, z], height, .. } = self.vertices[vertex as usize];
        [x.into(), z.into(), height]
    }

    /// The height at a lattice point of the floor that is closest to `height`, or infinity.
    pub fn ground(&self, [x, z]: [usize; 2], height: f64) -> f64 {
        let vertex = |index: u32| self.vertices.get(index as usize);
        std::iter::successors(vertex(self.columns[z * self.width + x]), |at| vertex(at.stacked))
            .map(|vertex| vertex.height)
            .min_by(|a, b| (a - height).abs().total_cmp(&(b - height).abs()))
            .unwrap_or(f64::INFINITY)
    }
}
