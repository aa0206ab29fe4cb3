//! Times wayfare beside its peers and prints Markdown tables.

mod baseline;
mod graphs;
mod grids;
mod plot;
mod prepared;
mod scaling;
mod timing;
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
    /// The same maps painted with terrain, prepared and not
    Terrain,
    /// Prepared graphs against the `fast_paths` crate, which takes minutes
    Graphs,
    /// Two threads against one
    Threads,
}

fn main() -> Result<(), wayfare_formats::Error> {
    let args = Args::parse();
    for table in &args.tables {
        match table {
            Table::Speed => grids::speed(&workloads::load(&args.maps)?)?,
            Table::Scaling => scaling::short_queries()?,
            Table::Prepared => prepared::speed(&workloads::load(&args.maps)?)?,
            Table::Terrain => {
                let painted = workloads::load(&args.maps)?.into_iter().map(workloads::painted);
                prepared::speed(&painted.collect::<Result<Vec<_>, _>>()?)?;
            }
            Table::Graphs => {
                let panels = graphs::speed()?;
                if let Some(file) = &args.plot {
                    std::fs::write(file, plot::svg(&panels))
                        .map_err(|error| wayfare_formats::Error::io(file, &error))?;
                }
            }
            Table::Threads => scaling::threads(&workloads::load(&args.maps)?[0])?,
        }
        println!();
    }
    Ok(())
}
