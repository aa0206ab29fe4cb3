//! Hierarchical A* beside the baseline and its peers, and on a huge map.

use std::f64::consts::SQRT_2;

use wayfare::{Algorithm, Cell, Error, Grid, Points, Query, Searcher};
use wayfare_testkit::Rng;

use super::edits::{flip, random_cell};
use super::grids::{rebuild, time_baseline};
use crate::HEAP;
use crate::peers::hpa::{self, Build, Peer};
use crate::report::Markdown;
use crate::timing::{best_micros, geometric_mean, seconds};
use crate::workloads::grids::Workload;

/// Wayfare, behind the same interface as its peers.
struct Wayfare {
    grid: Grid,
    searcher: Searcher,
    /// A query from this cell to itself builds or repairs the clusters, and searches nothing.
    free: Cell,
}

impl Peer for Wayfare {
    fn path(&mut self, [from, to]: [Cell; 2]) -> Option<Vec<Cell>> {
        self.searcher
            .path(&self.grid, &Query::new(from, to).algorithm(Algorithm::Hpa))
            .ok()?
            .path()
            .map(<[_]>::to_vec)
    }

    fn set(&mut self, cell: Cell, cost: Option<f64>) {
        self.grid.set(cell, cost.unwrap_or(0.0)).expect("the cell is on the map");
        self.path([self.free; 2]);
    }
}

/// Copies the grid and asks one empty query, which builds the clusters.
fn build_wayfare(grid: &Grid) -> Box<dyn Peer> {
    let free = (0..grid.height() as i32)
        .flat_map(|y| (0..grid.width() as i32).map(move |x| [x, y]))
        .find(|&cell| grid.cost(cell).is_some());
    let mut ours = Wayfare {
        grid: rebuild(grid).expect("the size is that of a grid"),
        searcher: Searcher::new(),
        free: free.unwrap_or_default(),
    };
    ours.path([ours.free; 2]);
    Box::new(ours)
}

/// A path's cost by wayfare's rules. The library that found the path may give moves other costs.
fn cost_of(grid: &Grid, path: &[Cell]) -> f64 {
    let length = |a: Cell, b: Cell| {
        [0.0, 1.0, SQRT_2][usize::from(a[0] != b[0]) + usize::from(a[1] != b[1])]
    };
    path.windows(2)
        .map(|pair| length(pair[0], pair[1]) * grid.cost(pair[1]).unwrap_or(f64::INFINITY))
        .sum()
}

pub fn speed(out: &mut Markdown, workloads: &[Workload], with_peers: bool) {
    out.header(&[
        "Map",
        "Library",
        "Speed-up",
        "µs",
        "Too long %",
        "Missed",
        "Build ms",
        "Edit µs",
    ]);
    let libraries: Vec<_> = [("wayfare", build_wayfare as Build)]
        .into_iter()
        .chain(hpa::all().filter(|_| with_peers))
        .collect();
    let mut totals = vec![Vec::new(); libraries.len()];
    for workload @ Workload { name, grid, queries, .. } in workloads {
        let (baseline, costs) = time_baseline(workload);
        for ((library, new), totals) in libraries.iter().zip(&mut totals) {
            let (mut peer, build) = seconds(|| new(grid));
            let mut time = 0.0;
            let ratio = |(&ends, cheapest): (_, &Option<f64>)| {
                let (path, taken) = seconds(|| peer.path(ends));
                time += 1e6 * taken / queries.len() as f64;
                Some(cost_of(grid, &path?) / cheapest.filter(|&cost| cost > 0.0)?)
            };
            let ratios: Vec<_> = queries.iter().zip(&costs).filter_map(ratio).collect();
            let missed = costs.iter().filter(|&&cost| cost > Some(0.0)).count() - ratios.len();
            let excess = 100.0 * (ratios.iter().sum::<f64>() / ratios.len() as f64 - 1.0);
            let rng = &mut Rng::with_seed(2);
            let cells: Vec<_> = std::iter::repeat_with(|| random_cell(rng, grid))
                .filter(|&cell| grid.cost(cell).is_some())
                .take(50)
                .collect();
            let edit = best_micros(|| {
                cells.iter().for_each(|&cell| {
                    [None, grid.cost(cell)].into_iter().for_each(|cost| peer.set(cell, cost))
                })
            }) / 100.0;

            out.row(format!(
                "| {name} | {library} | {:.1} | {time:.0} | {excess:.2} | {missed} | {:.0} | {edit:.0} |",
                baseline / time,
                1e3 * build
            ));
            totals.push([baseline / time, excess, edit]);
        }
    }
    for ((library, _), rows) in libraries.iter().zip(totals) {
        let [speed_up, edit] =
            [0, 2].map(|column| geometric_mean(rows.iter().map(|row| row[column])));
        let excess = rows.iter().map(|row| row[1]).sum::<f64>() / rows.len() as f64;
        out.row(format!(
            "| **Mean** | {library} | **{speed_up:.1}** | | **{excess:.2}** | | | **{edit:.0}** |"
        ));
    }
}

