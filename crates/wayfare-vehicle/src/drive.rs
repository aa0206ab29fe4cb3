//! Runs a search from its first curve to its smoothed path, a little at a time.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::task::Poll;

use wayfare::{Error, ErrorKind, Grid, Query, Reason, Search, Searcher, Stats};

use crate::guide::{Bound, Guide};
use crate::hybrid::{END, Hybrid, Shared};
use crate::model::Model;
use crate::motion::{Motion, Segment, distance, merge, shares, wrapped};
use crate::route::{Found, Route, meets};
use crate::smoothing::Smoother;
use crate::steering::shortest_length;
use crate::{Trip, Vehicle};

/// The most blocks that the tables may have, and the bytes that they take for each.
const MAX_BLOCKS: usize = 1 << 26;
const BYTES_PER_BLOCK: usize = 20;
/// The weight of the estimate. Smoothing wins back most of what it loses.
const WEIGHT: f64 = 1.25;
/// The expansions after which the first search from an end gives way to one from the other. It grows each time.
const FIRST_TURN: u64 = 10_000;
/// Once there is a path, the search goes on for this many expansions, and a quarter of those so far.
const PATIENCE: u64 = 300;
/// How many times finer than the first the finest search is.
const FINEST: f64 = 8.0;

enum Stage {
    Measuring,
    Bounding(Bound),
    Guiding,
    /// It ends after this many expansions.
    Searching(Box<Search<Arc<Shared>>>, u64),
    Smoothing(Smoother),
    Over(Result<Vec<Segment>, Reason>),
}

/// The next search from one end.
#[derive(Clone, Copy)]
struct Turn {
    fineness: f64,
    expansions: u64,
}

/// A search for a vehicle's path that runs in slices, on the map as it was at first.
///
/// ```
/// use wayfare::Grid;
/// use wayfare_vehicle::{Drive, Trip, Vehicle};
///
/// let yard = Grid::from_walls(40, 30, |[x, y]| x == 20 && y < 20)?;
/// let trip = Trip::new([5.0, 5.0, 0.0], [35.0, 5.0, 0.0]).within(1.0).within_degrees(20.0);
/// let mut drive = Drive::new(&yard, &Vehicle::new(3.0).rectangle(3.0, 1.5), &trip)?;
/// while drive.step(20_000).is_pending() {
///     // Draw a frame.
/// }
/// assert!(drive.route().length().unwrap() > 40.0);
/// # Ok::<(), wayfare::Error>(())
/// ```
pub struct Drive {
    shared: Arc<Shared>,
    trip: Trip,
    stage: Stage,
    /// From the start, and from the goal. There is none from a goal that is of no use.
    turns: [Option<Turn>; 2],
    is_backward: bool,
    lower_bound: f64,
    /// The work of the searches that have ended.
    stats: Stats,
}

impl Drive {
    /// Checks the vehicle and the trip, and tries the shortest curve. In open space, that is the answer.
    pub fn new(grid: &Grid, vehicle: &Vehicle, trip: &Trip) -> Result<Self, Error> {
        let (mut model, mut ends) = (Model::new(grid, vehicle)?, trip.ends(grid)?);
        if model.clearance.blocks() > MAX_BLOCKS {
            let message = format!(
                "the map is too large for so small a vehicle; use a part of at most {MAX_BLOCKS} cells"
            );
            return Err(Error::new(ErrorKind::BadInput, message));
        }
        let fits = [&mut ends.from, &mut ends.to]
            .map(|pose| model.settled(*pose).map(|settled| *pose = settled).is_some());
        let length = match ends.has_tolerance() {
            true => (distance(ends.from.at, ends.to.at) - ends.within).max(0.0),
            false if model.radius == 0.0 => {
                let turn = wrapped(ends.to.heading - ends.from.heading);
                distance(ends.from.at, ends.to.at)
                    + model.prices.length(Motion { length: 0.0, turn })
            }
            false => shortest_length(ends.from, ends.to, model.radius, model.gears),
        };
        let lower_bound = length * model.cheapest;
        let (guides, tree, best, curves) = Default::default();
        let mut hybrid = Hybrid { model, ends, guides, tree, best, curves };
        let stage = match fits {
            [false, _] => Stage::Over(Err(Reason::StartBlocked)),
            [_, false] if !ends.has_tolerance() => Stage::Over(Err(Reason::GoalBlocked)),
            _ if ends.accepts(ends.from) => Stage::Over(Ok(Vec::new())),
            _ => cheapest_curve(&mut hybrid, lower_bound)
                .map_or(Stage::Measuring, |path| Stage::Over(Ok(path))),
        };
        let turns = [true, fits[1]]
            .map(|fits| fits.then_some(Turn { fineness: 1.0, expansions: FIRST_TURN }));
        let shared = Arc::new(Shared(Mutex::new(hybrid)));
        Ok(Self {
            shared,
            trip: *trip,
            stage,
            turns,
            is_backward: false,
            lower_bound,
            stats: Stats::default(),
        })
    }

