//! The options that place a grid in the world and give it a costmap.

use std::path::PathBuf;
use std::sync::Arc;

use wayfare::Costmap;

use super::mask::Mask;
use crate::error::Error;
use crate::options::{OpenOptions, invalid};

#[derive(Clone, Debug, Default)]
pub struct CostmapOptions {
    pub resolution: Option<f64>,
    pub origin: Option<[f64; 3]>,
    pub inflate: Option<f64>,
    pub inflation_radius: Option<f64>,
    pub cost_scaling_factor: Option<f64>,
    pub cost_travel_multiplier: Option<f64>,
    pub inflate_around_unknown: Option<bool>,
    pub keepout: Option<Mask>,
    pub speed_mask: Option<Mask>,
    pub speed_base: Option<f64>,
    pub speed_multiplier: Option<f64>,
}

impl CostmapOptions {
    /// Whether it gives a resolution or an origin.
    pub fn has_pose(&self) -> bool {
        self.resolution.is_some() || self.origin.is_some()
    }

    /// The flags of the options that are given, apart from the pose.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let options = [
            ("inflate", self.inflate.is_some()),
            ("inflation-radius", self.inflation_radius.is_some()),
            ("cost-scaling-factor", self.cost_scaling_factor.is_some()),
            ("cost-travel-multiplier", self.cost_travel_multiplier.is_some()),
            ("inflate-around-unknown", self.inflate_around_unknown == Some(true)),
            ("keepout", self.keepout.is_some()),
            ("speed-mask", self.speed_mask.is_some()),
            ("speed-base", self.speed_base.is_some()),
            ("speed-multiplier", self.speed_multiplier.is_some()),
        ];
        options.into_iter().filter_map(|(name, is_given)| is_given.then_some(name))
    }

    /// Refuses an option that tunes a layer which the costmap does not have.
    pub fn check_use(&self, costmap: &Costmap) -> Result<(), Error> {
        let has_falloff = costmap.inflation_radius != 0.0;
        for name in self.names() {
            let missing = match name {
                "cost-scaling-factor" | "inflate-around-unknown" if !has_falloff => {
                    "--inflation-radius"
                }
                "cost-travel-multiplier" if !has_falloff && costmap.keepout.is_none() => {
                    "--inflation-radius or --keepout"
                }
                "speed-base" | "speed-multiplier" if costmap.speed_mask.is_none() => "--speed-mask",
                _ => continue,
            };
            return Err(invalid(format!(
                "--{name} has no effect alone; add {missing}, or remove it"
            )));
        }
        Ok(())
    }
}

/// Reads `X,Y` or `X,Y,YAW`. The numbers may also be in brackets.
pub fn parse_origin(text: &str) -> Option<[f64; 3]> {
    let numbers = text.trim().trim_matches(['(', ')', '[', ']']).split(',');
    match numbers.map(|number| number.trim().parse().ok()).collect::<Option<Vec<f64>>>()?[..] {
        [x, y] => Some([x, y, 0.0]),
        [x, y, yaw] => Some([x, y, yaw]),
        _ => None,
    }
}

/// The settings of a [`Costmap`]. Lengths are in metres on a map with a resolution, and otherwise in pixels.
impl OpenOptions {
    /// The side of a cell in metres. It puts the grid's points and costs in metres.
    #[must_use]
    pub fn resolution(mut self, metres: f64) -> Self {
        self.costmap.resolution = Some(metres);
        self
    }

    /// The grid's lower-left corner in metres, and the angle of its rows in radians, anticlockwise.
    #[must_use]
    pub fn origin(mut self, origin: [f64; 3]) -> Self {
        self.costmap.origin = Some(origin);
        self
    }

    /// Grows walls by a robot's radius. It is the costmap's inscribed radius.
    #[must_use]
    pub fn inflate(mut self, radius: f64) -> Self {
        self.costmap.inflate = Some(radius);
        self
    }

    /// Cells up to this far from a wall cost more.
    #[must_use]
    pub fn inflation_radius(mut self, radius: f64) -> Self {
        self.costmap.inflation_radius = Some(radius);
        self
    }

    /// How fast that cost decays with the distance.
    #[must_use]
    pub fn cost_scaling_factor(mut self, factor: f64) -> Self {
        self.costmap.cost_scaling_factor = Some(factor);
        self
    }

    /// What the highest value of a free cell adds to a cost of 1.
    #[must_use]
    pub fn cost_travel_multiplier(mut self, multiplier: f64) -> Self {
        self.costmap.cost_travel_multiplier = Some(multiplier);
        self
    }

    /// Whether the `inflation_radius` takes unknown ground for an obstacle.
    #[must_use]
    pub fn inflate_around_unknown(mut self, is_obstacle: bool) -> Self {
        self.costmap.inflate_around_unknown = Some(is_obstacle);
        self
    }

    /// The YAML file of a keep-out mask.
    #[must_use]
    pub fn keepout(mut self, file: impl Into<PathBuf>) -> Self {
        self.costmap.keepout = Some(Mask::File(file.into()));
        self
    }

    /// A keep-out mask as the occupancy of each cell, row by row from the top.
    #[must_use]
    pub fn keepout_cells(mut self, occupancy: impl Into<Arc<[u8]>>) -> Self {
        self.costmap.keepout = Some(Mask::Cells(occupancy.into()));
        self
    }

    /// The YAML file of a speed mask.
    #[must_use]
    pub fn speed_mask(mut self, file: impl Into<PathBuf>) -> Self {
        self.costmap.speed_mask = Some(Mask::File(file.into()));
        self
    }

    /// A speed mask as the occupancy of each cell, row by row from the top.
    #[must_use]
    pub fn speed_mask_cells(mut self, occupancy: impl Into<Arc<[u8]>>) -> Self {
        self.costmap.speed_mask = Some(Mask::Cells(occupancy.into()));
        self
    }

    /// The percentage of full speed to which the speed mask's occupancy is added.
    #[must_use]
    pub fn speed_base(mut self, percent: f64) -> Self {
        self.costmap.speed_base = Some(percent);
        self
    }

    /// What the speed mask's occupancy is multiplied by.
    #[must_use]
    pub fn speed_multiplier(mut self, multiplier: f64) -> Self {
        self.costmap.speed_multiplier = Some(multiplier);
        self
    }
}
