//! Fleets that move step by step.

use wayfare_fleet::{AgentId, AgentState, Fleet, FleetMap};
use wayfare_testkit::fleet::{Floor, Place};
use wayfare_testkit::{Rng, for_seeds, pick};

use crate::common::{Cells, Nodes, World, free_places, random_agents, solvable_agents, squares};

/// Takes a step and validates it. Returns the agents that arrived.
fn step<W: World>(
    fleet: &mut Fleet<W::Map>,
    map: &W::Map,
    floor: &Floor,
    delayed: &[AgentId],
) -> Vec<AgentId> {
    let places = |fleet: &Fleet<W::Map>| {
        Vec::from_iter(fleet.agents().map(|agent| W::place(agent.position)))
    };
    let (from, held) =
        (places(fleet), Vec::from_iter(delayed.iter().map(|&id| fleet.agent(id).unwrap())));
    delayed.iter().for_each(|&id| fleet.delay(id).unwrap());
    let arrivals = fleet.step(map).unwrap().to_vec();
    floor.check_step(&from, &places(fleet)).unwrap();
    assert!(held.iter().all(|agent| fleet.agent(agent.id).unwrap().position == agent.position));
    for agent in arrivals.iter().map(|&id| fleet.agent(id).unwrap()) {
        assert_eq!((Some(agent.position), agent.state), (agent.goal, AgentState::Arrived));
    }
    arrivals
}

fn some_agents<M: FleetMap>(rng: &mut Rng, fleet: &Fleet<M>, share: f64) -> Vec<AgentId> {
    fleet.agents().map(|agent| agent.id).filter(|_| rng.f64() < share).collect()
}

fn stays_safe<W: World>() {
    let mut arrivals = 0;
    for_seeds(20, |rng| {
        let mut world = W::random(rng, [18, 9]);
        let mut fleet = Fleet::with_options(world.map(), |query| world.options(query)).unwrap();
        fleet.set_budget(pick(rng, &[0, 300, 20_000]));
        let mut floor = world.floor();
        for _ in 0..200 {
            if rng.u8(..8) == 0 {
                world.edit(rng);
                floor = world.floor();
            }
            let (places, map) = (free_places(&floor), world.map());
            let at = W::point(pick(rng, &places));
            let is_taken = fleet.agents().any(|agent| agent.position == at);
            assert_eq!(fleet.add(map, at).is_err(), is_taken);
            some_agents(rng, &fleet, 0.015).into_iter().for_each(|id| fleet.remove(id).unwrap());
            some_agents(rng, &fleet, 0.005).into_iter().for_each(|id| fleet.stop(id).unwrap());
            for id in some_agents(rng, &fleet, 0.04) {
                fleet.set_goal(map, id, W::point(pick(rng, &places))).unwrap();
            }
            let delayed = some_agents(rng, &fleet, 0.05);
            arrivals += step::<W>(&mut fleet, map, &floor, &delayed).len();
            for agent in fleet.agents().filter(|agent| agent.state == AgentState::NoPath) {
                assert!(!leads_to(&floor, W::place(agent.position), W::place(agent.goal.unwrap())));
            }
        }
    });
    assert!(arrivals > 1000, "{arrivals}");
}

fn leads_to(floor: &Floor, from: Place, to: Place) -> bool {
    let (mut seen, mut open) = (std::collections::HashSet::from([from]), vec![from]);
    while let Some(at) = open.pop() {
        open.extend(floor.moves.get(&at).into_iter().flatten().filter(|&&next| seen.insert(next)));
    }
    seen.contains(&to)
}

#[test]
fn steps_on_cells_are_safe_whatever_changes() {
    stays_safe::<Cells>();
}

#[test]
fn steps_on_graphs_are_safe_whatever_changes() {
    stays_safe::<Nodes>();
}

fn survives_delays<W: World>() {
    for_seeds(30, |rng| {
        let world = W::random(rng, [9, 7]);
        let floor = world.floor();
        let agents = solvable_agents(rng, &floor, 16);
        let mut planner = world.planner(&agents);
        planner.set_effort(Some(0.002)).unwrap();
        _ = planner.step(u64::MAX);
        let (plan, share) = (planner.plan().unwrap(), pick(rng, &[0.0, 0.1, 0.4]));
        let mut fleet = Fleet::with_options(world.map(), |query| world.options(query)).unwrap();
        let ids = fleet.follow(world.map(), plan.paths().unwrap()).unwrap();
        // Each step without a delay gains at least one step of the plan.
        let mut steps_left = plan.makespan().unwrap().max(1);
        while fleet.agents().any(|agent| agent.state != AgentState::Arrived) {
            let is_broken_down = share > 0.0 && fleet.time() < 30;
            let mut delayed = if rng.bool() { some_agents(rng, &fleet, share) } else { Vec::new() };
            delayed.extend(is_broken_down.then_some(ids[0]));
            steps_left =
                steps_left.checked_sub(delayed.is_empty().into()).expect("the plan is over");
            step::<W>(&mut fleet, world.map(), &floor, &delayed);
        }
        assert!(
            fleet.agents().zip(&agents).all(|(agent, ends)| W::place(agent.position) == ends.1)
        );
    });
}

#[test]
fn delayed_plans_on_cells_are_safe_and_end() {
    survives_delays::<Cells>();
}

#[test]
fn delayed_plans_on_graphs_are_safe_and_end() {
    survives_delays::<Nodes>();
}

