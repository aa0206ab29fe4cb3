//! A fleet's plan, and its JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};
use wayfare::{Cell, Node, Quality, Reason};
use wayfare_fleet::Plan;
use wayfare_formats::{GraphMap, GridMap};

use super::{PerKind, per_kind};
use crate::handles::Xyz;
use crate::points::list::{Number, PointList};
use crate::points::typed_map::TypedMap;
use crate::query::reply::optional;
use crate::{MapPoint, Status, short};

pub type Paths = PerKind<(GridMap, Plan<Cell>), (GraphMap, Plan<Node>)>;

/// A [`wayfare_fleet::Plan`] on any map. It serializes as one JSON object.
#[derive(Clone, Debug)]
pub struct FleetPlan {
    pub(crate) paths: Paths,
    pub(crate) was_cancelled: bool,
    pub(crate) micros: f64,
}

/// A [`FleetPlan`] apart from its paths.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is documented on `wayfare_fleet::Plan`")]
pub struct FleetSummary {
    /// `Found`, `NoPath` or `Incomplete`.
    pub status: Status,
    pub quality: Option<Quality>,
    pub cost: Option<u64>,
    pub lower_bound: Option<u64>,
    pub bound: Option<f64>,
    pub makespan: Option<u64>,
    pub reason: Option<Reason>,
    pub work: u64,
    /// The wall time of the planning.
    pub micros: f64,
}

impl FleetPlan {
    /// The verdict and the work done.
    pub fn summary(&self) -> FleetSummary {
        per_kind!(&self.paths, (_, plan) => FleetSummary {
            status: match plan.reason() {
                None => Status::Found,
                Some(_) if plan.is_no_path() => Status::NoPath,
                Some(_) => Status::Incomplete,
            },
            quality: plan.quality(),
            cost: plan.cost(),
            lower_bound: plan.lower_bound(),
            bound: plan.bound(),
            makespan: plan.makespan(),
            reason: if self.was_cancelled && plan.is_incomplete() { Some(Reason::Cancelled) } else { plan.reason() },
            work: plan.work(),
            micros: self.micros,
        })
    }

    /// The number of paths: one for each agent, or none if no plan was found.
    pub fn path_count(&self) -> usize {
        per_kind!(&self.paths, (_, plan) => plan.paths().map_or(0, <[_]>::len))
    }

    /// It is empty for an agent that has no path.
    fn list(&self, agent: usize) -> PointList<'_> {
        per_kind!(&self.paths, (kind, plan) => {
            kind.list(plan.paths().and_then(|paths| paths.get(agent)).map_or(&[], Vec::as_slice))
        })
    }

    /// The number of points in an agent's path, which is its arrival time plus 1. It is 0 if there is no such path.
    pub fn path_len(&self, agent: usize) -> usize {
        self.list(agent).len()
    }

    /// Replaces `out` with an agent's place at each time. Returns true if they are whole numbers.
    pub fn write_path(&self, agent: usize, out: &mut Vec<Xyz>) -> bool {
        self.list(agent).write_plain(out)
    }

    /// An agent's place at each time.
    pub fn points(&self, agent: usize) -> Vec<MapPoint> {
        self.list(agent).points()
    }

    /// When there is no plan: agents that cannot all arrive, even with no others on the map.
    pub fn blocked_agents(&self) -> &[usize] {
        per_kind!(&self.paths, (_, plan) => plan.blocked_agents())
    }

    /// What is proven, in one line.
    pub fn verdict(&self) -> String {
        let summary = self.summary();
        let [cost, makespan, lower_bound] =
            [summary.cost, summary.makespan, summary.lower_bound].map(Option::unwrap_or_default);
        let found = format!("found: cost {cost}, makespan {makespan}");
        match (summary.reason, self.blocked_agents()) {
            (None, _) if cost == lower_bound => format!("{found}, exact (no plan is cheaper)"),
            (None, _) => {
                let bound = short(summary.bound.unwrap_or_default());
                format!(
                    "{found}, bounded (at most {bound} times the cheapest, which is at least {lower_bound})"
                )
            }
            (Some(reason), _) if summary.status == Status::Incomplete => {
                let advice = match reason == Reason::MaxMemory {
                    true => "raise max_memory",
                    false => "give it more effort or time",
                };
                format!(
                    "incomplete: {reason} (any plan costs at least {lower_bound}; {advice} to learn more)"
                )
            }
            (Some(reason), []) => format!("no path: {reason}"),
            (Some(reason), [agent]) => format!(
                "no path: {reason} (no moves lead from the start of agent {agent} to its goal)"
            ),
            (Some(reason), agents) => {
                let mut names = Vec::from_iter(agents.iter().take(10).map(usize::to_string));
                let last = if agents.len() > 10 {
                    Some(format!("{} more", agents.len() - 10))
                } else {
                    names.pop()
                };
                format!(
                    "no path: {reason} (agents {} and {} cannot all arrive)",
                    names.join(", "),
                    last.unwrap_or_default()
                )
            }
        }
    }
}

impl Serialize for FleetPlan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Stats {
            work: u64,
            micros: f64,
        }
        let (summary, mut map) = (self.summary(), serializer.serialize_map(None)?);
        map.serialize_entry("status", &summary.status)?;
        optional(&mut map, "reason", summary.reason.map(Reason::name))?;
        optional(&mut map, "quality", summary.quality.map(Quality::name))?;
        optional(&mut map, "cost", summary.cost)?;
        optional(&mut map, "lower_bound", summary.lower_bound)?;
        optional(&mut map, "bound", summary.bound.map(Number))?;
        optional(&mut map, "makespan", summary.makespan)?;
        let paths = || Vec::from_iter((0..self.path_count()).map(|agent| self.list(agent)));
        optional(&mut map, "paths", (summary.status == Status::Found).then(paths))?;
        optional(
            &mut map,
            "blocked_agents",
            Some(self.blocked_agents()).filter(|agents| !agents.is_empty()),
        )?;
        map.serialize_entry("stats", &Stats { work: summary.work, micros: summary.micros })?;
        map.end()
    }
}
