//! Long jobs stop when their flag is raised, and leave nothing half built.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use wayfare::ErrorKind::Cancelled;
use wayfare::{
    Algorithm, Cancel, Error, FlowField, Grid, IndexInfo, Moves, NavMesh, Outcome, Prepare, Query,
    Range, Reason, Searcher, cost_table,
};

use crate::common::directed;

/// Rows of pillars, on ground whose costs repeat along x.
fn hall(grounds: &[f64]) -> Grid {
    let cost = |[x, y]: [i32; 2]| match (x % 4, y % 3) {
        (2, 1) => f64::INFINITY,
        _ => grounds[x as usize % grounds.len()],
    };
    Grid::from_costs(24, 18, cost).unwrap()
}

fn raised() -> Cancel {
    let flag = Cancel::new();
    flag.cancel();
    flag
}

/// Cancels at the first report, and then at ever later ones, until the job gets to its end.
fn cancel_ever_later<M: Clone>(
    map: &M,
    options: Prepare<'static>,
    prepare: fn(&mut M, &Prepare) -> Result<(), Error>,
    indexes: fn(&M) -> Vec<IndexInfo>,
) {
    let (mut whole, mut map) = (map.clone(), map.clone());
    prepare(&mut whole, &options).unwrap();
    for last in (0..).map(|power| 1 << power) {
        let (flag, reports) = (Cancel::new(), Cell::new(0));
        let count = |_| {
            reports.set(reports.get() + 1);
            if reports.get() == last {
                flag.cancel();
            }
        };
        let Err(error) = prepare(&mut map, &options.progress(&count).cancel(&flag)) else {
            assert!(last > 4 && !flag.is_cancelled());
            return assert_eq!(indexes(&map), indexes(&whole));
        };
        assert_eq!((error.kind(), indexes(&map)), (Cancelled, Vec::new()));
        assert!(reports.get() <= last + 1, "the job went on after it was cancelled");
    }
}

#[test]
fn cancelled_prepare_adds_no_index() {
    for (grounds, moves) in
        [(&[1.0][..], Moves::Eight), (&[1.0, 2.5], Moves::Four), (&[1.0], Moves::Any)]
    {
        let options = Prepare::new().moves(moves);
        cancel_ever_later(&hall(grounds), options, Grid::prepare, Grid::indexes);
    }
    let ring: Vec<_> = (0..60).map(|node| (node, (node + 1) % 60, 1.5)).collect();
    let graph = directed(&ring, &[]);
    cancel_ever_later(&graph, Prepare::new(), wayfare::Graph::prepare, wayfare::Graph::indexes);
    let mesh = NavMesh::from_grid(&hall(&[1.0])).unwrap();
    cancel_ever_later(&mesh, Prepare::new(), NavMesh::prepare, NavMesh::indexes);
}

#[test]
fn cancelled_prepare_keeps_the_old_indexes() {
    let mut grid = hall(&[1.0]);
    grid.prepare(&Prepare::new()).unwrap();
    let before = grid.indexes();
    assert_eq!(grid.prepare(&Prepare::new().cancel(&raised())).unwrap_err().kind(), Cancelled);
    assert_eq!(grid.indexes(), before);
}

#[test]
fn first_query_reports_what_it_builds_and_can_be_cancelled_meanwhile() {
    let plain = Query::new([0, 1], [23, 1]);
    for query in [plain.clone().moves(Moves::Any), plain.algorithm(Algorithm::Hpa)] {
        let (grid, flag, mut searcher) = (hall(&[1.0]), Cancel::new(), Searcher::new());
        let whole = searcher.path(&hall(&[1.0]), &query).unwrap().clone();
        let stopped = query.clone().cancel(&flag).progress(move |_| flag.cancel());
        let outcome = searcher.path(&grid, &stopped).unwrap().outcome();
        assert!(matches!(outcome, Outcome::Incomplete { reason: Reason::Cancelled, .. }));

        let finished = Arc::new(AtomicUsize::new(0));
        let seen = Arc::clone(&finished);
        let watched = query
            .progress(move |share| _ = seen.fetch_add((share == 1.0).into(), Ordering::Relaxed));
        assert_eq!(searcher.path(&grid, &watched).unwrap(), &whole);
        assert!(finished.swap(0, Ordering::Relaxed) > 0);
        searcher.path(&grid, &watched).unwrap();
        assert_eq!(finished.load(Ordering::Relaxed), 0, "it is built only once");
    }
}

#[test]
fn cancelled_range_flow_and_cost_table_are_errors() {
    let (grid, flag) = (hall(&[1.0, 2.0]), raised());
    let results = [
        Range::with_options(&grid, [0, 0], 30.0, |query| query.cancel(&flag)).map(drop),
        FlowField::with_options(&grid, &[[0, 0]], |query| query.cancel(&flag)).map(drop),
        FlowField::with_options(&grid, &[[0, 0]], |query| query.max_cost(9.0).cancel(&flag))
            .map(drop),
        cost_table(&grid, &[[0, 0]], &[[9, 9], [5, 0]], |query| query.cancel(&flag)).map(drop),
    ];
    assert_eq!(results.map(|result| result.unwrap_err().kind()), [Cancelled; 4]);
}

#[test]
fn cancelled_flow_update_is_made_good_by_the_next() {
    let mut grid = hall(&[1.0]);
    let mut flow = FlowField::new(&grid, &[[0, 0]]).unwrap();
    grid.set([1, 0], '#').unwrap();
    assert_eq!(flow.update_with(&grid, &raised()).unwrap_err().kind(), Cancelled);
    assert_eq!(flow.cost([9, 0]), None);
    flow.update(&grid).unwrap();
    assert_eq!(flow.cost([9, 0]), grid.path([9, 0], [0, 0]).unwrap().cost());
}
