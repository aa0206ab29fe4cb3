//! `WayfareCrowd`.

use godot::builtin::VariantType;
use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::handles::{Crowd, Xyz};
use wayfare_runtime::{AgentEvent, AgentId, AgentSettings};

use super::WayfareMap;
use super::coordinates::{Coordinates, write_numbers, write_vector};
use super::options::{Options, number, set_option};
use crate::error::{Error, attempt, code, invalid_option, or_blank};

#[godot_api(secondary)]
impl WayfareMap {
    /// Makes a crowd that walks on this map. Given the bytes of `WayfareCrowd.save`, it restores that crowd.
    #[func]
    fn crowd(
        &self,
        #[opt(default = &PackedByteArray::new())] saved: PackedByteArray,
    ) -> Option<Gd<WayfareCrowd>> {
        self.with(|map| {
            let inner = if saved.is_empty() {
                Crowd::new(map)
            } else {
                Crowd::restore(map, saved.as_slice())
            };
            Ok(Some(Gd::from_object(WayfareCrowd { inner: inner? })))
        })
    }
}

/// Agents that have no nodes, for a `MultiMesh` or a simulation. `WayfareMap.crowd` makes one.
///
/// Positions are in the map's units. Cell `x,y` of a grid covers `x` to `x + 1` and `y` to `y + 1`.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareCrowd {
    inner: Crowd,
}

#[godot_api]
impl WayfareCrowd {
    /// Adds an agent, and returns its id or -1. The options are `radius`, `speed`, `acceleration`, `priority`,
    /// `hold`, `kinematic`, `manual_links`, `within`, `nearest`, `cost` and `overlay`.
    #[func]
    fn add(&mut self, at: Variant, #[opt(default = Options::none())] options: Options) -> i64 {
        let added = attempt(|| {
            let (settings, costs) = self.read_agent(AgentSettings::default(), &options)?;
            self.inner.add(self.read(&at)?, settings, costs.each_ref().map(Option::as_ref))
        });
        added.map_or(-1, |agent| agent.0.into())
    }

    /// Removes an agent.
    #[func]
    fn remove(&mut self, agent: u32) -> Code {
        code(|| self.inner.remove(AgentId(agent)))
    }

    /// Changes the options that are given, and keeps the others.
    #[func]
    fn set_options(&mut self, agent: u32, options: Options) -> Code {
        code(|| {
            let (settings, costs) =
                self.read_agent(self.inner.settings(AgentId(agent))?, &options)?;
            self.inner.set_settings(AgentId(agent), settings, costs.each_ref().map(Option::as_ref))
        })
    }

    /// Sends an agent to a point.
    #[func]
    fn set_goal(&mut self, agent: u32, to: Variant) -> Code {
        code(|| self.inner.order(&[AgentId(agent)], self.read(&to)?))
    }

    /// Sends a group to a point. It spreads around the point, and roughly keeps its shape.
    #[func]
    fn order(&mut self, agents: PackedInt32Array, to: Variant) -> Code {
        let agents = Vec::from_iter(agents.as_slice().iter().map(|&id| AgentId(id as u32)));
        code(|| self.inner.order(&agents, self.read(&to)?))
    }

    /// Makes an agent chase another.
    #[func]
    fn follow(&mut self, agent: u32, leader: u32) -> Code {
        code(|| self.inner.follow(AgentId(agent), AgentId(leader)))
    }

    /// Takes an agent's goal away.
    #[func]
    fn stop(&mut self, agent: u32) -> Code {
        code(|| self.inner.stop(AgentId(agent)))
    }

    /// Says where an agent is, after the game has moved it.
    #[func]
    fn set_position(&mut self, agent: u32, at: Variant) -> Code {
        code(|| self.inner.set_position(AgentId(agent), self.read(&at)?))
    }

    /// Says where every agent is, in the order in which they were added.
    #[func]
    fn set_positions(&mut self, points: Variant) -> Code {
        code(|| self.inner.set_positions(&self.inner.handle().read_all(&points)?))
    }

    /// Says how fast a kinematic agent moves.
    #[func]
    fn set_velocity(&mut self, agent: u32, velocity: Variant) -> Code {
        code(|| self.inner.set_velocity(AgentId(agent), self.read(&velocity)?))
    }

    /// Puts an agent with `manual_links` at the far end of its link.
    #[func]
    fn finish_link(&mut self, agent: u32) -> Code {
        code(|| self.inner.finish_link(AgentId(agent)))
    }

    /// Sets the number of threads that a tick runs on. The result is the same with any number.
    #[func]
    fn set_threads(&mut self, count: u32) -> Code {
        code(|| self.inner.set_threads(count as usize))
    }

    /// Sets the work that planning may do in each step. 0 pauses planning, and -1 restores the default.
    #[func]
    fn set_planning_budget(&mut self, work: i64) {
        self.inner.set_planning_budget(work.try_into().ok());
    }

