//! A thousand units cross a town whose gates open and close, on 1 ms of pathfinding a frame.

use std::time::{Duration, Instant};

use wayfare::{Cell, Error, Grid, Query, Scheduler};

const SIDE: i32 = 256;
/// The side of a walled block. Each wall has a gate in its middle.
const BLOCK: i32 = 16;
const UNITS: usize = 1000;
const FRAMES: usize = 600;
const BUDGET: Duration = Duration::from_millis(1);

struct Unit {
    at: Cell,
    goal: Cell,
    /// The cells still to walk, the next one last.
    route: Vec<Cell>,
}

fn main() -> Result<(), Error> {
    let rng = &mut fastrand::Rng::with_seed(1);
    let is_wall = |cell: Cell| {
        let [x, y] = cell.map(|at| at % BLOCK);
        (x == 0 || y == 0) && x + y != BLOCK / 2
    };
    let mut grid = Grid::from_walls(SIDE as usize, SIDE as usize, is_wall)?;
    let block = |rng: &mut fastrand::Rng| [(); 2].map(|()| rng.i32(0..SIDE / BLOCK) * BLOCK);
    let somewhere = |rng: &mut fastrand::Rng| block(rng).map(|at| at + rng.i32(1..BLOCK));
    let mut units: Vec<_> = (0..UNITS)
        .map(|_| Unit { at: somewhere(rng), goal: somewhere(rng), route: Vec::new() })
        .collect();

    let (mut scheduler, mut times, mut paths) = (Scheduler::new(), Vec::new(), 0);
    for frame in 1..=FRAMES {
        let [left, top] = block(rng);
        grid.set([left + BLOCK / 2, top], if rng.bool() { '#' } else { '.' })?;

        for (key, unit) in (0..).zip(&mut units) {
            let query = Query::new(unit.at, unit.goal);
            match unit.route.pop() {
                Some(next) if grid.first_break(&[unit.at, next], &query).is_none() => {
                    unit.at = next
                }
                _ if scheduler.is_pending(key) => {}
                _ if unit.at == unit.goal => unit.goal = somewhere(rng),
                _ => {
                    unit.route.clear();
                    scheduler.submit(&grid, key, query)?;
                }
            }
        }

        let began = Instant::now();
        scheduler.tick_until(&grid, || began.elapsed() >= BUDGET);
        times.push(began.elapsed());

        for (key, answer) in scheduler.poll_all() {
            let unit = &mut units[key as usize];
            match answer?.path() {
                Some(path) => unit.route.extend(path.iter().rev()),
                None => unit.goal = somewhere(rng),
            }
            paths += 1;
        }
        if frame % 60 == 0 {
            times.sort();
            let [median, longest] = [times[times.len() / 2], times[times.len() - 1]];
            println!(
                "frame {frame}: median {median:.0?}, longest {longest:.0?}, {paths} answers, {} waiting",
                scheduler.pending()
            );
            times.clear();
        }
    }
    Ok(())
}
