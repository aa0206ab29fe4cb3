//! Prepared grids against the baseline.

use std::hint::black_box;

use wayfare::{Algorithm, Error, MapFile, Points, Prepare, Query, Searcher};

use crate::grids::{time_baseline, time_queries};
use crate::timing::{geometric_mean, header, micros, seconds};
use crate::workloads::Workload;

pub fn speed(workloads: &[Workload]) -> Result<(), Error> {
    header(&[
        "Map",
        "Baseline µs",
        "Unprepared",
        "Prepared",
        "Prepared µs",
        "Cold µs",
        "Build s",
        "File MB",
        "Load ms",
    ]);
    let mut speed_ups = Vec::new();
    for workload @ Workload { name, grid, .. } in workloads {
        let (baseline, costs) = time_baseline(workload);
        let mut prepared = grid.clone();
        let (result, build) = seconds(|| prepared.prepare(&Prepare::new()));
        result?;
        let bytes = MapFile::from(prepared).to_bytes();
        let load = micros(|| drop(black_box(MapFile::from_bytes(&bytes)))) / 1e3;
        let (loaded, mut searcher) = (MapFile::from_bytes(&bytes)?.grid()?, Searcher::new());
        let ask = |&[from, to]: &[_; 2]| {
            searcher.path(&loaded, &Query::new(from, to).points(Points::Corners)).map(drop)
        };
        let (result, cold) = seconds(|| workload.more.iter().try_for_each(ask));
        let cold = result.map(|()| 1e6 * cold / workload.more.len() as f64)?;
        let time = |grid| time_queries(workload, grid, Algorithm::Auto, &costs);
        let times = [time(grid)?, time(&loaded)?];
        let row @ [before, after] = times.map(|time| baseline / time);
        let size = bytes.len() as f64 / 1e6;
        println!(
            "| {name} | {baseline:.0} | {before:.1} | {after:.0} | {:.1} | {cold:.1} | {build:.1} | {size:.0} | {load:.0} |",
            times[1]
        );
        speed_ups.push(row);
    }
    let [before, after] =
        [0, 1].map(|column| geometric_mean(speed_ups.iter().map(|row| row[column])));
    println!("| **Geometric mean** | | **{before:.1}** | **{after:.0}** | | | | | |");
    Ok(())
}
