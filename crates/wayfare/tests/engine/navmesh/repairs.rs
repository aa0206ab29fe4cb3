//! Meshes made by hand: seams, overlaps and risers.

use std::f64::consts::TAU;

use wayfare::{Cause, ErrorKind, Explain, MeshBuilder, NavMesh, Query};
use wayfare_testkit::mesh::plane::{
    area, between, distance, edges, gap, holds, middle, rectangle, touches,
};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds, pick};

use super::common::assert_near;

const SEAM: f64 = 1e-3;
const STEP: f64 = 0.5;

fn repairing<const D: usize>() -> MeshBuilder<D> {
    let mut builder = NavMesh::builder();
    builder.repair(SEAM, STEP);
    builder
}

/// The length of the shortest path, seen from above.
fn length<const D: usize>(mesh: &NavMesh<D>, from: [f64; D], to: [f64; D]) -> f64 {
    let leg = |ends: &[[f64; D]]| (ends[0][0] - ends[1][0]).hypot(ends[0][D - 1] - ends[1][D - 1]);
    mesh.path(from, to).unwrap().path().map_or(f64::INFINITY, |path| path.windows(2).map(leg).sum())
}

fn total_area<const D: usize>(mesh: &NavMesh<D>) -> f64 {
    let flat = |outline: Vec<[f64; D]>| Vec::from_iter(outline.iter().map(|at| [at[0], at[D - 1]]));
    mesh.polygons().map(|polygon| area(&flat(mesh.outline(polygon).unwrap()))).sum()
}

/// A random turn about the origin, or none.
fn turn(rng: &mut Rng) -> impl Fn(Point) -> Point + use<> {
    let (sin, cos) = (f64::from(rng.bool()) * TAU * rng.f64()).sin_cos();
    move |[x, y]| [x * cos - y * sin, x * sin + y * cos]
}

/// Moves a point by less than half a seam, so that two copies of it are within a seam.
fn shaken<const D: usize>(rng: &mut Rng, point: [f64; D], share: f64) -> [f64; D] {
    point.map(|at| at + share * SEAM * 0.28 * (2.0 * rng.f64() - 1.0))
}

fn at_height(outline: &[Point], y: f64) -> Vec<[f64; 3]> {
    outline.iter().map(|&[x, z]| [x, y, z]).collect()
}

fn upright([a, b]: [Point; 2], low: f64, high: f64) -> Vec<[f64; 3]> {
    [at_height(&[a, b], low), at_height(&[b, a], high)].concat()
}

/// A floor in which no gap or passage is as narrow as a seam.
fn roomy_floor(rng: &mut Rng, jitter: f64, may_join: bool) -> Floor {
    let is_roomy = |floor: &Floor| {
        let corners = || floor.polygons.iter().flat_map(|(outline, _)| outline);
        let is_clear = |wall: [Point; 2]| {
            corners().all(|at| touches(wall, *at) || gap(wall, *at) > 10.0 * SEAM)
        };
        // The tip of a crack that tapers is as narrow as a seam for some way.
        let is_sharp = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
            b == c && a != d && gap([c, d], between(b, a, 0.01 / distance(a, b))) < 2.0 * SEAM
        };
        let walls = floor.walls();
        walls.iter().all(|&wall| is_clear(wall) && !walls.iter().any(|&next| is_sharp(wall, next)))
    };
    std::iter::repeat_with(|| Floor::jittered(rng, jitter, may_join)).find(is_roomy).unwrap()
}

/// Holds a flat mesh to the floor that it should be.
fn assert_same_floor(rng: &mut Rng, mesh: &NavMesh, floor: &Floor) {
    let (oracle, true_area) = (Oracle::new(floor), floor.open().map(|it| area(it.1)).sum());
    // No wall is left inside the floor.
    let walls = floor.walls();
    for polygon in mesh.polygons() {
        let (outline, beyond) = (mesh.outline(polygon).unwrap(), mesh.neighbours(polygon).unwrap());
        for ([a, b], _) in edges(&outline).zip(beyond).filter(|(_, beyond)| beyond.is_none()) {
            let is_true = walls.iter().any(|&wall| gap(wall, between(a, b, 0.5)) < 5.0 * SEAM);
            assert!(is_true, "a wall from {a:?} to {b:?}");
        }
    }
    assert_near(total_area(mesh), true_area, 100.0 * SEAM, "the area");
    for _ in 0..10 {
        let [from, to] = [0; 2].map(|_| middle(&pick(rng, &floor.polygons).0));
        assert_near(length(mesh, from, to), oracle.distance(from, to), 20.0 * SEAM, (from, to));
    }
}

