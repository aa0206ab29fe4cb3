//! True costs, over slopes and areas.

use wayfare::{Algorithm, Answer, NavMesh, Quality, Query, Reason};
use wayfare_testkit::mesh::surface::{Place, Surface};
use wayfare_testkit::{Rng, for_seeds, pick};

use super::common::{ask, assert_near, prepared};

/// The oracle's pieces of each edge.
pub const PIECES: u32 = 24;

pub fn mesh_of(rng: &mut Rng, surface: &Surface) -> NavMesh<3> {
    let mut builder = NavMesh::builder();
    for &(corners, class) in &surface.triangles {
        builder.area(class).polygon(corners);
    }
    if rng.bool() {
        builder.merge();
    }
    let mesh = builder.build().unwrap();
    if rng.u8(..4) == 0 { prepared(mesh) } else { mesh }
}

pub fn priced(surface: &Surface, from: Place, to: Place) -> Query<Place> {
    surface.costs.iter().fold(Query::new(from, to), |query, &(class, cost)| query.cost(class, cost))
}

/// Checks what an answer says that it costs and proves. `None` if there is no path.
pub fn cost_over_oracle(
    surface: &Surface,
    answer: &Answer<Place>,
    [from, to]: [Place; 2],
    pieces: u32,
) -> Option<f64> {
    let achieved = surface.cheapest(from, to, pieces);
    assert_eq!(answer.cost().is_some(), achieved.is_finite(), "{answer:?}");
    let (cost, path) = answer.cost().zip(answer.path())?;
    let paid = surface.walk(path).unwrap_or_else(|| panic!("off the surface: {answer:?}"));
    assert_near(cost, paid, 1e-6 * cost, answer);
    assert!(answer.lower_bound().unwrap() <= achieved * (1.0 + 1e-9), "{achieved} {answer:?}");
    assert!(cost <= answer.bound().unwrap() * achieved * (1.0 + 1e-9), "{achieved} {answer:?}");
    Some(cost / achieved)
}

pub fn assert_nearly_cheapest(ratios: &[f64]) {
    let (mean, worst) = (
        ratios.iter().sum::<f64>() / ratios.len() as f64,
        ratios.iter().copied().fold(0.0, f64::max),
    );
    assert!(mean <= 1.01 && worst <= 1.05, "{mean} on average, {worst} at worst");
}

#[test]
fn path_costs_what_a_unit_pays_and_is_nearly_the_cheapest() {
    let mut ratios = Vec::new();
    for_seeds(120, |rng| {
        let surface = Surface::random(rng);
        let mesh = mesh_of(rng, &surface);
        for _ in 0..4 {
            let [from, to] = [0; 2].map(|_| surface.random_place(rng));
            let algorithm = pick(rng, &[Algorithm::Auto, Algorithm::Auto, Algorithm::Corridor]);
            // On level ground of one cost, `corridor` by name trades length for speed, and has its own test.
            let algorithm =
                if surface.is_level_and_uniform() { Algorithm::Auto } else { algorithm };
            let answer = ask(&mesh, &priced(&surface, from, to).algorithm(algorithm));
            ratios.extend(cost_over_oracle(&surface, &answer, [from, to], PIECES));
        }
    });
    assert_nearly_cheapest(&ratios);
}

#[test]
fn max_cost_holds_the_true_cost() {
    for_seeds(100, |rng| {
        let mut surface = Surface::random(rng);
        let is_uniform = rng.bool();
        surface.costs.retain(|_| !is_uniform);
        let (mesh, [from, to]) =
            (mesh_of(rng, &surface), [0; 2].map(|_| surface.random_place(rng)));
        let query = priced(&surface, from, to);
        let Some(cost) = ask(&mesh, &query).cost() else { return };
        let limit = cost * pick(rng, &[0.3, 0.9, 0.999, 1.0, 1.1]);
        let answer = ask(&mesh, &query.clone().max_cost(limit));
        match answer.reason() {
            None => assert!(surface.walk(answer.path().unwrap()).unwrap() <= limit * (1.0 + 1e-6)),
            Some(Reason::OverMaxCost) => {
                assert!(surface.cheapest(from, to, PIECES).min(cost) > limit)
            }
            other => assert!(other == Some(Reason::Inconclusive) && cost > limit, "{answer:?}"),
        }
        if is_uniform {
            let partial = ask(&mesh, &query.max_cost(limit).nearest(true));
            assert_near(
                surface.walk(partial.path().unwrap()).unwrap(),
                partial.cost().unwrap(),
                1e-6,
                &partial,
            );
            assert!(partial.cost().unwrap() <= limit);
            match partial.reason() {
                None => assert_eq!(partial.path().unwrap().last(), Some(&to)),
                Some(Reason::OverMaxCost) => assert!(cost > limit),
                other => assert!(other == Some(Reason::Inconclusive) && 1.05 * cost > limit),
            }
        }
    });
}

#[test]
fn level_ground_and_a_straight_ramp_are_exact_on_a_mesh_with_slopes() {
    let strip = |[x0, x1]: [f64; 2], [y0, y1]: [f64; 2]| {
        [[x0, y0, 0.0], [x1, y1, 0.0], [x1, y1, 9.0], [x0, y0, 9.0]]
    };
    let mut mesh = NavMesh::builder()
        .polygon(strip([0.0, 9.0], [0.0; 2]))
        .polygon(strip([9.0, 13.0], [0.0, 3.0]))
        .build()
        .unwrap();
    mesh.add_obstacle(&[[4.0, 0.0, 0.0], [5.0, 0.0, 0.0], [5.0, 0.0, 4.0], [4.0, 0.0, 4.0]], 0.0)
        .unwrap();
    for (from, to, cost) in
        [([0.0, 0.0, 1.0], [9.0, 0.0, 1.0], 11.0), ([9.0, 0.0, 1.0], [13.0, 3.0, 1.0], 5.0)]
    {
        let answer = mesh.path(from, to).unwrap();
        assert_eq!((answer.cost(), answer.quality()), (Some(cost), Some(Quality::Exact)));
    }
}
