//! The list of agents, and their bodies.

use serde::{Deserialize, Serialize};
use wayfare::{Error, ErrorKind};

use crate::agent::Agent;
use crate::avoid::Body;
use crate::options::LONGEST_STEP;
use crate::status::AgentId;

/// The agents in the order of their ids. An index stays valid until the next [`publish`](Self::publish).
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Agents {
    list: Vec<Agent>,
    next_id: u32,
    #[serde(skip)]
    removed: usize,
    /// The body of each agent, as of the last step or `publish`.
    #[serde(skip)]
    pub bodies: Vec<Body>,
    /// The indexes of the agents that have changed since their bodies were made.
    #[serde(skip)]
    changed: Vec<usize>,
    /// `None` after a change that makes every body out of date.
    #[serde(skip)]
    extremes: Option<Extremes>,
}

#[derive(Clone, Copy)]
pub struct Extremes {
    pub least_reach: f64,
    pub greatest_radius: f64,
    pub longest_step: f64,
}

impl Agents {
    pub fn len(&self) -> usize {
        self.list.len() - self.removed
    }

    pub fn iter(&self) -> impl Iterator<Item = &Agent> {
        self.list.iter().filter(|agent| !agent.is_removed)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Agent> {
        self.extremes = None;
        self.list.iter_mut().filter(|agent| !agent.is_removed)
    }

    /// Every index, with those of the agents that were removed.
    pub fn indexes(&self) -> std::ops::Range<usize> {
        0..self.list.len()
    }

    pub fn next_id(&self) -> Result<AgentId, Error> {
        let message = "the crowd has used up its ids; make a new one";
        let id = (self.next_id < u32::MAX).then_some(AgentId(self.next_id));
        id.ok_or_else(|| Error::new(ErrorKind::Overflow, message))
    }

    pub fn push(&mut self, agent: Agent) {
        (self.next_id, self.extremes) = (agent.id.0 + 1, None);
        self.bodies.push(agent.body(self.list.len()));
        self.list.push(agent);
    }

    pub fn remove(&mut self, index: usize) {
        self.list[index].is_removed = true;
        (self.removed, self.extremes) = (self.removed + 1, None);
    }

    pub fn find(&self, id: AgentId) -> Option<usize> {
        let is_own_index = self.list.get(id.0 as usize).is_some_and(|agent| agent.id == id);
        let search = || self.list.binary_search_by_key(&id, |agent| agent.id).ok();
        let index = is_own_index.then_some(id.0 as usize).or_else(search)?;
        (!self.list[index].is_removed).then_some(index)
    }

    pub fn index_of(&self, id: AgentId) -> Result<usize, Error> {
        self.find(id).ok_or_else(|| {
            let message = format!(
                "there is no agent {id}; use an id that add gave, and that has not been removed"
            );
            Error::new(ErrorKind::BadInput, message)
        })
    }

    pub fn get(&self, index: usize) -> &Agent {
        &self.list[index]
    }

    /// For a change to anything but its options.
    pub fn get_mut(&mut self, index: usize) -> &mut Agent {
        if self.changed.len() >= self.list.len() {
            self.changed.clear();
            self.extremes = None;
        }
        self.changed.push(index);
        &mut self.list[index]
    }

    pub fn get_mut_with_options(&mut self, index: usize) -> &mut Agent {
        self.extremes = None;
        &mut self.list[index]
    }

    /// Closes up the list, and brings the bodies up to date.
    pub fn publish(&mut self) -> Extremes {
        if let Some(extremes) = self.extremes {
            self.changed
                .drain(..)
                .for_each(|index| self.bodies[index] = self.list[index].body(index));
            return extremes;
        }
        self.list.retain(|agent| !agent.is_removed);
        self.changed.clear();
        self.removed = 0;
        self.bodies.clear();
        let mut extremes =
            Extremes { least_reach: f64::MAX, greatest_radius: 0.0, longest_step: LONGEST_STEP };
        for (index, agent @ Agent { options, .. }) in self.list.iter().enumerate() {
            self.bodies.push(agent.body(index));
            extremes.least_reach = extremes.least_reach.min(agent.limits.reach);
            extremes.greatest_radius = extremes.greatest_radius.max(options.radius);
            extremes.longest_step = extremes.longest_step.min(options.longest_step());
        }
        *self.extremes.insert(extremes)
    }

    /// The agents to move, and the bodies that they see. The caller must replace the bodies afterwards.
    pub fn split(&mut self) -> (&mut [Agent], &mut Vec<Body>) {
        (&mut self.list, &mut self.bodies)
    }

    /// Completes a list that was read from a file. Returns false if no crowd can have had it.
    pub fn finish_loading(&mut self) -> bool {
        self.list.retain(|agent| !agent.is_removed);
        self.list.iter_mut().for_each(|agent| agent.limits = agent.options.limits());
        self.list.is_sorted_by(|a, b| a.id < b.id)
            && self.list.last().is_none_or(|last| last.id.0 < self.next_id)
    }
}
