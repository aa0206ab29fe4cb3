//! Vehicles on any grid of squares, in the units that their user gave.

pub mod drive;
pub mod route;

use wayfare::ErrorKind;
use wayfare_formats::Map;
use wayfare_vehicle::Vehicle;

use crate::crowd::Frame;
use crate::{Error, Options};

/// A [`Vehicle`], with its lengths in the map's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VehicleSettings {
    /// The tightest circle that it follows. With 0 it turns on the spot.
    pub turning_radius: f64,
    /// Its corners at the pose 0, 0, 0. There are none for a point.
    pub footprint: Vec<[f64; 2]>,
    /// Whether it may drive in reverse.
    pub reverse: bool,
    /// The factor on the cost of driving in reverse.
    pub reverse_penalty: f64,
    /// The cost of each change between forward and reverse.
    pub reversal_penalty: f64,
    /// How far its last heading may be from the goal's. The option `within` is the same for its place.
    pub within_degrees: f64,
}

impl VehicleSettings {
    /// A point that drives forward to the very pose.
    pub fn new(turning_radius: f64) -> Self {
        let footprint = Vec::new();
        Self {
            turning_radius,
            footprint,
            reverse: false,
            reverse_penalty: 1.0,
            reversal_penalty: 0.0,
            within_degrees: 0.0,
        }
    }

    /// Sets the footprint from two numbers, a length and a width, or from the x and y of three or more corners.
    /// With none, it is a point.
    pub fn set_footprint(&mut self, numbers: &[f64]) -> Result<(), Error> {
        self.footprint = match (numbers, numbers.as_chunks()) {
            (&[length, width], _) => {
                Vehicle::new(0.0).rectangle(length, width).footprint().to_vec()
            }
            (_, (corners @ ([] | [_, _, _, ..]), [])) => corners.to_vec(),
            _ => {
                let message = format!(
                    "footprint cannot be {} numbers; give a length and a width, or the x and y of three or more corners",
                    numbers.len()
                );
                return Err(Error::new(ErrorKind::InvalidOption, message));
            }
        };
        Ok(())
    }

    /// The same vehicle with its lengths multiplied by this, and its footprint mirrored by a `side` of -1.
    fn scaled(&self, scale: f64, side: f64) -> Vehicle {
        let corners =
            Vec::from_iter(self.footprint.iter().map(|[x, y]| [x * scale, side * y * scale]));
        let vehicle =
            Vehicle::new(self.turning_radius * scale).polygon(&corners).reverse(self.reverse);
        vehicle
            .reverse_penalty(self.reverse_penalty)
            .reversal_penalty(self.reversal_penalty * scale)
    }

    fn vehicle(&self, map: &Map, frame: Frame, options: &Options) -> Result<Vehicle, Error> {
        // An error should quote the user's own numbers.
        self.scaled(1.0, 1.0).check()?;
        options.warn_of_absent_classes(map);
        let vehicle =
            self.scaled(1.0 / frame.scale(), if frame.is_mirrored() { -1.0 } else { 1.0 });
        Ok(options
            .costs(map)?
            .into_iter()
            .fold(vehicle, |vehicle, (class, cost)| vehicle.cost(class, cost)))
    }
}
