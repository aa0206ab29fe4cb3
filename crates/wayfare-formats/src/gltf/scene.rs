//! From a tree of nodes to triangles in the world.

use std::collections::HashSet;

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Mesh, Node, Root};

use super::accessor::Elements;
use super::buffers::Buffers;
use super::{damaged, item};
use crate::error::Error;
use crate::geometry::{Geometry, Point, area_named, is_fences};

/// A node that has a mesh, and its place in the world.
pub struct Instance {
    node: Index<Node>,
    pub mesh: Index<Mesh>,
    transform: Transform,
}

/// Where the three axes go, and then the origin.
#[derive(Clone, Copy)]
struct Transform([Point; 4]);

/// Those of the default scene, in order. The model has each one's node and mesh.
pub fn instances(root: &Root) -> Result<Vec<Instance>, Error> {
    let mut open: Vec<_> =
        roots(root)?.into_iter().rev().map(|node| (node, Transform::NONE)).collect();
    let (mut instances, mut seen) = (Vec::new(), HashSet::new());
    while let Some((index, outer)) = open.pop() {
        let node = item(&root.nodes, index, "node")?;
        if !seen.insert(index.value()) {
            return Err(damaged(format_args!("node {index} is in the scene twice")));
        }
        let transform = outer.around(Transform::of(node));
        open.extend(node.children.iter().flatten().rev().map(|&child| (child, transform)));
        if let Some(mesh) = node.mesh {
            item(&root.meshes, mesh, "mesh")?;
            instances.push(Instance { node: index, mesh, transform });
        }
    }
    Ok(instances)
}

/// Adds the triangles and fences of the instances.
pub fn geometry(
    root: &Root,
    instances: &[Instance],
    buffers: &mut Buffers,
    mut geometry: Geometry,
) -> Result<Geometry, Error> {
    for instance in instances {
        for primitive in &root.meshes[instance.mesh.value()].primitives {
            instance.draw(root, primitive, buffers, &mut geometry)?;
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

impl Instance {
    fn draw(
        &self,
        root: &Root,
        primitive: &Primitive,
        buffers: &mut Buffers,
        geometry: &mut Geometry,
    ) -> Result<(), Error> {
        let Self { node, mesh, transform } = self;
        let material = primitive.material.and_then(|index| root.materials.get(index.value()));
        let names = [
            material.and_then(|material| material.name.as_deref()),
            root.nodes[node.value()].name.as_deref(),
        ];
        let names = || names.into_iter().flatten();
        let mode = match primitive.mode {
            Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) => mode,
            Valid(Mode::Lines) if names().any(is_fences) => Mode::Lines,
            _ => return Ok(()),
        };
        let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
            return Ok(());
        };
        let positions = Elements::new(root, buffers, positions)?;
        let indices =
            primitive.indices.map(|indices| Elements::new(root, buffers, indices)).transpose()?;
        let count = indices.as_ref().map_or(positions.len(), Elements::len);
        let corner = |nth: usize| {
            let index = indices.as_ref().and_then(|indices| indices.get(nth));
            let index = index.map_or(nth, |[index]| index as usize);
            let point = positions.get(index).map(|point| transform.point(point));
            match point.ok_or_else(|| damaged(format_args!("mesh {mesh} has no vertex {index}")))? {
                point if point.iter().all(|at| at.is_finite()) => Ok(point),
                _ => Err(Error::bad_input(format!(
                    "mesh {mesh} of node {node} has a vertex that is NaN or infinite; use finite numbers"
                ))),
            }
        };
        if mode == Mode::Lines {
            for nth in 0..count / 2 {
                geometry.fences.push([corner(2 * nth)?, corner(2 * nth + 1)?]);
            }
            return Ok(());
        }
        let (area, is_mirror) = (names().find_map(area_named), transform.is_mirror());
        for [a, b, c] in triangles(count, mode) {
            let [b, c] = if is_mirror { [c, b] } else { [b, c] };
            geometry.push([corner(a)?, corner(b)?, corner(c)?], area);
        }
        Ok(())
    }
}

/// The corners of each triangle, by their places among the `count` that a primitive draws.
fn triangles(count: usize, mode: Mode) -> impl Iterator<Item = [usize; 3]> {
    let step = if mode == Mode::Triangles { 3 } else { 1 };
    (0..count.saturating_sub(2)).step_by(step).map(move |at| match mode {
        Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
        Mode::TriangleFan => [0, at + 1, at + 2],
        _ => [at, at + 1, at + 2],
    })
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
