//! Lower bounds from the distances to and from a few far-flung nodes (ALT). Goldberg and Harrelson,
//! "Computing the Shortest Path: A* Search Meets Graph Theory".

use crate::file::{Damaged, Reader, Writer, require};
use crate::parallel::Workers;
use crate::progress::Task;

const COUNT: usize = 8;

/// For each landmark, the distance to it and then the complement of the distance from it, in whole
/// quanta. Either way a node's value less the goal's is a lower bound.
type Row = [u16; 2 * COUNT];

pub struct Landmarks {
    rows: Vec<Row>,
    quantum: f64,
}

impl Landmarks {
    pub fn bytes_for(nodes: usize) -> usize {
        nodes.saturating_mul(size_of::<Row>())
    }

    /// Picks each landmark as far as can be from the others, among the nodes that `seed` reaches.
    /// `sweep` gives the costs from a node to all others or, backward, from them all to it.
    pub fn new(
        seed: usize,
        symmetric: bool,
        sweep: impl Fn(usize, bool) -> Vec<f64> + Sync,
        task: Task,
    ) -> Self {
        let mut nearest = sweep(seed, false);
        let farthest = |costs: &[f64]| {
            let finite = costs.iter().copied().enumerate().filter(|(_, cost)| cost.is_finite());
            finite.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((seed, 0.0))
        };
        // A longer distance is cut short, which weakens a bound and never breaks it.
        let quantum = (farthest(&nearest).1 / f64::from(u16::MAX / 2)).max(f64::MIN_POSITIVE);
        let mut rows = vec![Row::default(); nearest.len()];
        let directions = if symmetric { &[false][..] } else { &[false, true] };
        for index in 0..COUNT {
            let landmark = farthest(&nearest).0;
            let costs =
                Workers::<()>::new().map(directions, |(), &backward| sweep(landmark, backward));
            let (from, to) = (&costs[0], &costs[costs.len() - 1]);
            for (node, row) in rows.iter_mut().enumerate() {
                row[index] = (to[node] / quantum) as u16;
                row[COUNT + index] = !((from[node] / quantum) as u16);
                nearest[node] = nearest[node].min(from[node]).min(to[node]);
            }
            task.report((index + 1) as f64 / COUNT as f64);
        }
        Self { rows, quantum }
    }

    /// No path from the node to the goal is cheaper.
    #[inline]
    pub fn estimate(&self, node: usize, goal: usize) -> f64 {
        let differences =
            self.rows[node].iter().zip(&self.rows[goal]).map(|(a, b)| a.saturating_sub(*b));
        // One quantum for rounding the two down, and a little for rounding the costs themselves.
        (f64::from(differences.fold(0, u16::max)) - 1.001).max(0.0) * self.quantum
    }

    pub fn bytes(&self) -> usize {
        Self::bytes_for(self.rows.len())
    }

    pub fn write(&self, out: &mut Writer) {
        out.put(self.quantum).list(&self.rows);
    }

    pub fn read(input: &mut Reader, nodes: usize) -> Result<Self, Damaged> {
        let landmarks = Self { quantum: input.get()?, rows: input.list()? };
        require(
            landmarks.rows.len() == nodes
                && landmarks.quantum > 0.0
                && landmarks.quantum.is_finite(),
        )?;
        Ok(landmarks)
    }
}
