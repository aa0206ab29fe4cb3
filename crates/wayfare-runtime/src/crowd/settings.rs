//! An agent's options in the user's units.

use wayfare::Profile;
use wayfare_crowd::AgentOptions;
use wayfare_formats::Map;

use crate::options::costs::place_overlay;
use crate::{Error, Options};

/// The single values of an [`AgentOptions`], with lengths in the units of the map's file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each field is documented on `AgentOptions`")]
pub struct AgentSettings {
    pub radius: f64,
    pub speed: f64,
    pub acceleration: Option<f64>,
    pub within: f64,
    pub priority: i32,
    pub hold: bool,
    pub kinematic: bool,
    pub manual_links: bool,
    pub nearest: bool,
}

impl Default for AgentSettings {
    fn default() -> Self {
        Self::of(&AgentOptions::new(), 1.0)
    }
}

impl AgentSettings {
    /// Refuses a value that no agent can have.
    pub fn check(self) -> Result<(), Error> {
        Ok(self.apply(AgentOptions::new(), 1.0).check()?)
    }

    /// `scale` is the length of one of the crowd's units.
    pub(crate) fn of(options: &AgentOptions, scale: f64) -> Self {
        let AgentOptions { priority, hold, kinematic, manual_links, nearest, .. } = *options;
        let [radius, speed, within] =
            [options.radius, options.speed, options.within].map(|length| length * scale);
        let acceleration = options.acceleration.map(|acceleration| acceleration * scale);
        Self {
            radius,
            speed,
            acceleration,
            within,
            priority,
            hold,
            kinematic,
            manual_links,
            nearest,
        }
    }

    /// Changes options to these. A length that is as it was is not converted, so that rounding cannot change it.
    pub(crate) fn apply(self, options: AgentOptions, scale: f64) -> AgentOptions {
        let length = |new: f64, old: f64| if new == old * scale { old } else { new / scale };
        let mut changed =
            (options.clone().priority(self.priority).hold(self.hold).kinematic(self.kinematic))
                .manual_links(self.manual_links)
                .nearest(self.nearest)
                .radius(length(self.radius, options.radius))
                .speed(length(self.speed, options.speed))
                .within(length(self.within, options.within));
        changed.acceleration =
            self.acceleration.map(|new| length(new, options.acceleration.unwrap_or_default()));
        changed
    }
}

/// The parts of an agent's costs that a call replaces, each from the option of that name.
#[derive(Clone, Copy, Default)]
pub struct CostChange<'a> {
    pub cost: Option<&'a Options>,
    pub overlay: Option<&'a Options>,
}

impl CostChange<'_> {
    pub fn apply(self, mut options: AgentOptions, map: &Map) -> Result<AgentOptions, Error> {
        if let Some(given) = self.cost {
            let mut profile = Profile::default();
            given.costs(map)?.into_iter().for_each(|(class, cost)| profile.set(class, cost));
            given.warn_of_absent_classes(map);
            options = options.costs(profile);
        }
        if let Some(given) = self.overlay {
            let cells =
                given.overlay.as_ref().map(|points| place_overlay(points, map)).transpose()?;
            options = options
                .overlay(cells.into_iter().flatten().map(|([x, y, _], cost)| ([x, y], cost)));
        }
        Ok(options)
    }
}