    /// Goes on until this much more work is done. `Ready` means that the search has ended or spent a budget.
    /// The same trip gives the same path on every machine, however it is sliced.
    pub fn step(&mut self, work: u64) -> Poll<()> {
        let shared = Arc::clone(&self.shared);
        let end = shared.lock().model.work().saturating_add(work);
        while !matches!(self.stage, Stage::Over(_)) {
            if shared.lock().model.work() >= end {
                return Poll::Pending;
            }
            // The engine locks the state for each expansion.
            let has_ended = match &mut self.stage {
                Stage::Searching(search, _) => search.step(1).is_ready(),
                _ => false,
            };
            if let Some(stage) = self.advance(&mut shared.lock(), has_ended) {
                self.stage = stage;
            }
        }
        Poll::Ready(())
    }

    /// Does a little of the current stage, and returns the next if that ends it.
    fn advance(&mut self, hybrid: &mut Hybrid, search_has_ended: bool) -> Option<Stage> {
        let (model, ends) = (&mut hybrid.model, hybrid.ends);
        if model.clearance.blocks() * BYTES_PER_BLOCK + hybrid.tree.bytes() > self.trip.max_memory {
            return Some(self.finish(hybrid, Reason::MaxMemory));
        }
        let work = match &mut self.stage {
            Stage::Measuring if model.clearance.is_measured() => {
                return Some(Stage::Bounding(Bound::new(
                    model,
                    ends.to.at,
                    ends.within,
                    ends.from.at,
                )));
            }
            Stage::Measuring => model.clearance.advance(&model.walls),
            Stage::Bounding(bound) if bound.is_done() => {
                self.lower_bound = self.lower_bound.max(bound.length(model) * model.cheapest);
                // The search begins at the tighter end.
                let [start, goal] =
                    [ends.from, ends.to].map(|pose| model.clearance.at_least(pose.at));
                self.is_backward = goal < start && !ends.has_tolerance();
                return Some(Stage::Guiding);
            }
            Stage::Bounding(bound) => bound.advance(model),
            Stage::Guiding => {
                let guide =
                    hybrid.guides[usize::from(self.is_backward)].get_or_insert_with(|| match self
                        .is_backward
                    {
                        true => Guide::new(model, ends.from.at, 0.0, ends.to.at),
                        false => Guide::new(model, ends.to.at, ends.within, ends.from.at),
                    });
                match (guide.is_done(), guide.has_reached_target()) {
                    (false, _) => guide.advance(model),
                    (true, true) => return Some(self.begin_search(hybrid)),
                    (true, false) if self.is_backward && ends.has_tolerance() => {
                        return Some(self.next_turn(hybrid, None));
                    }
                    (true, false) => return Some(Stage::Over(Err(Reason::Unreachable))),
                }
            }
            Stage::Searching(_, limit) => {
                let expanded = hybrid.tree.expanded;
                if hybrid.best.is_some() {
                    *limit = (*limit).min(expanded + PATIENCE + expanded / 4);
                }
                let is_spent = self.stats.expanded + expanded >= self.trip.max_expansions;
                if !(search_has_ended || is_spent || expanded >= *limit) {
                    model.charge(1);
                    return None;
                } else if is_spent || hybrid.best.is_some() {
                    return Some(self.finish(hybrid, Reason::MaxExpansions));
                }
                let turn = self.turns[usize::from(self.is_backward)].map(
                    |Turn { fineness, expansions }| match search_has_ended {
                        true => Turn { fineness: 2.0 * fineness, expansions },
                        false => Turn { fineness, expansions: 4 * expansions },
                    },
                );
                return Some(self.next_turn(hybrid, turn.filter(|turn| turn.fineness <= FINEST)));
            }
            Stage::Smoothing(smoother) if smoother.is_done() => {
                return Some(Stage::Over(Ok(std::mem::take(&mut smoother.path))));
            }
            Stage::Smoothing(smoother) => {
                smoother.advance(model);
                0
            }
            Stage::Over(_) => 0,
        };
        model.charge(work);
        None
    }

    fn begin_search(&mut self, hybrid: &mut Hybrid) -> Stage {
        let Some(turn) = self.turns[usize::from(self.is_backward)]
            .filter(|_| self.stats.expanded < self.trip.max_expansions)
        else {
            return self.finish(hybrid, Reason::MaxExpansions);
        };
        let query = Query::new(hybrid.begin(self.is_backward, turn.fineness), END).weight(WEIGHT);
        let search = Search::new(Searcher::new(), Arc::clone(&self.shared), &query);
        Stage::Searching(Box::new(search.expect("a space takes a weight")), turn.expansions)
    }

