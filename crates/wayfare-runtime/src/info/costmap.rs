//! The settings of a grid's costmap, beyond its inscribed radius.

use serde::Serialize;
use wayfare::Costmap;

use crate::points::list::Number;

#[derive(Clone, Debug, Serialize)]
pub struct CostmapInfo {
    #[serde(flatten)]
    falloff: Option<Falloff>,
    cost_travel_multiplier: Number,
    /// The names of the options that gave it a mask.
    masks: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
struct Falloff {
    inflation_radius: Number,
    cost_scaling_factor: Number,
}

impl CostmapInfo {
    /// `None` if the walls are only grown.
    pub fn new(costmap: &Costmap) -> Option<Self> {
        let masks = [("keepout", &costmap.keepout), ("speed_mask", &costmap.speed_mask)];
        costmap.is_graded().then(|| Self {
            falloff: (costmap.inflation_radius > 0.0).then_some(Falloff {
                inflation_radius: Number(costmap.inflation_radius),
                cost_scaling_factor: Number(costmap.cost_scaling_factor),
            }),
            cost_travel_multiplier: Number(costmap.cost_travel_multiplier),
            masks: masks.iter().filter(|mask| mask.1.is_some()).map(|mask| mask.0).collect(),
        })
    }

    /// The settings as a phrase, with lengths in this unit.
    pub fn describe(&self, unit: &str) -> String {
        let falloff = self.falloff.iter().map(|falloff| {
            let (radius, factor) = (falloff.inflation_radius.0, falloff.cost_scaling_factor.0);
            format!("inflation radius {radius} {unit}, scaling factor {factor}")
        });
        let multiplier = format!("travel multiplier {}", self.cost_travel_multiplier.0);
        let masks = self.masks.iter().map(|name| name.replace('_', " "));
        Vec::from_iter(falloff.chain([multiplier]).chain(masks)).join(", ")
    }
}
