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

/// The oracle's reason for having no path, and its cost, for each way to read the ends.
fn outcomes(oracle: &Oracle, ends: [Point; 2]) -> Vec<(Option<Reason>, f64)> {
    let ([starts, goals], mut outcomes) = (ends.map(|end| oracle.readings(end)), Vec::new());
    for from in starts {
        let field = oracle.field(from);
        outcomes.extend(goals.iter().map(|&to| match field.to(to) {
            cost if !oracle.is_free(from) => (Some(Reason::StartBlocked), cost),
            cost if !oracle.is_free(to) => (Some(Reason::GoalBlocked), cost),
            cost => (cost.is_infinite().then_some(Reason::Unreachable), cost),
        }));
    }
    outcomes
}

/// Checks an answer to a query without budgets, on ground that costs 1, and gives the cheapest cost.
#[track_caller]
pub fn assert_sound(
    floor: &Floor,
    oracle: &Oracle,
    answer: &Answer<Point>,
    ends @ [from, to]: [Point; 2],
) -> f64 {
    let (cost, possible) = (answer.cost().unwrap_or(f64::INFINITY), outcomes(oracle, ends));
    let fitting =
        possible.iter().filter(|it| it.0 == answer.reason() && it.1 <= cost + slack(floor));
    let mut cheapest = fitting.map(|it| it.1).reduce(f64::max);
    // Where obstacles may have closed slivers, the answer is between those with all of them and with none.
    if cheapest.is_none_or(|cheapest| cheapest < cost - slack(floor))
        && !floor.obstacles.is_empty()
        && let closed = floor.clone().without_slivers()
        && closed.polygons.len() < floor.polygons.len()
    {
        let most = outcomes(&Oracle::new(&closed), ends).iter().map(|it| it.1).fold(0.0, f64::max);
        cheapest = match answer.cost() {
            Some(_) => cheapest.map(|cheapest| most.clamp(cheapest.min(cost), cost)),
            None => most.is_infinite().then_some(most),
        };
    }
    let cheapest = cheapest.unwrap_or_else(|| panic!("{ends:?} give {possible:?}: {answer:?}"));
    assert_claims(floor, answer, cheapest);
    if answer.cost().is_some() {
        let end = assert_legal(floor, answer, from);
        assert!(distance(end, to) <= floor.tolerance(), "not to {to:?}: {answer:?}");
    }
    cheapest
}

/// Checks that so many random queries get the oracle's answers.
#[track_caller]
pub fn assert_shortest(rng: &mut Rng, floor: &Floor, mesh: &NavMesh, queries: usize) {
    let (oracle, mut searcher) = (Oracle::new(floor), Searcher::new());
    for _ in 0..queries {
        let ends @ [from, to] = [0; 2]
            .map(|_| if rng.u8(..12) == 0 { floor.random_place(rng) } else { floor.any_end(rng) });
        let answer = searcher.path(mesh, &with_profile(floor, Query::new(from, to))).unwrap();
        let cheapest = assert_sound(floor, &oracle, answer, ends);
        assert_eq!(answer.quality(), cheapest.is_finite().then_some(Quality::Exact), "{answer:?}");
    }
}
