//! Many queries at once.

use wayfare::{ErrorKind, Grid, Map, Moves, Prepare, Query, Searcher, Voxels, cost_table, paths};
use wayfare_testkit::{Network, Rng, close, for_seeds, pick};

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

/// Checks a sample of a table's costs against single queries.
fn assert_agrees_with_queries<M>(
    rng: &mut Rng,
    map: &M,
    [from, to]: &[Vec<M::Point>; 2],
    options: impl Fn(Query<M::Point>) -> Query<M::Point> + Sync,
) where
    M: Map<Point: Copy + Sync> + Sync,
    Searcher<M>: Send,
{
    let (table, mut searcher) = (cost_table(map, from, to, &options).unwrap(), Searcher::new());
    for _ in 0..300 {
        let (row, column) = (rng.usize(..from.len()), rng.usize(..to.len()));
        let answer = searcher.path(map, &options(Query::new(from[row], to[column]))).unwrap();
        assert_row(&[table[row][column]], [answer.cost().unwrap_or(f64::INFINITY)].into_iter());
    }
}

/// Tables of these shapes come from a hierarchy, from sweeps each way, and from ranges.
const SHAPES: [[usize; 2]; 3] = [[150, 150], [2, 300], [300, 2]];

#[test]
fn large_cost_tables_of_grids_and_voxels_agree_with_single_queries() {
    for_seeds(50, |rng| {
        let (board, rule) = any_world(rng, 30);
        let mut grid = grid_of(&board);
        let ends = pick(rng, &SHAPES)
            .map(|count| Vec::from_iter((0..count).map(|_| board.random_cell(rng))));
        if rng.bool() {
            grid.prepare(&prepare_for(rule).max_index_memory(pick(rng, &[1 << 28, 60_000])))
                .unwrap();
        }
        if rng.u8(..4) == 0 {
            grid.set(board.random_cell(rng), pick(rng, &['#', '.'])).unwrap();
        }
        let unit = rng.u8(..8);
        assert_agrees_with_queries(rng, &grid, &ends, |query| match unit {
            0 => with_rule(query, rule).size(2),
            1 => with_rule(query, rule).cost('.', 2.5),
            2 => with_rule(query, rule).overlay(|[x, y]| f64::from((x + y) % 3)),
            3 => query.moves(Moves::HexOddR),
            _ => with_rule(query, rule),
        });
    });
    for_seeds(6, |rng| {
        let floor = |text: &str| text.parse::<Grid>().unwrap();
        let voxels = Voxels::from_floors(&[floor("..#.\n.3#.\n..#."), floor("#...\n.##.\n...#")]);
        let mut any = |_| [rng.i32(0..4), rng.i32(0..3), rng.i32(0..2)];
        let ends = [20, 60].map(|count| Vec::from_iter((0..count).map(&mut any)));
        let moves = pick(rng, &[Moves::TwentySix, Moves::Six, Moves::Eight]);
        assert_agrees_with_queries(rng, &voxels.unwrap(), &ends, |query| query.moves(moves));
    });
}

#[test]
fn large_cost_tables_of_graphs_agree_with_single_queries() {
    for_seeds(60, |rng| {
        let mut graph = graph_of(&Network::random(rng, 80), &[0.0; 80]);
        let ends =
            pick(rng, &SHAPES).map(|count| Vec::from_iter((0..count).map(|_| rng.u32(..80))));
        if rng.bool() {
            graph.prepare(&Prepare::new().max_index_memory(pick(rng, &[1 << 28, 12_000]))).unwrap();
        }
        if rng.u8(..4) == 0 {
            graph.link(rng.u32(..80), rng.u32(..80), 0.25).unwrap();
        }
        assert_agrees_with_queries(rng, &graph, &ends, |query| query);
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
