//! How time scales with the size of the map and with threads.

use std::hint::black_box;

use rayon::ThreadPoolBuilder;
use wayfare::{Algorithm, Error, Grid, Points, Prepare, Query, Searcher};

use crate::report::Markdown;
use crate::timing::{best_micros, seconds};
use crate::workloads::grids::Workload;

/// Times a 10-step query in the middle of open ground, with and without a wall across its way.
pub fn short_queries(out: &mut Markdown) -> Result<(), Error> {
    out.header(&[
        "10 steps on",
        "`astar` µs",
        "`auto` µs",
        "`astar` past a wall",
        "`auto` past a wall",
    ]);
    for side in [64, 512, 4096] {
        let mut row = format!("| {side}x{side} |");
        let middle = side as i32 / 2 - 16;
        for wall in [0..0, middle - 2..middle + 3] {
            let grid = Grid::from_walls(side, side, |[x, y]| x == middle && wall.contains(&y))?;
            for algorithm in [Algorithm::AStar, Algorithm::Auto] {
                let query = Query::new([middle - 5, middle], [middle + 5, middle + 1]);
                let query = query.algorithm(algorithm).points(Points::Corners);
                let mut searcher = Searcher::new();
                let time = best_micros(|| {
                    (0..1000).for_each(|_| drop(black_box(searcher.path(&grid, &query))))
                });
                row += &format!(" {:.2} |", time / 1000.0);
            }
        }
        out.row(row);
    }
    Ok(())
}

/// Times `wayfare::paths` on one thread and on two, in turns, and keeps the best of 30.
pub fn threads(
    out: &mut Markdown,
    Workload { name, grid, queries, .. }: &Workload,
) -> Result<(), Error> {
    out.header(&[name, "One thread µs", "Two threads µs", "Speed-up"]);
    let mut prepared = grid.clone();
    prepared.prepare(&Prepare::new())?;
    for (name, grid, repeats) in [("Unprepared", grid, 4), ("Prepared", &prepared, 40)] {
        let query = |&[from, to]: &[_; 2]| Query::new(from, to).points(Points::Corners);
        let queries: Vec<_> = queries.repeat(repeats).iter().map(query).collect();
        let pools = [1, 2]
            .map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().expect("threads"));
        let [mut one, mut two] = [f64::INFINITY; 2];
        for _ in 0..30 {
            for (pool, best) in pools.iter().zip([&mut one, &mut two]) {
                // The answers are freed after the clock stops.
                let (_answers, time) = seconds(|| pool.install(|| wayfare::paths(grid, &queries)));
                *best = best.min(1e6 * time / queries.len() as f64);
            }
        }
        out.row(format!("| {name} | {one:.2} | {two:.2} | {:.2} |", one / two));
    }
    Ok(())
}
