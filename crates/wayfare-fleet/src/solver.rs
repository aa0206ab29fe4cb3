//! Takes turns between the searches, and keeps the best plan and the best bound.
//!
//! Every turn is short, and depends only on the turns before it. So a run in slices gives the same plan as a whole one.

use std::cmp::Reverse;

use wayfare::Reason;

use crate::distances::Distances;
use crate::lacam::{self, Lacam};
use crate::lns::Lns;
use crate::network::{Network, Path, Vertex, sum_of_costs};
use crate::optimal::{self, Optimal};
use crate::prioritized::Prioritized;
use crate::problem::Problem;
use crate::step::Style;

/// What the search for a first plan may take, unless `max_memory` is given.
const DEFAULT_MEMORY: usize = 1 << 30;
/// What the search for the cheapest plan may take. It would not end soon after that.
const PROOF_MEMORY: usize = 1 << 28;
/// Up to this many agents, the search for the cheapest plan gets half of the work.
const SMALL_FLEET: usize = 50;
/// Otherwise it gets one part in this many.
const PROOF_SHARE: u64 = 40;

/// A fleet is crowded if its first plan costs more than this many times the lower bound.
const CROWDED: f64 = 1.5;
/// The styles of guidance to try on a crowded fleet, and the work after which no more are begun.
const CROWDED_STYLES: [Style; 3] = [Style::BETWEEN, Style::BOLD, Style::BETWEEN];
const GUIDED_WORK: u64 = 25_000_000;

enum Stage {
    Measuring,
    /// The search for a first plan. It begins anew after this many steps.
    First(Box<Lacam>, u64),
    /// The search for a better plan, with guidance. It gives up after this many steps.
    Guided(Box<Lacam>, u64),
    Refining(Box<Lns>),
    /// There is no more to do. The reason says why there is no plan.
    Over(Option<Reason>),
}

pub struct Solver {
    problem: Problem,
    goals: Vec<Vertex>,
    max_memory: Option<usize>,
    stage: Stage,
    /// The searches for a first plan that were begun.
    begun: u64,
    /// The styles of guidance that are still to be tried.
    styles: &'static [Style],
    optimal: Option<Box<Optimal>>,
    /// It gets half of the work once a search for a first plan has been given up.
    prioritized: Option<Box<Prioritized>>,
    /// The work of the searches, and the part of it that `optimal` did.
    pub searched: u64,
    proof_work: u64,
    pub best: Option<Vec<Path>>,
    pub cost: u64,
    proven: u64,
    /// Agents that are proven not to be able to all arrive.
    pub blocked: Vec<u32>,
}

impl Solver {
    pub fn new(starts: Vec<Vertex>, goals: Vec<Vertex>, max_memory: Option<usize>) -> Self {
        Self {
            problem: Problem { starts, ..Problem::default() },
            goals,
            max_memory,
            stage: Stage::Measuring,
            begun: 0,
            styles: &[],
            optimal: None,
            prioritized: None,
            searched: 0,
            proof_work: 0,
            best: None,
            cost: u64::MAX,
            proven: 0,
            blocked: Vec::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over(_))
    }

    /// Why there is no plan so far.
    pub fn reason(&self) -> Reason {
        if let Stage::Over(Some(reason)) = self.stage { reason } else { Reason::MaxExpansions }
    }

    pub fn lower_bound(&self) -> u64 {
        self.proven.max(self.problem.lower_bound())
    }

    /// The moves in a plan where every agent takes as long as the one that has farthest to go.
    pub fn size(&self) -> u64 {
        self.problem.agents() as u64 * self.problem.longest()
    }

    /// Takes one turn, and returns the work done. With `threads`, the turn may be longer.
    pub fn advance(&mut self, network: &Network, threads: bool) -> u64 {
        if matches!(self.stage, Stage::Measuring) {
            return self.measure(network);
        }
        let mut work = 0;
        if self.is_turn_of_proof() {
            self.prove(network, &mut work);
            self.proof_work += work;
        } else if let Some(other) =
            self.prioritized.as_mut().filter(|other| 2 * other.work < self.searched)
        {
            let before = other.work;
            let paths = other.advance(network, &self.problem);
            work += other.work - before;
            if paths.is_some() {
                self.end_stage(network, paths);
            }
        } else {
            self.search(network, threads, &mut work);
        }
        self.searched += work;
        if self.cost <= self.proven {
            self.end(None);
        }
        work
    }

    fn end(&mut self, reason: Option<Reason>) {
        (self.stage, self.problem.tables) = (Stage::Over(reason), Vec::new());
        (self.optimal, self.prioritized) = (None, None);
    }

    /// The bytes that are left for a search.
    fn room(&self, network: &Network) -> usize {
        let tables = Distances::bytes_within(network, self.problem.agents(), self.max_memory);
        tables.map_or(0, |tables| self.max_memory.map_or(DEFAULT_MEMORY, |bytes| bytes - tables))
    }

    fn measure(&mut self, network: &Network) -> u64 {
        if self.room(network) == 0 {
            self.end(Some(Reason::MaxMemory));
        } else if self.problem.measured == self.problem.agents() {
            self.proven = self.problem.lower_bound();
            self.optimal = Some(Box::new(Optimal::new(&self.problem)));
            self.stage = self.first_stage();
        } else {
            match self.problem.measure(network, &self.goals) {
                Ok(work) => return work,
                Err(agent) => self.refute(vec![agent as u32]),
            }
        }
        self.problem.agents() as u64
    }

