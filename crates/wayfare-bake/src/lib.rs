//! Makes [`wayfare`] navmeshes: [`Bake`] from a level's triangles, [`LiveLevel`] to rebake one as it changes, and [`Outline`] from polygons
//! in the plane.

mod level;
mod outline;

use wayfare::{Error, ErrorKind};

pub use level::{Bake, Geometry, LiveLevel, Rebake, Surface, evident_up};
pub use outline::Outline;

/// Beyond this, `f64` has too little precision for small fractions of a unit.
const MAX_COORDINATE: f64 = 1e12;

fn is_coordinate(number: &f64) -> bool {
    number.abs() <= MAX_COORDINATE
}

fn bad_input(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadInput, message)
}

/// Refuses a setting unless it is `valid`. `range` describes the valid values.
fn require(name: &str, value: f64, valid: bool, range: &str) -> Result<(), Error> {
    if valid && is_coordinate(&value) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::InvalidOption, format!("{name} is {value:?}; use {range}")))
}

/// Runs the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/baking.md")]
#[doc = include_str!("../../../docs/live-levels.md")]
struct Docs;
