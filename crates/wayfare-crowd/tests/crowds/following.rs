use wayfare::{Grid, NavMesh, Passage, Query, Searcher, Up};
use wayfare_crowd::{AgentOptions, AgentReason, AgentState, Crowd};
use wayfare_testkit::crowd::{CrowdScene, clearance_among_cells, distance};
use wayfare_testkit::{Board, for_seeds, pick};

use crate::common::*;

#[test]
fn lone_agent_walks_nearly_the_shortest_path_within_its_acceleration() {
    for_seeds(25, |rng| {
        let mut scene = CrowdScene::random(rng, 1).turned(rng.f64());
        let (walker, acceleration) = (&mut scene.walkers[0], pick(rng, &[3.0, 8.0, 20.0]));
        let (ends, radius, speed) =
            ([walker.at, walker.to.unwrap_or(walker.at)], walker.radius, walker.speed);
        for mesh in [mesh_of(&scene, 0.0), mesh_of(&scene, radius)] {
            let shortest = Searcher::new()
                .path(&mesh, &Query::new(ends[0], ends[1]).radius(radius))
                .unwrap()
                .cost();
            let mut crowd = Crowd::new(&mesh);
            let options =
                AgentOptions::new().radius(radius).speed(speed).acceleration(acceleration);
            let agent = send(&mut crowd, &mesh, ends, options);
            let (mut before, mut walked) = ([0.0; 2], 0.0);
            let time = tick_until(&mut crowd, &mesh, 90.0, |crowd| {
                let velocity = crowd.agent(agent).unwrap().velocity();
                assert!(
                    distance(velocity, before) / TICK <= 1.5 * acceleration,
                    "{before:?} {velocity:?} {:?}",
                    crowd.agent(agent)
                );
                (before, walked) = (velocity, walked + distance(velocity, [0.0; 2]) * TICK);
                is_settled(crowd)
            });
            assert_eq!(state(&crowd, agent) == AgentState::Arrived, shortest.is_some());
            if let Some(shortest) = shortest {
                assert!(distance(position(&crowd, agent), ends[1]) < 0.02);
                assert!(
                    walked <= 1.05 * shortest + 1.0 && time <= 1.12 * shortest / speed + 2.0,
                    "{walked} {time} {shortest}"
                );
            }
        }
    });
}

#[test]
fn agent_arrives_exactly_where_a_cell_path_exists() {
    for_seeds(60, |rng| {
        let board = Board::random(rng, 24, 24, &[1.0, 1.0, 3.0]);
        let grid = Grid::from_costs(board.width, board.height, |cell| board.cost(cell)).unwrap();
        let cells = [board.random_cell(rng), board.random_cell(rng)];
        if grid.cost(cells[0]).is_none() {
            return;
        }
        let (ends, radius) =
            (cells.map(|cell| cell.map(|at| f64::from(at) + 0.5)), pick(rng, &[0.2, 0.45, 0.5]));
        let expected = grid
            .path(cells[0], cells[1])
            .unwrap()
            .cost()
            .map_or(AgentState::NoPath, |_| AgentState::Arrived);
        for level in [Level::Grid(grid.clone()), Level::Mesh(NavMesh::from_grid(&grid).unwrap())] {
            let mut crowd = Crowd::new(&level);
            let agent = send(&mut crowd, &level, ends, AgentOptions::new().radius(radius));
            tick_until(&mut crowd, &level, 150.0, |crowd| {
                let room = clearance_among_cells(
                    |cell| grid.cost(cell).is_none(),
                    position(crowd, agent),
                    1.0,
                );
                assert!(room >= 0.99 * radius);
                is_settled(crowd)
            });
            assert_eq!(state(&crowd, agent), expected);
        }
    });
}

