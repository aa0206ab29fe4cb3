//! Limits the size of a scene. A small file can use one mesh any number of times, and an accessor
//! without a buffer can declare any length, so the triangles are counted before any is made.

use super::primitive::shape_count;
use super::scene::Instance;
use super::schema::{Integer, Mesh, Primitive, Root};
use crate::error::Error;
use crate::meshes::geometry::Geometry;

const MAX_TRIANGLES: u64 = 30_000_000;
/// The triangles that are allowed: a fixed number, plus a number for each byte of the model's
/// files.
const ALLOWANCE: (u64, u64) = (250_000, 16);

/// Checks the limit for a model of this many bytes, and returns empty geometry with enough
/// capacity.
pub fn allocate(root: &Root, instances: &[Instance], bytes: u64) -> Result<Geometry, Error> {
    let of_mesh = |mesh: &Mesh| sum(mesh.primitives.iter().map(|part| work(root, part)));
    let work_by_mesh: Vec<u64> = root.meshes.iter().map(of_mesh).collect();
    // Each active morph target adds the same work again.
    let of_instance = |instance: &Instance| {
        work_by_mesh[instance.mesh].saturating_mul(1 + instance.weights.len() as u64)
    };
    let count = sum(instances.iter().map(of_instance));
    let limit = MAX_TRIANGLES.min(ALLOWANCE.0 + ALLOWANCE.1 * bytes);
    let refuse = |why: String| {
        Error::bad_input(format!(
            "the scene has {count} triangles, {why}; export its collision meshes alone"
        ))
    };
    if count > limit {
        return Err(refuse(format!("past the limit of {limit} for a model of {bytes} bytes")));
    }
    let mut geometry = Geometry::default();
    geometry.reserve(count as usize).ok_or_else(|| refuse("more than fit in memory".to_owned()))?;
    Ok(geometry)
}

/// The work of one use of a primitive: its triangles or lines, or its sparse elements if those are
/// more.
fn work(root: &Root, primitive: &Primitive) -> u64 {
    let accessor = |index: Integer| root.accessors.get(index.get());
    let positions = primitive.attributes.position.and_then(accessor);
    let indices = primitive.indices.and_then(accessor);
    let corners = indices.or(positions).map_or(0, |accessor| accessor.count.0);
    let targets =
        primitive.targets.iter().flatten().filter_map(|target| accessor(target.position?));
    let used = positions.into_iter().chain(indices).chain(targets);
    let sparse = used.filter_map(|accessor| Some(accessor.sparse.as_ref()?.count.0));
    sparse.fold(shape_count(primitive.mode, corners).max(1), u64::max)
}

fn sum(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, u64::saturating_add)
}
