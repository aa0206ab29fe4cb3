//! `corridor`, and areas that differ in cost.

use wayfare::{Algorithm, Query, Reason};
use wayfare_testkit::mesh::plane::{distance, rectangle};
use wayfare_testkit::mesh::{Floor, Oracle};
use wayfare_testkit::{for_seeds, pick};

use super::common::{
    any_mesh, ask, assert_claims, assert_legal, assert_sound, linked, mesh_of, slack, with_profile,
};

#[test]
fn corridor_on_even_ground_is_legal_honest_and_nearly_the_shortest() {
    let mut ratios = Vec::new();
    for_seeds(300, |rng| {
        let floor = Floor::random(rng).painted(rng, &['.', '.', '.', '.', '.', '.', 'w']);
        let mut floor = if rng.u8(..3) == 0 { linked(rng, floor) } else { floor };
        floor.profile = vec![('w', pick(rng, &[1.0, f64::INFINITY]))];
        let (mesh, oracle) = (any_mesh(rng, &floor), Oracle::new(&floor));
        for _ in 0..20 {
            let ends @ [from, to] = [floor.any_end(rng), floor.any_end(rng)];
            let query = with_profile(&floor, Query::new(from, to)).algorithm(Algorithm::Corridor);
            let answer = ask(&mesh, &query.weight(pick(rng, &[1.0, 1.0, 2.0])));
            let cheapest = assert_sound(&floor, &oracle, &answer, ends);
            if cheapest.is_finite() && cheapest > 1e-3 * floor.size() {
                ratios.push(answer.cost().unwrap() / cheapest);
            }
        }
    });
    ratios.sort_by(f64::total_cmp);
    let mean = ratios.iter().sum::<f64>() / ratios.len() as f64;
    let (most, worst) = (ratios[ratios.len() * 99 / 100], ratios[ratios.len() - 1]);
    assert!(mean <= 1.005 && most <= 1.05, "{mean} on average, {most} for 99%, {worst} at worst");
}

#[test]
fn path_over_areas_costs_what_it_crosses_is_nearly_the_cheapest_and_claims_no_more_than_is_true() {
    for_seeds(200, |rng| {
        let mut floor = Floor::random(rng).painted(rng, &['.', '.', '.', '2', '9', 'w']);
        floor.profile = vec![('w', pick(rng, &[0.25, 1.0, 4.5, f64::INFINITY]))];
        let mesh = any_mesh(rng, &floor);
        for _ in 0..10 {
            let (from, to) = (floor.random_end(rng), floor.random_end(rng));
            let algorithm = pick(rng, &[Algorithm::Auto, Algorithm::Polyanya, Algorithm::Corridor]);
            let answer =
                ask(&mesh, &with_profile(&floor, Query::new(from, to)).algorithm(algorithm));
            let achieved = floor.upper_bound(from, to);
            assert_eq!(answer.cost().is_some(), achieved.is_finite(), "{answer:?}");
            assert_claims(&floor, &answer, achieved);
            if achieved.is_finite() {
                assert!(distance(assert_legal(&floor, &answer, from), to) <= floor.tolerance());
                assert!(
                    answer.cost().unwrap() <= 1.05 * achieved + 10.0 * slack(&floor),
                    "{achieved} {answer:?}"
                );
            }
        }
    });
}

#[test]
fn corridor_goes_around_dear_ground() {
    let cells = (0..9_u8).map(|cell| rectangle([cell % 3, cell / 3].map(f64::from), [1.0; 2]));
    let mut floor = Floor::new(cells);
    (floor.polygons[1].1, floor.polygons[4].1) = ('w', 'w');
    let (mesh, query) = (mesh_of(&floor), Query::new([0.5, 0.5], [2.5, 0.5]));
    let cost = |rate| ask(&mesh, &query.clone().cost('w', rate)).cost().unwrap();
    assert!((cost(1.5) - 2.5).abs() < 1e-9, "{}", cost(1.5));
    assert!((cost(50.0) - (1.0 + 10.0_f64.sqrt())).abs() < 1e-9, "{}", cost(50.0));
    let from_the_water = Query::new([1.5, 0.5], [2.5, 0.5]).cost('w', f64::INFINITY);
    assert_eq!(ask(&mesh, &from_the_water).reason(), Some(Reason::StartBlocked));
}
