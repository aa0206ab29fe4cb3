//! Prepared grids and graphs against the oracles.

use std::cell::Cell;
use std::f64::consts::SQRT_2;

use wayfare::{
    Algorithm, EventKind, Graph, GraphBuilder, Grid, Heuristic, IndexInfo, IndexKind, Moves,
    Points, Prepare, Query, Reason, Searcher,
};
use wayfare_testkit::{Board, Network, Rng, Rule, for_seeds, pick};

use crate::common::{
    ALGORITHMS, assert_exact, assert_honest, directed, grid_of, grid_query, prepare_for, traced,
};
use crate::graphs::graph_of;
use crate::grid::options::any_world;

fn hub_bytes(indexes: &[IndexInfo]) -> usize {
    indexes.iter().find(|index| index.kind == IndexKind::HubLabels).map_or(0, |index| index.bytes)
}

/// Prepares with all the memory wanted or, half the time, too little for every label.
fn squeeze(rng: &mut Rng, mut prepare: impl FnMut(usize) -> Vec<IndexInfo>) {
    let full = hub_bytes(&prepare(usize::MAX));
    if rng.bool() {
        let limit = rng.usize(full / 3..=full);
        assert!(prepare(limit).iter().map(|index| index.bytes).sum::<usize>() <= limit);
    }
}

fn prepared_grid(rng: &mut Rng, board: &Board, rule: Rule) -> Grid {
    let mut grid = grid_of(board);
    squeeze(rng, |limit| {
        grid.prepare(&prepare_for(rule).max_index_memory(limit)).unwrap();
        grid.indexes()
    });
    grid
}

fn prepared_graph(rng: &mut Rng, network: &Network) -> Graph {
    let mut graph = graph_of(network, &vec![0.0; network.positions.len()]);
    squeeze(rng, |limit| {
        graph.prepare(&Prepare::new().max_index_memory(limit)).unwrap();
        graph.indexes()
    });
    graph
}

/// Checks queries from a few cells, and gives the number that hub labels answered with a climb.
fn check_grid(rng: &mut Rng, board: &Board, rule: Rule, searcher: &mut Searcher) -> usize {
    let (grid, mut climbs) = (prepared_grid(rng, board, rule), 0);
    for _ in 0..4 {
        let from = board.random_cell(rng);
        let cheapest = board.distances(rule, from);
        for to in (0..60).map(|_| board.random_cell(rng)) {
            let query = grid_query(rule, from, to);
            let answer = searcher.path(&grid, &query).unwrap();
            assert_exact(answer, [from, to], cheapest[board.index(to)], |path| {
                board.walk(rule, path)
            });
            assert_eq!(answer.algorithm() == Algorithm::HubLabels, hub_bytes(&grid.indexes()) > 0);
            climbs += usize::from(
                answer.algorithm() == Algorithm::HubLabels && answer.stats().expanded > 0,
            );
            let corners = answer.path().map(Board::corners);
            assert_eq!(
                searcher.path(&grid, &query.points(Points::Corners)).unwrap().path(),
                corners.as_deref()
            );
        }
    }
    climbs
}

#[test]
fn hub_labels_are_exact_on_uniform_ground() {
    let (mut searcher, mut climbs) = (Searcher::new(), 0);
    for_seeds(200, |rng| {
        let longest = pick(rng, &[8, 20, 40, 70]);
        let (width, height, diagonal) =
            (rng.usize(1..=longest), rng.usize(1..=longest), pick(rng, &[SQRT_2, 1.0, 1.9]));
        let (board, rule) =
            (Board::random(rng, width, height, &[1.0]), pick(rng, &Rule::all(diagonal)));
        climbs += check_grid(rng, &board, rule, &mut searcher);
    });
    assert!(climbs > 5000);
}

#[test]
fn hub_labels_are_exact_along_sweeps_longer_than_one_skip() {
    for_seeds(4, |rng| {
        let board =
            Board::new(300, 300, |_| if rng.u32(..3000) == 0 { f64::INFINITY } else { 1.0 });
        let rule = pick(rng, &Rule::all(SQRT_2));
        check_grid(rng, &board, rule, &mut Searcher::new());
    });
}

#[test]
fn hub_labels_are_exact_on_any_ground() {
    let (mut searcher, mut climbs) = (Searcher::new(), 0);
    for_seeds(120, |rng| {
        let (board, rule) = any_world(rng, 24);
        climbs += check_grid(rng, &board, rule, &mut searcher);
    });
    assert!(climbs > 5000);
}

