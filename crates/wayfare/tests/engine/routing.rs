//! Arc overlays and the k cheapest paths, against brute force on seeded graphs.

use std::collections::{BTreeMap, BTreeSet};

use wayfare::{
    Cancel, ErrorKind, FlowField, Graph, GraphBuilder, Movement, PathWatcher, Prepare, Query,
    Range, Reason, Searcher, cost_table,
};
use wayfare_testkit::{Network, Rng, close, for_seeds, pick};

use crate::common::{ALGORITHMS, assert_exact};
use crate::graphs::graph_of;

type Overlay = Vec<([u32; 2], f64)>;

/// A graph, an overlay for it, and the network that the two make together.
fn any_world(rng: &mut Rng, nodes: u32) -> (Graph, Overlay, Network) {
    let mut network = Network::random(rng, nodes);
    let mut graph = graph_of(&network, &vec![0.0; nodes as usize]);
    if rng.bool() {
        graph.prepare(&Prepare::new()).unwrap();
    }
    let mut overlay = Overlay::new();
    for &(from, to, _) in network.edges.iter().filter(|edge| edge.0 != edge.1) {
        if rng.u8(..5) == 0 {
            overlay.push(([from, to], pick(rng, &[0.0, 0.5, 20.0, f64::INFINITY])));
        }
    }
    for (from, to, weight) in &mut network.edges {
        let is_for_edge = |ends| ends == [*from, *to] || !network.directed && ends == [*to, *from];
        *weight +=
            overlay.iter().filter(|arc| is_for_edge(arc.0)).map(|arc| arc.1).fold(0.0, f64::max);
    }
    network.edges.retain(|edge| edge.2.is_finite());
    (graph, overlay, network)
}

#[test]
fn every_kind_of_search_follows_an_arc_overlay_and_the_next_query_does_not() {
    let mut searcher = Searcher::new();
    for_seeds(60, |rng| {
        let ((graph, overlay, network), goal) = (any_world(rng, 25), rng.u32(..25));
        let under = |query: Query<u32>| query.arc_overlay(overlay.iter().copied());
        let (starts, flow) =
            (Vec::from_iter(0..25), FlowField::with_options(&graph, &[goal], under));
        let table = cost_table(&graph, &starts, &[goal], under).unwrap();
        let (flow, movement) = (flow.unwrap(), Movement::with_options(&graph, under).unwrap());
        for (from, cheapest) in (0..).zip(network.distances_to(goal)) {
            let bare = Query::new(from, goal).algorithm(pick(rng, &ALGORITHMS));
            let answer = searcher.path(&graph, &under(bare.clone())).unwrap();
            assert_exact(answer, [from, goal], cheapest, |path| network.walk(path));
            let range = Range::with_options(&graph, from, f64::INFINITY, under).unwrap();
            for cost in [flow.cost(from), range.cost(&goal), table[from as usize][0]] {
                assert!(
                    close(cost.unwrap_or(f64::INFINITY), cheapest),
                    "{cost:?} is not {cheapest}"
                );
            }
            assert_eq!(searcher.reachable(&graph, &under(bare.clone())), Ok(cheapest.is_finite()));
            let heads = movement.successors(from).map(|next| (next.point, next.cost));
            assert_eq!(BTreeMap::from_iter(heads), arcs_from(&network, from));
            let usual = graph.path(from, goal).unwrap().cost().unwrap_or(f64::INFINITY);
            assert!(close(
                searcher.path(&graph, &bare).unwrap().cost().unwrap_or(f64::INFINITY),
                usual
            ));
        }
    });
}

#[test]
fn fields_and_watchers_keep_an_arc_overlay_through_edits() {
    let mut graph = diamond();
    let under = |query: Query<u32>| query.arc_overlay([([1, 3], f64::INFINITY)]);
    let mut flow = FlowField::with_options(&graph, &[3], under).unwrap();
    let mut watcher = PathWatcher::new(&graph);
    watcher.watch(&graph, 7, &[0, 1, 3], &under(Query::new(0, 3))).unwrap();
    graph.link(2, 3, 5.0).unwrap();
    flow.update(&graph).unwrap();
    assert_eq!((flow.cost(0), watcher.poll(&graph)), (Some(7.0), vec![(7, 2)]));
}

fn diamond() -> Graph {
    let mut builder = GraphBuilder::directed();
    for (from, to, weight) in [(0, 1, 1.0), (1, 3, 1.0), (0, 2, 2.0), (2, 3, 2.0)] {
        builder.edge(from, to, weight).unwrap();
    }
    builder.build()
}

