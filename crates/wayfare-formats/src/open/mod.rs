//! Reading a map whose format is not known in advance.

mod detect;
mod foreign;
pub mod level;
mod masks;
pub mod needs;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::detect::{Binary, Format};
use self::level::Level;
use crate::error::Error;
use crate::graphs::{dimacs, edge_list, geojson, graphml, node_link};
use crate::grids::{image, ldtk, movingai, npy, ros, table, text, tiled, voxel};
use crate::input::files::{read_bytes, to_lossy_text, to_text};
use crate::input::json;
use crate::map::{GraphMap, GridMap, Map};
use crate::meshes::{gltf, mesh, obj, outline};
use crate::options::OpenOptions;
use crate::prepared;

/// Reads a map file of up to 2 GiB, telling its format from its contents. A DIMACS graph takes its
/// coordinates from the `.co` file beside it, if there is one.
pub fn open(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Map, Error> {
    open_level(&path, options)?.into_map(options).map_err(|error| error.in_file(path.as_ref()))
}

/// Like [`open`], but gives a model or an outline as it is, to be baked.
pub fn open_level(path: impl AsRef<Path>, options: &OpenOptions) -> Result<Level, Error> {
    let path = path.as_ref();
    read_level(&read_bytes(path)?, options, path, Some(path)).map_err(|error| error.in_file(path))
}

/// Like [`open`], for a file that is in memory. Its `name` helps to tell the format, and is given in
/// errors. Nothing is read from disk, so a map that needs another file must be given that as a
/// [`companion`](OpenOptions::companion).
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
    let level = level_from_bytes(bytes, &name, options)?;
    level.into_map(options).map_err(|error| error.in_file(name.as_ref()))
}

/// Like [`open_level`], for a file that is in memory. See [`from_bytes`].
pub fn level_from_bytes(
    bytes: &[u8],
    name: impl AsRef<Path>,
    options: &OpenOptions,
) -> Result<Level, Error> {
    let name = name.as_ref();
    read_level(bytes, options, name, None).map_err(|error| error.in_file(name))
}

/// `file` is the path of the bytes on disk, if any. Files that the map refers to are found relative
/// to it.
fn read_level(
    bytes: &[u8],
    options: &OpenOptions,
    name: &Path,
    file: Option<&Path>,
) -> Result<Level, Error> {
    let options = &options.with_masks_read(file.is_some())?;
    let Some(format) = Binary::of(bytes, name) else {
        foreign::check_bytes(bytes, name)?;
        return parse_file(&to_text(name, bytes)?, options, name, file);
    };
    let level = match format {
        Binary::Prepared => return read_prepared(bytes, options),
        Binary::Glb => read_gltf(bytes, file, options)?,
        Binary::Image => Level::Map(Map::Grid(image::read(bytes, options)?)),
        Binary::Npy => Level::Map(npy::read(bytes, options.cells)?),
        Binary::Obj => Level::Geometry(obj::read(&to_lossy_text(bytes).0)?),
    };
    options.check_use(format.options(), level)
}

fn read_prepared(bytes: &[u8], options: &OpenOptions) -> Result<Level, Error> {
    let (mut map, mut used) = (prepared::read(bytes)?, Vec::new());
    if let Map::Grid(map) = &mut map {
        if map.axes.pose.is_some() {
            map.axes.is_in_metres |= options.world;
            used.push("world");
        }
        // A new radius needs the true walls. A file with no costmap may hold walls that are already grown.
        if map.grid.costmap().is_some()
            || map.axes.pose.is_some() && options.costmap.inflate.is_none()
        {
            map.apply(&options.costmap)?;
            used.push("inflate");
        }
    } else if matches!(&map, Map::Mesh(map) if options.up == Some(map.mesh.up())) {
        used.push("up");
    }
    options.check_use(&used, Level::Map(map))
}

fn read_gltf(bytes: &[u8], file: Option<&Path>, options: &OpenOptions) -> Result<Level, Error> {
    gltf::read_with(bytes, file.and_then(Path::parent), &options.companions).map(Level::Geometry)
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
    parse_file(text, options, Path::new(""), None)?.into_map(options)
}

fn parse_file(
    text: &str,
    options: &OpenOptions,
    name: &Path,
    file: Option<&Path>,
) -> Result<Level, Error> {
    let text = strip_code_fence(text);
    let format = Format::of(text, name, options)?;
    options.check_use(format.options(), parse_level(format, text, options, name, file)?)
}

fn parse_level(
    format: Format,
    text: &str,
    options: &OpenOptions,
    name: &Path,
    file: Option<&Path>,
) -> Result<Level, Error> {
    Ok(Level::Map(match format {
        Format::Gltf => return read_gltf(text.as_bytes(), file, options),
        Format::Obj => return obj::read(text).map(Level::Geometry),
        Format::Outline => return outline::read(text).map(Level::Plan),
        Format::Dimacs => Map::Graph(read_dimacs(text, name, file, options)?),
        Format::NodeLink => Map::Graph(node_link::read(text, options)?),
        Format::EdgeList => Map::Graph(edge_list::read(text, options)?),
        Format::GraphMl => Map::Graph(graphml::read(text, options)?),
        Format::GeoJson => Map::Graph(geojson::read(text, options)?),
        Format::Ldtk => Map::Grid(ldtk::read(text, file, options)?),
        Format::Tiled => Map::Grid(tiled::read(text, file, options)?),
        Format::Ros => Map::Grid(read_ros(text, file, options)?),
        Format::Mesh => Map::Mesh(mesh::read(text)?.into()),
        Format::MovingAi => Map::Grid(movingai::read(text)?.into()),
        Format::Patches => return movingai::read_patches(text).map(Level::Patches),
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

fn read_ros(text: &str, file: Option<&Path>, options: &OpenOptions) -> Result<GridMap, Error> {
    let description = ros::Description::read(text)?;
    let image = options.companions.find(file, description.image())?;
    let map = description.grid(&options.companions.bytes(&image)?, options);
    let mut map = map.map_err(|error| error.in_file(&image))?;
    Arc::make_mut(&mut map.source).image = Some(image);
    Ok(map)
}

fn read_dimacs(
    text: &str,
    name: &Path,
    file: Option<&Path>,
    options: &OpenOptions,
) -> Result<GraphMap, Error> {
    let (mut reader, companions) = (dimacs::Reader::new(text)?, &options.companions);
    let find = |end| companions.find(file, name.with_extension(end).file_name()?.as_ref()).ok();
    let is_other = |other: &PathBuf| other.file_name() != name.file_name();
    if let Some(other) = ["co", "CO"].into_iter().filter_map(find).find(is_other) {
        reader =
            reader.coordinates(&companions.text(&other)?).map_err(|error| error.in_file(&other))?;
    }
    Ok(reader.finish())
}

/// Removes a Markdown code fence around the text. Line numbers do not change.
fn strip_code_fence(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(|character| character != '\n'))
}
