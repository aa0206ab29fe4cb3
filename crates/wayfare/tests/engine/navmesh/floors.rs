//! Navmeshes in three dimensions: hills, floors above one another, and a spiral.

use std::f64::consts::{PI, TAU};

use wayfare::{Algorithm, MapFile, NavMesh, Points, Query, Reason};
use wayfare_testkit::mesh::plane::{between, distance, holds, middle, rectangle, twice_area};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds};

use super::common::{any_algorithm, ask, assert_near, mesh_of, prepared};

type Place = [f64; 3];

const STOREY: f64 = 8.0;

fn plan([x, _, z]: Place) -> Point {
    [x, z]
}

fn lift([x, z]: Point, height: f64) -> Place {
    [x, height, z]
}

/// Plane polygons, and the walls among their edges.
#[derive(Default)]
struct Building {
    polygons: Vec<Vec<Place>>,
    fences: Vec<[Place; 2]>,
}

impl Building {
    fn add(&mut self, floor: &Floor, height: impl Fn(Point) -> f64) {
        let lifted = |at: Point| lift(at, height(at));
        self.polygons.extend(floor.open().map(|open| open.1.iter().copied().map(lifted).collect()));
        self.fences.extend(floor.fences.iter().map(|fence| fence.map(lifted)));
    }

    /// Now and then merged, prepared or reloaded.
    fn mesh(&self, rng: &mut Rng) -> NavMesh<3> {
        let mut builder = NavMesh::<3>::builder();
        for outline in &self.polygons {
            builder.polygon(outline.iter().copied());
        }
        for &[a, b] in &self.fences {
            builder.wall(a, b);
        }
        if rng.bool() {
            builder.merge();
        }
        let mesh = builder.build().unwrap();
        let mesh = if rng.u8(..3) == 0 { prepared(mesh) } else { mesh };
        if rng.u8(..3) > 0 {
            return mesh;
        }
        MapFile::from_bytes(&MapFile::from(mesh).to_bytes()).unwrap().navmesh().unwrap()
    }

    /// The heights of the polygons at a point, or all but at it.
    fn heights(&self, point: Point) -> impl Iterator<Item = f64> {
        self.polygons.iter().filter_map(move |polygon| {
            let outline: Vec<_> = polygon.iter().copied().map(plan).collect();
            let [a, b, c] = [outline[0], outline[1], outline[2]];
            let weights = [[b, c], [c, a], [a, b]].map(|[p, q]| twice_area(p, q, point));
            let sum: f64 = weights.iter().zip(polygon).map(|(weight, at)| weight * at[1]).sum();
            holds(&outline, between(point, middle(&outline), 1e-7))
                .then(|| sum / twice_area(a, b, c))
        })
    }

    #[track_caller]
    fn assert_on_the_surface(&self, path: &[Place]) {
        for leg in path.windows(2) {
            for at in (0..=8).map(|eighths| between(leg[0], leg[1], f64::from(eighths) / 8.0)) {
                let is_on = self.heights(plan(at)).any(|height| (height - at[1]).abs() < 1e-4);
                assert!(is_on, "{at:?} of {path:?}");
            }
        }
    }
}

fn length_from_above(path: &[Place]) -> f64 {
    path.windows(2).map(|leg| distance(plan(leg[0]), plan(leg[1]))).sum()
}

fn length(path: &[Place]) -> f64 {
    path.windows(2).map(|leg| length_from_above(leg).hypot(leg[1][1] - leg[0][1])).sum()
}

