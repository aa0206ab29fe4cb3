//! Units with a radius.

use std::collections::HashSet;
use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use wayfare::{
    Answer, Cause, Explain, Link, MeshFlowField, MeshQuery, MeshRange, NavMesh, Points, Quality,
    Query, Reason, Searcher,
};
use wayfare_testkit::mesh::plane::{between, distance, edges, gap, holds, rectangle};
use wayfare_testkit::mesh::surface::Surface;
use wayfare_testkit::mesh::{Disc, Floor, Point};
use wayfare_testkit::{Rng, for_seeds, pick};

use super::common::{
    any_algorithm, any_mesh, ask, assert_claims, assert_legal, assert_near, mesh_of, reloaded,
    with_profile,
};
use super::surfaces;

/// A floor, and the oracles for a disc on it.
struct Trial {
    floor: Floor,
    radius: f64,
    disc: Disc,
    /// Smaller by the tolerance, so it passes wherever the engine may.
    smaller: Disc,
}

impl Trial {
    fn new(floor: Floor, radius: f64) -> Self {
        let farthest = floor.bounds().concat().into_iter().map(f64::abs).fold(0.0, f64::max);
        let hair = floor.tolerance() + 4e-12 * farthest;
        let [disc, smaller] =
            [radius, radius - hair].map(|radius| Disc::new(&floor.walls(), radius));
        Self { floor, radius, disc, smaller }
    }

    /// Most of the radii are at, just under or just over half of a gap of a lattice.
    fn random(rng: &mut Rng) -> (Self, NavMesh) {
        let is_lattice = rng.bool();
        let mut floor =
            if is_lattice { Floor::lattice(rng) } else { Floor::random(rng) }.without_slivers();
        if rng.u8(..4) == 0 {
            floor = floor.painted(rng, &['.', '.', '.', '.', '.', '.', '.', 'w']);
            floor.polygons[0].1 = '.';
            floor.profile.push(('w', f64::INFINITY));
        }
        let mut mesh = any_mesh(rng, &floor);
        for _ in 0..pick(rng, &[0, 0, 1, 3]) {
            let outline =
                if is_lattice { floor.lattice_obstacle(rng) } else { floor.random_obstacle(rng) };
            mesh.add_obstacle(&outline, 0.0).unwrap();
            floor.obstacles.push(outline);
        }
        let radius = match is_lattice {
            true => pick(rng, &[0.25, 0.5, 0.5 * FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.5 / 5_f64.sqrt()]),
            false => floor.size() * (0.002 + 0.06 * rng.f64()),
        };
        (Self::new(floor, radius * pick(rng, &[1.0, 1.0, 0.9999, 1.0001])), mesh)
    }

    fn can_stand(&self, disc: &Disc, at: Point) -> bool {
        disc.is_clear([at; 2])
            && self.floor.distance_from(at) == 0.0
            && !self.floor.obstacles.iter().any(|outline| holds(outline, at))
    }

    /// True if the unit cannot stand at a point, or is in a pocket there that is smaller than its radius.
    fn is_stuck(&self, at @ [x, y]: Point) -> bool {
        let around = (0..64).map(|step| (TAU * f64::from(step) / 64.0).sin_cos());
        let mut around =
            around.map(|(sin, cos)| [x + 0.7 * self.radius * cos, y + 0.7 * self.radius * sin]);
        around.all(|other| self.shortest(&self.disc, at, other).is_infinite())
    }

    /// Mostly a point that the unit can stand at, and often one that is only just clear of a corner.
    fn end(&self, rng: &mut Rng) -> Point {
        let corners = self.floor.walls().concat();
        for _ in 0..pick(rng, &[0, 40, 40, 40, 40, 40, 40, 40]) {
            let mut at = self.floor.random_place(rng);
            if rng.bool() {
                let corner = pick(rng, &corners);
                at = between(
                    corner,
                    at,
                    self.radius * (1.001 + 0.06 * rng.f64()) / distance(corner, at),
                );
            }
            if self.can_stand(&self.disc, at) {
                return at;
            }
        }
        self.floor.random_end(rng)
    }

