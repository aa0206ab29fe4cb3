//! Checks a route with the validator.

use wayfare::Grid;
use wayfare_testkit::vehicle::{Driver, Measures, Pose};
use wayfare_vehicle::{Drive, Route, Trip, Vehicle};

pub fn run(grid: &Grid, vehicle: &Vehicle, trip: &Trip) -> Route {
    let mut drive = Drive::new(grid, vehicle, trip).unwrap();
    assert!(drive.step(u64::MAX).is_ready());
    drive.route()
}

pub fn with_driver<T>(
    grid: &Grid,
    vehicle: &Vehicle,
    radius: f64,
    work: impl FnOnce(Driver) -> T,
) -> T {
    let is_wall = |cell| !grid.cost(cell).is_some_and(f64::is_finite);
    work(Driver { is_wall: &is_wall, footprint: vehicle.footprint(), radius })
}

/// Validates a route that was found, and checks what it says of itself.
pub fn check(grid: &Grid, vehicle: &Vehicle, radius: f64, route: &Route, from: Pose) -> Measures {
    let path = route.path().unwrap_or_else(|| panic!("no path: {:?}", route.reason()));
    let measures = with_driver(grid, vehicle, radius, |driver| driver.check(path)).unwrap();
    assert_eq!((path[0], route.reversals()), (from, &measures.reversals[..]));
    assert!((measures.lengths[0] + measures.lengths[1] - route.length().unwrap()).abs() < 1e-6);
    assert!(route.lower_bound() <= route.cost());
    measures
}
