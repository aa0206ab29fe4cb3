//! Planning routes within a budget for each step.
//!
//! When a route arrives must depend on nothing but the crowd's own state. The engine's slices do not give that,
//! because they also pay for tables, which every clone of a map shares. So a job makes a list of results, each with a
//! price that leaves the tables out, and a result is held back until the budgets have paid for it. To be saved, a job is
//! run to its end, and only that list is kept.

mod engine;
mod grid;
mod jam;
mod job;
mod mesh;
mod path;
mod queue;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use self::engine::{Engine, UnitKind};
use self::jam::Jam;
use self::job::{Job, Member, Priced, Product};
use self::queue::Queue;
pub use self::queue::{Need, Ticket};
use crate::agent::Agent;
use crate::agents::Agents;
use crate::geometry::{Point, Rect, join_boxes};
use crate::route::Route;
use crate::status::{AgentId, AgentReason};
use crate::step::SIGHT_RADII;
use crate::surface::{Ground, GroundScratch, Surface};
use crate::trip::{Clock, Phase, Trip};

/// The default budget of a step is this much work, and this much more for each agent.
const BASE_BUDGET: u64 = 3000;
const BUDGET_PER_AGENT: u64 = 6;
/// The planner remembers having paid for this many views.
const MAX_PAID_VIEWS: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Planner {
    pub budget: Option<u64>,
    queue: Queue,
    /// The kinds of unit whose view of the map has been paid for, the oldest first.
    paid_views: Vec<UnitKind>,
    batch: Option<Batch>,
    #[serde(skip)]
    engine: Engine,
    #[serde(skip)]
    scratch: GroundScratch,
}

/// The agents that are being planned for. Their job keeps the map and their starts as they were when it began.
#[derive(Clone, Serialize, Deserialize)]
struct Batch {
    goal: Point,
    is_detour: bool,
    /// The number of them that still want their answer.
    waiting: usize,
    /// What the budgets have paid toward the next result.
    credit: u64,
    /// Where the map has changed since it began. `None` if it has not been edited.
    changes: Option<Vec<Rect>>,
    results: VecDeque<Priced>,
    #[serde(skip)]
    job: Option<Job>,
}

impl Planner {
    /// Queues an agent, unless it is already queued for something as urgent.
    pub fn request(&mut self, id: AgentId, trip: &mut Trip, need: Need) {
        if trip.ticket.is_none_or(|ticket| need < ticket.need) {
            self.withdraw(id, trip);
            trip.ticket = Some(self.queue.push(id, need, trip.goal_key()));
        }
    }

    pub fn withdraw(&mut self, id: AgentId, trip: &mut Trip) {
        trip.ticket.take().into_iter().for_each(|ticket| self.queue.remove(id, ticket));
        if let Some(batch) =
            self.batch.as_mut().filter(|_| std::mem::take(&mut trip.is_being_planned))
        {
            batch.waiting = batch.waiting.saturating_sub(1);
        }
    }

    pub fn note_edit(&mut self, boxes: &[Rect]) {
        if let Some(batch) = &mut self.batch {
            let changes = batch.changes.get_or_insert_default();
            changes.extend(boxes);
            join_boxes(changes);
        }
    }

    /// True if [`finish_job`](Self::finish_job) must be called before it is saved.
    pub fn has_job(&self) -> bool {
        self.batch.as_ref().is_some_and(|batch| batch.job.is_some())
    }

    /// Makes every result of the current job. They are still handed out only as they are paid for.
    pub fn finish_job(&mut self) {
        if let Some(Batch { job: Some(job), results, .. }) = &mut self.batch {
            results.extend(std::iter::from_fn(|| {
                job.next(&mut self.engine, &mut self.scratch, u64::MAX)
            }));
        }
    }

    /// Completes a planner that was read from a file. Returns false if no crowd can have had it.
    pub fn finish_loading(&mut self, agents: &Agents) -> bool {
        for agent in agents.iter() {
            agent
                .trip
                .iter()
                .flat_map(|trip| trip.ticket)
                .for_each(|ticket| self.queue.insert(agent.id, ticket));
        }
        let is_valid = |result: &Priced| !matches!(&result.product, Product::Answer(_, Ok(route)) if !route.is_valid());
        self.batch
            .as_ref()
            .is_none_or(|batch| batch.goal.is_finite() && batch.results.iter().all(is_valid))
    }

    /// Spends one step's budget.
    pub fn run(&mut self, surface: &Surface, agents: &mut Agents, clock: Clock) {
        let mut budget =
            self.budget.unwrap_or(BASE_BUDGET + BUDGET_PER_AGENT * agents.len() as u64);
        while budget > 0 {
            if self.batch.as_ref().is_none_or(|batch| batch.waiting == 0) {
                self.engine.stop();
                self.batch = self.next_batch(surface, agents);
            }
            let Some(Batch { credit, results, job, .. }) = &mut self.batch else { return };
            *credit = credit.saturating_add(budget);
            if results.is_empty() {
                match job {
                    Some(job) => {
                        results.extend(job.next(&mut self.engine, &mut self.scratch, *credit))
                    }
                    None => return self.batch = None,
                }
            }
            let is_paid = results.front().is_some_and(|result| result.price <= *credit);
            let Some(Priced { price, product }) = is_paid.then(|| results.pop_front()).flatten()
            else {
                return;
            };
            budget = std::mem::take(credit) - price;
            match product {
                Product::Nothing => {}
                Product::View(kind) => {
                    self.paid_views
                        .drain(..self.paid_views.len().saturating_sub(MAX_PAID_VIEWS - 1));
                    self.paid_views.push(kind);
                }
                Product::Answer(id, answer) => self.deliver(agents, id, answer, clock),
            }
        }
    }

