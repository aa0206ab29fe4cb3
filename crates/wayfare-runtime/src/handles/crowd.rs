//! A crowd that follows one map through its edits.

use wayfare_crowd::{AgentEvent, AgentId, AgentReason, AgentState};

use super::{MapHandle, Xyz};
use crate::crowd::{CostChange, MapCrowd, Walkable};
use crate::{AgentSettings, Error, Options, Point};

/// A [`wayfare_crowd::Crowd`] on a grid or a navmesh, whose methods these are named for. A clone walks on the same map.
#[derive(Clone, Debug)]
pub struct Crowd {
    handle: MapHandle,
    inner: MapCrowd,
}

/// One agent, as an [`AgentRef`](crate::AgentRef) describes it.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each field is documented on `AgentRef`")]
pub struct AgentInfo {
    pub position: Xyz,
    pub velocity: Xyz,
    pub goal: Option<Xyz>,
    pub remaining_distance: Option<f64>,
    pub state: AgentState,
    pub reason: Option<AgentReason>,
}

/// The link that an agent is on.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each field is documented on `wayfare_crowd::AgentLink`")]
pub struct AgentLink {
    pub id: Option<String>,
    pub class: Option<char>,
    pub from: Xyz,
    pub to: Xyz,
}

impl Crowd {
    /// A crowd with no agents.
    pub fn new(handle: &MapHandle) -> Result<Self, Error> {
        Ok(Self { handle: handle.clone(), inner: MapCrowd::new(&*handle.map()?)? })
    }

