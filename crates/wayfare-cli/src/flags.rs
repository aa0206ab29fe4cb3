//! The arguments that several commands share.

use std::path::PathBuf;

use clap::Args;
use serde_json::Value;
use wayfare_api::{Edit, Error, Options};
use wayfare_formats::{Level, Map, OpenOptions};

use crate::output;

#[derive(Args)]
pub struct MapArgs {
    /// A .wayfare file, a text grid, a table of numbers, node-link JSON, DIMACS .gr, a Moving AI .map, .3dmap or .patch, or a navmesh in .mesh, OBJ or glTF
    pub map: PathBuf,
    /// What a table's numbers mean: walls (not 0 is a wall) or costs (to enter; 0 or less is a wall)
    #[arg(long, value_name = "MEANING")]
    cells: Option<String>,
    /// On a navmesh in OBJ or glTF, how far above or below a floor a point may be [default: 2]
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true)]
    reach: Option<f64>,
    /// Add a one-way link, such as a teleporter: 0,0:9,0:1; repeat it
    #[arg(long, value_name = "FROM:TO:COST", allow_hyphen_values = true)]
    link: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Moves on a grid")]
pub struct MovesArgs {
    /// 8, 4, hex-odd-r, hex-even-r, hex-odd-q, hex-even-q or any (angle); among voxels 26, 18, 6 or any, or 8 or 4 to keep to one floor [default: 8 or 26]
    #[arg(long, value_name = "WHICH")]
    moves: Option<String>,
    /// When a diagonal may cut a corner: never, one-side (one side cell is free) or always [default: never]
    #[arg(long, value_name = "RULE")]
    corners: Option<String>,
    /// The length of a diagonal move [default: sqrt(2)]
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    diagonal_cost: Option<String>,
}

#[derive(Args)]
pub struct UnitArgs {
    #[command(flatten)]
    moves: MovesArgs,
    /// The unit covers NxN cells, and its point is the top-left one [default: 1]
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = "Unit")]
    size: Option<String>,
    /// What a terrain class costs this unit, such as w=5 or f=blocked; repeat it
    #[arg(long, value_name = "CLASS=COST", help_heading = "Unit")]
    cost: Vec<String>,
}

/// Values stay text here: `Options` reads and checks them, as it does for a step.
#[derive(Args)]
pub struct QueryArgs {
    #[command(flatten)]
    unit: UnitArgs,

    /// Arrive at any free point at most this far from the goal, which may be blocked [default: 0]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, help_heading = "Goal")]
    within: Option<String>,
    /// If the goal cannot be reached, go to the reachable point that is closest to it
    #[arg(long, help_heading = "Goal")]
    nearest: bool,
    /// On a navmesh, move each end to the closest point of the mesh within this distance
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, help_heading = "Goal")]
    snap: Option<String>,

    /// auto (the fastest exact one), dijkstra, astar, jps, hub-labels (on a prepared map), dstar-lite (keeps its work across edits) or hpa (nearly cheapest, for large grids); on a navmesh polyanya (exact) or corridor (nearly shortest) [default: auto]
    #[arg(long, value_name = "NAME", help_heading = "Search")]
    pub algorithm: Option<String>,
    /// auto (never overestimates), zero, manhattan, octile, chebyshev, euclidean, given (the nodes' h) or landmarks (on a prepared map); several, with commas, mean their maximum [default: auto]
    #[arg(long, value_name = "NAMES", help_heading = "Search")]
    heuristic: Option<String>,
    /// Accept a path up to this many times the cheapest, to find it sooner [default: 1]
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true, help_heading = "Search")]
    weight: Option<String>,
    /// The points to list: cells, corners (turning points only) or none [default: cells]
    #[arg(long, value_name = "WHICH", help_heading = "Search")]
    points: Option<String>,
    /// Add waypoints: straight legs that cross no wall, and no dearer ground than the path
    #[arg(long, help_heading = "Search")]
    smooth: bool,
    /// Write the search's events to this file, as JSON Lines
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    trace: Option<String>,

    /// Accept only a path that costs at most this
    #[arg(long, value_name = "COST", allow_hyphen_values = true, help_heading = "Budgets")]
    max_cost: Option<String>,
    /// Stop, incomplete, after expanding this many nodes
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = "Budgets")]
    max_expansions: Option<String>,
    /// Stop, incomplete, once the search uses more than this, such as 65536 or 64MB
    #[arg(long, value_name = "BYTES", allow_hyphen_values = true, help_heading = "Budgets")]
    max_memory: Option<String>,
    /// Run in steps of at most this many expansions; the answer is the same
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = "Budgets")]
    slice: Option<String>,
}

impl MapArgs {
    pub fn open(&self) -> Result<Map, Error> {
        self.complete(wayfare_formats::open(&self.map, &self.options()?)?)
    }

    pub fn open_level(&self) -> Result<Level, Error> {
        wayfare_formats::open_level(&self.map, &self.options()?)
    }

    fn options(&self) -> Result<OpenOptions, Error> {
        let options = self.reach.into_iter().fold(OpenOptions::default(), OpenOptions::reach);
        Ok(if let Some(cells) = &self.cells { options.cells(cells.parse()?) } else { options })
    }

    /// Adds the links, and warns of what the file held that is not in use.
    pub fn complete(&self, mut map: Map) -> Result<Map, Error> {
        self.link.iter().try_for_each(|link| Edit::link(link)?.apply(&mut map))?;
        for index in map.set_aside() {
            output::warn(format_args!(
                "{}: the index {index} is not one that this release knows, and was set aside; prepare the map again for full speed",
                self.map.display()
            ));
        }
        Ok(map)
    }
}

impl MovesArgs {
    pub fn options(&self) -> Result<Options, Error> {
        let named = [
            ("moves", &self.moves),
            ("corners", &self.corners),
            ("diagonal_cost", &self.diagonal_cost),
        ];
        set_all(Options::default(), &named)
    }
}

pub fn set_all(mut options: Options, named: &[(&str, &Option<String>)]) -> Result<Options, Error> {
    named.iter().try_for_each(|&(name, value)| options.set(name, &Value::from(value.clone())))?;
    Ok(options)
}

impl UnitArgs {
    pub fn options(&self) -> Result<Options, Error> {
        set_all(
            self.moves.options()?,
            &[("size", &self.size), ("cost", &Some(self.cost.join(",")))],
        )
    }
}

impl QueryArgs {
    pub fn options(&self) -> Result<Options, Error> {
        set_all(self.options_but_algorithm()?, &[("algorithm", &self.algorithm)])
    }

    pub fn options_but_algorithm(&self) -> Result<Options, Error> {
        let named = [
            ("heuristic", &self.heuristic),
            ("weight", &self.weight),
            ("points", &self.points),
            ("trace", &self.trace),
            ("max_cost", &self.max_cost),
            ("max_expansions", &self.max_expansions),
            ("max_memory", &self.max_memory),
            ("slice", &self.slice),
            ("within", &self.within),
            ("snap", &self.snap),
            ("nearest", &Some(self.nearest.to_string())),
            ("smooth", &Some(self.smooth.to_string())),
        ];
        set_all(self.unit.options()?, &named)
    }
}
