//! Where to drive, and within what budget.

use std::f64::consts::PI;

use wayfare::{Error, ErrorKind, Grid};

use crate::motion::{Pose, distance, wrapped};
use crate::vehicle::check_number;

/// The budget of a search, unless it is given. It is a few seconds, and a few hundred megabytes.
const DEFAULT_EXPANSIONS: u64 = 1_000_000;

/// Two poses, with the tolerances and the budgets of a search between them.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Trip {
    pub(crate) from: [f64; 3],
    pub(crate) to: [f64; 3],
    within: f64,
    within_degrees: f64,
    pub(crate) max_expansions: u64,
    pub(crate) max_memory: usize,
}

impl Trip {
    /// A pose is x, y and a heading in degrees from +x toward +y. Cell `x,y` covers `x` to `x + 1` and `y` to `y + 1`.
    pub fn new(from: [f64; 3], to: [f64; 3]) -> Self {
        Self {
            from,
            to,
            within: 0.0,
            within_degrees: 0.0,
            max_expansions: DEFAULT_EXPANSIONS,
            max_memory: usize::MAX,
        }
    }

    /// Lets the path end this far from the goal.
    pub fn within(self, within: f64) -> Self {
        Self { within, ..self }
    }

    /// Lets the last heading differ this much from the goal's. With 180, any heading will do.
    pub fn within_degrees(self, within_degrees: f64) -> Self {
        Self { within_degrees, ..self }
    }

    /// Stops after this many poses are expanded. The default is a million.
    pub fn max_expansions(self, max_expansions: u64) -> Self {
        Self { max_expansions, ..self }
    }

    /// Stops rather than let the search and its tables take more bytes than this.
    pub fn max_memory(self, max_memory: usize) -> Self {
        Self { max_memory, ..self }
    }

    pub(crate) fn ends(&self, grid: &Grid) -> Result<Ends, Error> {
        check_number("within", self.within, 0.0)?;
        check_number("within_degrees", self.within_degrees, 0.0)?;
        let [width, height] = [grid.width(), grid.height()].map(|side| side as f64);
        for (role, pose @ [x, y, _]) in [("start", self.from), ("goal", self.to)] {
            if !pose.iter().all(|number| number.is_finite()) {
                return Err(Error::new(
                    ErrorKind::BadInput,
                    format!("the {role} is not a pose; use three finite numbers"),
                ));
            } else if !((0.0..=width).contains(&x) && (0.0..=height).contains(&y)) {
                let message = format!(
                    "the {role} {x},{y} is outside the map; use a point from 0,0 to {width},{height}"
                );
                return Err(Error::new(ErrorKind::OutOfBounds, message));
            }
        }
        let [from, to] = [self.from, self.to].map(Pose::from_degrees);
        Ok(Ends {
            from,
            to,
            within: self.within,
            within_angle: self.within_degrees.to_radians().min(PI),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Ends {
    pub from: Pose,
    pub to: Pose,
    pub within: f64,
    within_angle: f64,
}

impl Ends {
    pub fn has_tolerance(&self) -> bool {
        self.within > 0.0 || self.within_angle > 0.0
    }

    /// Whether a path may end at a pose.
    pub fn accepts(&self, pose: Pose) -> bool {
        distance(pose.at, self.to.at) <= self.within + 1e-9
            && wrapped(pose.heading - self.to.heading).abs() <= self.within_angle + 1e-9
    }

    /// The pose to make for from another: the goal, turned as far as it may be to face away from there.
    pub fn aim(&self, from: Pose) -> Pose {
        if self.within_angle == 0.0 {
            return self.to;
        }
        let bearing = libm::atan2(self.to.at[1] - from.at[1], self.to.at[0] - from.at[0]);
        let turn = wrapped(bearing - self.to.heading).clamp(-self.within_angle, self.within_angle);
        Pose { heading: self.to.heading + turn, ..self.to }
    }
}
