//! Times wayfare beside its peers and prints Markdown tables.

mod baseline;
mod grids;
mod scaling;
mod timing;
mod workloads;

use clap::{Parser, ValueEnum};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// Times wayfare beside its peers, on the public maps if WAYFARE_DATA is set.
#[derive(Parser)]
struct Args {
    /// The tables to print
    #[arg(default_values = ["speed", "scaling"])]
    tables: Vec<Table>,
    /// The public maps whose names hold one of these, in place of the speed set; "" is all
    #[arg(long, value_delimiter = ',')]
    maps: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// Each algorithm against the `pathfinding` crate
    Speed,
    /// A short query on small and large maps
    Scaling,
}

fn main() -> Result<(), wayfare_formats::Error> {
    let args = Args::parse();
    for table in &args.tables {
        match table {
            Table::Speed => grids::speed(&workloads::load(&args.maps)?)?,
            Table::Scaling => scaling::short_queries()?,
        }
        println!();
    }
    Ok(())
}
