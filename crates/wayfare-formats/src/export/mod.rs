//! Writing a map in the format that a file's name asks for.

mod benchmarks;
mod losses;
mod values;

use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::graphs::{dimacs, edge_list, node_link};
use crate::grids::cells::simplest;
use crate::grids::{image, npy, ros, table, text};
use crate::map::{GraphMap, GridMap, Map, MeshMap};
use crate::meshes::{gltf, mesh, obj};
use crate::options::{Cells, OpenOptions};
use crate::prepared;

const GRIDS: &[&str] =
    &["txt", "map", "csv", "tsv", "json", "npy", "png", "pgm", "bmp", "yaml", "yml"];
const TABLES: &[&str] = &["csv", "tsv", "json", "npy"];
const GRAPHS: &[&str] = &["json", "csv", "tsv", "gr"];
const VOXELS: &[&str] = &["3dmap"];
const MESHES: &[&str] = &["obj", "glb", "gltf", "mesh"];

/// A map encoded as one file or two. The caller writes them to disk.
///
/// ```
/// use wayfare_formats::Export;
///
/// let map = wayfare_formats::parse("S.#\n.3G", &Default::default())?;
/// let export = Export::new(&map, "level.csv".as_ref())?;
/// assert_eq!(export.files[0].1, b"1,1,0\n1,3,1\n");
/// assert_eq!(export.lost, ["the S and G marks"]);
/// assert_eq!(export.open_with, ["--cells costs"]);
/// # Ok::<(), wayfare_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The file that was asked for, and then a ROS map's image or a DIMACS graph's coordinates.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What the map has that the format does not keep.
    pub lost: Vec<String>,
    /// The flags that are needed to read the file back as the same map.
    pub open_with: Vec<String>,
    /// What other programs may not be able to read.
    pub warnings: Vec<String>,
}

impl OpenOptions {
    /// The same options, for a map that is opened to be written to this file by [`Export::with_options`].
    #[must_use]
    pub fn for_export(self, file: &Path) -> Self {
        let writes_cells = self.cells == Some(Cells::Costs) && TABLES.contains(&&*extension(file));
        Self { writes_cells, ..self }
    }
}

impl Export {
    /// Refuses a name whose extension gives no format.
    pub fn check_name(file: &Path) -> Result<(), Error> {
        let all = [&["wayfare"], GRIDS, GRAPHS, VOXELS, MESHES].concat();
        if all.contains(&&*extension(file)) {
            return Ok(());
        }
        let [grids, graphs, voxels, meshes] = [GRIDS, GRAPHS, VOXELS, MESHES].map(dotted);
        let message = format!(
            "the name gives no format that can be written; end it in .wayfare, or in {grids} for a grid, {graphs} for a graph, {voxels} for voxels, or {meshes} for a navmesh"
        );
        Err(Error::bad_input(message).in_file(file))
    }

    /// Puts a map in the format of a file's extension.
    pub fn new(map: &Map, file: &Path) -> Result<Self, Error> {
        Self::with_options(map, file, &OpenOptions::default())
    }

    /// Like [`new`](Self::new), for a map that was opened with these options. If they read numbers
    /// as costs, a table is written as costs, so that the same options read it back.
    pub fn with_options(map: &Map, file: &Path, options: &OpenOptions) -> Result<Self, Error> {
        Self::check_name(file)?;
        let format = &*extension(file);
        let cells = match map {
            Map::Grid(map) if TABLES.contains(&format) => options
                .cells
                .filter(|&cells| cells == Cells::Costs)
                .unwrap_or_else(|| simplest(&map.grid)),
            Map::Grid(_) | Map::Voxels(_) | Map::Graph(_) | Map::Mesh(_) => Cells::Walls,
        };
        let (bytes, beside) =
            write(map, format, file, cells).map_err(|error| error.in_file(file))?;
        let (lost, mut open_with) =
            if format == "wayfare" { Default::default() } else { losses::of(map, format) };
        if cells == Cells::Costs {
            open_with.insert(0, "--cells costs".to_owned());
        }
        let warnings = match map {
            Map::Graph(map) if format == "gr" => dimacs::warnings(map, beside.is_some()),
            Map::Grid(_) | Map::Voxels(_) | Map::Graph(_) | Map::Mesh(_) => Vec::new(),
        };
        let files = [(file.to_owned(), bytes)].into_iter().chain(beside).collect();
        Ok(Self { files, lost, open_with, warnings })
    }
}

