//! Agents as components, moved by one crowd.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bevy_app::{App, FixedPostUpdate, Plugin};
use bevy_ecs::prelude::*;
use bevy_time::Time;
use wayfare::{Error, Grid};
use wayfare_crowd::{AgentId, AgentOptions, AgentReason, AgentState, Crowd, CrowdMap};

use crate::{PathMap, WorldMap};

/// Moves every [`Agent`] on the [`PathMap`] of its kind, in `FixedPostUpdate`. `D` is the number of coordinates of a point.
#[derive(Debug)]
pub struct CrowdPlugin<M = Grid, const D: usize = 2>(PhantomData<fn() -> M>);

impl<M, const D: usize> Default for CrowdPlugin<M, D> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<M: WorldMap + CrowdMap<D>, const D: usize> Plugin for CrowdPlugin<M, D> {
    fn build(&self, app: &mut App) {
        app.add_message::<AgentChanged>()
            .init_resource::<AgentCrowd<D>>()
            .add_observer(remove_agent::<D>)
            .add_systems(FixedPostUpdate, move_agents::<M, D>.in_set(CrowdSystems));
    }
}

/// The [`CrowdPlugin`]'s system.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CrowdSystems;

/// The plugin's crowd, for reading routes and links or for setting its budget. There is none before the first step that has a map.
#[derive(Resource, Debug, Default)]
pub struct AgentCrowd<const D: usize = 2> {
    crowd: Option<Crowd<D>>,
    entities: BTreeMap<AgentId, Entity>,
}

impl<const D: usize> Deref for AgentCrowd<D> {
    type Target = Option<Crowd<D>>;

    fn deref(&self) -> &Self::Target {
        &self.crowd
    }
}

impl<const D: usize> DerefMut for AgentCrowd<D> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.crowd
    }
}

/// An agent's state has changed.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct AgentChanged {
    /// The agent's entity.
    pub entity: Entity,
    /// Its new state.
    pub state: AgentState,
    /// Why, if it has no path or is stuck.
    pub reason: Option<AgentReason>,
}

#[derive(Clone, Copy, Debug)]
enum Goal<const D: usize> {
    None,
    Point([f64; D]),
    Leader(Entity),
}

/// An agent of the crowd. What is set here takes effect in the next fixed step. Removing it removes the agent.
#[derive(Component, Debug)]
pub struct Agent<const D: usize = 2> {
    /// They may be changed at any time.
    pub options: AgentOptions,
    /// Its centre. Set it to teleport the agent, or to say where the game's physics has moved it.
    pub position: [f64; D],
    /// The velocity of its last step. Set it to move a kinematic agent.
    pub velocity: [f64; D],
    id: Option<AgentId>,
    state: (AgentState, Option<AgentReason>),
    new_goal: Option<Goal<D>>,
    finishes_link: bool,
    error: Option<Error>,
}

impl<const D: usize> Agent<D> {
    /// An idle agent.
    pub fn new(position: [f64; D], options: AgentOptions) -> Self {
        let (id, new_goal, finishes_link, error) = Default::default();
        Self {
            options,
            position,
            velocity: [0.0; D],
            id,
            state: (AgentState::Idle, None),
            new_goal,
            finishes_link,
            error,
        }
    }

    /// Sends it to a point. Agents that are sent to the same point in one step go as a group.
    pub fn set_goal(&mut self, to: [f64; D]) {
        (self.new_goal, self.state) = (Some(Goal::Point(to)), (AgentState::Planning, None));
    }

    /// Makes it chase the agent of another entity.
    pub fn follow(&mut self, leader: Entity) {
        (self.new_goal, self.state) = (Some(Goal::Leader(leader)), (AgentState::Planning, None));
    }

    /// Takes its goal away.
    pub fn stop(&mut self) {
        self.new_goal = Some(Goal::None);
    }

    /// Ends its crossing of a link. See [`AgentOptions::manual_links`].
    pub fn finish_link(&mut self) {
        self.finishes_link = true;
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        self.state.0
    }

    /// Why it has no path, or is stuck.
    pub fn reason(&self) -> Option<AgentReason> {
        self.state.1
    }

    /// Its id in the [`AgentCrowd`], once it has been added.
    pub fn id(&self) -> Option<AgentId> {
        self.id
    }

