//! The arguments that place a grid in the world and give it a costmap.

use std::path::PathBuf;

use clap::Args;
use wayfare_formats::OpenOptions;
use wayfare_runtime::Error;

const COSTMAP: &str = "Costmap";

#[derive(Args)]
pub struct CostmapArgs {
    /// The side of a cell in metres, for any grid; its points and costs are then metres
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, help_heading = COSTMAP)]
    resolution: Option<f64>,
    /// The grid's lower-left corner in metres, and the angle of its rows in radians [default: 0,0,0]
    #[arg(long, value_name = "X,Y[,YAW]", allow_hyphen_values = true, help_heading = COSTMAP)]
    origin: Option<String>,
    /// Grow walls, and any that are added later, by a robot's radius, in metres or in an image's pixels
    #[arg(long, aliases = ["robot-radius", "inscribed-radius"], value_name = "RADIUS", allow_hyphen_values = true, help_heading = COSTMAP)]
    inflate: Option<f64>,
    /// Cells up to this far from a wall cost more, by Nav2's curve
    #[arg(long, value_name = "RADIUS", allow_hyphen_values = true, help_heading = COSTMAP)]
    inflation_radius: Option<f64>,
    /// How fast that cost decays with the distance [default: 10]
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, help_heading = COSTMAP)]
    cost_scaling_factor: Option<f64>,
    /// What the highest value of a free cell, 252, adds to a cost of 1 [default: 1]
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, help_heading = COSTMAP)]
    cost_travel_multiplier: Option<f64>,
    /// With --inflation-radius, take unknown ground for an obstacle
    #[arg(long, help_heading = COSTMAP)]
    inflate_around_unknown: bool,
    /// Nav2's keep-out mask: its occupied pixels are walls, and its greys cost more
    #[arg(long, value_name = "YAML", help_heading = COSTMAP)]
    keepout: Option<PathBuf>,
    /// Nav2's speed mask: a cell that allows half of full speed costs twice as much
    #[arg(long, value_name = "YAML", help_heading = COSTMAP)]
    speed_mask: Option<PathBuf>,
    /// The speed limit is this plus the multiplier times the mask's occupancy, in percent [default: 100]
    #[arg(long, value_name = "PERCENT", allow_hyphen_values = true, help_heading = COSTMAP)]
    speed_base: Option<f64>,
    /// See --speed-base [default: -1]
    #[arg(long, value_name = "FACTOR", allow_hyphen_values = true, help_heading = COSTMAP)]
    speed_multiplier: Option<f64>,
}

impl CostmapArgs {
    pub fn add_to(&self, mut options: OpenOptions) -> Result<OpenOptions, Error> {
        macro_rules! set {
            ($($name:ident),+) => {$(
                options = self.$name.clone().into_iter().fold(options, OpenOptions::$name);
            )+};
        }
        set!(resolution, inflate, inflation_radius, cost_scaling_factor, cost_travel_multiplier);
        set!(keepout, speed_mask, speed_base, speed_multiplier);
        if self.inflate_around_unknown {
            options = options.inflate_around_unknown(true);
        }
        self.origin.iter().try_fold(options, |options, origin| options.set("origin", origin))
    }
}