    fn query(&self, from: Point, to: Point) -> Query<Point> {
        with_profile(&self.floor, Query::new(from, to)).radius(self.radius)
    }

    fn shortest(&self, disc: &Disc, from: Point, to: Point) -> f64 {
        let is_free = self.can_stand(disc, from) && self.can_stand(disc, to);
        if is_free { disc.distance(from, to) } else { f64::INFINITY }
    }

    /// Checks that a path keeps clear and costs what it says, and gives its end.
    #[track_caller]
    fn assert_clear(&self, answer: &Answer<Point>, from: Point) -> Point {
        let mut legs = answer.path().unwrap().windows(2);
        assert!(
            legs.all(|leg| self.smaller.is_clear([leg[0], leg[1]])),
            "{}: {answer:?}",
            self.radius
        );
        assert_legal(&self.floor, answer, from)
    }
}

#[test]
fn passes_every_gap_that_fits_and_no_other() {
    let mut ratios = Vec::new();
    for_seeds(150, |rng| {
        let (trial, flat) = Trial::random(rng);
        for _ in 0..8 {
            let [from, to] = [0; 2].map(|_| trial.end(rng));
            let answer = ask(&flat, &trial.query(from, to));
            let shortest = trial.shortest(&trial.disc, from, to);
            assert_eq!(
                Searcher::new().reachable(&flat, &trial.query(from, to)),
                Ok(answer.cost().is_some())
            );
            assert_claims(&trial.floor, &answer, shortest);
            if let Some(cost) = answer.cost() {
                assert!(distance(trial.assert_clear(&answer, from), to) <= trial.floor.tolerance());
                // Each end may have a leg of up to a tenth of the radius.
                assert!(cost <= 1.09 * shortest + 0.2 * trial.radius, "{shortest}: {answer:?}");
                ratios.extend(Some(cost / shortest).filter(|ratio| *ratio > 0.5));
                if trial.disc.is_clear([from, to]) {
                    assert_eq!(answer.quality(), Some(Quality::Exact), "{answer:?}");
                }
            } else if answer.reason() == Some(Reason::StartBlocked) {
                assert!(trial.is_stuck(from), "{from:?} is free for {}", trial.radius);
            }
        }
    });
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    assert!(ratios.len() > 300 && mean < 1.005, "{mean} on average, of {}", ratios.len());
}

#[test]
fn options_keep_clear_and_claim_only_what_holds() {
    for_seeds(150, |rng| {
        let (trial, mesh) = Trial::random(rng);
        for _ in 0..4 {
            let [from, to, other] = [0; 3].map(|_| trial.end(rng));
            let shortest = trial.shortest(&trial.disc, from, to);
            let query = trial.query(from, to).algorithm(any_algorithm(rng));
            let plain = ask(&mesh, &query);
            let unlisted = ask(&mesh, &query.clone().points(Points::None));
            assert_eq!((unlisted.cost(), unlisted.path().unwrap_or(&[])), (plain.cost(), &[][..]));

            let mut searcher = Searcher::new();
            let mut search = searcher.start(&mesh, &query).unwrap();
            while search.step(3).is_pending() {}
            assert_eq!(search.answer().unwrap().path(), plain.path());

            let most =
                shortest.min(trial.floor.size()) * pick(rng, &[0.5, 0.99, 1.0001, 1.02, 1.3]);
            let limited = ask(&mesh, &query.clone().max_cost(most));
            assert_claims(&trial.floor, &limited, shortest);
            assert!(limited.cost() <= Some(most), "{limited:?}");
            assert!(
                limited.cost().is_some()
                    || ask(&mesh, &trial.query(from, to)).cost().is_none_or(|cost| cost > most)
            );

            let within = trial.radius * pick(rng, &[0.01, 1.0, 3.0]);
            let either =
                with_profile(&trial.floor, Query::to_any(from, [to, other])).radius(trial.radius);
            for (query, achieved, goals, range) in [
                (query.clone().within(within), shortest, [to, to], within),
                (either, shortest.min(trial.shortest(&trial.disc, from, other)), [to, other], 0.0),
                (query.clone().weight(1.5), shortest, [to, to], 0.0),
                (query.clone().nearest(true), shortest, [to, to], 0.0),
                (query.clone().nearest(true).max_cost(most), shortest, [to, to], 0.0),
            ] {
                let answer = ask(&mesh, &query);
                let end = answer.cost().map(|_| trial.assert_clear(&answer, from));
                match (end, answer.reason()) {
                    (Some(_), Some(Reason::Inconclusive)) => {}
                    (Some(_), Some(Reason::OverMaxCost)) => assert!(achieved > most, "{answer:?}"),
                    (Some(_), Some(_)) => assert!(achieved.is_infinite(), "{answer:?}"),
                    _ => {
                        assert_claims(&trial.floor, &answer, achieved);
                        let arrives = |end| {
                            goals
                                .iter()
                                .any(|&goal| distance(goal, end) <= range + trial.floor.tolerance())
                        };
                        assert!(end.is_none_or(arrives), "{answer:?}");
                    }
                }
            }

            let snapped = ask(&mesh, &query.snap(2.0 * trial.floor.size()));
            snapped.path().map(|path| trial.assert_clear(&snapped, path[0]));
        }
    });
}

