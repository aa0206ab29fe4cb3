//! One agent among moving obstacles, against a search over every time.

use wayfare_fleet::{AtEnd, Reservations};
use wayfare_testkit::fleet::Place;
use wayfare_testkit::{for_seeds, pick};

use crate::common::{Cells, Nodes, World, free_places};

/// Every obstacle has ended well before this time.
const END: u32 = 70;

fn agrees_with_the_oracle<W: World>() {
    let mut waited = 0;
    for_seeds(300, |rng| {
        let mut world = W::random(rng, [9, 3]);
        let mut reservations =
            Reservations::with_options(world.map(), |query| world.options(query)).unwrap();
        let (floor, mut kept) = (world.floor(), Vec::new());
        let places = free_places(&floor);
        for _ in 0..rng.u8(..12) {
            let next = |at: &Place| {
                Some(rng.choice(&floor.moves[at]).filter(|_| rng.u8(..4) > 0).map_or(*at, |&to| to))
            };
            let path = Vec::from_iter(
                std::iter::successors(Some(places[kept.len() * 7 % places.len()]), next).take(14),
            );
            let (time, at_end) =
                (rng.u32(..8), pick(rng, &[AtEnd::Stay, AtEnd::Leave, AtEnd::Leave]));
            let id = reservations
                .reserve(&Vec::from_iter(path.iter().map(|&place| W::point(place))), time, at_end)
                .unwrap();
            match rng.u8(..5) {
                0 => reservations.release(id).unwrap(),
                _ => kept.push((path, time, at_end)),
            }
        }
        let obstacles = Vec::from_iter(kept.iter().map(|(path, start, at_end)| {
            move |time: u32| {
                let last = path.last().filter(|_| *at_end == AtEnd::Stay);
                path.get(time.checked_sub(*start)? as usize).or(last).copied()
            }
        }));
        world.edit(rng);
        let (floor, ends @ [from, to]) = (world.floor(), [pick(rng, &places), pick(rng, &places)]);
        let (start, at_end) = (rng.u32(..6), pick(rng, &[AtEnd::Stay, AtEnd::Leave]));
        let plan =
            reservations.path(world.map(), W::point(from), W::point(to), start, at_end).unwrap();

        let can_stay = |&time: &u32| {
            at_end == AtEnd::Leave
                || (time..END).all(|time| floor.is_clear(&obstacles, [to, to], time))
        };
        let arrival =
            floor.arrival_times(&obstacles, ends, [start, END]).into_iter().find(can_stay);
        assert_eq!(
            (plan.cost(), plan.is_no_path()),
            (arrival.map(|time| u64::from(time - start)), arrival.is_none())
        );
        let Some(path) = W::paths(&plan).map(|mut paths| paths.remove(0)) else { return };
        assert_eq!([path[0], path[path.len() - 1]], ends);
        for (step, time) in path.windows(2).zip(start..) {
            floor.check_step(&step[..1], &step[1..]).unwrap();
            assert!(floor.is_clear(&obstacles, [step[0], step[1]], time));
        }
        waited += usize::from(path.windows(2).any(|step| step[0] == step[1]));
    });
    assert!(waited >= 15, "{waited}");
}

#[test]
fn arrivals_on_cells_are_the_earliest() {
    agrees_with_the_oracle::<Cells>();
}

#[test]
fn arrivals_on_graphs_are_the_earliest() {
    agrees_with_the_oracle::<Nodes>();
}
