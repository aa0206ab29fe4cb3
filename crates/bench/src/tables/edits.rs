//! Edits, and queries on a map that keeps changing.

use std::time::Instant;

use wayfare::{Algorithm, Cell, Error, Grid, Points, Query, Searcher};
use wayfare_testkit::{Rng, close};

use super::grids::rebuild;
use crate::peers::astar::Baseline;
use crate::report::Markdown;
use crate::timing::{best_micros, geometric_mean, seconds};
use crate::workloads::grids::Workload;

const EDITS_PER_QUERY: usize = 10;

pub fn random_cell(rng: &mut Rng, grid: &Grid) -> Cell {
    [rng.i32(0..grid.width() as i32), rng.i32(0..grid.height() as i32)]
}

/// Frees a wall or blocks a free cell, and returns its new cost.
pub fn flip(grid: &mut Grid, cell: Cell) -> Result<f64, Error> {
    let cost = if grid.cost(cell).is_some() { 0.0 } else { 1.0 };
    grid.set(cell, cost).map(|()| cost)
}

/// Flips `count` random cells and flips them back. Returns the mean time of one edit in microseconds.
fn time_flips(grid: &mut Grid, count: usize) -> Result<f64, Error> {
    let rng = &mut Rng::with_seed(2);
    let cells: Vec<_> = (0..count)
        .map(|_| random_cell(rng, grid))
        .map(|cell| (cell, grid.cost(cell).unwrap_or(0.0)))
        .collect();
    let mut result = Ok(());
    let time = best_micros(|| {
        result = cells.iter().try_for_each(|&(cell, _)| flip(grid, cell).map(drop));
        result = result
            .clone()
            .and_then(|()| cells.iter().try_for_each(|&(cell, cost)| grid.set(cell, cost)));
    });
    result.map(|()| time / (2 * count) as f64)
}

pub fn speed(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&[
        "Map",
        "One cell µs",
        "Build a wall µs",
        "Remove it µs",
        "Baseline µs",
        "`auto` and 10 edits µs",
        "Speed-up",
    ]);
    let mut speed_ups = Vec::new();
    for workload @ Workload { name, grid, .. } in workloads {
        let cell = time_flips(&mut rebuild(grid)?, 2000)?;
        let ([build, remove], [baseline, ours]) = (time_wall(grid)?, time_changing(workload)?);
        out.row(format!(
            "| {name} | {cell:.2} | {build:.0} | {remove:.0} | {baseline:.0} | {ours:.1} | {:.1} |",
            baseline / ours
        ));
        speed_ups.push(baseline / ours);
    }
    out.row(format!(
        "| **Geometric mean** | | | | | | **{:.1}** |",
        geometric_mean(speed_ups.into_iter())
    ));
    Ok(())
}

/// The times to build and to remove a wall from the top of the map to the bottom, at the slowest of five places.
fn time_wall(original: &Grid) -> Result<[f64; 2], Error> {
    let (mut grid, mut worst) = (rebuild(original)?, [0.0_f64; 2]);
    for sixths in 1..6 {
        let (top, size, mut best) =
            ([sixths * grid.width() as i32 / 6, 0], [1, grid.height()], [f64::INFINITY; 2]);
        for _ in 0..9 {
            let build = seconds(|| grid.fill(top, size, '#'));
            let remove =
                seconds(|| grid.paint(top, size, |cell| original.cost(cell).unwrap_or(0.0)));
            build.0.and(remove.0)?;
            best = [best[0].min(build.1), best[1].min(remove.1)];
        }
        worst = [0, 1].map(|nth| worst[nth].max(1e6 * best[nth]));
    }
    Ok(worst)
}

