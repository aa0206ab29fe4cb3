//! Planning for the agents that have one goal and are alike.
//!
//! Each first tries the straight line. The others get a search each, until those show that one flow field
//! would serve the rest for less.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wayfare::Cell;

use super::engine::Errand;
use super::jam::Jam;
use super::path::{Ends, Path};
use super::{Context, grid};
use crate::agent::Agent;
use crate::geometry::{Point, square};
use crate::options::AgentOptions;
use crate::route::Route;
use crate::status::{AgentId, AgentReason};
use crate::step::SIGHT_RADII;
use crate::surface::{Ground, Surface};
use crate::trip::Phase;

/// The work of handing one agent its answer.
const DELIVERY_WORK: u64 = 16;
/// The planner remembers having paid for this many views.
const MAX_PAID_VIEWS: usize = 64;
/// A search for the gaps that a disc passes and a square does not is repeated at most this often.
const MAX_SQUEEZE_ROUNDS: u32 = 32;

/// Agents of one kind share the engine's view of the map. The first number is a size in cells, or a radius.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct UnitKind(f64, Vec<(char, f64)>);

#[derive(Clone, Serialize, Deserialize)]
enum Task {
    /// Building the view for the unit.
    View,
    /// A search for the first member, from where it was.
    Search { from: Point, squeeze: Option<Squeeze> },
    /// A flow field toward a point.
    Field(Point),
}

/// A search on a grid with a square that is smaller than the agent. It finds the diagonal gaps that only a
/// disc can pass. Each round closes the cells where the last path was too narrow after all.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Squeeze {
    pub closed: Vec<Cell>,
    round: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    goal: Point,
    options: AgentOptions,
    members: VecDeque<AgentId>,
    /// The members that the field has not reached. Each gets a search in the end.
    strays: VecDeque<AgentId>,
    has_had_field: bool,
    wants_detour: bool,
    jam: Option<Jam>,
    task: Option<Task>,
    /// The work that the task has been given.
    paid: u64,
    /// The number of edits that have undone its work since it last served an agent.
    restarts: u32,
}

impl Job {
    pub fn new(goal: Point, options: AgentOptions, members: impl Iterator<Item = AgentId>, wants_detour: bool) -> Self {
        let (strays, has_had_field, jam, task, paid, restarts) = Default::default();
        Self { goal, options, members: members.collect(), strays, has_had_field, wants_detour, jam, task, paid, restarts }
    }

    pub fn is_finished(&self) -> bool {
        self.members.is_empty() && self.strays.is_empty()
    }

    pub fn restart(&mut self) {
        if !matches!(self.task, None | Some(Task::View)) {
            self.members.append(&mut self.strays);
            (self.task, self.has_had_field, self.restarts) = (None, false, self.restarts.saturating_add(1));
        }
    }

    /// The factor on the budget. It doubles with each further restart, so that constant edits cannot starve a long search.
    pub fn haste(&self) -> u64 {
        1 << self.restarts.saturating_sub(1).min(32)
    }

    pub fn is_valid(&self, surface: &Surface) -> bool {
        surface.check(&self.options).is_ok() && self.goal.is_finite() && self.jam.as_ref().is_none_or(|jam| jam.is_valid(surface))
    }

    fn begin(&mut self, context: &mut Context, task: Option<Task>) {
        context.engine.stop();
        (self.task, self.paid) = (task, 0);
    }

    /// Does one piece of the job, of about this much work or less. Returns its price.
    pub(super) fn advance(&mut self, context: &mut Context, work: u64) -> u64 {
        if self.members.is_empty() {
            self.members.append(&mut self.strays);
            self.begin(context, None);
        }
        let index = self.members.front().and_then(|&id| context.agents.find(id));
        let is_waiting = |&index: &usize| context.agents.get(index).trip.as_ref().is_some_and(|trip| trip.is_being_planned);
        let Some(index) = index.filter(is_waiting) else {
            self.members.pop_front();
            if !matches!(self.task, Some(Task::Field(_))) {
                self.begin(context, None);
            }
            return 1;
        };
        match self.task.clone() {
            None => self.set_out(context, index),
            Some(Task::View) => self.build_view(context, work),
            Some(Task::Search { from, squeeze }) => self.search(context, index, from, squeeze, work),
            Some(Task::Field(to)) => self.read_field(context, index, to),
        }
    }

    fn ends(&self, context: &mut Context, index: usize, from: Point) -> Result<Ends, AgentReason> {
        let mut ground = Ground::new(context.surface, &self.options, context.scratch);
        Ends::new(&mut ground, context.agents.get(index), from, self.goal)
    }

    /// Serves the first member if that needs no search. Otherwise returns its ends.
    fn try_straight_line(&mut self, context: &mut Context, index: usize) -> Option<Ends> {
        let ends = self.ends(context, index, context.agents.get(index).start());
        let mut ground = Ground::new(context.surface, &self.options, context.scratch);
        let answer = match ends {
            Ok(ends) if self.wants_detour => return Some(ends),
            Ok(ends) => match ends.straight_route(&mut ground) {
                Some(route) => Ok(route),
                None => return Some(ends),
            },
            Err(reason) => Err(reason),
        };
        self.deliver(context, index, answer);
        None
    }

    fn set_out(&mut self, context: &mut Context, index: usize) -> u64 {
        let Some(ends) = self.try_straight_line(context, index) else { return DELIVERY_WORK };
        let mut work = DELIVERY_WORK;
        if self.wants_detour && self.jam.is_none() {
            let mut ground = Ground::new(context.surface, &self.options, context.scratch);
            self.jam = Jam::ahead_of(context.agents, index, &mut ground);
            work += context.agents.len() as u64 / 8;
            if self.jam.is_none() {
                self.deliver(context, index, Err(AgentReason::BlockedByAgents));
                return work;
            }
        }
        let has_view = context.paid_views.contains(&self.unit_kind(context.surface));
        let search = Task::Search { from: ends.start.point, squeeze: None };
        self.begin(context, Some(if has_view { search } else { Task::View }));
        work
    }

