//! Prepared voxels, through edits and files.

use wayfare::{Heuristic, MapFile, Prepare, Query, Searcher, Voxels};
use wayfare_testkit::{close, for_seeds, pick};

use super::cave::{Cave, Mover, assert_cheapest};

fn reopened(voxels: &Voxels) -> Voxels {
    MapFile::from_bytes(&MapFile::from(voxels.clone()).to_bytes()).unwrap().voxels().unwrap()
}

#[test]
fn answers_stay_exact_through_edits_and_saving() {
    let mut searcher = Searcher::new();
    for_seeds(80, |rng| {
        let (mut cave, mover) = (Cave::new(rng), Mover::new(rng));
        (0..pick(rng, &[0, 12])).for_each(|_| cave.edit(rng));
        cave.both(|map| map.prepare(&mover.prepare()));
        assert_eq!(reopened(&cave.voxels).indexes(), cave.voxels.indexes());
        let saved_round = rng.usize(..8);
        for round in 0..6 {
            if round == saved_round {
                (cave.voxels, cave.twin) = (reopened(&cave.voxels), reopened(&cave.twin));
            }
            let (unit, within) = (cave.unit(&mover), pick(rng, &[0.0, 0.0, 0.0, 1.5]));
            let from = cave.free_spot(rng, &unit);
            let goals: Vec<_> =
                (0..pick(rng, &[1, 1, 12])).map(|_| cave.free_spot(rng, &unit)).collect();
            let query = mover.apply(Query::to_any(from, goals.clone())).within(within);
            let query = query.heuristic(pick(rng, &[Heuristic::AUTO, Heuristic::LANDMARKS]));
            let answer = searcher.path(&cave.voxels, &query).unwrap();
            assert_cheapest(answer, &unit, from, (&goals, within));
            if round == 5 {
                assert_eq!(answer, Searcher::new().path(&cave.twin, &query).unwrap());
            }
            (0..rng.usize(1..4)).for_each(|_| cave.edit(rng));
        }
    });
}

/// Slabs across a shaft, each with a hole in the corner opposite the last. There is open space above them.
fn shaft() -> Voxels {
    let mut voxels = Voxels::new([16, 16, 60]).unwrap();
    for slab in 0..6 {
        voxels.fill([0, 0, 3 + 4 * slab], [16, 16, 1], '#').unwrap();
        voxels.set([slab % 2 * 15, slab % 2 * 15, 3 + 4 * slab], '.').unwrap();
    }
    voxels
}

#[test]
fn landmarks_still_guide_after_edits() {
    let (mut plain, mut prepared, mut searcher) = (shaft(), shaft(), Searcher::new());
    prepared.prepare(&Prepare::new()).unwrap();
    type Edit = fn(&mut Voxels) -> Result<(), wayfare::Error>;
    let edits: [Edit; 4] = [
        |_| Ok(()),
        |map| map.set([1, 0, 3], '.'),
        |map| map.set([3, 3, 15], '.'),
        |map| map.link([2, 9, 17], [9, 9, 21], 1.0),
    ];
    for edit in edits {
        edit(&mut plain).and_then(|()| edit(&mut prepared)).unwrap();
        let query = Query::new([8, 8, 0], [8, 8, 24]);
        let [slow, fast] =
            [&plain, &prepared].map(|map| searcher.path(map, &query).unwrap().clone());
        assert!(close(slow.cost().unwrap(), fast.cost().unwrap()));
        assert!(
            2 * fast.stats().expanded < slow.stats().expanded,
            "{:?} {:?}",
            fast.stats(),
            slow.stats()
        );
    }
}

#[test]
fn file_keeps_landmarks_only_while_they_are_lower_bounds() {
    let mut voxels = shaft();
    voxels.prepare(&Prepare::new()).unwrap();
    voxels.set([5, 5, 5], '#').and_then(|()| voxels.link([1; 3], [1, 1, 40], 1.0)).unwrap();
    assert_eq!(reopened(&voxels).indexes().len(), 1);
    assert_eq!(reopened(&voxels).path([1, 1, 0], [1, 1, 41]).unwrap().cost(), Some(3.0));
    voxels.set([5, 5, 7], '.').unwrap();
    assert_eq!((voxels.indexes().len(), reopened(&voxels).indexes().len()), (1, 0));
}

#[test]
fn landmarks_are_left_out_of_open_space_and_of_too_little_memory() {
    let open = Voxels::from_walls([900; 3], [[0; 3], [800; 3]]).unwrap();
    for (mut voxels, bytes) in [(open, usize::MAX), (shaft(), 100_000)] {
        voxels.prepare(&Prepare::new().max_index_memory(bytes)).unwrap();
        assert!(voxels.indexes().is_empty());
    }
}
