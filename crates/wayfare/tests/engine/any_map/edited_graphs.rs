//! The indexes of a graph, after edits and for several goals.

use wayfare::{Algorithm, Graph, MapFile, Prepare, Query, Searcher};
use wayfare_testkit::{Network, Rng, close, for_seeds, pick};

use crate::common::{assert_exact, assert_honest, assert_resumes, traced};
use crate::graphs::graph_of;

fn prepared(network: &Network, options: &Prepare) -> Graph {
    let mut graph = graph_of(network, &vec![0.0; network.positions.len()]);
    graph.prepare(options).unwrap();
    graph
}

/// A square of streets, whose weights say nothing of their lengths.
fn town(rng: &mut Rng, side: u32) -> Network {
    let positions = (0..side * side).map(|node| [node % side, node / side, 0].map(f64::from));
    let across = (0..side * side).filter(|node| node % side > 0).map(|node| (node - 1, node));
    let streets = across.chain((side..side * side).map(|node| (node - side, node)));
    let edges = streets.map(|(from, to)| (from, to, f64::from(rng.u8(1..100)))).collect();
    Network { directed: false, positions: positions.collect(), edges }
}

fn set(network: &mut Network, graph: &mut Graph, [from, to]: [u32; 2], weight: Option<f64>) {
    let others = network.arcs().filter(|arc| [arc.0, arc.1] != [from, to]);
    network.edges = others.chain(weight.map(|weight| (from, to, weight))).collect();
    network.directed = true;
    match weight {
        Some(weight) => graph.link(from, to, weight).unwrap(),
        None => graph.unlink(from, to).unwrap(),
    }
}

/// Removes an arc or multiplies its weight by one of `factors`. A factor of 0 adds an arc instead.
fn edit(rng: &mut Rng, network: &mut Network, graph: &mut Graph, factors: &[f64]) {
    let Some((from, to, weight)) = rng.choice(graph.edges().collect::<Vec<_>>()) else { return };
    let anywhere = rng.u32(..graph.node_count() as u32);
    match pick(rng, factors) {
        f64::INFINITY => set(network, graph, [from, to], None),
        0.0 => set(network, graph, [from, anywhere], Some(weight * pick(rng, &[0.0, 0.3, 1.0]))),
        factor => set(network, graph, [from, to], Some(weight * factor)),
    }
}

