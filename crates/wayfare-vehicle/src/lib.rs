//! Paths that a car, a forklift or a tank can drive, on a wayfare grid.
//!
//! ```
//! use wayfare::{Grid, Quality};
//! use wayfare_vehicle::Vehicle;
//!
//! let yard = Grid::from_walls(40, 30, |_| false)?;
//! let car = Vehicle::new(5.0).rectangle(4.0, 2.0);
//! // A pose is x, y and a heading in degrees. This is a U-turn.
//! let route = car.drive(&yard, [20.0, 10.0, 0.0], [20.0, 20.0, 180.0])?;
//! assert!((route.length().unwrap() - 5.0 * std::f64::consts::PI).abs() < 1e-9);
//! assert_eq!(route.quality(), Some(Quality::Exact));
//! # Ok::<(), wayfare::Error>(())
//! ```
//!
//! [`Vehicle`] describes what drives. [`Drive`] searches in slices, for a [`Trip`] with tolerances and budgets.

mod clearance;
mod drive;
mod footprint;
mod guide;
mod hybrid;
mod model;
mod motion;
mod route;
mod smoothing;
mod steering;
mod trip;
mod vehicle;
mod walls;

pub use drive::Drive;
pub use route::Route;
pub use trip::Trip;
pub use vehicle::Vehicle;

/// Runs the examples of the guide.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/vehicles.md")]
struct Docs;