/// The cheapest arc to each neighbour.
fn arcs_from(network: &Network, node: u32) -> BTreeMap<u32, f64> {
    let mut arcs = BTreeMap::new();
    for &(a, b, weight) in network.edges.iter().filter(|edge| edge.0 != edge.1) {
        if a == node || b == node && !network.directed {
            let known = arcs.entry(a + b - node).or_insert(weight);
            *known = weight.min(*known);
        }
    }
    arcs
}

/// Every loopless path that begins with these nodes, with its cost.
fn all_paths(network: &Network, path: Vec<u32>, cost: f64, goal: u32) -> BTreeMap<Vec<u32>, f64> {
    let last = path[path.len() - 1];
    if last == goal {
        return [(path, cost)].into();
    }
    let arcs = arcs_from(network, last).into_iter().filter(|(next, _)| !path.contains(next));
    arcs.flat_map(|(next, weight)| {
        all_paths(network, [&path[..], &[next]].concat(), cost + weight, goal)
    })
    .collect()
}

#[test]
fn k_paths_are_the_cheapest_of_all_paths_under_any_budget() {
    let (mut cut_short, mut longest) = (0, 0);
    for_seeds(1000, |rng| {
        let nodes = rng.u32(1..10);
        let (graph, overlay, network) = any_world(rng, nodes);
        let (from, goal, k) = (rng.u32(..nodes), rng.u32(..nodes), pick(rng, &[1, 3, 50]));
        let all = all_paths(&network, vec![from], 0.0, goal);
        let mut costs = Vec::from_iter(all.values().copied());
        costs.sort_by(f64::total_cmp);
        let middle = costs.get(costs.len() / 2).map_or(1.0, |cost| cost * 1.000_123);
        let (max_cost, expansions) = (pick(rng, &[f64::INFINITY, middle]), rng.u64(..40));
        let most = pick(rng, &[u64::MAX, expansions]);
        let query = Query::new(from, goal).arc_overlay(overlay).max_cost(max_cost);
        let ranked = graph.k_paths(&query.max_expansions(most), k).unwrap();

        let count = ranked.paths.len();
        assert_eq!(BTreeSet::from_iter(ranked.paths.iter().map(|path| &path.0)).len(), count);
        for ((path, cost), &expected) in ranked.paths.iter().zip(&costs) {
            assert!(close(*cost, all[path]) && close(*cost, expected) && *cost <= max_cost);
        }
        assert!(ranked.stats.expanded <= most);
        match (ranked.reason, ranked.lower_bound, costs.get(count)) {
            (None, ..) => assert_eq!(count, k),
            (Some(Reason::Unreachable), None, None) => {}
            (Some(Reason::OverMaxCost), Some(bound), _) => assert!(bound > max_cost),
            (Some(Reason::MaxExpansions), Some(_), _) => assert_eq!(ranked.stats.expanded, most),
            _ => panic!("{ranked:?} for {costs:?}"),
        }
        if let (Some(bound), Some(&next)) = (ranked.lower_bound, costs.get(count)) {
            assert!(bound <= next || close(bound, next), "{bound} is over {next}");
        }
        cut_short += usize::from(count > 0 && !ranked.is_complete());
        longest = longest.max(count);
    });
    assert!(cut_short > 5 && longest > 20, "the samples are too easy: {cut_short}, {longest}");
}

#[test]
fn k_paths_refuse_what_they_cannot_rank_and_stop_when_told() {
    let (graph, query, flag) = (diamond(), Query::new(0, 3), Cancel::new());
    let kind = |query: Query<u32>, k| graph.k_paths(&query, k).unwrap_err().kind();
    assert_eq!(kind(query.clone(), 0), ErrorKind::InvalidOption);
    assert_eq!(kind(query.clone().weight(2.0), 2), ErrorKind::InvalidOption);
    assert_eq!(kind(query.clone().arc_overlay([([0, 1], f64::NAN)]), 2), ErrorKind::InvalidOption);
    assert_eq!(kind(Query::to_any(0, [1, 2]), 2), ErrorKind::InvalidOption);
    assert_eq!(kind(Query::new(0, 9), 2), ErrorKind::UnknownNode);
    assert_eq!(kind(query.clone().arc_overlay([([0, 9], 1.0)]), 2), ErrorKind::UnknownNode);
    flag.cancel();
    let reason = |query: Query<u32>| graph.k_paths(&query, 2).unwrap().reason;
    assert_eq!(reason(query.clone().cancel(&flag)), Some(Reason::Cancelled));
    assert_eq!(reason(query.max_memory(1)), Some(Reason::MaxMemory));
}
