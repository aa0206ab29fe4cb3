//! The `.wayfare` file: a map, its indexes and the caller's metadata.

use crate::error::Error;
use crate::file::{
    ANGLES, COSTMAP, Damaged, FLOORS, Field, GRAPH, GRID, HUB_LABELS, INFLATION, Kind, LABELS,
    LANDMARKS, LEVEL, LINKS, MESH, MESH_LANDMARKS, METADATA, NAMED_LINKS, PACKED_LABELS, Reader,
    TILED_MESH, VOXEL_LANDMARKS, VOXELS, Writer, require,
};
use crate::graph::Graph;
use crate::grid::Grid;
use crate::navmesh::NavMesh;
use crate::voxel::Voxels;

const MAGIC: [u8; 8] = *b"\x89WAYFARE";
const VERSION: u32 = 1;
/// The magic, the version, the checksum of all that follows it, and the length of the file.
const HEADER: usize = 24;
const CHECKED_FROM: usize = 16;

#[derive(Clone, Debug)]
enum Content {
    Grid(Grid),
    Graph(Graph),
    Voxels(Voxels),
    Mesh(NavMesh<3>),
}

/// The contents of a `.wayfare` file. The same map, prepared the same way, always gives the same bytes.
///
/// ```
/// use wayfare::{Grid, MapFile, Prepare};
///
/// let mut grid: Grid = "..#.\n..#.\n....".parse()?;
/// grid.prepare(&Prepare::new())?;
/// let bytes = MapFile::from(grid).to_bytes();
///
/// let grid = MapFile::from_bytes(&bytes)?.grid()?;
/// assert_eq!(grid.path([0, 0], [1, 0])?.cost(), Some(1.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapFile {
    content: Content,
    metadata: Vec<u8>,
    level: Vec<u8>,
    set_aside: Vec<String>,
}

impl From<Grid> for MapFile {
    fn from(grid: Grid) -> Self {
        Self::new(Content::Grid(grid))
    }
}

impl From<Graph> for MapFile {
    fn from(graph: Graph) -> Self {
        Self::new(Content::Graph(graph))
    }
}

impl From<Voxels> for MapFile {
    fn from(voxels: Voxels) -> Self {
        Self::new(Content::Voxels(voxels))
    }
}

impl From<NavMesh<2>> for MapFile {
    fn from(mesh: NavMesh<2>) -> Self {
        NavMesh::<3>::from(mesh).into()
    }
}

impl From<NavMesh<3>> for MapFile {
    fn from(mesh: NavMesh<3>) -> Self {
        Self::new(Content::Mesh(mesh))
    }
}

impl MapFile {
    fn new(content: Content) -> Self {
        Self { content, metadata: Vec::new(), level: Vec::new(), set_aside: Vec::new() }
    }

