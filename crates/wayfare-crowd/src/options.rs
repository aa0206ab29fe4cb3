//! What describes an agent.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wayfare::{Cell, Error, ErrorKind, Profile};

/// With the default acceleration an agent reaches its speed in this many seconds.
const DEFAULT_START_TIME: f64 = 0.25;
/// The greatest speed, in radii each second.
const MAX_RADII_PER_SECOND: f64 = 1000.0;
/// A tick is split into steps of at most this many seconds.
pub const LONGEST_STEP: f64 = 0.051;
/// However fast the agents are, a step need be no shorter than this.
const SHORTEST_STEP: f64 = 1.0 / 240.0;
const MAX_PRIORITY: i32 = 30_000;

/// The size of an agent, how it moves, and what the ground costs it. Lengths are in the map's units, and times in seconds.
///
/// ```
/// let ogre = wayfare_crowd::AgentOptions::new().radius(1.2).speed(2.0).priority(1).cost('w', 5.0);
/// assert_eq!(ogre.speed, 2.0);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[non_exhaustive]
pub struct AgentOptions {
    /// The radius of its disc. Default: 0.5.
    pub radius: f64,
    /// Its greatest speed. At 0 it stands, and cannot be pushed. Default: 3.
    pub speed: f64,
    /// How fast its velocity can change. Default: 4 times its speed.
    pub acceleration: Option<f64>,
    /// It gives way to moving agents with a higher one. Default: 0.
    pub priority: i32,
    /// While it has nowhere to go, it holds its ground and others walk around it.
    pub hold: bool,
    /// The game moves it, as it does the player. It keeps its velocity and gives way to nothing, not even to walls.
    pub kinematic: bool,
    /// It stays on a link until [`finish_link`](crate::Crowd::finish_link) is called.
    pub manual_links: bool,
    /// It arrives as soon as it is this close to its goal, which may then be blocked. Default: 0.
    pub within: f64,
    /// If its goal cannot be reached, it arrives at the closest point that can.
    pub nearest: bool,
    pub(crate) costs: Arc<Costs>,
}

impl Default for AgentOptions {
    fn default() -> Self {
        Self {
            radius: 0.5,
            speed: 3.0,
            acceleration: None,
            priority: 0,
            hold: false,
            kinematic: false,
            manual_links: false,
            within: 0.0,
            nearest: false,
            costs: Arc::default(),
        }
    }
}

macro_rules! setters {
    ($($name:ident: $type:ty),+) => {$(
        #[doc = concat!("Sets [`", stringify!($name), "`](#structfield.", stringify!($name), ").")]
        pub fn $name(self, $name: $type) -> Self {
            Self { $name: $name.into(), ..self }
        }
    )+};
}

impl AgentOptions {
    /// Every option at its default.
    pub fn new() -> Self {
        Self::default()
    }

    setters!(
        radius: f64, speed: f64, acceleration: f64, priority: i32, hold: bool, kinematic: bool,
        manual_links: bool, within: f64, nearest: bool
    );

    /// What a class of terrain or of links costs it, as in [`Query::cost`](wayfare::Query::cost). Costs choose
    /// its route, and do not slow it. A blocked class is a wall.
    pub fn cost(mut self, class: char, cost: f64) -> Self {
        Arc::make_mut(&mut self.costs).profile.set(class, cost);
        self
    }

    /// Replaces all that [`cost`](Self::cost) has set.
    pub fn costs(mut self, profile: Profile) -> Self {
        Arc::make_mut(&mut self.costs).profile = profile;
        self
    }

    /// An extra cost for each of some cells of a grid: 0 or more, or infinity for a wall.
    pub fn overlay(mut self, extra_costs: impl IntoIterator<Item = (Cell, f64)>) -> Self {
        let mut overlay = Vec::from_iter(extra_costs);
        overlay.sort_by_key(|&(cell, _)| cell);
        Arc::make_mut(&mut self.costs).overlay = overlay;
        self
    }

