//! From a mesh's primitives to triangles and fences in the world.

use super::accessor::Elements;
use super::buffers::Buffers;
use super::damaged;
use super::scene::Instance;
use super::schema::{Integer, Mode, Primitive, Root};
use crate::error::Error;
use crate::meshes::geometry::parts::Part;
use crate::meshes::geometry::{Geometry, Point, Role};

/// Adds a primitive's triangles, or its lines if they are fences.
pub fn draw(
    root: &Root,
    instance: &Instance,
    primitive: &Primitive,
    buffers: &mut Buffers,
    geometry: &mut Geometry,
) -> Result<(), Error> {
    let material = primitive.material.and_then(|index| root.materials.get(index.get()));
    let role = Role::of(material.and_then(|material| material.name.as_deref())).or(instance.role);
    let part = Part {
        is_double_sided: material.is_some_and(|material| material.double_sided == Some(true)),
        ..role.part(instance.object, material.and(primitive.material).map(Integer::get))
    };
    let mode = primitive.mode;
    let is_lines = matches!(mode, Mode::Lines | Mode::LineLoop | Mode::LineStrip);
    if mode == Mode::Points || is_lines && !role.is_fences {
        return Ok(());
    }
    let Some(corners) = Corners::new(root, instance, primitive, buffers)? else { return Ok(()) };
    let (count, is_mirror) = (corners.len(), instance.transform.is_mirror());
    for nth in 0..shape_count(mode, count as u64) as usize {
        let [a, b, c] = match mode {
            Mode::Points => break,
            Mode::Lines | Mode::LineLoop | Mode::LineStrip => {
                let from = if mode == Mode::Lines { 2 * nth } else { nth };
                geometry.fences.push([corners.get(from)?, corners.get((from + 1) % count)?]);
                continue;
            }
            Mode::Triangles => [3 * nth, 3 * nth + 1, 3 * nth + 2],
            Mode::TriangleStrip => [nth, nth + 1 + nth % 2, nth + 2 - nth % 2],
            Mode::TriangleFan => [0, nth + 1, nth + 2],
        };
        let [b, c] = if is_mirror { [c, b] } else { [b, c] };
        geometry.push([corners.get(a)?, corners.get(b)?, corners.get(c)?], part);
    }
    Ok(())
}

/// How many lines or triangles a primitive makes of this many corners.
pub fn shape_count(mode: Mode, corners: u64) -> u64 {
    match mode {
        Mode::Points => 0,
        Mode::Lines => corners / 2,
        Mode::LineLoop if corners > 2 => corners,
        Mode::LineLoop | Mode::LineStrip => corners.saturating_sub(1),
        Mode::Triangles => corners / 3,
        Mode::TriangleStrip | Mode::TriangleFan => corners.saturating_sub(2),
    }
}

/// The vertices of a primitive, in the order that it draws them.
struct Corners<'a> {
    instance: &'a Instance<'a>,
    positions: Elements<3>,
    indices: Option<Elements<1>>,
    /// The offsets of each morph target that applies, and its weight.
    morphs: Vec<(Elements<3>, f64)>,
}

impl<'a> Corners<'a> {
    /// `None` if the primitive has no positions, which glTF allows.
    fn new(
        root: &Root,
        instance: &'a Instance,
        primitive: &Primitive,
        buffers: &mut Buffers,
    ) -> Result<Option<Self>, Error> {
        let Some(positions) = primitive.attributes.position else { return Ok(None) };
        let positions = Elements::new(root, buffers, positions)?;
        let indices =
            primitive.indices.map(|indices| Elements::new(root, buffers, indices)).transpose()?;
        let (targets, mut morphs) = (primitive.targets.as_deref().unwrap_or_default(), Vec::new());
        for &(target, weight) in instance.weights {
            if let Some(offsets) = targets.get(target).and_then(|target| target.position) {
                morphs.push((Elements::new(root, buffers, offsets)?, weight));
            }
        }
        Ok(Some(Self { instance, positions, indices, morphs }))
    }

    fn len(&self) -> usize {
        self.indices.as_ref().map_or(self.positions.len(), Elements::len)
    }

    fn get(&self, nth: usize) -> Result<Point, Error> {
        let Instance { node, mesh, transform, .. } = self.instance;
        let index = self.indices.as_ref().and_then(|indices| indices.get(nth));
        let index = index.map_or(nth, |[index]| index as usize);
        let missing = || damaged(format_args!("mesh {mesh} has no vertex {index}"));
        let mut point = self.positions.get(index).ok_or_else(missing)?;
        for (offsets, weight) in &self.morphs {
            let offset = offsets.get(index).ok_or_else(missing)?;
            point = [0, 1, 2].map(|axis| point[axis] + weight * offset[axis]);
        }
        Some(transform.point(point)).filter(|point| point.iter().all(|at| at.is_finite())).ok_or_else(|| {
            Error::bad_input(format!(
                "mesh {mesh} of node {node} has a vertex that is NaN or infinite; use finite numbers"
            ))
        })
    }
}
