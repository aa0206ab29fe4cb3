//! Links off ledges and over gaps.

use wayfare::{Query, Searcher};
use wayfare_bake::Bake;
use wayfare_testkit::{for_seeds, pick};

use crate::common::*;

/// Whether there is a path in each direction between two points of a level, at any angle and place.
fn assert_passes(level: &[Triangle], bake: &Bake, ends: [Point; 2], expected: [bool; 2]) {
    for_seeds(8, |rng| {
        let (centre, angle) =
            ([0; 2].map(|_| 30.0 * rng.f64()), pick(rng, &[0.0, 1.0]) * 7.0 * rng.f64());
        let (level, [a, b, _]) = (
            turned(level, centre, angle),
            turned(&[[ends[0], ends[1], ends[1]]], centre, angle)[0],
        );
        let mesh = bake.clone().tile_size(pick(rng, &[4.0, 25.6])).level(&level).unwrap();
        let queries = [Query::new(a, b), Query::new(b, a)];
        assert_eq!(
            queries.each_ref().map(|query| Searcher::new().reachable(&mesh, query).unwrap()),
            expected,
            "{bake:?}"
        );
        for query in queries {
            assert!(!Searcher::new().reachable(&mesh, &query.cost('j', f64::INFINITY)).unwrap());
        }
    });
}

#[test]
fn ledge_is_jumped_down_and_not_up() {
    let level = [floor([0., 20.], 0., [0., 8.]), cuboid([0.; 3], [8., 3., 8.])].concat();
    let ends = [[4., 3., 4.], [16., 0., 4.]];
    assert_passes(&level, &Bake::new().jump_down(3.0), ends, [true, false]);
    assert_passes(&level, &Bake::new().jump_down(2.9).jump_across(1.0), ends, [false; 2]);
    let railing = [level, cuboid([7.9, 3., 0.], [8., 4.1, 8.])].concat();
    assert_passes(&railing, &Bake::new().jump_down(5.0), ends, [false; 2]);
}

#[test]
fn gap_is_jumped_both_ways_unless_it_is_too_wide_or_has_a_wall() {
    let level = [floor([0., 8.], 0., [0., 8.]), floor([10., 18.], 0.3, [0., 8.])].concat();
    let ends = [[4., 0., 4.], [14., 0.3, 4.]];
    assert_passes(&level, &Bake::new().jump_across(2.0), ends, [true; 2]);
    assert_passes(&level, &Bake::new().jump_across(1.3).jump_down(4.0), ends, [false; 2]);
    assert_passes(
        &[level, wall([9., -4.], [9., 12.])].concat(),
        &Bake::new().jump_across(2.0),
        ends,
        [false; 2],
    );
}

#[test]
fn obstacle_in_a_gap_stops_the_jumps_that_would_meet_it() {
    let level = [floor([0., 8.], 0., [0., 8.]), floor([10., 18.], 0., [0., 8.])].concat();
    let mut mesh = Bake::new().jump_across(2.0).level(&level).unwrap();
    let passes = |mesh: &wayfare::NavMesh<3>| {
        mesh.path([4., 0., 4.], [14., 0., 4.]).unwrap().cost().is_some()
    };
    for (bottom, is_open) in [(0.0, false), (-5.0, true), (2.5, true)] {
        let wall = mesh
            .add_obstacle_with_height(&[[9., bottom, -1.], [9., bottom, 9.]], 0.6, 4.0)
            .unwrap();
        assert_eq!(passes(&mesh), is_open);
        mesh.remove_obstacle(wall).unwrap();
        assert!(passes(&mesh));
    }
}
