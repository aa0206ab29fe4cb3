//! Flow fields among voxels.

use wayfare::{ErrorKind, FlowField, Voxels};
use wayfare_testkit::{close, for_seeds, pick};

use super::cave::{Cave, Mover};

#[test]
fn repaired_field_matches_the_oracle() {
    for_seeds(100, |rng| {
        let (mut cave, mover) = (Cave::new(rng), Mover::new(rng));
        let goals = [(); 2].map(|()| cave.free_spot(rng, &cave.unit(&mover)));
        let danger = (rng.u8(..5) == 0).then(|| cave.anywhere(rng));
        let mut field = FlowField::start(&cave.voxels, &goals, |query| match danger {
            Some(danger) => {
                mover.apply(query).overlay(move |at| if at == danger { 2.5 } else { 0.0 })
            }
            None => mover.apply(query),
        })
        .unwrap();
        for _ in 0..4 {
            for _ in 0..rng.usize(1..6) {
                cave.edit(rng);
                field.tick(&cave.voxels, pick(rng, &[0, 40, 900])).unwrap();
            }
            field.tick(&cave.voxels, u64::MAX).unwrap();
            let mut unit = cave.unit(&mover);
            unit.overlay.extend(danger.map(|danger| (danger, 2.5)));
            let costs = unit.costs(&goals, true);
            assert_eq!(field.voxels().count(), costs.len());
            for (&at, &cost) in &costs {
                assert!(close(field.cost(at).unwrap(), cost), "{at:?} {mover:?}");
                let by_next = field.next(at).map(|next| unit.move_cost(at, next) + costs[&next]);
                assert!(by_next.map_or(goals.contains(&at), |by_next| close(by_next, cost)));
            }
        }
    });
}

#[test]
fn repair_is_local() {
    let mut voxels = Voxels::new([48; 3]).unwrap();
    let mut field = FlowField::new(&voxels, &[[0; 3]]).unwrap();
    let built = field.stats().work;
    voxels.set([40, 30, 20], '#').unwrap();
    field.update(&voxels).unwrap();
    assert!(field.cost([40, 30, 20]).is_none() && 100 * field.stats().work < built);
}

#[test]
fn field_of_a_vast_map_needs_a_limit() {
    let voxels = Voxels::new([1000; 3]).unwrap();
    assert_eq!(FlowField::new(&voxels, &[[9; 3]]).unwrap_err().kind(), ErrorKind::InvalidOption);
    let near = FlowField::with_options(&voxels, &[[9; 3]], |query| query.max_cost(1.5)).unwrap();
    assert_eq!(near.voxels().count(), 19);
}
