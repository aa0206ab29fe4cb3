//! The cheapest plan, by independence detection (Standley, 2010).
//!
//! Each group of agents gets its cheapest plan as if it were alone, and groups that keep colliding are merged.
//! The sum of their costs is a lower bound all along, and is the least cost once no two collide.

mod joint;

use rustc_hash::FxHashMap;

use self::joint::{Joint, Progress as JointProgress};
use crate::network::{Network, Path, sum_of_costs};
use crate::problem::Problem;
use crate::timetable::Timetable;

/// How often two groups are planned anew around each other before they are merged.
const RETRIES: u32 = 4;

pub enum Progress {
    Searching,
    Found(Vec<Path>),
    /// These agents cannot all arrive, even with no others on the map.
    NoPlan(Vec<u32>),
}

#[derive(Clone, Default)]
struct Group {
    agents: Vec<u32>,
    /// Its agents cannot do with less.
    cost: u64,
}

#[derive(Clone)]
pub struct Optimal {
    /// A group that was merged into a later one is empty.
    groups: Vec<Group>,
    group_of: Vec<usize>,
    /// Empty for an agent that is not planned.
    paths: Vec<Path>,
    table: Timetable,
    /// The groups that may lack a plan or collide with another. The last is next.
    unchecked: Vec<usize>,
    collisions: FxHashMap<[usize; 2], u32>,
    /// The search for the last of `unchecked`.
    search: Option<Joint>,
    pub lower_bound: u64,
}

impl Optimal {
    pub fn new(problem: &Problem) -> Self {
        let alone =
            |(agent, &steps): (u32, &u32)| Group { agents: vec![agent], cost: steps.into() };
        Self {
            groups: (0..).zip(&problem.shortest).map(alone).collect(),
            group_of: (0..problem.agents()).collect(),
            paths: vec![Path::new(); problem.agents()],
            table: Timetable::default(),
            unchecked: (0..problem.agents()).rev().collect(),
            collisions: FxHashMap::default(),
            search: None,
            lower_bound: problem.lower_bound(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, Joint::bytes)
    }

    /// Does a little of the search, and adds that to `work`.
    pub fn advance(
        &mut self,
        network: &Network,
        problem: &mut Problem,
        work: &mut u64,
    ) -> Progress {
        let Some(&index) = self.unchecked.last() else {
            return Progress::Found(std::mem::take(&mut self.paths));
        };
        let group = &mut self.groups[index];
        *work += 1;
        if group.agents.first().is_none_or(|&agent| !self.paths[agent as usize].is_empty()) {
            self.check(network, index, work);
            return Progress::Searching;
        }
        let search = self.search.get_or_insert_with(|| Joint::new(problem, &group.agents));
        let progress = search.advance(network, &mut problem.tables, &self.table, work);
        self.lower_bound += search.lower_bound.saturating_sub(group.cost);
        group.cost = group.cost.max(search.lower_bound);
        match progress {
            JointProgress::Searching => {}
            JointProgress::NoPlan => return Progress::NoPlan(group.agents.clone()),
            JointProgress::Found(paths) => {
                *work += 2 * sum_of_costs(&paths);
                for (&agent, path) in group.agents.iter().zip(paths) {
                    self.table.add(agent, &path);
                    self.paths[agent as usize] = path;
                }
                self.search = None;
            }
        }
        Progress::Searching
    }

    /// Looks for a group that collides with this one, and plans one of the two anew, or both as one.
    fn check(&mut self, network: &Network, index: usize, work: &mut u64) {
        let paths = self.groups[index].agents.iter().map(|&agent| &self.paths[agent as usize]);
        *work += 2 * sum_of_costs(paths.clone());
        let agents = paths.flat_map(|path| self.table.collisions(network, path));
        let other = agents.map(|agent| self.group_of[agent as usize]).find(|&other| other != index);
        let Some(other) = other else {
            self.unchecked.pop();
            return;
        };
        let pair = [index.min(other), index.max(other)];
        let count = self.collisions.entry(pair).or_default();
        *count += 1;
        let next = if *count <= RETRIES { pair[*count as usize % 2] } else { self.merge(pair) };
        for &agent in &self.groups[next].agents {
            self.table.remove(agent, &std::mem::take(&mut self.paths[agent as usize]));
        }
        self.unchecked.push(next);
    }

    fn merge(&mut self, pair: [usize; 2]) -> usize {
        let [a, b] = pair.map(|index| std::mem::take(&mut self.groups[index]));
        let (agents, index) = ([a.agents, b.agents].concat(), self.groups.len());
        agents.iter().for_each(|&agent| self.group_of[agent as usize] = index);
        self.groups.push(Group { agents, cost: a.cost + b.cost });
        index
    }
}
