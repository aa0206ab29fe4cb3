//! The tables that a query builds: in slices, within `max_memory`, and once for all versions.

use wayfare::{Algorithm, Moves, Query, Reason, Searcher, Voxel, Voxels};

/// A wall across the map, with a hole of one voxel on each of the two lowest floors.
fn divided() -> Voxels {
    let mut voxels = Voxels::new([200, 200, 20]).unwrap();
    voxels.fill([100, 0, 0], [1, 200, 20], '#').unwrap();
    voxels.set_all(&[[100, 50, 0], [100, 150, 1]], '.').map(|()| voxels).unwrap()
}

/// The number of steps that a query takes to be refused.
fn steps_to_refuse(voxels: &Voxels, query: &Query<Voxel>) -> usize {
    let mut searcher = Searcher::new();
    let mut search = searcher.start(voxels, query).unwrap();
    let steps = (1..).find(|_| search.step(1000).is_ready()).unwrap();
    let answer = search.answer().unwrap();
    assert_eq!((answer.reason(), answer.stats().expanded), (Some(Reason::Unreachable), 0));
    steps
}

#[test]
fn table_of_a_snapshot_is_built_in_steps_and_serves_the_edited_map() {
    let across = Query::new([5, 5, 5], [190, 5, 5]);
    for query in [across.clone().size(2), across.moves(Moves::Eight)] {
        let mut voxels = divided();
        let snapshot = voxels.clone();
        voxels.set([7, 7, 7], '#').unwrap();
        assert!(steps_to_refuse(&snapshot, &query) > 15);
        assert!(steps_to_refuse(&voxels, &query) <= 5);
        assert_eq!(steps_to_refuse(&snapshot, &query), 1);
    }
}

#[test]
fn unfinished_table_follows_edits() {
    let across = Query::new([5, 5, 5], [190, 5, 5]);
    for query in [across.clone().size(2), across.moves(Moves::Eight)] {
        let (mut voxels, mut searcher) = (divided(), Searcher::new());
        for turn in 0..300 {
            let is_open = turn % 2 == 0;
            voxels.fill([100, 15, 5], [1, 2, 2], if is_open { '.' } else { '#' }).unwrap();
            _ = searcher.start(&voxels, &query).unwrap().step(if turn < 200 { 1500 } else { 1 });
            if turn % 51 == 50 && turn > 100 {
                assert_eq!(searcher.reachable(&voxels, &query), Ok(is_open));
            }
        }
    }
}

#[test]
fn query_does_without_a_table_that_is_over_its_memory() {
    let (voxels, mut searcher) = (divided(), Searcher::new());
    let query = Query::new([95, 45, 0], [105, 45, 0]).moves(Moves::Eight);
    let cost = searcher.path(&voxels, &query).unwrap().cost();
    let answer = searcher.path(&voxels, &query.max_memory(1_000_000)).unwrap();
    assert_eq!((answer.cost(), answer.algorithm()), (cost, Algorithm::AStar));
}