#[test]
fn agent_keeps_to_cheap_ground_and_out_of_blocked_ground() {
    let rows = "............\n............\n....wwww....\n....wwww....\n....wwww....\n....wwww....\n....wwww....";
    for level in Level::both(rows) {
        for (cost, wades) in [(1.0, true), (9.0, false), (f64::INFINITY, false)] {
            let (mut crowd, mut has_waded) = (Crowd::new(&level), false);
            let agent = send(
                &mut crowd,
                &level,
                [[1.5, 5.5], [10.5, 5.5]],
                AgentOptions::new().cost('w', cost),
            );
            tick_until(&mut crowd, &level, 10.0, |crowd| {
                let [x, y] = position(crowd, agent);
                has_waded |= (4.5..7.5).contains(&x) && y > 2.5;
                state(crowd, agent) == AgentState::Arrived
            });
            assert_eq!(has_waded, wades, "at cost {cost}");
        }
    }
}

#[test]
fn overlay_walls_off_cells_for_one_agent() {
    let grid: Grid = ".....\n.....".parse().unwrap();
    let mut crowd = Crowd::new(&grid);
    let fenced = AgentOptions::new().overlay([([2, 1], f64::INFINITY), ([2, 0], f64::INFINITY)]);
    let agents = [(0.5, fenced), (1.5, AgentOptions::new())]
        .map(|(y, options)| send(&mut crowd, &grid, [[0.5, y], [4.5, y]], options));
    tick_until(&mut crowd, &grid, 5.0, is_settled);
    assert_eq!(agents.map(|agent| state(&crowd, agent)), [AgentState::NoPath, AgentState::Arrived]);
}

#[test]
fn thin_walls_and_one_way_passages_are_kept() {
    let mut grid: Grid = "....\n....\n....".parse().unwrap();
    grid.set_passage([1, 0], [2, 0], Passage::Closed).unwrap();
    grid.set_passage([1, 1], [2, 1], Passage::Closed).unwrap();
    grid.set_passage([1, 2], [2, 2], Passage::OneWay).unwrap();
    let mut crowd = Crowd::new(&grid);
    let agent = send(&mut crowd, &grid, [[0.5, 0.5], [3.5, 0.5]], AgentOptions::new().radius(0.4));
    tick_until(&mut crowd, &grid, 8.0, |crowd| {
        let [x, y] = position(crowd, agent);
        assert!((x - 2.0).abs() > 0.39 || y > 2.0);
        state(crowd, agent) == AgentState::Arrived
    });
    crowd.set_goal(&grid, agent, [0.5, 0.5]).unwrap();
    tick_until(&mut crowd, &grid, 1.0, |crowd| state(crowd, agent) == AgentState::NoPath);
}

#[test]
fn disc_passes_a_diagonal_gap_that_its_square_does_not() {
    let diagonal =
        "....#.....\n....#.....\n....#.....\n..........\n......#...\n......#...\n......#...";
    let straight =
        "....#.....\n....#.....\n....#.....\n..........\n....#.....\n....#.....\n....#.....";
    for (rows, expected) in [(diagonal, AgentState::Arrived), (straight, AgentState::NoPath)] {
        for level in Level::both(rows) {
            let mut crowd = Crowd::new(&level);
            let agent = send(
                &mut crowd,
                &level,
                [[1.5, 5.0], [8.5, 1.5]],
                AgentOptions::new().radius(0.65),
            );
            tick_until(&mut crowd, &level, 15.0, is_settled);
            assert_eq!(state(&crowd, agent), expected);
        }
    }
}

#[test]
fn route_follows_edits() {
    for mut level in Level::open(40, 12) {
        let mut crowd = Crowd::new(&level);
        let agent = send(&mut crowd, &level, [[1.0, 2.0], [38.0, 2.0]], AgentOptions::new());
        crowd.tick(&level, 1.0).unwrap();
        _ = level.build([30, 0], [2, 9]);
        crowd.tick(&level, 0.2).unwrap();
        assert!(crowd.agent(agent).unwrap().route().any(|[_, y]| y > 9.0));

        let open = level.build([30, 9], [2, 3]);
        tick_until(&mut crowd, &level, 1.0, is_settled);
        assert_eq!(crowd.agent(agent).unwrap().reason(), Some(AgentReason::Unreachable));
        open(&mut level);
        tick_until(&mut crowd, &level, 20.0, |crowd| state(crowd, agent) == AgentState::Arrived);
    }
}

