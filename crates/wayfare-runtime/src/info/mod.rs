//! A description of a map.

mod costmap;
pub mod layout;
mod navmesh;
pub mod playable;
pub mod source;

use std::fmt;

use bytesize::ByteSize;
use serde::Serialize;
use wayfare::{IndexInfo, Moves, Passage, Query, Searcher};
use wayfare_formats::Map;

use self::navmesh::MeshInfo;
use self::source::SourceInfo;
use crate::{Error, Options};

/// What was read from a map file. `Display` gives it as lines of text.
#[derive(Clone, Debug, Serialize)]
pub struct Info {
    #[serde(flatten)]
    shape: Shape,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    indexes: Vec<Index>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    set_aside: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Shape {
    Grid {
        width: usize,
        height: usize,
        free: u64,
        regions: u64,
        #[serde(flatten)]
        passages: Option<Passages>,
        #[serde(flatten)]
        source_info: Box<SourceInfo>,
    },
    Voxel {
        width: usize,
        height: usize,
        depth: usize,
        free: u64,
    },
    Graph {
        directed: bool,
        nodes: usize,
        edges: usize,
        positions: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        geographic: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        crs: Option<String>,
    },
    Navmesh(MeshInfo),
}

/// The passages of a grid that are not open.
#[derive(Clone, Copy, Debug, Serialize)]
struct Passages {
    thin_walls: usize,
    one_way_passages: usize,
    /// Always true. It tells a reader of the JSON that one region may have parts that no path joins.
    regions_ignore_passages: bool,
}

impl Passages {
    fn of(grid: &wayfare::Grid) -> Option<Self> {
        let count = |state| grid.passages().filter(|&(.., passage)| passage == state).count();
        grid.has_passages().then(|| Self {
            thin_walls: count(Passage::Closed),
            one_way_passages: count(Passage::OneWay),
            regions_ignore_passages: true,
        })
    }
}

impl fmt::Display for Passages {
    /// Continues the line that gives the regions.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ", if thin walls and one-way passages are ignored")?;
        let counts = [("thin walls", self.thin_walls), ("one-way passages", self.one_way_passages)];
        counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .try_for_each(|(name, count)| write!(f, "\n{name}: {count}"))
    }
}