    /// Why something that was set was refused. It stays until the agent is next given a goal.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// Adds it to the crowd, or tells the crowd what the game has changed.
    fn push(&mut self, crowd: &mut Crowd<D>, map: &impl CrowdMap<D>) -> Result<AgentId, Error> {
        let id = match self.id {
            Some(id) => id,
            None => *self.id.insert(crowd.add(map, self.position, self.options.clone())?),
        };
        let known = crowd.agent(id)?;
        let (is_moved, is_pushed) =
            (known.position() != self.position, known.velocity() != self.velocity);
        if *known.options() != self.options {
            crowd.set_options(id, self.options.clone())?;
        }
        if is_moved {
            crowd.set_position(map, id, self.position)?;
        }
        if is_pushed {
            crowd.set_velocity(id, self.velocity)?;
        }
        if std::mem::take(&mut self.finishes_link) {
            crowd.finish_link(id)?;
        }
        Ok(id)
    }
}

fn remove_agent<const D: usize>(
    removed: On<Discard<Agent<D>>>,
    agents: Query<&Agent<D>>,
    mut plugin: ResMut<AgentCrowd<D>>,
) {
    let AgentCrowd { crowd, entities } = &mut *plugin;
    if let (Some(crowd), Some(id)) = (crowd, agents.get(removed.entity).ok().and_then(Agent::id)) {
        entities.remove(&id);
        // The game may have removed it from the crowd itself.
        _ = crowd.remove(id);
    }
}

fn move_agents<M: WorldMap + CrowdMap<D>, const D: usize>(
    (map, time): (Option<Res<PathMap<M>>>, Res<Time>),
    mut plugin: ResMut<AgentCrowd<D>>,
    mut agents: Query<(Entity, &mut Agent<D>)>,
    mut changes: MessageWriter<AgentChanged>,
) -> Result {
    let Some(PathMap(map)) = map.as_deref() else { return Ok(()) };
    let AgentCrowd { crowd, entities } = &mut *plugin;
    let (crowd, mut goals) = (crowd.get_or_insert_with(|| Crowd::new(map)), Vec::new());
    for (entity, mut agent) in &mut agents {
        let (was_known, agent) = (agent.id.is_some(), agent.bypass_change_detection());
        if agent.new_goal.is_some() {
            agent.error = None;
        }
        let pushed = agent.push(crowd, map);
        entities.extend(agent.id.filter(|_| !was_known).map(|id| (id, entity)));
        match pushed {
            Ok(id) => goals.extend(agent.new_goal.take().map(|goal| (id, entity, goal))),
            Err(error) => agent.error = Some(error),
        }
    }
    give_goals(crowd, map, &goals, &mut agents);
    crowd.tick(map, time.delta_secs_f64())?;
    for (_, mut agent) in &mut agents {
        let Some(known) = agent.id.and_then(|id| crowd.agent(id).ok()) else { continue };
        let now = (known.position(), known.velocity(), (known.state(), known.reason()));
        if now != (agent.position, agent.velocity, agent.state) {
            (agent.position, agent.velocity, agent.state) = now;
        }
    }
    changes.write_batch(crowd.events().iter().filter_map(|event| {
        Some(AgentChanged {
            entity: *entities.get(&event.agent)?,
            state: event.state,
            reason: event.reason,
        })
    }));
    Ok(())
}

fn give_goals<const D: usize>(
    crowd: &mut Crowd<D>,
    map: &impl CrowdMap<D>,
    goals: &[(AgentId, Entity, Goal<D>)],
    agents: &mut Query<(Entity, &mut Agent<D>)>,
) {
    let (mut groups, mut refusals) =
        (BTreeMap::<[u64; D], Vec<(AgentId, Entity)>>::new(), Vec::new());
    for &(id, entity, goal) in goals {
        let given = match goal {
            Goal::None => crowd.stop(id),
            Goal::Leader(leader) => match agents.get(leader).ok().and_then(|(_, leader)| leader.id)
            {
                Some(leader) => crowd.follow(id, leader),
                None => Err(Error::new(
                    wayfare::ErrorKind::BadInput,
                    format!("{leader} has no agent to follow; give it an Agent"),
                )),
            },
            Goal::Point(to) => {
                groups.entry(to.map(f64::to_bits)).or_default().push((id, entity));
                Ok(())
            }
        };
        refusals.extend(given.err().map(|error| (entity, error)));
    }
    for (to, members) in groups {
        let ids = Vec::from_iter(members.iter().map(|&(id, _)| id));
        if let Err(error) = crowd.order(map, &ids, to.map(f64::from_bits)) {
            refusals.extend(members.into_iter().map(|(_, entity)| (entity, error.clone())));
        }
    }
    for (entity, error) in refusals {
        agents
            .get_mut(entity)
            .into_iter()
            .for_each(|(_, mut agent)| agent.error = Some(error.clone()));
    }
}
