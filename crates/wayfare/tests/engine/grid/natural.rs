//! Straight lines, world positions and the follower.

use wayfare::{
    Axial, Follower, Frame, Grid, HexLayout, MapFile, Moves, Prepare, Quality, Query, Searcher,
    Voxels,
};
use wayfare_testkit::mesh::plane::{distance, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle};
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
    let mut grid = Grid::from_walls(30, 30, |[x, y]| x == 15 && y < 20).unwrap();
    let answer = |grid: &Grid, to| {
        Searcher::new().path(grid, &Query::new([0, 0], to).moves(Moves::Any)).unwrap().clone()
    };
    let bends = [[0.0, 0.0], [14.5, 19.5], [15.5, 19.5], [29.0, 0.0]];
    assert_eq!(answer(&grid, [29, 0]).polyline(), Some(&bends[..]));
    grid.set([0, 29], '5').unwrap();
    assert_eq!(answer(&grid, [29, 0]).polyline(), Some(&bends[..]));
    assert_eq!(answer(&grid, [29, 0]).quality(), Some(Quality::Exact));
    assert_eq!(answer(&grid, [0, 29]).quality(), Some(Quality::Bounded));
    // No mesh is made for costs that are so far apart.
    grid.set([0, 29], 1e9).unwrap();
    let (straight, bent) = (answer(&grid, [12, 5]), answer(&grid, [29, 0]));
    assert_eq!((straight.cost(), straight.quality()), (Some(13.0), Some(Quality::Exact)));
    let around_the_corners = 14.5_f64.hypot(19.5) + 1.0 + 13.5_f64.hypot(19.5);
    assert!(
        bent.quality() == Some(Quality::Bounded) && bent.cost() < Some(1.01 * around_the_corners)
    );
}

#[test]
fn any_angle_path_on_uniform_ground_is_the_oracles() {
    for_seeds(150, |rng| {
        let (side, density) = (rng.i32(2..10), pick(rng, &[0.1, 0.3]));
        let cells: Vec<_> = (0..side * side).map(|id| [id % side, id / side]).collect();
        let walls: Vec<_> = cells.iter().filter(|_| rng.f64() < density).collect();
        let mut grid =
            Grid::from_walls(side as usize, side as usize, |cell| walls.contains(&&cell)).unwrap();
        let (mut searcher, mut links, centre) =
            (Searcher::new(), Vec::new(), |cell: [i32; 2]| cell.map(f64::from));
        for _ in 0..4 {
            let [a, b] = [(); 2].map(|()| pick(rng, &cells));
            match rng.u8(..4) {
                0 if links.is_empty() && a != b => {
                    grid.link(a, b, 1.5).unwrap();
                    links.push((centre(a), centre(b), 1.5));
                }
                1 => {
                    grid.prepare(&Prepare::new().moves(Moves::Any)).unwrap();
                    let indexes = grid.indexes();
                    grid = MapFile::from_bytes(&MapFile::from(grid.clone()).to_bytes())
                        .unwrap()
                        .grid()
                        .unwrap();
                    assert_eq!(grid.indexes(), indexes);
                }
                _ => grid.set(a, pick(rng, &['.', '#'])).unwrap(),
            }
            let free: Vec<_> =
                cells.iter().copied().filter(|&cell| grid.get(cell) == Some('.')).collect();
            let mut floor = Floor::new(
                free.iter().map(|&cell| rectangle(centre(cell).map(|at| at - 0.5), [1.0; 2])),
            );
            floor.links.clone_from(&links);
            let oracle = Oracle::new(&floor);
            for _ in 0..free.len().min(6) {
                let (from, to, within) =
                    (pick(rng, &free), pick(rng, &free), pick(rng, &[0.0, 0.0, 2.0, 5.0]));
                let query = Query::new(from, to).moves(Moves::Any).within(within);
                let (answer, field) =
                    (searcher.path(&grid, &query).unwrap(), oracle.field(centre(from)));
                let ends = free
                    .iter()
                    .map(|&cell| centre(cell))
                    .filter(|&end| distance(end, centre(to)) <= within);
                let cheapest = ends.map(|end| field.to(end)).fold(f64::INFINITY, f64::min);
                assert_eq!(answer.quality(), cheapest.is_finite().then_some(Quality::Exact));
                if let (Some(cost), Some(line), Some(path)) =
                    (answer.cost(), answer.polyline(), answer.path())
                {
                    assert!(
                        close(cost, cheapest)
                            && floor.walk(line).is_some_and(|[least, _]| close(least, cost))
                    );
                    assert_eq!(grid.first_break(path, &query), None);
                    assert_eq!(
                        [path[0], path[path.len() - 1]].map(centre),
                        [line[0], line[line.len() - 1]]
                    );
                }
            }
        }
    });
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
