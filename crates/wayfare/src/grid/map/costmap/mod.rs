//! The settings of a costmap, and Nav2's rules that turn them into values and costs.

mod codec;
mod distances;

use std::sync::Arc;

pub(super) use self::distances::for_each_distance;
use crate::error::Error;

/// How [`Grid::with_costmap`](crate::Grid::with_costmap) prices the cells near walls and under masks.
/// The names, the defaults and the arithmetic are Nav2's.
///
/// Each cell gets a *value* from 0 to 255. Above 252 it is a wall. Otherwise its own cost is multiplied
/// by `1 + cost_travel_multiplier * value / 252`, and divided by the share of full speed that it allows.
///
/// A mask has an occupancy for each cell, row by row from the top: 0 to 100, or 255 for unknown.
#[derive(Clone, Debug, PartialEq)]
pub struct Costmap {
    /// The side of a cell, in the unit of the other lengths. The default is 1.
    pub resolution: f64,
    /// Cells this near to a wall are walls. With an `inflation_radius` it is measured between the
    /// centres of cells, and without one as for [`Grid::inflate`](crate::Grid::inflate).
    pub inscribed_radius: f64,
    /// Cells up to this far from a wall cost more. It is rounded up to whole cells. The default, 0, is none.
    pub inflation_radius: f64,
    /// The rate of the exponential decay beyond the inscribed radius. The default is 10.
    pub cost_scaling_factor: f64,
    /// What a value of 252 adds to a cost of 1. The default is 1.
    pub cost_travel_multiplier: f64,
    /// The [label](crate::Grid::with_labels) of the walls that are only unknown ground.
    pub unknown: Option<char>,
    /// Whether the `inflation_radius` takes unknown ground for an obstacle. By default it does not.
    pub inflate_around_unknown: bool,
    /// A keep-out mask. An occupancy of 100 is a wall, and a lower one is that percentage of the value 254.
    pub keepout: Option<Arc<[u8]>>,
    /// A speed mask. An occupancy above 0 allows `speed_base + speed_multiplier * occupancy` percent of
    /// full speed. A result that is 0 or less, or above 100, is no limit.
    pub speed_mask: Option<Arc<[u8]>>,
    /// See `speed_mask`. The default is 100.
    pub speed_base: f64,
    /// See `speed_mask`. The default is -1.
    pub speed_multiplier: f64,
}

impl Default for Costmap {
    fn default() -> Self {
        Self {
            resolution: 1.0,
            inscribed_radius: 0.0,
            inflation_radius: 0.0,
            cost_scaling_factor: 10.0,
            cost_travel_multiplier: 1.0,
            unknown: None,
            inflate_around_unknown: false,
            keepout: None,
            speed_mask: None,
            speed_base: 100.0,
            speed_multiplier: -1.0,
        }
    }
}

/// The highest value of a cell that can be entered.
const MAX_FREE: f64 = 252.0;

impl Costmap {
    /// The value of a cell within the inscribed radius of an obstacle.
    pub const INSCRIBED: u8 = 253;
    /// The value of an obstacle.
    pub const LETHAL: u8 = 254;
    /// The value of unknown ground, and the occupancy of a cell that a mask says nothing of.
    pub const UNKNOWN: u8 = 255;

    /// Whether it does more than grow the walls: it has an `inflation_radius` or a mask.
    pub fn is_graded(&self) -> bool {
        self.has_falloff() || self.keepout.is_some() || self.speed_mask.is_some()
    }

    pub(super) fn has_falloff(&self) -> bool {
        self.inflation_radius > 0.0
    }

    pub(super) fn inscribed_cells(&self) -> f64 {
        (self.inscribed_radius / self.resolution).min(f64::MAX)
    }

    /// The most columns or rows between a wall and a cell that it affects.
    pub(super) fn reach(&self) -> i32 {
        match self.has_falloff() {
            true => (self.inflation_radius / self.resolution).ceil() as i32,
            false => (self.inscribed_cells() + 0.5) as i32,
        }
    }