/// One index of a prepared map.
#[derive(Clone, Debug, Serialize)]
pub struct Index {
    /// The name of its [`wayfare::IndexKind`].
    pub kind: &'static str,
    #[serde(flatten)]
    cover: Option<Cover>,
    bytes: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Cover {
    Diagonal { moves: u8, corners: &'static str, diagonal_cost: f64 },
    Straight { moves: u8 },
    Any { moves: &'static str },
}

impl Cover {
    fn new((moves, corners, diagonal_cost): (Moves, wayfare::Corners, f64)) -> Self {
        let with_diagonals =
            |moves| Self::Diagonal { moves, corners: corners.name(), diagonal_cost };
        match moves {
            Moves::Four => Self::Straight { moves: 4 },
            Moves::Six => Self::Straight { moves: 6 },
            Moves::Any => Self::Any { moves: moves.name() },
            Moves::Eighteen => with_diagonals(18),
            Moves::TwentySix => with_diagonals(26),
            Moves::Eight | Moves::HexOddR | Moves::HexEvenR | Moves::HexOddQ | Moves::HexEvenQ => {
                with_diagonals(8)
            }
        }
    }
}

impl Index {
    /// Whether it is for queries with these moves.
    pub fn covers(&self, options: &Options, map: &Map) -> bool {
        // Without a mesh, an any-angle path is made from one of these moves.
        let (moves, corners) = match map {
            Map::Voxels(_) => (Moves::TwentySix, wayfare::Corners::Never),
            Map::Grid(_) | Map::Graph(_) | Map::Mesh(_) => {
                (Moves::Eight, wayfare::Corners::OneSide)
            }
        };
        let stepping = Cover::new((moves, corners, std::f64::consts::SQRT_2));
        let wanted = Cover::new(options.move_rule(map));
        self.cover.as_ref().is_none_or(|cover| {
            *cover == wanted || *cover == stepping && matches!(wanted, Cover::Any { .. })
        })
    }
}

impl Info {
    /// Describes a map. A grid's regions are those of a unit with the moves of `options`.
    pub fn new(map: &Map, options: &Options) -> Result<Self, Error> {
        let (moves, corners, _) = options.move_rule(map);
        let (shape, indexes) = match map {
            Map::Grid(map) => {
                // A query refuses the moves that a flat grid does not have.
                Searcher::new().path(&map.grid, &Query::new([0, 0], [0, 0]).moves(moves))?;
                let ([width, height], source_info) = (map.axes.size(), SourceInfo::new(map).into());
                let (free, regions) =
                    (map.grid.free_cells(), map.grid.region_count(moves, corners));
                let passages = Passages::of(&map.grid);
                let shape = Shape::Grid { width, height, free, regions, passages, source_info };
                (shape, map.grid.indexes())
            }
            Map::Voxels(map) => {
                let [width, height, depth] = map.voxels.size();
                (
                    Shape::Voxel { width, height, depth, free: map.voxels.free_voxels() },
                    map.voxels.indexes(),
                )
            }
            Map::Graph(map) => {
                let (nodes, edges) = (map.graph.node_count(), map.graph.edge_count());
                let (directed, positions) =
                    (map.graph.is_directed(), map.graph.position(0).is_some());
                let (geographic, crs) = (map.is_geographic(), map.crs().map(str::to_owned));
                (
                    Shape::Graph { directed, nodes, edges, positions, geographic, crs },
                    map.graph.indexes(),
                )
            }
            Map::Mesh(map) => (Shape::Navmesh(MeshInfo::new(map)), map.mesh.indexes()),
        };
        let index = |index: IndexInfo| Index {
            kind: index.kind.name(),
            cover: index.covers.map(Cover::new),
            bytes: index.bytes,
        };
        Ok(Self {
            shape,
            indexes: indexes.into_iter().map(index).collect(),
            set_aside: map.unknown_indexes().to_vec(),
        })
    }

    /// The indexes that are in use.
    pub fn indexes(&self) -> &[Index] {
        &self.indexes
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shape {
            Shape::Grid { width, height, free, regions, passages, ref source_info } => {
                let passages = passages.map(|passages| passages.to_string()).unwrap_or_default();
                write!(
                    f,
                    "grid, {width}x{height}\nfree cells: {free}\nregions: {regions}{passages}{source_info}"
                )?;
            }
            Shape::Voxel { width, height, depth, free } => {
                write!(f, "voxels, {width}x{height}x{depth}\nfree voxels: {free}")?;
            }
            Shape::Navmesh(ref mesh) => write!(f, "{mesh}")?,
            Shape::Graph { directed, nodes, edges, positions, geographic, ref crs } => {
                let direction = if directed { "directed" } else { "undirected" };
                let positions = if positions { "on every node" } else { "not on every node" };
                write!(
                    f,
                    "graph, {direction}\nnodes: {nodes}\nedges: {edges}\npositions: {positions}"
                )?;
                if geographic {
                    write!(f, "\ncoordinates: longitude and latitude")?;
                } else if let Some(crs) = crs {
                    write!(f, "\ncoordinates: planar, {}", crs.replace(char::is_control, " "))?;
                }
            }
        }
        self.indexes.iter().try_for_each(|index| write!(f, "\n{index}"))?;
        self.set_aside.iter().try_for_each(|index| write!(f, "\nset aside: {index}"))
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "index: {}, {}", self.kind, ByteSize(self.bytes as u64).display().si())?;
        match self.cover {
            Some(Cover::Diagonal { moves, corners, diagonal_cost }) => {
                write!(f, ", for moves {moves}, corners {corners}, diagonal_cost {diagonal_cost}")
            }
            Some(Cover::Straight { moves }) => write!(f, ", for moves {moves}"),
            Some(Cover::Any { moves }) => write!(f, ", for moves {moves}"),
            None => Ok(()),
        }
    }
}
