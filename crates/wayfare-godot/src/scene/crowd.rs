//! Keeping a crowd in step with the nodes of its agents.

use godot::prelude::*;
use rustc_hash::FxHashMap;
use wayfare::ErrorKind;
use wayfare_runtime::handles::{Crowd, Shape, Xyz};
use wayfare_runtime::{AgentId, AgentSettings, AgentState, Map, Options};

use super::placement::Placement;
use super::spatial::Spatial;
use super::world::Surface;
use crate::error::Error;
use crate::map::options::set_class_costs;
use crate::vector::from_xyz;

/// Where an agent's node wants it to go.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Goal {
    #[default]
    None,
    /// A global position. Agents that were ordered there together have the same group.
    Point {
        at: Vector3,
        group: Option<u64>,
    },
    Node(InstanceId),
}

/// What an agent's node says in each frame. Lengths are global.
pub struct AgentRequest<'a> {
    pub body: InstanceId,
    /// Where the body touches the ground.
    pub position: Vector3,
    pub settings: AgentSettings,
    /// In the last frame. It keeps that when the region makes a new crowd.
    pub velocity: Vector3,
    pub cost: &'a AnyDictionary,
    pub goal: Goal,
}

/// An agent's state and its reason, which is empty if there is none.
pub type Status = (AgentState, &'static str);

/// What a tick did to an agent.
#[derive(Default)]
pub struct Motion {
    /// Where its body now belongs, if that has changed.
    pub position: Option<Vector3>,
    pub velocity: Vector3,
    /// `None` if it is not in the crowd.
    pub status: Option<Status>,
    pub events: Vec<Status>,
}

/// What the crowd was last told of one agent.
struct Enrolled {
    id: AgentId,
    body: InstanceId,
    settings: AgentSettings,
    cost_hash: u32,
    /// Where its body was last seen or put.
    position: Xyz,
    goal: Goal,
    /// The agent or the position at which its goal's node was last seen.
    quarry: Option<Result<AgentId, Xyz>>,
    /// Why the crowd refused its goal, and the version that the map had.
    refusal: Option<(ErrorKind, u64)>,
}

pub struct Agents {
    pub crowd: Crowd,
    /// Between the crowd's units and global coordinates.
    pub placement: Placement,
    scale: f64,
    /// By the id of each agent's node.
    enrolled: FxHashMap<InstanceId, Enrolled>,
    by_body: FxHashMap<InstanceId, AgentId>,
    /// The group, the node and the point of each order that the next tick begins with.
    orders: Vec<(Option<u64>, InstanceId, Xyz)>,
    events: Vec<(AgentId, Status)>,
}

impl Agents {
    pub fn new(surface: &Surface) -> Result<Self, Error> {
        let (enrolled, by_body, orders, events) = Default::default();
        let (crowd, placement) = (Crowd::new(&surface.map)?, surface.placement);
        Ok(Self { crowd, placement, scale: placement.scale(), enrolled, by_body, orders, events })
    }

    pub fn set_placement(&mut self, placement: Placement) {
        (self.placement, self.scale) = (placement, placement.scale());
    }

    pub fn id(&self, node: InstanceId) -> Option<AgentId> {
        self.enrolled.get(&node).map(|agent| agent.id)
    }

    pub fn remaining_distance(&self, agent: AgentId) -> Option<f64> {
        Some(self.crowd.agent(agent).ok()?.remaining_distance? * self.scale)
    }

    pub fn route(&self, agent: AgentId) -> impl Iterator<Item = Vector3> {
        self.crowd.route(agent).into_iter().flatten().map(|corner| self.placement.to_scene(corner))
    }

    pub fn remove(&mut self, node: InstanceId) {
        if let Some(agent) = self.enrolled.remove(&node) {
            self.by_body.remove(&agent.body);
            self.crowd.remove(agent.id).expect("an enrolled agent is in the crowd");
        }
    }

    /// Tells the crowd what has changed since the last frame, some seconds ago. After an error the agent
    /// is not in the crowd.
    pub fn update(
        &mut self,
        node: InstanceId,
        request: &AgentRequest,
        seconds: f64,
    ) -> Result<(), Error> {
        self.try_update(node, request, seconds).map_err(|error| {
            self.remove(node);
            // The crowd's error would show a length in the map's units.
            request.settings.check().err().unwrap_or(error)
        })
    }

    fn try_update(
        &mut self,
        node: InstanceId,
        request: &AgentRequest,
        seconds: f64,
    ) -> Result<(), Error> {
        let (position, settings) =
            (self.placement.to_map(request.position), self.scaled(request.settings));
        let (body, cost_hash) = (request.body, request.cost.hash_u32());
        let costs = || {
            let mut options = Options::default();
            set_class_costs(&mut options, request.cost).map(|()| options)
        };
        if !self.enrolled.contains_key(&node) {
            let id = self.crowd.add(position, settings, [Some(&costs()?), None])?;
            self.crowd.set_velocity(id, self.placement.velocity_to_map(request.velocity))?;
            let (goal, quarry, refusal) = Default::default();
            let agent = Enrolled { id, body, settings, cost_hash, position, goal, quarry, refusal };
            self.enrolled.insert(node, agent);
            self.by_body.insert(body, id);
        }
        let agent = self.enrolled.get_mut(&node).expect("it was just added");
        if (agent.settings, agent.cost_hash) != (settings, cost_hash) {
            self.crowd.set_settings(agent.id, settings, [Some(&costs()?), None])?;
            (agent.settings, agent.cost_hash) = (settings, cost_hash);
        }
        let has_moved = !is_same_point(agent.position, position, settings.radius);
        if has_moved {
            self.crowd.set_position(agent.id, position)?;
        }
        if settings.kinematic {
            let along = |axis: usize| (position[axis] - agent.position[axis]) / seconds;
            let velocity: Xyz = std::array::from_fn(along);
            // A jump that no walk could explain is a teleport, and says nothing of where it goes next.
            let is_walk = f64::from(from_xyz(velocity).length()) * seconds <= 4.0 * settings.radius;
            self.crowd
                .set_velocity(agent.id, if has_moved && is_walk { velocity } else { [0.0; 3] })?;
        }
        if has_moved {
            agent.position = position;
        }
        self.update_goal(node, request.goal)
    }

    fn update_goal(&mut self, node: InstanceId, goal: Goal) -> Result<(), Error> {
        let agent = self.enrolled.get_mut(&node).expect("it is enrolled");
        let quarry = match goal {
            Goal::Node(target) => {
                self.by_body.get(&target).map(|&leader| Ok(leader)).or_else(|| {
                    Spatial::in_tree(target)
                        .map(|target| Err(self.placement.to_map(target.global_position())))
                })
            }
            Goal::None | Goal::Point { .. } => None,
        };
        let is_current = |(_, version)| self.crowd.handle().version() == Ok(version);
        if (agent.goal, agent.quarry) == (goal, quarry) && agent.refusal.is_none_or(is_current) {
            return Ok(());
        }
        (agent.goal, agent.quarry, agent.refusal) = (goal, quarry, None);
        match (goal, quarry) {
            (Goal::Point { at, group }, _) => {
                self.orders.push((group, node, self.placement.to_map(at)))
            }
            (_, Some(Err(at))) => self.orders.push((None, node, at)),
            (_, Some(Ok(leader))) => self.crowd.follow(agent.id, leader)?,
            (_, None) => self.crowd.stop(agent.id)?,
        }
        Ok(())
    }

    fn scaled(&self, mut settings: AgentSettings) -> AgentSettings {
        let lengths = [&mut settings.radius, &mut settings.speed, &mut settings.within];
        lengths
            .into_iter()
            .chain(&mut settings.acceleration)
            .for_each(|length| *length /= self.scale);
        settings
    }

    pub fn tick(&mut self, seconds: f64) -> Result<(), Error> {
        self.orders.sort_by_key(|order| order.0);
        for group in std::mem::take(&mut self.orders).chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
            let agents = Vec::from_iter(group.iter().filter_map(|order| self.id(order.1)));
            let (_, node, to) = group[0];
            let goes_near = self.enrolled.get(&node).is_some_and(|agent| agent.settings.nearest);
            let to = if goes_near { self.within_bounds(to)? } else { to };
            let Err(error) = self.crowd.order(&agents, to) else { continue };
            agents.into_iter().try_for_each(|agent| self.crowd.stop(agent))?;
            let refusal = Some((error.kind(), self.crowd.handle().version()?));
            for (_, node, _) in group {
                self.enrolled.entry(*node).and_modify(|agent| agent.refusal = refusal);
            }
        }
        self.events.clear();
        self.crowd.tick(seconds)?;
        let events = self.crowd.events().iter();
        self.events.extend(events.map(|event| (event.agent, status(event.state, event.reason))));
        self.events.sort_by_key(|event| event.0.0);
        Ok(())
    }

    /// The closest point within the map's bounding box. A crowd refuses a goal that is far outside it.
    fn within_bounds(&self, point: Xyz) -> Result<Xyz, Error> {
        let Shape { first: [left, top], size, .. } = self.crowd.handle().shape();
        let first = [left, top, 0].map(f64::from);
        let [low, high] = match &*self.crowd.handle().map()? {
            Map::Mesh(map) if map.mesh.is_flat() => map.mesh.bounds().map(|[x, _, y]| [x, y, 0.0]),
            Map::Mesh(map) => map.mesh.bounds(),
            _ => [first, std::array::from_fn(|axis| first[axis] + size[axis] as f64 - 1e-3)],
        };
        Ok(std::array::from_fn(|axis| point[axis].max(low[axis]).min(high[axis])))
    }

    /// What the last tick did to an agent. The caller must put its body there, or the next update will
    /// take the agent back to the body.
    pub fn motion(&mut self, node: InstanceId) -> Option<Motion> {
        let agent = self.enrolled.get_mut(&node)?;
        let info = self.crowd.agent(agent.id).ok()?;
        let has_moved = !is_same_point(agent.position, info.position, agent.settings.radius);
        let position = (has_moved && !agent.settings.kinematic).then(|| {
            agent.position = info.position;
            self.placement.to_scene(info.position)
        });
        let velocity = self.placement.velocity_to_scene(info.velocity);
        if let Some((kind, _)) = agent.refusal {
            let status = Some((AgentState::NoPath, kind.name()));
            return Some(Motion { position, velocity, status, events: Vec::new() });
        }
        let later = &self.events[self.events.partition_point(|event| event.0.0 < agent.id.0)..];
        let events = later.iter().take_while(|event| event.0 == agent.id).map(|event| event.1);
        let status = Some(status(info.state, info.reason));
        Some(Motion { position, velocity, status, events: events.collect() })
    }
}

fn status(state: AgentState, reason: Option<wayfare_runtime::AgentReason>) -> Status {
    (state, reason.map_or("", |reason| reason.name()))
}

/// True if two points differ only by the rounding of a node's 32-bit position.
fn is_same_point(a: Xyz, b: Xyz, radius: f64) -> bool {
    (0..3).all(|axis| (a[axis] - b[axis]).abs() <= 2e-3 * radius + 1e-6 * a[axis].abs())
}
