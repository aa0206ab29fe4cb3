//! What drives.

use wayfare::{Error, ErrorKind, Grid, Profile};

use crate::footprint::{Footprint, rectangle};
use crate::{Drive, Route, Trip};

/// The largest turning radius, in cells.
const MAX_RADIUS: f64 = 1e5;

/// How a vehicle turns, its outline, and what it pays. Lengths are in cells.
///
/// ```
/// use wayfare_vehicle::Vehicle;
///
/// let forklift = Vehicle::new(4.0).rectangle(6.0, 3.0).reverse(true).reverse_penalty(1.5);
/// let tank = Vehicle::new(0.0).polygon(&[[3.0, 0.0], [-2.0, 2.0], [-2.0, -2.0]]).cost('w', 4.0);
/// assert!(forklift.check().is_ok() && tank.check().is_ok());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Vehicle {
    pub(crate) turning_radius: f64,
    pub(crate) corners: Vec<[f64; 2]>,
    pub(crate) reverses: bool,
    pub(crate) reverse_penalty: f64,
    pub(crate) reversal_penalty: f64,
    pub(crate) profile: Profile,
}

/// Fails unless a value is finite and at least `least`.
pub fn check_number(name: &str, value: f64, least: f64) -> Result<(), Error> {
    if (least..=1e15).contains(&value) {
        return Ok(());
    }
    let value = if value.abs() > 1e15 { format!("{value:e}") } else { value.to_string() };
    Err(Error::new(
        ErrorKind::InvalidOption,
        format!("{name} cannot be {value}; use a finite number from {least} up"),
    ))
}

impl Vehicle {
    /// A point that drives forward, and turns no tighter than this. With a radius of 0, it turns on the spot.
    pub fn new(turning_radius: f64) -> Self {
        let (corners, profile) = Default::default();
        Self {
            turning_radius,
            corners,
            reverses: false,
            reverse_penalty: 1.0,
            reversal_penalty: 0.0,
            profile,
        }
    }

    /// Makes the footprint a rectangle that is centred on the pose. Its length is along the heading.
    pub fn rectangle(self, length: f64, width: f64) -> Self {
        Self { corners: rectangle(length.max(0.0), width.max(0.0)), ..self }
    }

    /// Makes the footprint a polygon of up to 64 corners, as it lies at the pose 0, 0, 0. It must contain that point.
    pub fn polygon(self, corners: &[[f64; 2]]) -> Self {
        Self { corners: corners.to_vec(), ..self }
    }

    /// Whether it may drive in reverse.
    pub fn reverse(self, reverses: bool) -> Self {
        Self { reverses, ..self }
    }

    /// The factor on the cost of driving in reverse: 1, the default, or more.
    pub fn reverse_penalty(self, reverse_penalty: f64) -> Self {
        Self { reverse_penalty, ..self }
    }

    /// The cost of each change between forward and reverse. The default is 0.
    pub fn reversal_penalty(self, reversal_penalty: f64) -> Self {
        Self { reversal_penalty, ..self }
    }

    /// What a terrain class costs this vehicle, as for [`Query::cost`](wayfare::Query::cost).
    pub fn cost(mut self, class: char, cost: f64) -> Self {
        self.profile.set(class, cost);
        self
    }

    /// The corners of the footprint at the pose 0, 0, 0. There are none for a point.
    pub fn footprint(&self) -> &[[f64; 2]] {
        &self.corners
    }

    /// Checks the values. Every search does this first.
    pub fn check(&self) -> Result<(), Error> {
        check_number("turning_radius", self.turning_radius, 0.0)?;
        if self.turning_radius > MAX_RADIUS
            || (f64::MIN_POSITIVE..1e-3).contains(&self.turning_radius)
        {
            let message = format!(
                "turning_radius is out of range; use 0, or from 0.001 to {MAX_RADIUS} cells"
            );
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        check_number("reverse_penalty", self.reverse_penalty, 1.0)?;
        check_number("reversal_penalty", self.reversal_penalty, 0.0)?;
        self.profile.check()?;
        Footprint::new(&self.corners).map(drop)
    }

    /// Finds a path from one pose to another. A pose is x, y and a heading in degrees from +x toward +y.
    /// See [`Drive`] for tolerances, budgets and slices.
    pub fn drive(&self, grid: &Grid, from: [f64; 3], to: [f64; 3]) -> Result<Route, Error> {
        let mut drive = Drive::new(grid, self, &Trip::new(from, to))?;
        _ = drive.step(u64::MAX);
        Ok(drive.route())
    }
}
