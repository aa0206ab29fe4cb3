//! Straight lines, world positions and the follower.

use wayfare::{Axial, Follower, Frame, Grid, HexLayout, Moves, Quality, Query, Searcher, Voxels};
use wayfare_testkit::{close, for_seeds, pick};

#[test]
fn sight_may_touch_a_wall_but_not_pass_between_two() {
    let sees = |rows: &str, to| rows.parse::<Grid>().unwrap().line_of_sight([0, 0], to);
    assert!(sees(".#\n..", [1, 1]) && sees("..##\n#...", [3, 1]));
    assert!(!sees(".#\n#.", [1, 1]) && !sees(".#.\n...", [2, 1]) && !sees("..", [2, 0]));
    let voxels = Voxels::from_walls([3, 3, 3], [[1, 0, 0]]).unwrap();
    assert!(
        voxels.line_of_sight([0, 0, 0], [0, 2, 1]) && !voxels.line_of_sight([0, 0, 0], [2, 2, 0])
    );
}

#[test]
fn any_angle_path_is_exact_only_where_that_is_proven() {
    let grid = Grid::from_walls(30, 30, |[x, y]| x == 15 && y < 20).unwrap();
    let answer = |to| {
        Searcher::new().path(&grid, &Query::new([0, 0], to).moves(Moves::Any)).unwrap().clone()
    };
    let (straight, bent) = (answer([12, 5]), answer([29, 0]));
    assert_eq!((straight.cost(), straight.quality()), (Some(13.0), Some(Quality::Exact)));
    let around_the_corners = 14.5_f64.hypot(19.5) + 1.0 + 13.5_f64.hypot(19.5);
    assert!(
        bent.quality() == Some(Quality::Bounded) && bent.cost() < Some(1.01 * around_the_corners)
    );
}

#[test]
fn position_is_in_the_cell_with_the_nearest_centre() {
    for_seeds(2000, |rng| {
        let layout =
            pick(rng, &[HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ]);
        let frame = Frame::hex([7.0, -3.0], 2.5, layout).scale([1.0, -1.0]);
        let position = [(); 2].map(|()| 60.0 * rng.f64() - 30.0);
        let (cell, gap) =
            (frame.to_cell(position), |[x, y]: [f64; 2], [a, b]: [f64; 2]| (x - a).hypot(y - b));
        for neighbour in Axial::from_cell(cell, layout)
            .neighbours()
            .map(|hex| frame.to_world(hex.to_cell(layout)))
        {
            assert!(
                close(gap(neighbour, frame.to_world(cell)), 2.5)
                    && gap(position, frame.to_world(cell)) <= gap(position, neighbour)
            );
        }
        let (cubes, voxel) = (Frame::new([1.0, 2.0, 3.0], 0.1), [(); 3].map(|()| rng.i32(-99..99)));
        assert_eq!(cubes.to_cell(cubes.to_world(voxel)), voxel);
    });
}

#[test]
fn follower_does_not_turn_back_for_points_that_it_ran_over() {
    let mut follower = Follower::new([[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [0.5, 0.0]], 0.1);
    assert_eq!(follower.steer([0.0, 0.0]), Some([1.0, 0.0]));
    assert_eq!(follower.clone().steer([f64::NAN, 0.0]), Some([1.0, 0.0]));
    assert_eq!(follower.steer([2.5, 0.0]), Some([0.5, 0.0]));
    assert_eq!((follower.remaining().len(), follower.steer([0.0, 0.0])), (1, None));
}