    /// Notes what is next from the current end, and turns to the end that has had less.
    fn next_turn(&mut self, hybrid: &mut Hybrid, turn: Option<Turn>) -> Stage {
        self.turns[usize::from(self.is_backward)] = turn;
        self.drop_tree(hybrid);
        match self.turns {
            [Some(forward), Some(backward)] if forward.expansions != backward.expansions => {
                self.is_backward = backward.expansions < forward.expansions
            }
            [Some(_), Some(_)] => {}
            // Another pose near the goal may be easier to reach than the goal itself.
            [Some(_), None] if hybrid.ends.has_tolerance() => self.is_backward = false,
            _ => return self.finish(hybrid, Reason::Inconclusive),
        }
        Stage::Guiding
    }

    fn drop_tree(&mut self, hybrid: &mut Hybrid) {
        let tree = std::mem::take(&mut hybrid.tree);
        self.stats.expanded += tree.expanded;
        self.stats.generated += tree.generated();
    }

    /// Ends the search: with the best path if there is one, and otherwise for this reason.
    fn finish(&mut self, hybrid: &mut Hybrid, reason: Reason) -> Stage {
        self.drop_tree(hybrid);
        // Smoothing takes no memory to speak of.
        (hybrid.guides, self.trip.max_memory) = ([None, None], usize::MAX);
        hybrid
            .best
            .take()
            .map_or(Stage::Over(Err(reason)), |(_, path)| Stage::Smoothing(Smoother::new(path)))
    }

    /// The answer as it stands. While steps are pending it is incomplete, or has a path that may still get better.
    pub fn route(&self) -> Route {
        let hybrid = &mut *self.shared.lock();
        let path = match &self.stage {
            Stage::Over(result) => result.clone(),
            Stage::Smoothing(smoother) => Ok(smoother.path.clone()),
            _ => hybrid.best.as_ref().map(|best| best.1.clone()).ok_or(Reason::MaxExpansions),
        };
        let mut stats = self.stats;
        stats.expanded += hybrid.tree.expanded;
        stats.generated += hybrid.tree.generated();
        stats.work = hybrid.model.work();
        Route {
            found: path.map(|path| self.list(hybrid, path)),
            lower_bound: self.lower_bound,
            stats,
        }
    }

    /// Lists the poses of a path, up to the first that is near enough to the goal.
    fn list(&self, hybrid: &mut Hybrid, mut segments: Vec<Segment>) -> Found {
        merge(&mut segments);
        let ends = hybrid.ends;
        let arrival = segments.iter().enumerate().filter(|_| ends.has_tolerance()).find_map(
            |(index, &(from, motion))| {
                shares(motion)
                    .find(|&share| ends.accepts(from.after(motion.times(share))))
                    .map(|share| (index, share))
            },
        );
        if let Some((index, share)) = arrival {
            segments.truncate(index + 1);
            segments[index].1 = segments[index].1.times(share);
        }
        let (mut path, mut reversals, mut gear) = (vec![self.trip.from], Vec::new(), 0);
        for &(from, motion) in &segments {
            reversals.extend((gear * motion.gear() < 0).then_some(path.len() - 1));
            gear = if motion.gear() == 0 { gear } else { motion.gear() };
            path.extend(shares(motion).map(|share| from.after(motion.times(share)).to_degrees()));
        }
        if let (false, [_, .., last]) = (ends.has_tolerance(), &mut path[..]) {
            *last = self.trip.to;
        }
        let first_gear = segments.iter().map(|(_, motion)| motion.gear()).find(|&gear| gear != 0);
        Found {
            length: segments.iter().fold(0.0, |sum, (_, motion)| sum + motion.length.abs()),
            cost: hybrid.model.cost_of_route(&segments),
            starts_in_reverse: first_gear == Some(-1),
            path,
            reversals,
        }
    }
}

/// The cheapest curve from the start to the goal, if it is free and no path can be cheaper.
fn cheapest_curve(
    Hybrid { model, ends, curves, .. }: &mut Hybrid,
    lower_bound: f64,
) -> Option<Vec<Segment>> {
    model.list_curves(model.prices, [ends.from, ends.to], model.gears, [0; 2], curves);
    let mut paths = curves
        .iter()
        .filter(|(cost, _)| meets(*cost, lower_bound))
        .map(|(_, curve)| Vec::from_iter(ends.from.along(curve)));
    paths.find(|path| {
        path.iter().all(|&segment| model.is_free(segment))
            && meets(model.cost_of_route(path), lower_bound)
    })
}

impl fmt::Debug for Drive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drive").field("trip", &self.trip).finish_non_exhaustive()
    }
}
