//! A reference graph: a list of edges, with an oracle and a path validator.

use crate::{Rng, pick};

/// A graph as a plain list of edges.
#[derive(Clone, Debug)]
pub struct Network {
    /// Whether edges run one way.
    pub directed: bool,
    /// Each node's position.
    pub positions: Vec<[f64; 3]>,
    /// Each edge's source, target and weight.
    pub edges: Vec<(u32, u32, f64)>,
}

impl Network {
    /// A graph with loops, parallel edges and edges of weight 0, at any scale. Its weights are sometimes the
    /// edges' lengths, sometimes more or less than that, and sometimes unrelated.
    pub fn random(rng: &mut Rng, nodes: u32) -> Self {
        let (depth, lattice) = (pick(rng, &[0.0, 10.0]), rng.bool());
        let mut coordinate =
            |size: f64| if lattice { (rng.f64() * size).floor() } else { rng.f64() * size };
        let positions: Vec<_> =
            (0..nodes).map(|_| [10.0, 10.0, depth].map(&mut coordinate)).collect();
        let (style, scale) = (rng.u8(..5), pick(rng, &[1.0, 1.0, 1.0, 1e-9, 1e12]));
        let edge = |rng: &mut Rng| {
            let (from, to) = (rng.u32(..nodes), rng.u32(..nodes));
            let offsets =
                [0, 1, 2].map(|axis| positions[from as usize][axis] - positions[to as usize][axis]);
            let length = offsets.iter().map(|offset| offset * offset).sum::<f64>().sqrt();
            let weight = match style {
                0 => length,
                1 => offsets.iter().map(|offset| offset.abs()).sum(),
                2 => length * (0.3 + 2.0 * rng.f64()),
                3 => f64::from(rng.u8(..6)),
                _ => rng.f64() * 10.0,
            };
            (from, to, weight * scale)
        };
        let edges = (0..rng.u32(..=4 * nodes)).map(|_| edge(rng)).collect();
        Self { directed: rng.bool(), positions, edges }
    }

    /// The directed arcs. An undirected edge gives one in each direction.
    pub fn arcs(&self) -> impl Iterator<Item = (u32, u32, f64)> {
        let back = self
            .edges
            .iter()
            .filter(|_| !self.directed)
            .map(|&(from, to, weight)| (to, from, weight));
        self.edges.iter().copied().chain(back)
    }

    /// The oracle: the cheapest cost from every node to the goal, by Bellman-Ford.
    pub fn distances_to(&self, goal: u32) -> Vec<f64> {
        let mut best = vec![f64::INFINITY; self.positions.len()];
        best[goal as usize] = 0.0;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (from, to, weight) in self.arcs() {
                if weight + best[to as usize] < best[from as usize] {
                    best[from as usize] = weight + best[to as usize];
                    changed = true;
                }
            }
        }
        best
    }

    /// The validator: the cost of a path. Infinite if it takes an arc that is not there.
    pub fn walk(&self, path: &[u32]) -> f64 {
        let cheapest = |pair: &[u32]| {
            let weights = self.arcs().filter(|arc| [arc.0, arc.1] == pair).map(|arc| arc.2);
            weights.fold(f64::INFINITY, f64::min)
        };
        path.windows(2).map(cheapest).sum()
    }
}
