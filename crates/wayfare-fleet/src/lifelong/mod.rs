//! Agents whose goals and map keep changing. Each step is chosen by PIBT, so it is safe whatever the budget.
//!
//! The budget goes to the distances of new goals, to freeing an agent that is stuck, to distances that an edit has
//! outdated, and to guidance, in that order.

mod rescue;
mod routes;
mod tables;

use std::cmp::Reverse;
use std::fmt;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use self::rescue::Rescue;
use self::routes::Routes;
use self::tables::Refresh;
use crate::distances::Distances;
use crate::network::{NONE, Network, Path, Vertex};
use crate::step::{Chooser, Guidance, Headway, Pibt, Preference, Step, Style};

/// Names an agent of a [`Fleet`](crate::Fleet). They count up from 0, and none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub u32);

/// What an agent of a [`Fleet`](crate::Fleet) is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AgentState {
    /// It has no goal, and moves only to make way.
    Idle,
    /// It waits for the budget to reach its goal's distances.
    Planning,
    /// It is on its way.
    Moving,
    /// It has reached its goal. If it has to make way, it comes back.
    Arrived,
    /// It is proven that no moves lead to its goal. It goes on when an edit opens a way.
    NoPath,
    /// Other agents are in its way, and no way round or past them has been found. It keeps trying.
    Stuck,
}

impl AgentState {
    /// Every state, in the order of their numbers.
    pub const ALL: [Self; 6] =
        [Self::Idle, Self::Planning, Self::Moving, Self::Arrived, Self::NoPath, Self::Stuck];

    /// Its name in the other languages, such as `no_path`.
    pub fn name(self) -> &'static str {
        ["idle", "planning", "moving", "arrived", "no_path", "stuck"][self as usize]
    }
}

impl fmt::Display for AgentState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Default)]
struct Agent {
    id: u32,
    has_arrived: bool,
    is_delayed: bool,
    /// The steps since it was last at its goal or got a new one. The oldest chooses first.
    age: u32,
    headway: Headway,
    /// The searches that have failed to free it since it last made headway.
    failures: u32,
    /// The number of edits when its table was begun.
    table_version: u64,
}

#[derive(Clone)]
pub struct Lifelong {
    /// These three lists are in the order of the agents' ids.
    agents: Vec<Agent>,
    pub places: Vec<Vertex>,
    tables: Vec<Distances>,
    /// The id of the agent at each vertex that has one.
    occupants: FxHashMap<Vertex, u32>,
    /// The id of the agent that last arrived at each goal.
    parked: FxHashMap<Vertex, u32>,
    pub next_id: u32,
    /// The number of edits to the map.
    pub version: u64,
    /// The agents that arrived in the last step.
    pub arrivals: Vec<AgentId>,
    /// The agents by priority.
    order: Vec<u32>,
    routes: Routes,
    rescue: Option<Rescue>,
    /// The agent whose table was grown last.
    next_planned: usize,
    refresh: Refresh,
    guidance: Guidance,
    /// The next agent whose guidance is renewed, if the budget does not reach them all.
    next_guided: usize,
    pibt: Pibt,
    rng: Rng,
}

/// Lets agents that have a route follow it, and the others their preference.
struct Choices<'a> {
    agents: &'a [Agent],
    routes: &'a Routes,
    preference: Preference<'a>,
}

impl Chooser for Choices<'_> {
    fn rank(&mut self, step: &Step, agent: usize, choices: &mut Vec<u64>) -> Option<usize> {
        let id_at = |vertex| step.occupant(vertex).map(|agent| self.agents[agent].id);
        let Some(next) = self.routes.next(self.agents[agent].id, id_at) else {
            let follower = self.preference.rank(step, agent, choices);
            return follower.filter(|&other| !self.routes.has(self.agents[other].id));
        };
        // A route from a search that began before an edit may be broken from its first move.
        let at = step.from[agent];
        choices.extend(
            [next, at]
                .into_iter()
                .filter(|&to| self.preference.network.allows(at, to))
                .map(u64::from),
        );
        None
    }
}

