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
mod glb;
mod limit;
mod primitive;
mod scene;
mod schema;
mod transform;
mod write;

use std::fmt::Display;
use std::path::Path;

pub use write::{write, write_binary};

use self::buffers::Buffers;
use self::schema::{Integer, Root};
use super::geometry::Geometry;
use crate::error::Error;
use crate::input::companions::Companions;
use crate::input::lines::without_location;

/// The unsupported extensions that affect geometry. Ignoring them would lose or misplace triangles.
const UNREADABLE: [(&str, &str); 5] = [
    ("KHR_draco_mesh_compression", "Draco compression"),
    ("EXT_meshopt_compression", "meshopt compression"),
    ("KHR_meshopt_compression", "meshopt compression"),
    ("EXT_mesh_gpu_instancing", "GPU instancing"),
    ("EXT_mesh_primitive_restart", "primitive restart"),
];

/// Reads the triangles of the default scene, each where its node puts it. Buffers that are files of
/// their own must be in `folder`, or in a folder inside it.
pub fn read(bytes: &[u8], folder: Option<&Path>) -> Result<Geometry, Error> {
    read_with(bytes, folder, &Companions::default())
}

pub(crate) fn read_with(
    bytes: &[u8],
    folder: Option<&Path>,
    companions: &Companions,
) -> Result<Geometry, Error> {
    let (json, binary) = if is_binary(bytes) { glb::split(bytes)? } else { (bytes, None) };
    let root = &parse(json).map_err(|error| unparsed(&error, bytes))?;
    check_support(root)?;
    let mut buffers = Buffers::new(root, binary, folder, companions);
    let (instances, objects) = scene::instances(root)?;
    let mut geometry =
        limit::allocate(root, &instances, bytes.len() as u64 + buffers.bytes_in_files())?;
    geometry.objects = objects;
    geometry.materials =
        root.materials.iter().map(|each| each.name.clone().unwrap_or_default()).collect();
    for instance in &instances {
        for part in &root.meshes[instance.mesh].primitives {
            primitive::draw(root, instance, part, &mut buffers, &mut geometry)?;
        }
    }
    geometry.unless_empty()
}

pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(glb::MAGIC)
}

/// Whether a text is certainly glTF. This check comes first, because `extras` may contain the keys
/// of other formats.
pub(crate) fn recognizes(text: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct Head {
        asset: schema::Asset,
    }
    text.trim_start().starts_with('{')
        && text.contains("\"asset\"")
        && serde_json::from_str(text).is_ok_and(|Head { asset }| asset.version.starts_with("2."))
}

fn parse(json: &[u8]) -> Result<Root, serde_json::Error> {
    let json = String::from_utf8_lossy(json);
    let json = json.strip_prefix('\u{feff}').unwrap_or(&json);
    match serde_json::from_str(json) {
        // glTF allows a key twice, and the last one counts. A `Value` keeps only that one. It is
        // parsed again as text, so that the schema is compiled for only one deserializer.
        Err(error) if error.to_string().starts_with("duplicate field") => {
            let unique = serde_json::from_str::<serde_json::Value>(json);
            unique.and_then(|unique| serde_json::from_str(&unique.to_string())).map_err(|_| error)
        }
        parsed => parsed,
    }
}

fn check_support(root: &Root) -> Result<(), Error> {
    if root.asset.version.split('.').next() != Some("2") {
        return Err(damaged(format_args!("its version is {:.20}", root.asset.version)));
    }
    for (extension, what) in UNREADABLE {
        // The other extensions come with fallback data when they are used but not required.
        // Instancing has none.
        let has_fallback = !extension.ends_with("instancing");
        let listed = if has_fallback { &root.extensions_required } else { &root.extensions_used };
        if listed.iter().any(|name| name == extension) {
            return Err(Error::bad_input(format!(
                "the model uses {what} ({extension}); export it again without that"
            )));
        }
    }
    Ok(())
}

fn unparsed(error: &serde_json::Error, bytes: &[u8]) -> Error {
    if is_binary(bytes) {
        return damaged(error);
    }
    damaged(without_location(error)).at(error.line(), error.column())
}

fn damaged(what: impl Display) -> Error {
    Error::bad_input(format!("the model is damaged, or not glTF 2.0: {what}; export it again"))
}

/// The item at an index, or an error that names `what` is missing.
fn item<'a, T>(items: &'a [T], index: Integer, what: &str) -> Result<&'a T, Error> {
    items.get(index.get()).ok_or_else(|| damaged(format_args!("it has no {what} {index}")))
}
