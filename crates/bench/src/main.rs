//! Times wayfare beside its peers and prints Markdown tables.

mod baseline;
mod crowds;
mod detour;
mod edits;
mod graphs;
mod grids;
mod hpa;
mod hpa_peers;
mod loading;
mod mesh_workloads;
mod navmesh;
mod needs;
mod obstacles;
mod plot;
mod prepared;
mod scaling;
mod timing;
mod voxels;
mod workloads;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// Times wayfare beside its peers, on the public maps if WAYFARE_DATA is set.
#[derive(Parser)]
struct Args {
    /// The tables to print
    #[arg(default_values = ["speed", "scaling", "prepared"])]
    tables: Vec<Table>,
    /// The public maps whose names hold one of these, in place of the speed set; "" is all
    #[arg(long, value_delimiter = ',')]
    maps: Vec<String>,
    /// Paint the maps with patches of terrain
    #[arg(long)]
    terrain: bool,
    /// Leave the other libraries out of the `hpa` and `navmesh` tables
    #[arg(long)]
    no_peers: bool,
    /// Where the `graphs` table draws query time against preparation time, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// Each algorithm against the `pathfinding` crate
    Speed,
    /// A short query on small and large maps
    Scaling,
    /// Prepared grids against the `pathfinding` crate
    Prepared,
    /// Prepared graphs against the `fast_paths` crate, which takes minutes
    Graphs,
    /// Two threads against one
    Threads,
    /// Edits, and `auto` between them against the `pathfinding` crate
    Edits,
    /// D* Lite against fresh searches
    Replan,
    /// Hierarchical A* against the `pathfinding` crate and other libraries' hierarchies
    Hpa,
    /// Hierarchical A* on 16384x16384 cells, which takes minutes and 3 GB
    Huge,
    /// Flow fields against `pathfinding`'s `dijkstra_all`
    Flow,
    /// Ticks of 1 ms for 1,000 units
    Scheduler,
    /// Sizes, profiles, links and hexes against the `pathfinding` crate
    Needs,
    /// Voxel maps against the `pathfinding` crate, which takes minutes
    Voxels,
    /// Navmeshes against Detour and, with `--features polyanya`, the `polyanya` crate
    Navmesh,
    /// Adding and removing obstacles on navmeshes
    Obstacles,
    /// Opening large files of each format
    Loading,
}

fn main() -> Result<(), wayfare_formats::Error> {
    let args = Args::parse();
    let maps = || {
        let plain = workloads::load(&args.maps)?.into_iter();
        plain.map(if args.terrain { workloads::painted } else { Ok }).collect::<Result<Vec<_>, _>>()
    };
    for table in &args.tables {
        match table {
            Table::Speed => grids::speed(&maps()?)?,
            Table::Scaling => scaling::short_queries()?,
            Table::Prepared => prepared::speed(&maps()?)?,
            Table::Graphs => {
                let panels = graphs::speed()?;
                if let Some(file) = &args.plot {
                    std::fs::write(file, plot::svg(&panels))
                        .map_err(|error| wayfare_formats::Error::io(file, &error))?;
                }
            }
            Table::Threads => scaling::threads(&maps()?[0])?,
            Table::Edits => edits::speed(&maps()?)?,
            Table::Replan => edits::replanning(&maps()?)?,
            Table::Hpa => hpa::speed(&maps()?, !args.no_peers),
            Table::Needs => needs::speed(&maps()?)?,
            Table::Voxels => voxels::speed(&args.maps)?,
            Table::Navmesh => navmesh::speed(&mesh_workloads::load(&args.maps)?, !args.no_peers)?,
            Table::Obstacles => obstacles::speed(&args.maps)?,
            Table::Loading => loading::speed()?,
            Table::Huge => hpa::huge()?,
            Table::Flow => crowds::flows(&maps()?)?,
            Table::Scheduler => crowds::scheduler(&maps()?)?,
        }
        println!();
    }
    Ok(())
}