/// The contents of a file, and the path and contents of its companion file.
type Written = (Vec<u8>, Option<(PathBuf, Vec<u8>)>);

/// `cells` is what the numbers of a table stand for.
fn write(map: &Map, format: &str, file: &Path, cells: Cells) -> Result<Written, Error> {
    let refuse = |kind: &str, formats, more: &str| {
        Err(Error::bad_input(format!(
            "a .{format} file cannot hold {kind}; write .wayfare or {}{more}",
            dotted(formats)
        )))
    };
    match map {
        _ if format == "wayfare" => Ok((prepared::write(map)?, None)),
        Map::Grid(map) if GRIDS.contains(&format) => write_grid(map, format, file, cells),
        Map::Grid(_) => refuse("a grid", GRIDS, ", or make a navmesh of it with `wayfare bake`"),
        Map::Graph(map) if GRAPHS.contains(&format) => write_graph(map, format, file),
        Map::Graph(_) => refuse("a graph", GRAPHS, ""),
        Map::Voxels(map) if VOXELS.contains(&format) => {
            Ok((benchmarks::voxels(&map.voxels).into(), None))
        }
        Map::Voxels(_) => refuse("voxels", VOXELS, ""),
        Map::Mesh(map) if MESHES.contains(&format) => Ok((write_mesh(map, format)?, None)),
        Map::Mesh(_) => refuse("a navmesh", MESHES, ""),
    }
}

fn write_grid(map: &GridMap, format: &str, file: &Path, cells: Cells) -> Result<Written, Error> {
    let bytes = match format {
        "txt" => text::write(map)?.into(),
        "map" => benchmarks::grid(&map.grid).into(),
        "csv" | "tsv" => table::write_as(&map.grid, delimiter(format), cells)?.into(),
        "json" => table::write_json_as(&map.grid, cells).into(),
        "npy" => npy::write_as(&map.grid, cells)?,
        "yaml" | "yml" => {
            let image = file.with_extension("pgm");
            let (yaml, pixels) = ros::write(map, image.file_name().unwrap_or_default().as_ref())?;
            return Ok((yaml.into(), Some((image, pixels))));
        }
        _ => image::write(&map.grid, file)?,
    };
    Ok((bytes, None))
}

fn write_graph(map: &GraphMap, format: &str, file: &Path) -> Result<Written, Error> {
    Ok(match format {
        "json" => (node_link::write(map)?.into(), None),
        "gr" => {
            let coordinates = dimacs::write_coordinates(map).ok();
            (
                dimacs::write(map)?.into(),
                coordinates.map(|text| (file.with_extension("co"), text.into())),
            )
        }
        _ => (edge_list::write(map, delimiter(format))?.into(), None),
    })
}

fn write_mesh(MeshMap { mesh, .. }: &MeshMap, format: &str) -> Result<Vec<u8>, Error> {
    let flat = || {
        mesh.flat().ok_or_else(|| {
            Error::bad_input("a .mesh file has no heights; write a .wayfare, .obj or .glb file")
        })
    };
    Ok(match format {
        "obj" => obj::write(mesh)?.into(),
        "glb" => gltf::write_binary(mesh)?,
        "gltf" => gltf::write(mesh)?.into(),
        _ => mesh::write(&flat()?)?.into(),
    })
}

fn delimiter(format: &str) -> char {
    if format == "tsv" { '\t' } else { ',' }
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn dotted(formats: &[&str]) -> String {
    format!(".{}", formats.join(" ."))
}
