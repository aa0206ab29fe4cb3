//! `WayfareFleetPlan`.

use godot::prelude::*;
use wayfare_runtime::handles::MapHandle;
use wayfare_runtime::{FleetPlan, Status};

use super::answer::status_name;
use super::coordinates::Coordinates;
use crate::error::{Error, report};

/// A path for each agent of a fleet, and what is proven about them. `WayfareMap.plan_fleet` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareFleetPlan {
    /// `found`, `no_path` (proven), `incomplete` (the budget ran out before a first plan) or `error`.
    #[var(no_set)]
    status: StringName,
    /// Why it is not `found`, such as `unreachable`, or the kind of the error. Otherwise it is empty.
    #[var(no_set)]
    reason: StringName,
    /// `exact` or `bounded`. It is empty if there is no plan.
    #[var(no_set)]
    quality: StringName,
    /// What was wrong, if the status is `error`.
    #[var(no_set)]
    message: GString,
    /// `paths[i][t]` is where agent `i` is at time `t`. A path ends at its last arrival. With no plan, there are none.
    #[var(no_set)]
    paths: VarArray,
    /// The sum of the arrival times. It is `INF` if there is no plan.
    #[var(no_set)]
    cost: f64,
    /// The time of the last arrival. It is -1 if there is no plan.
    #[var(no_set)]
    makespan: i64,
    /// No plan is cheaper than this.
    #[var(no_set)]
    lower_bound: f64,
    /// The plan costs at most this many times the cheapest. It is `INF` if there is no plan.
    #[var(no_set)]
    bound: f64,
    /// If there is no plan: agents that cannot all arrive, even with no others on the map.
    #[var(no_set)]
    blocked_agents: PackedInt32Array,
    /// The `work` that was done, and the `micros` that it took.
    #[var(no_set)]
    stats: VarDictionary,
    plan: Result<FleetPlan, Error>,
}

#[godot_api]
impl WayfareFleetPlan {
    /// True if there is a plan.
    #[func]
    fn is_found(&self) -> bool {
        self.plan.as_ref().is_ok_and(|plan| plan.summary().status == Status::Found)
    }
}

#[godot_api]
impl IRefCounted for WayfareFleetPlan {
    fn to_string(&self) -> GString {
        let refusal = |error| format!("error: {error}");
        GString::from(&self.plan.as_ref().map_or_else(refusal, FleetPlan::verdict))
    }
}

impl WayfareFleetPlan {
    /// The plan that some work makes on a map. An error is reported, and becomes a plan too.
    pub fn of(map: &MapHandle, work: impl FnOnce() -> Result<FleetPlan, Error>) -> Gd<Self> {
        work().map_or_else(Self::refused, |plan| Self::new(map, plan))
    }

    /// A plan whose status is `error`. The error is also reported.
    pub fn refused(error: Error) -> Gd<Self> {
        let error = report(error);
        Gd::from_object(Self {
            status: status_name(Status::Error),
            reason: error.kind().name().into(),
            quality: StringName::default(),
            message: GString::from(&error.to_string()),
            paths: VarArray::new(),
            cost: f64::INFINITY,
            makespan: -1,
            lower_bound: 0.0,
            bound: f64::INFINITY,
            blocked_agents: PackedInt32Array::new(),
            stats: VarDictionary::new(),
            plan: Err(error),
        })
    }

    fn new(map: &MapHandle, plan: FleetPlan) -> Gd<Self> {
        let (summary, mut points) = (plan.summary(), Vec::new());
        let path = |agent| {
            let is_whole = plan.write_path(agent, &mut points);
            map.write_all(&points, is_whole)
        };
        Gd::from_object(Self {
            status: status_name(summary.status),
            reason: summary.reason.map_or("", |reason| reason.name()).into(),
            quality: summary.quality.map_or("", |quality| quality.name()).into(),
            message: GString::new(),
            paths: (0..plan.path_count()).map(path).collect(),
            cost: summary.cost.map_or(f64::INFINITY, |cost| cost as f64),
            makespan: summary.makespan.map_or(-1, |time| time as i64),
            lower_bound: summary.lower_bound.unwrap_or(0) as f64,
            bound: summary.bound.unwrap_or(f64::INFINITY),
            blocked_agents: plan.blocked_agents().iter().map(|&agent| agent as i32).collect(),
            stats: vdict! { "work" => summary.work as i64, "micros" => summary.micros },
            plan: Ok(plan),
        })
    }

    /// The runtime's plan, for a fleet to follow.
    pub fn inner(&self) -> Result<&FleetPlan, Error> {
        self.plan.as_ref().map_err(|error| {
            Error::bad_input(format!("the plan is an error; check its status first: {error}"))
        })
    }
}
