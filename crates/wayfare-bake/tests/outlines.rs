//! Flat meshes, held against a visibility graph of the polygons that they came from.

use std::f64::consts::TAU;

use wayfare::ErrorKind::{BadInput, InvalidOption};
use wayfare::{Grid, NavMesh, Passage};
use wayfare_bake::Outline;
use wayfare_testkit::mesh::plane::{clearance, edges, gap, holds, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds, pick};

/// A square with obstacles that overlap, abut and reach outside it.
fn scene(rng: &mut Rng, offset: f64) -> Floor {
    let mut floor = Floor::new([rectangle([offset; 2], [8.0; 2])]);
    let obstacle = if rng.bool() { Floor::lattice_obstacle } else { Floor::random_obstacle };
    floor.obstacles = (0..rng.u8(..7)).map(|_| obstacle(&floor, rng)).collect();
    floor
}

fn outline(floor: &Floor, rng: &mut Rng) -> Outline {
    let mut wound = |corners: &Vec<Point>| -> Vec<Point> {
        if rng.bool() { corners.clone() } else { corners.iter().copied().rev().collect() }
    };
    let outline = Outline::new(wound(&floor.polygons[0].0));
    floor.obstacles.iter().map(wound).fold(outline, Outline::obstacle)
}

fn cost(mesh: &NavMesh, from: Point, to: Point) -> f64 {
    mesh.path(from, to).ok().and_then(|answer| answer.cost()).unwrap_or(f64::INFINITY)
}

#[test]
fn lengths_match_the_visibility_graph() {
    for_seeds(300, |rng| {
        let offset = pick(rng, &[0.0, 0.0, -1e3, 1e6]);
        let floor = scene(rng, offset);
        let (mesh, oracle) = (outline(&floor, rng).bake(0.0).unwrap(), Oracle::new(&floor));
        for _ in 0..10 {
            let [from, to] = [(); 2].map(|()| [(); 2].map(|()| offset + 8.0 * rng.f64()));
            let (ours, true_) = (cost(&mesh, from, to), oracle.distance(from, to));
            assert!(
                ours == true_ || (ours - true_).abs() < 1e-9,
                "{from:?} {to:?}: {ours}, not {true_}"
            );
        }
    });
}

#[test]
fn radius_is_kept_from_every_wall_and_little_more() {
    for_seeds(300, |rng| {
        let (offset, radius) = (pick(rng, &[0.0, 1e6]), pick(rng, &[0.01, 0.25, 0.37, 0.5]));
        let floor = scene(rng, offset);
        assert_keeps_radius(rng, &floor, offset, radius);
    });
}

/// The floor must be a square of side 8 at the offset, with obstacles.
fn assert_keeps_radius(rng: &mut Rng, floor: &Floor, offset: f64, radius: f64) {
    let rings = floor.obstacles.iter().chain([&floor.polygons[0].0]);
    let walls: Vec<_> = rings.flat_map(|ring| edges(ring)).collect();
    let mesh = outline(floor, rng).bake(radius).unwrap();
    for polygon in mesh.polygons() {
        for side in edges(&mesh.outline(polygon).unwrap()) {
            assert!(walls.iter().all(|&wall| clearance(side, wall) > radius - 1e-7), "{side:?}");
        }
    }
    for _ in 0..100 {
        let point = [(); 2].map(|()| offset + 8.0 * rng.f64());
        if walls.iter().all(|&wall| gap(wall, point) > 1.02 * radius) {
            let is_free = !floor.obstacles.iter().any(|obstacle| holds(obstacle, point));
            assert_eq!(mesh.locate(point).is_some(), is_free, "{point:?}");
        }
    }
}

