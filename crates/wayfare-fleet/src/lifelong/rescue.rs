//! Frees an agent that PIBT leaves stuck, as it can in dead ends and narrow passages.
//!
//! The agents around it stand still while LaCAM looks for joint moves that bring it nearer to its goal than it has
//! been. Each failure doubles the group and the work, so the search comes to include every agent.

use rustc_hash::FxHashSet;

use super::Lifelong;
use super::routes::Routes;
use crate::distances::Distances;
use crate::lacam::{Lacam, Progress};
use crate::network::{Network, Vertex};

/// An agent counts as stuck after this many steps in which it came no nearer.
const PATIENCE: u32 = 24;
/// That doubles with each search, this many times.
const MAX_PATIENCE_DOUBLINGS: u32 = 4;
/// Only this many agents of the highest priority can count as stuck. The others may just be waiting for them.
const CANDIDATES: usize = 4;
/// The agents of a first search, and the moves that it may try for them all.
const GROUP: usize = 6;
const MOVES: u64 = 6000;
/// The most doublings. They bound the memory of a search.
const MAX_DOUBLINGS: u32 = 10;
/// How much nearer than ever the search brings the agent.
const ADVANCE: i32 = 8;

#[derive(Clone)]
pub struct Rescue {
    /// The stuck agent is the first.
    ids: Vec<u32>,
    sorted_ids: Vec<u32>,
    tables: Vec<Distances>,
    search: Lacam,
    max_steps: u64,
}

impl Rescue {
    pub fn includes(&self, id: u32) -> bool {
        self.sorted_ids.binary_search(&id).is_ok()
    }
}

impl Lifelong {
    /// Begins or goes on with a rescue if one is needed, and returns the work done.
    pub(super) fn work_on_rescue(&mut self, network: &Network, budget: u64) -> u64 {
        let mut work = 0;
        let Some(mut rescue) = self.rescue.take().or_else(|| self.begin_rescue(network, &mut work))
        else {
            return work;
        };
        let progress = loop {
            let progress = rescue.search.advance(network, &mut rescue.tables, &mut work);
            if !matches!(progress, Progress::Searching)
                || work >= budget
                || rescue.search.steps >= rescue.max_steps
            {
                break progress;
            }
        };

        let Some(stuck) = self.index(rescue.ids[0]) else { return work };
        match progress {
            Progress::Searching if rescue.search.steps < rescue.max_steps => {
                self.rescue = Some(rescue)
            }
            Progress::Found(paths) => {
                let members = rescue
                    .ids
                    .iter()
                    .copied()
                    .zip(&paths)
                    .filter(|&(id, _)| self.index(id).is_some());
                self.routes = Routes::new(members, false);
                self.note_attempt(stuck);
            }
            _ => {
                self.note_attempt(stuck);
                self.agents[stuck].age = 0;
            }
        }
        work
    }

    /// An attempt counts as a failure until the agent has come nearer.
    fn note_attempt(&mut self, index: usize) {
        let agent = &mut self.agents[index];
        (agent.headway.stalled, agent.failures) = (0, agent.failures.saturating_add(1));
    }

    fn begin_rescue(&mut self, network: &Network, work: &mut u64) -> Option<Rescue> {
        let is_stuck = |&index: &usize| {
            let agent = &self.agents[index];
            let patience = PATIENCE << agent.failures.min(MAX_PATIENCE_DOUBLINGS);
            agent.headway.stalled > patience
                && !agent.is_delayed
                && self.tables[index].has_reached(self.places[index])
        };
        let mut candidates = self.order.iter().take(CANDIDATES).map(|&index| index as usize);
        let stuck = candidates.find(is_stuck).filter(|_| self.routes.is_empty())?;
        let failures = self.agents[stuck].failures;
        let group = self.nearest_agents(network, stuck, GROUP << failures.min(16), work);
        let table = |&index: &usize| match self.tables[index].has_reached(self.places[index]) {
            true => Distances::new(network, self.waypoint(network, index)),
            false => Distances::none(),
        };
        let tables = group.iter().map(table).collect();
        let places = Vec::from_iter(group.iter().map(|&index| self.places[index]));
        let order = Vec::from_iter(0..group.len() as u32);
        let search = Lacam::new(&places, &order, 1, self.rng.u32(..).into());
        let ids = Vec::from_iter(group.iter().map(|&index| self.agents[index].id));
        let mut sorted_ids = ids.clone();
        sorted_ids.sort_unstable();
        let max_steps = (MOVES << failures.min(MAX_DOUBLINGS)) / group.len() as u64;
        Some(Rescue { ids, sorted_ids, tables, search, max_steps })
    }

    /// The vertex on an agent's way that is somewhat nearer to its goal than it has been.
    fn waypoint(&self, network: &Network, index: usize) -> Vertex {
        let table = &self.tables[index];
        let nearer = |&at: &Vertex| {
            let successors = network.successors(at).iter().copied();
            successors.filter(|_| at != table.goal).find(|&to| table.from(at).to(to) < 0)
        };
        let steps = (self.agents[index].headway.setback.saturating_add(ADVANCE) as usize)
            .min(network.len());
        std::iter::successors(Some(self.places[index]), nearer)
            .take(steps + 1)
            .last()
            .unwrap_or(table.goal)
    }

    /// An agent, and those that are the fewest moves from it.
    fn nearest_agents(
        &self,
        network: &Network,
        index: usize,
        count: usize,
        work: &mut u64,
    ) -> Vec<usize> {
        let (mut group, mut queue) = (Vec::new(), vec![self.places[index]]);
        let mut seen = FxHashSet::from_iter([self.places[index]]);
        for nth in 0..count * 256 {
            let Some(&vertex) =
                queue.get(nth).filter(|_| group.len() < count.min(self.agents.len()))
            else {
                break;
            };
            group.extend(self.occupant(vertex).and_then(|id| self.index(id)));
            let neighbours = network.successors(vertex).iter().chain(network.predecessors(vertex));
            queue.extend(neighbours.filter(|&&other| seen.insert(other)));
            *work += 3;
        }
        group
    }
}
