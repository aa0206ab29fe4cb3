//! Priority inheritance with backtracking (PIBT; Okumura et al., 2022).
//!
//! Agents choose in order of priority. One that wants another's place makes that one choose next, and tries its
//! own next choice if the other has nowhere to go.

use crate::network::{NONE, Network, Vertex};

/// The agents' moves in one step, as far as they are decided.
#[derive(Clone, Default)]
pub struct Step {
    pub from: Vec<Vertex>,
    /// [`NONE`] for an agent that has not chosen.
    pub to: Vec<Vertex>,
    /// For each vertex, the agent that is there, and the one that will be.
    agents: Vec<[u32; 2]>,
}

/// Says where each agent would like to go.
pub trait Chooser {
    /// Appends the vertices that an agent may take, the best first. Each is the low half of its entry.
    /// Returns an agent that should follow this one if it gets its first choice.
    fn rank(&mut self, step: &Step, agent: usize, choices: &mut Vec<u64>) -> Option<usize>;
}

/// An agent that is choosing.
#[derive(Clone, Copy)]
struct Frame {
    agent: usize,
    /// Where its choices begin.
    first: usize,
    tried: usize,
    follower: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Pibt {
    pub step: Step,
    choices: Vec<u64>,
    /// A chain of pushes can be as long as the fleet, which is too deep for recursion.
    stack: Vec<Frame>,
}

impl Step {
    #[inline]
    pub fn occupant(&self, vertex: Vertex) -> Option<usize> {
        let agent = self.agents[vertex as usize][0];
        (agent != NONE).then_some(agent as usize)
    }

    #[inline]
    pub fn is_claimed(&self, vertex: Vertex) -> bool {
        self.agents[vertex as usize][1] != NONE
    }

    #[inline]
    fn has_move(&self, from: Vertex, to: Vertex) -> bool {
        self.occupant(from).is_some_and(|agent| self.to[agent] == to)
    }

    #[inline]
    fn claim(&mut self, agent: usize, vertex: Vertex) {
        (self.to[agent], self.agents[vertex as usize][1]) = (vertex, agent as u32);
    }

    /// Gives an agent a move, unless that collides with one that is decided.
    #[inline]
    pub fn try_move(&mut self, network: &Network, agent: usize, to: Vertex) -> bool {
        let from = self.from[agent];
        let crosses = |[a, b]: [Vertex; 2]| self.has_move(a, b) || self.has_move(b, a);
        let collides = self.is_claimed(to)
            || to != from
                && (self.has_move(to, from) || network.crossed(from, to).is_some_and(crosses));
        if !collides {
            self.claim(agent, to);
        }
        !collides
    }
}

impl Pibt {
    /// Begins a step from these places.
    pub fn begin(&mut self, network: &Network, places: &[Vertex]) {
        let Step { from, to, agents } = &mut self.step;
        for &vertex in from.iter().chain(to.iter()).filter(|&&vertex| vertex != NONE) {
            agents[vertex as usize] = [NONE; 2];
        }
        agents.resize(network.len(), [NONE; 2]);
        places.clone_into(from);
        to.clear();
        to.resize(places.len(), NONE);
        for (agent, &vertex) in places.iter().enumerate() {
            agents[vertex as usize][0] = agent as u32;
        }
    }

    /// Decides the move of an agent, and of those that it pushes. It fails only if a move that was fixed
    /// beforehand takes the agent's place, and leaves it nowhere to go.
    pub fn decide(&mut self, network: &Network, chooser: &mut impl Chooser, agent: usize) -> bool {
        if self.step.to[agent] != NONE {
            return true;
        }
        self.enter(chooser, agent);
        while let Some(frame) = self.stack.last_mut() {
            let Some(&choice) = self.choices.get(frame.first + frame.tried) else {
                self.step.claim(frame.agent, self.step.from[frame.agent]);
                self.choices.truncate(frame.first);
                self.stack.pop();
                continue;
            };
            frame.tried += 1;
            if !self.step.try_move(network, frame.agent, choice as Vertex) {
                continue;
            }
            match self.step.occupant(choice as Vertex) {
                Some(other) if self.step.to[other] == NONE => self.enter(chooser, other),
                _ => {
                    self.finish_chain(network);
                    return true;
                }
            }
        }
        false
    }

    fn enter(&mut self, chooser: &mut impl Chooser, agent: usize) {
        let first = self.choices.len();
        let follower = chooser.rank(&self.step, agent, &mut self.choices);
        self.stack.push(Frame { agent, first, tried: 0, follower });
    }

    /// Every agent on the stack has its move.
    fn finish_chain(&mut self, network: &Network) {
        self.choices.clear();
        while let Some(Frame { agent, tried, follower, .. }) = self.stack.pop() {
            let (Some(follower), 1) = (follower, tried) else { continue };
            let place = self.step.from[agent];
            if self.step.to[follower] == NONE && network.allows(self.step.from[follower], place) {
                self.step.try_move(network, follower, place);
            }
        }
    }
}