#[test]
fn spatial_queries_keep_clear() {
    for_seeds(80, |rng| {
        let ((trial, mesh), mut unit) = (Trial::random(rng), MeshQuery::new());
        unit.set_unit(&trial.query([0.0; 2], [0.0; 2])).unwrap();
        for _ in 0..8 {
            let [from, to] = [0; 2].map(|_| trial.end(rng));
            let closest = unit.closest(&mesh, from);
            assert!(closest.is_none_or(
                |at| trial.can_stand(&trial.smaller, at.point) && mesh.has_polygon(at.polygon)
            ));
            let Some(start) = unit.locate(&mesh, from) else {
                assert!(trial.is_stuck(from) && unit.slide(&mesh, from, to).is_err());
                continue;
            };
            let ray = unit.raycast(&mesh, from, to).unwrap();
            assert!(!ray.arrives || distance(ray.end, to) <= trial.floor.tolerance());
            let slid = unit.slide_from(&mesh, start, to).unwrap();
            assert_eq!(unit.slide(&mesh, from, to), Ok(slid.point));
            for end in [ray.end, slid.point, unit.random_point(&mesh, from, || rng.f64()).unwrap()]
            {
                assert!(
                    trial.shortest(&trial.smaller, from, end).is_finite(),
                    "{from:?} to {end:?}"
                );
            }
        }
    });
}

#[test]
fn flow_fields_and_ranges_keep_clear() {
    for_seeds(60, |rng| {
        let (trial, mesh) = Trial::random(rng);
        let (goal, unit) =
            (trial.end(rng), |query| with_profile(&trial.floor, query).radius(trial.radius));
        let flow = MeshFlowField::with_options(&mesh, &[goal], unit).unwrap();
        let range = MeshRange::with_options(&mesh, goal, 1e30, unit).unwrap();
        for _ in 0..6 {
            let (from, slack) = (trial.end(rng), 10.0 * trial.floor.tolerance());
            assert_eq!(
                flow.cost(from).is_some(),
                ask(&mesh, &trial.query(from, goal)).cost().is_some()
            );
            let Some(cost) = flow.cost(from) else { continue };
            // Short steps stop the unit on the way, also between the view and a goal that is just off it.
            let step = |&at: &Point| {
                let (next, stride) =
                    (flow.next(at)?, 0.03 * trial.radius + 0.5 * distance(at, goal));
                Some(if distance(at, next) <= stride {
                    next
                } else {
                    between(at, next, stride / distance(at, next))
                })
            };
            let followed: Vec<_> = std::iter::successors(Some(from), step).take(1000).collect();
            assert!(distance(followed[followed.len() - 1], goal) <= slack, "{followed:?}");
            for path in [followed, range.path_to(from).unwrap()] {
                assert!(
                    path.windows(2).all(|leg| trial.smaller.is_clear([leg[0], leg[1]])),
                    "{path:?}"
                );
                assert!(
                    path.windows(2).map(|leg| distance(leg[0], leg[1])).sum::<f64>()
                        <= cost + slack
                );
            }
        }
    });
}

