use wayfare_crowd::{AgentOptions, AgentReason, AgentState, Crowd};
use wayfare_testkit::crowd::distance;

use crate::common::*;

#[test]
fn group_keeps_its_shape() {
    for level in Level::open(60, 40) {
        let mut crowd = Crowd::new(&level);
        let starts = Vec::from_iter(
            (0..24).map(|nth| [5.0 + 2.5 * f64::from(nth % 3), 8.0 + 2.5 * f64::from(nth / 3)]),
        );
        let group = Vec::from_iter(
            starts.iter().map(|&at| crowd.add(&level, at, AgentOptions::new()).unwrap()),
        );
        crowd.order(&level, &group, [45.0, 25.0]).unwrap();
        tick_until(&mut crowd, &level, 25.0, is_settled);
        let ends = positions(&crowd);
        assert!(ends.iter().any(|&end| distance(end, [45.0, 25.0]) < 0.6));
        assert!((0..21).all(|nth| ends[nth][1] < ends[nth + 3][1]));
        assert!((0..24).all(|nth| nth % 3 == 2 || ends[nth][0] < ends[nth + 1][0]));
    }
}

#[test]
fn group_gathers_on_the_goals_side_of_a_wall() {
    for mut level in Level::open(40, 30) {
        _ = level.build([20, 0], [1, 24]);
        let mut crowd = Crowd::new(&level);
        let start = |nth: u32| [3.0 + 1.5 * f64::from(nth % 8), 3.0 + 1.5 * f64::from(nth / 8)];
        let group = Vec::from_iter(
            (0..64).map(|nth| crowd.add(&level, start(nth), AgentOptions::new()).unwrap()),
        );
        crowd.order(&level, &group, [22.0, 6.0]).unwrap();
        tick_until(&mut crowd, &level, 60.0, is_settled);
        assert!(crowd.agents().all(|agent| agent.state() == AgentState::Arrived));
        assert!(
            positions(&crowd)
                .into_iter()
                .all(|end| end[0] > 21.0 && distance(end, [22.0, 6.0]) < 12.0)
        );
    }
}

#[test]
fn idler_is_moved_off_a_goal_and_a_guard_is_not() {
    for level in Level::open(20, 10) {
        for hold in [false, true] {
            let mut crowd = Crowd::new(&level);
            let other = crowd.add(&level, [15.0, 5.0], AgentOptions::new().hold(hold)).unwrap();
            let agent = send(&mut crowd, &level, [[2.0, 5.0], [15.0, 5.0]], AgentOptions::new());
            tick_until(&mut crowd, &level, 12.0, is_settled);
            assert_eq!(state(&crowd, agent), AgentState::Arrived);
            assert!(
                distance(position(&crowd, if hold { other } else { agent }), [15.0, 5.0]) < 0.15
            );
            assert!(distance(position(&crowd, agent), [15.0, 5.0]) < 1.4);
        }
    }
}

#[test]
fn agent_on_its_way_to_the_nearest_point_takes_a_door_that_opens_far_off() {
    for ticks_before in [1, 2, 30] {
        for mut level in Level::open(40, 40) {
            _ = level.build([30, 0], [1, 36]);
            let open_door = level.build([30, 36], [1, 4]);
            let (mut crowd, options) = (Crowd::new(&level), AgentOptions::new().nearest(true));
            let agent = send(&mut crowd, &level, [[2.0, 2.0], [38.0, 2.0]], options);
            (0..ticks_before).for_each(|_| crowd.tick(&level, TICK).unwrap());
            open_door(&mut level);
            tick_until(&mut crowd, &level, 60.0, is_settled);
            assert!(distance(position(&crowd, agent), [38.0, 2.0]) < 0.1, "{ticks_before}");
        }
    }
}

