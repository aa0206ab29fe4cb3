//! Chooses the agents to plan anew, and learns which way of choosing pays.

use fastrand::Rng;

use super::Context;
use crate::distances::DEAD_END;
use crate::network::{Vertex, at_time};
use crate::timetable::FOREVER;

const SIZES: [usize; 5] = [1, 2, 4, 8, 16];
const WAYS: [fn(&mut Group, usize); 3] = [
    |group, agent| group.add_blockers(agent),
    |group, agent| group.add_passers_by(agent),
    |group, _| group.add_any(),
];
/// How much of its record a kind keeps at each new result.
const MEMORY: f64 = 0.99;
/// One choice in this many is made blindly, so that every kind keeps a fresh record.
const EXPLORE: u32 = 8;

/// A kind is a way and a size.
pub struct Neighbourhoods {
    /// The recent gain and work of each kind.
    records: [[f64; 2]; SIZES.len() * WAYS.len()],
}

struct Group<'a> {
    context: Context<'a>,
    rng: &'a mut Rng,
    agents: Vec<u32>,
    size: usize,
    work: u64,
}

impl Neighbourhoods {
    pub fn new() -> Self {
        Self { records: [[1.0; 2]; SIZES.len() * WAYS.len()] }
    }

    pub fn learn(&mut self, kind: usize, gain: u64, work: u64) {
        let [gains, works] = &mut self.records[kind];
        (*gains, *works) = (*gains * MEMORY + gain as f64, *works * MEMORY + work as f64);
    }

    /// Picks a kind by its gain for its work.
    fn pick_kind(&self, rng: &mut Rng) -> usize {
        let is_blind = rng.u32(..EXPLORE) == 0;
        let weights = self.records.map(|[gain, work]| {
            let rate = gain / work;
            if is_blind { 1.0 / work } else { rate * rate }
        });
        let mut left = weights.iter().sum::<f64>() * f64::from(rng.u32(..)) / f64::from(u32::MAX);
        let is_picked = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(is_picked).unwrap_or_else(|| below(rng, weights.len()))
    }

    /// Returns the kind, and the agents in the order to plan them in.
    pub fn choose(&self, context: Context, rng: &mut Rng, work: &mut u64) -> (usize, Vec<u32>) {
        let kind = self.pick_kind(rng);
        let size = SIZES[kind % SIZES.len()].min(context.paths.len());
        let mut group = Group { context, rng, agents: Vec::with_capacity(size), size, work: 8 };
        let first = group.delayed_agent();
        group.add(first as u32);
        WAYS[kind / SIZES.len()](&mut group, first);
        let Group { mut agents, rng, work: spent, .. } = group;
        // The delayed agent gains most by going first, and the others go in any order.
        let kept = usize::from(rng.u32(..4) > 0);
        for last in kept + 1..agents.len() {
            agents.swap(last, kept + below(rng, last + 1 - kept));
        }
        *work += spent;
        (kind, agents)
    }
}

/// A random index that is the same whatever the size of `usize`.
fn below(rng: &mut Rng, end: usize) -> usize {
    rng.u32(..end as u32) as usize
}

impl Group<'_> {
    fn is_full(&self) -> bool {
        self.agents.len() == self.size
    }

    fn add(&mut self, agent: u32) {
        if !self.is_full() && !self.agents.contains(&agent) {
            self.agents.push(agent);
        }
    }

    /// Picks from a sample of the agents, each as likely as it is late.
    fn delayed_agent(&mut self) -> usize {
        let Context { paths, problem, .. } = self.context;
        let (mut picked, mut total) = (below(self.rng, paths.len()), 0_u32);
        for _ in 0..32 {
            let agent = below(self.rng, paths.len());
            let delay = paths[agent].len() as u32 - 1 - problem.shortest[agent];
            total = total.saturating_add(delay);
            if delay > 0 && self.rng.u32(..total) < delay {
                picked = agent;
            }
        }
        picked
    }

    fn add_any(&mut self) {
        while !self.is_full() {
            let agent = below(self.rng, self.context.paths.len());
            self.add(agent as u32);
        }
    }

    /// Adds the agents that keep one from arriving sooner, and then those that hold them up.
    fn add_blockers(&mut self, mut agent: usize) {
        let Context { paths, problem, table, .. } = self.context;
        for _ in 0..self.size + 2 {
            let (goal, arrival) = (problem.tables[agent].goal, paths[agent].len() as u32 - 1);
            let visits = table.all(goal).iter().rev().filter(|stay| stay.agent != agent as u32);
            let mut late =
                visits.take_while(|stay| stay.last >= problem.shortest[agent]).peekable();
            if late.peek().is_some_and(|stay| stay.last + 2 >= arrival) {
                late.take(self.size).for_each(|stay| self.add(stay.agent));
            }
            if self.is_full() {
                return;
            }
            self.walk(agent);
            agent = self.agents[below(self.rng, self.agents.len())] as usize;
        }
    }

    /// Leaves an agent's path before one of its delays, goes straight for the goal, and adds those in the way.
    fn walk(&mut self, agent: usize) {
        let Context { network, paths, problem, table } = self.context;
        let (path, distances) = (&paths[agent], &problem.tables[agent]);
        let is_delay = |&time: &usize| distances.from(path[time]).to(path[time + 1]) >= 0;
        let delays = Vec::from_iter((0..path.len() - 1).filter(is_delay));
        self.work += path.len() as u64 / 8;
        if delays.is_empty() {
            return;
        }
        let mut time = delays[below(self.rng, delays.len())];
        let mut at = path[time];
        while at != distances.goal && time < path.len() && !self.is_full() {
            let (slopes, successors) = (distances.from(at), network.successors(at));
            let (early, late) = successors.split_at(below(self.rng, successors.len() + 1));
            let moves = late.iter().chain(early).map(|&to| (slopes.to(to), to));
            let best =
                moves.filter(|&(slope, _)| slope != DEAD_END).min_by_key(|&(slope, _)| slope);
            let Some((_, to)) = best else { return };
            table.in_the_way(network, [at, to], time as u32).for_each(|other| self.add(other));
            (at, time, self.work) = (to, time + 1, self.work + 2);
        }
    }

    /// Adds the agents that are near some point of an agent's path at about the same time.
    fn add_passers_by(&mut self, agent: usize) {
        let Context { network, paths, table, .. } = self.context;
        let time = below(self.rng, paths[agent].len());
        let mut at: Vertex = at_time(&paths[agent], time);
        for reach in 0..8 * self.size as u32 {
            let (time, margin) = (time as u32, 2 + reach / 4);
            let stays = table.during(at, time.saturating_sub(margin), (time + margin).min(FOREVER));
            stays.for_each(|stay| self.add(stay.agent));
            let successors = network.successors(at);
            if self.is_full() || successors.is_empty() {
                return;
            }
            (at, self.work) = (successors[below(self.rng, successors.len())], self.work + 2);
        }
    }
}
