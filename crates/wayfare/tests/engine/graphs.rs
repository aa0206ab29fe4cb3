//! Seeded graphs, under every option.

use wayfare::{Graph, GraphBuilder, Heuristic, Quality, Query, Searcher};
use wayfare_testkit::{Network, Rng, for_seeds, pick};

use crate::common::{ALGORITHMS, any_heuristic, assert_exact, assert_honest, directed};

pub fn graph_of(network: &Network, h: &[f64]) -> Graph {
    let mut builder =
        if network.directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
    for ((node, position), &h) in (0..).zip(&network.positions).zip(h) {
        builder.position(node, position).unwrap().h(node, h).unwrap();
    }
    for &(from, to, weight) in &network.edges {
        builder.edge(from, to, weight).unwrap();
    }
    builder.build()
}

/// A graph, a goal, the true costs to it, and the graph with `h` up to `most` times those costs.
fn any_world(rng: &mut Rng, most: f64) -> (Network, u32, Vec<f64>, Graph) {
    let nodes = rng.u32(1..40);
    let (network, goal) = (Network::random(rng, nodes), rng.u32(..nodes));
    let cheapest = network.distances_to(goal);
    let share = |rng: &mut Rng| {
        let some = rng.f64();
        most * pick(rng, &[0.0, some, 1.0])
    };
    let h: Vec<f64> = cheapest.iter().map(|cost| cost.min(1e20) * share(rng)).collect();
    let graph = graph_of(&network, &h);
    (network, goal, cheapest, graph)
}

#[test]
fn auto_and_inconsistent_but_admissible_heuristics_are_exact() {
    let (mut searcher, mut reopened) = (Searcher::new(), 0);
    for_seeds(1000, |rng| {
        let (network, goal, cheapest, graph) = any_world(rng, 1.0);
        for from in 0..cheapest.len() as u32 {
            let heuristic = pick(
                rng,
                &[Heuristic::AUTO, Heuristic::GIVEN, Heuristic::GIVEN.max(Heuristic::AUTO)],
            );
            let query =
                Query::new(from, goal).algorithm(pick(rng, &ALGORITHMS)).heuristic(heuristic);
            let answer = searcher.path(&graph, &query).unwrap();
            assert_exact(answer, [from, goal], cheapest[from as usize], |path| network.walk(path));
            reopened += answer.stats().reopened;
        }
    });
    assert!(reopened > 1000, "the heuristics must be inconsistent enough to reopen nodes");
}

#[test]
fn no_mix_of_options_makes_an_answer_lie() {
    let mut searcher = Searcher::new();
    for_seeds(1500, |rng| {
        let most = pick(rng, &[1.0, 1.5, 10.0]);
        let (network, goal, distances, graph) = any_world(rng, most);
        for (from, &cheapest) in (0..).zip(&distances) {
            let max_cost = pick(rng, &[f64::INFINITY, 0.9, 1.001, 1.5]) * (cheapest + 1e-30);
            let query = Query::new(from, goal)
                .heuristic(any_heuristic(rng, &[Heuristic::GIVEN; 3]))
                .weight(pick(rng, &[1.0, 1.0, 1.5, 1e300]))
                .max_cost(max_cost)
                .max_expansions(pick(rng, &[u64::MAX, u64::MAX, 3]));
            let answer = searcher.path(&graph, &query).unwrap();
            assert_honest(answer, [from, goal], cheapest, max_cost, |path| network.walk(path));
        }
    });
}

#[test]
fn euclidean_is_exact_when_weights_are_the_lengths() {
    let mut builder = GraphBuilder::directed();
    for node in 0..50 {
        builder.position(node, &[0.1 * f64::from(node), 0.7 * f64::from(node)]).unwrap();
        builder.edge(node.saturating_sub(1), node, 0.1_f64.hypot(0.7)).unwrap();
    }
    let query = Query::new(0, 49).heuristic(Heuristic::EUCLIDEAN);
    assert_eq!(
        Searcher::new().path(&builder.build(), &query).unwrap().quality(),
        Some(Quality::Exact)
    );
}

#[test]
fn overestimating_h_gives_its_bound_unless_vouched_for() {
    let graph = directed(&[(0, 1, 1.0), (1, 2, 1.0), (0, 2, 3.0)], &[(1, 4.0), (2, 9.0)]);
    let answer = |heuristic| {
        Searcher::new().path(&graph, &Query::new(0, 2).heuristic(heuristic)).unwrap().clone()
    };
    let checked = answer(Heuristic::GIVEN);
    assert_eq!((checked.cost(), checked.quality()), (Some(3.0), Some(Quality::Bounded)));
    assert!(wayfare_testkit::close(checked.bound().unwrap(), 4.0));
    assert_eq!(answer(Heuristic::VOUCHED).quality(), Some(Quality::Exact));
}

#[test]
fn h_above_a_true_cost_of_zero_proves_nothing() {
    let graph = directed(&[(0, 1, 1.0), (1, 2, 0.0), (0, 2, 3.0)], &[(1, 4.0)]);
    let answer = Searcher::new()
        .path(&graph, &Query::new(0, 2).heuristic(Heuristic::GIVEN))
        .unwrap()
        .clone();
    assert_eq!((answer.quality(), answer.lower_bound()), (Some(Quality::Unproven), Some(1.0)));
}

#[test]
fn tiny_difference_behind_a_huge_weight_picks_the_path() {
    for (first, second, via) in [(1e-9, 2e-9, 2), (2e-9, 1e-9, 3)] {
        let graph =
            directed(&[(0, 1, 1e12), (1, 2, first), (1, 3, second), (2, 4, 1.0), (3, 4, 1.0)], &[]);
        assert_eq!(graph.path(0, 4).unwrap().path(), Some(&[0, 1, via, 4][..]));
    }
}

#[test]
fn arcs_are_found_across_blocks_of_nodes() {
    let graph = directed(&[(5000, 1023, 1.0), (1023, 1024, 2.0), (1024, 0, 4.0)], &[]);
    assert_eq!(graph.path(5000, 0).unwrap().cost(), Some(7.0));
}
