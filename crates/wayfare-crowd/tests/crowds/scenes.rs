//! Whole scenes, turned any way, on each kind of map.

use std::f64::consts::{FRAC_PI_2, TAU};

use wayfare::Grid;
use wayfare_crowd::{AgentOptions, AgentState, Crowd};
use wayfare_testkit::crowd::{CrowdRecord, CrowdScene, Walker, distance};
use wayfare_testkit::{Rng, for_seeds, pick};

use crate::common::*;

/// Plays a scene at a random angle, and checks that all agents come to rest on their goals.
fn all_arrive(
    seeds: u64,
    make: impl Fn(&mut Rng) -> CrowdScene,
    check: impl Fn(&CrowdScene, &CrowdRecord),
) {
    for_seeds(seeds, |rng| {
        for kind in KINDS {
            let angle =
                if rng.bool() { rng.f64() * TAU } else { f64::from(rng.u8(..4)) * FRAC_PI_2 };
            let scene = make(rng).turned(angle);
            let (crowd, record) = Play::on(kind).run(&scene, |_| {});
            record.assert_safe();
            assert_eq!(record.absent(&scene.walkers), [], "on {kind:?}");
            assert!(is_settled(&crowd) && record.last_motion < 117.0, "on {kind:?}");
            check(&scene, &record);
        }
    });
}

fn slowdown_at_most(most: f64) -> impl Fn(&CrowdScene, &CrowdRecord) {
    move |scene, record| {
        assert!(
            record.mean_slowdown(&scene.walkers) <= most,
            "{}",
            record.mean_slowdown(&scene.walkers)
        )
    }
}

#[test]
fn circle_crosses_with_little_delay() {
    all_arrive(1, CrowdScene::circle, |scene, record| {
        slowdown_at_most(1.3)(scene, record);
        assert!(record.last_motion < 60.0);
    });
}

#[test]
fn streams_pass_in_a_corridor() {
    all_arrive(1, CrowdScene::corridor, slowdown_at_most(2.2));
}

#[test]
fn streams_share_a_door() {
    all_arrive(2, CrowdScene::door, slowdown_at_most(4.0));
}

#[test]
fn streams_get_through_lanes_of_any_width() {
    let lane = |rng: &mut Rng| {
        let (length, width) = (f64::from(rng.u8(1..24)), 2.2 + 2.0 * rng.f64());
        CrowdScene::lanes(rng, length, &[[0.0, width]], [4, 4])
    };
    all_arrive(4, lane, |_, _| {});
}

#[test]
fn streams_get_over_a_crossing() {
    let crossing = |rng: &mut Rng| {
        let width = 2.2 + 3.0 * rng.f64();
        CrowdScene::crossing(rng, width)
    };
    all_arrive(2, crossing, |_, _| {});
}

#[test]
fn mixed_sizes_share_a_door() {
    let mixed = |rng: &mut Rng| {
        let mut scene = CrowdScene::lanes(rng, 2.0, &[[-2.0, 1.6]], [4, 5]);
        scene.walkers.iter_mut().for_each(|walker| walker.radius = pick(rng, &[0.3, 0.5, 1.0]));
        scene
    };
    all_arrive(2, mixed, |_, _| {});
}

#[test]
fn idlers_clear_a_doorway() {
    let blocked = |rng: &mut Rng| {
        let mut scene = CrowdScene::lanes(rng, 6.0, &[[-1.2, 1.2]], [3, 4]);
        let idler = |nth: u8| Walker {
            at: [1.5 * f64::from(nth) - 4.5, 0.0],
            to: None,
            radius: 0.5,
            speed: 2.5,
        };
        scene.walkers.extend((0..7).map(idler));
        scene
    };
    all_arrive(3, blocked, |_, _| {});
}

#[test]
fn a_block_reshuffles_onto_close_goals() {
    let shuffled = |rng: &mut Rng| {
        let mut scene = CrowdScene::open(rng, [7, 7]);
        let mut goals =
            Vec::from_iter(scene.walkers.iter().map(|walker| walker.at.map(|at| 0.5 * at)));
        rng.shuffle(&mut goals);
        scene.walkers.iter_mut().zip(goals).for_each(|(walker, goal)| walker.to = Some(goal));
        scene
    };
    all_arrive(1, shuffled, |_, _| {});
}

#[test]
fn random_scenes_end_with_all_arrived_or_without_a_path() {
    for_seeds(4, |rng| {
        let (scene, tick) = (
            CrowdScene::random(rng, 80).turned(rng.f64() * TAU),
            pick(rng, &[TICK, 1.0 / 60.0, 0.1]),
        );
        for kind in KINDS {
            let (crowd, record) = Play { tick, ..Play::on(kind) }.run(&scene, |_| {});
            record.assert_safe();
            assert!(is_settled(&crowd));
            let states = Vec::from_iter(crowd.agents().map(|agent| agent.state()));
            for index in record.absent(&scene.walkers) {
                assert_eq!(states[index], AgentState::NoPath, "agent {index} on {kind:?}");
            }
        }
    });
}

#[test]
fn a_gathering_comes_to_rest_near_its_goal() {
    for_seeds(2, |rng| {
        let scene = CrowdScene::gather(rng).turned(rng.f64() * TAU);
        for is_order in [false, true] {
            let (crowd, record) =
                Play { is_order, ..Play::on(pick(rng, &KINDS)) }.run(&scene, |_| {});
            record.assert_safe();
            assert!(record.last_motion < 40.0, "{}", record.last_motion);
            assert!(crowd.agents().all(|agent| agent.state() == AgentState::Arrived));
            assert!(
                record
                    .positions
                    .iter()
                    .all(|&at| distance(at, scene.walkers[0].to.unwrap()) <= 15.0)
            );
        }
    });
}

/// Rooms of 5x5 cells, joined in a tree by lanes that are as wide as an agent.
fn rooms(rng: &mut Rng, count: i32) -> Grid {
    let side = 10 * count as usize;
    let mut grid = Grid::from_walls(side, side, |[x, y]| x % 10 >= 5 || y % 10 >= 5).unwrap();
    for [x, y] in (1..count * count).map(|room| [room % count * 10, room / count * 10]) {
        match y == 0 || x > 0 && rng.bool() {
            true => grid.fill([x - 5, y + rng.i32(0..5)], [5, 1], '.').unwrap(),
            false => grid.fill([x + rng.i32(0..5), y - 5], [1, 5], '.').unwrap(),
        }
    }
    grid
}

#[test]
fn agents_get_through_rooms_joined_by_single_lanes() {
    for_seeds(3, |rng| {
        let grid = rooms(rng, 3);
        let mut places = Vec::from_iter(
            (0..36)
                .map(|nth| [nth % 6, nth / 6].map(|at| f64::from(at / 2 * 10 + at % 2 * 2) + 1.5)),
        );
        let starts = places.clone();
        rng.shuffle(&mut places);
        for level in
            [Level::Mesh(wayfare::NavMesh::from_grid(&grid).unwrap()), Level::Grid(grid.clone())]
        {
            let mut crowd = Crowd::new(&level);
            for (&from, &to) in starts.iter().zip(&places) {
                send(&mut crowd, &level, [from, to], AgentOptions::new());
            }
            tick_until(&mut crowd, &level, 180.0, is_settled);
            assert!(positions(&crowd).iter().zip(&places).all(|(&at, &to)| distance(at, to) < 0.5));
        }
    });
}
