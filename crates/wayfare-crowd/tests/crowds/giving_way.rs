use wayfare_crowd::{AgentOptions, AgentReason, AgentState, Crowd};
use wayfare_testkit::Rng;
use wayfare_testkit::crowd::{CrowdScene, distance};

use crate::common::*;

/// A wall at x = 14 to 16, with doors from these rows.
fn with_doors(mut level: Level, doors: &[i32]) -> Level {
    let mut top = 0;
    for &door in doors.iter().chain(&[30]) {
        _ = level.build([14, top], [2, (door - top) as usize]);
        top = door + 2;
    }
    level
}

#[test]
fn nobody_is_sent_back_in_a_one_lane_passage() {
    for kind in KINDS {
        let scene =
            CrowdScene::lanes(&mut Rng::with_seed(1), 20.0, &[[0.0, 1.0]], [3, 3]).turned(0.0);
        let mut has_waited = false;
        let (_, record) = Play::on(kind).run(&scene, |crowd| {
            let inside = crowd.agents().filter(|agent| (41.0..59.0).contains(&agent.position()[0]));
            let sides = Vec::from_iter(inside.map(|agent| agent.id().0 < 9));
            assert!(
                sides.windows(2).all(|pair| pair[0] == pair[1]),
                "both streams are in the lane"
            );
            has_waited |= crowd.agents().any(|agent| agent.state() == AgentState::Waiting);
        });
        assert!(has_waited && record.absent(&scene.walkers).is_empty());
    }
}

#[test]
fn an_endless_stream_does_not_starve_the_other_side() {
    for level in Level::open(30, 30).map(|level| with_doors(level, &[14])) {
        let mut crowd = Crowd::new(&level);
        let mut stream = std::collections::VecDeque::new();
        let mut late = None;
        for second in 0..45 {
            stream.push_back(send(
                &mut crowd,
                &level,
                [[1.0, 10.0 + f64::from(second % 10)], [29.0, 15.0]],
                AgentOptions::new(),
            ));
            stream
                .retain(|&agent| position(&crowd, agent)[0] < 26.0 || crowd.remove(agent).is_err());
            late = late.or_else(|| {
                (second == 8).then(|| {
                    send(&mut crowd, &level, [[25.0, 25.0], [2.0, 2.0]], AgentOptions::new())
                })
            });
            crowd.tick(&level, 1.0).unwrap();
        }
        assert_eq!(state(&crowd, late.unwrap()), AgentState::Arrived);
    }
}

#[test]
fn part_of_a_jam_goes_round_by_another_door() {
    for level in Level::open(30, 30).map(|level| with_doors(level, &[6, 24])) {
        let (mut crowd, mut went_round) = (Crowd::new(&level), std::collections::BTreeSet::new());
        for [x, y] in (0..100).map(|nth| [nth % 10, nth / 10].map(|at| 1.0 + 1.2 * f64::from(at))) {
            send(&mut crowd, &level, [[x, y], [29.0 - x, y]], AgentOptions::new());
        }
        tick_until(&mut crowd, &level, 120.0, |crowd| {
            went_round.extend(
                crowd
                    .agents()
                    .filter(|agent| distance(agent.position(), [15.0, 25.0]) < 1.0)
                    .map(|agent| agent.id()),
            );
            is_settled(crowd)
        });
        assert!((10..80).contains(&went_round.len()), "{}", went_round.len());
    }
}

#[test]
fn guards_are_walked_round_or_leave_an_agent_stuck_until_they_go() {
    for doors in [&[6, 24][..], &[6]] {
        for level in Level::open(30, 30).map(|level| with_doors(level, doors)) {
            let mut crowd = Crowd::new(&level);
            let guard = crowd.add(&level, [15.0, 7.0], AgentOptions::new().hold(true)).unwrap();
            let agent = send(&mut crowd, &level, [[5.0, 7.0], [25.0, 7.0]], AgentOptions::new());
            tick_until(&mut crowd, &level, 30.0, is_settled);
            assert_eq!(position(&crowd, guard), [15.0, 7.0]);
            if doors.len() == 1 {
                assert_eq!(
                    crowd.agent(agent).unwrap().reason(),
                    Some(AgentReason::BlockedByAgents)
                );
                crowd.tick(&level, 15.0).unwrap();
                let rest = positions(&crowd);
                crowd.tick(&level, 30.0).unwrap();
                assert_eq!((positions(&crowd), state(&crowd, agent)), (rest, AgentState::Stuck));
                crowd.set_options(guard, AgentOptions::new()).unwrap();
            }
            tick_until(&mut crowd, &level, 15.0, |crowd| {
                state(crowd, agent) == AgentState::Arrived
            });
        }
    }
}

