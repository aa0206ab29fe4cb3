//! The commands and their arguments.

mod costmap;
pub mod map;
pub mod query;
pub mod vehicle;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use wayfare_runtime::{Options, Point, Request};

use self::map::MapArgs;
use self::query::{
    ForCosts, ForDrive, ForFleet, ForFlow, ForInfo, ForKPaths, ForPrepare, ForRange, OptionFlags,
    QueryArgs,
};
use self::vehicle::VehicleArgs;

/// Finds paths on grids, hexes, voxels, graphs and navmeshes. Every answer says what is proven.
#[derive(Parser)]
#[command(
    name = "wayfare",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  wayfare path level.txt                          from the map's S to its G
  wayfare path level.txt --from 0,0 --to 9,4 --moves 4 --json
  wayfare path town.tmx --walls Houses --cost Mud=3 --from 2,2 --to 30,14
  wayfare path office.yaml --world --inflate 0.25 --from 1.5,2 --to 14,-3.2
  wayfare explain level.txt --via 4,7             why not that way?
  wayfare render level.txt -o search.gif --algorithm dijkstra,astar
  wayfare prepare arena.map -o arena.wayfare
  wayfare batch arena.wayfare arena.map.scen --threads 2
  wayfare compare arena.map arena.map.scen --algorithm astar,jps
  wayfare fleet depot.map depot.scen --agents 200 --seconds 5
  wayfare drive yard.txt --from 9,6,0 --to 40,20,90 --turning-radius 5 --footprint 4,2
  wayfare bake castle.glb -o castle.wayfare --radius 0.4
  wayfare path castle.wayfare --from 2,0,3 --to 40,6,18 --snap 1

