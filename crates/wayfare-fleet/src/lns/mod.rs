//! Large neighbourhood search (LNS; Li et al., 2021): plans a few agents anew, and keeps that if it costs no more.
//!
//! Attempts are made in batches against one plan, and are then taken in order. So the result is the same however
//! many threads make them.

mod attempt;
mod neighbourhood;

use fastrand::Rng;

use self::attempt::{Attempt, Scratch};
use self::neighbourhood::Neighbourhoods;
use crate::network::{Network, Path, sum_of_costs};
use crate::problem::Problem;
use crate::timetable::Timetable;

/// The most attempts in a batch, which is also the most threads that can be kept busy.
const MAX_BATCH: usize = 32;
/// A batch shrinks this much for each attempt that an earlier one spoils, and grows by 1 for each that is kept.
const SHRINK: usize = 8;
/// The batch's size is counted in these parts of an attempt.
const PARTS: usize = 8;

/// What an attempt reads.
#[derive(Clone, Copy)]
struct Context<'a> {
    network: &'a Network,
    problem: &'a Problem,
    paths: &'a [Path],
    table: &'a Timetable,
}

pub struct Lns {
    table: Timetable,
    /// How many of the paths are in the table.
    entered: usize,
    neighbourhoods: Neighbourhoods,
    batch: Vec<Attempt>,
    /// How many attempts of the batch have been made, and how many of those taken or dropped.
    made: usize,
    judged: usize,
    size: usize,
    scratch: Scratch,
    #[cfg(feature = "rayon")]
    workers: wayfare::Workers<Scratch>,
    rng: Rng,
}

impl Lns {
    pub fn new(seed: u64) -> Self {
        Self {
            table: Timetable::default(),
            entered: 0,
            neighbourhoods: Neighbourhoods::new(),
            batch: Vec::new(),
            made: 0,
            judged: 0,
            size: 2 * PARTS,
            scratch: Scratch::default(),
            #[cfg(feature = "rayon")]
            workers: wayfare::Workers::new(),
            rng: Rng::with_seed(seed),
        }
    }

    pub fn is_between_batches(&self) -> bool {
        self.judged == self.batch.len()
    }

    /// Does a little of the search, and adds that to `work`. Returns how much cheaper it made the paths.
    pub fn advance(
        &mut self,
        network: &Network,
        problem: &Problem,
        paths: &mut [Path],
        work: &mut u64,
    ) -> u64 {
        let context = Context { network, problem, paths, table: &self.table };
        if let Some(path) = paths.get(self.entered) {
            self.table.add(self.entered as u32, path);
            self.entered += 1;
            *work += 2 * path.len() as u64;
        } else if self.is_between_batches() {
            self.batch.clear();
            (self.made, self.judged) = (0, 0);
            for _ in 0..self.size / PARTS {
                let (kind, agents) = self.neighbourhoods.choose(context, &mut self.rng, work);
                self.batch.push(Attempt::new(context, kind, agents, self.rng.u32(..).into()));
            }
        } else if let Some(attempt) = self.batch.get_mut(self.made) {
            *work += attempt.advance(context, &mut self.scratch);
            self.made += usize::from(attempt.is_over());
        } else {
            self.judged += 1;
            return self.judge(network, paths, work);
        }
        0
    }

    /// Makes the attempts that are left of the batch on rayon's threads, and returns the work done.
    #[cfg(feature = "rayon")]
    pub fn attempt_in_parallel(
        &mut self,
        network: &Network,
        problem: &Problem,
        paths: &[Path],
    ) -> u64 {
        let context = Context { network, problem, paths, table: &self.table };
        // One that has begun has its state in this thread's scratch.
        if self.batch.get(self.made).is_none_or(|attempt| attempt.work > 0) {
            return 0;
        }
        let made = self.workers.map(&self.batch[self.made..], |scratch, attempt| {
            let mut attempt = attempt.clone();
            while !attempt.is_over() {
                attempt.advance(context, scratch);
            }
            attempt
        });
        let work = made.iter().map(|attempt| attempt.work).sum();
        self.batch.splice(self.made.., made);
        self.made = self.batch.len();
        work
    }

    /// Takes the paths of an attempt, if they still fit and cost no more. Returns the gain.
    fn judge(&mut self, network: &Network, paths: &mut [Path], work: &mut u64) -> u64 {
        let attempt = &mut self.batch[self.judged - 1];
        let (agents, new) = (&attempt.agents, std::mem::take(&mut attempt.paths));
        let mut gain = 0;
        if new.len() == agents.len() {
            let [before, after] = [
                sum_of_costs(agents.iter().map(|&agent| &paths[agent as usize])),
                sum_of_costs(&new),
            ];
            let fits = |path: &Path| {
                self.table.collisions(network, path).all(|other| agents.contains(&other))
            };
            *work += after;
            if after <= before && (self.judged == 1 || new.iter().all(fits)) {
                for &agent in agents {
                    self.table.remove(agent, &paths[agent as usize]);
                }
                for (&agent, path) in agents.iter().zip(new) {
                    self.table.add(agent, &path);
                    paths[agent as usize] = path;
                }
                (gain, *work) = (before - after, *work + before + after);
                self.size = (self.size + 1).min(MAX_BATCH * PARTS);
            } else {
                self.size = self.size.saturating_sub(SHRINK).max(2 * PARTS);
            }
        }
        self.neighbourhoods.learn(attempt.kind, gain, attempt.work);
        gain
    }
}
