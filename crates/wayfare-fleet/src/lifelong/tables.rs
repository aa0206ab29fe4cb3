//! Keeps the agents' distances up to date, within a budget.

use super::Lifelong;
use crate::distances::Distances;
use crate::network::{NONE, Network};

/// Builds new tables one at a time after an edit. An agent steers by its old one until then.
#[derive(Clone, Default)]
pub struct Refresh {
    /// The agents take turns by id, so each gets one even if the map is edited in every step.
    id: u32,
    /// The new table of that agent, and the number of edits when it was begun.
    table: Option<(Distances, u64)>,
}

impl Lifelong {
    /// Grows the tables that do not reach their agents, and returns the work done.
    pub(super) fn grow_tables(&mut self, network: &Network, budget: u64) -> u64 {
        let mut work = 0;
        // The agents take turns, so that none waits for ever behind those that keep getting new goals.
        let first = self.next_planned.min(self.tables.len());
        for index in (first..self.tables.len()).chain(0..first) {
            let table = &mut self.tables[index];
            while !table.covers(self.places[index])
                && work < budget
                && !self.routes.has(self.agents[index].id)
            {
                (work, self.next_planned) = (work + table.grow(network), index);
            }
        }
        work
    }

    /// Replaces the tables that an edit has outdated, and returns the work done.
    pub(super) fn refresh_tables(&mut self, network: &Network, budget: u64) -> u64 {
        let first = self.agents.partition_point(|agent| agent.id < self.refresh.id);
        let mut work = 0;
        for index in (first..self.agents.len()).chain(0..first) {
            let (agent, goal, at) =
                (&mut self.agents[index], self.tables[index].goal, self.places[index]);
            if agent.table_version == self.version
                || goal == NONE
                || at == goal
                || self.routes.has(agent.id)
            {
                continue;
            }
            let begun = self
                .refresh
                .table
                .take()
                .filter(|(table, _)| self.refresh.id == agent.id && table.goal == goal);
            let (mut table, version) =
                begun.unwrap_or_else(|| (Distances::new(network, goal), self.version));
            while !table.covers(at) {
                work += table.grow(network);
                if work >= budget && !table.covers(at) {
                    self.refresh = Refresh { id: agent.id, table: Some((table, version)) };
                    return work;
                }
            }
            (self.tables[index], agent.table_version, self.refresh.id) =
                (table, version, agent.id + 1);
        }
        work
    }
}
