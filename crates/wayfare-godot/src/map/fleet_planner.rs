//! Planning for a fleet, in one call or spread over frames.

use godot::prelude::*;
use wayfare_runtime::FleetPlanner;
use wayfare_runtime::handles::MapHandle;

use super::WayfareMap;
use super::coordinates::Coordinates;
use super::fleet_plan::WayfareFleetPlan;
use super::options::{Options, number, set_option};
use crate::error::{Error, invalid_option};

#[godot_api(secondary)]
impl WayfareMap {
    /// Plans a path for each agent on a grid or a graph, so that no two collide. `moves` is 4 unless it is given.
    ///
    /// The options also take `effort`, `seconds` and `threads`. An effort of 0 stops at the first plan, and each 1 more
    /// improves it for about a second, alike on every machine. With neither an effort nor seconds, the effort is 1.
    #[func]
    fn plan_fleet(
        &self,
        starts: Variant,
        goals: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<WayfareFleetPlan> {
        let plan = |map: &MapHandle| {
            let (mut planner, seconds) = begin(map, &starts, &goals, &options)?;
            planner.run(seconds)?;
            Ok(WayfareFleetPlan::of(map, || planner.plan()))
        };
        self.using(plan).unwrap_or_else(WayfareFleetPlan::refused)
    }

    /// Begins the planning of `plan_fleet`, to run in steps on the map as it is now. It takes no `seconds`. With no
    /// `effort`, only a proof ends it.
    #[func]
    fn fleet_planner(
        &self,
        starts: Variant,
        goals: Variant,
        #[opt(default = Options::none())] options: Options,
    ) -> Option<Gd<WayfareFleetPlanner>> {
        self.with(|map| {
            let (planner, None) = begin(map, &starts, &goals, &options)? else {
                return Err(invalid_option(
                    "a planner takes no seconds; stop calling step, or use plan_fleet",
                ));
            };
            Ok(Some(Gd::from_object(WayfareFleetPlanner { map: map.clone(), planner })))
        })
    }
}

/// A planner with the options that are given, and the `seconds` among them.
fn begin(
    map: &MapHandle,
    starts: &Variant,
    goals: &Variant,
    given: &Options,
) -> Result<(FleetPlanner, Option<f64>), Error> {
    let (mut options, mut effort, mut seconds, mut threads) = (Default::default(), None, None, 1);
    for (name, value) in given.iter() {
        let refuse = |form| invalid_option(format!("{name} cannot be {value}; use {form}"));
        let budget = || (!value.is_nil()).then(|| number(&value).ok_or_else(|| refuse("a number")));
        match name.as_str() {
            "effort" => effort = budget().transpose()?,
            "seconds" => seconds = budget().transpose()?,
            "threads" => threads = value.try_to::<u32>().map_err(|_| refuse("an int from 1"))?,
            _ => set_option(&mut options, &name, &value, map)?,
        }
    }
    let (starts, goals) = (map.read_all(starts)?, map.read_all(goals)?);
    let mut planner = FleetPlanner::on_handle(map, &starts, &goals, &options)?;
    planner.set_effort(effort)?;
    planner.set_threads(threads as usize)?;
    Ok((planner, seconds))
}

/// Finds a first plan for a fleet, and then cheaper ones, a little at a time. `WayfareMap.fleet_planner` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareFleetPlanner {
    map: MapHandle,
    planner: FleetPlanner,
}

#[godot_api]
impl WayfareFleetPlanner {
    /// Does about this much work, and returns true once the answer is proven or the effort is spent. 25,000 takes
    /// about a millisecond.
    #[func]
    fn step(&mut self, work: u32) -> bool {
        self.planner.step(work.into())
    }

    /// The cost of the best plan so far, or `INF`. Unlike `get_plan`, it copies nothing.
    #[func]
    fn get_cost(&self) -> f64 {
        self.planner.cost().map_or(f64::INFINITY, |cost| cost as f64)
    }

    /// The best plan so far. Its status is `incomplete` until there is a first one.
    #[func]
    fn get_plan(&self) -> Gd<WayfareFleetPlan> {
        WayfareFleetPlan::of(&self.map, || self.planner.plan())
    }
}