#[test]
fn seams_and_t_junctions_are_closed_and_fences_stay() {
    for_seeds(150, |rng| {
        let jitter = pick(rng, &[0.0, 0.2]);
        let floor = roomy_floor(rng, jitter, false).moved(turn(rng));
        let (mut builder, share) = (repairing::<2>(), pick(rng, &[0.0, 1e-4, 0.1, 1.0]));
        for (outline, _) in &floor.polygons {
            // Each triangle is cut in two on its own, which leaves a T-junction on its neighbour.
            let &[a, b, c] = &outline[..] else { unreachable!() };
            let cut = between(a, b, 0.1 + 0.8 * rng.f64());
            let [a, b, c, cut] = [a, b, c, cut].map(|at| shaken(rng, at, share));
            builder.polygon([a, cut, c]).polygon([cut, b, c]);
            let parts = [&[[a, cut], [cut, b]][..], &[[b, c]], &[[c, a]]];
            for (_, parts) in edges(outline).zip(parts).filter(|it| floor.fences.contains(&it.0)) {
                parts.iter().for_each(|&[from, to]| _ = builder.wall(from, to));
            }
        }
        assert_same_floor(rng, &builder.build().unwrap(), &floor);
    });
}

#[test]
fn overlapping_rectangles_become_their_union() {
    for_seeds(500, |rng| {
        let (turn, share) = (turn(rng), pick(rng, &[0.0, 1e-4, 0.1, 1.0]));
        let (mut builder, mut cells) = (repairing::<2>(), std::collections::BTreeSet::new());
        for _ in 0..rng.u8(2..12) {
            let ([x, y], [w, h]) = ([0; 2].map(|_| rng.u8(..7)), [0; 2].map(|_| rng.u8(1..5)));
            cells.extend((x..x + w).flat_map(|x| (y..y + h).map(move |y| [x, y])));
            let outline = rectangle([x, y].map(f64::from), [w, h].map(f64::from));
            let [a, b, c, d] = [0, 1, 2, 3].map(|nth| shaken(rng, turn(outline[nth]), share));
            if rng.bool() {
                builder.polygon([d, c, b, a]);
            } else {
                builder.polygon([a, b, c]).polygon([a, c, d]);
            }
        }
        let squares = cells.iter().map(|cell| rectangle(cell.map(f64::from), [1.0; 2]));
        assert_same_floor(rng, &builder.build().unwrap(), &Floor::new(squares).moved(turn));
    });
}

#[test]
fn a_second_copy_of_a_floor_with_other_faces_changes_only_its_terrain() {
    for_seeds(200, |rng| {
        // Two parts that touch at a point are welded if a patch happens to cut both just beside it.
        let has_no_pinch = |floor: &Floor| {
            let walls = floor.walls();
            walls.iter().all(|wall| {
                walls.iter().all(|other| {
                    other == wall
                        || other[0] != wall[0]
                        || floor.fences.iter().any(|fence| fence.contains(&wall[0]))
                })
            })
        };
        let floor =
            std::iter::repeat_with(|| roomy_floor(rng, 0.2, true)).find(has_no_pinch).unwrap();
        let mut builder = repairing::<2>();
        let patches = (0..rng.u8(1..6)).map(|_| floor.random_obstacle(rng)[..3].to_vec());
        let patches: Vec<_> = patches.collect();
        // Cutting holes in the copy gives it other faces, many of them thin.
        let mut cut = super::common::mesh_of(&floor);
        patches.iter().for_each(|patch| _ = cut.add_obstacle(patch, 0.0).unwrap());
        cut.polygons().for_each(|it| _ = builder.area('w').polygon(cut.outline(it).unwrap()));
        floor.open().for_each(|(_, outline)| _ = builder.area('.').polygon(outline.to_vec()));
        floor.fences.iter().for_each(|&[a, b]| _ = builder.wall(a, b));
        let mesh = builder.build().unwrap();
        assert_same_floor(rng, &mesh, &floor);
        for (_, outline) in floor.open() {
            let at = middle(outline);
            let class = if patches.iter().any(|patch| holds(patch, at)) { '.' } else { 'w' };
            let sides = patches.iter().flat_map(|patch| edges(patch)).chain(edges(outline));
            if sides.into_iter().all(|side| gap(side, at) > 5.0 * SEAM) {
                assert_eq!(mesh.area(mesh.locate(at).unwrap().polygon), Ok(class), "{at:?}");
            }
        }
    });
}

