use wayfare::Link;
use wayfare_crowd::{AgentId, AgentOptions, AgentState, Crowd};
use wayfare_testkit::crowd::CrowdScene;
use wayfare_testkit::{Rng, for_seeds, pick};

use crate::common::*;

/// One frame of a game that does something of everything. The same seed gives the same calls.
fn play_frame(crowd: &mut Crowd, level: &mut Level, seed: u64, tick: impl Fn(&mut Crowd, &Level)) {
    let (rng, agents) = (&mut Rng::with_seed(seed), ids(crowd));
    let (at, agent) = ([(); 2].map(|()| 10.0 + 40.0 * rng.f64()), pick(rng, &agents));
    // Some calls are refused, and change nothing.
    _ = match rng.u8(..80) {
        0 => crowd.order(level, &agents[..rng.usize(..=agents.len())], at),
        1 | 2 => crowd.set_goal(level, agent, at),
        3 => crowd.follow(agent, pick(rng, &agents)),
        4 => crowd.remove(agent),
        5 => crowd.add(level, at, AgentOptions::new().hold(rng.bool())).map(drop),
        6 => crowd.set_position(level, agent, at),
        7 => crowd.set_options(
            agent,
            AgentOptions::new().radius(0.3 + rng.f64()).priority(rng.i32(-1..2)),
        ),
        8 => {
            _ = level.build(at.map(|at| at as i32), [3, 2]);
            Ok(())
        }
        9 => crowd.stop(agent),
        _ => Ok(()),
    };
    tick(crowd, level);
}

fn bits(crowd: &Crowd) -> Vec<([u64; 2], [u64; 2], AgentState)> {
    crowd
        .agents()
        .map(|agent| {
            (agent.position().map(f64::to_bits), agent.velocity().map(f64::to_bits), agent.state())
        })
        .collect()
}

fn game(rng: &mut Rng) -> (Crowd, Level) {
    let scene = CrowdScene::random(rng, 90).turned(rng.f64());
    let mut level =
        if rng.bool() { Level::Grid(grid_of(&scene)) } else { Level::Mesh(mesh_of(&scene, 0.0)) };
    if rng.bool() {
        level.link(Link::new([20, 20], [40, 40], 3.0).both_ways());
    }
    let mut crowd = populate(&level, &scene);
    crowd.set_planning_budget(pick(rng, &[None, Some(500)]));
    (crowd, level)
}

fn serial(crowd: &mut Crowd, level: &Level) {
    crowd.tick(level, TICK).unwrap();
}

#[test]
fn clone_and_restored_crowd_go_on_with_the_same_bits() {
    for_seeds(8, |rng| {
        let (mut crowd, mut level) = game(rng);
        let mut copies = Vec::new();
        for frame in 0..400 {
            if frame % 20 == 0 {
                let restored = Crowd::restore(&level, &crowd.save()).unwrap();
                copies.truncate(1);
                copies.extend([(restored, level.clone()), (crowd.clone(), level.clone())]);
            }
            let seed = rng.u64(..);
            play_frame(&mut crowd, &mut level, seed, serial);
            for (copy, level) in &mut copies {
                play_frame(copy, level, seed, serial);
                assert!(
                    bits(copy) == bits(&crowd) && copy.events() == crowd.events(),
                    "in frame {frame}"
                );
            }
        }
    });
}

#[cfg(feature = "rayon")]
#[test]
fn threads_do_not_change_the_bits() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for_seeds(2, |rng| {
        let [mut one, mut many] = [(); 2].map(|()| game(&mut rng.clone()));
        for seed in 0..300 {
            play_frame(&mut one.0, &mut one.1, seed, serial);
            play_frame(&mut many.0, &mut many.1, seed, |crowd, level| {
                pool.install(|| crowd.tick_parallel(level, TICK)).unwrap()
            });
            assert!(one.0.save() == many.0.save());
        }
    });
}

#[test]
fn damaged_bytes_and_another_map_are_refused() {
    let [level, walled] = ["....", "#..."].map(|rows| Level::Grid(rows.parse().unwrap()));
    let mut crowd = Crowd::new(&level);
    send(&mut crowd, &level, [[0.5, 0.5], [3.5, 0.5]], AgentOptions::new());
    let bytes = crowd.save();
    for index in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[index] ^= 4;
        assert!(
            Crowd::restore(&level, &flipped).is_err()
                && Crowd::restore(&level, &bytes[..index]).is_err()
        );
    }
    assert!(
        Crowd::restore(&walled, &bytes)
            .unwrap_err()
            .to_string()
            .contains("agent 0 is not on open ground")
    );
}

const SAMPLE: &[u8] = include_bytes!("../saved/version-1.crowd");

fn sample_level() -> Level {
    let mut level = Level::Grid("......#......\n.............\n......#......".parse().unwrap());
    level.link(Link::new([5, 0], [7, 0], 9.0).id("ladder").class('l'));
    level
}

#[test]
fn altered_bytes_with_a_right_checksum_are_refused_or_harmless() {
    let level = sample_level();
    for_seeds(8000, |rng| {
        let mut bytes = SAMPLE[..SAMPLE.len() - 4].to_vec();
        let at = rng.usize(..bytes.len() - 8);
        let extreme = pick(rng, &[f64::NAN, f64::INFINITY, -1e300, 1e300, 1e14, -1.0, 1e-300]);
        match rng.bool() {
            true => bytes[at..at + 8].copy_from_slice(&extreme.to_le_bytes()),
            false => bytes[at] = rng.u8(..) >> rng.u8(..8),
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if let Ok(mut crowd) = Crowd::restore(&level, &bytes) {
            crowd.tick(&level, 2.0).unwrap();
            assert!(positions(&crowd).as_flattened().iter().all(|at| at.is_finite()));
        }
    });
}

/// The sample has four agents that are two seconds into swapping sides. It must open in every later release.
#[test]
fn crowd_saved_in_version_1_opens() {
    let level = sample_level();
    let goals = [[12.5, 0.5], [12.5, 2.5], [0.5, 0.5], [0.5, 2.5]];
    let mut crowd = Crowd::restore(&level, SAMPLE).unwrap();
    assert_eq!((crowd.len(), crowd.agent(AgentId(0)).unwrap().options().radius), (4, 0.4));
    assert_eq!(Vec::from_iter(crowd.agents().filter_map(|agent| agent.goal())), goals);
    tick_until(&mut crowd, &level, 20.0, |crowd| {
        crowd.agents().all(|agent| agent.state() == AgentState::Arrived)
    });
}
