//! Plans a few agents one after another, around each other and the rest.

use std::task::Poll;

use super::Context;
use crate::network::{Path, sum_of_costs};
use crate::sipp::{Obstacles, Sipp, Trip};
use crate::timetable::Timetable;

#[derive(Default)]
pub struct Scratch {
    sipp: Sipp,
    is_searching: bool,
    ignored: Vec<bool>,
    /// The new paths of the current attempt.
    planned: Timetable,
}

#[derive(Clone)]
pub struct Attempt {
    pub kind: usize,
    pub agents: Vec<u32>,
    /// The new paths, in the order of `agents`. There are none after a failure.
    pub paths: Vec<Path>,
    pub work: u64,
    /// The delay that the agents still to be planned may have between them, if the whole is to cost no more.
    slack: u64,
    seed: u64,
    has_failed: bool,
}

impl Attempt {
    pub fn new(context: Context, kind: usize, agents: Vec<u32>, seed: u64) -> Self {
        let cost = sum_of_costs(agents.iter().map(|&agent| &context.paths[agent as usize]));
        let shortest =
            agents.iter().map(|&agent| u64::from(context.problem.shortest[agent as usize]));
        let slack = cost - shortest.sum::<u64>();
        Self { kind, agents, paths: Vec::new(), work: 0, slack, seed, has_failed: false }
    }

    pub fn is_over(&self) -> bool {
        self.has_failed || self.paths.len() == self.agents.len()
    }

    /// Does a little of the attempt, and returns the work done. The scratch must be the same until it is over.
    pub fn advance(&mut self, context: Context, scratch: &mut Scratch) -> u64 {
        let Context { network, problem, table, .. } = context;
        if self.work == 0 {
            scratch.ignored.resize(problem.agents(), false);
            self.agents.iter().for_each(|&agent| scratch.ignored[agent as usize] = true);
        }
        let agent = self.agents[self.paths.len()] as usize;
        let (distance, distances) = (problem.shortest[agent], &problem.tables[agent]);
        let obstacles = Obstacles { table, ignored: &scratch.ignored, more: &scratch.planned };
        if !scratch.is_searching {
            let deadline = distance + self.slack.min(1 << 30) as u32;
            let (from, seed) = (problem.starts[agent], self.seed + ((agent as u64) << 32));
            let trip = Trip { from, start_time: 0, distance, deadline, leaves: false, seed };
            scratch.sipp.begin(network, obstacles, distances.goal, trip);
        }
        let mut work = 0;
        let result = scratch.sipp.advance(network, obstacles, distances, &mut work);
        // A search that floods the map seldom ends well, and costs as much as many that do.
        let patience = 2000 + 50 * context.paths[agent].len() as u64;
        scratch.is_searching = result.is_pending() && scratch.sipp.expanded < patience;
        match result {
            Poll::Ready(Some(steps)) => {
                self.slack -= u64::from(steps - distance);
                let path = scratch.sipp.path();
                scratch.planned.add(agent as u32, &path);
                work += path.len() as u64;
                self.paths.push(path);
            }
            _ => self.has_failed = !scratch.is_searching,
        }
        if self.is_over() {
            self.clean(scratch);
        }
        self.work += work;
        work
    }

    fn clean(&mut self, scratch: &mut Scratch) {
        self.agents.iter().for_each(|&agent| scratch.ignored[agent as usize] = false);
        for (&agent, path) in self.agents.iter().zip(&self.paths) {
            scratch.planned.remove(agent, path);
        }
        if self.has_failed {
            self.paths.clear();
        }
    }
}
