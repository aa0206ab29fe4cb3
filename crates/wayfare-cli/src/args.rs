//! The commands and their arguments.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use serde_json::Value;
use wayfare_api::{Error, Options};
use wayfare_formats::{Map, OpenOptions};

use crate::output;

/// Finds paths on grids and graphs. Every answer says what is proven.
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

Exit status: 0 found or done, 1 no path, 2 bad input, 3 a budget ran out."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find one path, and draw it if the map is small
    #[command(after_help = "Exit status: 0 found, 1 no path, 2 bad input, 3 a budget ran out.")]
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
    /// Say what was read from a map
    Info(InfoArgs),
}

const STEPS_HELP: &str = r##"Steps, one per line. Options on a line override the command line's:
  {"from": [0, 0], "to": [9, 4], "moves": 4}
  {"set": "#", "at": [[3, 1], [3, 2]]}
  {"set": ".", "rect": [10, 10, 4, 4]}
  {"link": {"from": "a", "to": "b", "cost": 1}}
  {"unlink": {"from": "a", "to": "b"}}"##;

#[derive(Args)]
pub struct PathArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The start: X,Y on a grid (column, then row from the top, from 0), or a node's id [default: the map's S]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// The goal [default: the map's G]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub to: Option<String>,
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
    pub moves: MovesArgs,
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
    moves: MovesArgs,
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

#[derive(Args)]
pub struct MapArgs {
    /// A .wayfare file, a text grid, a table of numbers, node-link JSON, DIMACS .gr, or a Moving AI .map or .patch
    pub map: PathBuf,
    /// What a table's numbers mean: walls (not 0 is a wall) or costs (to enter; 0 or less is a wall)
    #[arg(long, value_name = "MEANING")]
    cells: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Moves on a grid")]
pub struct MovesArgs {
    /// 8, or 4 for no diagonals [default: 8]
    #[arg(long, value_name = "N")]
    moves: Option<String>,
    /// When a diagonal may cut a corner: never, one-side (one side cell is free) or always [default: never]
    #[arg(long, value_name = "RULE")]
    corners: Option<String>,
    /// The length of a diagonal move [default: sqrt(2)]
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    diagonal_cost: Option<String>,
}

/// Values stay text here: `Options` reads and checks them, as it does for a step.
#[derive(Args)]
pub struct QueryArgs {
    #[command(flatten)]
    moves: MovesArgs,

    /// auto (the fastest exact one), dijkstra, astar, jps, hub-labels (on a prepared map), dstar-lite (keeps its work across edits) or hpa (nearly cheapest, for large grids) [default: auto]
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
        let mut options = OpenOptions::default();
        if let Some(cells) = &self.cells {
            options = options.cells(cells.parse()?);
        }
        let map = wayfare_formats::open(&self.map, &options)?;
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

fn set_all(mut options: Options, named: &[(&str, &Option<String>)]) -> Result<Options, Error> {
    named.iter().try_for_each(|&(name, value)| options.set(name, &Value::from(value.clone())))?;
    Ok(options)
}

impl FlowArgs {
    pub fn options(&self) -> Result<Options, Error> {
        set_all(self.moves.options()?, &[("max_cost", &self.max_cost)])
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
        ];
        set_all(self.moves.options()?, &named)
    }
}