/// Square rooms with a door, at a random place, in four walls out of five.
fn rooms(side: usize, pitch: i32) -> Result<Grid, Error> {
    Grid::from_walls(side, side, |[x, y]| {
        let door = |wall: u64| {
            let rng =
                &mut Rng::with_seed(((x / pitch) as u64) << 32 | ((y / pitch) as u64) << 1 | wall);
            (rng.u8(..5) > 0).then(|| rng.i32(0..pitch - 1))
        };
        match [x, y].map(|at| at % pitch == pitch - 1) {
            [true, false] => door(0) != Some(y % pitch),
            [false, true] => door(1) != Some(x % pitch),
            [is_corner, _] => is_corner,
        }
    })
}

pub fn huge(out: &mut Markdown) -> Result<(), Error> {
    const SIDE: i32 = 16384;
    const EDITS: u32 = 200;
    out.header(&[
        "Rooms",
        "Grid MB",
        "Peak MB",
        "Build s",
        "`hpa` ms",
        "Slowest ms",
        "Too long %",
        "`auto` ms",
        "Edit µs",
    ]);
    for pitch in [16, 23, 64] {
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let (mut grid, mut searcher) = (rooms(SIDE as usize, pitch)?, Searcher::new());
        let map = HEAP.current_usage() - before;
        let far = (SIDE / pitch - 1) * pitch;
        let crossings = (0..12).map(|nth| {
            [
                [1, 1 + nth * (far / pitch / 11) * pitch],
                [far + 1, 1 + (11 - nth) * (far / pitch / 11) * pitch],
            ]
        });
        let hpa = |[from, to]: [Cell; 2]| Query::new(from, to).algorithm(Algorithm::Hpa);
        let (result, build) = seconds(|| searcher.path(&grid, &hpa([[1, 1]; 2])).map(drop));
        result?;
        let mut found = Vec::new();
        for ends in crossings {
            let (answer, time) = seconds(|| searcher.path(&grid, &hpa(ends)));
            found.extend(answer?.cost().map(|cost| (ends, cost, 1e3 * time)));
        }
        let peak = HEAP.peak_usage() - before;
        let (mut excess, mut exact) = (0.0, 0.0);
        for &([from, to], cost, _) in &found {
            let (answer, time) =
                seconds(|| searcher.path(&grid, &Query::new(from, to).points(Points::None)));
            (excess, exact) = (
                excess + 100.0 * (cost / answer?.cost().unwrap_or(f64::NAN) - 1.0),
                exact + 1e3 * time,
            );
        }
        let times = || found.iter().map(|found| found.2);
        let [time, excess, exact] =
            [times().sum(), excess, exact].map(|sum| sum / found.len() as f64);
        let rng = &mut Rng::with_seed(2);
        let (result, edits) = seconds(|| {
            (0..EDITS).try_for_each(|_| {
                let cell = random_cell(rng, &grid);
                flip(&mut grid, cell)?;
                searcher.path(&grid, &hpa([[1, 1]; 2])).map(drop)
            })
        });
        result?;
        let (slowest, edit) = (times().fold(0.0, f64::max), 1e6 * edits / f64::from(EDITS));
        out.row(format!(
            "| {pitch}x{pitch} | {} | {} | {build:.1} | {time:.1} | {slowest:.1} | {excess:.1} | {exact:.0} | {edit:.0} |",
            map / 1_000_000,
            peak / 1_000_000
        ));
    }
    Ok(())
}
