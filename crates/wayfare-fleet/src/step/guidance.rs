//! Local guidance (Arita and Okumura, 2025): each agent plans a few steps ahead around the others' plans.
//!
//! These plans may collide, at a price. They only say which move PIBT should try first.

use fastrand::Rng;

use crate::distances::{DEAD_END, Distances};
use crate::network::{NONE, Network, Vertex};

/// The times that a plan covers, the present included.
const WINDOW: usize = 16;
/// The low bits of an entry of `traffic`, which count agents.
const COUNT_BITS: u32 = 10;

pub fn tune(name: &str, default: u32) -> u32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    time: u32,
    parent: u32,
    /// The next node of the same bucket.
    next: u32,
}

#[derive(Clone, Default)]
pub struct Guidance {
    /// Each agent's vertex at each time from now, or [`NONE`] throughout.
    plans: Vec<[Vertex; WINDOW]>,
    /// For each vertex, a ring with an entry for each time: the sum of [`entry`] over the agents that will be there.
    traffic: Vec<u32>,
    /// The present's place in each ring.
    now: usize,
    /// For each vertex, the extra price of pushing the agent that rests there.
    tolls: Vec<u8>,
    /// For each vertex, a bit for each time at which it is closed in the current search.
    closed: Vec<u32>,
    nodes: Vec<Node>,
    /// The last open node of each cost.
    buckets: Vec<u32>,
    step: u32,
    collision: u32,
    more: u32,
    toll: u32,
    leave: u32,
}

/// An agent that comes from this vertex.
fn entry(from: Vertex) -> u32 {
    from << COUNT_BITS | 1
}

impl Guidance {
    pub fn new() -> Self {
        Self {
            step: tune("STEP", 2),
            collision: tune("COLL", 6),
            more: tune("MORE", 1),
            toll: tune("TOLL", 30),
            leave: tune("LEAVE", 0),
            ..Self::default()
        }
    }

    /// Makes room for these vertices and agents.
    pub fn fit(&mut self, network: &Network, agents: usize) {
        if self.traffic.is_empty() {
            // The system hands out zeroed memory only as it is touched.
            self.traffic = vec![0; network.len() * WINDOW];
        }
        self.traffic.resize(network.len() * WINDOW, 0);
        self.tolls.resize(network.len(), 0);
        self.closed.resize(network.len(), 0);
        self.plans.resize(agents, [NONE; WINDOW]);
    }

    /// The next vertex of an agent that is where its plan says.
    #[inline]
    pub fn advice(&self, agent: usize, at: Vertex) -> Option<Vertex> {
        (self.plans[agent][0] == at).then(|| self.plans[agent][1])
    }

    #[inline]
    fn slot(&self, vertex: Vertex, time: usize) -> usize {
        vertex as usize * WINDOW + (self.now + time) % WINDOW
    }

    /// Adds one move of an agent's plan to the traffic, or with a `sign` of -1 takes it away.
    #[inline]
    fn count(&mut self, agent: usize, time: usize, sign: i32) {
        let plan = &self.plans[agent];
        let (slot, change) = (self.slot(plan[time], time), entry(plan[time - 1]));
        self.traffic[slot] = self.traffic[slot].wrapping_add(change.wrapping_mul(sign as u32));
    }

    /// Lets one step pass. Each plan ends with one more wait.
    pub fn advance(&mut self) {
        for agent in 0..self.plans.len() {
            if self.plans[agent][0] != NONE {
                self.count(agent, 1, -1);
                self.tolls[self.plans[agent][0] as usize] = 0;
                self.plans[agent].copy_within(1.., 0);
            }
        }
        self.now += 1;
        for agent in 0..self.plans.len() {
            if self.plans[agent][0] != NONE {
                self.count(agent, WINDOW - 1, 1);
            }
        }
    }

    /// Notes that an agent has been at its goal for this long. Pushing it off would add all that time to the cost.
    pub fn rest(&mut self, vertex: Vertex, steps: u32) {
        self.tolls[vertex as usize] = (steps * self.step).min(self.toll) as u8;
    }

