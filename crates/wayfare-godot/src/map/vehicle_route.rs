//! `WayfareVehicleRoute`.

use godot::prelude::*;
use wayfare_runtime::{Status, VehicleRoute};

use super::answer::status_name;
use crate::error::{Error, report};
use crate::vector::{from_xyz, packed};

/// A path that a vehicle can drive, and what is proven about it. `WayfareMap.drive` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareVehicleRoute {
    /// `found`, `no_path` (proven), `incomplete` (there may still be a path) or `error`.
    #[var(no_set)]
    status: StringName,
    /// Why it is not `found`, such as `goal_blocked`, or the kind of the error. Otherwise it is empty.
    #[var(no_set)]
    reason: StringName,
    /// `exact` or `bounded`. It is empty if there is no path.
    #[var(no_set)]
    quality: StringName,
    /// What was wrong, if the status is `error`.
    #[var(no_set)]
    message: GString,
    /// The poses from the start to the goal. Each is x, y and a heading in degrees.
    #[var(no_set)]
    path: PackedVector3Array,
    /// The indexes of the poses at which the vehicle changes between forward and reverse.
    #[var(no_set)]
    reversals: PackedInt32Array,
    /// True if its first motion is in reverse.
    #[var(no_set)]
    starts_in_reverse: bool,
    /// How far the pose travels. It is `INF` if there is no path.
    #[var(no_set)]
    length: f64,
    /// The length times the costs of the cells under the pose, with the penalties. It is `INF` if there is no path.
    #[var(no_set)]
    cost: f64,
    /// No path is cheaper than this.
    #[var(no_set)]
    lower_bound: f64,
    /// The path costs at most this many times the cheapest. It is `INF` if there is no path.
    #[var(no_set)]
    bound: f64,
    /// The poses that were `expanded`, the `work` that was done, and the `micros` that it took.
    #[var(no_set)]
    stats: VarDictionary,
    verdict: GString,
}

#[godot_api]
impl WayfareVehicleRoute {
    /// True if there is a path.
    #[func]
    fn is_found(&self) -> bool {
        self.status == status_name(Status::Found)
    }
}

#[godot_api]
impl IRefCounted for WayfareVehicleRoute {
    fn to_string(&self) -> GString {
        self.verdict.clone()
    }
}

impl WayfareVehicleRoute {
    pub fn new(route: &VehicleRoute) -> Gd<Self> {
        Gd::from_object(Self {
            status: status_name(route.status),
            reason: route.reason.map_or("", |reason| reason.name()).into(),
            quality: route.quality.map_or("", |quality| quality.name()).into(),
            message: GString::new(),
            path: packed(route.path.iter().copied().map(from_xyz)),
            reversals: route.reversals.iter().map(|&index| index as i32).collect(),
            starts_in_reverse: route.starts_in_reverse,
            length: route.length.unwrap_or(f64::INFINITY),
            cost: route.cost.unwrap_or(f64::INFINITY),
            lower_bound: route.lower_bound.unwrap_or(0.0),
            bound: route.bound.unwrap_or(f64::INFINITY),
            stats: vdict! {
                "expanded" => route.stats.expanded as i64,
                "work" => route.stats.work as i64,
                "micros" => route.micros,
            },
            verdict: GString::from(&route.verdict()),
        })
    }

    /// A route whose status is `error`. The error is also reported.
    pub fn refused(error: Error) -> Gd<Self> {
        let error = report(error);
        Gd::from_object(Self {
            status: status_name(Status::Error),
            reason: error.kind().name().into(),
            quality: StringName::default(),
            message: GString::from(&error.to_string()),
            path: PackedVector3Array::new(),
            reversals: PackedInt32Array::new(),
            starts_in_reverse: false,
            length: f64::INFINITY,
            cost: f64::INFINITY,
            lower_bound: 0.0,
            bound: f64::INFINITY,
            stats: VarDictionary::new(),
            verdict: GString::from(&format!("error: {error}")),
        })
    }
}