#[test]
fn hub_labels_are_exact_on_every_pair_of_tiny_grids() {
    let mut searcher = Searcher::new();
    for_seeds(1500, |rng| {
        let walls = rng.f64() * 0.4;
        let board = Board::new(5, 5, |_| if rng.f64() < walls { f64::INFINITY } else { 1.0 });
        let (mut grid, rule) = (grid_of(&board), pick(rng, &Rule::all(SQRT_2)));
        grid.prepare(&prepare_for(rule)).unwrap();
        for from in board.cells() {
            for (to, cheapest) in board.cells().zip(board.distances(rule, from)) {
                let answer = searcher.path(&grid, &grid_query(rule, from, to)).unwrap();
                assert_exact(answer, [from, to], cheapest, |path| board.walk(rule, path));
            }
        }
    });
}

#[test]
fn every_search_of_a_prepared_graph_is_exact() {
    let (mut searcher, mut lookups) = (Searcher::new(), 0);
    for_seeds(600, |rng| {
        let nodes = rng.u32(1..80);
        let network = Network::random(rng, nodes);
        let (graph, goal) = (prepared_graph(rng, &network), rng.u32(..nodes));
        for (from, cheapest) in (0..).zip(network.distances_to(goal)) {
            for algorithm in [Algorithm::Auto, Algorithm::AStar] {
                let answer =
                    searcher.path(&graph, &Query::new(from, goal).algorithm(algorithm)).unwrap();
                assert_exact(answer, [from, goal], cheapest, |path| network.walk(path));
                lookups += usize::from(answer.algorithm() == Algorithm::HubLabels);
                let mut distinct = answer.path().unwrap_or_default().to_vec();
                distinct.sort_unstable();
                assert!(distinct.windows(2).all(|pair| pair[0] != pair[1]), "{answer:?}");
            }
        }
    });
    assert!(lookups > 10_000);
}

#[test]
fn options_on_a_prepared_grid_never_make_an_answer_lie() {
    for_seeds(120, |rng| {
        let (board, rule) = any_world(rng, 24);
        let (grid, mut searcher) = (prepared_grid(rng, &board, rule), Searcher::new());
        for _ in 0..40 {
            let other = pick(rng, &Rule::all(1.5));
            let (rule, ends @ [from, to]) =
                (pick(rng, &[rule, rule, rule, other]), [(); 2].map(|()| board.random_cell(rng)));
            let cheapest = board.distances(rule, from)[board.index(to)];
            let max_cost = pick(rng, &[f64::INFINITY, 0.9, 1.001]) * (cheapest + 1e-30);
            let max_expansions = pick(rng, &[u64::MAX, u64::MAX, 3]);
            let query = grid_query(rule, from, to)
                .algorithm(pick(rng, &[&ALGORITHMS[..], &[Algorithm::HubLabels; 3]].concat()))
                .heuristic(pick(rng, &[Heuristic::AUTO, Heuristic::AUTO, Heuristic::LANDMARKS]))
                .weight(pick(rng, &[1.0, 1.0, 2.0]))
                .max_cost(max_cost)
                .max_expansions(max_expansions);
            let answer = searcher.path(&grid, &query).unwrap();
            assert_honest(answer, ends, cheapest, max_cost, |path| board.walk(rule, path));
            assert!(
                answer.cost().is_some()
                    || max_expansions == 3
                    || cheapest.is_infinite()
                    || cheapest > max_cost
            );
            let (sliced, events) = traced(&grid, &query, 1);
            let count = |kind| events.iter().filter(|event| event.kind == kind).count() as u64;
            assert_eq!((&sliced, count(EventKind::Expand)), (answer, answer.stats().expanded));
            assert!(count(EventKind::Goal) == 1 || answer.cost().is_none());
        }
    });
}

#[test]
fn landmarks_cut_the_nodes_that_a_search_expands() {
    let mut grid = Grid::from_walls(90, 90, |[x, y]| x == 45 && y < 89).unwrap();
    let query =
        Query::new([44, 0], [46, 0]).algorithm(Algorithm::AStar).heuristic(Heuristic::LANDMARKS);
    let before = Searcher::new().path(&grid, &query).unwrap().clone();
    grid.prepare(&Prepare::new()).unwrap();
    let after = Searcher::new().path(&grid, &query).unwrap().clone();
    assert!(after.cost() == before.cost() && 2 * after.stats().expanded < before.stats().expanded);
}

#[test]
fn grid_keeps_an_index_for_each_set_of_moves() {
    let mut grid: Grid = "..#.\n..#.\n....".parse().unwrap();
    for moves in [Moves::Eight, Moves::Four, Moves::Four] {
        grid.prepare(&Prepare::new().moves(moves)).unwrap();
    }
    let snapshot = grid.clone();
    grid.set([2, 0], '.').unwrap();
    assert_eq!((snapshot.indexes().len(), grid.indexes().len()), (4, 4));
    assert_eq!(snapshot.path([0, 0], [3, 0]).unwrap().algorithm(), Algorithm::HubLabels);
    assert_eq!(grid.path([0, 0], [3, 0]).unwrap().cost(), Some(3.0));
}

