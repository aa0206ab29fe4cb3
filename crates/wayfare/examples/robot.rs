//! A robot explores a building. It assumes that what it has not seen is open floor, and replans with D* Lite.

use wayfare::{Algorithm, Cell, Error, Grid, Query, Searcher};

const BUILDING: &str = "\
......#.........#.......
......#..####...#.......
......#.....#...#..####.
..#####.....#...#.....#.
............#.........#.
............#...#.....#.";
const DOCK: Cell = [23, 5];
const SENSOR_REACH: i32 = 2;

fn main() -> Result<(), Error> {
    let world: Grid = BUILDING.parse()?;
    let mut known = Grid::from_walls(world.width(), world.height(), |_| false)?;
    // The planner keeps its search between queries, and repairs only what the new walls change.
    let mut planner = Searcher::new();
    let (mut at, mut steps) = ([0, 0], 0);

    while at != DOCK {
        // Copy what the sensor sees into the robot's own map.
        let around = |centre: i32| centre - SENSOR_REACH..=centre + SENSOR_REACH;
        for cell in around(at[1]).flat_map(|y| around(at[0]).map(move |x| [x, y])) {
            if let Some(seen) = world.get(cell).filter(|&seen| known.get(cell) != Some(seen)) {
                known.set(cell, seen)?;
            }
        }
        let plan = planner.path(&known, &Query::new(at, DOCK).algorithm(Algorithm::DStarLite))?;
        let (Some(path), Some(cost)) = (plan.path(), plan.cost()) else {
            panic!("the walls seen so far already cut the dock off");
        };
        println!("at {at:?}: {cost:.1} to go, after {} expansions", plan.stats().expanded);
        at = path[1];
        steps += 1;
    }
    println!("docked after {steps} steps");
    Ok(())
}