    /// A search that has made a bad early move may never get back to it. So most searches are short, and a few long.
    fn first_stage(&mut self) -> Stage {
        self.begun += 1;
        if self.begun == 2 {
            self.prioritized = Some(Box::new(Prioritized::new(self.order())));
        }
        let patience = (500 + 10 * self.problem.longest()).saturating_mul(luby(self.begun));
        Stage::First(Box::new(self.lacam()), patience)
    }

    /// The agents that have farthest to go come first.
    fn order(&self) -> Vec<u32> {
        let mut order = Vec::from_iter(0..self.problem.agents() as u32);
        order.sort_by_key(|&agent| Reverse(self.problem.shortest[agent as usize]));
        order
    }

    fn lacam(&self) -> Lacam {
        Lacam::new(&self.problem.starts, &self.order(), self.problem.agents(), self.searched)
    }

    fn refute(&mut self, agents: Vec<u32>) {
        self.blocked = agents;
        self.blocked.sort_unstable();
        self.end(Some(Reason::Unreachable));
    }

    fn offer(&mut self, paths: Vec<Path>) {
        let cost = sum_of_costs(&paths);
        if cost < self.cost {
            (self.cost, self.best) = (cost, Some(paths));
        }
    }

    fn is_turn_of_proof(&self) -> bool {
        let is_small = self.problem.agents() <= SMALL_FLEET;
        let share = match &self.stage {
            Stage::Refining(lns) if !lns.is_between_batches() => return false,
            Stage::First(..) if self.searched < 8 * self.size() => return false,
            _ if is_small => 2,
            _ => PROOF_SHARE,
        };
        self.optimal.is_some() && self.proof_work * share < self.searched
    }

    fn prove(&mut self, network: &Network, work: &mut u64) {
        let room = self.room(network).min(PROOF_MEMORY);
        let Some(optimal) = &mut self.optimal else { return };
        let progress = optimal.advance(network, &mut self.problem, work);
        self.proven = optimal.lower_bound;
        match progress {
            optimal::Progress::Searching if optimal.bytes() > room => self.optimal = None,
            optimal::Progress::Searching => {}
            optimal::Progress::Found(paths) => self.offer(paths),
            optimal::Progress::NoPlan(agents) => self.refute(agents),
        }
    }

    #[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
    fn search(&mut self, network: &Network, threads: bool, work: &mut u64) {
        let room = self.room(network);
        let (lacam, patience) = match (&mut self.stage, &mut self.best) {
            (Stage::First(lacam, patience) | Stage::Guided(lacam, patience), _) => {
                (lacam, *patience)
            }
            (Stage::Refining(lns), Some(paths)) => {
                #[cfg(feature = "rayon")]
                if threads {
                    *work += lns.attempt_in_parallel(network, &self.problem, paths);
                }
                if *work == 0 {
                    self.cost -= lns.advance(network, &self.problem, paths, work);
                }
                return;
            }
            _ => return,
        };
        let progress = lacam.advance(network, &mut self.problem.tables, work);
        let (is_full, is_tired) = (lacam.bytes() > room, lacam.steps > patience);
        match (progress, self.best.is_some()) {
            (lacam::Progress::Searching, _) if !is_full && !is_tired => {}
            (lacam::Progress::Searching, false) if is_full => self.end(Some(Reason::MaxMemory)),
            (lacam::Progress::Searching, false) => self.stage = self.first_stage(),
            (lacam::Progress::NoPlan, false) => {
                self.refute((0..self.problem.agents() as u32).collect())
            }
            (lacam::Progress::Found(paths), _) => self.end_stage(network, Some(paths)),
            (_, true) => self.end_stage(network, None),
        }
    }

    /// Takes what a search for a whole plan has found, and goes on to the next.
    fn end_stage(&mut self, network: &Network, paths: Option<Vec<Path>>) {
        let is_first = self.best.is_none();
        paths.into_iter().for_each(|paths| self.offer(paths));
        if is_first {
            let is_crowded = self.cost as f64 > CROWDED * self.proven as f64;
            self.styles = if is_crowded { &CROWDED_STYLES } else { &[Style::POLITE] };
        } else if self.searched > GUIDED_WORK {
            self.styles = &[];
        }
        (self.stage, self.prioritized) = (self.next_stage(network), None);
    }

    /// Tries the next style of guidance, or else refines the best plan.
    fn next_stage(&mut self, network: &Network) -> Stage {
        let Some(&style) = self.styles.split_off_first() else {
            return Stage::Refining(Box::new(Lns::new(self.searched)));
        };
        let makespan = self.best.iter().flatten().map(Vec::len).max().unwrap_or(0) as u64;
        Stage::Guided(Box::new(self.lacam().with_guidance(network, style)), 100 + 2 * makespan)
    }
}

/// The lengths of restarts by Luby, Sinclair and Zuckerman (1993), from the first: 1, 1, 2, 1, 1, 2, 4 and so on.
fn luby(nth: u64) -> u64 {
    let half = 1 << nth.ilog2();
    if nth == 2 * half - 1 { half } else { luby(nth - half + 1) }
}
