use wayfare::{Error, ErrorKind, Grid};
use wayfare_crowd::{AgentId, AgentOptions, AgentReason, Crowd};

use crate::common::*;

#[test]
fn refused_call_names_its_cause_and_changes_nothing() {
    for level in Level::open(10, 5) {
        let mut crowd = Crowd::new(&level);
        let agent = send(&mut crowd, &level, [[2.0, 2.0], [8.0, 2.0]], AgentOptions::new());
        let body = crowd.add(&level, [-5.0, 2.0], AgentOptions::new().kinematic(true)).unwrap();
        crowd.tick(&level, 0.5).unwrap();
        let (before, plain, nobody) = (crowd.save(), AgentOptions::new, AgentId(7));
        let refusals: [(Result<(), Error>, &str); 16] = [
            (crowd.add(&level, [f64::NAN, 1.0], plain()).map(drop), "position cannot be NaN,1"),
            (crowd.add(&level, [30.0, 1.0], plain()).map(drop), "from 0,0 to 10,5"),
            (crowd.add(&level, [1.0, 1.0], plain().radius(-1.0)).map(drop), "radius cannot be -1"),
            (crowd.add(&level, [1.0, 1.0], plain().radius(4.0)).map(drop), "fits nowhere"),
            (crowd.set_options(agent, plain().speed(f64::INFINITY)), "speed cannot be inf"),
            (crowd.set_options(agent, plain().acceleration(0.0)), "acceleration cannot be 0"),
            (crowd.set_options(agent, plain().cost('w', -1.0)), "cost of 'w'"),
            (crowd.set_goal(&level, agent, [1.0, f64::INFINITY]), "goal cannot be 1,inf"),
            (crowd.set_goal(&level, body, [1.0, 1.0]), "kinematic"),
            (crowd.order(&level, &[agent, nobody], [1.0, 1.0]), "no agent 7"),
            (crowd.follow(agent, agent), "itself"),
            (crowd.follow(agent, nobody), "no agent 7"),
            (crowd.remove(nobody), "no agent 7"),
            (crowd.set_velocity(body, [f64::NAN, 0.0]), "velocity cannot be"),
            (crowd.tick(&level, -1.0), "cannot last -1 seconds"),
            (crowd.tick(&level, f64::NAN), "cannot last NaN seconds"),
        ];
        for (result, words) in refusals {
            assert!(
                result.as_ref().is_err_and(|error| error.to_string().contains(words)),
                "{result:?} lacks {words}"
            );
        }
        assert_eq!(crowd.save(), before);
    }
}

#[test]
fn removed_id_is_unknown_and_the_others_keep_their_order() {
    let [level, _] = Level::open(10, 5);
    let mut crowd = Crowd::new(&level);
    let agents = [1.0, 3.0, 5.0]
        .map(|x| send(&mut crowd, &level, [[x, 1.0], [x, 4.0]], AgentOptions::new()));
    crowd.remove(agents[1]).unwrap();
    for _ in 0..2 {
        assert_eq!(crowd.agent(agents[1]).unwrap_err().kind(), ErrorKind::BadInput);
        assert_eq!((ids(&crowd), crowd.len()), (vec![agents[0], agents[2]], 2));
        crowd.tick(&level, 3.0).unwrap();
    }
    assert_eq!(crowd.add(&level, [3.0, 1.0], AgentOptions::new()), Ok(AgentId(3)));
}

#[test]
fn agent_with_no_ground_left_has_no_path_until_there_is_some() {
    let mut grid: Grid = "....".parse().unwrap();
    let mut crowd = Crowd::new(&grid);
    let agent = send(&mut crowd, &grid, [[0.5, 0.5], [3.5, 0.5]], AgentOptions::new());
    crowd.tick(&grid, TICK).unwrap();
    grid.fill([0, 0], [4, 1], '#').unwrap();
    crowd.tick(&grid, 1.0).unwrap();
    assert_eq!(crowd.agent(agent).unwrap().reason(), Some(AgentReason::StartBlocked));
    grid.fill([2, 0], [2, 1], '.').unwrap();
    crowd.tick(&grid, 3.0).unwrap();
    assert_eq!(crowd.agent(agent).unwrap().state().name(), "arrived");
}