#[test]
fn slopes_and_areas_keep_clear_and_cost_what_they_say() {
    for_seeds(80, |rng| {
        let surface = Surface::random(rng);
        let mesh = surfaces::mesh_of(rng, &surface);
        let sides = surface
            .triangles
            .iter()
            .flat_map(|(corners, _)| edges(&corners.map(|[x, _, z]| [x, z])).collect::<Vec<_>>());
        let key = |ends: [Point; 2]| ends.map(|end| end.map(f64::to_bits));
        let all: HashSet<_> = sides.clone().map(key).collect();
        let walls: Vec<_> = sides.filter(|&[a, b]| !all.contains(&key([b, a]))).collect();
        let radius = distance(walls[0][0], walls[0][1]) * 0.3 * rng.f64() + 1e-3;
        let [disc, smaller] = [radius, radius - 1e-5].map(|radius| Disc::new(&walls, radius));
        for _ in 0..6 {
            let ends @ [from, to] = [0; 2].map(|_| surface.random_place(rng));
            let answer = ask(&mesh, &surfaces::priced(&surface, from, to).radius(radius));
            let [start, goal] = ends.map(|[x, _, z]| [x, z]);
            assert_eq!(
                answer.cost().is_some(),
                disc.distance(start, goal).is_finite(),
                "{answer:?}"
            );
            let Some((cost, path)) = answer.cost().zip(answer.path()) else { continue };
            assert_near(cost, surface.walk(path).unwrap(), 1e-6 * cost, &answer);
            let from_above: Vec<_> = path.iter().map(|&[x, _, z]| [x, z]).collect();
            assert!(
                from_above.windows(2).all(|leg| smaller.is_clear([leg[0], leg[1]])),
                "{answer:?}"
            );
        }
    });
}

#[test]
fn repaired_view_answers_as_a_fresh_one() {
    for_seeds(3, |rng| {
        let tile = |rng: &mut Rng, column: i32| {
            let mut builder = NavMesh::builder();
            for (x, y) in (0..8).flat_map(|x| (0..24).map(move |y| (8 * column + x, y))) {
                if rng.u8(..14) > 0 {
                    builder.polygon(rectangle([x, y].map(f64::from), [1.0; 2]));
                }
            }
            builder.tile([column, 0]).build().unwrap()
        };
        let mut mesh = NavMesh::from_tiles(&[0, 1, 2].map(|column| tile(rng, column))).unwrap();
        let (radius, place) =
            (pick(rng, &[0.2, 0.5]), |rng: &mut Rng| [0; 2].map(|_| 1.0 + 22.0 * rng.f64()));
        for _ in 0..24 {
            let (obstacles, paints): (Vec<_>, Vec<_>) =
                (mesh.obstacles().collect(), mesh.paints().collect());
            let (outline, column) = ([place(rng)], rng.i32(0..3));
            match rng.u8(..8) {
                0 | 1 if !obstacles.is_empty() => {
                    mesh.remove_obstacle(pick(rng, &obstacles)).unwrap()
                }
                2 if !paints.is_empty() => mesh.remove_paint(pick(rng, &paints)).unwrap(),
                3 => _ = mesh.paint(&outline, rng.f64() + 0.1, 'w').unwrap(),
                4 => mesh.add_tiles(&tile(rng, column)).unwrap(),
                5 => {
                    _ = mesh
                        .add_link(Link::new(place(rng), place(rng), 1.0).id(pick(rng, &["a", "b"])))
                }
                6 => _ = mesh.remove_link("a"),
                _ => _ = mesh.add_obstacle(&outline, rng.f64() + 0.1).unwrap(),
            }
            let fresh = reloaded(&mesh);
            for _ in 0..pick(rng, &[0, 12, 12]) {
                let query = Query::new(place(rng), place(rng))
                    .radius(radius)
                    .cost('w', f64::INFINITY)
                    .snap(1.0);
                let [repaired, expected] = [&mesh, &fresh].map(|mesh| ask(mesh, &query));
                assert_eq!(repaired.reason(), expected.reason());
                assert_near(
                    repaired.cost().unwrap_or(0.0),
                    expected.cost().unwrap_or(0.0),
                    1e-9,
                    &query,
                );
            }
        }
    });
}

