//! The query options that several commands share.

use clap::Args;
use serde_json::Value;
use wayfare_api::{Error, Options, TraceFormat};

#[derive(Args)]
#[command(next_help_heading = "Moves on a grid")]
pub struct MovesArgs {
    /// 8, 4, hex-odd-r, hex-even-r, hex-odd-q, hex-even-q or any (angle); among voxels 26, 18, 6 or any, or 8 or 4 to keep to one floor [default: 8, 26 or the map's own hexes]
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
    /// What a terrain class costs this unit, such as w=5 or f=blocked; it may be a layer, a value or a colour of the map; repeat it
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
    /// Write the search's events to this file
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    trace: Option<String>,
    /// jsonl, table (a row for each pop) or posthoc (for that visualiser); without --trace, path and explain print it [default: jsonl]
    #[arg(long, value_name = "FORMAT", help_heading = "Search")]
    trace_format: Option<String>,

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

    pub fn trace_format(&self) -> Result<Option<TraceFormat>, Error> {
        self.trace_format.as_deref().map(str::parse).transpose()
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
