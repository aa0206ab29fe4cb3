//! glTF 2.0 models, as `.gltf` or `.glb`. A material named `area_w` has the terrain class `w`.
//!
//! ```
//! use wayfare_formats::gltf;
//!
//! let mesh = wayfare::NavMesh::<2>::from_grid(&"..\n..".parse()?)?;
//! let bytes = gltf::write_binary(&mesh.into())?;
//! assert_eq!(gltf::read(&bytes, None)?.to_navmesh()?.region_count(), 1);
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod accessor;
mod buffers;
mod limit;
mod scene;
mod write;

use std::fmt::Display;
use std::path::Path;

use gltf::Gltf;
pub use write::{write, write_binary};

use self::buffers::Buffers;
use crate::error::Error;
use crate::geometry::Geometry;

/// The extensions without which the geometry would be missing or misplaced.
const UNREADABLE: [(&str, &str); 4] = [
    ("KHR_draco_mesh_compression", "Draco compression"),
    ("EXT_meshopt_compression", "meshopt compression"),
    ("KHR_meshopt_compression", "meshopt compression"),
    ("EXT_mesh_gpu_instancing", "GPU instancing"),
];
const HEADER_BYTES: usize = 12;

/// Reads the triangles of the default scene, each where its node puts it. Buffers that are files of
/// their own are looked for in `folder`.
pub fn read(bytes: &[u8], folder: Option<&Path>) -> Result<Geometry, Error> {
    // The `gltf` crate can panic on a damaged file: here, in its validation and in its accessors.
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|word| u32::from_le_bytes(*word));
    if is_binary(bytes) && length.is_none_or(|length| (length as usize) < HEADER_BYTES) {
        return Err(damaged("its header is cut short"));
    }
    let Gltf { document, blob } =
        Gltf::from_slice_without_validation(bytes).map_err(|error| unparsed(error, bytes))?;
    let root = document.as_json();
    for (extension, what) in UNREADABLE {
        // Compression that is used but not required comes with a plain copy.
        let is_optional = what.ends_with("compression");
        let listed = if is_optional { &root.extensions_required } else { &root.extensions_used };
        if listed.iter().any(|name| name == extension) {
            return Err(Error::bad_input(format!(
                "the model uses {what} ({extension}); export it again without that"
            )));
        }
    }
    let mut buffers = Buffers::new(root, blob, folder);
    let instances = scene::instances(root)?;
    let room = limit::room(root, &instances, bytes.len() as u64 + buffers.bytes_in_files())?;
    scene::geometry(root, &instances, &mut buffers, room)?.unless_empty()
}

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
}

fn unparsed(error: gltf::Error, bytes: &[u8]) -> Error {
    match error {
        gltf::Error::Deserialize(error) if !is_binary(bytes) => {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            damaged(cause).at(error.line(), error.column())
        }
        error => damaged(error),
    }
}

fn damaged(what: impl Display) -> Error {
    Error::bad_input(format!("the model is damaged, or not glTF 2.0: {what}; export it again"))
}

/// What an index points to.
fn item<'a, T>(items: &'a [T], index: gltf::json::Index<T>, what: &str) -> Result<&'a T, Error> {
    items.get(index.value()).ok_or_else(|| damaged(format_args!("it has no {what} {index}")))
}
