//! What the navmesh tests share.

use std::fmt::Debug;

use wayfare::{Algorithm, Answer, MapFile, NavMesh, Prepare, Quality, Query, Reason, Searcher};
use wayfare_testkit::mesh::plane::distance;
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, pick};

/// The floor's polygons, in both windings, and its fences and links. Obstacles are left to the caller.
pub fn build(floor: &Floor, merge: bool) -> NavMesh {
    let mut builder = NavMesh::<2>::builder();
    for (number, (outline, class)) in floor.polygons.iter().enumerate() {
        let mut outline = outline.clone();
        if number % 3 == 0 {
            outline.reverse();
        }
        builder.area(*class);
        builder.polygon(outline);
    }
    for &[a, b] in &floor.fences {
        builder.wall(a, b);
    }
    if merge {
        builder.merge();
    }
    let mut mesh = builder.build().unwrap();
    for &(from, to, cost) in &floor.links {
        mesh.link(from, to, cost).unwrap();
    }
    mesh
}

pub fn mesh_of(floor: &Floor) -> NavMesh {
    build(floor, false)
}

pub fn prepared<const D: usize>(mut mesh: NavMesh<D>) -> NavMesh<D> {
    mesh.prepare(&Prepare::new()).unwrap();
    mesh
}

pub fn reloaded(mesh: &NavMesh) -> NavMesh {
    let bytes = MapFile::from(mesh.clone()).to_bytes();
    MapFile::from_bytes(&bytes).unwrap().navmesh().unwrap().flat().unwrap()
}

/// Merged or not, and now and then prepared.
pub fn any_mesh(rng: &mut Rng, floor: &Floor) -> NavMesh {
    let mesh = build(floor, rng.bool());
    if rng.u8(..4) == 0 { prepared(mesh) } else { mesh }
}

/// Adds a few links, from free teleporters to ones that are costlier than walking.
pub fn linked(rng: &mut Rng, mut floor: Floor) -> Floor {
    for _ in 0..rng.usize(1..6) {
        let (from, to) = (floor.random_end(rng), floor.random_end(rng));
        if from != to && floor.links.iter().all(|link| (link.0, link.1) != (from, to)) {
            floor.links.push((from, to, distance(from, to) * pick(rng, &[0.0, 0.05, 0.7, 1.5])));
        }
    }
    floor
}

/// Now and then with links.
pub fn any_floor(rng: &mut Rng) -> Floor {
    let floor = Floor::random(rng);
    if rng.u8(..4) == 0 { linked(rng, floor) } else { floor }
}

pub fn any_algorithm(rng: &mut Rng) -> Algorithm {
    pick(rng, &[Algorithm::Auto, Algorithm::Polyanya, Algorithm::Corridor])
}

pub fn with_profile(floor: &Floor, query: Query<Point>) -> Query<Point> {
    floor.profile.iter().fold(query, |query, &(class, cost)| query.cost(class, cost))
}

pub fn ask<const D: usize>(mesh: &NavMesh<D>, query: &Query<[f64; D]>) -> Answer<[f64; D]> {
    Searcher::new().path(mesh, query).unwrap().clone()
}

/// How far a cost may be from the oracle's: rounding alone, unless obstacles have cut the polygons.
pub fn slack(floor: &Floor) -> f64 {
    let farthest = floor.bounds().concat().into_iter().map(f64::abs).fold(0.0, f64::max);
    let cuts = if floor.obstacles.is_empty() { 0.0 } else { 10.0 * floor.tolerance() };
    1e-8 * floor.size() + 16.0 * f64::EPSILON * farthest + cuts
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, slack: f64, what: impl Debug) {
    assert!(
        found == expected || (found - expected).abs() <= slack,
        "{found} for {expected}: {what:?}"
    );
}

/// Checks that there is a legal path from `from` which costs what the answer says, and gives its end.
#[track_caller]
pub fn assert_legal(floor: &Floor, answer: &Answer<Point>, from: Point) -> Point {
    let path = answer.path().unwrap_or_else(|| panic!("no path from {from:?}: {answer:?}"));
    assert!(distance(path[0], from) <= floor.tolerance(), "not from {from:?}: {answer:?}");
    assert!(path.windows(2).all(|leg| leg[0] != leg[1]), "a repeated point: {answer:?}");
    let [least, most] = floor.walk(path).unwrap_or_else(|| panic!("not legal: {answer:?}"));
    let allowed = least - 10.0 * slack(floor)..=most + 10.0 * slack(floor);
    assert!(allowed.contains(&answer.cost().unwrap()), "it costs {allowed:?}: {answer:?}");
    path[path.len() - 1]
}

/// Checks what an answer claims, given the cheapest cost or one that some path achieves.
#[track_caller]
pub fn assert_claims(floor: &Floor, answer: &Answer<Point>, achieved: f64) {
    let check = |claim: bool, what| assert!(claim, "{what}: {achieved} is possible: {answer:?}");
    let most = achieved + slack(floor);
    check(answer.lower_bound().unwrap_or(f64::INFINITY) <= most, "lower bound");
    let Some(cost) = answer.cost() else { return };
    check(answer.lower_bound() <= Some(cost), "a lower bound above the cost");
    match answer.quality().unwrap() {
        Quality::Exact => check(cost <= most && answer.bound() == Some(1.0), "exact"),
        Quality::Bounded => check(cost <= answer.bound().unwrap() * most, "bound"),
        _ => check(answer.bound().is_none(), "a bound without a proof"),
    }
}

/// Checks an answer to a query without budgets, on ground that costs 1, and gives the cheapest cost.
#[track_caller]
pub fn assert_sound(
    floor: &Floor,
    oracle: &Oracle,
    answer: &Answer<Point>,
    ends @ [from, to]: [Point; 2],
) -> f64 {
    let cheapest = oracle.distance(from, to);
    let reason = match ends.map(|end| oracle.is_free(end)) {
        [false, _] => Some(Reason::StartBlocked),
        [_, false] => Some(Reason::GoalBlocked),
        _ => cheapest.is_infinite().then_some(Reason::Unreachable),
    };
    assert_eq!(answer.reason(), reason, "{ends:?} costs {cheapest}: {answer:?}");
    assert_claims(floor, answer, cheapest);
    if let Some(cost) = answer.cost() {
        let end = assert_legal(floor, answer, from);
        assert!(distance(end, to) <= floor.tolerance(), "not to {to:?}: {answer:?}");
        assert!(cost >= cheapest - slack(floor), "below {cheapest}: {answer:?}");
    }
    cheapest
}

/// Checks that so many random queries get the oracle's answers.
#[track_caller]
pub fn assert_shortest(rng: &mut Rng, floor: &Floor, mesh: &NavMesh, queries: usize) {
    let (oracle, mut searcher) = (Oracle::new(floor), Searcher::new());
    for _ in 0..queries {
        let ends @ [from, to] = [0; 2].map(|_| {
            if rng.u8(..12) == 0 { floor.random_place(rng) } else { floor.random_end(rng) }
        });
        let answer = searcher.path(mesh, &with_profile(floor, Query::new(from, to))).unwrap();
        let cheapest = assert_sound(floor, &oracle, answer, ends);
        assert_eq!(answer.quality(), cheapest.is_finite().then_some(Quality::Exact), "{answer:?}");
    }
}