impl Lifelong {
    pub fn new() -> Self {
        Self {
            agents: Vec::new(),
            places: Vec::new(),
            tables: Vec::new(),
            occupants: FxHashMap::default(),
            parked: FxHashMap::default(),
            next_id: 0,
            version: 0,
            arrivals: Vec::new(),
            order: Vec::new(),
            routes: Routes::default(),
            rescue: None,
            next_planned: 0,
            refresh: Refresh::default(),
            guidance: Guidance::new(Style::BETWEEN),
            next_guided: 0,
            pibt: Pibt::default(),
            rng: Rng::with_seed(0),
        }
    }

    pub fn index(&self, id: u32) -> Option<usize> {
        self.agents.binary_search_by_key(&id, |agent| agent.id).ok()
    }

    pub fn id(&self, index: usize) -> AgentId {
        AgentId(self.agents[index].id)
    }

    pub fn occupant(&self, vertex: Vertex) -> Option<u32> {
        self.occupants.get(&vertex).copied()
    }

    pub fn goal(&self, index: usize) -> Option<Vertex> {
        Some(self.tables[index].goal).filter(|&goal| goal != NONE)
    }

    pub fn state(&self, index: usize) -> AgentState {
        let (agent, table, at) = (&self.agents[index], &self.tables[index], self.places[index]);
        match () {
            () if table.goal == NONE => AgentState::Idle,
            () if agent.has_arrived => AgentState::Arrived,
            () if self.routes.has(agent.id) => AgentState::Moving,
            () if table.has_reached(at) && agent.failures > 0 => AgentState::Stuck,
            () if table.has_reached(at) => AgentState::Moving,
            () if table.is_complete() && agent.table_version == self.version => AgentState::NoPath,
            () => AgentState::Planning,
        }
    }

    /// Adds an agent at a vertex that has none.
    pub fn add(&mut self, at: Vertex) -> AgentId {
        let id = self.next_id;
        self.next_id += 1;
        self.agents.push(Agent { id, ..Agent::default() });
        self.places.push(at);
        self.tables.push(Distances::none());
        self.occupants.insert(at, id);
        AgentId(id)
    }

    pub fn remove(&mut self, index: usize) {
        self.leave_goal(index);
        self.occupants.remove(&self.places[index]);
        self.agents.remove(index);
        self.places.remove(index);
        self.tables.remove(index);
        self.guidance.remove(index);
    }

    /// Takes away an agent's goal and route.
    pub fn leave_goal(&mut self, index: usize) {
        let Agent { id, is_delayed, .. } = self.agents[index];
        let goal = std::mem::replace(&mut self.tables[index], Distances::none()).goal;
        if self.parked.get(&goal) == Some(&id) {
            self.parked.remove(&goal);
        }
        self.routes.remove(id);
        self.agents[index] =
            Agent { id, is_delayed, table_version: self.version, ..Agent::default() };
    }

    pub fn set_goal(&mut self, network: &Network, index: usize, goal: Vertex) {
        if self.tables[index].goal != goal || self.agents[index].has_arrived {
            self.leave_goal(index);
            self.tables[index] = Distances::new(network, goal);
        }
    }

    pub fn delay(&mut self, index: usize) {
        self.agents[index].is_delayed = true;
    }

    /// Makes all agents follow a plan.
    pub fn follow(&mut self, paths: &[Path]) {
        self.routes = Routes::new(self.agents.iter().map(|agent| agent.id).zip(paths), true);
    }

