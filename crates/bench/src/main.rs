//! Times wayfare beside its peers, and prints the tables of `docs/performance.md` or writes them into it.

mod peers;
mod report;
mod tables;
mod timing;
mod workloads;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use crate::report::{Markdown, Page, plot};
use crate::tables::{Settings, Table};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// Times wayfare beside its peers, on the public maps if WAYFARE_DATA is set.
#[derive(Parser)]
struct Args {
    /// The tables to measure
    #[arg(default_values = ["speed", "scaling", "prepared"])]
    tables: Vec<Table>,
    /// Measure every table
    #[arg(long, conflicts_with = "tables")]
    all: bool,
    /// Replace the measured tables in this page, and update its summary and its plot
    #[arg(long, value_name = "PAGE")]
    write: Option<PathBuf>,
    /// Use the public maps whose names contain one of these, not the table's own; "" is all
    #[arg(long, value_delimiter = ',')]
    maps: Vec<String>,
    /// The most rows to take from each grid's scenario file [default: the table's own]
    #[arg(long)]
    rows: Option<NonZeroUsize>,
    /// Paint the grids with patches of terrain
    #[arg(long)]
    terrain: bool,
    /// Leave the other libraries out of the `hpa`, `navmesh`, `baking` and `vehicles` tables
    #[arg(long)]
    no_peers: bool,
    /// Where the `graphs` table draws query time against preparation time, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl Args {
    /// A table's own settings, with the flags applied.
    fn settings(&self, table: Table) -> Settings {
        let own = table.settings();
        Settings {
            maps: if self.maps.is_empty() { own.maps } else { self.maps.clone() },
            rows: self.rows.map_or(own.rows, NonZeroUsize::get),
            terrain: own.terrain || self.terrain,
            peers: own.peers && !self.no_peers,
        }
    }

    fn plot_file(&self) -> Option<PathBuf> {
        let beside_page = self.write.as_ref().map(|page| page.with_file_name("preparation.svg"));
        self.plot.clone().or(beside_page)
    }
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> Result<(), Box<dyn std::error::Error>> {
    let tables = if args.all { Table::value_variants() } else { &args.tables };
    let in_file =
        |file: &Path, error: &dyn std::fmt::Display| format!("{}: {error}", file.display());
    let save =
        |file: &Path, text: &str| std::fs::write(file, text).map_err(|error| in_file(file, &error));

    // A table can take minutes, so a page that has no place for one is refused first.
    let mut page = None;
    if let Some(file) = &args.write {
        let text = std::fs::read_to_string(file).map_err(|error| in_file(file, &error))?;
        let names = tables.iter().map(|table| table.name());
        page = Some((file, Page::new(text, names).map_err(|error| in_file(file, &error))?));
    }

    for &table in tables {
        let (settings, mut out) = (args.settings(table), Markdown::default());
        table.measure(&settings, &mut out)?;
        if settings != table.settings() {
            out.paragraph(&format!("This table was measured with other settings: {settings}."));
        }
        println!();
        if let Some(file) = args.plot_file().filter(|_| !out.panels.is_empty()) {
            save(&file, &plot::svg(&out.panels))?;
        }
        // A table has no rows when its data is missing, and then the page keeps the old one.
        if let Some((file, page)) = page.as_mut().filter(|_| out.has_rows()) {
            page.set_table(&table.name(), out.text())?;
            save(file, page.text())?;
        }
    }
    Ok(())
}