/// A ring around a centre, with each corner at the distance that `reach` gives for its number.
fn star(centre: f64, corners: u32, mut reach: impl FnMut(u32) -> f64) -> Vec<Point> {
    let corner = |nth| {
        let ((sin, cos), reach) =
            ((TAU * f64::from(nth) / f64::from(corners)).sin_cos(), reach(nth));
        [centre + reach * cos, centre + reach * sin]
    };
    (0..corners).map(corner).collect()
}

#[test]
fn radius_is_kept_from_corners_that_are_much_closer_together_than_it() {
    for_seeds(40, |rng| {
        let (offset, radius) = (pick(rng, &[0.0, 1e6]), pick(rng, &[0.5, 0.8]));
        let (mut floor, roughness) = (scene(rng, offset), pick(rng, &[0.02, 0.2, 1.0]));
        floor.obstacles.truncate(2);
        let mut rough = star(offset + 4.0, rng.u32(150..300), |_| 0.5 + roughness * rng.f64());
        if rng.bool() {
            // On a lattice, as a traced image has them, many walls touch or are in line.
            rough
                .iter_mut()
                .for_each(|corner| *corner = corner.map(|at| (at * 32.0).round() / 32.0));
        }
        floor.obstacles.push(rough);
        assert_keeps_radius(rng, &floor, offset, radius);
    });
}

#[test]
fn a_gear_of_thousands_of_thin_teeth_shrinks_to_its_hub() {
    // In one arrangement, its strips would cross more often than the limit allows.
    let gear = star(0.0, 6000, |nth| 2.0 + f64::from(nth % 2));
    let mesh = Outline::new(gear).bake(1.0).unwrap();
    assert_eq!(mesh.region_count(), 1);
    assert!(mesh.bounds().as_flattened().iter().all(|at| (0.98..1.001).contains(&at.abs())));
}

#[test]
fn obstacles_that_touch_leave_no_gap_however_they_are_rounded() {
    for_seeds(200, |rng| {
        let ((sin, cos), offset) = ((7.0 * rng.f64()).sin_cos(), pick(rng, &[0.0, 0.1, 3e7]));
        let turned = |[x, y]: Point| [offset + x * cos - y * sin, offset + x * sin + y * cos];
        let wedge = [[4.0, 0.0], [6.0, 4.9], [2.0, 5.1]];
        let block = [[3.0, 5.05], [4.5, 10.0], [5.0, 4.95]];
        let room = Outline::new(rectangle([0.0; 2], [10.0; 2]).into_iter().map(turned));
        let mesh = room.obstacle(wedge.map(turned)).obstacle(block.map(turned)).bake(0.0).unwrap();
        assert_eq!(mesh.region_count(), 2);
        assert_eq!(cost(&mesh, turned([1.0, 5.0]), turned([9.0, 5.0])), f64::INFINITY);
    });
}

#[test]
fn tangles_of_lines_and_polygons_are_sorted_out() {
    for_seeds(500, |rng| {
        let ((sin, cos), offset) = (pick(rng, &[0.0_f64, 0.3]).sin_cos(), pick(rng, &[0.0, -3e8]));
        let turned = |[x, y]: Point| [offset + x * cos - y * sin, offset + x * sin + y * cos];
        let mut room = Outline::new(rectangle([-5.0; 2], [25.0; 2]).into_iter().map(turned));
        for _ in 0..rng.u8(..12) {
            let corners = (0..rng.u8(1..5)).map(|_| [(); 2].map(|()| f64::from(rng.u8(1..16))));
            room = room.obstacle(
                corners
                    .collect::<Vec<_>>()
                    .into_iter()
                    .chain([[0.0, rng.u8(..9).into()]])
                    .map(turned),
            );
        }
        let mesh = room.bake(pick(rng, &[0.0, 0.5, 1.0])).unwrap();
        let round_the_outside = cost(&mesh, turned([-3.0, -3.0]), turned([18.0, 18.0]));
        assert!((29.6..42.0).contains(&round_the_outside), "{round_the_outside}");
    });
}

