//! Lists the parts of a map that an export format cannot store.

use wayfare::{Costmap, Node, Up};

use super::benchmarks::each_voxel;
use crate::grids::image::grey;
use crate::map::ids::{Id, Ids};
use crate::map::{GraphMap, GridMap, Map};

/// The reach of a model that is opened without `--reach`.
const DEFAULT_REACH: f64 = 2.0;
const LINKS: &str = "the links";
const PASSAGES: &str = "the passages";
const INDEXES: &str = "the indexes";
const CLASSES: &str = "the terrain classes";

/// What is lost, and the flags to open the file with.
pub fn of(map: &Map, format: &str) -> (Vec<String>, Vec<String>) {
    let lost = match map {
        Map::Grid(map) => return of_grid(map, format),
        Map::Graph(map) => of_graph(map, format),
        Map::Voxels(map) => {
            let has_terrain = each_voxel(&map.voxels)
                .any(|voxel| !matches!(map.voxels.get(voxel), Some('.' | '#')));
            names_where([
                (LINKS, map.voxels.links().next().is_some()),
                (PASSAGES, map.voxels.has_passages()),
                ("the costs and terrain classes", has_terrain),
            ])
        }
        Map::Mesh(map) => {
            let has_classes =
                || map.mesh.polygons().any(|polygon| map.mesh.area(polygon) != Ok('.'));
            let lost = names_where([
                (LINKS, map.mesh.links().next().is_some()),
                (CLASSES, format == "mesh" && has_classes()),
                (INDEXES, !map.mesh.indexes().is_empty()),
                ("the objects of the live level", map.level.is_some()),
            ]);
            let reach = map.mesh.reach();
            let is_needed = reach > DEFAULT_REACH && map.mesh.flat().is_none();
            let (reach, is_z_up) = (format!("--reach {reach}"), map.mesh.up() == Up::Z);
            return (lost, names_where([(&reach, is_needed), ("--up z", is_z_up)]));
        }
    };
    (lost, Vec::new())
}

fn names_where<const N: usize>(all: [(&str, bool); N]) -> Vec<String> {
    all.into_iter().filter(|&(_, holds)| holds).map(|(text, _)| text.to_owned()).collect()
}

fn of_grid(
    GridMap { grid, axes, legend, moves, starts, goals, .. }: &GridMap,
    format: &str,
) -> (Vec<String>, Vec<String>) {
    let (is_text, is_ros) = (format == "txt", matches!(format, "yaml" | "yml"));
    let is_image = matches!(format, "png" | "pgm" | "bmp");
    let (classes, holds_costs) = (grid.classes(), format != "map" && !is_ros);
    let has_costs = classes.iter().any(|&(class, _)| class == '*' || ('2'..='9').contains(&class));
    let has_letters = classes.iter().any(|(class, _)| class.is_ascii_alphabetic());
    let has_names = legend
        .classes()
        .iter()
        .any(|class| class.cells > 0 && !(is_ros && class.has_name("unknown")));
    let is_rounded = || {
        let mut costs = axes.tiles().filter_map(|tile| grid.cost(axes.cell(tile)?));
        costs.any(|cost| 255.0 / f64::from(grey(Some(cost))) != cost)
    };
    let [x, y] = axes.tile([0, 0]);
    let shift = format!("the coordinates (cell 0,0 is the tile {x},{y})");
    let lost = names_where([
        ("the costs", has_costs && !holds_costs),
        (
            "the exact costs (each becomes 255 over a whole grey)",
            has_costs && is_image && is_rounded(),
        ),
        (CLASSES, (has_letters || has_names) && !is_text),
        ("the names of the terrain classes, and those of walls", has_names && is_text),
        ("the S and G marks", !(is_text || starts.is_empty() && goals.is_empty())),
        (&shift, axes.first() != [0, 0] && !axes.is_staggered()),
        ("the staggered coordinates (the grid is turned by 45 degrees)", axes.is_staggered()),
        ("the resolution and the origin", axes.pose().is_some() && !is_ros),
        ("the true walls and the radius that they were inflated by", grid.inflation() > 0.0),
        (
            "the settings and the masks of the costmap",
            grid.costmap().is_some_and(Costmap::is_graded),
        ),
        (LINKS, grid.links().next().is_some()),
        (PASSAGES, grid.has_passages()),
        (INDEXES, !grid.indexes().is_empty()),
    ]);
    let hexes = format!("--moves {}", moves.unwrap_or_default());
    let open_with = names_where([
        ("--cells costs", has_costs && is_image),
        (&hexes, moves.is_some()),
        ("--world", is_ros && axes.is_in_metres()),
    ]);
    (lost, open_with)
}

fn of_graph(GraphMap { graph, ids, geography, .. }: &GraphMap, format: &str) -> Vec<String> {
    let nodes = || 0..graph.node_count() as Node;
    let is_numbered = || {
        nodes().all(|node| matches!(ids.id(node), Id::Integer(id) if (1..=graph.node_count() as i64).contains(&id)))
    };
    let is_flat = || nodes().all(|node| graph.position(node).is_some_and(|[.., z]| z == 0.0));
    let is_respelled = || {
        let mut read_back = Ids::default();
        nodes().map(|node| ids.id(node).to_string()).any(|id| {
            let node = read_back.add_text(id.trim());
            read_back.id(node).to_string() != id
        })
    };
    let keeps_positions = format == "json" || format == "gr" && is_flat();
    names_where([
        ("the ids (the nodes are numbered in order, from 1)", format == "gr" && !is_numbered()),
        (
            "the spelling of some ids (spaces around them go, and 1.0 becomes 1)",
            matches!(format, "csv" | "tsv") && is_respelled(),
        ),
        ("the positions", graph.position(0).is_some() && !keeps_positions),
        (
            "the longitudes and latitudes (positions are metres from the middle of the network)",
            geography.origin.is_some() && keeps_positions,
        ),
        ("the coordinate reference system", geography.crs.is_some()),
        ("the bends of the streets", !geography.bends.is_empty()),
        ("the nodes' h", graph.h(0).is_some() && format != "json"),
        (INDEXES, !graph.indexes().is_empty()),
    ])
}
