//! How much a scene may hold. A small file can use one mesh any number of times, and an accessor
//! without a buffer can claim any length, so the triangles are counted before any is made.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Root};

use super::scene::Instance;
use crate::error::Error;
use crate::geometry::Geometry;

const MAX_TRIANGLES: u64 = 30_000_000;
/// Any model may have this many, and more for each byte of its files.
const ALLOWANCE: (u64, u64) = (250_000, 16);

/// Empty geometry with room for the scene of a model of this many bytes.
pub fn room(root: &Root, instances: &[Instance], bytes: u64) -> Result<Geometry, Error> {
    let of_mesh =
        |mesh: &gltf::json::Mesh| sum(mesh.primitives.iter().map(|part| load(root, part)));
    let loads: Vec<u64> = root.meshes.iter().map(of_mesh).collect();
    let count = sum(instances.iter().map(|instance| loads[instance.mesh.value()]));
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

/// The triangles or lines of a primitive, or if that is more, the other work that each use of it takes.
fn load(root: &Root, primitive: &Primitive) -> u64 {
    let accessor = |index: &Index<Accessor>| root.accessors.get(index.value());
    let positions = primitive.attributes.get(&Valid(Semantic::Positions)).and_then(accessor);
    let indices = primitive.indices.as_ref().and_then(accessor);
    let corners = indices.or(positions).map_or(0, |accessor| accessor.count.0);
    let shapes = match primitive.mode {
        Valid(Mode::Triangles) => corners / 3,
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        Valid(Mode::Lines) => corners / 2,
        _ => return 1,
    };
    let sparse =
        positions.into_iter().chain(indices).filter_map(|accessor| accessor.sparse.as_ref());
    sparse.map(|sparse| sparse.count.0).fold(shapes.max(1), u64::max)
}

fn sum(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, u64::saturating_add)
}
