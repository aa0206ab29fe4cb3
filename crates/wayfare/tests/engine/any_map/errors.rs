//! Bad input.

use wayfare::ErrorKind::{
    BadInput, InvalidCost, InvalidOption, OutOfBounds, Overflow, UnknownNode,
};
use wayfare::{GraphBuilder, Grid, Heuristic, Query, Reason, Searcher};
use wayfare_testkit::close;

use crate::common::{ALGORITHMS, directed};

#[test]
fn point_off_the_map_is_told_the_range() {
    let error = Grid::from_walls(10, 5, |_| true).unwrap().path([0, 0], [12, 3]).unwrap_err();
    assert_eq!(error.kind(), OutOfBounds);
    assert_eq!(error.to_string(), "goal 12,3 is outside the 10x5 grid; use x 0 to 9 and y 0 to 4");
    assert_eq!(directed(&[(0, 1, 1.0)], &[]).path(0, 2).unwrap_err().kind(), UnknownNode);
}

#[test]
fn malformed_grids_name_the_cell() {
    for (text, cell) in
        [("...\n..", Some([2, 1])), ("..\n.?", Some([1, 1])), (".é", Some([1, 0])), (" \n", None)]
    {
        let error = text.parse::<Grid>().unwrap_err();
        assert_eq!((error.kind(), error.cell()), (BadInput, cell), "{text}");
    }
    assert_eq!(Grid::from_costs(1, 1, |_| f64::NAN).unwrap_err().kind(), InvalidCost);
    for (width, height) in [(usize::MAX, 1), (40_000, 40_000)] {
        assert_eq!(
            Grid::from_walls(width, height, |_| unreachable!()).unwrap_err().kind(),
            BadInput
        );
    }
}

#[test]
fn malformed_graphs_are_refused() {
    let mut builder = GraphBuilder::directed();
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(builder.edge(0, 1, weight).unwrap_err().kind(), InvalidCost);
    }
    assert_eq!(builder.h(0, f64::NAN).unwrap_err().kind(), InvalidCost);
    assert_eq!(builder.position(0, &[f64::NAN, 0.0]).unwrap_err().kind(), BadInput);
    assert_eq!(builder.position(0, &[1.0]).unwrap_err().kind(), BadInput);
    assert_eq!(builder.node(u32::MAX).unwrap_err().kind(), BadInput);
    assert_eq!(builder.build().node_count(), 0);
}

#[test]
fn senseless_options_are_named() {
    let (grid, query) = (".".parse::<Grid>().unwrap(), || Query::new([0, 0], [0, 0]));
    for (query, name) in [
        (query().diagonal_cost(0.0), "diagonal_cost"),
        (query().diagonal_cost(f64::INFINITY), "diagonal_cost"),
        (query().weight(0.5), "weight"),
        (query().weight(f64::NAN), "weight"),
        (query().max_cost(-1.0), "max_cost"),
        (query().max_cost(f64::NAN), "max_cost"),
        (query().heuristic(Heuristic::GIVEN), "heuristic"),
    ] {
        let error = Searcher::new().path(&grid, &query).unwrap_err();
        assert!(error.kind() == InvalidOption && error.to_string().starts_with(name), "{error}");
    }
    for heuristic in [Heuristic::GIVEN, Heuristic::EUCLIDEAN] {
        let error = Searcher::new()
            .path(&directed(&[(0, 1, 1.0)], &[]), &Query::new(0, 1).heuristic(heuristic))
            .cloned();
        assert_eq!(error.unwrap_err().kind(), InvalidOption);
    }
}

#[test]
fn overflow_is_an_error_only_when_the_path_needs_it() {
    let graph = directed(&[(0, 1, 1e308), (1, 2, 1e308), (0, 3, 1.0)], &[]);
    assert_eq!(graph.path(0, 2).unwrap_err().kind(), Overflow);
    assert_eq!(graph.path(0, 1).unwrap().cost(), Some(1e308));

    let grid =
        Grid::from_costs(5, 2, |[x, y]| if x >= 3 || [x, y] == [1, 0] { 1e308 } else { 1.0 })
            .unwrap();
    let mut searcher = Searcher::new();
    for algorithm in ALGORITHMS {
        let query = |x| Query::new([0, 1], [x, 1]).algorithm(algorithm);
        assert_eq!(searcher.path(&grid, &query(2)).unwrap().cost(), Some(2.0));
        assert_eq!(searcher.path(&grid, &query(2).diagonal_cost(1e300)).unwrap().cost(), Some(2.0));
        assert_eq!(searcher.path(&grid, &query(4)).unwrap_err().kind(), Overflow);
        assert_eq!(
            searcher.path(&grid, &query(4).max_cost(1e40)).unwrap().reason(),
            Some(Reason::OverMaxCost)
        );
        assert_eq!(
            searcher.path(&grid, &query(3)).unwrap().cost().map(|cost| close(cost, 1e308)),
            Some(true)
        );
        assert_eq!(
            searcher.path(&grid, &query(4).max_cost(99.0)).unwrap().reason(),
            Some(Reason::OverMaxCost)
        );
    }
}
