//! Paths among walls and costs.

use wayfare::{Grid, Passage, Reason};
use wayfare_testkit::{Rng, for_seeds, pick};
use wayfare_vehicle::{Drive, Trip, Vehicle};

use crate::common::{check, run, with_driver};

fn random_yard(rng: &mut Rng) -> Grid {
    let mut grid = Grid::from_walls(70, 45, |_| false).unwrap();
    for _ in 0..rng.u8(4..16) {
        let ([x, y], [width, height]) =
            ([rng.i32(0..70), rng.i32(0..45)], pick(rng, &[[1, 1], [1, 14], [14, 1], [6, 5]]));
        let cells = (0..width * height).map(|i| [(x + i % width).min(69), (y + i / width).min(44)]);
        grid.set_all(&Vec::from_iter(cells), pick(rng, &['#', '#', '#', '4'])).unwrap();
    }
    grid
}

fn random_vehicle(rng: &mut Rng) -> (Vehicle, f64) {
    let radius = pick(rng, &[0.0, 0.6, 2.5, 4.0]);
    let vehicle =
        Vehicle::new(radius).reverse(rng.u8(..3) > 0).reverse_penalty(pick(rng, &[1.0, 2.0]));
    let fork = [
        [-1.5, -1.5],
        [3.0, -1.5],
        [3.0, -1.0],
        [1.0, -1.0],
        [1.0, 1.0],
        [3.0, 1.0],
        [3.0, 1.5],
        [-1.5, 1.5],
    ];
    let vehicle = match rng.u8(..5) {
        0 => vehicle,
        1 => vehicle.rectangle(4.0, 2.0),
        2 => vehicle.rectangle(11.0, 10.0),
        3 => vehicle.polygon(&[[0.0, 1.0], [4.0, 0.0], [0.0, -1.0]]),
        _ => vehicle.polygon(&fork),
    };
    (vehicle.reversal_penalty(pick(rng, &[0.0, 3.0])), radius)
}

#[test]
fn paths_keep_the_radius_and_clear_the_walls() {
    let (mut found, mut searched) = (0, 0);
    for_seeds(150, |rng| {
        let (grid, (vehicle, radius)) = (random_yard(rng), random_vehicle(rng));
        let fits = |pose| with_driver(&grid, &vehicle, radius, |driver| driver.fits(pose));
        let [from, to] = [(); 2].map(|()| {
            let poses =
                std::iter::repeat_with(|| [70.0 * rng.f64(), 45.0 * rng.f64(), 360.0 * rng.f64()]);
            poses.take(8).reduce(|kept, pose| if fits(kept) { kept } else { pose }).unwrap()
        });
        let route = run(&grid, &vehicle, &Trip::new(from, to).max_expansions(15_000));
        assert_eq!(route.reason() == Some(Reason::StartBlocked), !fits(from));
        assert_eq!(route.reason() == Some(Reason::GoalBlocked), fits(from) && !fits(to));
        if let Some(path) = route.path() {
            check(&grid, &vehicle, radius, &route, from);
            assert_eq!(path.last(), Some(&to));
            (found, searched) = (found + 1, searched + usize::from(route.stats().expanded > 0));
        }
    });
    assert!(found >= 100 && searched >= 80, "{found} {searched}");
}

/// A vehicle that has driven at random shows that there is a path, and how short one can be.
#[test]
fn a_goal_that_was_driven_to_is_found_and_bounded_truly() {
    let mut missed = 0;
    for_seeds(60, |rng| {
        let (grid, (vehicle, _)) = (random_yard(rng), random_vehicle(rng));
        let vehicle = Vehicle::new(3.0).polygon(vehicle.footprint()).reverse(true).cost('4', 1.0);
        let from = [35.0, 22.0, 360.0 * rng.f64()];
        let (mut to, mut length) = (from, 0.0);
        for _ in 0..60 {
            let (step, turn) =
                (pick(rng, &[0.5, 0.5, -0.5]), pick(rng, &[0.0, 0.0, 9.0_f64, -9.0]));
            for _ in 0..8 {
                let (sin, cos) = (to[2] + turn / 2.0).to_radians().sin_cos();
                let next = [to[0] + step * cos, to[1] + step * sin, to[2] + turn];
                if with_driver(&grid, &vehicle, 3.0, |driver| driver.check(&[to, next]).is_ok()) {
                    (to, length) = (next, length + 0.501);
                }
            }
        }
        let route = run(&grid, &vehicle, &Trip::new(from, to).max_expansions(100_000));
        if length > 0.0 {
            assert!(route.lower_bound().unwrap() <= length);
            missed += usize::from(route.is_incomplete());
        }
    });
    assert!(missed <= 2, "{missed}");
}