    /// The crowd that [`save`](Self::save) gave these bytes for.
    pub fn restore(handle: &MapHandle, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { handle: handle.clone(), inner: MapCrowd::restore(&*handle.map()?, bytes)? })
    }

    /// Everything but the map, once the crowd has seen the map as it is now.
    pub fn save(&mut self) -> Result<Vec<u8>, Error> {
        self.inner.crowd.set_map(&Walkable(&*self.handle.map()?));
        Ok(self.inner.crowd.save())
    }

    /// Adds an agent. It takes its `cost` and its `overlay` from the options that are given for them.
    pub fn add(
        &mut self,
        at: Xyz,
        settings: AgentSettings,
        [cost, overlay]: [Option<&Options>; 2],
    ) -> Result<AgentId, Error> {
        let map = &*self.handle.map()?;
        let options =
            self.inner.changed_options(map, None, settings, CostChange { cost, overlay })?;
        let at = self.inner.place(map, &Point::plain(at), &options)?;
        Ok(self.inner.crowd.add(&Walkable(map), at, options)?)
    }

    /// Removes an agent.
    pub fn remove(&mut self, agent: AgentId) -> Result<(), Error> {
        Ok(self.inner.crowd.remove(agent)?)
    }

    /// Sends one agent to a point, or a group to the places around it.
    pub fn order(&mut self, agents: &[AgentId], to: Xyz) -> Result<(), Error> {
        self.inner.order(&*self.handle.map()?, agents, &Point::plain(to))
    }

    /// Makes an agent chase another.
    pub fn follow(&mut self, agent: AgentId, leader: AgentId) -> Result<(), Error> {
        Ok(self.inner.crowd.follow(agent, leader)?)
    }

    /// Takes an agent's goal away.
    pub fn stop(&mut self, agent: AgentId) -> Result<(), Error> {
        Ok(self.inner.crowd.stop(agent)?)
    }

    /// An agent's options, apart from its costs.
    pub fn settings(&self, agent: AgentId) -> Result<AgentSettings, Error> {
        self.inner.settings(agent)
    }

    /// Replaces an agent's options. Its `cost` and its `overlay` are replaced only where options are given for them.
    pub fn set_settings(
        &mut self,
        agent: AgentId,
        settings: AgentSettings,
        [cost, overlay]: [Option<&Options>; 2],
    ) -> Result<(), Error> {
        let map = &*self.handle.map()?;
        let options =
            self.inner.changed_options(map, Some(agent), settings, CostChange { cost, overlay })?;
        self.inner.crowd.set_map(&Walkable(map));
        Ok(self.inner.crowd.set_options(agent, options)?)
    }

    /// Says where an agent is.
    pub fn set_position(&mut self, agent: AgentId, at: Xyz) -> Result<(), Error> {
        let map = &*self.handle.map()?;
        let at =
            self.inner.place(map, &Point::plain(at), self.inner.crowd.agent(agent)?.options())?;
        Ok(self.inner.crowd.set_position(&Walkable(map), agent, at)?)
    }

    /// Says where every agent is, in the order added.
    pub fn set_positions(&mut self, points: &[Xyz]) -> Result<(), Error> {
        let (map, count) = (&*self.handle.map()?, self.len());
        if points.len() != count {
            return Err(Error::bad_input(format!(
                "there are {} positions for {count} agents; give one for each",
                points.len()
            )));
        }
        let agents = self.inner.crowd.agents().zip(points);
        let places = agents.map(|(agent, &at)| {
            Ok((agent.id(), self.inner.place(map, &Point::plain(at), agent.options())?))
        });
        let places = places.collect::<Result<Vec<_>, Error>>()?;
        places.into_iter().try_for_each(|(agent, at)| {
            Ok(self.inner.crowd.set_position(&Walkable(map), agent, at)?)
        })
    }

    /// Sets an agent's velocity.
    pub fn set_velocity(&mut self, agent: AgentId, velocity: Xyz) -> Result<(), Error> {
        let velocity = self.inner.frame.read_velocity(&Point::plain(velocity))?;
        Ok(self.inner.crowd.set_velocity(agent, velocity)?)
    }

    /// Ends an agent's crossing of a link.
    pub fn finish_link(&mut self, agent: AgentId) -> Result<(), Error> {
        Ok(self.inner.crowd.finish_link(agent)?)
    }

    /// Sets the number of threads that ticks run on. With 1, the default, that is the caller's.
    pub fn set_threads(&mut self, count: usize) -> Result<(), Error> {
        self.inner.set_threads(count)
    }

    /// Sets the work that planning may do in each step.
    pub fn set_planning_budget(&mut self, work: Option<u64>) {
        self.inner.crowd.set_planning_budget(work);
    }

    /// Advances by some seconds.
    pub fn tick(&mut self, seconds: f64) -> Result<(), Error> {
        self.inner.ticking(&*self.handle.map()?, |crowd, tick| tick(crowd, seconds))
    }

    /// The number of agents.
    pub fn len(&self) -> usize {
        self.inner.crowd.len()
    }

    /// True if it has no agents.
    pub fn is_empty(&self) -> bool {
        self.inner.crowd.is_empty()
    }

    /// The sum of the ticks.
    pub fn time(&self) -> f64 {
        self.inner.crowd.time()
    }

    /// The changes of state in the last tick.
    pub fn events(&self) -> &[AgentEvent] {
        self.inner.crowd.events()
    }

    /// The id of each agent, in the order added.
    pub fn ids(&self) -> impl Iterator<Item = AgentId> {
        self.inner.crowd.agents().map(|agent| agent.id())
    }

    /// The position of each.
    pub fn positions(&self) -> impl Iterator<Item = Xyz> {
        self.inner.crowd.agents().map(|agent| self.inner.frame.point(agent.position()))
    }

    /// The velocity of each.
    pub fn velocities(&self) -> impl Iterator<Item = Xyz> {
        self.inner.crowd.agents().map(|agent| self.inner.frame.velocity(agent.velocity()))
    }

    /// The state of each.
    pub fn states(&self) -> impl Iterator<Item = AgentState> {
        self.inner.crowd.agents().map(|agent| agent.state())
    }

    /// One agent.
    pub fn agent(&self, agent: AgentId) -> Result<AgentInfo, Error> {
        let (agent, frame) = (self.inner.crowd.agent(agent)?, self.inner.frame);
        Ok(AgentInfo {
            position: frame.point(agent.position()),
            velocity: frame.velocity(agent.velocity()),
            goal: agent.goal().map(|goal| frame.point(goal)),
            remaining_distance: agent.remaining_distance().map(|distance| distance * frame.scale()),
            state: agent.state(),
            reason: agent.reason(),
        })
    }

    /// The corners of the rest of an agent's route.
    pub fn route(&self, agent: AgentId) -> Result<impl Iterator<Item = Xyz>, Error> {
        Ok(self.inner.crowd.agent(agent)?.route().map(|corner| self.inner.frame.point(corner)))
    }

    /// The link that an agent is on.
    pub fn link(&self, agent: AgentId) -> Result<Option<AgentLink>, Error> {
        Ok(self.inner.crowd.agent(agent)?.link().map(|link| {
            let [from, to] = [link.from, link.to].map(|end| self.inner.frame.point(end));
            AgentLink { id: link.id.map(Into::into), class: link.class, from, to }
        }))
    }

    /// The map that it follows.
    pub fn handle(&self) -> &MapHandle {
        &self.handle
    }
}
