//! The agents of a fleet in a headless app.

use bevy_app::{App, FixedPostUpdate};
use bevy_ecs::prelude::*;
use wayfare::{Cell, Graph, GraphBuilder, Grid, Quality};
use wayfare_bevy::wayfare_fleet::{self, AgentState, AtEnd, Fleet, Reservations};
use wayfare_bevy::{AgentFleet, FleetAgent, FleetArrival, FleetPlugin, PathMap};

const BAY: &str = ".....\n##.##";
const WEST: Cell = [0, 0];
const EAST: Cell = [4, 0];

fn world(rows: &str) -> World {
    let (mut app, grid) = (App::new(), rows.parse::<Grid>().unwrap());
    app.add_plugins(FleetPlugin::<Grid>::default()).insert_resource(PathMap(grid));
    std::mem::take(app.world_mut())
}

fn spawn(world: &mut World, from: Cell, to: Cell) -> Entity {
    let mut agent = FleetAgent::<Grid>::new(from);
    agent.set_goal(to);
    world.spawn(agent).id()
}

fn agent(world: &mut World, entity: Entity) -> Mut<'_, FleetAgent> {
    world.get_mut(entity).unwrap()
}

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.run_schedule(FixedPostUpdate));
}

/// The places of two agents in each of 40 steps, checked for collisions. The first agent starts 3 steps late.
fn drive(world: &mut World, pair: [Entity; 2]) -> Vec<[Cell; 2]> {
    let mut places = vec![pair.map(|entity| agent(world, entity).position())];
    for time in 0..40 {
        if time < 3 {
            agent(world, pair[0]).delay();
        }
        run(world, 1);
        let [one, other] = pair.map(|entity| agent(world, entity).position());
        assert!(one != other && [other, one] != places[time], "a collision at time {time}");
        places.push([one, other]);
    }
    assert_eq!(places[3][0], places[0][0]);
    places
}

#[test]
fn agents_go_round_an_edit_and_leave_with_their_entities() {
    let world = &mut world(".....\n.#.#.\n.....");
    run(world, 1);
    let pair = [spawn(world, WEST, EAST), spawn(world, EAST, WEST)];
    world.resource_mut::<PathMap>().set([2, 0], '#').unwrap();
    let places = drive(world, pair);
    assert!(places.ends_with(&[[EAST, WEST]]) && !places.as_flattened().contains(&[2, 0]));
    let arrivals = Vec::from_iter(world.resource_mut::<Messages<FleetArrival>>().drain());
    assert!(pair.iter().all(|&entity| arrivals.contains(&FleetArrival { entity })));

    world.despawn(pair[1]);
    assert_eq!(world.resource::<AgentFleet>().0.as_ref().unwrap().agents().len(), 1);
    agent(world, pair[0]).set_goal(WEST);
    world.resource_mut::<PathMap>().set([2, 2], '#').unwrap();
    run(world, 2);
    assert_eq!(agent(world, pair[0]).state(), AgentState::NoPath);
    agent(world, pair[0]).stop();
    run(world, 1);
    assert_eq!(agent(world, pair[0]).state(), AgentState::Idle);
}

#[test]
fn entities_follow_a_plan_through_a_delay() {
    let (world, aisle) = (&mut world(BAY), BAY.parse::<Grid>().unwrap());
    let plan = wayfare_fleet::plan(&aisle, &[(WEST, EAST), (EAST, WEST)]).unwrap();
    assert_eq!((plan.cost(), plan.quality()), (Some(11), Some(Quality::Exact)));
    let mut fleet = Fleet::new(&aisle).unwrap();
    fleet.follow(&aisle, plan.paths().unwrap()).unwrap();
    let entities = Vec::from_iter(world.spawn_batch(fleet.agents().map(FleetAgent::<Grid>::from)));
    world.insert_resource(AgentFleet(Some(fleet)));
    assert!(drive(world, [entities[0], entities[1]]).ends_with(&[[EAST, WEST]]));
}

#[test]
fn the_plugins_map_serves_for_proofs_and_reservations() {
    let world = world(".....");
    let aisle = &world.resource::<PathMap>().0;
    let plan = wayfare_fleet::plan(aisle, &[(WEST, EAST), (EAST, WEST)]).unwrap();
    assert_eq!((plan.is_no_path(), plan.blocked_agents()), (true, &[0, 1][..]));
    let mut reservations = Reservations::new(aisle).unwrap();
    reservations.reserve(&[[1, 0]; 3], 0, AtEnd::Leave).unwrap();
    assert_eq!(reservations.path(aisle, WEST, EAST, 0, AtEnd::Stay).unwrap().cost(), Some(6));
}

#[test]
fn a_refused_agent_has_an_error_and_joins_when_its_place_is_free() {
    let world = &mut world(BAY);
    let [first, second, lost] =
        [(WEST, [3, 0]), (WEST, [1, 0]), (EAST, [0, 1])].map(|(from, to)| spawn(world, from, to));
    let error = |world: &mut World, entity| agent(world, entity).error().map(ToString::to_string);
    run(world, 1);
    assert!(error(world, second).unwrap().contains("agent 0 is at that place"));
    run(world, 9);
    assert!(error(world, lost).unwrap().contains("the goal of agent 1 is a wall"));
    assert_eq!(error(world, second), None);
    assert_eq!([first, second].map(|entity| agent(world, entity).position()), [[3, 0], [1, 0]]);

    world.insert_resource(PathMap("..".parse::<Grid>().unwrap()));
    run(world, 1);
    assert!(error(world, first).unwrap().contains("another size"));
}

#[test]
fn an_agent_at_rest_is_not_marked_as_changed() {
    let world = &mut world(BAY);
    let entity = spawn(world, WEST, [1, 0]);
    run(world, 1);
    let arrived = agent(world, entity).last_changed();
    run(world, 2);
    assert_eq!(agent(world, entity).last_changed(), arrived);
}

#[test]
fn agents_pass_at_the_hub_of_a_graph() {
    let (mut app, mut star) = (App::new(), GraphBuilder::undirected());
    (1..4).for_each(|node| _ = star.edge(0, node, 1.0).unwrap());
    app.add_plugins(FleetPlugin::<Graph>::default()).insert_resource(PathMap(star.build()));
    let world = app.world_mut();
    let pair = [(1, 2), (2, 1)].map(|(from, to)| {
        let mut agent = FleetAgent::<Graph>::new(from);
        agent.set_goal(to);
        world.spawn(agent).id()
    });
    run(world, 40);
    let position = |entity| world.get::<FleetAgent<Graph>>(entity).unwrap().position();
    assert_eq!(pair.map(position), [2, 1]);
}
