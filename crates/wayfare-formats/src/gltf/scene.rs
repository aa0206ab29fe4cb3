//! From a tree of nodes to triangles in the world.

use std::collections::HashSet;

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Node, Root};

use super::data::Data;
use super::{damaged, item};
use crate::error::Error;
use crate::geometry::{Geometry, Point, area_named, is_fences};

/// A small file can use one mesh any number of times.
const MAX_TRIANGLES: usize = 30_000_000;

/// Where the three axes go, and then the origin.
#[derive(Clone, Copy)]
struct Transform([Point; 4]);

pub fn geometry(root: &Root, data: &mut Data) -> Result<Geometry, Error> {
    let mut open: Vec<_> =
        roots(root)?.into_iter().rev().map(|node| (node, Transform::NONE)).collect();
    let (mut geometry, mut seen) = (Geometry::default(), HashSet::new());
    while let Some((index, outer)) = open.pop() {
        let node = item(&root.nodes, index, "node")?;
        if !seen.insert(index.value()) {
            return Err(damaged(format_args!("node {index} is in the scene twice")));
        }
        let transform = outer.around(Transform::of(node));
        open.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
        let Some(mesh) = node.mesh else { continue };
        for primitive in &item(&root.meshes, mesh, "mesh")?.primitives {
            let material = primitive.material.and_then(|index| root.materials.get(index.value()));
            let names =
                [material.and_then(|material| material.name.as_deref()), node.name.as_deref()];
            let names = || names.into_iter().flatten();
            let area = names().find_map(area_named);
            let mode = match primitive.mode {
                Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
                Valid(Mode::Lines) if names().any(is_fences) => Mode::Lines,
                _ => continue,
            };
            let mut corners = corners(primitive, data)?;
            corners.iter_mut().for_each(|corner| *corner = transform.point(*corner));
            if !corners.as_flattened().iter().all(|at| at.is_finite()) {
                return Err(Error::bad_input(format!(
                    "mesh {mesh} of node {index} has a vertex that is NaN or infinite; use finite numbers"
                )));
            }
            if mode == Mode::Lines {
                geometry.fences.extend(corners.as_chunks().0);
            } else {
                for [a, b, c] in triangles(&corners, mode) {
                    geometry.push(if transform.is_mirror() { [a, c, b] } else { [a, b, c] }, area);
                }
            }
            if geometry.triangles().len() + geometry.fences.len() > MAX_TRIANGLES {
                return Err(Error::bad_input(
                    "the scene has more than 30 million triangles; export its collision meshes alone",
                ));
            }
        }
    }
    Ok(geometry)
}

/// The top nodes of the default scene, or of the first, or of the file if it has no scenes.
fn roots(root: &Root) -> Result<Vec<Index<Node>>, Error> {
    if !root.scenes.is_empty() {
        return Ok(item(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let children = root.nodes.iter().flat_map(|node| node.children.iter().flatten());
    let children: HashSet<usize> = children.map(Index::value).collect();
    let tops = (0..root.nodes.len()).filter(|node| !children.contains(node));
    Ok(tops.map(|node| Index::new(node as u32)).collect())
}

/// A primitive's vertices, in the order that they are drawn.
fn corners(primitive: &Primitive, data: &mut Data) -> Result<Vec<Point>, Error> {
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
        return Ok(Vec::new());
    };
    let positions = data.read::<3>(positions)?;
    let Some(indices) = primitive.indices else { return Ok(positions) };
    let corner = |[index]: [f64; 1]| positions.get(index as usize).copied();
    let corners: Option<_> = data.read(indices)?.into_iter().map(corner).collect();
    corners.ok_or_else(|| damaged(format_args!("accessor {indices} names a missing vertex")))
}

fn triangles(corners: &[Point], mode: Mode) -> Vec<[Point; 3]> {
    let runs = corners.windows(3);
    match mode {
        Mode::TriangleStrip => runs
            .enumerate()
            .map(|(nth, run)| [run[0], run[1 + nth % 2], run[2 - nth % 2]])
            .collect(),
        Mode::TriangleFan => runs.map(|run| [corners[0], run[1], run[2]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    }
}

impl Transform {
    const NONE: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    fn of(node: &Node) -> Self {
        if let Some(matrix) = node.matrix {
            return Self(
                [0, 4, 8, 12].map(|column| [0, 1, 2].map(|row| matrix[column + row].into())),
            );
        }
        let [x, y, z, w] = node.rotation.unwrap_or_default().0.map(f64::from);
        // Dividing by its length takes out the rounding of the quaternion to `f32`.
        let two = 2.0 / (x * x + y * y + z * z + w * w);
        let turned = [
            [1.0 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)],
            [two * (x * y - z * w), 1.0 - two * (x * x + z * z), two * (y * z + x * w)],
            [two * (x * z + y * w), two * (y * z - x * w), 1.0 - two * (x * x + y * y)],
        ];
        let scale = node.scale.unwrap_or([1.0; 3]);
        let [a, b, c] = [0, 1, 2].map(|axis| turned[axis].map(|at| at * f64::from(scale[axis])));
        Self([a, b, c, node.translation.unwrap_or_default().map(f64::from)])
    }

    fn vector(&self, [x, y, z]: Point) -> Point {
        let [a, b, c, _] = self.0;
        [0, 1, 2].map(|axis| a[axis] * x + b[axis] * y + c[axis] * z)
    }

    fn point(&self, point: Point) -> Point {
        let vector = self.vector(point);
        [0, 1, 2].map(|axis| vector[axis] + self.0[3][axis])
    }

    fn around(&self, Self([a, b, c, origin]): Self) -> Self {
        Self([self.vector(a), self.vector(b), self.vector(c), self.point(origin)])
    }

    /// Whether it turns faces inside out.
    fn is_mirror(&self) -> bool {
        let [a, b, c, _] = self.0;
        let terms =
            [(0, 1, 2), (1, 2, 0), (2, 0, 1)].map(|(i, j, k)| a[i] * (b[j] * c[k] - b[k] * c[j]));
        terms.iter().sum::<f64>() < 0.0
    }
}
