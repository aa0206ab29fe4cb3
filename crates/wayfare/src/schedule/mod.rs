//! Sharing a budget of work among many requests.

mod line;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use self::line::{Line, Ticket};
use crate::answer::Answer;
use crate::error::Error;
use crate::grid::Grid;
use crate::query::{Algorithm, Query};
use crate::searcher::{Map, Searcher};
use crate::stepping::Search;

/// The most work in one turn, and so between two looks at a clock.
const TURN: u64 = 1024;
/// Of equals, one goes on for this much work before the next, so that most end in one stint.
const STINT: u64 = 8 * TURN;
/// The work of setting a search up and handing its answer over.
const SET_UP: u64 = 32;
/// Requests take turns this many at a time, which bounds the memory of paused searches. One whose
/// priority is above all of theirs joins them at once, up to twice as many.
const SEATS: usize = 8;
/// One turn in this many, and one free seat, goes to the request that has waited longest.
const FAIRNESS: u64 = 4;

type Reply<M> = Result<Answer<<M as Map>::Point>, Error>;

/// Runs many queries, a little in each frame.
///
/// A request goes under a key of your choice, such as its unit's id. It searches the map as it is at
/// its first turn, and keeps that snapshot to its end. With [`tick`](Self::tick), the same calls give
/// the same answers in the same frames on every machine, and a clone can be kept to roll back to.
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
pub struct Scheduler<M: Map<Point: Clone> = Grid> {
    waiting: Line<Query<M::Point>>,
    /// From the one whose last turn is longest ago.
    seated: Vec<Seat<M>>,
    finished: BTreeMap<u64, Reply<M>>,
    /// The searcher of each key that has asked for D* Lite.
    planners: BTreeMap<u64, Searcher<M>>,
    idle: Vec<Searcher<M>>,
    turns: u64,
    /// The key that has the turns of the highest priority, and the work that it has had in a row.
    stint: (u64, u64),
    admissions: u64,
    /// The work by which the last tick overran.
    debt: u64,
}

#[derive(Clone)]
struct Seat<M: Map<Point: Clone>> {
    ticket: Ticket,
    query: Query<M::Point>,
    /// `None` until its first turn.
    search: Option<Box<Search<M>>>,
}

impl<M: Map<Point: Clone> + Clone> Scheduler<M> {
    /// A scheduler with no requests.
    pub fn new() -> Self {
        Self {
            waiting: Line::default(),
            seated: Vec::new(),
            finished: BTreeMap::new(),
            planners: BTreeMap::new(),
            idle: Vec::new(),
            turns: 0,
            stint: (0, STINT),
            admissions: 0,
            debt: 0,
        }
    }

    /// Adds a request with priority 0. If the key has one already, the new query takes over its
    /// priority and, unless it has begun, its place in line. An answer that was not collected is dropped,
    /// and so is a search that has begun: a unit that asks every frame should wait while [`is_pending`](Self::is_pending).
    ///
    /// The options are checked here and the ends at the first turn. What a map builds on first use,
    /// such as the clusters of [`Algorithm::Hpa`], is built here and not in a tick. Requests for
    /// [`Algorithm::DStarLite`] share a planner with the earlier ones under their key.
    pub fn submit(&mut self, map: &M, key: u64, query: Query<M::Point>) -> Result<(), Error> {
        query.check()?;
        map.warm_up(&query);
        self.finished.remove(&key);
        match self.seated.iter_mut().find(|seat| seat.ticket.key == key && seat.search.is_none()) {
            Some(seat) => seat.query = query,
            None => {
                let priority = self.unseat(key).unwrap_or(0);
                self.waiting.put(key, priority, query);
            }
        }
        Ok(())
    }

    /// Sets the priority of a pending request. The highest gets three turns in four, and equals
    /// take turns. The rest go to whichever has waited longest, so that none starves.
    pub fn set_priority(&mut self, key: u64, priority: i32) {
        match self.seated.iter_mut().find(|seat| seat.ticket.key == key) {
            Some(seat) => seat.ticket.priority = priority,
            None => self.waiting.set_priority(key, priority),
        }
    }