/// The baseline's time per query and ours, with random cells flipped permanently before each query. A query
/// that has lost its path is not timed for the baseline, which would search a whole connected component.
fn time_changing(Workload { name, grid, queries, .. }: &Workload) -> Result<[f64; 2], Error> {
    let rng = &mut Rng::with_seed(3);
    let flips: Vec<[Cell; EDITS_PER_QUERY]> =
        queries.iter().map(|_| std::array::from_fn(|_| random_cell(rng, grid))).collect();
    let mut searcher = Searcher::new();
    let (mut edited, mut costs) = (rebuild(grid)?, Vec::with_capacity(queries.len()));
    let began = Instant::now();
    for (&[from, to], cells) in queries.iter().zip(&flips) {
        cells.iter().try_for_each(|&cell| flip(&mut edited, cell).map(drop))?;
        costs.push(searcher.path(&edited, &Query::new(from, to).points(Points::Corners))?.cost());
    }
    let ours = began.elapsed().as_secs_f64();
    let (mut baseline, mut edited, mut theirs) = (Baseline::new(grid), grid.clone(), 0.0);
    for ((&[from, to], cells), cost) in queries.iter().zip(&flips).zip(costs) {
        cells
            .iter()
            .try_for_each(|&cell| flip(&mut edited, cell).map(|cost| baseline.set(cell, cost)))?;
        let (expected, time) = seconds(|| edited.cost(from).and_then(|_| baseline.path(from, to)));
        assert!(
            close(cost.unwrap_or(-1.0), expected.unwrap_or(-1.0)),
            "{name}: {from:?} to {to:?}"
        );
        theirs += expected.map_or(0.0, |_| time);
    }
    Ok([theirs, ours].map(|time| 1e6 * time / queries.len() as f64))
}

/// A unit walks, and every few moves a cell a little way ahead of it closes.
pub fn replanning(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    const ALGORITHMS: [Algorithm; 3] = [Algorithm::DStarLite, Algorithm::AStar, Algorithm::Auto];
    out.header(&[
        "Map",
        "Replans",
        "D* Lite nodes",
        "`astar` nodes",
        "D* Lite µs",
        "`astar` µs",
        "`auto` µs",
        "First plan µs",
    ]);
    for Workload { name, grid, queries, .. } in workloads {
        let (mut searchers, rng) = (ALGORITHMS.map(|_| Searcher::new()), &mut Rng::with_seed(4));
        let (mut nodes, mut times, mut replans, mut first) = ([0; 3], [0.0; 3], 0, 0.0);
        let walks = queries.iter().step_by(10);
        for &[from, to] in walks.clone() {
            let (mut grid, query) = (rebuild(grid)?, |from, nth: usize| {
                Query::new(from, to).algorithm(ALGORITHMS[nth])
            });
            let (path, time) = seconds(|| {
                searchers[0]
                    .path(&grid, &query(from, 0))
                    .map(|answer| answer.path().unwrap_or_default().to_vec())
            });
            let mut path = path?;
            first += time;
            while let (Some(&at), Some(&ahead)) =
                (path.get(10), path.get(10 + rng.usize(2..=20)).filter(|&&cell| cell != to))
            {
                times[0] += seconds(|| grid.set(ahead, '#')).1;
                let mut costs = [0.0; 3];
                for (nth, searcher) in searchers.iter_mut().enumerate() {
                    let (answer, time) = seconds(|| searcher.path(&grid, &query(at, nth)));
                    let answer = answer?;
                    (nodes[nth], times[nth], costs[nth]) = (
                        nodes[nth] + answer.stats().expanded,
                        times[nth] + time,
                        answer.cost().unwrap_or(-1.0),
                    );
                    if nth == 0 {
                        path = answer.path().unwrap_or_default().to_vec();
                    }
                }
                assert!(close(costs[0], costs[1]), "{name}: {at:?} to {to:?}");
                replans += 1;
            }
        }
        let ([ours, fresh, _], [time, astar, auto]) =
            (nodes.map(|nodes| nodes / replans), times.map(|time| 1e6 * time / replans as f64));
        out.row(format!(
            "| {name} | {replans} | {ours} | {fresh} | {time:.1} | {astar:.1} | {auto:.1} | {:.0} |",
            1e6 * first / walks.count() as f64
        ));
    }
    Ok(())
}
