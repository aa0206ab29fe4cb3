//! The longest call in a game in which a thousand agents are ordered across terrain that changes.

use wayfare::Grid;
use wayfare_crowd::{AgentOptions, AgentState, Crowd};
use wayfare_formats::Error;
use wayfare_testkit::crowd::distance;
use wayfare_testkit::{Board, Rng};

use super::crowds::TICK;
use crate::report::Markdown;
use crate::timing::seconds;

const AGENTS: usize = 1000;
const TICKS: usize = 900;

/// The times of a game's calls, in seconds.
struct Game {
    ticks: Vec<f64>,
    /// Those of the orders and the edits.
    others: Vec<f64>,
    /// The number of agents that are faster than 0.5 after 5 seconds.
    moving: usize,
    /// When the last agent was given its first route.
    planned: Option<f64>,
}

pub fn spikes(out: &mut Markdown) -> Result<(), Error> {
    out.header(&[
        "Goals",
        "Median tick µs",
        "Longest tick",
        "Longest order or edit",
        "Moving after 5 s",
        "All planned s",
    ]);
    for goals in [1, 10, AGENTS] {
        // The game is the same each time, so a call's least time leaves out only the machine's noise.
        let mut game = play(goals)?;
        for again in [play(goals)?, play(goals)?] {
            let times = game.ticks.iter_mut().chain(&mut game.others);
            times
                .zip(again.ticks.iter().chain(&again.others))
                .for_each(|(time, &other)| *time = time.min(other));
        }
        game.ticks.sort_by(f64::total_cmp);
        let median = game.ticks[TICKS / 2];
        let [tick, other] =
            [game.ticks, game.others].map(|times| times.into_iter().fold(0.0, f64::max) / median);
        let planned = game.planned.map_or("over 30".into(), |time| format!("{time:.1}"));
        let (micros, moving) = (1e6 * median, 100 * game.moving / AGENTS);
        out.row(format!(
            "| {goals} | {micros:.0} | {tick:.1}x | {other:.1}x | {moving}% | {planned} |"
        ));
    }
    Ok(())
}

fn play(goals: usize) -> Result<Game, Error> {
    let (rng, mut board) = (&mut Rng::with_seed(7), Board::new(512, 512, |_| 1.0));
    for (count, sides, costs) in [(370, 4..=40, 1..=9), (250, 2..=20, 0..=0)] {
        for _ in 0..count {
            let size = [(); 2].map(|()| rng.usize(sides.clone()));
            board.fill(board.random_cell(rng), size, rng.u8(costs.clone()).into());
        }
    }
    let mut grid = Grid::from_costs(512, 512, |cell| board.cost(cell))?;
    let open =
        std::iter::repeat_with(|| board.random_cell(rng)).filter(|&cell| grid.clearance(cell) >= 4);
    let places =
        Vec::from_iter(open.take(AGENTS + goals).map(|cell| cell.map(|at| f64::from(at + 2))));
    let (mut crowd, mut ids) = (Crowd::new(&grid), Vec::new());
    for (&at, radius) in places[..AGENTS].iter().zip([0.5, 1.0, 1.5].into_iter().cycle()) {
        ids.push(crowd.add(
            &grid,
            at,
            AgentOptions::new().radius(radius).speed(2.0 + 1.5 * rng.f64()),
        )?);
    }
    let mut orders = ids.chunks(AGENTS / goals).zip(&places[AGENTS..]);
    let (ordered, time) =
        seconds(|| orders.try_for_each(|(group, &to)| crowd.order(&grid, group, to)));
    ordered?;
    let mut game = Game { ticks: Vec::new(), others: vec![time], moving: 0, planned: None };
    for tick in 1..=TICKS {
        if tick % 30 == 15 {
            let beside = crowd.agent(ids[rng.usize(..AGENTS)])?.position();
            let (built, time) =
                seconds(|| grid.fill(beside.map(|at| (at as i32).min(500)), [6, 6], '#'));
            game.others.push(built.map(|()| time)?);
        }
        let (ticked, time) = seconds(|| crowd.tick(&grid, TICK));
        game.ticks.push(ticked.map(|()| time)?);
        if tick == 150 {
            game.moving =
                crowd.agents().filter(|agent| distance(agent.velocity(), [0.0; 2]) > 0.5).count();
        }
        if crowd.agents().all(|agent| agent.state() != AgentState::Planning) {
            game.planned.get_or_insert(crowd.time());
        }
    }
    Ok(game)
}
