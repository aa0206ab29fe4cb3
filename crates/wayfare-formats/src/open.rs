//! Reading a map whose format is not known in advance.

use std::path::Path;
use std::sync::Arc;

use crate::detect::Format;
use crate::error::Error;
use crate::files::{self, read_bytes, read_text, to_lossy_text, to_text};
use crate::level::Level;
use crate::map::{GraphMap, GridMap, Map};
use crate::options::OpenOptions;
use crate::{
    dimacs, edge_list, gltf, image, json, ldtk, mesh, movingai, node_link, npy, obj, outline,
    prepared, ros, table, text, tiled, voxel,
};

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
    read_level(&read_bytes(path)?, options, path, Some(path)).map_err(|error| error.in_file(path))
}

/// Like [`open`], for a file that is in memory. Its `name` helps to tell the format, and is given in
/// errors. Nothing is read from disk, so a map that needs another file is refused.
///
/// ```
/// use wayfare_formats::{Map, OpenOptions};
///
/// let map = wayfare_formats::from_bytes(b"P5 2 1 255\n\x00\xff", "tiny.pgm", &OpenOptions::default())?;
/// assert!(matches!(map, Map::Grid(map) if map.grid.free_cells() == 1));
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
pub fn from_bytes(
    bytes: &[u8],
    name: impl AsRef<Path>,
    options: &OpenOptions,
) -> Result<Map, Error> {
    let name = name.as_ref();
    read_level(bytes, options, name, None)
        .and_then(|level| level.into_map(options.reach))
        .map_err(|error| error.in_file(name))
}

/// `file` is where the bytes are on disk, and so where the files that they name are looked for.
fn read_level(
    bytes: &[u8],
    options: &OpenOptions,
    name: &Path,
    file: Option<&Path>,
) -> Result<Level, Error> {
    let is_named = |names: &[&str]| is_named(name, names);
    if is_named(&["wayfare"]) || wayfare::MapFile::is_one(bytes) {
        let mut map = prepared::read(bytes)?;
        let mut used = &[][..];
        if let Map::Grid(GridMap { axes, .. }) = &mut map
            && axes.pose.is_some()
        {
            (axes.is_in_metres, used) = (options.world, &["world"]);
        }
        return options.check_use(used, Level::Map(map));
    } else if is_named(&["glb"]) || gltf::is_binary(bytes) {
        return options
            .check_use(&[], Level::Geometry(gltf::read(bytes, file.and_then(Path::parent))?));
    } else if is_named(&["png", "pgm", "bmp"]) || image::is_one(bytes) {
        return options.check_use(&["threshold", "inflate"], grid(image::read(bytes, options)?));
    } else if is_named(&["npy", "npz"]) || npy::is_one(bytes) {
        return options.check_use(&[], Level::Map(npy::read(bytes, options.cells)?));
    } else if is_named(&["obj"]) {
        // Modelling tools write names and comments in the system's own encoding.
        let (text, _) = to_lossy_text(bytes);
        return options.check_use(&[], Level::Geometry(obj::read(&text)?));
    }
    parse_file(&to_text(name, bytes)?, options, name, file)
}

fn is_named(name: &Path, extensions: &[&str]) -> bool {
    let own = name.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

fn grid(map: GridMap) -> Level {
    Level::Map(Map::Grid(map))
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
    parse_file(text, options, Path::new(""), None)?.into_map(options.reach)
}

/// Reads the formats that have options of their own, and passes on the rest.
fn parse_file(
    text: &str,
    options: &OpenOptions,
    name: &Path,
    file: Option<&Path>,
) -> Result<Level, Error> {
    let text = unfenced(text);
    let (used, level): (&[&str], _) = if is_named(name, &["ldtk", "ldtkl"]) || ldtk::is_one(text) {
        (&["walls", "floor", "level"], grid(ldtk::read(text, file, options)?))
    } else if is_named(name, &["tmx", "tmj"]) || tiled::is_one(text) {
        (&["walls", "floor", "cost-from", "shapes"], grid(tiled::read(text, file, options)?))
    } else if is_named(name, &["yaml", "yml"])
        || !is_named(name, &["csv", "tsv"]) && ros::is_one(text)
    {
        let description = ros::Description::read(text)?;
        let image = files::beside(file, description.image())?;
        let map = description.grid(&read_bytes(&image)?, options);
        let mut map = map.map_err(|error| error.in_file(&image))?;
        Arc::make_mut(&mut map.source).image = Some(image);
        (&["inflate", "world"], grid(map))
    } else {
        let format = Format::of(text, options)?;
        let has_attributes = matches!(format, Format::NodeLink | Format::EdgeList);
        let used = if has_attributes { &["cost-from", "directed"][..] } else { &[] };
        (used, parse_level(format, text, options, file)?)
    };
    options.check_use(used, level)
}

fn parse_level(
    format: Format,
    text: &str,
    options: &OpenOptions,
    file: Option<&Path>,
) -> Result<Level, Error> {
    Ok(Level::Map(match format {
        Format::Gltf => {
            return gltf::read(text.as_bytes(), file.and_then(Path::parent)).map(Level::Geometry);
        }
        Format::Obj => return obj::read(text).map(Level::Geometry),
        Format::Outline => return outline::read(text).map(Level::Plan),
        Format::Dimacs => Map::Graph(read_dimacs(text, file)?),
        Format::NodeLink => Map::Graph(node_link::read(text, options)?),
        Format::EdgeList => Map::Graph(edge_list::read(text, options)?),
        Format::Mesh => Map::Mesh(mesh::read(text)?.into()),
        Format::MovingAi => Map::Grid(movingai::read(text)?.into()),
        Format::Patches => Map::Patches(movingai::read_patches(text)?.into()),
        Format::Table => Map::Grid(table::read(text, options.cells)?),
        Format::JsonTable => Map::Grid(table::read_json(text, options.cells)?),
        Format::Voxels => Map::Voxels(voxel::read(text)?.into()),
        Format::Text => Map::Grid(text::read(text)?),
        Format::JsonText => {
            let rows: Vec<String> =
                json::parse(text, r#"an array of rows, such as ["..#", "..."]"#)?;
            Map::Grid(text::read(&rows.join("\n"))?)
        }
    }))
}

fn read_dimacs(text: &str, file: Option<&Path>) -> Result<GraphMap, Error> {
    let mut reader = dimacs::Reader::new(text)?;
    let mut others =
        file.into_iter().flat_map(|file| ["co", "CO"].map(|end| file.with_extension(end)));
    if let Some(other) = others.find(|other| other.is_file() && Some(&**other) != file) {
        reader = reader.coordinates(&read_text(&other)?).map_err(|error| error.in_file(&other))?;
    }
    Ok(reader.finish())
}

/// What is inside a Markdown code fence, with its line numbers kept.
fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|character| character != '\n'))
}
