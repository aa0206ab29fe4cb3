//! What is said when there is no path, and bad input.

use wayfare::{ErrorKind, Grid, Reason};
use wayfare_vehicle::{Drive, Trip, Vehicle};

use crate::common::run;

fn wall_with_a_gap(gap: i32) -> Grid {
    Grid::from_walls(80, 50, |[x, y]| x == 40 && !(20..20 + gap).contains(&y)).unwrap()
}

const FROM: [f64; 3] = [15.0, 25.0, 0.0];
const TO: [f64; 3] = [65.0, 30.0, 0.0];

#[test]
fn no_path_is_said_when_the_body_cannot_get_through() {
    for (gap, vehicle) in [(0, Vehicle::new(3.0)), (4, Vehicle::new(3.0).rectangle(14.0, 12.0))] {
        let route = vehicle.drive(&wall_with_a_gap(gap), FROM, TO).unwrap();
        assert_eq!(
            (route.is_no_path(), route.reason(), route.lower_bound()),
            (true, Some(Reason::Unreachable), None)
        );
    }
    let diagonal = Grid::from_walls(80, 50, |[x, y]| x == y + 20).unwrap();
    assert!(Vehicle::new(1.0).drive(&diagonal, FROM, TO).unwrap().is_no_path());
}

#[test]
fn a_search_that_finds_nothing_proves_nothing() {
    let lane = Grid::from_walls(30, 4, |_| false).unwrap();
    let route = Vehicle::new(5.0)
        .rectangle(4.0, 2.0)
        .drive(&lane, [20.0, 2.0, 0.0], [5.0, 2.0, 180.0])
        .unwrap();
    assert_eq!((route.is_incomplete(), route.reason()), (true, Some(Reason::Inconclusive)));
    assert!(route.lower_bound().unwrap() >= 15.0);
}

#[test]
fn budgets_are_kept() {
    let (grid, car) = (wall_with_a_gap(3), Vehicle::new(3.0).rectangle(4.0, 2.0));
    let route = run(&grid, &car, &Trip::new(FROM, TO).max_expansions(3));
    assert_eq!((route.reason(), route.stats().expanded), (Some(Reason::MaxExpansions), 3));
    assert_eq!(
        run(&grid, &car, &Trip::new(FROM, TO).max_memory(1000)).reason(),
        Some(Reason::MaxMemory)
    );
    assert!(run(&grid, &car, &Trip::new(FROM, TO)).path().is_some());
}

#[test]
fn bad_input_says_what_to_do() {
    let (grid, car) = (wall_with_a_gap(3), Vehicle::new(3.0));
    for (vehicle, words) in [
        (Vehicle::new(-1.0), "turning_radius cannot be -1"),
        (Vehicle::new(1e9), "turning_radius is out of range"),
        (car.clone().rectangle(3.0, f64::NAN), "has no area"),
        (car.clone().rectangle(3.0, f64::INFINITY), "not finite"),
        (
            car.clone().polygon(&[[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 2.0]]),
            "crosses itself",
        ),
        (car.clone().polygon(&[[1.0, 1.0], [3.0, 1.0], [1.0, 3.0]]), "does not contain 0,0"),
        (car.clone().reverse_penalty(0.5), "reverse_penalty cannot be 0.5"),
        (car.clone().reversal_penalty(f64::NAN), "reversal_penalty cannot be NaN"),
    ] {
        let error = vehicle.drive(&grid, FROM, TO).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    assert_eq!(
        car.drive(&grid, FROM, [81.0, 0.0, 0.0]).unwrap_err().kind(),
        ErrorKind::OutOfBounds
    );
    assert!(car.drive(&grid, [1.0, 1.0, f64::NAN], TO).is_err());
    assert!(Drive::new(&grid, &car, &Trip::new(FROM, TO).within(-1.0)).is_err());
}