/// Checks that a unit can step across each portal wherever it can stand on both sides. Returns how often it did.
fn assert_no_cracks(rng: &mut Rng, mesh: &NavMesh, radius: f64) -> usize {
    let (mut unit, mut steps) = (MeshQuery::new(), 0);
    unit.set_radius(radius).unwrap();
    for portal in mesh.polygons().flat_map(|polygon| mesh.portals(polygon).unwrap()) {
        let (left, right) = (portal.left, portal.right);
        let ([x, y], scale) =
            (between(left, right, rng.f64()), 1e-4 * radius / distance(left, right));
        let ends @ [from, to] = [scale, -scale]
            .map(|scale| [x + scale * (left[1] - right[1]), y - scale * (left[0] - right[0])]);
        if ends.iter().all(|&end| unit.closest(mesh, end).is_some_and(|near| near.point == end)) {
            assert!(unit.raycast(mesh, from, to).unwrap().arrives, "{radius} at {from:?}");
            steps += 1;
        }
    }
    steps
}

#[test]
fn large_floor_is_eroded_without_cracks() {
    for_seeds(12, |rng| {
        let (turn, shift) = (pick(rng, &[0.0, 0.125, 0.37]) * TAU, pick(rng, &[0.0, -12.0, 5e5]));
        let (sin, cos) = turn.sin_cos();
        let place = |[x, y]: Point| [shift + x * cos - y * sin, shift + x * sin + y * cos];
        let mut builder = NavMesh::builder();
        for (x, y) in (0..20).flat_map(|x| (0..20).map(move |y| (x, y))) {
            let mut corners = rectangle([x, y].map(f64::from), [1.0; 2]);
            corners.rotate_left(rng.usize(..2));
            for half in [[0, 1, 2], [2, 3, 0]].into_iter().filter(|_| rng.u8(..16) > 0) {
                builder.area(if (x + y) % 7 == 0 { 'm' } else { '.' });
                builder.polygon(half.map(|corner| place(corners[corner])));
            }
        }
        let mut mesh = builder.build().unwrap();
        for _ in 0..pick(rng, &[0, 12]) {
            mesh.add_obstacle(&[place([0; 2].map(|_| 20.0 * rng.f64()))], 0.4).unwrap();
        }
        let radius = pick(rng, &[0.1, 0.25, 0.5, 0.5 * FRAC_1_SQRT_2]);
        assert!(assert_no_cracks(rng, &mesh, radius) > 100);
    });
}

/// Two rooms, joined at x = 5 by a door of this width in a wall that is 1 thick.
fn rooms(door: f64) -> Floor {
    let door = rectangle([4.5, 3.0], [1.0, door]);
    Floor::new([rectangle([0.0; 2], [4.5, 8.0]), door, rectangle([5.5, 0.0], [4.5, 8.0])])
}

#[test]
fn door_as_wide_as_the_unit_passes_and_explain_names_a_narrower_one() {
    let query = Query::new([1.0, 1.0], [9.0, 1.0]).radius(0.6);
    assert!(ask(&mesh_of(&rooms(1.2)), &query).cost().is_some());
    assert_eq!(ask(&mesh_of(&rooms(1.2 - 1e-8)), &query).reason(), Some(Reason::Unreachable));
    let explanation = Explain::new(query).on(&mesh_of(&rooms(1.0))).unwrap();
    let [Cause::Radius { fits, gap: at, .. }] = explanation.causes[..] else {
        panic!("{explanation}")
    };
    assert!(
        (0.497..=0.5).contains(&fits) && gap([[4.5, 3.5], [5.5, 3.5]], at) < 0.5,
        "{explanation}"
    );
    assert_ne!(explanation.regions[0], explanation.regions[1]);
}

