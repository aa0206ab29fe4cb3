//! Exact paths on terrain that keeps changing, and to a crowd of goals.

use std::time::Instant;

use wayfare::{Algorithm, Cell, Grid, Points, Prepare, Query, Searcher};
use wayfare_formats::Error;
use wayfare_testkit::{Rng, close};

use super::edits::random_cell;
use super::grids::{rebuild, time_baseline, time_queries};
use crate::peers::astar::Baseline;
use crate::report::Markdown;
use crate::timing::{ask_once, geometric_mean, seconds};
use crate::workloads::grids::{Workload, with_smooth_terrain, with_terrain};

/// The top-left cell of a square, its side and its new cost.
type Edit = (Cell, usize, f64);

pub fn speed(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&[
        "Map",
        "Patches",
        "Patches, with edits",
        "Patches, size 2",
        "Smooth",
        "Smooth, with edits",
        "Smooth, size 2",
    ]);
    let mut rows = Vec::new();
    for workload in workloads {
        let [patches, smooth] =
            [with_terrain, with_smooth_terrain].map(|paint| measure(&paint(workload)?));
        let row = [patches?, smooth?].concat();
        out.row(format!(
            "| {} |{}",
            workload.name,
            String::from_iter(row.iter().map(|it| format!(" {it:.1} |")))
        ));
        rows.push(row);
    }
    let means = (0..6).map(|column| geometric_mean(rows.iter().map(|row| row[column])));
    out.row(format!(
        "| **Geometric mean** |{}",
        String::from_iter(means.map(|it| format!(" **{it:.1}** |")))
    ));
    Ok(())
}

/// The speed-ups over the baseline, unprepared and then prepared with edits, and what preparing gains for size 2.
fn measure(workload: &Workload) -> Result<[f64; 3], Error> {
    let (baseline, costs) = time_baseline(workload);
    let unprepared = time_queries(workload, &workload.grid, Algorithm::Auto, &costs)?;
    let mut prepared = rebuild(&workload.grid)?;
    prepared.prepare(&Prepare::new())?;
    let [searched, guided] = [&workload.grid, &prepared].map(|grid| {
        let mut searcher = Searcher::new();
        let ask = |&[from, to]: &[Cell; 2]| {
            searcher.path(grid, &Query::new(from, to).size(2).points(Points::Corners)).is_ok()
        };
        ask_once(&workload.queries, ask).0
    });
    Ok([baseline / unprepared, speed_up_with_edits(workload, prepared)?, searched / guided])
}

/// A square of 3x3 is built, one is razed and one is repainted, and a cell of wall is dug.
fn random_edits(rng: &mut Rng, grid: &Grid) -> [Edit; 4] {
    let paint = f64::from(rng.u8(1..=9));
    let [built, razed, repainted] = [0.0, 1.0, paint].map(|cost| {
        ([rng.i32(0..grid.width() as i32 - 2), rng.i32(0..grid.height() as i32 - 2)], 3, cost)
    });
    let wall = (0..1000).map(|_| random_cell(rng, grid)).find(|&cell| grid.cost(cell).is_none());
    [built, razed, repainted, (wall.unwrap_or([0, 0]), 1, 1.0)]
}

/// A query that has lost its path is not timed for the baseline, which would search a whole connected component.
fn speed_up_with_edits(
    Workload { name, grid, queries }: &Workload,
    mut prepared: Grid,
) -> Result<f64, Error> {
    let rng = &mut Rng::with_seed(5);
    let edits: Vec<_> = queries.iter().map(|_| random_edits(rng, grid)).collect();
    let (mut searcher, mut costs, began) =
        (Searcher::new(), Vec::with_capacity(queries.len()), Instant::now());
    for (&[from, to], edits) in queries.iter().zip(&edits) {
        edits.iter().try_for_each(|&(at, side, cost)| prepared.fill(at, [side; 2], cost))?;
        costs.push(searcher.path(&prepared, &Query::new(from, to).points(Points::Corners))?.cost());
    }
    let (ours, mut theirs, mut baseline) =
        (began.elapsed().as_secs_f64(), 0.0, Baseline::new(grid));
    for ((&[from, to], edits), cost) in queries.iter().zip(&edits).zip(costs) {
        for &([x, y], side, cost) in edits {
            let side = side as i32;
            (0..side * side).for_each(|at| baseline.set([x + at % side, y + at / side], cost));
        }
        if let Some(cost) = cost {
            let (expected, time) = seconds(|| baseline.path(from, to));
            assert!(
                expected.is_some_and(|expected| close(cost, expected)),
                "{name}: {from:?} to {to:?}"
            );
            theirs += time;
        }
    }
    Ok(theirs / ours)
}

/// The nearest of 500 items that lie together around each query's goal.
pub fn stockpile(out: &mut Markdown, workloads: &[Workload]) -> Result<(), Error> {
    out.header(&["Map", "`dijkstra` µs", "`astar` µs", "`auto` µs"]);
    for Workload { name, grid, queries } in workloads {
        let pile = |[x, y]: Cell| {
            let cells = (0..500).map(move |at| [x + at % 23 - 11, y + at / 23 - 11]);
            cells.filter(|&cell| grid.cost(cell).is_some())
        };
        let mut times = String::new();
        for algorithm in [Algorithm::Dijkstra, Algorithm::AStar, Algorithm::Auto] {
            let query =
                |&[from, to]: &[Cell; 2]| Query::to_any(from, pile(to)).algorithm(algorithm);
            let (queries, mut searcher) =
                (Vec::from_iter(queries.iter().map(query)), Searcher::new());
            let (time, results) = ask_once(&queries, |query| searcher.path(grid, query).map(drop));
            results.into_iter().collect::<Result<(), _>>()?;
            times += &format!(" {time:.0} |");
        }
        out.row(format!("| {name} |{times}"));
    }
    Ok(())
}