#[test]
fn path_over_hills_follows_the_ground_and_costs_its_length() {
    for_seeds(150, |rng| {
        let jitter = if rng.bool() { 0.0 } else { 0.24 };
        let (floor, mut hills) = (Floor::jittered(rng, jitter, false), Building::default());
        hills.add(&floor, |[x, z]| 0.4 * (1.3 * x).sin() + 0.3 * (x + 2.0 * z).cos());
        let (mesh, oracle) = (hills.mesh(rng), Oracle::new(&floor));
        assert!(mesh.flat().is_none());
        for _ in 0..10 {
            let ends = [0; 2].map(|_| floor.random_end(rng));
            let [from, to] = ends.map(|at| lift(at, hills.heights(at).next().unwrap()));
            assert_near(mesh.height(lift(ends[0], from[1] + 0.05)).unwrap(), from[1], 1e-6, from);
            let (query, from_above) = (Query::new(from, to), oracle.distance(ends[0], ends[1]));
            let answer = ask(&mesh, &query);
            let Some(lower_bound) = answer.cost().and(answer.lower_bound()) else {
                assert_eq!(from_above, f64::INFINITY, "{answer:?}");
                continue;
            };
            assert_near(lower_bound, from_above.hypot(to[1] - from[1]), 1e-7, &answer);
            for answer in [&answer, &ask(&mesh, &query.clone().algorithm(Algorithm::Corridor))] {
                let path = answer.path().unwrap();
                hills.assert_on_the_surface(path);
                assert_near(length(path), answer.cost().unwrap(), 1e-7, answer);
            }
            let (all, corners) =
                (answer.path().unwrap(), ask(&mesh, &query.points(Points::Corners)));
            let corners = corners.path().unwrap();
            assert_near(length_from_above(corners), length_from_above(all), 1e-7, corners);
            let turns =
                |bend: &[Place]| twice_area(plan(bend[0]), plan(bend[1]), plan(bend[2])) != 0.0;
            assert!(corners.windows(3).all(turns), "{corners:?}");
        }
    });
}

#[test]
fn flat_mesh_keeps_its_answers_in_three_dimensions() {
    for_seeds(50, |rng| {
        let floor = Floor::random(rng);
        let (flat, from, to) = (mesh_of(&floor), floor.random_end(rng), floor.random_end(rng));
        let (solid, expected) = (NavMesh::<3>::from(flat.clone()), flat.path(from, to).unwrap());
        let answer = solid.path(lift(from, 0.0), lift(to, 0.0)).unwrap();
        let path: Option<Vec<_>> =
            answer.path().map(|path| path.iter().copied().map(plan).collect());
        assert_eq!((answer.cost(), path.as_deref()), (expected.cost(), expected.path()));
        assert_eq!(solid.flat().unwrap().path(from, to).unwrap(), expected);
    });
}

#[test]
fn floors_are_apart_but_for_a_ladder_and_an_obstacle_cuts_only_its_own() {
    for_seeds(100, |rng| {
        let (mut floors, mut house) = ([0; 2].map(|_| Floor::lattice(rng)), Building::default());
        house.add(&floors[0], |_| 0.0);
        house.add(&floors[1], |_| STOREY);
        let (mut mesh, cut) = (house.mesh(rng), rng.usize(..2));
        let on = |storey: usize, at| lift(at, STOREY * storey as f64);
        if rng.bool() {
            let outline = floors[cut].lattice_obstacle(rng);
            let lifted: Vec<_> = outline.iter().map(|&at| on(cut, at)).collect();
            mesh.add_obstacle(&lifted, 0.0).unwrap();
            floors[cut].obstacles.push(outline);
        }
        let oracles = floors.each_ref().map(Oracle::new);
        let [foot, top] = floors.each_ref().map(|floor| floor.random_end(rng));
        let climb = |mesh: &NavMesh<3>, from, to| mesh.path(on(0, from), on(1, to)).unwrap();
        if oracles[0].is_free(foot) && oracles[1].is_free(top) {
            assert_eq!(climb(&mesh, foot, top).reason(), Some(Reason::Unreachable));
            mesh.link(on(0, foot), on(1, top), 2.5).unwrap();
        }
        for _ in 0..10 {
            let storey = rng.usize(..2);
            let [from, to] = [0; 2].map(|_| floors[storey].random_end(rng));
            let answer = mesh.path(on(storey, from), on(storey, to)).unwrap();
            let cheapest = oracles[storey].distance(from, to);
            assert_near(
                answer.cost().unwrap_or(f64::INFINITY),
                cheapest,
                1e-5,
                (from, to, &answer),
            );
            let mut path = answer.path().unwrap_or_default().iter();
            assert!(path.all(|&at| at == on(storey, plan(at))), "{answer:?}");

            let [from, to] = floors.each_ref().map(|floor| floor.random_end(rng));
            let cheapest = oracles[0].distance(from, foot) + 2.5 + oracles[1].distance(top, to);
            let answer = climb(&mesh, from, to);
            assert_near(
                answer.cost().unwrap_or(f64::INFINITY),
                cheapest,
                1e-5,
                (from, to, &answer),
            );
        }
    });
}

