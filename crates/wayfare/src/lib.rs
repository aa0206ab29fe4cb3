//! Pathfinding on grids, hexes, voxels, graphs, navmeshes and spaces of your own, where every answer says what is proven.
//!
//! ```
//! use wayfare::{Grid, Quality};
//!
//! let grid: Grid = "..#.\n..#.\n....".parse()?;
//! let answer = grid.path([0, 0], [3, 0])?;
//! assert_eq!(answer.cost(), Some(5.0 + 2f64.sqrt()));
//! assert_eq!(answer.quality(), Some(Quality::Exact));
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | describe a world | [`Grid`], [`Voxels`], [`Graph`], [`NavMesh`], or your own [`Space`] |
//! | choose moves, algorithm and budgets | [`Query`] |
//! | run many queries without allocating | [`Searcher`] |
//! | spread a query over frames | [`Search`] |
//! | share a frame among many units | [`Scheduler`] |
//! | send a crowd to one place | [`FlowField`], [`MeshFlowField`] |
//! | learn which paths an edit broke | [`PathWatcher`] |
//! | show where a unit can go this turn | [`Range`], [`MeshRange`] |
//! | move a unit along a path | [`Frame`], [`Follower`] |
//! | follow the movement rules in your own search | [`Movement`] |
//! | answer in microseconds on a fixed map | [`Prepare`], [`MapFile`] |
//! | use all cores | [`paths`], [`cost_table`], with the `rayon` feature |
//! | list other routes on a graph | [`Graph::k_paths`] |
//! | read the result | [`Answer`], [`Outcome`] |
//! | ask why | [`Explain`] |
//!
//! Bad input is an [`Error`]. A goal that cannot be reached is not: it is an [`Outcome`].

mod error;
mod explain;
mod file;
mod graph;
mod grid;
mod hex;
mod index;
mod lattice;
mod map_file;
mod names;
mod navmesh;
mod query;
mod replan;
mod run;
mod search;
mod space;
mod terrain;
mod util;
mod voxel;
mod watch;

pub use error::{Error, ErrorKind};
pub use explain::{
    Breach, Cause, Expense, Explain, ExplainMap, Explanation, HeuristicCheck, Inconsistency,
    Overestimate, Region, Via,
};
pub use graph::{Graph, GraphBuilder, KPaths, Node};
pub use grid::{Costmap, Grid};
pub use hex::{Axial, HexLayout};
pub use index::prepare::{IndexInfo, IndexKind, Prepare};
pub use lattice::{Follower, Frame, Passage};
pub use map_file::MapFile;
pub use navmesh::{
    FlowStep, Location, MeshBuilder, MeshFlowField, MeshQuery, MeshRange, NavMesh, ObstacleId,
    PaintId, PolygonEdge, PolygonId, Portal, Ray, Up,
};
pub use query::{
    Algorithm, Answer, Cancel, Corners, Event, EventKind, Heuristic, Limits, Link, LinkTaken,
    MapKind, Moves, OptionGroup, OptionInfo, OptionValue, Options, Outcome, Points, Profile,
    Quality, Query, QueryOption, Reason, Stats, Support, ValueKind,
};
pub use replan::{FlowField, FlowMap};
pub use run::batch::paths;
pub use run::movement::{Movement, MovementMap, Neighbour};
pub use run::range::Range;
pub use run::scheduler::Scheduler;
pub use run::searcher::{Map, Searcher};
pub use run::stepping::Search;
pub use run::table::{cost_table, cost_table_with_quality};
pub use space::{FnSpace, Space, from_fn};
pub use terrain::{Cell, Terrain};
pub use util::monitor::Monitor;
pub use util::parallel::Workers;
pub use voxel::{Voxel, Voxels};
pub use watch::{PathWatcher, WatchMap};

/// The map of a [`Searcher`] and its kin when their type names none. It is declared here so that they
/// need not depend on grids.
type DefaultMap = Grid;

/// Runs the examples of the README and the guide.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../docs/prepared.md")]
#[doc = include_str!("../../../docs/changes.md")]
#[doc = include_str!("../../../docs/many-queries.md")]
#[doc = include_str!("../../../docs/explaining.md")]
#[doc = include_str!("../../../docs/navmeshes.md")]
#[doc = include_str!("../../../docs/guide/sizes.md")]
#[doc = include_str!("../../../docs/guide/terrain.md")]
#[doc = include_str!("../../../docs/guide/teleporters.md")]
#[doc = include_str!("../../../docs/guide/targets.md")]
#[doc = include_str!("../../../docs/guide/ranges.md")]
#[doc = include_str!("../../../docs/guide/hexes.md")]
#[doc = include_str!("../../../docs/guide/voxels.md")]
#[doc = include_str!("../../../docs/guide/natural.md")]
#[doc = include_str!("../../../docs/guide/costmaps.md")]
#[doc = include_str!("../../../docs/guide/routing.md")]
struct Docs;
