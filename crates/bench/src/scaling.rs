//! A short query on small and large maps.

use std::hint::black_box;

use wayfare::{Algorithm, Error, Grid, Points, Query, Searcher};

use crate::timing::{header, micros};

/// Times a 10-step query in the middle of open ground, with and without a wall across its way.
pub fn short_queries() -> Result<(), Error> {
    header(&[
        "10 steps on",
        "`astar` µs",
        "`auto` µs",
        "`astar` past a wall",
        "`auto` past a wall",
    ]);
    for side in [64, 512, 4096] {
        print!("| {side}x{side} |");
        let middle = side as i32 / 2 - 16;
        for wall in [0..0, middle - 2..middle + 3] {
            let grid = Grid::from_walls(side, side, |[x, y]| x == middle && wall.contains(&y))?;
            for algorithm in [Algorithm::AStar, Algorithm::Auto] {
                let query = Query::new([middle - 5, middle], [middle + 5, middle + 1]);
                let query = query.algorithm(algorithm).points(Points::Corners);
                let mut searcher = Searcher::new();
                let time = micros(|| {
                    (0..1000).for_each(|_| drop(black_box(searcher.path(&grid, &query))))
                });
                print!(" {:.2} |", time / 1000.0);
            }
        }
        println!();
    }
    Ok(())
}