#[test]
fn agent_finds_its_way_out_of_a_pocket_of_guards() {
    for level in Level::open(40, 40) {
        let mut crowd = Crowd::new(&level);
        let back = (0..13).map(|nth| [22.0, 13.4 + 1.1 * f64::from(nth)]);
        let sides = (1..7).flat_map(|nth| [13.4, 26.6].map(|y| [22.0 - 1.1 * f64::from(nth), y]));
        back.chain(sides)
            .for_each(|at| _ = crowd.add(&level, at, AgentOptions::new().hold(true)).unwrap());
        let agent = send(&mut crowd, &level, [[5.0, 20.0], [35.0, 20.0]], AgentOptions::new());
        tick_until(&mut crowd, &level, 40.0, |crowd| state(crowd, agent) == AgentState::Arrived);
    }
}

#[test]
fn agent_in_a_dead_end_is_let_out_before_another_goes_in() {
    for level in Level::both(".....##########\n...............\n.....##########") {
        for order in [[0, 1], [1, 0]] {
            let (mut crowd, trips) =
                (Crowd::new(&level), [[[7.5, 1.5], [14.5, 1.5]], [[12.5, 1.5], [0.5, 0.5]]]);
            for nth in order {
                send(&mut crowd, &level, trips[nth], AgentOptions::new());
                crowd.tick(&level, TICK).unwrap();
            }
            tick_until(&mut crowd, &level, 40.0, |crowd| {
                crowd.agents().all(|agent| agent.state() == AgentState::Arrived)
            });
        }
    }
}

#[test]
fn agents_that_cannot_pass_say_so_and_come_to_rest() {
    for level in Level::both("............") {
        let mut crowd = Crowd::new(&level);
        send(&mut crowd, &level, [[1.5, 0.5], [8.5, 0.5]], AgentOptions::new());
        send(&mut crowd, &level, [[10.5, 0.5], [3.5, 0.5]], AgentOptions::new());
        crowd.tick(&level, 90.0).unwrap();
        assert!(
            crowd.agents().any(|agent| agent.state() == AgentState::Stuck),
            "{:?}",
            Vec::from_iter(crowd.agents())
        );
        let rest = positions(&crowd);
        crowd.tick(&level, 30.0).unwrap();
        assert!(is_settled(&crowd) && positions(&crowd) == rest);
    }
}

#[test]
fn an_idler_that_is_too_wide_for_a_lane_is_not_wedged_in_its_mouth() {
    for level in Level::both(
        "......#####....\n......#####....\n......#####....\n...............\n......#####....\n......#####....",
    ) {
        for radius in [0.6, 0.8, 1.2] {
            let mut crowd = Crowd::new(&level);
            crowd.add(&level, [6.0 - radius, 3.5], AgentOptions::new().radius(radius)).unwrap();
            let walkers = [0.5, 2.0].map(|x| {
                send(
                    &mut crowd,
                    &level,
                    [[x, 3.5], [12.0 + x, 3.5]],
                    AgentOptions::new().radius(0.4),
                )
            });
            tick_until(&mut crowd, &level, 30.0, is_settled);
            assert_eq!(
                walkers.map(|agent| state(&crowd, agent)),
                [AgentState::Arrived; 2],
                "{radius}"
            );
        }
    }
}

#[test]
fn two_agents_with_goals_in_one_lane_in_the_wrong_order_go_round() {
    let (open, shelf) = (".".repeat(26), format!("...{}...", "#".repeat(20)));
    for level in Level::both(&[&*open, &shelf, &open, &shelf, &open].join("\n")) {
        let mut crowd = Crowd::new(&level);
        let trips = [[[4.5, 2.5], [8.5, 2.5]], [[1.5, 2.5], [11.5, 2.5]]];
        let agents = trips.map(|ends| send(&mut crowd, &level, ends, AgentOptions::new()));
        tick_until(&mut crowd, &level, 90.0, is_settled);
        for (agent, [_, goal]) in agents.into_iter().zip(trips) {
            assert!(distance(position(&crowd, agent), goal) < 0.5, "{:?}", crowd.agent(agent));
        }
    }
}