#[test]
fn ninth_set_of_moves_is_refused_and_loses_nothing() {
    let mut grid: Grid = "..#".parse().unwrap();
    let results: Vec<_> = (1..=9)
        .chain([1])
        .map(|cost| grid.prepare(&Prepare::new().diagonal_cost(cost.into())).is_ok())
        .collect();
    assert_eq!((&results[7..], grid.indexes().len()), (&[true, false, true][..], 16));
}

#[test]
fn one_very_dear_cell_does_not_forfeit_the_index() {
    let cost =
        |[x, y]: [i32; 2]| if x + y == 0 { 1e8 } else { f64::from(u8::from(x == 0 || y % 2 == 0)) };
    let mut grid = Grid::from_costs(30, 30, cost).unwrap();
    grid.prepare(&Prepare::new()).unwrap();
    let answer = grid.path([0, 2], [0, 0]).unwrap();
    assert_eq!((answer.algorithm(), answer.cost()), (Algorithm::HubLabels, Some(1e8 + 1.0)));
}

#[test]
fn progress_rises_to_one() {
    let (last, mut grid) =
        (Cell::new(0.0), grid_of(&Board::random(&mut Rng::with_seed(2), 60, 60, &[1.0, 2.0])));
    grid.prepare(&Prepare::new().progress(&|share| assert!(last.replace(share) <= share + 1e-9)))
        .unwrap();
    assert_eq!(last.get(), 1.0);
}

#[test]
fn awkward_graphs_are_prepared_as_far_as_they_can_be() {
    let star: Vec<_> = (1..20_000).flat_map(|leaf| [(0, leaf, 1.0), (leaf, 0, 2.0)]).collect();
    let complete: Vec<_> = (0..1100 * 1100).map(|i| (i / 1100, i % 1100, 3.0)).collect();
    let far_apart = vec![(1, 0, 1e-200), (0, 2, 3.0), (2, 3, 1e200)];
    let overflowing = vec![(1, 2, 3.0), (2, 3, 1e308), (3, 4, 1e308)];
    for (edges, has_labels) in
        [(star, true), (complete, false), (far_apart, false), (overflowing, false)]
    {
        let mut graph = directed(&edges, &[]);
        graph.prepare(&Prepare::new()).unwrap();
        assert_eq!(
            (hub_bytes(&graph.indexes()) > 0, graph.path(1, 2).unwrap().cost()),
            (has_labels, Some(3.0))
        );
    }
    GraphBuilder::directed().build().prepare(&Prepare::new()).unwrap();
}

#[test]
fn hub_labels_that_would_take_too_long_need_more_effort() {
    let rng = &mut Rng::with_seed(1);
    let edges: Vec<_> =
        (0..6000).map(|_| (rng.u32(..1000), rng.u32(..1000), f64::from(rng.u8(1..100)))).collect();
    let mut graph = directed(&edges, &[]);
    let cost = graph.path(1, 2).unwrap().cost();
    for (effort, count) in [(1.0, 1), (f64::INFINITY, 2)] {
        graph.prepare(&Prepare::new().index_effort(effort)).unwrap();
        assert_eq!((graph.indexes().len(), graph.path(1, 2).unwrap().cost()), (count, cost));
    }
    for effort in [0.0, -1.0, f64::NAN] {
        let error = graph.prepare(&Prepare::new().index_effort(effort)).unwrap_err();
        assert!(error.to_string().starts_with("index_effort cannot be"), "{error}");
    }
}

#[test]
fn unreachable_goal_needs_no_search() {
    for_seeds(150, |rng| {
        let (board, rule) = any_world(rng, 140);
        let (grid, from, mut searcher) = (grid_of(&board), board.random_cell(rng), Searcher::new());
        for (to, cheapest) in board.cells().zip(board.distances(rule, from)).step_by(7) {
            let answer =
                searcher.path(&grid, &grid_query(rule, from, to).max_expansions(0)).unwrap();
            assert_eq!(answer.lower_bound().is_none(), cheapest.is_infinite());
        }
    });
    let graph = directed(&[(0, 1, 1.0), (1, 0, 1.0), (1, 2, 1.0), (3, 4, 1.0)], &[]);
    for (from, to) in [(2, 0), (4, 0), (0, 4)] {
        let answer = graph.path(from, to).unwrap();
        assert_eq!((answer.reason(), answer.stats().expanded), (Some(Reason::Unreachable), 0));
    }
}
