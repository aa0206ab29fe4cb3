use wayfare::Up;
use wayfare_crowd::{AgentOptions, AgentState, Crowd};
use wayfare_testkit::crowd::distance;

use crate::common::*;
use crate::following::two_floors;

#[test]
fn agents_on_different_floors_ignore_each_other() {
    let mesh = two_floors(Up::Y);
    let mut crowd = Crowd::new(&mesh);
    send(&mut crowd, &mesh, [[1.0, 0.0, 2.0], [8.0, 0.0, 2.0]], AgentOptions::new());
    send(&mut crowd, &mesh, [[8.0, 3.0, 2.0], [1.0, 3.0, 2.0]], AgentOptions::new());
    tick_until(&mut crowd, &mesh, 3.0, |crowd| {
        assert!(positions(crowd).iter().all(|at| at[2] == 2.0));
        is_settled(crowd)
    });
}

#[test]
fn lower_priority_does_the_avoiding() {
    for level in Level::open(20, 10) {
        for winner in 0..2 {
            let (mut crowd, mut swerves) = (Crowd::new(&level), [0.0_f64; 2]);
            for (nth, ends) in
                [[[2.0, 5.0], [18.0, 5.0]], [[18.0, 5.0], [2.0, 5.0]]].into_iter().enumerate()
            {
                send(
                    &mut crowd,
                    &level,
                    ends,
                    AgentOptions::new().priority((nth == winner).into()),
                );
            }
            tick_until(&mut crowd, &level, 10.0, |crowd| {
                swerves =
                    [0, 1].map(|nth| swerves[nth].max((positions(crowd)[nth][1] - 5.0).abs()));
                is_settled(crowd)
            });
            assert!(swerves[winner] < 0.3 && swerves[1 - winner] > 0.7, "{swerves:?}");
        }
    }
}

#[test]
fn crowd_parts_for_a_body_that_does_not_give_way() {
    for level in Level::open(40, 20) {
        let mut crowd = Crowd::new(&level);
        for nth in 0..64 {
            crowd
                .add(
                    &level,
                    [15.0 + 1.4 * f64::from(nth % 8), 5.0 + 1.4 * f64::from(nth / 8)],
                    AgentOptions::new(),
                )
                .unwrap();
        }
        let player = crowd.add(&level, [5.0, 9.3], AgentOptions::new().kinematic(true)).unwrap();
        crowd.set_velocity(player, [2.0, 0.0]).unwrap();
        tick_until(&mut crowd, &level, 20.0, |crowd| {
            assert!(overlap(crowd) <= 0.1, "{}", overlap(crowd));
            position(crowd, player)[0] > 38.0
        });
        assert_eq!(position(&crowd, player)[1], 9.3);
    }
}

#[test]
fn body_cannot_push_an_agent_through_a_wall() {
    for level in Level::both("....#...") {
        let mut crowd = Crowd::new(&level);
        let agent = crowd.add(&level, [2.5, 0.5], AgentOptions::new()).unwrap();
        let player = crowd.add(&level, [0.5, 0.5], AgentOptions::new().kinematic(true)).unwrap();
        crowd.set_velocity(player, [2.0, 0.0]).unwrap();
        tick_until(&mut crowd, &level, 5.0, |crowd| {
            assert!(position(crowd, agent)[0] <= 3.501);
            position(crowd, player)[0] > 7.0
        });
    }
}

#[test]
fn long_tick_tunnels_through_nothing() {
    for level in Level::both("..........\n#########.\n..........") {
        let mut crowd = Crowd::new(&level);
        let fast = AgentOptions::new().radius(0.2).speed(100.0);
        let agent = send(&mut crowd, &level, [[0.5, 0.5], [0.5, 2.5]], fast);
        crowd.tick(&level, 0.1).unwrap();
        assert!(position(&crowd, agent)[1] < 1.0);
        crowd.tick(&level, 10.0).unwrap();
        assert_eq!(state(&crowd, agent), AgentState::Arrived);
    }
}

#[test]
fn agents_placed_on_one_spot_spread_out_and_rest() {
    for level in Level::open(40, 40) {
        for (count, at) in [(2, [20.0, 20.0]), (100, [20.0, 20.0]), (20, [0.5, 0.5])] {
            let mut crowd = Crowd::new(&level);
            (0..count).for_each(|_| _ = crowd.add(&level, at, AgentOptions::new()).unwrap());
            tick_until(&mut crowd, &level, 30.0, is_settled);
            assert!(
                overlap(&crowd) <= 0.1
                    && positions(&crowd).iter().all(|&end| distance(end, at) < 12.0)
            );
        }
    }
}
