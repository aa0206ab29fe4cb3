//! The witness search, which finds the shortcuts that contracting a node needs. A witness is a path
//! that avoids the node and costs no more than the path through it.
//!
//! This is the inner loop of preparation. It needs no parents, budgets or verdicts, and may give up
//! at any time, which only adds a needless shortcut. So it does not use the kernel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lists::{Edge, Weight};

#[derive(Clone, Copy)]
struct NodeState<C> {
    best: C,
    /// The cost through the contracted node, until a witness is found. Otherwise 0.
    to_beat: C,
}

#[derive(Default)]
pub struct WitnessSearch<C: Weight> {
    nodes: Vec<NodeState<C>>,
    touched: Vec<u32>,
    open: BinaryHeap<Reverse<(C, u32)>>,
}

impl<C: Weight> WitnessSearch<C> {
    /// Calls `needed` with each edge of `onward` for which the path from `first` has no witness.
    /// The search scans about `effort` edges, and visits only nodes that are `usable`.
    pub fn search(
        &mut self,
        graph: &[Vec<Edge<C>>],
        first: &Edge<C>,
        onward: &[Edge<C>],
        usable: impl Fn(u32) -> bool,
        mut effort: usize,
        mut needed: impl FnMut(&Edge<C>),
    ) {
        let blank = NodeState { best: C::INFINITE, to_beat: C::ZERO };
        self.nodes.resize(graph.len(), blank);
        let (mut unbeaten, mut limit) = (0, C::ZERO);
        for next in onward {
            let cost = first.cost.saturating_plus(next.cost);
            if next.node != first.node && cost <= C::MAX_COST {
                self.nodes[next.node as usize].to_beat = cost;
                (unbeaten, limit) = (unbeaten + 1, limit.max(cost));
            }
        }
        self.nodes[first.node as usize].best = C::ZERO;
        self.touched.push(first.node);
        self.open.push(Reverse((C::ZERO, first.node)));
        while let (1.., Some(Reverse((g, node)))) = (unbeaten, self.open.pop()) {
            if g > self.nodes[node as usize].best {
                continue;
            }
            let edges = &graph[node as usize];
            let Some(left) = effort.checked_sub(edges.len()).filter(|_| g < limit) else { break };
            effort = left;
            let before = unbeaten;
            for edge in edges {
                let (cost, state) =
                    (g.saturating_plus(edge.cost), &mut self.nodes[edge.node as usize]);
                if cost < state.best && cost <= limit && usable(edge.node) {
                    state.best = cost;
                    if cost <= state.to_beat {
                        state.to_beat = C::ZERO;
                        unbeaten -= 1;
                    }
                    self.touched.push(edge.node);
                    self.open.push(Reverse((cost, edge.node)));
                }
            }
            if unbeaten < before {
                let costs = onward.iter().map(|next| self.nodes[next.node as usize].to_beat);
                limit = costs.fold(C::ZERO, C::max);
            }
        }
        for next in onward {
            if std::mem::replace(&mut self.nodes[next.node as usize].to_beat, C::ZERO) != C::ZERO {
                needed(next);
            }
        }
        self.open.clear();
        self.touched.drain(..).for_each(|node| self.nodes[node as usize] = blank);
    }
}