#[test]
fn agents_under_a_new_building_are_moved_out() {
    for mut level in Level::open(30, 30) {
        let mut crowd = Crowd::new(&level);
        for nth in 0..100 {
            crowd
                .add(
                    &level,
                    [nth % 10, nth / 10].map(|at| 9.0 + 1.3 * f64::from(at)),
                    AgentOptions::new(),
                )
                .unwrap();
        }
        _ = level.build([11, 11], [8, 8]);
        crowd.tick(&level, TICK).unwrap();
        let is_building = |cell: [i32; 2]| cell.iter().all(|at| (11..19).contains(at));
        assert!(positions(&crowd).into_iter().all(|at| clearance_among_cells(
            is_building,
            at,
            1.0
        ) > 0.49));
        assert!(overlap(&crowd) <= 0.1);
        tick_until(&mut crowd, &level, 2.0, is_settled);
    }
}

#[test]
fn follower_catches_its_leader_around_walls_and_sets_out_again() {
    for mut level in Level::open(40, 20) {
        _ = level.build([18, 0], [2, 16]);
        let mut crowd = Crowd::new(&level);
        let leader =
            send(&mut crowd, &level, [[10.0, 2.0], [30.0, 2.0]], AgentOptions::new().speed(2.0));
        let followers =
            [2.0, 4.0, 6.0, 8.0].map(|y| crowd.add(&level, [2.0, y], AgentOptions::new()).unwrap());
        followers.into_iter().for_each(|follower| crowd.follow(follower, leader).unwrap());
        for goal in [[30.0, 2.0], [5.0, 5.0]] {
            crowd.set_goal(&level, leader, goal).unwrap();
            tick_until(&mut crowd, &level, 40.0, |crowd| {
                assert!(crowd.events().iter().all(|event| event.state != AgentState::Stuck));
                is_settled(crowd) && state(crowd, leader) == AgentState::Arrived
            });
            assert!(distance(position(&crowd, leader), goal) < 0.5);
            assert!(crowd.agents().all(|agent| agent.state() == AgentState::Arrived
                && distance(agent.position(), goal) < 4.0));
        }
        crowd.remove(leader).unwrap();
        crowd.tick(&level, TICK).unwrap();
        assert!(crowd.agents().all(|agent| agent.state() == AgentState::Idle));
    }
}

#[test]
fn goal_that_is_set_in_every_frame_is_reached() {
    for mut level in Level::open(40, 20) {
        _ = level.build([18, 0], [2, 16]);
        let mut crowd = Crowd::new(&level);
        let agent = crowd.add(&level, [2.0, 2.0], AgentOptions::new()).unwrap();
        for frame in 0..600 {
            crowd.set_goal(&level, agent, [25.0 + f64::from(frame.min(400)) / 40.0, 3.0]).unwrap();
            crowd.tick(&level, TICK).unwrap();
        }
        assert!(is_settled(&crowd) && distance(position(&crowd, agent), [35.0, 3.0]) < 0.02);
    }
}

#[test]
fn game_can_move_the_body_itself() {
    for mut level in Level::open(20, 12) {
        _ = level.build([9, 0], [2, 8]);
        let (mut crowd, mut body) = (Crowd::new(&level), [2.0, 2.0]);
        let agent = send(&mut crowd, &level, [body, [18.0, 2.0]], AgentOptions::new());
        for _ in 0..600 {
            crowd.set_position(&level, agent, body).unwrap();
            crowd.tick(&level, TICK).unwrap();
            let velocity = crowd.agent(agent).unwrap().velocity();
            body = [0, 1].map(|axis| body[axis] + 0.8 * velocity[axis] * TICK);
        }
        assert!(state(&crowd, agent) == AgentState::Arrived && distance(body, [18.0, 2.0]) < 0.05);
    }
}

