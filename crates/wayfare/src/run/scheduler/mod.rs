//! Sharing a budget of work among many requests.

mod queue;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use self::queue::{RequestQueue, Ticket};
use super::searcher::{Map, Searcher};
use super::stepping::Search;
use crate::DefaultMap;
use crate::error::Error;
use crate::query::{Algorithm, Answer, Query};

/// The most work in one turn. `tick_until` looks at its clock between turns.
const TURN: u64 = 1024;
/// Among requests of equal priority, each runs for this much work before the next. Most finish
/// within one quantum.
const QUANTUM: u64 = 8 * TURN;
/// The work of setting a search up and handing its answer over.
const SET_UP: u64 = 32;
/// The most searches under way at once, which bounds the memory of paused ones. A request whose
/// priority is above all of theirs starts at once, up to twice this many.
const MAX_ACTIVE: usize = 8;
/// One turn in this many, and one start in this many, goes to the request that has waited longest.
const FAIRNESS: u64 = 4;

type Reply<M> = Result<Answer<<M as Map>::Point>, Error>;

/// Runs many queries, a little in each frame.
///
/// A request goes under a key of your choice, such as its unit's id. It searches the map as it is at
/// its first turn, and keeps that snapshot to its end. Its first turns build or repair the tables
/// that it needs, unless another query on the map has done so.
///
/// With [`tick`](Self::tick), the same calls to the scheduler and to its map give the same answers in
/// the same frames on every machine. A clone can be kept to roll back to. The tables stay with the
/// map, so an answer that waited for one comes sooner the second time.
///
/// ```
/// use wayfare::{Grid, Query, Scheduler};
///
/// let grid: Grid = "....\n.##.\n....".parse()?;
/// let mut scheduler = Scheduler::new();
/// scheduler.submit(&grid, 7, Query::new([0, 0], [3, 2]))?;
/// while scheduler.is_pending(7) {
///     scheduler.tick(&grid, 10_000);
/// }
/// assert_eq!(scheduler.poll(7).unwrap()?.cost(), Some(5.0));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct Scheduler<M: Map<Point: Clone> = DefaultMap> {
    waiting: RequestQueue<Query<M::Point>>,
    /// The requests under way. The first is the one that has waited longest for a turn.
    active: Vec<Active<M>>,
    finished: BTreeMap<u64, Reply<M>>,
    /// The searcher of each key that has asked for D* Lite.
    planners: BTreeMap<u64, Searcher<M>>,
    idle: Vec<Searcher<M>>,
    turns: u64,
    /// The key whose quantum is running, and the work that it has had of it.
    running: (u64, u64),
    admissions: u64,
    /// The work by which the last tick overran.
    debt: u64,
}

#[derive(Clone)]
struct Active<M: Map<Point: Clone>> {
    ticket: Ticket,
    query: Query<M::Point>,
    /// `None` until its first turn.
    search: Option<Box<Search<M>>>,
}

impl<M: Map<Point: Clone> + Clone> Scheduler<M> {
    /// A scheduler with no requests.
    pub fn new() -> Self {
        Self {
            waiting: RequestQueue::default(),
            active: Vec::new(),
            finished: BTreeMap::new(),
            planners: BTreeMap::new(),
            idle: Vec::new(),
            turns: 0,
            running: (0, QUANTUM),
            admissions: 0,
            debt: 0,
        }
    }

    /// Adds a request with priority 0. If the key has one already, the new query takes over its
    /// priority and, unless it has begun, its place in line. An answer that was not collected is dropped,
    /// and so is a search that has begun: a unit that asks every frame should wait while [`is_pending`](Self::is_pending).
    ///
    /// The options are checked here and the ends at the first turn. Nothing is built here: tables
    /// such as the clusters of [`Algorithm::Hpa`] come out of the ticks. Requests for
    /// [`Algorithm::DStarLite`] share a planner with the earlier ones under their key.
    pub fn submit(&mut self, _map: &M, key: u64, query: Query<M::Point>) -> Result<(), Error> {
        query.check()?;
        query.check_support(M::KIND)?;
        self.finished.remove(&key);
        match self.active_mut(key).filter(|request| request.search.is_none()) {
            Some(request) => request.query = query,
            None => {
                let priority = self.deactivate(key).unwrap_or(0);
                self.waiting.put(key, priority, query);
            }
        }
        Ok(())
    }

    /// Sets the priority of a pending request. The highest gets three turns in four, and equals
    /// take turns. The rest go to whichever has waited longest, so that none starves.
    pub fn set_priority(&mut self, key: u64, priority: i32) {
        match self.active_mut(key) {
            Some(request) => request.ticket.priority = priority,
            None => self.waiting.set_priority(key, priority),
        }
    }

    /// Drops all that is kept under a key: its request, its answer and its planner.
    pub fn cancel(&mut self, key: u64) {
        self.deactivate(key);
        self.waiting.take(key);
        self.finished.remove(&key);
        self.planners.remove(&key);
    }

    /// Does about this much [`work`](crate::Stats::work), and says how much it did.
    ///
    /// One expansion, one rebuild of a queue and the listing of one path are never split. What they
    /// overrun the budget by is taken off the next tick's.
    pub fn tick(&mut self, map: &M, work: u64) -> u64 {
        let (budget, mut done) = (work.saturating_sub(self.debt), 0);
        self.debt = self.debt.saturating_sub(work);
        while done < budget && self.pending() > 0 {
            done += self.turn(map, TURN.min(budget - done));
        }
        self.debt += done.saturating_sub(budget);
        done
    }