    pub(super) fn is_unknown(&self, label: Option<u8>) -> bool {
        label.is_some() && label.map(char::from) == self.unknown
    }

    /// The value of a cell whose centre is this many cells from that of the nearest obstacle, within the reach.
    pub(super) fn value_at_distance(&self, cells: f64) -> u8 {
        let beyond = cells * self.resolution - self.inscribed_radius;
        match cells {
            0.0 => Self::LETHAL,
            _ if beyond <= 0.0 => Self::INSCRIBED,
            _ => (MAX_FREE * (-self.cost_scaling_factor * beyond).exp()) as u8,
        }
    }

    /// The value that the keep-out mask gives to the cell with this id.
    pub(super) fn keepout_value(&self, id: usize) -> u8 {
        occupancy(&self.keepout, id)
            .map_or(0, |percent| (percent * f64::from(Self::LETHAL) / 100.0).round() as u8)
    }

    /// What the own cost of the free cell with this id and this value is multiplied by.
    pub(super) fn cost_factor(&self, id: usize, value: u8) -> f64 {
        let speed = occupancy(&self.speed_mask, id)
            .map(|percent| self.speed_base + self.speed_multiplier * percent)
            .filter(|&limit| limit > 0.0 && limit <= 100.0);
        (1.0 + self.cost_travel_multiplier * (f64::from(value) / MAX_FREE))
            * speed.map_or(1.0, |limit| 100.0 / limit)
    }

    /// Refuses settings that a grid of this size cannot have.
    pub(super) fn check(&self, width: usize, height: usize) -> Result<(), Error> {
        let numbers = [
            ("resolution", self.resolution, f64::MIN_POSITIVE, "a length above 0"),
            ("inflate", self.inscribed_radius, 0.0, "a radius of 0 or more"),
            ("inflation_radius", self.inflation_radius, 0.0, "a radius of 0 or more"),
            ("cost_scaling_factor", self.cost_scaling_factor, 0.0, "a number of 0 or more"),
            ("cost_travel_multiplier", self.cost_travel_multiplier, 0.0, "a number of 0 or more"),
            ("speed_base", self.speed_base, f64::MIN, "a finite number"),
            ("speed_multiplier", self.speed_multiplier, f64::MIN, "a finite number"),
        ];
        for (name, number, least, fix) in numbers {
            if !(number >= least && number.is_finite()) {
                return Err(Error::invalid_option(format!("{name} cannot be {number}; use {fix}")));
            }
        }
        if self.has_falloff() && self.inflation_radius < self.inscribed_radius {
            return Err(Error::invalid_option(format!(
                "inflation_radius is {}, less than the inscribed radius of {}; both are measured from the wall, so raise it",
                self.inflation_radius, self.inscribed_radius
            )));
        }
        check_mask("keepout", self.keepout.as_deref(), width, height)?;
        check_mask("speed_mask", self.speed_mask.as_deref(), width, height)
    }
}

/// A mask's occupancy of a cell, unless that is free or unknown.
fn occupancy(mask: &Option<Arc<[u8]>>, id: usize) -> Option<f64> {
    mask.as_ref().map(|mask| mask[id]).filter(|percent| (1..=100).contains(percent)).map(f64::from)
}

fn check_mask(name: &str, mask: Option<&[u8]>, width: usize, height: usize) -> Result<(), Error> {
    let Some(mask) = mask else { return Ok(()) };
    if mask.len() != width * height {
        return Err(Error::bad_input(format!(
            "{name} has {} numbers for {width}x{height} cells; give one for each",
            mask.len()
        )));
    }
    match mask.iter().position(|&percent| percent > 100 && percent != Costmap::UNKNOWN) {
        None => Ok(()),
        Some(id) => Err(Error::bad_input(format!(
            "{name} is {} at cell {},{}; use an occupancy from 0 to 100, or 255 for unknown",
            mask[id],
            id % width,
            id / width
        ))),
    }
}
