//! Prioritized planning: each agent plans around those before it, and one that finds no path is put first.
//!
//! It can fail for ever on a problem that has a plan. But it sees far ahead, so it finds the plans in which agents
//! must enter a dead end or a one-way lane in the right order, where LaCAM is slow.

use std::task::Poll;

use crate::network::{Network, Path};
use crate::problem::Problem;
use crate::sipp::{Obstacles, Sipp, Trip};
use crate::timetable::{FOREVER, Timetable};

pub struct Prioritized {
    order: Vec<u32>,
    /// By agent. The first `planned` agents of the order have one.
    paths: Vec<Path>,
    planned: usize,
    table: Timetable,
    sipp: Sipp,
    is_searching: bool,
    /// All the work that it has done.
    pub work: u64,
}

impl Prioritized {
    pub fn new(order: Vec<u32>) -> Self {
        let (paths, (table, sipp)) = (vec![Path::new(); order.len()], Default::default());
        Self { order, paths, planned: 0, table, sipp, is_searching: false, work: 0 }
    }

    /// Does a little of the search, and returns the paths once all agents have one.
    pub fn advance(&mut self, network: &Network, problem: &Problem) -> Option<Vec<Path>> {
        let Some(&agent) = self.order.get(self.planned) else {
            return Some(std::mem::take(&mut self.paths));
        };
        let obstacles = Obstacles { table: &self.table, ignored: &[], more: &Timetable::default() };
        let (index, seed) = (agent as usize, self.work);
        if !self.is_searching {
            let (from, distance) = (problem.starts[index], problem.shortest[index]);
            let trip =
                Trip { from, start_time: 0, distance, deadline: FOREVER, leaves: false, seed };
            self.sipp.begin(network, obstacles, problem.tables[index].goal, trip);
        }
        let result = self.sipp.advance(network, obstacles, &problem.tables[index], &mut self.work);
        self.is_searching = result.is_pending();
        match result {
            Poll::Pending => {}
            Poll::Ready(Some(steps)) => {
                self.paths[index] = self.sipp.path();
                self.table.add(agent, &self.paths[index]);
                (self.planned, self.work) = (self.planned + 1, self.work + 2 * u64::from(steps));
            }
            Poll::Ready(None) => {
                self.order[..=self.planned].rotate_right(1);
                (self.planned, self.table) = (0, Timetable::default());
                self.work += network.len() as u64 / 4;
            }
        }
        None
    }
}
