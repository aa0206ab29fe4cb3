//! The agents' starts and their distances to their goals.

use crate::distances::Distances;
use crate::network::{Network, Vertex};

#[derive(Clone, Default)]
pub struct Problem {
    pub starts: Vec<Vertex>,
    pub tables: Vec<Distances>,
    /// The steps that each agent would need alone.
    pub shortest: Vec<u32>,
    /// How many agents have a table that covers their start.
    pub measured: usize,
}

impl Problem {
    pub fn agents(&self) -> usize {
        self.starts.len()
    }

    /// The sum of the distances that are known so far.
    pub fn lower_bound(&self) -> u64 {
        self.shortest.iter().map(|&steps| u64::from(steps)).sum()
    }

    /// The greatest of those.
    pub fn longest(&self) -> u64 {
        self.shortest.iter().max().map_or(0, |&steps| steps.into())
    }

    /// Grows the next table by one layer, and returns the work done. It fails with an agent that cannot reach its goal.
    pub fn measure(&mut self, network: &Network, goals: &[Vertex]) -> Result<u64, usize> {
        let agent = self.measured;
        if self.tables.len() == agent {
            self.tables.push(Distances::new(network, goals[agent]));
        }
        let (table, start) = (&mut self.tables[agent], self.starts[agent]);
        let work = table.grow(network);
        if self.shortest.len() == agent && table.has_reached(start) {
            self.shortest.push(table.radius());
        }
        if table.covers(start) {
            self.measured += 1;
            return if table.has_reached(start) { Ok(work) } else { Err(agent) };
        }
        Ok(work)
    }
}