/// A hall with a ramp up to a gallery above it.
pub fn two_floors(up: Up) -> NavMesh<3> {
    let quad = |[x0, x1]: [f64; 2], [z0, z1]: [f64; 2], [y0, y1]: [f64; 2]| {
        [[x0, y0, z0], [x1, y1, z0], [x1, y1, z1], [x0, y0, z1]].map(|point| up.swap_with_y(point))
    };
    let mut builder = NavMesh::builder();
    builder.up(up).polygon(quad([0.0, 10.0], [0.0, 6.0], [0.0; 2])).polygon(quad(
        [10.0, 14.0],
        [0.0, 3.0],
        [0.0, 3.0],
    ));
    builder.polygon(quad([14.0, 17.0], [0.0, 6.0], [3.0; 2])).polygon(quad(
        [10.0, 14.0],
        [3.0, 6.0],
        [3.0; 2],
    ));
    builder.polygon(quad([0.0, 10.0], [0.0, 6.0], [3.0; 2])).build().unwrap()
}

#[test]
fn agent_climbs_to_the_floor_above_it_at_its_own_speed() {
    for up in [Up::Y, Up::Z] {
        let (mesh, ends) =
            (two_floors(up), [[2.0, 0.0, 2.0], [2.0, 3.0, 2.0]].map(|point| up.swap_with_y(point)));
        let (mut crowd, mut before) = (Crowd::new(&mesh), ends[0]);
        let agent = send(&mut crowd, &mesh, ends, AgentOptions::new());
        tick_until(&mut crowd, &mesh, 15.0, |crowd| {
            let (at, velocity) = (position(crowd, agent), crowd.agent(agent).unwrap().velocity());
            assert!((mesh.height(at).unwrap() - at[up.axis()]).abs() < 1e-9);
            assert!(
                (0..3).all(|axis| (before[axis] + velocity[axis] * TICK - at[axis]).abs() < 1e-9)
            );
            assert!(velocity.iter().map(|part| part * part).sum::<f64>().sqrt() <= 3.1);
            before = at;
            is_settled(crowd)
        });
        assert!(
            state(&crowd, agent) == AgentState::Arrived
                && (0..3).all(|axis| (before[axis] - ends[1][axis]).abs() < 0.02)
        );
    }
}

#[test]
fn agent_that_is_level_with_a_corner_walks_past_it() {
    for level in Level::both("..\n.#\n.#\n..\n..") {
        for nudge in [-4e-5, -1e-5, 0.0, 1e-5] {
            let mut crowd = Crowd::new(&level);
            let agent =
                send(&mut crowd, &level, [[0.5, 3.0 + nudge], [0.5, 0.5]], AgentOptions::new());
            tick_until(&mut crowd, &level, 2.0, |crowd| state(crowd, agent) == AgentState::Arrived);
        }
    }
}

#[test]
fn a_new_building_does_not_move_an_agent_through_an_older_wall() {
    for mut level in Level::open(20, 12) {
        _ = level.build([10, 0], [1, 12]);
        let mut crowd = Crowd::new(&level);
        let agent = crowd.add(&level, [9.5, 5.5], AgentOptions::new()).unwrap();
        _ = level.build([5, 1], [5, 9]);
        crowd.tick(&level, TICK).unwrap();
        let [x, y] = position(&crowd, agent);
        assert!(x < 10.0 && (x < 5.0 || !(1.0..10.0).contains(&y)), "{x},{y}");
    }
}

#[test]
fn guards_that_are_placed_on_one_spot_part() {
    for level in Level::open(10, 10) {
        let mut crowd = Crowd::new(&level);
        (0..3).for_each(|_| {
            _ = crowd.add(&level, [5.0, 5.0], AgentOptions::new().hold(true)).unwrap()
        });
        crowd.tick(&level, 5.0).unwrap();
        assert!(overlap(&crowd) <= 0.1 && is_settled(&crowd));
    }
}
