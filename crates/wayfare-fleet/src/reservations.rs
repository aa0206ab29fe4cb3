//! One agent among obstacles whose movements are known.

use std::fmt;
use std::task::Poll;

use rustc_hash::FxHashMap;
use wayfare::{Error, Grid, Query, Reason};

use crate::bad_input;
use crate::network::{FleetMap, Path, Reader};
use crate::plan::Plan;
use crate::problem::Problem;
use crate::sipp::{Obstacles, Sipp, Trip};
use crate::timetable::{FOREVER, Timetable};

/// No path may begin or end after this time.
const MAX_TIME: usize = 1 << 30;
/// No path that is found may take more steps than this, as each of them is listed.
const MAX_STEPS: u32 = 1 << 24;

/// What an agent or an obstacle does at the end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AtEnd {
    /// It stays there for ever.
    #[default]
    Stay,
    /// It is gone from the next time on.
    Leave,
}

/// Paths that are taken, and a search for the earliest arrival among them.
///
/// ```
/// use wayfare::Grid;
/// use wayfare_fleet::{AtEnd, Reservations};
///
/// let crossing: Grid = "#.#\n...\n#.#".parse()?;
/// let mut reservations = Reservations::new(&crossing)?;
/// reservations.reserve(&[[1, 0], [1, 1], [1, 2]], 0, AtEnd::Stay)?;
/// let plan = reservations.path(&crossing, [0, 1], [2, 1], 0, AtEnd::Stay)?;
/// assert_eq!(plan.paths().unwrap()[0], [[0, 1], [0, 1], [1, 1], [2, 1]]);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct Reservations<M: FleetMap = Grid> {
    reader: Reader<M>,
    table: Timetable,
    paths: FxHashMap<u32, Path>,
    next_id: u32,
    sipp: Sipp,
}

fn check_time(time: usize) -> Result<(), Error> {
    if time <= MAX_TIME {
        return Ok(());
    }
    Err(bad_input(format!(
        "time {time} is past the limit of {MAX_TIME}; count from a later moment"
    )))
}

impl<M: FleetMap> Reservations<M> {
    /// No reservations yet. On a grid, the agent makes 4 moves.
    pub fn new(map: &M) -> Result<Self, Error> {
        Self::with_options(map, |query| query)
    }

    /// Follows the `moves`, `corners`, `cost`, `overlay` and `max_expansions` that `options` sets on a query.
    pub fn with_options(
        map: &M,
        options: impl FnOnce(Query<M::Point>) -> Query<M::Point>,
    ) -> Result<Self, Error> {
        let mut reader = Reader::new(map, options)?;
        reader.read(map)?;
        let (table, paths, sipp) = Default::default();
        Ok(Self { reader, table, paths, next_id: 0, sipp })
    }

    /// Takes `path[i]` at `time + i`, and returns a number for [`release`](Self::release). The path need
    /// not follow the map's moves, and may collide with others.
    pub fn reserve(&mut self, path: &[M::Point], time: u32, at_end: AtEnd) -> Result<u32, Error> {
        if path.is_empty() {
            return Err(bad_input("the path to reserve is empty; give at least one point"));
        }
        check_time(path.len().saturating_add(time as usize))?;
        let vertex =
            |(nth, &point)| self.reader.vertex(point, &|| format!("point {nth} of the path"));
        let path = path.iter().enumerate().map(vertex).collect::<Result<Path, _>>()?;
        while self.paths.contains_key(&self.next_id) {
            self.next_id = self.next_id.wrapping_add(1);
        }
        let id = self.next_id;
        self.table.add_at(id, &path, time, at_end == AtEnd::Leave);
        self.paths.insert(id, path);
        self.next_id = id.wrapping_add(1);
        Ok(id)
    }

    /// Frees a reserved path.
    pub fn release(&mut self, id: u32) -> Result<(), Error> {
        let unknown = || {
            bad_input(format!(
                "there is no reservation {id}; use a number that `reserve` returned, once"
            ))
        };
        self.table.remove(id, &self.paths.remove(&id).ok_or_else(unknown)?);
        Ok(())
    }

    /// The earliest arrival of an agent that is at `from` at `time`, on the map as it is now. The plan has one
    /// path, which begins at that time, and is exact. Nothing is reserved.
    pub fn path(
        &mut self,
        map: &M,
        from: M::Point,
        to: M::Point,
        time: u32,
        at_end: AtEnd,
    ) -> Result<Plan<M::Point>, Error> {
        check_time(time as usize)?;
        let mut work = self.reader.read(map)?;
        let start = self.reader.vertex(from, &|| "the start".into())?;
        let goal = self.reader.vertex(to, &|| "the goal".into())?;
        let failure = |reason, lower_bound, work| {
            Ok(Plan { paths: Err(reason), lower_bound, blocked_agents: Vec::new(), work })
        };
        if !self.reader.can_stand(from) || self.table.during(start, time, time).next().is_some() {
            return failure(Reason::StartBlocked, 0, work);
        }
        let leaves = at_end == AtEnd::Leave;
        if !self.reader.can_stand(to)
            || !leaves && self.table.during(goal, FOREVER, FOREVER).next().is_some()
        {
            return failure(Reason::GoalBlocked, 0, work);
        }
        let (network, limit) =
            (&self.reader.network, self.reader.limits().max_expansions.unwrap_or(u64::MAX));
        let mut problem = Problem { starts: vec![start], ..Problem::default() };
        while problem.measured == 0 {
            match problem.measure(network, &[goal]) {
                Ok(more) => work += more,
                Err(_) => return failure(Reason::Unreachable, 0, work),
            }
        }
        let obstacles = Obstacles { table: &self.table, ignored: &[], more: &Timetable::default() };
        let distance = problem.shortest[0];
        let trip =
            Trip { from: start, start_time: time, distance, deadline: FOREVER, leaves, seed: 0 };
        self.sipp.begin(network, obstacles, goal, trip);
        let result = self.sipp.run(network, obstacles, &problem.tables[0], limit);
        work += self.sipp.expanded;
        match result {
            Poll::Ready(None) => failure(Reason::Unreachable, 0, work),
            Poll::Pending => failure(
                Reason::MaxExpansions,
                self.sipp.lower_bound().saturating_sub(time).into(),
                work,
            ),
            Poll::Ready(Some(steps)) if steps > MAX_STEPS => {
                failure(Reason::MaxMemory, steps.into(), work)
            }
            Poll::Ready(Some(steps)) => {
                let paths = Ok(vec![self.reader.points(&self.sipp.path())]);
                Ok(Plan { paths, lower_bound: steps.into(), blocked_agents: Vec::new(), work })
            }
        }
    }
}

impl<M: FleetMap> fmt::Debug for Reservations<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reservations").field("paths", &self.paths.len()).finish_non_exhaustive()
    }
}
