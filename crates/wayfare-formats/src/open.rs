//! Reading a map whose format is not known in advance.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::detect::Format;
use crate::error::Error;
use crate::level::Level;
use crate::map::Map;
use crate::options::OpenOptions;
use crate::{
    dimacs, gltf, json, mesh, movingai, node_link, obj, outline, prepared, table, text, voxel,
};

const MAX_FILE_BYTES: u64 = 1 << 31;

/// Reads a map file of up to 2 GiB, telling its format from its contents. A DIMACS graph takes its
/// coordinates from the `.co` file beside it, if there is one.
pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Map, Error> {
    open_level(&path, options)?
        .into_map(options.reach)
        .map_err(|error| error.in_file(path.as_ref()))
}

/// Like [`open`], but gives a model or an outline as it is, to be baked.
pub fn open_level(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Level, Error> {
    let path = path.as_ref();
    read_level(path, options).map_err(|error| error.in_file(path))
}

fn read_level(path: &Path, options: &OpenOptions) -> Result<Level, Error> {
    let bytes = read_bytes(path)?;
    let is_named = |name| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(name));
    if is_named("wayfare") || wayfare::MapFile::is_one(&bytes) {
        return prepared::read(&bytes).map(Level::Map);
    } else if is_named("glb") || gltf::is_binary(&bytes) {
        return gltf::read(&bytes, path.parent()).map(Level::Geometry);
    } else if is_named("obj") {
        // Modelling tools write names and comments in the system's own encoding.
        let mut text = Vec::new();
        decode(&bytes[..]).read_to_end(&mut text).map_err(|error| Error::io(path, &error))?;
        let text = with_line_feeds(String::from_utf8_lossy(&text).into_owned());
        return obj::read(&text).map(Level::Geometry);
    }
    let text = to_text(path, bytes)?;
    let coordinates = ["co", "CO"].map(|extension| path.with_extension(extension));
    match coordinates.iter().find(|file| file.is_file() && *file != path) {
        Some(file) if Format::of(&text, options) == Ok(Format::Dimacs) => {
            let reader = dimacs::Reader::new(&text)?
                .coordinates(&to_text(file, read_bytes(file)?)?)
                .map_err(|error| error.in_file(file))?;
            Ok(Level::Map(Map::Graph(reader.finish())))
        }
        _ => parse_level(&text, options, path.parent()),
    }
}

/// Reads a map from text, telling its format from its contents.
///
/// ```
/// use wayfare_formats::{Map, OpenOptions};
///
/// let map = wayfare_formats::parse("0 0 1\n0 0 0", &OpenOptions::default())?;
/// assert!(matches!(map, Map::Grid(map) if map.grid.free_cells() == 5));
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
pub fn parse(text: &str, options: &OpenOptions) -> Result<Map, Error> {
    parse_level(text, options, None)?.into_map(options.reach)
}

fn parse_level(text: &str, options: &OpenOptions, folder: Option<&Path>) -> Result<Level, Error> {
    let text = unfenced(text);
    Ok(Level::Map(match Format::of(text, options)? {
        Format::Gltf => return gltf::read(text.as_bytes(), folder).map(Level::Geometry),
        Format::Obj => return obj::read(text).map(Level::Geometry),
        Format::Outline => return outline::read(text).map(Level::Plan),
        Format::Dimacs => Map::Graph(dimacs::Reader::new(text)?.finish()),
        Format::NodeLink => Map::Graph(node_link::read(text)?),
        Format::Mesh => Map::Mesh(mesh::read(text)?.into()),
        Format::MovingAi => Map::Grid(movingai::read(text)?.into()),
        Format::Patches => Map::Patches(movingai::read_patches(text)?.into()),
        Format::Table => Map::Grid(table::read(text, options.cells)?.into()),
        Format::JsonTable => Map::Grid(table::read_json(text, options.cells)?.into()),
        Format::Voxels => Map::Voxels(voxel::read(text)?.into()),
        Format::Text => Map::Grid(text::read(text)?),
        Format::JsonText => {
            let rows: Vec<String> =
                json::parse(text, r#"an array of rows, such as ["..#", "..."]"#)?;
            Map::Grid(text::read(&rows.join("\n"))?)
        }
    }))
}

/// What is inside a Markdown code fence, with its line numbers kept.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|character| character != '\n'))
}

/// Passes UTF-8 through, without its byte-order mark, and turns marked UTF-16 into it.
pub fn decode(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let io = |error| Error::io(path, &error);
    let file = File::open(path).map_err(io)?;
    let size = file.metadata().map_err(io)?.len();
    if size <= MAX_FILE_BYTES {
        // A pipe or a device has no size to check beforehand.
        let mut bytes = Vec::with_capacity(size as usize);
        if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(io)? as u64
            <= MAX_FILE_BYTES
        {
            return Ok(bytes);
        }
    }
    Err(Error::bad_input("the file is past the limit of 2 GiB; split the map").in_file(path))
}

fn to_text(path: &Path, bytes: Vec<u8>) -> Result<String, Error> {
    let text =
        std::io::read_to_string(decode(&bytes[..])).map_err(|error| Error::io(path, &error))?;
    Ok(with_line_feeds(text))
}

fn with_line_feeds(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
