//! The commands and their arguments.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use wayfare_api::{Error, Options};

use crate::flags::{MapArgs, MovesArgs, QueryArgs, UnitArgs, set_all};

/// Finds paths on grids, hexes, voxels and graphs. Every answer says what is proven.
#[derive(Parser)]
#[command(
    name = "wayfare",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  wayfare path level.txt                          from the map's S to its G
  wayfare path level.txt --from 0,0 --to 9,4 --moves 4 --json
  wayfare prepare arena.map -o arena.wayfare
  wayfare batch arena.wayfare arena.map.scen --threads 2
  wayfare compare arena.map arena.map.scen --algorithm astar,jps

Exit status: 0 found or done, 1 no path or a partial one, 2 bad input, 3 a budget ran out."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find one path, and draw it if the map is small
    #[command(
        after_help = "Exit status: 0 found, 1 no path or a partial one, 2 bad input, 3 a budget ran out."
    )]
    Path(PathArgs),
    /// Run queries and edits in order, printing one JSON line for each
    #[command(after_help = STEPS_HELP)]
    Batch(BatchArgs),
    /// Run each algorithm beside Dijkstra: reachability, cost, nodes, time and memory
    #[command(after_help = STEPS_HELP, mut_arg("algorithm", |arg| {
        arg.value_name("A,B").help("The algorithms to compare [default: auto,astar,jps]")
    }))]
    Compare(CompareArgs),
    /// Save a map with indexes that answer queries in microseconds. Every command takes the result as MAP
    Prepare(PrepareArgs),
    /// Print the cheapest cost from each of some points to each of others
    Costs(CostsArgs),
    /// Print the cost and the next step toward the nearest goal, from every point that can reach one
    #[command(after_help = "Exit status: 0 done, 1 every goal is a wall, 2 bad input.")]
    Flow(FlowArgs),
    /// Print everything that can be reached for at most some cost
    #[command(after_help = "Exit status: 0 done, 1 the start is blocked, 2 bad input.")]
    Range(RangeArgs),
    /// Say what was read from a map
    Info(InfoArgs),
}

const STEPS_HELP: &str = r##"Steps, one per line. Options on a line override the command line's:
  {"from": [0, 0], "to": [9, 4], "moves": 4}
  {"from": [0, 0], "to_any": [[9, 4], [2, 7]], "cost": {"w": 5, "f": "blocked"}}
  {"set": "#", "at": [[3, 1], [3, 2]]}
  {"set": ".", "rect": [10, 10, 4, 4]}
  {"link": {"from": [0, 0], "to": [9, 0], "cost": 1}}
  {"unlink": {"from": [0, 0], "to": [9, 0]}}
  {"passage": {"from": [3, 1], "to": [4, 1], "state": "closed"}}"##;

#[derive(Args)]
pub struct PathArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The start: X,Y on a grid (column, then row from the top, from 0), X,Y,Z among voxels, or a node's id [default: the map's S]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// The goal; repeat it for whichever is cheapest [default: every G of the map]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub to: Vec<String>,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub query: QueryArgs,
}

#[derive(Args)]
pub struct BatchArgs {
    /// Answer queries on this many threads; the answers and their order are the same
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: u16,
    #[command(flatten)]
    pub steps: StepsArgs,
}

#[derive(Args)]
pub struct StepsArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// JSON Lines or a Moving AI scenario; - is standard input
    pub steps: PathBuf,
    #[command(flatten)]
    pub query: QueryArgs,
}

#[derive(Args)]
pub struct CompareArgs {
    /// Print the comparison as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub steps: StepsArgs,
}

#[derive(Args)]
pub struct PrepareArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The .wayfare file to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The most that the indexes may take, in bytes or as a size [default: 256MB]
    #[arg(long, value_name = "BYTES", allow_hyphen_values = true)]
    pub max_index_memory: Option<String>,
    /// Describe the result as JSON, as info does
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub moves: MovesArgs,
}

#[derive(Args)]
pub struct CostsArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// A row of the table; repeat it
    #[arg(long, value_name = "POINT", required = true, allow_hyphen_values = true)]
    pub from: Vec<String>,
    /// A column; repeat it [default: the same points as --from]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub to: Vec<String>,
    /// Print {"costs": [[...], ...]}, with null where there is no path
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub unit: UnitArgs,
}

#[derive(Args)]
pub struct FlowArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// A goal; repeat it for several [default: every G of the map]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub to: Vec<String>,
    /// Cover only the points within this cost of a goal
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    max_cost: Option<String>,
    /// Print {"cells": [{"at": ..., "cost": ..., "next": ...}, ...]}
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    unit: UnitArgs,
}

#[derive(Args)]
pub struct RangeArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The start [default: the map's S]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// The most that a path may cost
    #[arg(long, value_name = "COST", required = true, allow_hyphen_values = true)]
    max_cost: Option<String>,
    /// Print {"cells": [{"at": ..., "cost": ..., "previous": ...}, ...]}
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    unit: UnitArgs,
}

#[derive(Args)]
pub struct InfoArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// Print the description as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub moves: MovesArgs,
}

impl RangeArgs {
    pub fn options(&self) -> Result<Options, Error> {
        set_all(self.unit.options()?, &[("max_cost", &self.max_cost)])
    }
}

impl FlowArgs {
    pub fn options(&self) -> Result<Options, Error> {
        set_all(self.unit.options()?, &[("max_cost", &self.max_cost)])
    }
}
