//! Each grid algorithm against the baseline.

use std::hint::black_box;

use wayfare::{Algorithm, Answer, Error, Grid, Points, Query, Searcher};
use wayfare_testkit::close;

use crate::HEAP;
use crate::peers::astar::Baseline;
use crate::report::Markdown;
use crate::timing::{ask_once, best_micros, geometric_mean};
use crate::workloads::grids::Workload;

pub fn speed(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&[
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
        let (baseline, costs) = time_baseline(workload);
        // Each has its own copy of the map, so that none finds what another has left in the caches.
        let time = |algorithm| time_queries(workload, &rebuild(grid)?, algorithm, &costs);
        let auto = time(Algorithm::Auto)?;
        let times = [time(Algorithm::AStar)?, time(Algorithm::Jps)?, auto];
        let row @ [astar, jps, auto] = times.map(|time| baseline / time);
        let set_up = best_micros(|| drop(black_box(rebuild(grid)))) / 1e3;
        let bytes = bytes_per_cell(workload)?;
        out.row(format!(
            "| {name} | {baseline:.0} | {astar:.1} | {jps:.1} | {auto:.1} | {:.1} | {set_up:.1} | {bytes:.1} |",
            times[2]
        ));
        speed_ups.push(row);
    }
    let [astar, jps, auto] =
        [0, 1, 2].map(|column| geometric_mean(speed_ups.iter().map(|row| row[column])));
    out.row(format!(
        "| **Geometric mean** | | **{astar:.1}** | **{jps:.1}** | **{auto:.1}** | | | |"
    ));
    Ok(())
}

/// Returns the baseline's mean time per query in microseconds, and its costs.
pub fn time_baseline(Workload { grid, queries, .. }: &Workload) -> (f64, Vec<Option<f64>>) {
    let baseline = Baseline::new(grid);
    ask_once(queries, |&[from, to]| baseline.path(from, to))
}

/// Returns the mean time per query in microseconds, with the path built. Every cost must match the baseline's.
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
    let (time, found) =
        ask_once(&queries, |query| black_box(searcher.path(grid, query)).map(Answer::cost));
    for ((query, cost), expected) in queries.iter().zip(found).zip(costs) {
        let cost = cost?;
        let agree = close(cost.unwrap_or(-1.0), expected.unwrap_or(-1.0));
        assert!(agree, "{}: {query:?} costs {cost:?}, not {expected:?}", workload.name);
    }
    Ok(time)
}

/// Builds a copy of a grid that shares no memory with it.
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
