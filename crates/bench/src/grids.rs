//! Each grid algorithm against the baseline.

use std::hint::black_box;

use wayfare::{Algorithm, Error, Grid, Points, Query, Searcher};
use wayfare_testkit::close;

use crate::HEAP;
use crate::baseline::Baseline;
use crate::timing::{geometric_mean, header, micros};
use crate::workloads::Workload;

pub fn speed(workloads: &[Workload]) -> Result<(), Error> {
    header(&[
        "Map",
        "Baseline µs",
        "`astar`",
        "`jps`",
        "`auto`",
        "`auto` µs",
        "Set-up ms",
        "Bytes per cell",
    ]);
    let mut speed_ups = Vec::new();
    for workload @ Workload { name, grid, .. } in workloads {
        let (mut baseline, costs) = time_baseline(workload);
        let time = |algorithm| time_queries(workload, grid, algorithm, &costs);
        // In turns, so that a busy moment of the machine does not fall on one algorithm alone.
        let mut times = [f64::INFINITY; 3];
        for round in 0..3 {
            if round > 0 {
                baseline = baseline.min(time_baseline(workload).0);
            }
            for (best, algorithm) in
                times.iter_mut().zip([Algorithm::AStar, Algorithm::Jps, Algorithm::Auto])
            {
                *best = best.min(time(algorithm)?);
            }
        }
        let row @ [astar, jps, auto] = times.map(|time| baseline / time);
        let set_up = micros(|| drop(black_box(rebuild(grid)))) / 1e3;
        let bytes = bytes_per_cell(workload)?;
        println!(
            "| {name} | {baseline:.0} | {astar:.1} | {jps:.1} | {auto:.1} | {:.1} | {set_up:.1} | {bytes:.1} |",
            times[2]
        );
        speed_ups.push(row);
    }
    let [astar, jps, auto] =
        [0, 1, 2].map(|column| geometric_mean(speed_ups.iter().map(|row| row[column])));
    println!("| **Geometric mean** | | **{astar:.1}** | **{jps:.1}** | **{auto:.1}** | | | |");
    Ok(())
}

/// The baseline's mean time per query, and its costs.
pub fn time_baseline(Workload { grid, queries, .. }: &Workload) -> (f64, Vec<Option<f64>>) {
    let (baseline, mut costs) = (Baseline::new(grid), Vec::new());
    let time =
        micros(|| costs = queries.iter().map(|&[from, to]| baseline.path(from, to)).collect());
    (time / queries.len() as f64, costs)
}

/// The mean time per query with the path built, once every cost has matched the baseline's.
pub fn time_queries(
    workload: &Workload,
    grid: &Grid,
    algorithm: Algorithm,
    costs: &[Option<f64>],
) -> Result<f64, Error> {
    let query =
        |&[from, to]: &[_; 2]| Query::new(from, to).algorithm(algorithm).points(Points::Corners);
    let queries: Vec<_> = workload.queries.iter().map(query).collect();
    let mut searcher = Searcher::new();
    for (query, expected) in queries.iter().zip(costs) {
        let cost = searcher.path(grid, query)?.cost();
        let agree = close(cost.unwrap_or(-1.0), expected.unwrap_or(-1.0));
        assert!(agree, "{}: {query:?} costs {cost:?}, not {expected:?}", workload.name);
    }
    let time =
        micros(|| queries.iter().for_each(|query| drop(black_box(searcher.path(grid, query)))));
    Ok(time / queries.len() as f64)
}

pub fn rebuild(grid: &Grid) -> Result<Grid, Error> {
    Grid::from_costs(grid.width(), grid.height(), |cell| grid.cost(cell).unwrap_or(0.0))
}

/// The peak heap of the map and of one searcher that answers every query with plain A*.
fn bytes_per_cell(Workload { grid, queries, .. }: &Workload) -> Result<f64, Error> {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let (grid, mut searcher) = (rebuild(grid)?, Searcher::new());
    for &[from, to] in queries {
        searcher.path(&grid, &Query::new(from, to).algorithm(Algorithm::AStar))?;
    }
    Ok((HEAP.peak_usage() - before) as f64 / (grid.width() * grid.height()) as f64)
}