#[test]
fn answers_stay_exact_for_any_goals_after_any_edits() {
    let mut searcher = Searcher::new();
    for_seeds(150, |rng| {
        let nodes = rng.u32(2..120);
        let mut network = if rng.bool() { town(rng, 12) } else { Network::random(rng, nodes) };
        let options = [
            Prepare::new(),
            Prepare::new().max_index_memory(rng.usize(5_000..40_000)),
            Prepare::new().index_effort(1e-9),
        ];
        let (mut graph, nodes) =
            (prepared(&network, &pick(rng, &options)), network.positions.len() as u32);
        let all = [f64::INFINITY, 3.0, 0.9, 0.5, 0.0];
        let factors = pick(rng, &[&all[..2], &all[..4], &all[2..3], &all]);
        for _ in 0..12 {
            (0..rng.u8(..8)).for_each(|_| edit(rng, &mut network, &mut graph, factors));
            let goals: Vec<u32> =
                (0..pick(rng, &[1, 1, 3, 40])).map(|_| rng.u32(..nodes)).collect();
            let within = pick(rng, &[0.0, 0.0, 1.5]);
            let is_end = |&node: &u32| {
                goals.iter().any(|&goal| {
                    let [a, b] = [node, goal].map(|node| network.positions[node as usize]);
                    let square: f64 = (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum();
                    node == goal || within > 0.0 && square.sqrt() <= within
                })
            };
            // One more node, which every end leads to for nothing, lets the oracle take them all at once.
            let ends = (0..nodes).filter(is_end).map(|end| (end, nodes, 0.0));
            let (edges, positions) =
                (network.arcs().chain(ends).collect(), vec![[0.0; 3]; nodes as usize + 1]);
            let distances = Network { directed: true, positions, edges }.distances_to(nodes);
            for from in [(); 4].map(|()| rng.u32(..nodes)) {
                let algorithm = pick(rng, &[Algorithm::Auto, Algorithm::Auto, Algorithm::AStar]);
                let query = Query::to_any(from, goals.clone()).within(within).algorithm(algorithm);
                let answer = searcher.path(&graph, &query).unwrap().clone();
                let end = answer.path().map_or(goals[0], |path| path[path.len() - 1]);
                let (cheapest, walk) =
                    (distances[from as usize], |path: &[u32]| network.walk(path));
                assert!(is_end(&end));
                assert_exact(&answer, [from, end], cheapest, walk);
                assert_eq!(
                    traced(&graph, &query, rng.u64(1..20)),
                    traced(&graph, &query, u64::MAX)
                );
                assert_resumes(&graph, query.clone(), || rng.u64(1..50));

                let max_cost = pick(rng, &[0.9, 1.5]) * (cheapest + 1e-30);
                let answer = searcher
                    .path(&graph, &query.weight(pick(rng, &[1.0, 1.5])).max_cost(max_cost))
                    .unwrap();
                let end = answer.path().map_or(end, |path| path[path.len() - 1]);
                assert_honest(answer, [from, end], cheapest, max_cost, walk);
            }
        }
    });
}

#[test]
fn indexes_cut_the_search_after_edits_and_for_several_goals() {
    let rng = &mut Rng::with_seed(1);
    let mut network = town(rng, 40);
    let mut graphs =
        [Prepare::new(), Prepare::new().index_effort(1e-9), Prepare::new().max_index_memory(0)]
            .map(|options| prepared(&network, &options));
    for (count, factors) in [(10, &[f64::INFINITY, 3.0][..]), (10, &[0.5]), (60, &[0.8])] {
        for graph in &mut graphs {
            let rng = &mut Rng::with_seed(2);
            (0..count).for_each(|_| edit(rng, &mut network, graph, factors));
        }
        for query in [
            Query::new(0, 1599),
            Query::to_any(0, [1599, 1595, 1399]),
            Query::new(0, 1599).within(3.0),
        ] {
            let [hubs, landmarks, plain] =
                graphs.each_ref().map(|graph| Searcher::new().path(graph, &query).unwrap().clone());
            assert!(hubs.cost() == plain.cost() && landmarks.cost() == plain.cost());
            assert!(3 * hubs.stats().expanded < plain.stats().expanded, "{hubs:?}");
            assert!(2 * landmarks.stats().expanded < plain.stats().expanded, "{landmarks:?}");
        }
    }
}

#[test]
fn lookup_answers_while_its_own_path_is_untouched() {
    let mut graph = prepared(&town(&mut Rng::with_seed(1), 8), &Prepare::new());
    let before = graph.path(0, 3).unwrap();
    graph.unlink(62, 63).unwrap();
    assert_eq!(graph.path(0, 3).unwrap().algorithm(), Algorithm::HubLabels);
    graph.unlink(0, before.path().unwrap()[1]).unwrap();
    let after = graph.path(0, 3).unwrap();
    assert!(after.algorithm() == Algorithm::AStar && after.cost() > before.cost());
}

#[test]
fn file_holds_the_indexes_only_if_every_edit_was_undone() {
    let reloaded = |graph: &Graph| {
        MapFile::from_bytes(&MapFile::from(graph.clone()).to_bytes()).unwrap().graph().unwrap()
    };
    let mut graph = prepared(&town(&mut Rng::with_seed(1), 8), &Prepare::new());
    let cost = graph.path(0, 63).unwrap().cost().unwrap();
    graph.link(0, 63, 0.25).unwrap();
    assert_eq!((graph.indexes().len(), reloaded(&graph).indexes().len()), (2, 0));
    assert_eq!(reloaded(&graph).path(0, 63).unwrap().cost(), Some(0.25));
    graph.unlink(0, 63).unwrap();
    let answer = reloaded(&graph).path(0, 63).unwrap();
    assert!(answer.algorithm() == Algorithm::HubLabels && close(answer.cost().unwrap(), cost));
}
