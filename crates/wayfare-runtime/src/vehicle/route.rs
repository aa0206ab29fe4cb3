//! A vehicle's route, and its JSON.

use std::ops::RangeInclusive;

use serde::ser::{Serialize, SerializeMap, Serializer};
use wayfare::{Quality, Reason, Stats};

use crate::points::list::Number;
use crate::query::reply::{Work, optional};
use crate::query::verdict::found;
use crate::{Status, short};

/// A [`wayfare_vehicle::Route`] in the map's units. It serializes as one JSON object.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each field is documented on `wayfare_vehicle::Route`")]
pub struct VehicleRoute {
    /// `Found`, `NoPath` or `Incomplete`.
    pub status: Status,
    pub reason: Option<Reason>,
    pub quality: Option<Quality>,
    pub cost: Option<f64>,
    pub lower_bound: Option<f64>,
    pub bound: Option<f64>,
    pub length: Option<f64>,
    /// It is empty if no path was found.
    pub path: Vec<[f64; 3]>,
    pub reversals: Vec<usize>,
    pub starts_in_reverse: bool,
    pub stats: Stats,
    /// The wall time of the search.
    pub micros: f64,
    pub(super) is_in_metres: bool,
}

impl VehicleRoute {
    /// Each stretch that is driven in one direction: the indexes of its poses, and whether it is in reverse.
    pub fn legs(&self) -> impl Iterator<Item = (RangeInclusive<usize>, bool)> {
        let reversals = self.reversals.iter().copied();
        let ends = reversals.clone().chain(self.path.len().checked_sub(1));
        let legs = [0].into_iter().chain(reversals).zip(ends).enumerate();
        legs.map(|(leg, (from, to))| (from..=to, self.starts_in_reverse == (leg % 2 == 0)))
    }

    /// What is proven, in one line.
    pub fn verdict(&self) -> String {
        let unit = if self.is_in_metres { " m" } else { "" };
        let [cost, lower_bound] =
            [self.cost, self.lower_bound].map(|cost| short(cost.unwrap_or_default()) + unit);
        let Some(reason) = self.reason else {
            return found(self.quality, self.bound, &cost, &lower_bound);
        };
        match reason {
            Reason::StartBlocked => {
                format!("no path: {reason} (the vehicle does not fit at the start)")
            }
            Reason::GoalBlocked => {
                format!("no path: {reason} (the vehicle does not fit at the goal)")
            }
            Reason::Unreachable | Reason::OverMaxCost => {
                format!("no path: {reason} (no way to the goal is wide enough)")
            }
            Reason::Inconclusive => format!(
                "incomplete: {reason} (the finest search found no path, which does not prove that there is none)"
            ),
            Reason::MaxExpansions | Reason::MaxMemory | Reason::Cancelled => {
                format!(
                    "incomplete: {reason} (any path costs at least {lower_bound}; raise the budget to learn more)"
                )
            }
        }
    }
}

impl Serialize for VehicleRoute {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", &self.status)?;
        optional(&mut map, "reason", self.reason.map(Reason::name))?;
        optional(&mut map, "quality", self.quality.map(Quality::name))?;
        for (key, value) in [
            ("cost", self.cost),
            ("lower_bound", self.lower_bound),
            ("bound", self.bound),
            ("length", self.length),
        ] {
            optional(&mut map, key, value.map(Number))?;
        }
        if self.status == Status::Found {
            map.serialize_entry(
                "path",
                &Vec::from_iter(self.path.iter().map(|pose| pose.map(Number))),
            )?;
            map.serialize_entry("reversals", &self.reversals)?;
            map.serialize_entry("starts_in_reverse", &self.starts_in_reverse)?;
        }
        map.serialize_entry("algorithm", "hybrid-astar")?;
        map.serialize_entry("stats", &Work(Some(self.stats), self.micros))?;
        map.end()
    }
}