#[test]
fn two_points_make_a_wall_and_areas_lie_over_one_another() {
    let room = Outline::new(rectangle([0.0; 2], [8.0; 2]))
        .obstacle([[4.0, -1.0], [4.0, 5.0]])
        .area('w', rectangle([-2.0, 0.0], [5.0, 3.0]))
        .area('m', rectangle([2.0, 2.0], [1.5, 1.5]));
    let mesh = room.bake(0.0).unwrap();
    assert_eq!(cost(&mesh, [1.0, 1.0], [7.0, 1.0]), 10.0);
    let class = |point| mesh.area(mesh.locate(point).unwrap().polygon).unwrap();
    assert_eq!([[1.0, 1.0], [2.5, 2.5], [6.0, 6.0]].map(class), ['w', 'm', '.']);
    assert_eq!(mesh.bounds(), [[0.0; 2], [8.0; 2]]);
}

#[test]
fn grid_shrinks_by_a_radius_and_keeps_its_classes() {
    let grid: Grid = "..#..\n..w..\n..#..".parse().unwrap();
    let outline = Outline::from_grid(&grid).unwrap();
    let [slim, stout] = [0.4, 0.6].map(|radius| outline.bake(radius).unwrap());
    assert_eq!(
        [&slim, &stout].map(|mesh| cost(mesh, [1.0, 1.5], [4.0, 1.5])),
        [3.0, f64::INFINITY]
    );
    assert_eq!(slim.area(slim.locate([2.5, 1.5]).unwrap().polygon), Ok('w'));
}

#[test]
fn bad_outlines_say_what_to_do() {
    let square = || rectangle([0.0; 2], [4.0; 2]);
    let room = || Outline::new(square());
    for (outline, radius, kind, part) in [
        (Outline::new([]), 0.0, BadInput, "the outline has too few corners"),
        (Outline::new([[0.0; 2], [1.0; 2], [2.0; 2]]), 0.0, BadInput, "nothing is walkable"),
        (room().obstacle(square()), 0.0, BadInput, "nothing is walkable"),
        (room().obstacle(square()).obstacle([[1.0; 2]]), 0.0, BadInput, "obstacle 1 has too few"),
        (
            room().obstacle([[f64::NAN, 0.0], [1.0; 2]]),
            0.0,
            BadInput,
            "obstacle 0 has the corner [NaN",
        ),
        (room().area('#', square()), 0.0, BadInput, "area 0 has the class '#'"),
        (room(), 2.0, BadInput, "smaller radius"),
        (room(), 1e12, BadInput, "smaller radius"),
        (room(), -1.0, InvalidOption, "radius is -1"),
        (room(), f64::NAN, InvalidOption, "radius is NaN"),
    ] {
        let error = outline.bake(radius).expect_err(part);
        let message = error.to_string();
        assert!(
            error.kind() == kind && message.contains(part) && message.contains("; "),
            "{message}"
        );
    }
}

#[test]
fn a_grids_thin_walls_are_kept_and_other_passages_are_refused() {
    let outline = |to, passage| {
        let mut grid: Grid = "..\n..".parse().unwrap();
        grid.set_passage([0, 0], to, passage).unwrap();
        assert_eq!(Vec::from_iter(grid.passages()), [([0, 0], to, passage)]);
        Outline::from_grid(&grid)
    };
    for (to, goal) in [([1, 0], [1.5, 0.5]), ([0, 1], [0.5, 1.5])] {
        let mesh = outline(to, Passage::Closed).unwrap().bake(0.0).unwrap();
        let cost = mesh.path([0.5, 0.5], goal).unwrap().cost().unwrap();
        assert!((cost - 2_f64.sqrt()).abs() < 1e-9, "{to:?}: {cost}");
    }
    for (to, passage) in [([1, 0], Passage::OneWay), ([1, 1], Passage::Closed)] {
        assert_eq!(outline(to, passage).unwrap_err().kind(), BadInput);
    }
}
