//! Connected components, which rule out most unreachable goals in constant time.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::Node;
use super::adjacency::Adjacency;
use super::condensation::Condensation;
use crate::util::disjoint_sets::{DisjointSets, in_largest};

const UNSEEN: u32 = u32::MAX;

/// After edits, several components may share a label. That rules out fewer goals, but never a
/// reachable one. The condensation is always exact.
#[derive(Clone)]
pub struct Components {
    /// Each node's weakly connected component.
    weak: Arc<[u32]>,
    /// Each node's strongly connected component, or empty if the graph was built undirected. No arc
    /// leads to a higher number.
    strong: Arc<[u32]>,
    /// An edit that may have changed it drops it, and it is built again on first use.
    condensation: OnceLock<Arc<Condensation>>,
}

impl Components {
    pub fn new(nodes: usize, arcs: &Adjacency, directed: bool) -> Self {
        let mut sets = DisjointSets::new(nodes);
        arcs.arcs().for_each(|(from, to, _)| sets.join(from, to));
        let weak: Arc<[u32]> = sets.into_labels().0.into();
        let (strong, condensation) = if directed {
            let strong: Arc<[u32]> = strong_components(nodes, arcs).into();
            (Arc::clone(&strong), Condensation::new(strong, arcs.arcs()))
        } else {
            (Arc::default(), Condensation::new(Arc::clone(&weak), std::iter::empty()))
        };
        Self { weak, strong, condensation: Arc::new(condensation).into() }
    }

    /// `arcs` must be the graph's own.
    pub fn condensation(&self, arcs: &Adjacency) -> &Condensation {
        self.condensation.get_or_init(|| {
            let labels = strong_components(self.weak.len(), arcs);
            Arc::new(Condensation::new(labels.into(), arcs.arcs()))
        })
    }

    /// Follows an edit of one arc. `arcs` are those after it.
    pub fn update_arc(&mut self, arcs: &Adjacency, ends @ [from, to]: [Node; 2]) {
        if self.condensation.get().is_some_and(|known| !known.survives(arcs, ends)) {
            self.condensation.take();
        }
        if arcs.weight(from, to).is_some() {
            self.add_arc(from, to);
        }
    }

    /// Merges the labels that a new arc would contradict.
    fn add_arc(&mut self, from: Node, to: Node) {
        let (from, to) = (from as usize, to as usize);
        let merge = |labels: &mut Arc<[u32]>, old: RangeInclusive<u32>| {
            let new = labels[from];
            Arc::make_mut(labels)
                .iter_mut()
                .filter(|label| old.contains(label))
                .for_each(|label| *label = new);
        };
        if self.weak[from] != self.weak[to] {
            let old = self.weak[to];
            merge(&mut self.weak, old..=old);
        }
        if self.strong.get(from) < self.strong.get(to) {
            let old = self.strong[from]..=self.strong[to];
            merge(&mut self.strong, old);
        }
    }

    /// False proves that there is no path. On an undirected graph, true proves that there is one.
    pub fn may_reach(&self, from: Node, to: Node) -> bool {
        let (from, to) = (from as usize, to as usize);
        self.weak[from] == self.weak[to] && self.strong.get(from) >= self.strong.get(to)
    }

    /// A node of the largest strongly connected component.
    pub fn node_in_largest(&self) -> usize {
        let labels = if self.strong.is_empty() { &self.weak } else { &self.strong };
        in_largest(labels.iter().copied().enumerate())
    }
}

/// Gabow's path-based algorithm, without recursion. A component is numbered after all it reaches.
fn strong_components(nodes: usize, arcs: &Adjacency) -> Vec<u32> {
    let (mut components, mut count) = (vec![UNSEEN; nodes], 0);
    // `pending` holds the visited nodes that have no component yet, and `indexes` each node's index
    // in it. `roots` holds the indexes at which a component may begin.
    let (mut pending, mut indexes, mut roots) = (Vec::new(), vec![UNSEEN; nodes], Vec::new());
    let mut calls: Vec<(Node, usize)> = Vec::new();
    for first in 0..nodes as Node {
        calls.extend((indexes[first as usize] == UNSEEN).then_some((first, 0)));
        while let Some((node, done)) = calls.pop() {
            if done == 0 {
                indexes[node as usize] = pending.len() as u32;
                roots.push(pending.len() as u32);
                pending.push(node);
            }
            if let Some(&(next, _)) = arcs.from(node).get(done) {
                calls.push((node, done + 1));
                if indexes[next as usize] == UNSEEN {
                    calls.push((next, 0));
                } else if components[next as usize] == UNSEEN {
                    while roots.pop_if(|root| *root > indexes[next as usize]).is_some() {}
                }
            } else if let Some(root) = roots.pop_if(|root| *root == indexes[node as usize]) {
                pending
                    .drain(root as usize..)
                    .for_each(|member| components[member as usize] = count);
                count += 1;
            }
        }
    }
    components
}