    /// Works until your clock says that the time is up, and says how much it did. It takes one turn
    /// at least, and asks after each: every 1,024 units of work or so.
    pub fn tick_until(&mut self, map: &M, mut time_is_up: impl FnMut() -> bool) -> u64 {
        let mut done = 0;
        while self.pending() > 0 && (done == 0 || !time_is_up()) {
            done += self.turn(map, TURN);
        }
        done
    }

    /// Takes a key's answer, if it is ready.
    pub fn poll(&mut self, key: u64) -> Option<Result<Answer<M::Point>, Error>> {
        self.finished.remove(&key)
    }

    /// Takes every answer that is ready, in order of key.
    pub fn poll_all(
        &mut self,
    ) -> impl Iterator<Item = (u64, Result<Answer<M::Point>, Error>)> + use<M> {
        std::mem::take(&mut self.finished).into_iter()
    }

    /// Whether a key has a request that is not yet answered.
    pub fn is_pending(&self, key: u64) -> bool {
        self.waiting.contains(key) || self.active.iter().any(|request| request.ticket.key == key)
    }

    /// The number of requests that are not yet answered.
    pub fn pending(&self) -> usize {
        self.waiting.len() + self.active.len()
    }

    /// [`Search::path_so_far`] of a pending request. Empty until its first turn.
    pub fn path_so_far(&mut self, key: u64) -> &[M::Point] {
        let search = self.active_mut(key).and_then(|request| request.search.as_mut());
        search.and_then(|search| search.path_so_far().ok()).unwrap_or_default()
    }

    fn active_mut(&mut self, key: u64) -> Option<&mut Active<M>> {
        self.active.iter_mut().find(|request| request.ticket.key == key)
    }

    /// Gives one request up to this much work, and says how much it took. One must be pending.
    fn turn(&mut self, map: &M, work: u64) -> u64 {
        self.activate();
        self.turns += 1;
        let at = if self.turns.is_multiple_of(FAIRNESS) { 0 } else { self.most_urgent() };
        let mut request = self.active.remove(at);
        let key = request.ticket.key;
        let (mut search, set_up) = match request.search.take() {
            Some(search) => (search, 0),
            None => (self.begin(map, key, &request.query), SET_UP),
        };
        let before = if set_up > 0 { 0 } else { search.work() };
        if search.step(work).is_pending() {
            let done = search.work() - before;
            self.running.1 += if self.running.0 == key { done } else { 0 };
            self.active.push(Active { search: Some(search), ..request });
            return set_up + done;
        }
        let answer = search.answer().cloned();
        let after = match &answer {
            Ok(answer) => search.table_work() + answer.stats.work,
            Err(_) => search.work(),
        };
        self.finished.insert(key, answer);
        self.running.1 = if self.running.0 == key { QUANTUM } else { self.running.1 };
        self.return_searcher(key, &request.query, search.into_searcher());
        set_up + after - before
    }

    /// The position of the active request with the highest priority. Among equals, the running one
    /// keeps its turn until its quantum is used up.
    fn most_urgent(&mut self) -> usize {
        let (key, work) = self.running;
        let rank = |&at: &usize| {
            let ticket = self.active[at].ticket;
            (Reverse(ticket.priority), ticket.key != key || work >= QUANTUM)
        };
        let at = (0..self.active.len()).min_by_key(rank).unwrap_or(0);
        if self.active[at].ticket.key != key || work >= QUANTUM {
            self.running = (self.active[at].ticket.key, 0);
        }
        at
    }

    fn activate(&mut self) {
        while let Some(first) = self.waiting.most_urgent() {
            let is_above_all =
                self.active.iter().all(|request| request.ticket.priority < first.priority);
            if self.active.len() >= if is_above_all { 2 * MAX_ACTIVE } else { MAX_ACTIVE } {
                return;
            }
            self.admissions += 1;
            let oldest = self.waiting.oldest().filter(|_| self.admissions.is_multiple_of(FAIRNESS));
            let key = oldest.unwrap_or(first.key);
            if let Some((ticket, query)) = self.waiting.take(key) {
                self.active.push(Active { ticket, query, search: None });
            }
        }
    }

    /// Drops a key's request if it is active, and returns its priority.
    fn deactivate(&mut self, key: u64) -> Option<i32> {
        let Active { ticket, query, search } =
            self.active.remove(self.active.iter().position(|request| request.ticket.key == key)?);
        if let Some(search) = search {
            self.return_searcher(key, &query, search.into_searcher());
        }
        Some(ticket.priority)
    }

    fn begin(&mut self, map: &M, key: u64, query: &Query<M::Point>) -> Box<Search<M>> {
        let is_planner = query.options.algorithm == Algorithm::DStarLite;
        let searcher = if is_planner { self.planners.remove(&key) } else { self.idle.pop() };
        Box::new(Search::of_checked_query(searcher.unwrap_or_default(), map.clone(), query))
    }

    fn return_searcher(&mut self, key: u64, query: &Query<M::Point>, searcher: Searcher<M>) {
        if query.options.algorithm == Algorithm::DStarLite {
            self.planners.insert(key, searcher);
        } else {
            self.idle.push(searcher);
        }
    }
}

impl<M: Map<Point: Clone> + Clone> Default for Scheduler<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Map<Point: Clone> + Clone> fmt::Debug for Scheduler<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Scheduler({} pending, {} answered)", self.pending(), self.finished.len())
    }
}