    /// Drops an agent's plan.
    pub fn forget(&mut self, agent: usize) {
        if self.plans[agent][0] != NONE {
            (1..WINDOW).for_each(|time| self.count(agent, time, -1));
            self.plans[agent] = [NONE; WINDOW];
        }
    }

    /// Removes an agent, and numbers the later ones one lower.
    pub fn remove(&mut self, agent: usize) {
        if agent < self.plans.len() {
            self.forget(agent);
            self.plans.remove(agent);
        }
    }

    fn set(&mut self, agent: usize, plan: [Vertex; WINDOW]) {
        self.forget(agent);
        self.plans[agent] = plan;
        (1..WINDOW).for_each(|time| self.count(agent, time, 1));
    }

    /// Plans for an agent to stay where it is.
    pub fn hold(&mut self, agent: usize, at: Vertex) {
        if self.plans[agent] != [at; WINDOW] {
            self.set(agent, [at; WINDOW]);
        }
    }

    /// Plans an agent's next steps anew, and returns the work done.
    pub fn replan(
        &mut self,
        network: &Network,
        agent: usize,
        at: Vertex,
        table: &Distances,
        rng: &mut Rng,
    ) -> u64 {
        let is_alone = |time| self.traffic[self.slot(at, time)] == entry(at);
        if at == table.goal && self.plans[agent] == [at; WINDOW] && (1..WINDOW).all(is_alone) {
            return 1;
        }
        self.forget(agent);
        let mut plan = [at; WINDOW];
        let mut node = self.search(network, at, table, rng);
        while node.time > 0 {
            plan[node.time as usize] = node.vertex;
            node = self.nodes[node.parent as usize];
        }
        self.set(agent, plan);
        for node in &self.nodes {
            self.closed[node.vertex as usize] = 0;
        }
        4 + self.nodes.len() as u64 / 3
    }

    /// A* over places and times, to the end of the window. Costs are relative to the distance from `at`.
    fn search(&mut self, network: &Network, at: Vertex, table: &Distances, rng: &mut Rng) -> Node {
        self.nodes.clear();
        self.nodes.push(Node { vertex: at, time: 0, parent: NONE, next: NONE });
        self.buckets.clear();
        self.buckets.push(0);
        let mut cost = 0;
        loop {
            // Waiting is always possible, so some node is open.
            while self.buckets[cost] == NONE {
                cost += 1;
            }
            let parent = self.buckets[cost];
            let node @ Node { vertex, time, next, .. } = self.nodes[parent as usize];
            self.buckets[cost] = next;
            if time as usize == WINDOW - 1 {
                return node;
            }
            if self.closed[vertex as usize] & 1 << time != 0 {
                continue;
            }
            self.closed[vertex as usize] |= 1 << time;
            let (slopes, successors, time) =
                (table.from(vertex), network.successors(vertex), time + 1);
            let oncoming = self.traffic[self.slot(vertex, time as usize)];
            let (early, late) = successors.split_at(rng.u32(..=successors.len() as u32) as usize);
            for &to in late.iter().chain(early).chain([&vertex]) {
                let slope = slopes.to(to);
                if slope == DEAD_END || self.closed[to as usize] & 1 << time != 0 {
                    continue;
                }
                let rests = to == vertex && to == table.goal;
                let mut total =
                    cost as u32 + self.step * (slope.min(16) + i32::from(!rests)) as u32;
                let others = self.traffic[self.slot(to, time as usize)] % (1 << COUNT_BITS)
                    + u32::from(to != vertex && oncoming == entry(to));
                if others > 0 {
                    total += self.collision + self.more * (others.min(8) - 1);
                }
                if to != at {
                    total += u32::from(self.tolls[to as usize]);
                    if vertex == at {
                        total += u32::from(self.tolls[at as usize]) * self.leave / 4;
                    }
                }
                if self.buckets.len() <= total as usize {
                    self.buckets.resize(total as usize + 8, NONE);
                }
                let next =
                    std::mem::replace(&mut self.buckets[total as usize], self.nodes.len() as u32);
                self.nodes.push(Node { vertex: to, time, parent, next });
            }
        }
    }
}
