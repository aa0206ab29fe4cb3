//! A* over the places of a group, where a move is one agent's (operator decomposition; Standley, 2010).
//!
//! Each step costs 1 for each agent that has not finished. An agent at its goal may finish, and then never moves again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::distances::{DEAD_END, Distances};
use crate::network::{NONE, Network, Path, Vertex, trim};
use crate::problem::Problem;
use crate::timetable::{FOREVER, Timetable};

/// The bit of a place that says that its agent has finished.
const FINISHED: u32 = 1 << 31;

pub enum Progress {
    Searching,
    Found(Vec<Path>),
    NoPlan,
}

/// The places of the group at one time.
#[derive(Clone, Copy)]
struct State {
    parent: u32,
    time: u32,
    hash: u64,
}

/// A state, with the next moves of the first few agents.
#[derive(Clone, Copy)]
struct Node {
    state: u32,
    /// The node with one move fewer, or [`NONE`] if this one has none.
    parent: u32,
    /// The agent that moved last, and where to.
    mover: u32,
    to: u32,
}

/// The least cost of a plan through a node, its collisions with other groups, and the node, the newest first.
type Entry = Reverse<(u32, u32, Reverse<u32>)>;

#[derive(Clone)]
pub struct Joint {
    agents: Vec<u32>,
    states: Vec<State>,
    /// The places of each state in turn.
    places: Vec<u32>,
    closed: HashTable<u32>,
    nodes: Vec<Node>,
    open: BinaryHeap<Entry>,
    /// The places after the moves of the node that is being expanded.
    next: Vec<u32>,
    pub lower_bound: u64,
}

impl Joint {
    pub fn new(problem: &Problem, agents: &[u32]) -> Self {
        let starts = Vec::from_iter(agents.iter().map(|&agent| problem.starts[agent as usize]));
        let cost = agents.iter().map(|&agent| problem.shortest[agent as usize]).sum();
        let mut search = Self {
            agents: agents.to_vec(),
            states: Vec::new(),
            places: Vec::new(),
            closed: HashTable::new(),
            nodes: Vec::new(),
            open: BinaryHeap::from([Reverse((cost, 0, Reverse(0)))]),
            next: starts,
            lower_bound: cost.into(),
        };
        search.close(NONE);
        search
    }

    pub fn bytes(&self) -> usize {
        self.states.capacity() * (size_of::<State>() + 8)
            + self.places.capacity() * 4
            + self.nodes.capacity() * size_of::<Node>()
            + self.open.capacity() * size_of::<Entry>()
    }

    fn places_of(&self, state: u32) -> &[u32] {
        &self.places[state as usize * self.agents.len()..][..self.agents.len()]
    }

    /// Makes a state of `next` unless there is one, and returns its node without moves.
    fn close(&mut self, parent: u32) -> Option<u32> {
        let hash = FxBuildHasher.hash_one(&self.next);
        if self.closed.find(hash, |&state| self.places_of(state) == self.next).is_some() {
            return None;
        }
        let state = self.states.len() as u32;
        let time = self.states.get(parent as usize).map_or(0, |parent| parent.time + 1);
        self.states.push(State { parent, time, hash });
        self.places.extend_from_slice(&self.next);
        self.closed.insert_unique(hash, state, |&state| self.states[state as usize].hash);
        self.nodes.push(Node { state, parent: NONE, mover: NONE, to: NONE });
        Some(self.nodes.len() as u32 - 1)
    }

    /// The first agent after this one that had not finished in a state.
    fn mover_after(&self, state: u32, mover: u32) -> Option<usize> {
        let first = mover.wrapping_add(1) as usize;
        (first..self.agents.len()).find(|&nth| self.places_of(state)[nth] & FINISHED == 0)
    }

    /// Expands one node. Among the cheapest plans, it prefers those that collide least with `others`.
    pub fn advance(
        &mut self,
        network: &Network,
        tables: &mut [Distances],
        others: &Timetable,
        work: &mut u64,
    ) -> Progress {
        let Some(Reverse((cost, collisions, Reverse(mut index)))) = self.open.pop() else {
            return Progress::NoPlan;
        };
        (self.lower_bound, *work) = (cost.into(), *work + 10 + self.agents.len() as u64 / 2);
        let Node { mut state, mover, .. } = self.nodes[index as usize];
        self.next.copy_from_slice(
            &self.places[state as usize * self.agents.len()..][..self.agents.len()],
        );
        let mut node = self.nodes[index as usize];
        while node.parent != NONE {
            self.next[node.mover as usize] = node.to;
            node = self.nodes[node.parent as usize];
        }
        let mut mover = self.mover_after(state, mover);
        if mover.is_none() {
            let Some(new) = self.close(state) else { return Progress::Searching };
            (index, state) = (new, self.nodes[new as usize].state);
            mover = self.mover_after(state, NONE);
        }
        let Some(mover) = mover else { return Progress::Found(self.paths_to(state)) };
        let (at, time) = (self.next[mover], self.states[state as usize].time);
        let table = &mut tables[self.agents[mover] as usize];
        *work += table.cover(network, at);
        let finish = (at == table.goal).then_some(at | FINISHED);
        for to in [at].into_iter().chain(network.successors(at).iter().copied()).chain(finish) {
            let slope = table.from(at).to(to & !FINISHED);
            if slope == DEAD_END || self.collides(network, state, mover, to & !FINISHED) {
                continue;
            }
            let (step, hits) = match to & FINISHED {
                0 => ((1 + slope) as u32, others.in_the_way(network, [at, to], time).count()),
                _ => (0, others.during(at, time + 1, FOREVER).count()),
            };
            let newest = Reverse(self.nodes.len() as u32);
            self.open.push(Reverse((cost + step, collisions + hits as u32, newest)));
            self.nodes.push(Node { state, parent: index, mover: mover as u32, to });
        }
        Progress::Searching
    }

    /// Whether a move collides with an agent of the group that has moved or finished.
    fn collides(&self, network: &Network, state: u32, mover: usize, to: Vertex) -> bool {
        let (places, from) = (self.places_of(state), self.next[mover]);
        let crossed = network.crossed(from, to);
        places.iter().zip(&self.next).enumerate().any(|(nth, (&was, &next))| {
            let [a, b] = [was, next].map(|place| place & !FINISHED);
            (nth < mover || was & FINISHED != 0)
                && (b == to
                    || [a, b] == [to, from]
                    || crossed == Some([a, b])
                    || crossed == Some([b, a]))
        })
    }

    fn paths_to(&self, last: u32) -> Vec<Path> {
        let parent = |&state: &u32| {
            Some(self.states[state as usize].parent).filter(|&parent| parent != NONE)
        };
        let states = Vec::from_iter(std::iter::successors(Some(last), parent));
        let path = |nth: usize| {
            let mut path = Vec::from_iter(
                states.iter().rev().map(|&state| self.places_of(state)[nth] & !FINISHED),
            );
            trim(&mut path);
            path
        };
        (0..self.agents.len()).map(path).collect()
    }
}
