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

/// The cost of a step, in the units of the prices below.
const STEP: u32 = 2;

/// How much agents care about each other. No one style is best on every map.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// The price of a collision.
    collision: u32,
    /// The extra price of pushing an agent that has long been at its goal.
    toll: u32,
    /// An agent's prices halve each time that it has made no headway for this many steps.
    patience: u32,
    /// How often each agent plans in one step.
    pub rounds: usize,
}

impl Style {
    /// For maps with room to go round.
    pub const POLITE: Self = Self { collision: 8, toll: 8, patience: 12, rounds: 1 };
    /// For crowded maps, where somebody has to push.
    pub const BOLD: Self = Self { collision: 4, toll: 0, patience: 6, rounds: 2 };
    pub const BETWEEN: Self = Self { collision: 6, toll: 0, patience: 8, rounds: 2 };
}

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    time: u32,
    parent: u32,
    /// The next node of the same bucket.
    next: u32,
}

/// Among equal costs the latest time goes first. So a plan puts its waits last, and its agent does not wait for ever
/// for something that is always just past the window.
#[derive(Clone, Copy, Default)]
struct Bucket {
    /// A bit for each time that has a node.
    times: u32,
    /// The newest node of each of those times.
    newest: [u32; WINDOW],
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
    /// The open nodes of each cost.
    buckets: Vec<Bucket>,
    pub style: Style,
}

/// An agent that comes from this vertex.
fn entry(from: Vertex) -> u32 {
    from << COUNT_BITS | 1
}

impl Guidance {
    pub fn new(style: Style) -> Self {
        Self { style, ..Self::default() }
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
        self.tolls[vertex as usize] = (steps * STEP).min(self.style.toll) as u8;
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
        stalled: u32,
        rng: &mut Rng,
    ) -> u64 {
        let is_alone = |time| self.traffic[self.slot(at, time)] == entry(at);
        if at == table.goal && self.plans[agent] == [at; WINDOW] && (1..WINDOW).all(is_alone) {
            return 1;
        }
        self.forget(agent);
        let mut plan = [at; WINDOW];
        let mut node = self.search(network, at, table, (stalled / self.style.patience).min(8), rng);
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
    fn search(
        &mut self,
        network: &Network,
        at: Vertex,
        table: &Distances,
        halvings: u32,
        rng: &mut Rng,
    ) -> Node {
        self.nodes.clear();
        self.nodes.push(Node { vertex: at, time: 0, parent: NONE, next: NONE });
        self.buckets.clear();
        self.buckets.push(Bucket { times: 1, ..Bucket::default() });
        let mut cost = 0;
        loop {
            // Waiting is always possible, so some node is open.
            while self.buckets[cost].times == 0 {
                cost += 1;
            }
            let bucket = &mut self.buckets[cost];
            let parent = bucket.newest[bucket.times.ilog2() as usize];
            let node @ Node { vertex, time, next, .. } = self.nodes[parent as usize];
            bucket.newest[time as usize] = next;
            bucket.times ^= u32::from(next == NONE) << time;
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
                let mut total = cost as u32 + STEP * (slope.min(16) + i32::from(!rests)) as u32;
                let others = self.traffic[self.slot(to, time as usize)] % (1 << COUNT_BITS)
                    + u32::from(to != vertex && oncoming == entry(to));
                let mut price =
                    if others > 0 { self.style.collision + others.min(8) - 1 } else { 0 };
                if to != at {
                    price += u32::from(self.tolls[to as usize]);
                }
                total += price >> halvings;
                if self.buckets.len() <= total as usize {
                    self.buckets.resize(total as usize + 1, Bucket::default());
                }
                let bucket = &mut self.buckets[total as usize];
                let next =
                    if bucket.times & 1 << time == 0 { NONE } else { bucket.newest[time as usize] };
                bucket.newest[time as usize] = self.nodes.len() as u32;
                bucket.times |= 1 << time;
                self.nodes.push(Node { vertex: to, time, parent, next });
            }
        }
    }
}