    /// Moves each agent once. The moves themselves are not counted against the budget.
    pub fn step(&mut self, network: &Network, budget: u64) {
        self.order.clear();
        self.order.extend(0..self.agents.len() as u32);
        self.routes.drop_if_broken(network);
        self.order.sort_by_cached_key(|&index| {
            let agent = &self.agents[index as usize];
            Reverse((self.routes.has(agent.id), agent.age))
        });
        let mut left = budget.max(1);
        left = left.saturating_sub(self.grow_tables(network, left));
        left = left.saturating_sub(self.work_on_rescue(network, left - left / 8));
        left = left.saturating_sub(self.refresh_tables(network, left));
        self.guide(network, left);
        self.choose_moves(network);
        self.make_moves(network);
    }

    /// Whether an agent must stay where it is in this step.
    fn is_held(&self, index: usize) -> bool {
        let agent = &self.agents[index];
        agent.is_delayed || self.rescue.as_ref().is_some_and(|rescue| rescue.includes(agent.id))
    }

    fn guide(&mut self, network: &Network, budget: u64) {
        self.guidance.fit(network, self.agents.len());
        let mut work = 0;
        for nth in 0..self.agents.len() {
            let index = (self.next_guided + nth) % self.agents.len();
            let (agent, table, at) = (&self.agents[index], &self.tables[index], self.places[index]);
            if self.is_held(index) || !table.has_reached(at) && !self.routes.has(agent.id) {
                self.guidance.hold(index, at);
            } else if self.routes.has(agent.id) {
                self.guidance.forget(index);
            } else if work < budget {
                work += self.guidance.replan(
                    network,
                    index,
                    at,
                    table,
                    agent.headway.stalled,
                    &mut self.rng,
                );
            } else {
                return self.next_guided = index;
            }
        }
    }

    fn choose_moves(&mut self, network: &Network) {
        self.pibt.begin(network, &self.places);
        for (index, &at) in self.places.iter().enumerate() {
            if self.is_held(index) {
                self.pibt.step.try_move(network, index, at);
            }
        }
        let (tables, guidance, rng) = (&self.tables, Some(&self.guidance), &mut self.rng);
        let preference = Preference { network, tables, guidance, rng, work: 0 };
        let mut choices = Choices { agents: &self.agents, routes: &self.routes, preference };
        for &index in &self.order {
            self.pibt.decide(network, &mut choices, index as usize);
        }
    }

    fn make_moves(&mut self, network: &Network) {
        self.guidance.advance();
        self.arrivals.clear();
        self.occupants.clear();
        let is_excused =
            self.agents.iter().any(|agent| agent.is_delayed && self.routes.has(agent.id));
        for index in 0..self.agents.len() {
            let (agent, table) = (&mut self.agents[index], &mut self.tables[index]);
            let (from, to) = (self.places[index], self.pibt.step.to[index]);
            self.places[index] = to;
            self.occupants.insert(to, agent.id);
            if to != from {
                self.routes.note_move(agent.id);
            }
            // An agent that steps just past the edge of its table must not lose its way.
            if table.has_reached(from) && !table.covers(to) {
                table.grow(network);
            }
            agent.note_move(table, from, to);
            if to == table.goal && !agent.has_arrived && !self.routes.has(agent.id) {
                self.arrive(index);
            }
        }
        self.routes.end_step(is_excused);
    }

    /// An agent that had arrived at the same goal gives that up, or the two would push each other for ever.
    fn arrive(&mut self, index: usize) {
        let id = self.agents[index].id;
        self.agents[index].has_arrived = true;
        self.arrivals.push(AgentId(id));
        if let Some(other) =
            self.parked.insert(self.places[index], id).and_then(|id| self.index(id))
        {
            self.leave_goal(other);
        }
    }
}

impl Agent {
    fn note_move(&mut self, table: &Distances, from: Vertex, to: Vertex) {
        if std::mem::take(&mut self.is_delayed) {
            return;
        }
        self.headway.note_move(table, from, to);
        self.age = if to == table.goal || !table.has_reached(from) {
            0
        } else {
            self.age.saturating_add(1)
        };
        if self.headway.stalled == 0 {
            self.failures = 0;
        }
    }
}
