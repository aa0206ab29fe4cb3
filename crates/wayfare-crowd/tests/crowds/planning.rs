use wayfare::Grid;
use wayfare_crowd::{AgentOptions, AgentState, Crowd};
use wayfare_testkit::Rng;

use crate::common::*;

fn terrain(side: usize) -> Grid {
    let hash = |[x, y]: [i32; 2]| Rng::with_seed((x / 8 * 1000 + y / 8) as u64).u8(1..=6);
    Grid::from_costs(side, side, |cell| hash(cell).into()).unwrap()
}

fn planning(crowd: &Crowd) -> usize {
    crowd.agents().filter(|agent| agent.state() == AgentState::Planning).count()
}

#[test]
fn agents_with_one_goal_share_the_work() {
    let grid = terrain(256);
    let [shared, separate] = [0.0, 0.01].map(|apart| {
        let (mut crowd, rng) = (Crowd::new(&grid), &mut Rng::with_seed(1));
        crowd.set_planning_budget(Some(10_000));
        for nth in 0..200 {
            let ends = [
                [1.0 + 100.0 * rng.f64(), 1.0 + 254.0 * rng.f64()],
                [250.0, 128.0 + apart * f64::from(nth)],
            ];
            send(&mut crowd, &grid, ends, AgentOptions::new());
        }
        tick_until(&mut crowd, &grid, 60.0, |crowd| planning(crowd) == 0)
    });
    assert!(shared > 2.0 * TICK && 3.0 * shared < separate, "{shared} {separate}");
}

#[test]
fn agent_sets_out_while_it_waits_and_arrives_only_with_a_route() {
    let grid = terrain(32);
    let mut crowd = Crowd::new(&grid);
    crowd.set_planning_budget(Some(0));
    let agent = send(&mut crowd, &grid, [[2.0, 2.0], [30.0, 30.0]], AgentOptions::new());
    crowd.tick(&grid, 2.0).unwrap();
    assert!(state(&crowd, agent) == AgentState::Planning && position(&crowd, agent)[0] > 5.0);
    crowd.set_planning_budget(Some(1));
    crowd.tick(&grid, 1.0).unwrap();
    assert_eq!(state(&crowd, agent), AgentState::Planning);
    crowd.set_planning_budget(None);
    tick_until(&mut crowd, &grid, 30.0, |crowd| state(crowd, agent) == AgentState::Arrived);
}

#[test]
fn an_edit_in_every_tick_does_not_starve_a_long_search() {
    let [still, edited] = [false, true].map(|is_edited| {
        let mut grid = terrain(256);
        let mut crowd = Crowd::new(&grid);
        crowd.set_planning_budget(Some(2000));
        send(&mut crowd, &grid, [[2.0, 2.0], [250.0, 250.0]], AgentOptions::new());
        (0..250).find(|&tick| {
            if is_edited {
                grid.set([tick, 200], '#').unwrap();
            }
            crowd.tick(&grid, TICK).unwrap();
            planning(&crowd) == 0
        })
    });
    assert!(still > Some(5) && edited == still, "{still:?} {edited:?}");
}