#[test]
fn end_that_is_only_just_clear_of_a_corner_has_exact_answers() {
    // It is 0.502 from the corner at 4.5,3, and its rounding stands out to 0.54 there.
    let (mut mesh, end) = (mesh_of(&rooms(3.0)), [4.036, 3.192]);
    let approach = ask(&mesh, &Query::new([1.036, 3.192], end).radius(0.5).within(0.01));
    assert_near(approach.cost().unwrap(), 2.99, 1e-9, &approach);
    assert_eq!(approach.quality(), Some(Quality::Exact));
    mesh.paint(&[[8.0, 7.0]], 0.5, '5').unwrap();
    assert_eq!(ask(&mesh, &Query::new(end, end).radius(0.5)).path(), Some(&[end][..]));
}

#[test]
fn radius_that_was_baked_in_is_not_taken_off_again() {
    let mut builder = NavMesh::builder();
    rooms(1.0).polygons.into_iter().for_each(|(outline, _)| _ = builder.polygon(outline));
    let mesh = builder.agent_radius(0.4).build().unwrap();
    let answer = |radius| ask(&mesh, &Query::new([1.0, 1.0], [9.0, 1.0]).radius(radius));
    assert_eq!(answer(0.4), answer(0.0));
    assert!(answer(0.9).cost().is_some() && answer(0.901).cost().is_none());
    assert_eq!(answer(1e300).reason(), Some(Reason::StartBlocked));
}

#[test]
fn walls_of_one_floor_leave_the_others_alone() {
    // A ramp rises from the ground to a balcony with a hole, and the ground goes on under both.
    let slab = |[x, z]: Point, [width, depth]: Point, [near, far]: Point| {
        [[x, near, z], [x + width, far, z], [x + width, far, z + depth], [x, near, z + depth]]
    };
    let mut mesh = NavMesh::builder()
        .polygon(slab([0.0, 0.0], [3.0, 9.0], [0.0; 2]))
        .polygon(slab([3.0, 3.0], [6.0, 6.0], [0.0; 2]))
        .polygon(slab([9.0, 0.0], [6.0, 9.0], [0.0; 2]))
        .polygon(slab([3.0, 0.0], [7.0, 3.0], [0.0, 1.5]))
        .polygon(slab([10.0, 0.0], [3.0, 7.0], [1.5; 2]))
        .build()
        .unwrap();
    let path = |mesh: &NavMesh<3>, from, to| ask(mesh, &Query::new(from, to).radius(0.5));
    for x in [9.6, 10.2, 12.8] {
        assert_eq!(path(&mesh, [x, 0.0, 0.6], [x, 0.0, 8.0]).cost(), Some(7.4));
    }
    assert!(path(&mesh, [1.0, 0.0, 8.0], [11.5, 1.5, 6.0]).cost() > Some(17.0));
    // The edge of the balcony is too near its wall, though the ground within reach below it is free.
    assert_eq!(path(&mesh, [12.8, 1.5, 5.0], [1.0, 0.0, 8.0]).reason(), Some(Reason::StartBlocked));

    mesh.link([13.0, 1.5, 6.0], [15.0, 0.0, 6.0], 1.0).unwrap();
    let jump = path(&mesh, [11.5, 1.5, 6.0], [14.0, 0.0, 6.0]);
    assert_near(jump.cost().unwrap(), 2.5, 1e-9, &jump);
    assert_eq!(jump.links().len(), 1);
}

#[test]
fn many_radii_in_turn_keep_their_answers() {
    let (mesh, mut searcher) = (mesh_of(&rooms(1.0)), Searcher::new());
    for step in (1..=600).chain(1..=600) {
        let query = Query::new([1.0, 1.0], [9.0, 1.0]).radius(f64::from(step) / 1000.0);
        assert_eq!(searcher.reachable(&mesh, &query), Ok(step <= 500));
    }
}
