//! Agents in a headless app.

use std::time::Duration;

use bevy_app::{App, FixedPostUpdate};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use wayfare::Grid;
use wayfare_bevy::{Agent, AgentChanged, AgentCrowd, CrowdPlugin, PathMap};
use wayfare_crowd::{AgentOptions, AgentState};

const WEST: [f64; 2] = [0.5, 1.5];
const EAST: [f64; 2] = [8.5, 1.5];

fn world() -> World {
    let (mut app, mut time) = (App::new(), Time::<()>::default());
    let grid: Grid = "....#....\n.........\n....#....".parse().unwrap();
    time.advance_by(Duration::from_millis(25));
    app.add_plugins(CrowdPlugin::<Grid>::default()).insert_resource(PathMap(grid));
    std::mem::take(app.insert_resource(time).world_mut())
}

fn spawn(world: &mut World, from: [f64; 2], to: [f64; 2]) -> Entity {
    let mut agent = Agent::new(from, AgentOptions::new());
    agent.set_goal(to);
    world.spawn(agent).id()
}

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.run_schedule(FixedPostUpdate));
}

#[test]
fn agents_pass_at_a_door_and_leave_with_their_entities() {
    let world = &mut world();
    let [one, other] = [[WEST, EAST], [EAST, WEST]].map(|[from, to]| spawn(world, from, to));
    run(world, 500);
    for (entity, goal) in [(one, EAST), (other, WEST)] {
        let agent = world.get::<Agent>(entity).unwrap();
        assert!(agent.state() == AgentState::Arrived && (agent.position[0] - goal[0]).abs() < 0.2);
    }
    let last = world.resource_mut::<Messages<AgentChanged>>().drain().last();
    assert_eq!(last.map(|change| change.state), Some(AgentState::Arrived));
    world.despawn(one);
    assert_eq!(world.resource::<AgentCrowd>().as_ref().unwrap().len(), 1);
}

#[test]
fn an_agent_follows_another_that_the_game_teleports() {
    let world = &mut world();
    let [leader, follower] = [WEST, [2.5, 0.5]].map(|at| spawn(world, at, at));
    run(world, 1);
    world.get_mut::<Agent>(follower).unwrap().follow(leader);
    let mut moved = world.get_mut::<Agent>(leader).unwrap();
    moved.position = EAST;
    moved.stop();
    run(world, 300);
    assert!(world.get::<Agent>(follower).unwrap().position[0] > 6.0);
}

#[test]
fn a_refused_agent_has_an_error_and_does_not_stop_the_others() {
    let world = &mut world();
    let [lost, sound] = [[f64::NAN, 0.0], EAST].map(|to| spawn(world, [2.5, 0.5], to));
    run(world, 300);
    let [lost, sound] = [lost, sound].map(|entity| world.get::<Agent>(entity).unwrap());
    assert!(lost.error().unwrap().to_string().contains("finite"));
    assert_eq!((lost.state(), sound.state()), (AgentState::Idle, AgentState::Arrived));
}