    /// Whether bytes begin as a `.wayfare` file does. Eight are enough.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(&MAGIC)
    }

    /// Reads a file. One that is cut short, altered or from a newer format is refused, and no
    /// contents can cause a panic, a hang, or an allocation out of proportion to their size.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_sections(Reader(checked_body(bytes)?))
    }

    fn from_sections(mut input: Reader) -> Result<Self, Error> {
        let (mut file, mut is_one_piece) = (None, false);
        while !input.0.is_empty() {
            let (kind, mut body) = next_section(&mut input)
                .map_err(|Damaged| damaged("a section runs past its end"))?;
            let name = kind.0.escape_ascii();
            is_one_piece |= kind == MESH;
            // The releases that wrote a mesh in one piece measured its slopes from above.
            let is_outdated =
                is_one_piece && kind == HUB_LABELS && file.as_ref().is_some_and(Self::has_slopes);
            match if is_outdated { Ok(false) } else { read_section(&mut file, kind, &mut body) } {
                Ok(true) if body.0.is_empty() => {}
                Ok(false) if kind.0[0].is_ascii_uppercase() => {
                    return Err(newer(&format!("section {name}"), kind.1));
                }
                Ok(false) => {
                    let file =
                        file.as_mut().ok_or_else(|| damaged("it does not begin with a map"))?;
                    file.set_aside.push(format!("{name} version {}", kind.1));
                }
                _ => return Err(damaged(&format!("its {name} section makes no sense"))),
            }
        }
        file.ok_or_else(|| damaged("it holds no map"))
    }

    fn has_slopes(&self) -> bool {
        matches!(&self.content, Content::Mesh(mesh) if mesh.0.has_slopes())
    }

    /// Writes the map, the metadata and the indexes that are in use.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        out.put(MAGIC).put(VERSION).put(0_u32).put(0_u64);
        match &self.content {
            Content::Grid(grid) => grid.write(&mut out),
            Content::Graph(graph) => graph.write(&mut out),
            Content::Voxels(voxels) => voxels.write(&mut out),
            Content::Mesh(mesh) => mesh.write(&mut out),
        }
        if !self.level.is_empty() {
            out.section(LEVEL, |out| out.0.extend(&self.level));
        }
        out.section(METADATA, |out| out.0.extend(&self.metadata));
        let mut bytes = out.0;
        let len = bytes.len() as u64;
        bytes[CHECKED_FROM..HEADER].copy_from_slice(&len.to_le_bytes());
        let checksum = crc32fast::hash(&bytes[CHECKED_FROM..]);
        bytes[CHECKED_FROM - 4..CHECKED_FROM].copy_from_slice(&checksum.to_le_bytes());
        bytes
    }

    /// The map, if it is a grid.
    pub fn grid(&self) -> Result<Grid, Error> {
        match &self.content {
            Content::Grid(grid) => Ok(grid.clone()),
            _ => Err(self.holds_no("a grid")),
        }
    }

    /// The map, if it is a graph.
    pub fn graph(&self) -> Result<Graph, Error> {
        match &self.content {
            Content::Graph(graph) => Ok(graph.clone()),
            _ => Err(self.holds_no("a graph")),
        }
    }

    /// The map, if it is of voxels.
    pub fn voxels(&self) -> Result<Voxels, Error> {
        match &self.content {
            Content::Voxels(voxels) => Ok(voxels.clone()),
            _ => Err(self.holds_no("voxels")),
        }
    }

    /// The map, if it is a navmesh. [`NavMesh::flat`] gives a flat one its two coordinates back.
    pub fn navmesh(&self) -> Result<NavMesh<3>, Error> {
        match &self.content {
            Content::Mesh(mesh) => Ok(mesh.clone()),
            _ => Err(self.holds_no("a navmesh")),
        }
    }

    fn holds_no(&self, wanted: &str) -> Error {
        let (held, method) = match self.content {
            Content::Grid(_) => ("a grid", "grid"),
            Content::Graph(_) => ("a graph", "graph"),
            Content::Voxels(_) => ("voxels", "voxels"),
            Content::Mesh(_) => ("a navmesh", "navmesh"),
        };
        Error::bad_input(format!("the file holds {held}, not {wanted}; call {method}()"))
    }

    /// Bytes that are kept with the map. The command line stores the names and coordinates of a
    /// map's source here, as JSON.
    pub fn metadata(&self) -> &[u8] {
        &self.metadata
    }

    /// Replaces the [`metadata`](Self::metadata).
    #[must_use]
    pub fn with_metadata(self, metadata: Vec<u8>) -> Self {
        Self { metadata, ..self }
    }

    /// The level that a navmesh was baked from, as `LiveLevel::to_bytes` of the crate `wayfare-bake` wrote
    /// it. It is empty if the file does not keep the level.
    pub fn level(&self) -> &[u8] {
        &self.level
    }

    /// Replaces the [`level`](Self::level).
    #[must_use]
    pub fn with_level(self, level: Vec<u8>) -> Self {
        Self { level, ..self }
    }

    /// The indexes in the file that this release does not know, or that are outdated. The map works without them, and
    /// preparing it again makes new ones.
    pub fn set_aside(&self) -> &[String] {
        &self.set_aside
    }
}