#[test]
fn terraces_are_joined_where_a_low_riser_stands_between_them() {
    for_seeds(400, |rng| {
        let (turn, size, share) = (turn(rng), rng.usize(2..6), pick(rng, &[0.0, 0.0, 0.1, 1.0]));
        let cells = (0..size * size).map(|cell| [cell % size, cell / size].map(|at| at as f64));
        let mut floor = Floor::new(cells.map(|at| rectangle(at, [1.0; 2]))).moved(turn);
        let heights: Vec<_> =
            (0..size * size).map(|_| pick(rng, &[0.0, 0.0, 0.2, STEP, 0.9])).collect();
        let mut faces = Vec::new();
        for (cell, (outline, _)) in floor.polygons.iter().enumerate() {
            faces.push(at_height(outline, heights[cell]));
            for edge @ [a, b] in edges(outline) {
                let beyond =
                    floor.polygons.iter().position(|it| edges(&it.0).any(|it| it == [b, a]));
                let (low, high) = (beyond.map_or(-2.0, |other| heights[other]), heights[cell]);
                let has_riser = low < high && rng.u8(..5) > 0;
                faces.extend(has_riser.then(|| upright(edge, low, high)));
                let is_fenced = low <= high && rng.u8(..12) == 0;
                if beyond.is_some() && (low < high && !has_riser || high - low > STEP || is_fenced)
                {
                    floor.fences.push(edge);
                }
                faces.extend(is_fenced.then(|| at_height(&edge, high)));
            }
        }
        let (mut builder, mut moved) = (repairing::<3>(), Vec::new());
        for face in faces {
            if let [a, b] = face[..] {
                let place = |end| moved.iter().rfind(|&&(old, _, is_floor)| is_floor && old == end);
                let [a, b] = [a, b].map(|end| place(end).unwrap().1);
                builder.wall(a, b);
                continue;
            }
            let [a, b, c, d] = [0, 1, 2, 3].map(|nth| shaken(rng, face[nth], share));
            let is_floor = face[0][1] == face[2][1];
            moved.extend(face.iter().zip([a, b, c, d]).map(|(&old, new)| (old, new, is_floor)));
            builder.polygon([a, b, c]).polygon([a, c, d]);
        }
        if rng.bool() {
            builder.merge();
        }
        let (mesh, oracle) = (builder.build().unwrap(), Oracle::new(&floor));
        assert_near(total_area(&mesh), (size * size) as f64, 100.0 * SEAM, "the area");
        for _ in 0..10 {
            let cells = [0; 2].map(|_| rng.usize(..size * size));
            let flat = cells.map(|cell| middle(&floor.polygons[cell].0));
            let [from, to] = [0, 1].map(|end| [flat[end][0], heights[cells[end]], flat[end][1]]);
            let (ours, flat) = (length(&mesh, from, to), oracle.distance(flat[0], flat[1]));
            // A path may go round a step that it would have to climb, by no more than the climbs.
            let climbs = 2.0 * size as f64 * STEP;
            assert!(
                flat - 0.03 <= ours && ours <= flat + climbs,
                "{from:?} {to:?}: {ours}, {flat}"
            );
        }
    });
}

fn built(faces: &[Vec<[f64; 3]>]) -> NavMesh<3> {
    let mut builder = repairing::<3>();
    faces.iter().for_each(|face| _ = builder.polygon(face.clone()));
    builder.build().unwrap()
}

#[test]
fn a_step_is_only_as_wide_as_its_riser_and_a_short_skirt_is_no_step() {
    let floor = |x, y| at_height(&rectangle([x, 0.0], [4.0, 9.0]), y);
    let cross = |riser| {
        let mesh = built(&[floor(0.0, 0.0), floor(4.0, 0.4), riser]);
        length(&mesh, [0.0, 0.0, 1.0], [8.0, 0.4, 1.0])
    };
    assert_near(cross(upright([[4.0, 4.0], [4.0, 6.0]], 0.0, 0.4)), 10.0, 0.01, "narrow");
    assert_near(cross(upright([[4.0, -5.0], [4.0, 20.0]], -3.0, 0.4)), 8.0, 0.01, "sunk");
    assert_eq!(cross(upright([[4.0, 0.0], [4.0, 9.0]], 0.1, 0.4)), f64::INFINITY);
}