    /// Drops all that is kept under a key: its request, its answer and its planner.
    pub fn cancel(&mut self, key: u64) {
        self.unseat(key);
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
        self.waiting.contains(key) || self.seated.iter().any(|seat| seat.ticket.key == key)
    }

    /// The number of requests that are not yet answered.
    pub fn pending(&self) -> usize {
        self.waiting.len() + self.seated.len()
    }

    /// [`Search::path_so_far`] of a pending request. Empty until its first turn.
    pub fn path_so_far(&mut self, key: u64) -> &[M::Point] {
        let seat = self.seated.iter_mut().find(|seat| seat.ticket.key == key);
        seat.and_then(|seat| seat.search.as_mut()?.path_so_far().ok()).unwrap_or_default()
    }

    /// Gives one request up to this much work, and says how much it took. One must be pending.
    fn turn(&mut self, map: &M, work: u64) -> u64 {
        self.fill_seats();
        self.turns += 1;
        let at = if self.turns.is_multiple_of(FAIRNESS) { 0 } else { self.most_urgent() };
        let mut seat = self.seated.remove(at);
        let key = seat.ticket.key;
        let (search, set_up) = match seat.search.take() {
            Some(search) => (Ok(search), 0),
            None => (self.begin(map, key, &seat.query), SET_UP),
        };
        let mut search = match search {
            Ok(search) => search,
            Err(error) => {
                self.finished.insert(key, Err(error));
                return set_up;
            }
        };
        let before = search.work();
        if search.step(work).is_pending() {
            let done = search.work() - before;
            self.stint.1 += if self.stint.0 == key { done } else { 0 };
            self.seated.push(Seat { search: Some(search), ..seat });
            return set_up + done;
        }
        let answer = search.answer().cloned();
        let after = answer.as_ref().map_or(before + work, |answer| answer.stats.work);
        self.finished.insert(key, answer);
        self.stint.1 = if self.stint.0 == key { STINT } else { self.stint.1 };
        self.put_away(key, &seat.query, search.into_searcher());
        set_up + after - before
    }

    /// The seat of the highest priority whose stint it is.
    fn most_urgent(&mut self) -> usize {
        let (key, work) = self.stint;
        let rank = |&at: &usize| {
            let ticket = self.seated[at].ticket;
            (Reverse(ticket.priority), ticket.key != key || work >= STINT)
        };
        let at = (0..self.seated.len()).min_by_key(rank).unwrap_or(0);
        if self.seated[at].ticket.key != key || work >= STINT {
            self.stint = (self.seated[at].ticket.key, 0);
        }
        at
    }

    fn fill_seats(&mut self) {
        while let Some(first) = self.waiting.most_urgent() {
            let is_above_all = self.seated.iter().all(|seat| seat.ticket.priority < first.priority);
            if self.seated.len() >= if is_above_all { 2 * SEATS } else { SEATS } {
                return;
            }
            self.admissions += 1;
            let oldest = self.waiting.oldest().filter(|_| self.admissions.is_multiple_of(FAIRNESS));
            let key = oldest.unwrap_or(first.key);
            self.seated.extend(self.waiting.take(key).map(|(ticket, query)| Seat {
                ticket,
                query,
                search: None,
            }));
        }
    }

    /// Drops a key's request if it has a seat, and gives its priority.
    fn unseat(&mut self, key: u64) -> Option<i32> {
        let Seat { ticket, query, search } =
            self.seated.remove(self.seated.iter().position(|seat| seat.ticket.key == key)?);
        if let Some(search) = search {
            self.put_away(key, &query, search.into_searcher());
        }
        Some(ticket.priority)
    }

    fn begin(
        &mut self,
        map: &M,
        key: u64,
        query: &Query<M::Point>,
    ) -> Result<Box<Search<M>>, Error> {
        let is_planner = query.options.algorithm == Algorithm::DStarLite;
        let mut searcher = if is_planner { self.planners.remove(&key) } else { self.idle.pop() }
            .unwrap_or_default();
        match searcher.begin(map, query) {
            Ok(()) => Ok(Box::new(Search::begun(searcher, map.clone(), query))),
            Err(error) => {
                self.put_away(key, query, searcher);
                Err(error)
            }
        }
    }

    fn put_away(&mut self, key: u64, query: &Query<M::Point>, searcher: Searcher<M>) {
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
