//! With nothing in the way, a path is the shortest curve.

use wayfare::{Grid, Quality};
use wayfare_testkit::vehicle::{dubins_length, reeds_shepp_length};
use wayfare_testkit::{for_seeds, pick};
use wayfare_vehicle::Vehicle;

use crate::common::check;

#[test]
fn lengths_are_those_of_dubins_and_of_reeds_and_shepp() {
    let grid = Grid::from_walls(200, 200, |_| false).unwrap();
    for_seeds(1500, |rng| {
        let (radius, spread, reverses) =
            (pick(rng, &[0.7, 3.0, 12.0]), pick(rng, &[1.0, 3.0, 7.0]), rng.bool());
        let [from, to] = [(); 2]
            .map(|()| [rng.f64(), rng.f64()].map(|at| 100.0 + (at - 0.5) * spread * radius))
            .map(|[x, y]| [x, y, 720.0 * rng.f64() - 360.0]);
        let vehicle = Vehicle::new(radius).reverse(reverses);
        let route = vehicle.drive(&grid, from, to).unwrap();
        let shortest = if reverses { reeds_shepp_length } else { dubins_length }(from, to, radius);
        assert!(
            (route.cost().unwrap() - shortest).abs() < 1e-7,
            "{:?} for {shortest}",
            route.cost()
        );
        assert_eq!(
            (route.quality(), route.path().unwrap().last()),
            (Some(Quality::Exact), Some(&to))
        );
        assert!(check(&grid, &vehicle, radius, &route, from).lengths[1] == 0.0 || reverses);
    });
}

#[test]
fn poses_in_line_or_on_one_circle_make_no_loop() {
    let grid = Grid::from_walls(60, 60, |_| false).unwrap();
    let quarter = 2.5 * std::f64::consts::PI;
    for degrees in (0..360).step_by(15).map(f64::from) {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let cases = [
            ([0.0, 0.0, 0.0], 0.0),
            ([9.0, 0.0, 0.0], 9.0),
            ([5.0, 5.0, 90.0], quarter),
            ([0.0, -10.0, 180.0], 2.0 * quarter),
            ([10.0, 10.0, 0.0], 2.0 * quarter),
            ([8.0, 5.0, 90.0], 3.0 + quarter),
        ];
        for ([x, y, turn], length) in cases {
            let (from, to) = (
                [30.0, 30.0, degrees],
                [30.0 + x * cos - y * sin, 30.0 + x * sin + y * cos, degrees + turn],
            );
            let route = Vehicle::new(5.0).drive(&grid, from, to).unwrap();
            assert!(
                (route.length().unwrap() - length).abs() < 1e-6,
                "{to:?}: {:?}",
                route.length()
            );
            check(&grid, &Vehicle::new(5.0), 5.0, &route, from);
        }
    }
}

#[test]
fn penalties_choose_between_reversing_and_turning_round() {
    let grid = Grid::from_walls(60, 60, |_| false).unwrap();
    let (car, from) = (Vehicle::new(3.0).reverse(true), [30.0, 30.0, 0.0]);
    let behind = |car: Vehicle| car.drive(&grid, from, [20.0, 30.0, 0.0]).unwrap();
    let (cheap, dear) =
        (behind(car.clone().reverse_penalty(1.5)), behind(car.clone().reverse_penalty(9.0)));
    assert!(cheap.starts_in_reverse() && (cheap.cost().unwrap() - 15.0).abs() < 1e-6);
    assert!(dear.cost().unwrap() <= dubins_length(from, [20.0, 30.0, 0.0], 3.0) + 1e-6);

    let beside = |car: Vehicle| car.drive(&grid, from, [30.0, 31.0, 0.0]).unwrap();
    let routes = [0.0, 0.5, 50.0].map(|penalty| beside(car.clone().reversal_penalty(penalty)));
    assert_eq!(routes.each_ref().map(|route| route.reversals().len()), [2, 1, 0]);
    assert!((routes[1].cost().unwrap() - routes[1].length().unwrap() - 0.5).abs() < 1e-6);
}

#[test]
fn a_tank_turns_on_the_spot() {
    let grid = Grid::from_walls(20, 20, |_| false).unwrap();
    let (tank, from) = (Vehicle::new(0.0).rectangle(3.0, 2.0), [5.0, 5.0, 180.0]);
    let route = tank.drive(&grid, from, [8.0, 9.0, 0.0]).unwrap();
    assert!((check(&grid, &tank, 0.0, &route, from).lengths[0] - 5.0).abs() < 0.05);
    assert_eq!(tank.drive(&grid, from, [5.0, 5.0, 90.0]).unwrap().quality(), Some(Quality::Exact));
}
