//! The commands and their arguments.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use serde_json::Value;
use wayfare_api::{Error, Options};
use wayfare_formats::{Map, OpenOptions};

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
  wayfare batch arena.map arena.map.scen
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
    /// Say what was read from a map
    Info(InfoArgs),
}

const STEPS_HELP: &str = r##"Steps, one per line. Options on a line override the command line's:
  {"from": [0, 0], "to": [9, 4], "moves": 4}
  {"set": "#", "at": [[3, 1], [3, 2]]}
  {"set": ".", "rect": [10, 10, 4, 4]}"##;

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
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct InfoArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// Print the description as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rule: RuleArgs,
}

#[derive(Args)]
pub struct MapArgs {
    /// A text grid, a table of numbers, node-link JSON, DIMACS .gr, or a Moving AI .map or .patch
    pub map: PathBuf,
    /// What a table's numbers mean: walls (not 0 is a wall) or costs (to enter; 0 or less is a wall)
    #[arg(long, value_name = "MEANING")]
    cells: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Moves on a grid")]
pub struct RuleArgs {
    /// 8, or 4 for no diagonals [default: 8]
    #[arg(long, value_name = "N")]
    pub moves: Option<String>,
    /// When a diagonal may cut a corner: never, one-side (one side cell is free) or always [default: never]
    #[arg(long, value_name = "RULE")]
    pub corners: Option<String>,
}

/// Values stay text here: `Options` reads and checks them, as it does for a step.
#[derive(Args)]
pub struct QueryArgs {
    #[command(flatten)]
    rule: RuleArgs,
    /// The length of a diagonal move [default: sqrt(2)]
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    diagonal_cost: Option<String>,

    /// auto (the fastest exact one), dijkstra, astar or jps [default: auto]
    #[arg(long, value_name = "NAME", help_heading = "Search")]
    pub algorithm: Option<String>,
    /// auto (never overestimates), zero, manhattan, octile, chebyshev, euclidean or given (the nodes' h); several, with commas, mean their maximum [default: auto]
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
    /// Run in steps of this many expansions; the answer is the same
    #[arg(long, value_name = "N", allow_hyphen_values = true, help_heading = "Budgets")]
    slice: Option<String>,
}

impl MapArgs {
    pub fn open(&self) -> Result<Map, Error> {
        let mut options = OpenOptions::default();
        if let Some(cells) = &self.cells {
            options = options.cells(cells.parse()?);
        }
        wayfare_formats::open(&self.map, &options)
    }
}

impl QueryArgs {
    pub fn options(&self) -> Result<Options, Error> {
        let mut options = self.options_but_algorithm()?;
        options.set("algorithm", &self.algorithm.clone().into())?;
        Ok(options)
    }

    pub fn options_but_algorithm(&self) -> Result<Options, Error> {
        let mut options = Options::default();
        for (name, value) in [
            ("moves", &self.rule.moves),
            ("corners", &self.rule.corners),
            ("diagonal_cost", &self.diagonal_cost),
            ("heuristic", &self.heuristic),
            ("weight", &self.weight),
            ("points", &self.points),
            ("trace", &self.trace),
            ("max_cost", &self.max_cost),
            ("max_expansions", &self.max_expansions),
            ("max_memory", &self.max_memory),
            ("slice", &self.slice),
        ] {
            options.set(name, &Value::from(value.clone()))?;
        }
        Ok(options)
    }
}