    /// Refuses values that no agent can have. A crowd does this for all that it is given.
    pub fn check(&self) -> Result<(), Error> {
        let Self { radius, speed, acceleration, priority, within, .. } = *self;
        let refuse = |name: &str, value: f64, fix: &str| {
            Err(Error::new(
                ErrorKind::InvalidOption,
                format!("{name} cannot be {value}; use {fix}"),
            ))
        };
        if !(1e-6..=1e6).contains(&radius) {
            refuse("radius", radius, "a distance above 0, from 1e-6 to 1e6")
        } else if !(0.0..=MAX_RADII_PER_SECOND * radius).contains(&speed) {
            refuse(
                "speed",
                speed,
                &format!("0 or more, up to {MAX_RADII_PER_SECOND} times the radius"),
            )
        } else if let Some(bad) = acceleration.filter(|value| !(*value > 0.0 && *value <= 1e18)) {
            refuse("acceleration", bad, "a finite number above 0")
        } else if !(-MAX_PRIORITY..=MAX_PRIORITY).contains(&priority) {
            refuse("priority", priority.into(), &format!("-{MAX_PRIORITY} to {MAX_PRIORITY}"))
        } else if !(within >= 0.0 && within.is_finite()) {
            refuse("within", within, "a finite distance of 0 or more")
        } else if let Some(&(_, bad)) =
            self.costs.overlay.iter().find(|(_, extra)| extra.is_nan() || *extra < 0.0)
        {
            refuse("a cost of the overlay", bad, "0 or more, or blocked")
        } else {
            self.costs.profile.check()
        }
    }

    pub(crate) fn limits(&self) -> Limits {
        let Self { radius, speed, .. } = *self;
        let acceleration =
            self.acceleration.unwrap_or(speed / DEFAULT_START_TIME).max(f64::MIN_POSITIVE);
        let braking = speed * speed / (2.0 * acceleration);
        let lookahead = braking.min(12.0 * radius).max(2.5 * radius).max(speed * SHORTEST_STEP);
        let pace = (2.0 * radius / speed).max(speed / acceleration).clamp(0.3, 60.0);
        Limits { acceleration, pace, reach: radius + lookahead }
    }

    /// The longest step of time in which it moves smoothly.
    pub(crate) fn longest_step(&self) -> f64 {
        (0.5 * self.radius / self.speed).clamp(SHORTEST_STEP, LONGEST_STEP)
    }

    /// True if the two would be given different routes.
    pub(crate) fn plans_differently(&self, other: &Self) -> bool {
        self.radius != other.radius || !self.has_same_terms(other)
    }

    /// True if the two have the same costs, and the same rules for arriving.
    pub(crate) fn has_same_terms(&self, other: &Self) -> bool {
        (self.within, self.nearest) == (other.within, other.nearest) && self.costs == other.costs
    }
}

/// What follows from an agent's options.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub acceleration: f64,
    /// About the time that it takes to walk its own width. How long it waits for anything is a multiple of this,
    /// so a crowd behaves alike in metres and in pixels.
    pub pace: f64,
    /// How far from its centre it needs to see, to step aside or stop in time.
    pub reach: f64,
}

/// What the ground costs one agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    #[serde(with = "profile_as_list")]
    pub profile: Profile,
    /// Sorted by cell.
    pub overlay: Vec<(Cell, f64)>,
}

impl Costs {
    #[inline]
    pub fn extra(&self, cell: Cell) -> f64 {
        let found = self.overlay.binary_search_by_key(&cell, |&(cell, _)| cell);
        found.map_or(0.0, |index| self.overlay[index].1)
    }
}

mod profile_as_list {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use wayfare::Profile;

    pub fn serialize<S: Serializer>(profile: &Profile, output: S) -> Result<S::Ok, S::Error> {
        profile.costs().serialize(output)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Profile, D::Error> {
        let mut profile = Profile::default();
        Vec::deserialize(input)?.into_iter().for_each(|(class, cost)| profile.set(class, cost));
        Ok(profile)
    }
}
