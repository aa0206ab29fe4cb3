//! Many queries at once.

use wayfare::{ErrorKind, Prepare, Query, Searcher, cost_table, paths};
use wayfare_testkit::{Network, close, for_seeds, pick};

use crate::common::{ALGORITHMS, grid_of, grid_query, prepare_for, with_rule};
use crate::graphs::graph_of;
use crate::grid::options::any_world;

fn assert_row(row: &[Option<f64>], expected: impl Iterator<Item = f64>) {
    let expected: Vec<f64> = expected.collect();
    assert_eq!(row.len(), expected.len());
    assert!(
        row.iter()
            .zip(&expected)
            .all(|(cost, &expected)| close(cost.unwrap_or(f64::INFINITY), expected)),
        "{row:?}"
    );
}

#[test]
fn paths_gives_each_query_its_own_answer_in_order() {
    for_seeds(10, |rng| {
        let (board, rule) = any_world(rng, 60);
        let query = |_| {
            grid_query(rule, board.random_cell(rng), board.random_cell(rng))
                .algorithm(pick(rng, &ALGORITHMS))
        };
        let (grid, queries): (_, Vec<_>) = (grid_of(&board), (0..150).map(query).collect());
        let one_by_one: Vec<_> =
            queries.iter().map(|query| Searcher::new().path(&grid, query).cloned()).collect();
        assert_eq!(paths(&grid, &queries), one_by_one);
    });
}

#[test]
fn cost_table_of_a_grid_agrees_with_the_oracle() {
    for_seeds(100, |rng| {
        let (board, rule) = any_world(rng, 25);
        let mut grid = grid_of(&board);
        if rng.bool() {
            grid.prepare(&prepare_for(rule)).unwrap();
        }
        let [from, to] = [3, rng.usize(..80)]
            .map(|count| (0..count).map(|_| board.random_cell(rng)).collect::<Vec<_>>());
        let limit = pick(rng, &[f64::INFINITY, 7.00123]);
        let table =
            cost_table(&grid, &from, &to, |query| with_rule(query, rule).max_cost(limit)).unwrap();
        for (row, &from) in table.iter().zip(&from) {
            let costs = board.distances(rule, from);
            assert_row(
                row,
                to.iter()
                    .map(|&to| costs[board.index(to)])
                    .map(|cost| if cost > limit { f64::INFINITY } else { cost }),
            );
        }
    });
}

#[test]
fn cost_table_of_a_graph_agrees_with_the_oracle() {
    for_seeds(100, |rng| {
        let (network, nodes): (_, Vec<u32>) = (Network::random(rng, 30), (0..30).collect());
        let mut graph = graph_of(&network, &[0.0; 30]);
        if rng.bool() {
            graph.prepare(&Prepare::new()).unwrap();
        }
        let columns: Vec<_> = nodes.iter().map(|&to| network.distances_to(to)).collect();
        for (from, row) in
            cost_table(&graph, &nodes, &nodes, |query| query).unwrap().iter().enumerate()
        {
            assert_row(row, columns.iter().map(|column| column[from]));
        }
    });
}

#[test]
fn cost_table_refuses_what_it_cannot_prove() {
    let grid: wayfare::Grid = "..2..".parse().unwrap();
    let kind = |to, options: fn(Query<_>) -> Query<_>| {
        cost_table(&grid, &[[0, 0]], to, options).unwrap_err().kind()
    };
    assert_eq!(kind(&[[4, 0]], |query| query.weight(2.0)), ErrorKind::InvalidOption);
    assert_eq!(kind(&[[4, 0]], |query| query.max_expansions(1)), ErrorKind::InvalidOption);
    assert_eq!(kind(&[[4, 0], [4, 0], [5, 0]], |query| query), ErrorKind::OutOfBounds);
}