#[test]
fn blocked_goal_needs_within_or_nearest() {
    for mut level in Level::open(20, 10) {
        _ = level.build([12, 3], [4, 4]);
        let options = [
            AgentOptions::new(),
            AgentOptions::new().within(4.0),
            AgentOptions::new().nearest(true),
        ];
        for (options, gap) in options.into_iter().zip([None, Some(4.0), Some(1.5)]) {
            let mut crowd = Crowd::new(&level);
            let agent = send(&mut crowd, &level, [[2.0, 5.0], [13.0, 5.0]], options);
            tick_until(&mut crowd, &level, 8.0, is_settled);
            let agent = crowd.agent(agent).unwrap();
            match gap {
                None => assert_eq!(agent.reason(), Some(AgentReason::GoalBlocked)),
                Some(gap) => {
                    assert_eq!(agent.state(), AgentState::Arrived);
                    assert!(
                        (gap - 0.4..=gap + 0.1).contains(&distance(agent.position(), [13.0, 5.0])),
                        "{agent:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn goal_against_a_wall_is_reached_as_nearly_as_the_agent_fits() {
    for level in Level::open(10, 5) {
        let mut crowd = Crowd::new(&level);
        let agent = send(&mut crowd, &level, [[2.0, 2.0], [10.0, 5.0]], AgentOptions::new());
        tick_until(&mut crowd, &level, 5.0, |crowd| state(crowd, agent) == AgentState::Arrived);
        assert!(distance(position(&crowd, agent), [9.5, 4.5]) < 0.02);
    }
}

#[test]
fn each_change_of_state_is_one_event() {
    for level in Level::open(10, 5) {
        let (mut crowd, mut seen) = (Crowd::new(&level), Vec::new());
        let agent = crowd.add(&level, [2.0, 2.0], AgentOptions::new()).unwrap();
        for goal in [Some([8.0, 2.0]), Some([8.0, 2.0]), Some([8.001, 2.0]), None] {
            match goal {
                Some(goal) => crowd.set_goal(&level, agent, goal).unwrap(),
                None => crowd.stop(agent).unwrap(),
            }
            crowd.tick(&level, 5.0).unwrap();
            seen.push(Vec::from_iter(crowd.events().iter().map(|event| event.state.name())));
        }
        assert_eq!(seen, [&["moving", "arrived"][..], &[], &["arrived"], &["idle"]]);
    }
}

#[test]
fn agent_with_no_speed_is_stuck_until_it_gets_one() {
    for level in Level::open(10, 5) {
        let mut crowd = Crowd::new(&level);
        let agent =
            send(&mut crowd, &level, [[2.0, 2.0], [8.0, 2.0]], AgentOptions::new().speed(0.0));
        crowd.tick(&level, 200.0).unwrap();
        assert_eq!(crowd.agent(agent).unwrap().reason(), Some(AgentReason::NoSpeed));
        crowd.set_options(agent, AgentOptions::new()).unwrap();
        crowd.tick(&level, 5.0).unwrap();
        assert_eq!(
            Vec::from_iter(crowd.events().iter().map(|event| event.state.name())),
            ["moving", "arrived"]
        );
    }
}

#[test]
fn agents_that_stopped_short_move_up_when_the_way_is_free() {
    for mut level in Level::open(30, 10) {
        let remove_moat = level.build([15, 0], [2, 10]);
        let mut crowd = Crowd::new(&level);
        let guard = crowd.add(&level, [10.0, 2.0], AgentOptions::new().hold(true)).unwrap();
        let trips = [[[2.0, 2.0], [10.0, 2.0]], [[2.0, 8.0], [25.0, 8.0]]];
        let agents =
            trips.map(|ends| send(&mut crowd, &level, ends, AgentOptions::new().nearest(true)));
        tick_until(&mut crowd, &level, 15.0, is_settled);
        crowd.remove(guard).unwrap();
        remove_moat(&mut level);
        crowd.tick(&level, 8.0).unwrap();
        for (agent, [_, goal]) in agents.into_iter().zip(trips) {
            assert!(distance(position(&crowd, agent), goal) < 0.1 && is_settled(&crowd));
        }
    }
}

#[test]
fn two_agents_that_follow_each_other_stop_when_they_meet() {
    for level in Level::open(30, 20) {
        let mut crowd = Crowd::new(&level);
        let [one, other] =
            [5.0, 25.0].map(|x| crowd.add(&level, [x, 10.0], AgentOptions::new()).unwrap());
        crowd.follow(one, other).and(crowd.follow(other, one)).unwrap();
        tick_until(&mut crowd, &level, 6.0, is_settled);
        assert!(distance(position(&crowd, one), position(&crowd, other)) < 1.5);
    }
}

#[test]
fn a_goal_that_sways_hides_neither_no_path_nor_stuck() {
    for (middle, expected) in [("....#....", AgentState::NoPath), (".........", AgentState::Stuck)]
    {
        for level in Level::both(&format!("....#....\n{middle}\n....#....")) {
            let mut crowd = Crowd::new(&level);
            if expected == AgentState::Stuck {
                crowd.add(&level, [4.5, 1.5], AgentOptions::new().hold(true)).unwrap();
            }
            let agent = crowd.add(&level, [0.5, 1.5], AgentOptions::new()).unwrap();
            for frame in 0..1200 {
                let sway = f64::from((frame % 60 - 30_i32).abs()) / 30.0;
                crowd.set_goal(&level, agent, [7.5, 1.0 + sway]).unwrap();
                crowd.tick(&level, TICK).unwrap();
                assert!(
                    frame < 600 || state(&crowd, agent) == expected && crowd.events().is_empty()
                );
            }
        }
    }
}

#[test]
fn a_large_chaser_walks_up_to_a_leader_in_a_narrow_door() {
    for level in Level::both(&format!("{0}{0}{0}...........\n{0}{0}{0}", "........#..\n")) {
        let mut crowd = Crowd::new(&level);
        let leader =
            crowd.add(&level, [8.5, 3.5], AgentOptions::new().radius(0.3).hold(true)).unwrap();
        let chaser = crowd.add(&level, [2.0, 3.5], AgentOptions::new().radius(1.0)).unwrap();
        crowd.follow(chaser, leader).unwrap();
        tick_until(&mut crowd, &level, 6.0, |crowd| state(crowd, chaser) == AgentState::Arrived);
    }
}