/// What follows the header, once that has been checked against it.
fn checked_body(bytes: &[u8]) -> Result<&[u8], Error> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Error::bad_input(
            "this is not a .wayfare file; make one with `wayfare prepare`",
        ));
    }
    let cut_short = || damaged(&format!("it is cut short at {} bytes", bytes.len()));
    let (header, body) = bytes.split_at_checked(HEADER).ok_or_else(cut_short)?;
    let ([version, checksum], len) =
        (<[u32; 2]>::get(&header[MAGIC.len()..]), u64::get(&header[CHECKED_FROM..]));
    if version > VERSION {
        Err(newer("the file", version))
    } else if len > bytes.len() as u64 {
        Err(cut_short())
    } else if version != VERSION
        || len != bytes.len() as u64
        || checksum != crc32fast::hash(&bytes[CHECKED_FROM..])
    {
        Err(damaged("it has been altered and does not match its checksum"))
    } else {
        Ok(body)
    }
}

fn next_section<'a>(input: &mut Reader<'a>) -> Result<(Kind, Reader<'a>), Damaged> {
    Ok(((input.get()?, input.get()?), Reader(input.raw_list(1)?)))
}

/// Adds a section to what has been read, and says whether its kind is known.
fn read_section(
    file: &mut Option<MapFile>,
    kind: Kind,
    body: &mut Reader,
) -> Result<bool, Damaged> {
    match (kind, &mut *file) {
        (GRID, None) => *file = Some(Grid::read(body)?.into()),
        (GRAPH, None) => *file = Some(Graph::read(body)?.into()),
        (VOXELS, None) => *file = Some(Voxels::read(body)?.into()),
        (MESH | TILED_MESH, None) => *file = Some(NavMesh::read(kind, body)?.into()),
        (LINKS | NAMED_LINKS, Some(file)) => match &mut file.content {
            Content::Grid(grid) => grid.read_links(kind, body)?,
            Content::Voxels(voxels) => voxels.read_links(kind, body)?,
            Content::Graph(_) | Content::Mesh(_) => return Err(Damaged),
        },
        (ANGLES | MESH_LANDMARKS, Some(MapFile { content: Content::Grid(grid), .. })) => {
            grid.read_angles(kind, body)?
        }
        (PACKED_LABELS, Some(MapFile { content: Content::Grid(grid), .. })) => {
            grid.read_index(kind, body)?
        }
        (LABELS, Some(MapFile { content: Content::Grid(grid), .. })) => grid.read_labels(body)?,
        (INFLATION | COSTMAP, Some(MapFile { content: Content::Grid(grid), .. })) => {
            grid.read_inflation(kind, body)?
        }
        (MESH_LANDMARKS, Some(MapFile { content: Content::Mesh(mesh), .. })) => {
            mesh.read_index(kind, body)?
        }
        (VOXEL_LANDMARKS, Some(MapFile { content: Content::Voxels(voxels), .. })) => {
            voxels.read_index(body)?
        }
        (FLOORS, Some(MapFile { content: Content::Voxels(voxels), set_aside, .. })) => {
            // Only a grid may be inside, so sections cannot nest any deeper.
            require(body.0.starts_with(&GRID.0))?;
            let floors = MapFile::from_sections(Reader(std::mem::take(&mut body.0)))?;
            voxels.read_floors(floors.grid()?)?;
            set_aside.extend(floors.set_aside);
        }
        (LEVEL, Some(file)) => file.level = std::mem::take(&mut body.0).to_vec(),
        (METADATA, Some(file)) => file.metadata = std::mem::take(&mut body.0).to_vec(),
        (HUB_LABELS | LANDMARKS, Some(file)) => match &mut file.content {
            Content::Grid(grid) => grid.read_index(kind, body)?,
            Content::Graph(graph) => graph.read_index(kind, body)?,
            Content::Mesh(mesh) if kind == HUB_LABELS => mesh.read_index(kind, body)?,
            Content::Voxels(_) | Content::Mesh(_) => return Err(Damaged),
        },
        (
            GRID | GRAPH | VOXELS | MESH | TILED_MESH | LEVEL | LINKS | NAMED_LINKS | LABELS
            | INFLATION | COSTMAP | METADATA,
            _,
        ) => {
            return Err(Damaged);
        }
        _ => return Ok(false),
    }
    Ok(true)
}

fn damaged(how: &str) -> Error {
    Error::bad_input(format!(
        "the file is damaged: {how}; copy it again, or prepare it again from its source"
    ))
}

fn newer(what: &str, version: u32) -> Error {
    Error::bad_input(format!(
        "{what} is version {version}, newer than this release reads; update wayfare, or prepare the map again from its source"
    ))
}
