//! Paths on floors and in space, between edits.

use wayfare::{Algorithm, EventKind, Grid, Link, Moves, Query, Searcher, Voxels};
use wayfare_testkit::{close, for_seeds, pick};

use super::cave::{Cave, Mover, assert_cheapest};
use crate::common::{assert_resumes, traced};

#[test]
fn paths_are_cheapest_and_refusals_need_no_search() {
    let mut searcher = Searcher::new();
    for_seeds(100, |rng| {
        let (mut cave, mover) = (Cave::new(rng), Mover::new(rng));
        let algorithm = pick(rng, &[Algorithm::Auto, Algorithm::AStar, Algorithm::DStarLite]);
        let goals: Vec<_> =
            (0..pick(rng, &[1, 1, 3])).map(|_| cave.free_spot(rng, &cave.unit(&mover))).collect();
        for round in 1..=5 {
            let (unit, within) = (cave.unit(&mover), pick(rng, &[0.0, 0.0, 0.0, 1.5, 2.5]));
            let from = cave.free_spot(rng, &unit);
            let query = mover.apply(Query::to_any(from, goals.clone())).within(within);
            let answer = searcher.path(&cave.voxels, &query.clone().algorithm(algorithm)).unwrap();
            assert_cheapest(answer, &unit, from, (&goals, within));
            if answer.cost().is_none() && !cave.voxels.has_passages() {
                assert_eq!(answer.stats().expanded, 0, "{mover:?}");
            }
            if round == 5 {
                let answer = searcher.path(&cave.voxels, &query).unwrap();
                assert_eq!(answer, &traced(&cave.twin, &query, 7).0);
            }
            (0..rng.usize(1..8)).for_each(|_| cave.edit(rng));
        }
    });
}

fn house() -> Voxels {
    let floor = Grid::from_walls(40, 40, |[x, y]| x == 20 && y > 2).unwrap();
    let mut house = Voxels::from_floors(&[floor.clone(), floor]).unwrap();
    house.add_link(Link::new([39, 39, 0], [39, 39, 1], 2.0).id("stairs")).unwrap();
    house
}

#[test]
fn floors_have_the_algorithms_of_a_grid() {
    let query = Query::new([0, 39, 0], [0, 39, 1]).moves(Moves::Eight).smooth(true);
    let (answer, events) = traced(&house(), &query, 50);
    assert_eq!(answer.algorithm(), Algorithm::Jps);
    let (path, stairs) = (answer.path().unwrap(), &answer.links()[0]);
    assert_eq!((path[stairs.index], stairs.id.as_deref()), ([39, 39, 0], Some("stairs")));
    assert_eq!(answer.waypoints().unwrap().last(), Some(&[0, 39, 1]));
    assert_eq!(events.last().unwrap().node, [0, 39, 1]);
}

#[test]
fn floor_takes_a_custom_cost_whose_number_is_reused() {
    let mut corridor = Voxels::new([3, 1, 2]).unwrap();
    let query = Query::new([0, 0, 1], [2, 0, 1]).moves(Moves::Four);
    for cost in [2.5, 3.5] {
        corridor.set([1, 0, 1], '.').and_then(|()| corridor.set([1, 0, 1], cost)).unwrap();
        assert_eq!(Searcher::new().path(&corridor, &query).unwrap().cost(), Some(cost + 1.0));
    }
}

#[test]
fn goal_in_a_pocket_is_searched_from_there() {
    let mut voxels = Voxels::new([40; 3]).unwrap();
    voxels.fill([25, 15, 15], [9; 3], '#').unwrap();
    voxels.fill([26, 16, 16], [8, 7, 7], '.').unwrap();
    let query = Query::new([2, 20, 20], [27, 19, 18]);
    for ground in ['.', '3'] {
        voxels.fill([30, 16, 16], [2, 7, 7], ground).unwrap();
        let (answer, events) = traced(&voxels, &query, 100);
        let forward = traced(&voxels, &query.clone().algorithm(Algorithm::AStar), u64::MAX).0;
        assert!(close(answer.cost().unwrap(), forward.cost().unwrap()));
        assert!(2 * answer.stats().expanded < forward.stats().expanded, "{answer:?} {forward:?}");
        assert_eq!(voxels.first_break(answer.path().unwrap(), &query), None);
        let count = |kind| events.iter().filter(|event| event.kind == kind).count() as u64;
        assert_eq!(
            [count(EventKind::Expand), count(EventKind::Goal)],
            [answer.stats().expanded, 1]
        );
        assert_eq!(events.last().unwrap().node, [27, 19, 18]);
        assert_resumes(&voxels, query.clone(), || 333);
    }
}
