//! `to_any`, `within` and `nearest` on navmeshes.

use std::f64::consts::TAU;

use wayfare::{Algorithm, ErrorKind, Outcome, Quality, Query, Reason, Searcher};
use wayfare_testkit::mesh::plane::{between, closest, distance, project};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds};

use super::common::{any_algorithm, any_floor, any_mesh, ask, assert_claims, assert_legal};

/// On the mesh, in a hole, or outside the bounding box.
fn any_goal(rng: &mut Rng, floor: &Floor) -> Point {
    match rng.u8(..4) {
        0 => floor.random_end(rng),
        1 => between(floor.random_place(rng), floor.random_place(rng), 1.0 + rng.f64()),
        _ => floor.random_place(rng),
    }
}

/// A point and some around it, since one that was computed on a wall may be just behind it.
fn around(at @ [x, y]: Point, step: f64) -> impl Iterator<Item = Point> {
    let turns = (0..4).map(|quarter| (0.3 + TAU * f64::from(quarter) / 4.0).sin_cos());
    turns.map(move |(sin, cos)| [x + step * cos, y + step * sin]).chain([at])
}

/// Where a cheapest path can enter a circle: straight from a corner, or where a wall meets it.
fn entries(floor: &Floor, from: Point, centre: Point, radius: f64) -> Vec<Point> {
    let walls = floor.walls();
    let corners = walls.iter().map(|wall| wall[0]).chain(floor.links.iter().map(|link| link.1));
    let inward = |at| between(centre, at, (radius / distance(centre, at)).min(1.0));
    let mut entries: Vec<_> = corners.chain([from]).map(inward).collect();
    for wall @ [a, b] in walls {
        let foot = project(wall, centre);
        let half = (radius.powi(2) - distance(between(a, b, foot), centre).powi(2)).sqrt();
        let shares = [-half, half].map(|along| foot + along / distance(a, b)).into_iter();
        entries.extend(shares.filter(|s| (0.0..=1.0).contains(s)).map(|s| between(a, b, s)));
    }
    entries
}

#[test]
fn to_any_reaches_the_cheapest_goal() {
    for_seeds(250, |rng| {
        let floor = any_floor(rng);
        let (mesh, oracle) = (any_mesh(rng, &floor), Oracle::new(&floor));
        for count in [1, 2, 3, 5, 30] {
            let (from, algorithm) = (floor.random_end(rng), any_algorithm(rng));
            let goal = |_| if rng.bool() { floor.random_end(rng) } else { floor.random_place(rng) };
            let (goals, field): (Vec<_>, _) = ((0..count).map(goal).collect(), oracle.field(from));
            let cheapest = goals.iter().map(|&goal| field.to(goal)).fold(f64::INFINITY, f64::min);
            let answer = ask(&mesh, &Query::to_any(from, goals.clone()).algorithm(algorithm));
            assert_eq!(answer.cost().is_some(), cheapest.is_finite(), "{goals:?}: {answer:?}");
            assert_claims(&floor, &answer, cheapest);
            if cheapest.is_finite() {
                let end = assert_legal(&floor, &answer, from);
                assert!(goals.iter().any(|&goal| distance(goal, end) <= floor.tolerance()));
                assert!(
                    algorithm == Algorithm::Corridor || answer.quality() == Some(Quality::Exact)
                );
            }
        }
    });
}

