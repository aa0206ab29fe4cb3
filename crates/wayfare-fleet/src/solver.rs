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
use crate::problem::Problem;

/// What the search for a first plan may take, unless `max_memory` is given.
const DEFAULT_MEMORY: usize = 1 << 30;
/// What the search for the cheapest plan may take. It would not end soon after that.
const PROOF_MEMORY: usize = 1 << 28;
/// Up to this many agents, the search for the cheapest plan gets half of the work.
const SMALL_FLEET: usize = 50;
/// Otherwise it gets one part in this many.
const PROOF_SHARE: u64 = 40;

enum Stage {
    Measuring,
    /// The search for a first plan. It begins anew, with twice the patience, after this many steps.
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
    optimal: Option<Box<Optimal>>,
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
            optimal: None,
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
        self.problem.agents() as u64
            * u64::from(self.problem.shortest.iter().max().map_or(0, |&steps| steps))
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
        (self.stage, self.optimal, self.problem.tables) = (Stage::Over(reason), None, Vec::new());
    }

    /// The bytes that are left for a search.
    fn room(&self, network: &Network) -> usize {
        let tables = self.problem.agents().saturating_mul(Distances::bytes_on(network));
        self.max_memory.map_or(DEFAULT_MEMORY, |bytes| bytes.saturating_sub(tables))
    }

    fn measure(&mut self, network: &Network) -> u64 {
        if self.room(network) == 0 {
            self.end(Some(Reason::MaxMemory));
        } else if self.problem.measured == self.problem.agents() {
            self.proven = self.problem.lower_bound();
            self.optimal = Some(Box::new(Optimal::new(&self.problem)));
            let longest = self.problem.shortest.iter().max().map_or(0, |&steps| u64::from(steps));
            self.stage = Stage::First(Box::new(self.lacam()), 1000 + 10 * longest);
        } else {
            match self.problem.measure(network, &self.goals) {
                Ok(work) => return work,
                Err(agent) => self.refute(vec![agent as u32]),
            }
        }
        self.problem.agents() as u64
    }

    /// A new search, in which the agents that have farthest to go choose first.
    fn lacam(&self) -> Lacam {
        let mut order = Vec::from_iter(0..self.problem.agents() as u32);
        order.sort_by_key(|&agent| Reverse(self.problem.shortest[agent as usize]));
        Lacam::new(&self.problem.starts, &order, order.len(), self.searched)
    }

    fn refute(&mut self, agents: Vec<u32>) {
        self.blocked = agents;
        self.blocked.sort_unstable();
        self.end(Some(Reason::Unreachable));
    }

    fn offer(&mut self, paths: Vec<Path>) {
        if sum_of_costs(&paths) < self.cost {
            (self.cost, self.best) = (sum_of_costs(&paths), Some(paths));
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
            (lacam::Progress::Searching, false) => {
                self.stage = Stage::First(Box::new(self.lacam()), 2 * patience)
            }
            (lacam::Progress::NoPlan, false) => {
                self.refute((0..self.problem.agents() as u32).collect())
            }
            (lacam::Progress::Found(paths), false) => {
                let makespan = paths.iter().map(Vec::len).max().unwrap_or(0) as u64;
                self.offer(paths);
                self.stage = Stage::Guided(
                    Box::new(self.lacam().with_guidance(network)),
                    100 + 2 * makespan,
                );
            }
            (progress, true) => {
                if let lacam::Progress::Found(paths) = progress {
                    if crate::step::tune("V", 0) > 0 {
                        eprintln!(
                            "guided {:.3} at {}M",
                            sum_of_costs(&paths) as f64 / self.proven as f64,
                            self.searched / 1000000
                        );
                    }
                    self.offer(paths);
                }
                self.stage = Stage::Refining(Box::new(Lns::new(self.searched)));
            }
        }
    }
}
