//! The tables of the performance page: the settings of each, and the code that measures it.

mod baking;
mod crowd_orders;
mod crowds;
mod edits;
mod fleets;
mod floors;
mod graphs;
mod grids;
mod hpa;
mod loading;
mod many_queries;
mod navmesh;
mod obstacles;
mod options;
mod overlays;
mod prepared;
mod preparing;
mod rts;
mod scaling;
mod terrain;
mod true_costs;
mod vehicles;
mod voxels;
mod watching;

use std::fmt;

use clap::ValueEnum;
use wayfare_formats::Error;

use self::prepared::Mean;
use crate::report::Markdown;
use crate::workloads;

const USUAL_GRIDS: &[&str] = &[
    "brc202d",
    "Aftershock",
    "AR0011SR",
    "maze512-4-0",
    "16room_000",
    "Berlin_0_512",
    "random512-10-0",
];
const LARGE_GRIDS: &[&str] = &["maze-1550-15", "random-1550-33", "room-1550-155", "scene_mp_2p_01"];

#[derive(Clone, Copy, ValueEnum)]
pub enum Table {
    /// Each algorithm against the `pathfinding` crate
    Speed,
    /// A short query on small and large maps
    Scaling,
    /// Prepared grids against the `pathfinding` crate
    Prepared,
    /// The same on large grids
    PreparedLarge,
    /// The same on grids with terrain
    PreparedTerrain,
    /// Patches and smooth terrain against the `pathfinding` crate, unprepared and with edits
    Terrain,
    /// The nearest of 500 goals that lie together
    Stockpile,
    /// Prepared graphs against the `fast_paths` crate, which takes minutes
    Graphs,
    /// A prepared graph after edits, and with several goals
    EditedGraph,
    /// The time of `prepare` on maps that differ ten times in size
    Preparing,
    /// Two threads against one
    Threads,
    /// Edits, and `auto` between them against the `pathfinding` crate
    Edits,
    /// D* Lite against fresh searches
    Replan,
    /// Hierarchical A* against the `pathfinding` crate and other libraries' hierarchies
    Hpa,
    /// Hierarchical A* on grids with terrain
    HpaTerrain,
    /// Hierarchical A* on 16384x16384 cells, which takes minutes and 3 GB
    Huge,
    /// Flow fields against `pathfinding`'s `dijkstra_all`
    Flow,
    /// Flow fields, ranges and searches with an overlay against those without
    Overlays,
    /// A watcher of paths against walking them all
    Watching,
    /// Ticks of 1 ms for 1,000 units
    Scheduler,
    /// 1,000 units of three sizes on terrain that changes, in frames of 2 ms
    Rts,
    /// Crowds in a circle, a corridor and a door, and at one goal
    Crowds,
    /// A crowd's ticks against DetourCrowd and the `landmass` crate
    CrowdSpeed,
    /// The longest call when 1,000 agents are ordered across terrain that changes
    CrowdOrders,
    /// First plans and better ones for fleets on the public maps, which takes two minutes
    Fleets,
    /// The steps of lifelong fleets
    Lifelong,
    /// A forklift against OMPL's RRT*, which takes a minute
    Vehicles,
    /// Sizes, profiles, links and hexes against the `pathfinding` crate
    Needs,
    /// Voxel maps against the `pathfinding` crate. `--maps A1` picks a large one, which takes minutes
    Voxels,
    /// Ten floors as voxels against the same side by side in a grid
    Floors,
    /// Prepared voxels against unprepared ones, in buildings and caves
    PreparedVoxels,
    /// Navmeshes against Detour and, with `--features polyanya`, the `polyanya` crate
    Navmesh,
    /// Slopes, roads and mud against Detour
    TrueCosts,
    /// Adding and removing obstacles on navmeshes
    Obstacles,
    /// Baking and rebaking against Recast, and random points
    Baking,
    /// Opening large files of each format
    Loading,
}

/// What a table is measured on.
#[derive(PartialEq)]
pub struct Settings {
    /// A map is used if its name contains one of these.
    pub maps: Vec<String>,
    /// The most queries to ask on each grid.
    pub rows: usize,
    /// Whether the grids are painted with patches of terrain.
    pub terrain: bool,
    /// Whether other libraries are timed, in the tables where they are optional.
    pub peers: bool,
}

impl fmt::Display for Settings {
    /// The flags that give these settings.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terrain = if self.terrain { " --terrain" } else { "" };
        let peers = if self.peers { "" } else { " --no-peers" };
        write!(f, "`--maps \"{}\" --rows {}{terrain}{peers}`", self.maps.join(","), self.rows)
    }
}

impl Table {
    /// Its name on the command line and in the page's markers.
    pub fn name(self) -> String {
        self.to_possible_value().expect("no table is hidden").get_name().into()
    }