Exit status: 0 found or done, 1 no path or a partial one, 2 bad input, 3 a budget ran out."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find one path, and draw it if the map is small
    #[command(after_help = PATH_HELP)]
    Path(PathCommandArgs),
    /// Say why a query has its answer: what a path pays for, or what is in the way
    #[command(after_help = PATH_HELP)]
    Explain(ExplainArgs),
    /// Draw a map with a search, a crowd's run, a fleet's plan or a vehicle's route, as a picture or an animation
    #[command(mut_arg("algorithm", |arg| {
        arg.value_name("A,B").help("The algorithm, or several to set side by side [default: auto]")
    }), mut_arg("turning_radius", |arg| {
        arg.conflicts_with_all(["steps", "show", "z"]).help("Draw the route of a vehicle with this turning radius, as for drive; --from and --to are then X,Y,DEG")
    }))]
    Render(RenderArgs),
    /// Run queries and edits in order, printing one JSON line for each
    #[command(after_help = STEPS_HELP)]
    Batch(BatchArgs),
    /// Run each algorithm beside Dijkstra: reachability, cost, nodes, time and memory
    #[command(after_help = STEPS_HELP, mut_arg("algorithm", |arg| {
        arg.value_name("A,B").help("The algorithms to compare [default: auto,astar,jps; on a navmesh auto,polyanya,corridor]")
    }))]
    Compare(CompareArgs),
    /// Plan paths for many agents together, so that no two collide
    #[command(after_help = FLEET_HELP, mut_arg("moves", |arg| {
        arg.help("The neighbours of a cell: 4, 8 or a hex layout such as hex-odd-r [default: 4, or the map's own hexes]")
    }), mut_arg("cost", |arg| {
        arg.help("Block a terrain class, as in w=blocked, or open it with any number: every move takes one step. Repeat it")
    }), mut_arg("max_memory", |arg| {
        arg.help("The most that the distances and the search for a first plan may take, such as 64MB [default: 1GiB for that search]")
    }))]
    Fleet(FleetArgs),
    /// Find a path that a car, a forklift or a tank can drive, from one pose to another
    #[command(after_help = DRIVE_HELP, mut_arg("turning_radius", |arg| arg.required(true)), mut_arg("within", |arg| {
        arg.help("How far from the goal the path may end [default: 0]")
    }), mut_arg("max_expansions", |arg| {
        arg.help("The most poses that the search may expand [default: 1000000]")
    }))]
    Drive(DriveArgs),
    /// Open the playground in a browser: paint a map, and watch the search step by step
    Play(PlayArgs),
    /// Save a map with indexes that answer queries in microseconds. Every command takes the result as MAP
    Prepare(PrepareArgs),
    /// Make a navmesh from level geometry, an outline with obstacles, or a grid
    #[command(mut_arg("map", |arg| {
        arg.value_name("LEVEL").help("An OBJ or glTF model, an outline in JSON, or a grid map")
    }))]
    Bake(BakeArgs),
    /// Write a map in another format, and say what that leaves out
    #[command(mut_arg("map", |arg| arg.value_name("IN").index(1)))]
    Convert(ConvertArgs),
    /// Print the cheapest cost from each of some points to each of others
    Costs(CostsArgs),
    /// List the k cheapest paths of a graph that visit no node twice
    #[command(after_help = "Exit status: 0 found, 1 no path, 2 bad input, 3 a budget ran out.")]
    KPaths(KPathsArgs),
    /// Print the cost and the next step toward the nearest goal, from every point that can reach one
    #[command(after_help = "Exit status: 0 done, 1 every goal is a wall or no --at reaches one, 2 bad input.", mut_arg("max_cost", |arg| {
        arg.help("Cover only the points within this cost of a goal")
    }))]
    Flow(FlowArgs),
    /// Print everything that can be reached for at most some cost
    #[command(after_help = "Exit status: 0 done, 1 the start is blocked or no --at is in range, 2 bad input.", mut_arg("max_cost", |arg| {
        arg.required(true).help("The most that a path may cost")
    }))]
    Range(RangeArgs),
    /// Say what was read from a map
    Info(InfoArgs),
    /// Print a script that lets a shell complete these commands and flags
    #[command(after_help = "In bash: source <(wayfare completions bash)")]
    Completions {
        /// The shell that will read it
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

const PATH_HELP: &str =
    "Exit status: 0 found, 1 no path or a partial one, 2 bad input, 3 a budget ran out.";
const DRIVE_HELP: &str = "\
Lengths are in cells, or in metres with --world. Cell x,y covers x to x+1 and y to y+1.

Exit status: 0 found, 1 no path, 2 bad input, 3 a budget ran out or the search was inconclusive.";
const FLEET_HELP: &str = r##"Each query is an agent. Edits before the first one change the map:
  {"set": "#", "at": [3, 1]}
  {"from": [0, 0], "to": [9, 4]}
  {"from": [9, 4], "to": [0, 0]}

Ctrl-C prints the best plan so far.
Exit status: 0 found, 1 there is no plan, 2 bad input, 3 the budget ran out before a first plan."##;
const STEPS_HELP: &str = r##"Steps, one per line. Options on a line override the command line's:
  {"from": [0, 0], "to": [9, 4], "moves": 4}
  {"from": [0, 0], "to_any": [[9, 4], [2, 7]], "cost": {"w": 5, "f": "blocked"}}
  {"set": "#", "at": [[3, 1], [3, 2]]}
  {"set": ".", "rect": [10, 10, 4, 4]}
  {"link": {"from": [0, 0], "to": [9, 0], "cost": 1}}
  {"unlink": {"from": [0, 0], "to": [9, 0]}}
  {"passage": {"from": [3, 1], "to": [4, 1], "state": "closed"}}
On a graph:
  {"from": "A", "to": "D", "arc_overlay": [{"from": "B", "to": "C", "cost": "blocked"}]}
On a navmesh:
  {"from": [0.5, 0, 2], "to": [9, 3, 4], "snap": 1}
  {"obstacle": {"id": "crate", "outline": [[2, 0, 2], [3, 0, 2], [3, 0, 3]], "margin": 0.5}}
  {"remove_obstacle": "crate"}
  {"paint": {"id": "fire", "outline": [[2, 0, 2], [6, 0, 2], [6, 0, 6]], "class": "f", "height": 2}}
  {"remove_paint": "fire"}
  {"remove_tile": [0, 1]}
  {"add_tiles": {"file": "world.wayfare", "tiles": [[0, 1]]}}
  {"raycast": {"from": [0.5, 0, 2], "to": [9, 0, 4]}}, and slide, closest, height and random_point
On a navmesh that was baked with --live:
  {"geometry": {"id": "rubble", "box": [[9, 0, 9], [21, 3, 10]]}}
  {"remove_geometry": "gate"}"##;

#[derive(Args)]
pub struct PathArgs {
    #[command(flatten)]
    pub map: MapArgs,
    #[command(flatten)]
    pub ends: EndsArgs,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub query: QueryArgs,
}

#[derive(Args)]
pub struct PathCommandArgs {
    /// On a graph with positions, print the answer as a GeoJSON feature that follows the streets
    #[arg(long, conflicts_with = "json")]
    pub geojson: bool,
    #[command(flatten)]
    pub path: PathArgs,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// Also say how much more the best route through this point costs
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub via: Option<String>,
    #[command(flatten)]
    pub path: PathArgs,
}

#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// Steps to draw in place of a search: the run of their agents, as for batch, or else one plan for their queries, as for fleet
    #[arg(conflicts_with_all = ["from", "to", "show", "z"])]
    pub steps: Option<PathBuf>,
    #[command(flatten)]
    pub ends: EndsArgs,
    /// The file to write: .png, .svg, or .gif for an animation
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// search (the path and the nodes looked at), path, regions, range, flow or map [default: search with two ends, range with --from and --max-cost, flow with --to]
    #[arg(long, value_name = "WHAT")]
    pub show: Option<String>,
    /// The most pixels along the map's longer side [default: 1024, or 640 side by side, for a run, a small plan or a vehicle's animation]
    #[arg(long, value_name = "PIXELS")]
    pub width: Option<u32>,
    /// The slice of voxels [default: the start's]
    #[arg(long, value_name = "Z", allow_hyphen_values = true)]
    pub z: Option<i32>,
    /// The line above the picture [default: the map's name]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    #[command(flatten)]
    pub planning: PlanningArgs,
    #[command(flatten)]
    pub vehicle: VehicleArgs,
    #[command(flatten)]
    pub query: QueryArgs,
}

