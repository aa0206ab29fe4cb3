//! Counts allocations. It is a program of its own, because it replaces the allocator.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use wayfare::Grid;
use wayfare_crowd::{AgentOptions, AgentState, Crowd};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_tick_that_plans_nothing_allocates_nothing() {
    let grid = Grid::from_walls(200, 40, |_| false).unwrap();
    let mut crowd = Crowd::new(&grid);
    for nth in 0..100 {
        let [x, y] = [nth % 10, nth / 10].map(|at| 5.0 + 1.5 * f64::from(at));
        let agent = crowd.add(&grid, [x, y], AgentOptions::new()).unwrap();
        crowd.set_goal(&grid, agent, [x + 150.0, y]).unwrap();
    }
    crowd.tick(&grid, 3.0).unwrap();
    let region = Region::new(ALLOCATOR);
    (0..300).for_each(|_| crowd.tick(&grid, 1.0 / 30.0).unwrap());
    assert_eq!((region.change().allocations, region.change().reallocations), (0, 0));
    assert!(crowd.agents().all(|agent| agent.state() == AgentState::Moving));
}
