//! Agents as components, stepped by one lifelong fleet.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use bevy_app::{App, FixedPostUpdate, Plugin};
use bevy_ecs::prelude::*;
use wayfare::{Error, Grid};
use wayfare_fleet::{AgentId, AgentState, Fleet, FleetMap};

use crate::{PathMap, WorldMap};

/// Lets every [`FleetAgent`] move or wait once on the [`PathMap`] of its kind, in each `FixedPostUpdate`.
#[derive(Debug)]
pub struct FleetPlugin<M = Grid>(PhantomData<fn() -> M>);

impl<M> Default for FleetPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: WorldMap + FleetMap> Plugin for FleetPlugin<M>
where
    Fleet<M>: Send + Sync,
{
    fn build(&self, app: &mut App) {
        app.add_message::<FleetArrival>()
            .init_resource::<AgentFleet<M>>()
            .add_observer(remove_agent::<M>)
            .add_systems(FixedPostUpdate, step_agents::<M>.in_set(FleetSystems));
    }
}

/// The [`FleetPlugin`]'s system. Give it a run condition to take steps less often, such as one in each turn.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FleetSystems;

/// The plugin's fleet. If there is none, the first step that has a map and an agent makes one with no options.
/// Replace it only while no entity is one of its agents.
#[derive(Resource, Debug)]
pub struct AgentFleet<M: WorldMap + FleetMap = Grid>(pub Option<Fleet<M>>)
where
    Fleet<M>: Send + Sync;

impl<M: WorldMap + FleetMap> Default for AgentFleet<M>
where
    Fleet<M>: Send + Sync,
{
    fn default() -> Self {
        Self(None)
    }
}

/// An agent of the fleet has just reached its goal.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct FleetArrival {
    /// The agent's entity.
    pub entity: Entity,
}

#[derive(Clone, Copy, Debug)]
enum Order<P> {
    GoTo(P),
    Stop,
}

/// An agent of the fleet. What is asked of it takes effect in the next step. Removing it removes the agent.
#[derive(Component, Debug)]
pub struct FleetAgent<M: WorldMap = Grid> {
    id: Option<AgentId>,
    position: M::Point,
    state: AgentState,
    order: Option<Order<M::Point>>,
    is_delayed: bool,
    error: Option<Error>,
}

/// The component for an agent that the [`AgentFleet`] already has, such as one that [follows](Fleet::follow) a plan.
impl<M: WorldMap> From<wayfare_fleet::FleetAgent<M::Point>> for FleetAgent<M> {
    fn from(agent: wayfare_fleet::FleetAgent<M::Point>) -> Self {
        Self { id: Some(agent.id), state: agent.state, ..Self::new(agent.position) }
    }
}

impl<M: WorldMap> FleetAgent<M> {
    /// An idle agent. It joins the fleet in the first step in which its place is free.
    pub fn new(position: M::Point) -> Self {
        let (id, order, is_delayed, error) = Default::default();
        Self { id, position, state: AgentState::Idle, order, is_delayed, error }
    }

    /// Sends it to a free place.
    pub fn set_goal(&mut self, to: M::Point) {
        (self.order, self.state, self.error) = (Some(Order::GoTo(to)), AgentState::Planning, None);
    }

    /// Takes its goal away, so that it moves only to make way.
    pub fn stop(&mut self) {
        (self.order, self.state) = (Some(Order::Stop), AgentState::Idle);
    }

    /// Says that it cannot move in the next step.
    pub fn delay(&mut self) {
        self.is_delayed = true;
    }

    /// Its cell or node.
    pub fn position(&self) -> M::Point {
        self.position
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        self.state
    }

    /// Its id in the [`AgentFleet`], once it has joined.
    pub fn id(&self) -> Option<AgentId> {
        self.id
    }

    /// Why its place, its goal or the map was refused. It stays until the agent joins, or is next given a goal.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }
}

impl<M: WorldMap + FleetMap> FleetAgent<M> {
    /// Adds it to the fleet if it is new, and tells the fleet what the game has asked of it.
    fn push(&mut self, fleet: &mut Fleet<M>, map: &M) -> Result<(), Error> {
        let is_delayed = std::mem::take(&mut self.is_delayed);
        let id = match self.id {
            Some(id) => id,
            None => {
                let id = fleet.add(map, self.position)?;
                (self.id, self.error) = (Some(id), None);
                id
            }
        };
        if is_delayed {
            fleet.delay(id)?;
        }
        match self.order.take() {
            Some(Order::GoTo(to)) => fleet.set_goal(map, id, to),
            Some(Order::Stop) => fleet.stop(id),
            None => Ok(()),
        }
    }
}

fn remove_agent<M: WorldMap + FleetMap>(
    removed: On<Discard<FleetAgent<M>>>,
    agents: Query<&FleetAgent<M>>,
    mut plugin: ResMut<AgentFleet<M>>,
) where
    Fleet<M>: Send + Sync,
{
    let id = agents.get(removed.entity).ok().and_then(FleetAgent::id);
    if let (Some(fleet), Some(id)) = (&mut plugin.0, id) {
        // The game may have removed it from the fleet itself.
        _ = fleet.remove(id);
    }
}

fn step_agents<M: WorldMap + FleetMap>(
    map: Option<Res<PathMap<M>>>,
    mut plugin: ResMut<AgentFleet<M>>,
    mut agents: Query<(Entity, &mut FleetAgent<M>)>,
    mut arrivals: MessageWriter<FleetArrival>,
) where
    Fleet<M>: Send + Sync,
{
    let Some(PathMap(map)) = map.as_deref().filter(|_| !agents.is_empty()) else { return };
    let stepped = plugin
        .0
        .take()
        .map_or_else(|| Fleet::new(map), Ok)
        .and_then(|fleet| step(plugin.0.insert(fleet), map, &mut agents, &mut arrivals));
    if let Err(error) = stepped {
        agents.iter_mut().for_each(|(_, mut agent)| agent.error = Some(error.clone()));
    }
}

/// Fails only if the fleet refuses the map. An agent is marked as changed only if the game can see a difference.
fn step<M: WorldMap + FleetMap>(
    fleet: &mut Fleet<M>,
    map: &M,
    agents: &mut Query<(Entity, &mut FleetAgent<M>)>,
    arrivals: &mut MessageWriter<FleetArrival>,
) -> Result<(), Error> {
    for (_, mut agent) in agents.iter_mut() {
        let was_known = agent.id.is_some();
        match agent.bypass_change_detection().push(fleet, map) {
            Err(error) if agent.error.as_ref() != Some(&error) => agent.error = Some(error),
            Ok(()) if !was_known => agent.set_changed(),
            _ => {}
        }
    }
    let arrived = BTreeSet::from_iter(fleet.step(map)?.iter().copied());
    for (entity, mut agent) in agents.iter_mut() {
        let Some(known) = agent.id.and_then(|id| fleet.agent(id).ok()) else { continue };
        if (known.position, known.state) != (agent.position, agent.state) {
            (agent.position, agent.state) = (known.position, known.state);
        }
        if arrived.contains(&known.id) {
            arrivals.write(FleetArrival { entity });
        }
    }
    Ok(())
}
