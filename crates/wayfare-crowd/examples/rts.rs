//! A thousand units of three sizes are ordered about in squads, while a building goes up each second.
//! To use this code in your own project, run `cargo add fastrand`.

use std::time::Instant;

use fastrand::Rng;
use wayfare::{Error, Grid};
use wayfare_crowd::{AgentId, AgentOptions, AgentState, Crowd};

const SIDE: i32 = 256;
const SQUADS: i32 = 20;
const SQUAD_SIZE: i32 = 50;
const FRAMES_PER_SECOND: u32 = 30;

fn random_point(rng: &mut Rng) -> [f64; 2] {
    [(); 2].map(|()| rng.i32(20..SIDE - 20).into())
}

fn main() -> Result<(), Error> {
    let rng = &mut Rng::with_seed(1);
    let mut grid = Grid::from_walls(SIDE as usize, SIDE as usize, |_| false)?;
    for _ in 0..30 {
        grid.fill(random_point(rng).map(|at| at as i32), [16, 12], 'w')?;
    }

    // Tanks will not wade, and the others make way for them. Units that stand on water are moved off it.
    let kinds = [
        AgentOptions::new().radius(0.4).speed(4.0).cost('w', 2.0),
        AgentOptions::new().radius(0.7).speed(5.0).cost('w', 4.0),
        AgentOptions::new().radius(1.2).speed(3.0).cost('w', f64::INFINITY).priority(1),
    ];
    let (mut crowd, mut squads) = (Crowd::new(&grid), Vec::<Vec<AgentId>>::new());
    for (squad, kind) in (0..SQUADS).zip(kinds.iter().cycle()) {
        let place = |nth: i32| [squad % 5 * 50 + nth % 10 * 3, squad / 5 * 60 + nth / 10 * 3];
        let add = |nth| crowd.add(&grid, place(nth).map(|at| f64::from(at + 10)), kind.clone());
        squads.push((0..SQUAD_SIZE).map(add).collect::<Result<_, _>>()?);
    }
    for squad in &squads {
        crowd.order(&grid, squad, random_point(rng))?;
    }

    let (mut times, mut arrivals) = (Vec::new(), 0);
    for second in 1..=30 {
        grid.fill(random_point(rng).map(|at| at as i32), [5, 5], '#')?;
        for _ in 0..FRAMES_PER_SECOND {
            let began = Instant::now();
            crowd.tick(&grid, 1.0 / f64::from(FRAMES_PER_SECOND))?;
            times.push(began.elapsed());
            // A game would now draw each of `crowd.agents()` at its `position()`.
            let events = crowd.events().iter();
            arrivals += events.filter(|event| event.state == AgentState::Arrived).count();
        }
        if second % 5 == 0 {
            times.sort();
            let [median, longest] = [times[times.len() / 2], times[times.len() - 1]];
            println!(
                "{second} s: median tick {median:.0?}, longest {longest:.0?}, {arrivals} arrivals"
            );
            times.clear();
        }
    }
    Ok(())
}