    /// The settings that the page describes.
    pub fn settings(self) -> Settings {
        let on = |maps: &[&str], rows| Settings {
            maps: maps.iter().map(|&name| name.into()).collect(),
            rows,
            terrain: false,
            peers: true,
        };
        match self {
            Self::Speed | Self::Prepared | Self::Needs => on(USUAL_GRIDS, 1000),
            Self::Edits | Self::Replan | Self::Hpa | Self::Flow => on(USUAL_GRIDS, 200),
            Self::Terrain => on(USUAL_GRIDS, 200),
            Self::Stockpile => Settings { terrain: true, ..on(&["brc202d", "Berlin_0_512"], 100) },
            Self::Overlays => on(&["16room_000", "Berlin_0_512"], 100),
            Self::Watching => on(&["brc202d", "16room_000", "Berlin_0_512"], 1000),
            Self::PreparedLarge => on(LARGE_GRIDS, 50),
            Self::PreparedTerrain => Settings { terrain: true, ..on(USUAL_GRIDS, 200) },
            Self::HpaTerrain => Settings { terrain: true, peers: false, ..on(USUAL_GRIDS, 200) },
            Self::Rts => Settings { terrain: true, ..on(&["Aftershock"], 1) },
            Self::Floors => on(&["brc202d", "16room_000", "Berlin_0_512"], 50),
            Self::Threads => on(&["brc202d"], 1000),
            Self::Scheduler => on(&["brc202d", "maze512-4-0", "16room_000"], 1000),
            // The tables below do not use `rows`. The name "" matches every map.
            Self::Voxels => on(&["Simple", "Complex", "DB1"], 1000),
            Self::Scaling
            | Self::Crowds
            | Self::CrowdSpeed
            | Self::CrowdOrders
            | Self::Fleets
            | Self::Lifelong
            | Self::Vehicles
            | Self::Graphs
            | Self::EditedGraph
            | Self::Preparing
            | Self::PreparedVoxels
            | Self::Huge
            | Self::Navmesh
            | Self::TrueCosts
            | Self::Obstacles
            | Self::Baking
            | Self::Loading => on(&[""], 1000),
        }
    }

    pub fn measure(self, settings: &Settings, out: &mut Markdown) -> Result<(), Error> {
        let Settings { ref maps, rows, terrain, peers } = *settings;
        let grids = || {
            let plain = workloads::grids::load(maps, rows)?.into_iter();
            let paint =
                |plain| if terrain { workloads::grids::with_terrain(&plain) } else { Ok(plain) };
            plain.map(paint).collect::<Result<Vec<_>, _>>()
        };
        match self {
            Self::Speed => grids::speed(out, &grids()?)?,
            Self::Scaling => scaling::short_queries(out)?,
            Self::Prepared => prepared::speed(out, &grids()?, Mean::WithoutNoise)?,
            Self::PreparedLarge | Self::PreparedTerrain => {
                prepared::speed(out, &grids()?, Mean::OfAll)?
            }
            Self::Terrain => terrain::speed(out, &grids()?)?,
            Self::Stockpile => terrain::stockpile(out, &grids()?)?,
            Self::Graphs => graphs::speed(out)?,
            Self::EditedGraph => preparing::edited_graph(out)?,
            Self::Preparing => preparing::scaling(out)?,
            Self::Threads => scaling::threads(out, &grids()?[0])?,
            Self::Edits => edits::speed(out, &grids()?)?,
            Self::Replan => edits::replanning(out, &grids()?)?,
            Self::Hpa | Self::HpaTerrain => hpa::speed(out, &grids()?, peers),
            Self::Huge => hpa::huge(out)?,
            Self::Overlays => overlays::slowdown(out, &grids()?),
            Self::Watching => watching::speed(out, &grids()?)?,
            Self::Flow => many_queries::flow_fields(out, &grids()?)?,
            Self::Scheduler => many_queries::scheduler(out, &grids()?)?,
            Self::Rts => rts::orders(out, &grids()?)?,
            Self::Crowds => crowds::scenes(out)?,
            Self::CrowdSpeed => crowds::speed(out, peers)?,
            Self::CrowdOrders => crowd_orders::spikes(out)?,
            Self::Fleets => fleets::plans(out, maps)?,
            Self::Lifelong => fleets::lifelong(out, maps)?,
            Self::Vehicles => vehicles::speed(out, peers)?,
            Self::Needs => options::speed(out, &grids()?)?,
            Self::Voxels => voxels::speed(out, maps)?,
            Self::Floors => floors::speed(out, &grids()?)?,
            Self::PreparedVoxels => voxels::prepared(out)?,
            Self::Navmesh => navmesh::speed(out, &workloads::meshes::load(maps)?, peers)?,
            Self::TrueCosts => true_costs::speed(out, peers)?,
            Self::Obstacles => obstacles::speed(out, maps)?,
            Self::Baking => baking::speed(out, &workloads::levels::load(maps)?, peers)?,
            Self::Loading => loading::speed(out)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::Page;

    #[test]
    fn performance_page_has_a_place_for_every_table() {
        let text = include_str!("../../../../docs/performance.md");
        let names = Table::value_variants().iter().map(|table| table.name());
        assert_eq!(Page::new(text.into(), names).err(), None);
    }
}