    /// The first agent of the queue, with all that can share its work.
    fn next_batch(&mut self, surface: &Surface, agents: &mut Agents) -> Option<Batch> {
        let (ticket, id) = self.queue.first()?;
        let (index, is_detour) = (agents.find(id)?, ticket.need == Need::Detour);
        let first = agents.get(index);
        let (goal, kind) = (first.trip.as_ref()?.goal, UnitKind::of(surface, &first.options));
        let shares = |&index: &usize| {
            let Agent { options, trip, .. } = agents.get(index);
            trip.as_ref().and_then(|trip| trip.ticket).is_some_and(|own| own.need != Need::Detour)
                && options.has_same_terms(&first.options)
                && kind.has_size_of(surface, options)
        };
        let (indexes, jam) = match is_detour {
            true => (
                vec![index],
                Jam::ahead_of(
                    agents,
                    index,
                    &mut Ground::new(surface, &first.options, &mut self.scratch),
                ),
            ),
            false => (
                self.queue
                    .with_goal(ticket.goal)
                    .filter_map(|id| agents.find(id))
                    .filter(shares)
                    .collect(),
                None,
            ),
        };
        let members =
            Vec::from_iter(indexes.into_iter().filter_map(|index| Member::of(agents.get(index))));
        for member in &members {
            let trip = agents.get_mut(agents.find(member.id)?).trip.as_mut()?;
            self.withdraw(member.id, trip);
            (trip.is_being_planned, trip.planned_goal) = (true, goal);
        }
        let price = self.scratch.take_work()
            + 2 * members.len() as u64
            + if is_detour { agents.len() as u64 / 8 } else { 0 };
        let mut results = VecDeque::from([Priced { price, product: Product::Nothing }]);
        if is_detour && jam.is_none() {
            results[0].product = Product::Answer(id, Err(AgentReason::BlockedByAgents));
        }
        let (waiting, view) = (members.len(), (!self.paid_views.contains(&kind)).then_some(kind));
        let job = (jam.is_some() || !is_detour)
            .then(|| Job::new(surface.clone(), goal, members, jam, view));
        Some(Batch { goal, is_detour, waiting, credit: 0, changes: None, results, job })
    }

    /// Gives an agent its answer, if it still wants it. One that wanted a detour keeps its route if there is none.
    fn deliver(
        &mut self,
        agents: &mut Agents,
        id: AgentId,
        answer: Result<Route, AgentReason>,
        clock: Clock,
    ) {
        let (Some(batch), Some(index)) = (&mut self.batch, agents.find(id)) else { return };
        let start = agents.get(index).start();
        let Agent { trip: Some(trip @ Trip { is_being_planned: true, .. }), options, .. } =
            agents.get_mut(index)
        else {
            return;
        };
        (trip.is_being_planned, batch.waiting) = (false, batch.waiting.saturating_sub(1));
        match answer {
            Ok(route) => {
                let along = route.section().project(start, 0.0, 8.0 * SIGHT_RADII * options.radius);
                if batch
                    .changes
                    .as_ref()
                    .is_some_and(|changes| route.passes(along, changes, options.radius))
                {
                    trip.wants = Some(Need::Update);
                }
                // The detour may itself lead through a lane with a goal in it.
                let is_growing = route.avoids.len() > trip.route.avoids.len();
                if is_growing && trip.progress.is_returning() {
                    trip.wants = trip.wants.or(Some(Need::Detour));
                }
                let has_new_end =
                    route.end().point.distance(trip.route.end().point) > options.radius;
                (trip.route, trip.is_provisional) = (route, false);
                trip.rejoin(start.at, along);
                if trip.goal != batch.goal {
                    let goal = std::mem::replace(&mut trip.goal, batch.goal);
                    trip.move_goal(goal, options.radius, clock);
                }
                if matches!(trip.phase, Phase::NoPath(_) | Phase::GaveUp(_))
                    || has_new_end && matches!(trip.phase, Phase::Arrived(_))
                {
                    trip.resume(clock);
                }
                if batch.changes.is_some() && trip.falls_short(options) {
                    trip.wants = Some(Need::Update);
                }
            }
            Err(_)
                if batch.is_detour
                    || matches!(trip.phase, Phase::Arrived(rest) if rest.holds(start)) => {}
            Err(reason) => {
                trip.end(Phase::NoPath(reason));
                trip.wants =
                    (batch.changes.is_some() || trip.goal != batch.goal).then_some(Need::Update);
            }
        }
    }
}