#[test]
fn the_side_of_a_ramp_is_a_step_until_it_is_too_high() {
    let ramp = vec![[4.0, 0.0, 0.0], [8.0, 0.0, 0.0], [8.0, 1.0, 8.0], [4.0, 1.0, 8.0]];
    let side = vec![[4.0, 0.0, 0.0], [4.0, 1.0, 8.0], [4.0, 0.0, 8.0]];
    let mesh = built(&[at_height(&rectangle([0.0; 2], [4.0, 8.0]), 0.0), ramp, side]);
    assert_near(length(&mesh, [0.0, 0.0, 7.0], [8.0, 0.875, 7.0]), 10.0, 0.01, "by z = 4");
}

#[test]
fn a_low_platform_that_stands_on_a_floor_replaces_it_and_a_storey_does_not() {
    let (ground, top) = (rectangle([0.0; 2], [9.0; 2]), rectangle([3.0; 2], [3.0; 2]));
    for (height, regions, area) in [(0.3, 1, 81.0), (3.0, 2, 90.0)] {
        let mut faces = vec![at_height(&ground, 0.0), at_height(&top, height)];
        faces.extend(edges(&top).map(|edge| upright(edge, height - 0.3, height)));
        let mesh = built(&faces);
        assert_eq!(mesh.region_count(), regions);
        assert_near(total_area(&mesh), area, 1e-9, height);
    }
}

#[test]
fn a_gap_wider_than_the_seam_stays_and_bad_limits_are_refused() {
    let build = |gap: f64, seam, step| {
        let [left, right] = [[0.0, 0.0], [1.0 + gap, 0.5]].map(|at| rectangle(at, [1.0; 2]));
        NavMesh::builder().polygon(left).polygon(right).repair(seam, step).build()
    };
    assert_eq!([0.009, 0.011].map(|gap| build(gap, 0.01, 0.0).unwrap().region_count()), [1, 2]);
    for (seam, step, name) in [(-1.0, 0.0, "seam"), (0.0, f64::NAN, "step")] {
        let error = build(0.0, seam, step).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidOption && error.to_string().contains(name));
    }
}

#[test]
fn an_overlap_is_found_among_the_thin_triangles_of_a_fan() {
    for_seeds(30, |rng| {
        let count = rng.u32(50..2000);
        let rim = |nth: u32| {
            <[f64; 2]>::from((TAU * f64::from(nth % count) / f64::from(count)).sin_cos())
        };
        let mut builder = NavMesh::<2>::builder();
        (0..count).for_each(|nth| _ = builder.polygon([[0.0; 2], rim(nth), rim(nth + 1)]));
        assert_eq!(builder.build().unwrap().region_count(), 1);
        let under = rng.u32(..count);
        let corners = [[0.0; 2], rim(under), rim(under + 1)];
        builder.polygon(corners.map(|corner| between(corner, middle(&corners), 0.5)));
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(&format!("{count} overlaps polygon {under};")), "{message}");
    });
}

#[test]
fn explain_names_the_first_seam_on_the_way_and_no_other_gap() {
    let causes = |gaps: [f64; 2], rise: f64| {
        let lefts = [0.0, 4.0 + gaps[0], 8.0 + gaps[0] + gaps[1]];
        let mut faces = lefts
            .map(|x| at_height(&rectangle([x, 0.0], [4.0; 2]), if x > 0.0 { rise } else { 0.0 }))
            .to_vec();
        // This seam is narrower, but leads nowhere.
        faces.push(at_height(&rectangle([0.0, 4.01], [2.0; 2]), 0.0));
        let query = Query::new([1.0, 0.0, 1.0], [11.0, rise, 1.0]);
        Explain::new(query).on(&built(&faces)).unwrap().causes
    };
    for (gaps, rise, x, wide) in
        [([0.05, 0.02], 0.0, 4.0, 0.05), ([0.0, 0.02], 0.0, 8.0, 0.02), ([0.0; 2], 0.1, 4.0, 0.1)]
    {
        let [Cause::Seam { from, width, .. }] = causes(gaps, rise)[..] else { panic!("{gaps:?}") };
        assert_eq!(from, [x, 0.0, 2.0]);
        assert_near(width, wide, 1e-9, gaps);
    }
    assert_eq!(causes([0.05, 1.0], 0.0), []);
}
