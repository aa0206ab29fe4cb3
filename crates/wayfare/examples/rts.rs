//! A thousand units of three sizes cross a town whose gates open and close, on 1 ms of pathfinding a frame.
//! To use this code in your own project, run `cargo add fastrand`.

use std::ops::Range;
use std::time::{Duration, Instant};

use wayfare::{Cell, Error, Grid, Query, Scheduler};

const SIDE: i32 = 256;
/// The side of a walled block.
const BLOCK: i32 = 16;
/// Where the gate is in each wall. A closed gate leaves a gap of one cell, which only size 1 can pass.
const GATE: Range<i32> = 7..10;
const UNITS: u32 = 1000;
const FRAMES: usize = 600;
const BUDGET: Duration = Duration::from_millis(1);

struct Unit {
    size: u32,
    at: Cell,
    goal: Cell,
    /// The cells still to walk, the next one last.
    route: Vec<Cell>,
}

fn main() -> Result<(), Error> {
    let rng = &mut fastrand::Rng::with_seed(1);
    let is_wall = |cell: Cell| {
        let [x, y] = cell.map(|at| at % BLOCK);
        (x == 0 || y == 0) && !GATE.contains(&(x + y))
    };
    let mut grid = Grid::from_walls(SIDE as usize, SIDE as usize, is_wall)?;
    let random_block = |rng: &mut fastrand::Rng| [(); 2].map(|()| rng.i32(0..SIDE / BLOCK) * BLOCK);
    let random_cell =
        |rng: &mut fastrand::Rng| random_block(rng).map(|at| at + rng.i32(1..BLOCK - 2));
    let mut units: Vec<_> = (0..UNITS)
        .map(|nth| Unit {
            size: 1 + nth % 3,
            at: random_cell(rng),
            goal: random_cell(rng),
            route: Vec::new(),
        })
        .collect();

    let (mut scheduler, mut times, mut paths) = (Scheduler::new(), Vec::new(), 0);
    for frame in 1..=FRAMES {
        // One random gate opens or closes.
        let [left, top] = random_block(rng);
        let gate = if rng.bool() { '#' } else { '.' };
        grid.fill([left + GATE.start, top], [2, 1], gate)?;

        // Each unit takes a step if it can. Otherwise it waits for its path, or asks for one.
        for (key, unit) in (0..).zip(&mut units) {
            let query = Query::new(unit.at, unit.goal).size(unit.size);
            match unit.route.pop() {
                Some(next) if grid.first_break(&[unit.at, next], &query).is_none() => {
                    unit.at = next
                }
                _ if scheduler.is_pending(key) => {}
                _ if unit.at == unit.goal => unit.goal = random_cell(rng),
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
                // The unit is shut in, or a gate closed on it.
                None => unit.goal = random_cell(rng),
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
