use wayfare::{Link, Up};
use wayfare_crowd::{AgentOptions, AgentState, Crowd};
use wayfare_testkit::crowd::distance;

use crate::common::*;
use crate::following::two_floors;

fn with_ladder() -> [Level; 2] {
    Level::open(30, 16).map(|mut level| {
        _ = level.build([14, 0], [2, 16]);
        level.link(Link::new([13, 8], [16, 8], 4.0).id("ladder").class('l').both_ways());
        level
    })
}

#[test]
fn ladder_takes_one_at_a_time_from_either_side() {
    for level in with_ladder() {
        let mut crowd = Crowd::new(&level);
        let ends = |nth: u32| {
            [3.0 + 2.0 * f64::from(nth / 8), 27.0 - 2.0 * f64::from(nth / 8)]
                .map(|x| [x, 1.0 + 1.9 * f64::from(nth % 8)])
        };
        for nth in 0..16 {
            let [west, east] = ends(nth);
            send(
                &mut crowd,
                &level,
                if nth % 2 == 0 { [west, east] } else { [east, west] },
                AgentOptions::new(),
            );
        }
        tick_until(&mut crowd, &level, 90.0, |crowd| {
            let links = Vec::from_iter(crowd.agents().filter_map(|agent| agent.link()));
            assert!(
                links.len() <= 1
                    && links
                        .iter()
                        .all(|link| (link.id, link.class) == (Some("ladder"), Some('l')))
            );
            assert!(overlap(crowd) <= 0.1);
            is_settled(crowd)
        });
        assert!(
            (0..)
                .zip(positions(&crowd))
                .all(|(nth, at)| distance(at, ends(nth)[1 - nth as usize % 2]) < 0.5)
        );
    }
}

#[test]
fn group_that_shares_a_field_takes_the_ladder_too() {
    for level in with_ladder() {
        let mut crowd = Crowd::new(&level);
        let group = Vec::from_iter((0..80).map(|nth| {
            crowd
                .add(
                    &level,
                    [nth % 8, nth / 8].map(|at| 1.0 + 1.4 * f64::from(at)),
                    AgentOptions::new(),
                )
                .unwrap()
        }));
        crowd.order(&level, &group, [24.0, 8.0]).unwrap();
        tick_until(&mut crowd, &level, 400.0, is_settled);
        assert!(
            crowd
                .agents()
                .all(|agent| agent.state() == AgentState::Arrived && agent.position()[0] > 16.0)
        );
    }
}

#[test]
fn manual_crossing_lasts_until_the_game_ends_it() {
    for level in with_ladder() {
        let mut crowd = Crowd::new(&level);
        let agent = send(
            &mut crowd,
            &level,
            [[5.0, 8.0], [25.0, 8.0]],
            AgentOptions::new().manual_links(true),
        );
        assert!(crowd.finish_link(agent).is_err());
        tick_until(&mut crowd, &level, 5.0, |crowd| state(crowd, agent) == AgentState::OnLink);
        crowd.set_position(&level, agent, [15.0, 8.5]).unwrap();
        crowd.tick(&level, 200.0).unwrap();
        assert_eq!(
            (state(&crowd, agent), position(&crowd, agent)),
            (AgentState::OnLink, [15.0, 8.5])
        );
        crowd.finish_link(agent).unwrap();
        assert_eq!(position(&crowd, agent), [16.5, 8.5]);
        crowd.tick(&level, 5.0).unwrap();
        assert_eq!(
            Vec::from_iter(crowd.events().iter().map(|event| event.state.name())),
            ["moving", "arrived"]
        );
    }
}

#[test]
fn blocked_class_of_link_is_no_path() {
    for level in with_ladder() {
        let mut crowd = Crowd::new(&level);
        let agent = send(
            &mut crowd,
            &level,
            [[5.0, 8.0], [25.0, 8.0]],
            AgentOptions::new().cost('l', f64::INFINITY),
        );
        tick_until(&mut crowd, &level, 1.0, |crowd| state(crowd, agent) == AgentState::NoPath);
    }
}

#[test]
fn new_goal_on_a_link_is_taken_up_after_landing() {
    for level in with_ladder() {
        let mut crowd = Crowd::new(&level);
        let agent = send(&mut crowd, &level, [[5.0, 8.0], [25.0, 8.0]], AgentOptions::new());
        tick_until(&mut crowd, &level, 5.0, |crowd| state(crowd, agent) == AgentState::OnLink);
        crowd.set_goal(&level, agent, [5.0, 3.0]).unwrap();
        tick_until(&mut crowd, &level, 3.0, |crowd| position(crowd, agent)[0] >= 16.5);
        tick_until(&mut crowd, &level, 8.0, |crowd| state(crowd, agent) == AgentState::Arrived);
    }
}

#[test]
fn ladder_between_floors_takes_as_long_as_it_costs_and_an_idler_leaves_its_top() {
    let mut mesh = two_floors(Up::Y);
    mesh.add_link(Link::new([1.0, 0.0, 3.0], [1.0, 3.0, 3.0], 6.0)).unwrap();
    let (mut crowd, mut on_link) = (Crowd::new(&mesh), 0.0);
    let idler = crowd.add(&mesh, [1.0, 3.0, 3.0], AgentOptions::new()).unwrap();
    let agent = send(&mut crowd, &mesh, [[4.0, 0.0, 3.0], [1.0, 3.0, 0.6]], AgentOptions::new());
    tick_until(&mut crowd, &mesh, 10.0, |crowd| {
        on_link += if state(crowd, agent) == AgentState::OnLink { TICK } else { 0.0 };
        state(crowd, agent) == AgentState::Arrived
    });
    assert!((on_link - 2.0).abs() < 0.1 && position(&crowd, idler) != [1.0, 3.0, 3.0]);
}

#[test]
fn agent_goes_on_when_the_end_of_its_link_is_taken_or_built_over() {
    for is_manual in [false, true] {
        for mut level in Level::both(&"......###.......\n".repeat(7)) {
            level.link(wayfare::Link::new([5, 3], [9, 3], 6.0));
            let mut crowd = Crowd::new(&level);
            let options = AgentOptions::new().manual_links(is_manual);
            let agent = send(&mut crowd, &level, [[4.5, 3.5], [14.5, 3.5]], options);
            tick_until(&mut crowd, &level, 3.0, |crowd| state(crowd, agent) == AgentState::OnLink);
            if is_manual {
                crowd.add(&level, [9.5, 3.5], AgentOptions::new().hold(true)).unwrap();
                crowd.finish_link(agent).unwrap();
                assert!(overlap(&crowd) <= 0.1);
            } else {
                _ = level.build([9, 2], [2, 3]);
            }
            tick_until(&mut crowd, &level, 10.0, |crowd| {
                state(crowd, agent) == AgentState::Arrived
            });
        }
    }
}
