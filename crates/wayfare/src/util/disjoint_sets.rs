//! Disjoint sets (union-find).

use std::hash::Hash;

use rustc_hash::FxHashMap;

#[derive(Clone)]
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// The set of each member, numbered from 0, and the number of sets.
    pub fn into_labels(self) -> (Vec<u32>, u32) {
        let (mut labels, mut count) = (self.parents, 0);
        // A parent is never above its child, and so has its label already.
        for member in 0..labels.len() {
            let parent = labels[member] as usize;
            labels[member] = if parent == member { count } else { labels[parent] };
            count += u32::from(parent == member);
        }
        (labels, count)
    }

    /// The member that stands for a member's set.
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }
}

/// The first member that has the commonest label.
pub fn in_largest<L: Eq + Hash>(members: impl Iterator<Item = (usize, L)>) -> usize {
    let mut sets = FxHashMap::default();
    for (member, label) in members {
        sets.entry(label).or_insert((0_u32, member)).0 += 1;
    }
    sets.into_values().max().map_or(0, |(_, first)| first)
}