#[test]
fn a_car_parks_in_a_short_gap() {
    let grid = Grid::from_walls(120, 50, |[x, y]| y < 12 && !(45..76).contains(&x)).unwrap();
    let (car, from) = (Vehicle::new(25.0).rectangle(22.0, 9.0).reverse(true), [20.0, 22.0, 0.0]);
    let route = car.drive(&grid, from, [60.5, 6.5, 0.0]).unwrap();
    assert!(!check(&grid, &car, 25.0, &route, from).reversals.is_empty());
}

#[test]
fn a_corridor_of_the_same_width_can_be_driven() {
    let grid =
        Grid::from_walls(60, 30, |[x, y]| (25..40).contains(&x) && !(14..16).contains(&y)).unwrap();
    let (cart, from) = (Vehicle::new(4.0).rectangle(4.0, 2.0), [5.0, 15.0, 0.0]);
    check(&grid, &cart, 4.0, &cart.drive(&grid, from, [52.0, 25.0, 90.0]).unwrap(), from);
    let (slim, from) = (Vehicle::new(4.0).rectangle(4.0, 1.6), [5.3, 4.7, 33.0]);
    check(&grid, &slim, 4.0, &slim.drive(&grid, from, [52.0, 25.0, 90.0]).unwrap(), from);
}

#[test]
fn a_detour_is_nearly_as_short_as_a_taut_string() {
    let grid = Grid::from_walls(200, 120, |[x, y]| (99..101).contains(&x) && y < 80).unwrap();
    let (from, to) = ([19.0, 20.0, 36.87], [181.0, 20.0, -36.87]);
    let length = Vehicle::new(4.0).drive(&grid, from, to).unwrap().length().unwrap();
    assert!((202.0..203.0).contains(&length), "{length}");
}

#[test]
fn mud_is_avoided_when_that_pays() {
    let grid =
        Grid::from_chars(60, 40, |[x, y]| if (20..40).contains(&x) && y < 25 { 'm' } else { '.' })
            .unwrap();
    let across = |mud| {
        Vehicle::new(3.0).cost('m', mud).drive(&grid, [5.0, 15.0, 0.0], [55.0, 15.0, 0.0]).unwrap()
    };
    let [light, heavy] = [1.1, 5.0].map(across);
    assert!((light.cost().unwrap() - 52.0).abs() < 0.1 && light.length().unwrap() < 50.1);
    assert!((55.0..58.0).contains(&heavy.cost().unwrap()), "{:?}", heavy.cost());
}

#[test]
fn every_cell_is_paid_for_the_length_in_it() {
    for_seeds(20, |rng| {
        let costs = Vec::from_iter((0..400).map(|_| pick(rng, &[1.0, 1.0, 3.0, 100.0])));
        let grid = Grid::from_costs(20, 20, |[x, y]| costs[(20 * y + x) as usize]).unwrap();
        let route = Vehicle::new(2.0).drive(&grid, [2.6, 3.5, 10.0], [16.3, 15.2, 90.0]).unwrap();
        let sampled = route.path().unwrap().windows(2).flat_map(|ends| {
            let [dx, dy] = [0, 1].map(|axis| (ends[1][axis] - ends[0][axis]) / 2000.0);
            let cell = move |nth: f64| {
                [ends[0][0] + (nth + 0.5) * dx, ends[0][1] + (nth + 0.5) * dy].map(|at| at as i32)
            };
            (0..2000).map(move |nth| (cell(nth.into()), dx.hypot(dy)))
        });
        let paid: f64 = sampled.map(|(cell, length)| grid.cost(cell).unwrap() * length).sum();
        assert!(
            (route.cost().unwrap() / paid - 1.0).abs() < 0.005,
            "{:?} for {paid}",
            route.cost()
        );
    });
}