/// The corners of a square well, counter-clockwise.
const WELL: [Point; 4] = [[2.0, 2.0], [-2.0, 2.0], [-2.0, -2.0], [2.0, -2.0]];

/// Ramps and landings that wind around the well, rising a storey in each turn.
fn spiral(turns: u8) -> Building {
    let mut polygons = Vec::new();
    for quarter in 0..4 * turns {
        let turned = |at: Point| (0..quarter).fold(at, |[x, z], _| [-z, x]);
        let height = |at: Point| STOREY / 4.0 * (f64::from(quarter) + (at[1].min(2.0) + 2.0) / 4.0);
        for corner in [[2.0, -2.0], [2.0, 2.0]] {
            let outline = rectangle(corner, [4.0; 2]).into_iter();
            polygons.push(outline.map(|at| lift(turned(at), height(at))).collect());
        }
    }
    Building { polygons, fences: Vec::new() }
}

/// A place on the spiral, and its angle around the well, with the whole turns below it.
fn on_spiral(rng: &mut Rng, spiral: &Building) -> (Place, f64) {
    let number = rng.usize(..spiral.polygons.len());
    let corners = &spiral.polygons[number];
    let [along, across] =
        [0; 2].map(|_| if rng.bool() { rng.f64() } else { f64::from(rng.u8(..2)) });
    let [near, far] = [[0, 1], [3, 2]].map(|[a, b]| between(corners[a], corners[b], across));
    let place @ [x, _, z] = between(near, far, along);
    let (angle, roughly) = (z.atan2(x), TAU * number as f64 / 8.0);
    (place, angle + TAU * ((roughly - angle) / TAU).round())
}

/// The shortest way up: by the corners of the well, in legs that turn less than half way around it.
fn spiral_distance(ring: &Oracle, low: (Point, f64), high: (Point, f64)) -> f64 {
    let corners = (0..16).map(|i| (WELL[i % 4], TAU * (i as f64 + 0.5) / 4.0));
    let mut reached = vec![(low, 0.0)];
    for next in corners.filter(|corner| low.1 <= corner.1 && corner.1 <= high.1).chain([high]) {
        let seen = reached.iter().filter(|(at, _)| next.1 - at.1 < PI && ring.sees(at.0, next.0));
        let costs = seen.map(|(at, cost)| cost + distance(at.0, next.0));
        reached.push((next, costs.fold(f64::INFINITY, f64::min)));
    }
    reached[reached.len() - 1].1
}

#[test]
fn path_on_a_spiral_makes_every_turn() {
    let building = spiral(3);
    let outlines = building.polygons[..8].iter().map(|p| p.iter().copied().map(plan).collect());
    let ring = Floor::new(outlines);
    let oracle = Oracle::new(&ring);
    for_seeds(40, |rng| {
        let mesh = building.mesh(rng);
        for _ in 0..25 {
            let mut ends @ [(from, _), (to, _)] = [0; 2].map(|_| on_spiral(rng, &building));
            ends.sort_by(|a, b| a.1.total_cmp(&b.1));
            let [low, high] = ends.map(|(place, angle)| (plan(place), angle));
            let (cheapest, algorithm) = (spiral_distance(&oracle, low, high), any_algorithm(rng));
            let answer = ask(&mesh, &Query::new(from, to).algorithm(algorithm));
            let (path, cost) = (answer.path().unwrap(), answer.cost().unwrap());
            building.assert_on_the_surface(path);
            assert_near(path[0][1], from[1], 1e-6, &answer);
            assert_near(path[path.len() - 1][1], to[1], 1e-6, &answer);
            let least = cheapest.hypot(to[1] - from[1]);
            assert_near(cost, length(path), 1e-7, &answer);
            assert!((least - 1e-7..=1.05 * least + 1e-7).contains(&cost), "{least} {answer:?}");
            if algorithm != Algorithm::Corridor {
                assert_near(answer.lower_bound().unwrap(), least, 1e-7, &answer);
            }
        }
    });
}

