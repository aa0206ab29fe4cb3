//! A warehouse in which robots fetch from shelves and bring to packing stations. An aisle closes, and some robots are slow.
//!
//! Run it with `cargo run --release -p wayfare-fleet --example warehouse`.

use fastrand::Rng;
use wayfare::{Cell, Error, Grid};
use wayfare_fleet::Fleet;

const WIDTH: i32 = 62;
const HEIGHT: i32 = 23;
const ROBOTS: i32 = 150;
const STEPS: u64 = 600;

fn is_shelf([x, y]: Cell) -> bool {
    (8..WIDTH - 2).contains(&x) && (2..HEIGHT - 2).contains(&y) && y % 3 == 2 && x % 9 > 1
}

fn main() -> Result<(), Error> {
    let mut floor = Grid::from_walls(WIDTH as usize, HEIGHT as usize, is_shelf)?;
    let cells = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| [x, y]));
    let picks = Vec::from_iter(cells.filter(|&[x, y]| is_shelf([x, y + 1]) && x != 30));
    let mut rng = Rng::with_seed(1);

    let mut fleet = Fleet::new(&floor)?;
    for nth in 0..ROBOTS {
        let robot = fleet.add(&floor, [nth / HEIGHT, nth % HEIGHT])?;
        fleet.set_goal(&floor, robot, picks[rng.usize(..picks.len())])?;
    }

    let mut delivered = 0;
    while fleet.time() < STEPS {
        if fleet.time() == STEPS / 2 {
            // A spill closes an aisle. A robot that stands in it could not leave, so its cell stays open.
            for cell in [[30, 9], [30, 10]] {
                if fleet.agents().all(|robot| robot.position != cell) {
                    floor.set(cell, '#')?;
                }
            }
        }
        let slow = Vec::from_iter(fleet.agents().filter(|_| rng.u8(..50) == 0));
        slow.iter().try_for_each(|robot| fleet.delay(robot.id))?;

        for robot in fleet.step(&floor)?.to_vec() {
            // The stations are along the left wall. Several robots may be on their way to one.
            let is_at_station = fleet.agent(robot)?.position[0] == 0;
            let next = if is_at_station {
                picks[rng.usize(..picks.len())]
            } else {
                [0, rng.i32(0..HEIGHT)]
            };
            fleet.set_goal(&floor, robot, next)?;
            delivered += u32::from(is_at_station);
        }
    }

    let mut rows = vec![vec![' '; WIDTH as usize]; HEIGHT as usize];
    for (y, row) in (0..).zip(&mut rows) {
        (0..).zip(row).for_each(|(x, cell)| *cell = floor.get([x, y]).unwrap_or(' '));
    }
    fleet
        .agents()
        .map(|robot| robot.position)
        .for_each(|[x, y]| rows[y as usize][x as usize] = 'o');
    rows.iter().for_each(|row| println!("{}", String::from_iter(row)));
    println!("{ROBOTS} robots delivered {delivered} orders in {STEPS} steps");
    Ok(())
}
