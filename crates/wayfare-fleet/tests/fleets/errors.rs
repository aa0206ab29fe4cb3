//! Bad input.

use wayfare::{Cell, ErrorKind, Grid, Moves, Query};
use wayfare_fleet::{AgentId, AtEnd, Fleet, Planner, Reservations, plan};

fn grid() -> Grid {
    "...\n.#.".parse().unwrap()
}

#[test]
fn bad_ends_name_their_agents() {
    for (third, message) in [
        (([0, 0], [0, 1]), "agents 0 and 2 have the same start, [0, 0]; give each its own"),
        (([2, 0], [2, 1]), "agents 1 and 2 have the same goal, [2, 1]; give each its own"),
        (([1, 1], [0, 1]), "the start of agent 2, [1, 1], is a wall; choose a free cell"),
        (
            ([2, 0], [-1, 0]),
            "the goal of agent 2, [-1, 0], is outside the map; use a cell from 0,0 to 2,1",
        ),
    ] {
        let error = plan(&grid(), &[([0, 0], [1, 0]), ([1, 0], [2, 1]), third]).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

#[test]
fn options_that_a_fleet_cannot_follow_are_refused() {
    let options: [fn(Query<Cell>) -> Query<Cell>; 5] = [
        |query| query.size(2),
        |query| query.moves(Moves::Any),
        |query| query.within(1.0),
        |query| query.nearest(true),
        |query| query.max_cost(9.0),
    ];
    for options in options {
        assert_eq!(
            Planner::with_options(&grid(), &[], options).unwrap_err().kind(),
            ErrorKind::InvalidOption
        );
    }
    for effort in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(Planner::new(&grid(), &[]).unwrap().set_effort(Some(effort)).is_err());
    }
    let overlay = |query: Query<Cell>| query.overlay(|[x, _]| if x == 1 { -1.0 } else { 0.0 });
    let mut planner = Planner::with_options(&grid(), &[([0, 0], [2, 0])], overlay).unwrap();
    _ = planner.step(u64::MAX);
    assert!(planner.plan().is_err());
}

#[test]
fn a_fleet_refuses_what_would_make_it_unsafe() {
    let (grid, other) = (grid(), "..".parse::<Grid>().unwrap());
    let mut fleet = Fleet::new(&grid).unwrap();
    for (paths, fault) in [
        (vec![vec![[0, 0], [1, 0]], vec![[1, 0], [0, 0]]], "agents 0 and 1 collide"),
        (vec![vec![[0, 0], [1, 0]], vec![[0, 0], [0, 1]]], "agents 0 and 1 collide"),
        (vec![vec![[0, 0], [0, 0], [1, 0], [2, 0]], vec![[1, 0]]], "agents 0 and 1 collide"),
        (vec![vec![[0, 0], [2, 0]]], "agent 0 cannot make its move after time 0"),
        (vec![vec![]], "the path of agent 0 is empty"),
    ] {
        assert!(fleet.follow(&grid, &paths).unwrap_err().to_string().starts_with(fault));
    }
    let agent = fleet.add(&grid, [0, 0]).unwrap();
    assert!(
        fleet.add(&grid, [0, 0]).unwrap_err().to_string().starts_with("agent 0 is at that place")
    );
    assert!(fleet.add(&grid, [1, 1]).is_err() && fleet.set_goal(&grid, agent, [1, 1]).is_err());
    assert!(fleet.follow(&grid, &[vec![[2, 0]]]).is_err() && fleet.step(&other).is_err());
    assert!(fleet.delay(AgentId(1)).is_err());
    assert_eq!(fleet.agents().len(), 1);

    let mut small = Fleet::with_options(&grid, |query| query.max_memory(20)).unwrap();
    small.add(&grid, [0, 0]).unwrap();
    assert!(small.add(&grid, [1, 0]).unwrap_err().to_string().contains("max_memory"));
}

#[test]
fn reservations_keep_to_their_limits() {
    let grid = grid();
    let mut reservations = Reservations::new(&grid).unwrap();
    assert!(reservations.reserve(&[], 0, AtEnd::Stay).is_err());
    assert!(reservations.reserve(&[[0, 0], [9, 0]], 0, AtEnd::Stay).is_err());
    assert!(reservations.reserve(&[[0, 0]], u32::MAX, AtEnd::Stay).is_err());
    assert!(reservations.release(0).is_err());
    // The agent would have to wait a billion steps before it could stay.
    reservations.reserve(&[[2, 0]], 1_000_000_000, AtEnd::Leave).unwrap();
    assert!(reservations.path(&grid, [0, 0], [2, 0], 0, AtEnd::Stay).unwrap().is_incomplete());
}