#[test]
fn within_stops_at_the_cheapest_point_in_range() {
    for_seeds(150, |rng| {
        let floor = any_floor(rng);
        let (mesh, oracle, step) = (any_mesh(rng, &floor), Oracle::new(&floor), floor.tolerance());
        for share in [0.02, 0.1, 0.2, 0.5] {
            let (from, to) = (floor.random_end(rng), any_goal(rng, &floor));
            let (radius, field) = (share * floor.size() * (0.5 + rng.f64()), oracle.field(from));
            let achieved = entries(&floor, from, to, radius - 2.0 * step)
                .into_iter()
                .flat_map(|entry| around(entry, step))
                .map(|end| field.to(end))
                .fold(f64::INFINITY, f64::min);
            let algorithm = any_algorithm(rng);
            let query = Query::new(from, to).within(radius).algorithm(algorithm);
            let [low, high] = floor.bounds();
            if (0..2).any(|i| to[i] < low[i] - radius || to[i] > high[i] + radius) {
                let error = Searcher::new().path(&mesh, &query).unwrap_err();
                assert_eq!(error.kind(), ErrorKind::OutOfBounds);
                continue;
            }
            let answer = ask(&mesh, &query);
            assert_eq!(answer.cost().is_some(), achieved.is_finite(), "{query:?}: {answer:?}");
            assert_claims(&floor, &answer, achieved);
            if achieved.is_finite() {
                let end = assert_legal(&floor, &answer, from);
                assert!(distance(end, to) <= radius + step, "{query:?}: {answer:?}");
                assert!(
                    algorithm == Algorithm::Corridor || answer.quality() == Some(Quality::Exact)
                );
            }
        }
    });
}

#[test]
fn nearest_goes_as_close_as_can_be_reached() {
    for_seeds(200, |rng| {
        let floor = any_floor(rng);
        let (mesh, oracle, step) = (any_mesh(rng, &floor), Oracle::new(&floor), floor.tolerance());
        for _ in 0..5 {
            let (from, to) = (floor.random_end(rng), any_goal(rng, &floor));
            let query = Query::new(from, to).nearest(true).algorithm(any_algorithm(rng));
            let (answer, field) = (ask(&mesh, &query), oracle.field(from));
            let end = assert_legal(&floor, &answer, from);
            if field.to(to).is_finite() {
                assert!(answer.reason().is_none() && distance(end, to) <= step, "{answer:?}");
                assert_claims(&floor, &answer, field.to(to));
                continue;
            }
            let why = if oracle.is_free(to) { Reason::Unreachable } else { Reason::GoalBlocked };
            assert!(matches!(answer.outcome(), Outcome::Partial { reason, .. } if reason == why));
            let mut closer = (floor.walls().into_iter())
                .flat_map(|wall| around(closest(wall, to), step))
                .filter(|&at| distance(at, to) < distance(end, to) - 3.0 * step);
            assert_eq!(closer.find(|&at| field.to(at).is_finite()), None, "{query:?}: {answer:?}");
            let achieved = around(end, step).map(|at| field.to(at)).fold(f64::INFINITY, f64::min);
            assert_claims(&floor, &answer, achieved + 2.0 * step);
        }
    });
}

#[test]
fn nearest_within_a_cost_goes_as_close_as_that_allows() {
    for_seeds(150, |rng| {
        let floor = any_floor(rng);
        let (mesh, oracle, step) = (any_mesh(rng, &floor), Oracle::new(&floor), floor.tolerance());
        for share in [0.0, 0.2, 0.5, 2.0] {
            let (from, to) = (floor.random_end(rng), any_goal(rng, &floor));
            let (most, field) = (share * floor.size() * rng.f64(), oracle.field(from));
            let query =
                Query::new(from, to).nearest(true).max_cost(most).algorithm(any_algorithm(rng));
            let answer = ask(&mesh, &query);
            let end = assert_legal(&floor, &answer, from);
            assert!(
                answer.cost() <= Some(most)
                    && (answer.reason().is_some() || distance(end, to) <= step)
            );
            assert!(
                field.to(to) > most - step || answer.reason().is_none(),
                "{query:?}: {answer:?}"
            );
            let near_the_end =
                (0..40).map(|_| between(end, floor.random_place(rng), 0.02)).collect::<Vec<_>>();
            let mut closer = (0..60)
                .map(|_| floor.random_end(rng))
                .chain(near_the_end)
                .filter(|&at| distance(at, to) < distance(end, to) - 3.0 * step);
            assert_eq!(
                closer.find(|&at| field.to(at) < most - step),
                None,
                "{query:?}: {answer:?}"
            );
        }
    });
}
