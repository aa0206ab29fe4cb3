//! Prepared grids against the baseline.

use std::hint::black_box;

use wayfare::{Algorithm, Error, MapFile, Prepare};

use super::grids::{time_baseline, time_queries};
use crate::report::Markdown;
use crate::timing::{best_micros, geometric_mean, seconds};
use crate::workloads::grids::Workload;

/// Which maps the geometric mean covers.
#[derive(Clone, Copy, PartialEq)]
pub enum Mean {
    OfAll,
    /// Maps of random noise, where an index gains far less, are listed below the mean.
    WithoutNoise,
}

pub fn speed(out: &mut Markdown, workloads: &[Workload], mean: Mean) -> Result<(), Error> {
    out.header(&[
        "Map",
        "Baseline µs",
        "Unprepared",
        "Prepared",
        "Prepared µs",
        "Build s",
        "File MB",
        "Load ms",
    ]);
    let is_in_mean =
        |workload: &&Workload| mean == Mean::OfAll || !workload.name.starts_with("random");
    let (in_mean, noise): (Vec<_>, Vec<_>) = workloads.iter().partition(is_in_mean);
    let mut speed_ups = Vec::new();
    for workload in in_mean {
        speed_ups.push(time_map(out, workload)?);
    }
    if !speed_ups.is_empty() {
        let [before, after] =
            [0, 1].map(|column| geometric_mean(speed_ups.iter().map(|row| row[column])));
        let of = if noise.is_empty() { "" } else { " of the maps above" };
        out.row(format!("| **Geometric mean{of}** | | **{before:.1}** | **{after:.0}** | | | | |"));
    }
    noise.into_iter().try_for_each(|workload| time_map(out, workload).map(drop))
}

/// Adds a map's row. Returns the speed-ups over the baseline, before and after preparing.
fn time_map(
    out: &mut Markdown,
    workload @ Workload { name, grid, .. }: &Workload,
) -> Result<[f64; 2], Error> {
    let (baseline, costs) = time_baseline(workload);
    let mut prepared = grid.clone();
    let (result, build) = seconds(|| prepared.prepare(&Prepare::new()));
    result?;
    let bytes = MapFile::from(prepared).to_bytes();
    let load = best_micros(|| drop(black_box(MapFile::from_bytes(&bytes)))) / 1e3;
    let time = |grid: &_| time_queries(workload, grid, Algorithm::Auto, &costs);
    let times = [time(grid)?, time(&MapFile::from_bytes(&bytes)?.grid()?)?];
    let speed_ups @ [before, after] = times.map(|time| baseline / time);
    let size = bytes.len() as f64 / 1e6;
    out.row(format!(
            "| {name} | {baseline:.0} | {before:.1} | {after:.0} | {:.1} | {build:.1} | {size:.0} | {load:.0} |",
            times[1]
        ));
    Ok(speed_ups)
}