#[test]
fn a_pose_may_be_on_the_edge_of_a_wall() {
    let mut grid = Grid::from_walls(30, 20, |[x, y]| x == 15 && y < 12).unwrap();
    let route = Vehicle::new(1.0).drive(&grid, [0.0, 0.0, 45.0], [5.0, 5.0, 45.0]).unwrap();
    assert!((route.cost().unwrap() - 50_f64.sqrt()).abs() < 1e-6);

    (0..20).for_each(|y| grid.set_passage([4, y], [5, y], Passage::Closed).unwrap());
    let cart = Vehicle::new(2.0).polygon(&[[0.0, -0.4], [2.0, -0.4], [2.0, 0.4], [0.0, 0.4]]);
    let from = [5.0, 2.5, 0.0];
    check(&grid, &cart, 2.0, &cart.drive(&grid, from, [23.0, 6.0, 0.0]).unwrap(), from);
}

#[test]
fn thin_walls_are_driven_round() {
    let mut grid = Grid::from_walls(40, 30, |_| false).unwrap();
    (0..22).for_each(|y| grid.set_passage([19, y], [20, y], Passage::Closed).unwrap());
    (20..30).for_each(|x| grid.set_passage([x, 21], [x, 22], Passage::OneWay).unwrap());
    for vehicle in [
        Vehicle::new(2.0),
        Vehicle::new(2.0).rectangle(3.0, 2.0),
        Vehicle::new(2.0).rectangle(5.0, 5.0),
    ] {
        let route = vehicle.drive(&grid, [10.0, 5.0, 90.0], [25.0, 5.0, 270.0]).unwrap();
        let path = route.path().unwrap();
        assert!(
            path.windows(2)
                .all(|ends| (ends[0][0] < 20.0) == (ends[1][0] < 20.0) || ends[0][1] > 21.0)
        );
        assert!(path.iter().any(|pose| pose[0] >= 30.0));
    }
}

#[test]
fn a_path_may_end_within_a_tolerance() {
    let grid =
        Grid::from_walls(60, 40, |[x, y]| (40..44).contains(&x) && (18..22).contains(&y)).unwrap();
    let (car, from, to) =
        (Vehicle::new(4.0).rectangle(4.0, 2.0), [5.0, 20.0, 0.0], [42.0, 20.0, 90.0]);
    let route = run(&grid, &car, &Trip::new(from, to).within(5.0).within_degrees(10.0));
    check(&grid, &car, 4.0, &route, from);
    let [x, y, degrees] = *route.path().unwrap().last().unwrap();
    assert!((x - 42.0).hypot(y - 20.0) <= 5.0 + 1e-6 && (degrees - 90.0).abs() <= 10.0 + 1e-6);

    let any_heading = run(&grid, &car, &Trip::new(from, [30.0, 20.0, 180.0]).within_degrees(180.0));
    assert!((any_heading.length().unwrap() - 25.0).abs() < 1e-6);
}

#[test]
fn slices_give_the_same_route() {
    for_seeds(12, |rng| {
        let (grid, (vehicle, _)) = (random_yard(rng), random_vehicle(rng));
        let trip = Trip::new([8.0, 8.0, 0.0], [60.0, 36.0, 180.0]).max_expansions(5000);
        let (mut drive, mut work) = (Drive::new(&grid, &vehicle, &trip).unwrap(), None);
        while drive.step(3000).is_pending() {
            let now = drive.route().stats().work;
            assert!(work.replace(now).is_none_or(|before| now - before < 9000));
        }
        assert_eq!(drive.route(), run(&grid, &vehicle, &trip));
    });
}