#[test]
fn surface_queries_keep_to_their_storey() {
    let building = spiral(3);
    for_seeds(40, |rng| {
        let mesh = building.mesh(rng);
        let landing = STOREY * (0.25 + f64::from(rng.u8(..3)));
        let from = [4.0, landing, 4.0];
        let assert_at = |found: Place, expected: Place| {
            (0..3).for_each(|axis| assert_near(found[axis], expected[axis], 1e-6, found));
        };
        assert_near(mesh.height([4.0, landing + 0.1, 4.0]).unwrap(), landing, 1e-9, from);
        assert_eq!(mesh.height([0.0, landing, 0.0]), None);
        assert_at(mesh.closest([7.0, landing + 1.0, 4.0]).unwrap().point, [6.0, landing, 4.0]);
        let (beyond, next) =
            ([-9.0, landing + STOREY / 4.0, 4.0], [-6.0, landing + STOREY / 4.0, 4.0]);
        assert_at(mesh.raycast(from, beyond).unwrap().end, next);
        assert_at(mesh.slide(from, beyond).unwrap(), next);
        let drawn = mesh.random_point(from, || rng.f64()).unwrap();
        building.assert_on_the_surface(&[drawn, drawn]);
    });
}

#[test]
fn end_keeps_to_its_floor_when_another_is_within_reach() {
    let floor = |height| rectangle([0.0; 2], [9.0; 2]).into_iter().map(move |at| lift(at, height));
    let mut mesh =
        NavMesh::<3>::builder().polygon(floor(0.0)).area('w').polygon(floor(1.9)).build().unwrap();
    let query = Query::new([1.0, 0.0, 1.0], [8.0, 1.9, 8.0]);
    assert_eq!(ask(&mesh, &query.clone().within(0.1)).reason(), Some(Reason::Unreachable));
    assert_eq!(ask(&mesh, &query.clone().within(2.0)).reason(), None);
    assert_eq!(
        ask(&mesh, &query.clone().cost('w', f64::INFINITY)).reason(),
        Some(Reason::GoalBlocked)
    );
    mesh.add_obstacle(&[[8.0, 1.9, 8.0]], 0.5).unwrap();
    assert_eq!(ask(&mesh, &query).reason(), Some(Reason::GoalBlocked));
}

#[test]
fn leg_from_the_tip_of_a_thin_wall_follows_the_far_side() {
    let mut hills = Building::default();
    let squares = [[0.0, 0.0], [0.0, 1.0], [0.0, 2.0], [1.0, 2.0], [1.0, 1.0]];
    let halves = squares
        .into_iter()
        .map(|at| rectangle(at, [1.0; 2]))
        .flat_map(|s| [vec![s[0], s[1], s[2]], vec![s[0], s[2], s[3]]]);
    let floor = Floor { fences: vec![[[1.0, 1.0], [1.0, 2.0]]], ..Floor::new(halves) };
    hills.add(&floor, |[_, z]| (z - 1.0).abs());
    for_seeds(8, |rng| {
        let answer = hills.mesh(rng).path([2.0, 1.5, 2.5], [1.0, 1.0, 0.0]).unwrap();
        hills.assert_on_the_surface(answer.path().unwrap());
    });
}
