//! Prepared meshes with obstacles, blocked areas, links and several goals.

use wayfare::{Algorithm, NavMesh, Quality, Query, Reason};
use wayfare_testkit::mesh::plane::{distance, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle, Point};
use wayfare_testkit::{Rng, for_seeds, pick};

use super::common::{
    ask, assert_claims, assert_legal, assert_near, assert_sound, build, linked, mesh_of, prepared,
    slack, with_profile,
};
use crate::common::{assert_resumes, traced};

/// A prepared mesh that may have links, blocked areas and obstacles, and the floor that it should equal.
fn any_world(rng: &mut Rng) -> (Floor, NavMesh) {
    let is_lattice = rng.bool();
    let floor = if is_lattice { Floor::lattice(rng) } else { Floor::random(rng) };
    let mut floor = floor.painted(rng, &['.', '.', '.', '.', '.', '.', 'w']);
    for _ in 0..pick(rng, &[0, 1, 4]) {
        floor = linked(rng, floor);
    }
    floor.profile = vec![('w', pick(rng, &[1.0, 1.0, f64::INFINITY]))];
    let mut mesh = prepared(build(&floor, rng.bool()));
    for _ in 0..pick(rng, &[0, 1, 4]) {
        // A query gives the links their labels, which must outlast the edit only if they still hold.
        ask(&mesh, &any_query(rng, &floor).0);
        let outline =
            if is_lattice { floor.lattice_obstacle(rng) } else { floor.random_obstacle(rng) };
        mesh.add_obstacle(&outline, 0.0).unwrap();
        floor.obstacles.push(outline);
    }
    (floor, mesh)
}

/// A query, and its start and goals.
fn any_query(rng: &mut Rng, floor: &Floor) -> (Query<Point>, Vec<Point>) {
    let ends: Vec<_> = (0..pick(rng, &[2, 2, 4, 9])).map(|_| floor.any_end(rng)).collect();
    (with_profile(floor, Query::to_any(ends[0], ends[1..].to_vec())), ends)
}

#[test]
fn index_gives_the_shortest_paths_whatever_lies_on_the_mesh() {
    let (mut found, mut looked_up) = (0, 0);
    for_seeds(300, |rng| {
        let (floor, mesh) = any_world(rng);
        let oracle = Oracle::new(&floor);
        for _ in 0..6 {
            let (query, ends) = any_query(rng, &floor);
            let search = |&to: &Point| {
                let query = with_profile(&floor, Query::new(ends[0], to));
                let answer = ask(&mesh, &query.algorithm(Algorithm::Polyanya));
                assert_sound(&floor, &oracle, &answer, [ends[0], to])
            };
            let cheapest = ends[1..].iter().map(search).fold(f64::INFINITY, f64::min);
            let answer = ask(&mesh, &query);
            assert_near(answer.cost().unwrap_or(f64::INFINITY), cheapest, slack(&floor), &answer);
            let Some(cost) = answer.cost() else { continue };
            let end = assert_legal(&floor, &answer, ends[0]);
            assert!(ends[1..].iter().any(|&to| distance(to, end) <= floor.tolerance()));
            assert_eq!(answer.quality(), Some(Quality::Exact));
            found += 1;
            looked_up += u32::from(answer.algorithm() == Algorithm::HubLabels);

            let within = |share| ask(&mesh, &query.clone().max_cost(share * cost));
            assert!(within(1.0).cost().is_some(), "{answer:?}");
            assert!(cost == 0.0 || within(0.999).reason() == Some(Reason::OverMaxCost));
            assert_claims(&floor, &within(0.999), cheapest);
            let most = rng.u64(..6);
            let stopped = ask(&mesh, &query.max_expansions(most));
            assert!(stopped.stats().expanded <= most);
            assert_claims(&floor, &stopped, cheapest);
        }
    });
    assert!(2 * looked_up > found && looked_up < found, "{looked_up} of {found}");
}

#[test]
fn slices_budgets_and_earlier_queries_do_not_change_a_lookup() {
    for_seeds(300, |rng| {
        let (floor, mesh) = any_world(rng);
        let query = any_query(rng, &floor).0;
        let first = traced(&mesh, &query, u64::MAX);
        assert_eq!(traced(&mesh, &query, rng.u64(1..30)), first);
        assert_resumes(&mesh, query, || rng.u64(1..4));
    });
}

#[test]
fn index_answers_until_an_obstacle_is_in_the_way() {
    let cells = [[0.0, 0.0], [4.0, 0.0], [4.0, 4.0]].map(|at| rectangle(at, [4.0; 2]));
    let mut mesh = prepared(mesh_of(&Floor::new(cells)));
    let query = Query::to_any([1.0, 0.0], [[7.0, 8.0], [4.0, 8.0]]);
    let ran = |mesh: &NavMesh| {
        let answer = ask(mesh, &query);
        (answer.algorithm(), answer.cost().unwrap())
    };
    mesh.add_obstacle(&rectangle([6.0, 1.0], [1.0; 2]), 0.0).unwrap();
    assert_eq!(ran(&mesh), (Algorithm::HubLabels, 9.0));
    mesh.link([1.0, 2.0], [4.0, 7.0], 1.0).unwrap();
    assert_eq!(ran(&mesh), (Algorithm::HubLabels, 4.0));
    mesh.unlink([1.0, 2.0], [4.0, 7.0]).unwrap();
    // It touches the corner at which the path bends, from the side.
    mesh.add_obstacle(&[[4.0, 4.0], [6.0, 3.0], [6.0, 4.0]], 0.0).unwrap();
    assert!(matches!(ran(&mesh), (Algorithm::Polyanya, cost) if cost > 10.0));
}