#[derive(Args)]
#[command(next_help_heading = None)]
pub struct EndsArgs {
    /// The start: X,Y on a grid (column, then row from the top, from 0), X,Y,Z among voxels, X,Y on a flat navmesh, X,Y,Z on a 3D one, or on a graph a node's id or X,Y (longitude first) for the nearest node [default: the map's S]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// The goal; repeat it for whichever is cheapest [default: every G of the map]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub to: Vec<String>,
}

#[derive(Args)]
pub struct BatchArgs {
    /// Answer queries, rebake tiles and move agents on this many threads; the answers and their order are the same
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
    /// Also draw the comparison, as .png or .svg
    #[arg(short = 'o', long, value_name = "OUT")]
    pub plot: Option<PathBuf>,
    /// Print the comparison as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub steps: StepsArgs,
}

#[derive(Args)]
pub struct FleetArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// JSON Lines or a Moving AI scenario; - is standard input
    pub steps: PathBuf,
    #[command(flatten)]
    pub planning: PlanningArgs,
    /// Improve the plan for this long by the clock, which includes reading the map and writing the answer
    #[arg(long, value_name = "S", conflicts_with = "effort", allow_hyphen_values = true, help_heading = FLEET)]
    pub seconds: Option<f64>,
    /// Print the plan as JSON
    #[arg(long, help_heading = None)]
    pub json: bool,
    #[command(flatten)]
    pub flags: OptionFlags<ForFleet>,
}

#[derive(Args)]
pub struct DriveArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The start: a position, and a heading in degrees from +x toward +y
    #[arg(long, value_name = "X,Y,DEG", allow_hyphen_values = true, help_heading = None)]
    pub from: String,
    /// The goal, in the same form
    #[arg(long, value_name = "X,Y,DEG", allow_hyphen_values = true, help_heading = None)]
    pub to: String,
    /// Print the answer as JSON, with every pose of the path
    #[arg(long, help_heading = None)]
    pub json: bool,
    #[command(flatten)]
    pub vehicle: VehicleArgs,
    #[command(flatten)]
    pub flags: OptionFlags<ForDrive>,
}

const FLEET: &str = "Fleet";

#[derive(Args)]
pub struct PlanningArgs {
    /// The agents are this many queries, from the first [default: all]
    #[arg(long, value_name = "N", requires = "steps", value_parser = clap::value_parser!(u32).range(1..), help_heading = FLEET)]
    pub agents: Option<u32>,
    /// A budget that gives the same plan on every machine: 0 stops at the first plan, and each 1 more takes about a second [default: 1]
    #[arg(long, value_name = "E", requires = "steps", allow_hyphen_values = true, help_heading = FLEET)]
    pub effort: Option<f64>,
    /// Improve the plan on this many threads; an effort gives the same plan [default: 1]
    #[arg(long, value_name = "N", requires = "steps", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = FLEET)]
    pub threads: Option<u16>,
}

#[derive(Args)]
#[command(mut_arg("map", |arg| {
    arg.required(false).help("The grid, graph or navmesh to begin with, in any format that `path` takes")
}))]
// The flags that have a heading are those that say how to read the map.
#[command(mut_args(|arg| if arg.get_help_heading().is_some() { arg.requires("map") } else { arg }))]
pub struct PlayArgs {
    /// The port on 127.0.0.1 to serve on; 0 is any that is free [default: 8642 if it is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Print the address, and do not open a browser
    #[arg(long)]
    pub no_open: bool,
    /// Write the playground to this folder as a static site, and do not serve it
    #[arg(long, value_name = "DIR", conflicts_with = "port")]
    pub export: Option<PathBuf>,
    #[command(flatten)]
    pub map: Option<MapArgs>,
}

