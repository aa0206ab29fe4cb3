//! `WayfareFleet`.

use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::handles::{Fleet, FleetAgent};

use super::WayfareMap;
use super::coordinates::Coordinates;
use super::fleet_plan::WayfareFleetPlan;
use super::options::{Options, read_options};
use crate::error::{Error, attempt, code, or_blank};

#[godot_api(secondary)]
impl WayfareMap {
    /// Makes a lifelong fleet with no agents yet, on a grid or a graph. `moves` is 4 unless it is given.
    #[func]
    fn fleet(
        &self,
        #[opt(default = Options::none())] options: Options,
    ) -> Option<Gd<WayfareFleet>> {
        self.with(|map| {
            let inner = Fleet::new(map, &read_options(&options, map)?)?;
            Ok(Some(Gd::from_object(WayfareFleet { inner })))
        })
    }
}

/// Agents that each take a cell or a node, and move in steps without collisions. `WayfareMap.fleet` makes one.
///
/// Between steps you may add and remove agents, change their goals and edit the map.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareFleet {
    inner: Fleet,
}

#[godot_api]
impl WayfareFleet {
    /// Adds an idle agent on a free place, and returns its id or -1.
    #[func]
    fn add(&mut self, at: Variant) -> i64 {
        attempt(|| self.inner.add(self.inner.handle().read(&at)?)).map_or(-1, i64::from)
    }

    /// Adds an agent for each path of a plan to an empty fleet, and returns their ids. They pass each place in the
    /// plan's order, whatever the time. So a delay is safe, and they all arrive.
    #[func]
    fn follow(&mut self, plan: Option<Gd<WayfareFleetPlan>>) -> PackedInt32Array {
        let missing = || Error::bad_input("the plan is null; give the result of plan_fleet");
        packed_ids(or_blank(|| self.inner.follow(plan.ok_or_else(missing)?.bind().inner()?)))
    }

    /// Removes an agent.
    #[func]
    fn remove(&mut self, agent: u32) -> Code {
        code(|| self.inner.remove(agent))
    }

    /// Sends an agent to a free place. Several may have one goal: each arrival makes the one before it idle.
    #[func]
    fn set_goal(&mut self, agent: u32, to: Variant) -> Code {
        code(|| self.inner.set_goal(agent, self.inner.handle().read(&to)?))
    }

    /// Takes an agent's goal away, so that it moves only to make way.
    #[func]
    fn stop(&mut self, agent: u32) -> Code {
        code(|| self.inner.stop(agent))
    }

    /// Says that an agent cannot move in the next step. The others wait for it, or go round.
    #[func]
    fn delay(&mut self, agent: u32) -> Code {
        code(|| self.inner.delay(agent))
    }

    /// Sets the work that a step may spend on planning, which is 200,000 at first. Any budget is safe.
    #[func]
    fn set_budget(&mut self, work: u32) {
        self.inner.set_budget(work.into());
    }

    /// Lets each agent move or wait once, and returns those that have just arrived.
    #[func]
    fn step(&mut self) -> PackedInt32Array {
        packed_ids(or_blank(|| self.inner.step()))
    }

    /// The number of steps so far.
    #[func]
    fn get_time(&self) -> i64 {
        self.inner.time() as i64
    }

    /// The id of each agent, in the order in which they were added.
    #[func]
    fn get_ids(&self) -> PackedInt32Array {
        packed_ids(self.each(|agent| agent.id))
    }

    /// The place of each agent, in that order.
    #[func]
    fn get_positions(&self) -> Variant {
        self.inner.handle().write_all(&self.each(|agent| agent.position), true)
    }

    /// The state of each agent, in that order: `idle`, `planning`, `moving`, `arrived`, `no_path` or `stuck`.
    #[func]
    fn get_states(&self) -> PackedStringArray {
        self.each(|agent| GString::from(agent.state.name())).into()
    }

    /// An agent's `position` and `state`, and its `goal` if it has one.
    #[func]
    fn get_agent(&self, agent: u32) -> VarDictionary {
        or_blank(|| {
            let (agent, map) = (self.inner.agent(agent)?, self.inner.handle());
            let mut facts = vdict! {
                "position" => &map.write_one(agent.position),
                "state" => agent.state.name(),
            };
            if let Some(goal) = agent.goal {
                facts.set("goal", &map.write_one(goal));
            }
            Ok(facts)
        })
    }
}

impl WayfareFleet {
    fn each<T>(&self, read: impl Fn(&FleetAgent) -> T) -> Vec<T> {
        or_blank(|| self.inner.agents()).iter().map(read).collect()
    }
}

fn packed_ids(ids: Vec<u32>) -> PackedInt32Array {
    ids.into_iter().map(|id| id as i32).collect()
}