    /// Advances by some seconds. Returns each change of state, with the `agent`, its `state` and the `reason`.
    #[func]
    fn tick(&mut self, seconds: f64) -> Array<VarDictionary> {
        let describe = |&AgentEvent { agent, state, reason, .. }: &AgentEvent| {
            let reason = reason.map_or("", |reason| reason.name());
            vdict! { "agent" => agent.0, "state" => state.name(), "reason" => reason }
        };
        or_blank(|| {
            self.inner.tick(seconds).map(|()| self.inner.events().iter().map(describe).collect())
        })
    }

    /// The sum of the ticks.
    #[func]
    fn get_time(&self) -> f64 {
        self.inner.time()
    }

    /// The id of each agent, in the order in which they were added.
    #[func]
    fn get_ids(&self) -> PackedInt32Array {
        self.inner.ids().map(|agent| agent.0 as i32).collect()
    }

    /// The position of each agent, in that order.
    #[func]
    fn get_positions(&self) -> Variant {
        self.write_all(self.inner.positions())
    }

    /// The velocity of each agent, in that order.
    #[func]
    fn get_velocities(&self) -> Variant {
        self.write_all(self.inner.velocities())
    }

    /// The positions with all their precision: two or three numbers for each agent.
    #[func]
    fn get_coordinates(&self) -> PackedFloat64Array {
        write_numbers(
            &Vec::from_iter(self.inner.positions()),
            self.inner.handle().shape().dimensions,
        )
    }

    /// An agent's `position`, `velocity`, `state` and `reason`. Where it has them, also its `goal`, its
    /// `remaining_distance`, and the `id`, `class`, `from` and `to` of the `link` that it is on.
    #[func]
    fn get_agent(&self, agent: u32) -> VarDictionary {
        or_blank(|| {
            let (info, link) =
                (self.inner.agent(AgentId(agent))?, self.inner.link(AgentId(agent))?);
            let point = |point| write_vector(point, self.inner.handle().shape().dimensions);
            let mut facts = vdict! {
                "position" => &point(info.position),
                "velocity" => &point(info.velocity),
                "state" => info.state.name(),
                "reason" => info.reason.map_or("", |reason| reason.name()),
            };
            if let Some(goal) = info.goal {
                facts.set("goal", &point(goal));
            }
            if let Some(distance) = info.remaining_distance {
                facts.set("remaining_distance", distance);
            }
            if let Some(link) = link {
                facts.set("link", &describe_link(&link, point));
            }
            Ok(facts)
        })
    }

    /// The corners of the rest of an agent's route.
    #[func]
    fn get_route(&self, agent: u32) -> Variant {
        or_blank(|| Ok(self.write_all(self.inner.route(AgentId(agent))?)))
    }

    /// Everything but the map. Give the bytes to `WayfareMap.crowd` to go on from here.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        or_blank(|| self.inner.save()).into()
    }
}

pub fn describe_link(
    link: &wayfare_runtime::handles::AgentLink,
    point: impl Fn(Xyz) -> Variant,
) -> VarDictionary {
    vdict! {
        "id" => link.id.as_deref().unwrap_or_default(),
        "class" => String::from_iter(link.class).as_str(),
        "from" => &point(link.from),
        "to" => &point(link.to),
    }
}

impl WayfareCrowd {
    fn read(&self, point: &Variant) -> Result<Xyz, Error> {
        self.inner.handle().read(point)
    }

    fn write_all(&self, points: impl Iterator<Item = Xyz>) -> Variant {
        self.inner.handle().write_all(&Vec::from_iter(points), false)
    }

    /// The settings after a change, and the options that hold a new `cost` and a new `overlay`.
    fn read_agent(
        &self,
        mut settings: AgentSettings,
        given: &Options,
    ) -> Result<(AgentSettings, [Option<wayfare_runtime::Options>; 2]), Error> {
        let mut costs = [None, None];
        for (name, value) in given.iter() {
            let refuse = |form| invalid_option(format!("{name} cannot be {value}; use {form}"));
            let number = || number(&value).ok_or_else(|| refuse("a number"));
            let flag = || value.try_to::<bool>().map_err(|_| refuse("true or false"));
            match name.as_str() {
                "radius" => settings.radius = number()?,
                "speed" => settings.speed = number()?,
                "within" => settings.within = number()?,
                "acceleration" if value.get_type() == VariantType::NIL => {
                    settings.acceleration = None
                }
                "acceleration" => settings.acceleration = Some(number()?),
                "priority" => settings.priority = value.try_to().map_err(|_| refuse("an int"))?,
                "hold" => settings.hold = flag()?,
                "kinematic" => settings.kinematic = flag()?,
                "manual_links" => settings.manual_links = flag()?,
                "nearest" => settings.nearest = flag()?,
                "cost" | "overlay" => {
                    let options = costs[usize::from(name == "overlay")].insert(Default::default());
                    set_option(options, &name, &value, self.inner.handle())?;
                }
                _ => {
                    let message = format!(
                        "an agent has no option {name:?}; see the help of WayfareCrowd.add"
                    );
                    return Err(invalid_option(message));
                }
            }
        }
        Ok((settings, costs))
    }
}