#[derive(Args)]
pub struct PrepareArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The .wayfare file to write
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Describe the result as JSON, as info does
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: OptionFlags<ForPrepare>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct BakeArgs {
    #[command(flatten)]
    pub level: MapArgs,
    /// The file to write: .wayfare, .obj, .glb, .gltf or, if it is flat, .mesh
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Describe the result as JSON, as info does
    #[arg(long)]
    pub json: bool,
    /// Give the faces of a material a terrain class, such as Water=w; repeat it. A material named area_w needs no flag
    #[arg(long, value_name = "MATERIAL=CLASS")]
    pub area: Vec<String>,
    /// Keep the level in the file, so that geometry steps can change it
    #[arg(long)]
    pub live: bool,
    /// Bake tiles on this many threads; the mesh is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,

    /// How far to keep from walls and ledges [default: 0.6; 0 for an outline or a grid]
    #[arg(long, alias = "agent-radius", value_name = "LENGTH", help_heading = "Agent")]
    pub radius: Option<f64>,
    /// The headroom that it needs [default: 2]
    #[arg(long, alias = "agent-height", value_name = "LENGTH", help_heading = "Agent")]
    pub height: Option<f64>,
    /// The highest step that it takes [default: 0.9]
    #[arg(long, aliases = ["agent-climb", "max-climb"], value_name = "LENGTH", help_heading = "Agent")]
    pub climb: Option<f64>,
    /// The steepest ground that it walks on [default: 45]
    #[arg(long, aliases = ["agent-slope", "max-slope"], value_name = "DEGREES", help_heading = "Agent")]
    pub slope: Option<f64>,
    /// Make links of class j off ledges up to this high [default: none]
    #[arg(long, value_name = "HEIGHT", help_heading = "Agent")]
    pub jump_down: Option<f64>,
    /// Make links of class j over gaps up to this wide [default: none]
    #[arg(long, value_name = "LENGTH", help_heading = "Agent")]
    pub jump_across: Option<f64>,

    /// The width of a voxel; smaller finds narrower gaps, and is slower [default: a third of the radius or the climb]
    #[arg(long, value_name = "LENGTH", help_heading = "Detail")]
    pub cell_size: Option<f64>,
    /// The height of a voxel, and how far the mesh may stray from the ground [default: half the cell size]
    #[arg(long, value_name = "LENGTH", help_heading = "Detail")]
    pub cell_height: Option<f64>,
    /// The width of a tile; smaller rebakes sooner, and gives more polygons [default: 128 cells]
    #[arg(long, value_name = "LENGTH", help_heading = "Detail")]
    pub tile_size: Option<f64>,
}

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The file to write: .wayfare; a grid as .txt .map .csv .tsv .json .npy .png .pgm .bmp or .yaml (ROS); a graph as .json .csv .tsv or .gr; voxels as .3dmap; a navmesh as .obj .glb .gltf or .mesh
    #[arg(value_name = "OUT", index = 2)]
    pub output: PathBuf,
    /// Write Nav2's value from 0 to 255 for each cell, in place of the map: as .npy .pgm .csv or .tsv
    #[arg(long, conflicts_with = "json")]
    pub costmap_values: bool,
    /// Describe the map as JSON, as info does, with what was lost
    #[arg(long)]
    pub json: bool,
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
    pub flags: OptionFlags<ForCosts>,
}

#[derive(Args)]
pub struct KPathsArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The start
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    pub from: String,
    /// The goal
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    pub to: String,
    /// The most paths to list
    #[arg(short, long, value_name = "N")]
    pub k: usize,
    /// Print the paths as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: OptionFlags<ForKPaths>,
}

#[derive(Args)]
pub struct FlowArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// A goal; repeat it for several [default: every G of the map]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub to: Vec<String>,
    /// List only this point, if it reaches a goal; repeat it for several [default: all; on a navmesh, its vertices]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub at: Vec<String>,
    /// Print {"cells": [{"at": ..., "cost": ..., "next": ...}, ...]}
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: OptionFlags<ForFlow>,
}

#[derive(Args)]
pub struct RangeArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// The start [default: the map's S]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// List only this point, if it is in range, and in JSON its path; repeat it for several [default: all; on a navmesh, the vertices of its outlines]
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub at: Vec<String>,
    /// Print {"cells": [{"at": ..., "cost": ..., "previous": ...}, ...]}, and on a navmesh "outlines"
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: OptionFlags<ForRange>,
}

#[derive(Args)]
pub struct InfoArgs {
    #[command(flatten)]
    pub map: MapArgs,
    /// Print the description as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: OptionFlags<ForInfo>,
}

impl PlanningArgs {
    pub fn is_given(&self) -> bool {
        self.agents.is_some() || self.effort.is_some() || self.threads.is_some()
    }
}

impl EndsArgs {
    pub fn request(&self, options: Options) -> Request {
        let goals = self.to.iter().map(|goal| Point::from(goal.as_str())).collect();
        Request::new(self.from.as_deref().map(Point::from), goals, options)
    }
}