const WAREHOUSE: &str = "\
...........
.####.####.
...........
.####.####.
...........";

const DEAD_ENDS: &str = "\
.#.#.#.#.
.#.#.#.#.
.#.#.#.#.
.........";

#[test]
fn every_agent_keeps_arriving_even_among_dead_ends() {
    for (text, count, budget) in
        [(WAREHOUSE, 14, 200_000), (DEAD_ENDS, 7, 200_000), (DEAD_ENDS, 7, 5000)]
    {
        for_seeds(5, |rng| {
            let (grid, floor) = squares(text);
            let (places, mut fleet) = (free_places(&floor), Fleet::new(&grid).unwrap());
            fleet.set_budget(budget);
            for (from, to) in random_agents(rng, &floor, count) {
                let agent = fleet.add(&grid, from).unwrap();
                fleet.set_goal(&grid, agent, to).unwrap();
            }
            let mut last_arrivals = vec![0; count];
            for time in 0..2000 {
                for agent in step::<Cells>(&mut fleet, &grid, &floor, &[]) {
                    fleet.set_goal(&grid, agent, pick(rng, &places)).unwrap();
                    last_arrivals[agent.0 as usize] = time;
                }
                assert!(
                    last_arrivals.iter().all(|last| time - last < 500),
                    "{time}: {last_arrivals:?}"
                );
            }
        });
    }
}

#[test]
fn edits_while_an_agent_is_being_freed_are_obeyed() {
    for_seeds(6, |rng| {
        let (mut grid, open) = squares(DEAD_ENDS);
        let (places, mut fleet) = (free_places(&open), Fleet::new(&grid).unwrap());
        fleet.set_budget(60);
        for (from, to) in random_agents(rng, &open, 10) {
            let agent = fleet.add(&grid, from).unwrap();
            fleet.set_goal(&grid, agent, to).unwrap();
        }
        for _ in 0..1500 {
            let wall = pick(rng, &places);
            grid.set(wall, '#').unwrap();
            let floor = Floor::of_squares(&Vec::from_iter(
                places.iter().copied().filter(|&place| place != wall),
            ));
            let arrivals = step::<Cells>(&mut fleet, &grid, &floor, &[]);
            grid.set(wall, '.').unwrap();
            arrivals
                .into_iter()
                .for_each(|agent| fleet.set_goal(&grid, agent, pick(rng, &places)).unwrap());
        }
    });
}

#[test]
fn states_follow_a_door() {
    let (mut grid, _) = squares("..#..");
    let mut fleet = Fleet::new(&grid).unwrap();
    let agent = fleet.add(&grid, [0, 0]).unwrap();
    let mut state_after = |grid: &wayfare::Grid, goal: Option<Place>, steps| {
        goal.inspect(|&goal| fleet.set_goal(grid, agent, goal).unwrap());
        (0..steps).for_each(|_| _ = fleet.step(grid).unwrap());
        fleet.agent(agent).unwrap().state
    };
    assert_eq!(state_after(&grid, None, 1), AgentState::Idle);
    assert_eq!(state_after(&grid, Some([4, 0]), 0), AgentState::Planning);
    assert_eq!(state_after(&grid, None, 1), AgentState::NoPath);
    grid.set([2, 0], '.').unwrap();
    assert_eq!(state_after(&grid, None, 3), AgentState::Moving);
    assert_eq!(state_after(&grid, None, 1), AgentState::Arrived);
}

#[test]
fn an_agent_that_steps_aside_is_still_moving() {
    let (grid, floor) = squares(".....\n.....\n.....");
    let mut fleet = Fleet::new(&grid).unwrap();
    for (from, to) in [([0, 0], [4, 0]), ([4, 0], [0, 0])] {
        let agent = fleet.add(&grid, from).unwrap();
        fleet.set_goal(&grid, agent, to).unwrap();
    }
    for _ in 0..3 {
        step::<Cells>(&mut fleet, &grid, &floor, &[AgentId(0)]);
        assert!(fleet.agents().all(|agent| agent.state == AgentState::Moving));
    }
}

#[test]
fn agents_that_cannot_pass_are_stuck() {
    let (grid, floor) = squares("....");
    let mut fleet = Fleet::new(&grid).unwrap();
    let [first, second] = [[0, 0], [3, 0]].map(|at| fleet.add(&grid, at).unwrap());
    fleet.set_goal(&grid, first, [3, 0]).unwrap();
    (0..60).for_each(|_| _ = step::<Cells>(&mut fleet, &grid, &floor, &[]));
    assert_eq!(fleet.agent(first).unwrap().state, AgentState::Stuck);
    fleet.remove(second).unwrap();
    assert_eq!(step::<Cells>(&mut fleet, &grid, &floor, &[]), [first]);
}

#[test]
fn agents_with_one_goal_arrive_in_turn() {
    let (grid, floor) = squares(WAREHOUSE);
    let mut fleet = Fleet::new(&grid).unwrap();
    for x in 0..8 {
        let agent = fleet.add(&grid, [x, 0]).unwrap();
        fleet.set_goal(&grid, agent, [3, 4]).unwrap();
    }
    let arrivals = (0..120).flat_map(|_| step::<Cells>(&mut fleet, &grid, &floor, &[])).count();
    assert_eq!(
        (arrivals, fleet.agents().filter(|agent| agent.state == AgentState::Idle).count()),
        (8, 7)
    );
}