    fn unit_kind(&self, surface: &Surface) -> UnitKind {
        let size = match surface {
            Surface::Grid(_) => grid::size_for(self.options.radius).into(),
            Surface::Mesh(_) => self.options.radius,
        };
        UnitKind(size, self.options.costs.profile.costs().to_vec())
    }

    fn build_view(&mut self, context: &mut Context, work: u64) -> u64 {
        let price = context.engine.view_price(context.surface, &self.options);
        let work = work.min(price.saturating_sub(self.paid));
        self.paid += work;
        let is_paid = self.paid >= price;
        context.engine.build_view(context.surface, &self.options, if is_paid { u64::MAX } else { work });
        if is_paid {
            if context.paid_views.len() >= MAX_PAID_VIEWS {
                context.paid_views.remove(0);
            }
            context.paid_views.push(self.unit_kind(context.surface));
            self.begin(context, None);
        }
        work
    }

    fn search(&mut self, context: &mut Context, index: usize, from: Point, squeeze: Option<Squeeze>, work: u64) -> u64 {
        let ends = match self.ends(context, index, from) {
            Ok(ends) => ends,
            Err(reason) => {
                self.deliver(context, index, Err(reason));
                return DELIVERY_WORK;
            }
        };
        let before = self.paid;
        self.paid = before.saturating_add(work);
        let errand = Errand { options: &self.options, ends: &ends, jam: self.jam.as_ref(), squeeze: squeeze.as_ref() };
        let Some((price, found)) = context.engine.search(context.surface, errand, self.paid) else { return work };
        let mut ground = Ground::new(context.surface, &self.options, context.scratch);
        let may_squeeze = self.jam.is_none() && grid::may_squeeze(context.surface, self.options.radius);
        let (mut again, mut answer) = (None, found);
        match (&mut answer, squeeze) {
            (Err(_), None) if may_squeeze => again = Some(Squeeze::default()),
            (Ok(path), Some(Squeeze { mut closed, round })) => {
                if !grid::fit_disc(&mut ground, path, &mut closed) {
                    again = (round < MAX_SQUEEZE_ROUNDS).then_some(Squeeze { closed, round: round + 1 });
                    answer = Err(AgentReason::Unreachable);
                }
            }
            _ => {}
        }
        let work = price.saturating_sub(before) + DELIVERY_WORK;
        if again.is_some() {
            self.begin(context, Some(Task::Search { from, squeeze: again }));
            return work;
        }
        let field_end = answer.as_ref().ok().and_then(|path| self.field_end(context, path, price));
        let answer = answer.map(|path| self.route(context, path, &ends));
        self.deliver(context, index, answer);
        if let Some(end) = field_end {
            self.has_had_field = true;
            self.begin(context, Some(Task::Field(end)));
        }
        work
    }

    /// Where a field should lead, if one would cost less than giving each other member a search of this price.
    fn field_end(&self, context: &Context, path: &Path, price: u64) -> Option<Point> {
        let (first, last) = (*path.points.first()?, *path.points.last()?);
        let area = 3.0 * square(first.at.distance(last.at));
        let searches = (self.members.len() as u64 - 1).saturating_mul(price);
        (!self.has_had_field && searches > context.engine.field_price(context.surface, area)).then_some(last)
    }

    fn read_field(&mut self, context: &mut Context, index: usize, to: Point) -> u64 {
        let Some(ends) = self.try_straight_line(context, index) else { return DELIVERY_WORK };
        let mut ground = Ground::new(context.surface, &self.options, context.scratch);
        let (work, found) = context.engine.read_field(&mut ground, &self.options, to, ends.start, &mut self.paid);
        match found {
            Some(Some(path)) => {
                let route = self.route(context, path, &ends);
                self.deliver(context, index, Ok(route));
            }
            Some(None) => self.strays.extend(self.members.pop_front()),
            None => {}
        }
        work + DELIVERY_WORK
    }

    fn route(&self, context: &mut Context, path: Path, ends: &Ends) -> Route {
        let mut ground = Ground::new(context.surface, &self.options, context.scratch);
        path.into_route(&mut ground, ends, self.jam.as_ref().map_or(Vec::new(), |jam| jam.discs.clone()))
    }

    /// Gives the first member its answer. One that wanted a detour keeps its route if there is none.
    fn deliver(&mut self, context: &mut Context, index: usize, answer: Result<Route, AgentReason>) {
        self.members.pop_front();
        self.restarts = 0;
        if !matches!(self.task, Some(Task::Field(_))) {
            self.begin(context, None);
        }
        let start = context.agents.get(index).start();
        let Agent { trip: Some(trip), options, .. } = context.agents.get_mut(index) else { return };
        trip.is_being_planned = false;
        match answer {
            Ok(route) => {
                let along = route.section().project(start, 0.0, 4.0 * SIGHT_RADII * options.radius);
                (trip.route, trip.is_provisional) = (route, false);
                trip.rejoin(start.at, along);
                if trip.goal != self.goal {
                    let goal = std::mem::replace(&mut trip.goal, self.goal);
                    trip.move_goal(goal, options.radius, context.clock);
                }
                if matches!(trip.phase, Phase::NoPath(_) | Phase::GaveUp(_)) {
                    trip.resume(context.clock);
                }
            }
            Err(_) if self.wants_detour || matches!(trip.phase, Phase::Arrived(rest) if rest.holds(start)) => {}
            Err(reason) => trip.end(Phase::NoPath(reason)),
        }
    }
}
