//! Planning routes within a budget for each step.
//!
//! When a route arrives must depend on nothing but the crowd's own state. The engine's slices do not give that,
//! because they also pay for tables, which every clone of a map shares. So each task has a price that leaves the
//! tables out, and its result is held back until the budgets have paid that. It also makes saving simple: a
//! restored task runs again, up to what had been paid.

mod engine;
mod grid;
mod jam;
mod job;
mod mesh;
mod path;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::engine::Engine;
use self::job::{Job, UnitKind};
use crate::agent::Agent;
use crate::agents::Agents;
use crate::status::AgentId;
use crate::surface::{GroundScratch, Surface};
use crate::trip::{Clock, GoalKey, Trip};

/// The default budget of a step is this much work, and this much more for each agent.
const BASE_BUDGET: u64 = 4000;
const BUDGET_PER_AGENT: u64 = 8;

/// What an agent asks of the planner, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Need {
    /// It has no route that it can follow.
    Route,
    /// The map or the goal has changed.
    Update,
    /// It wants a way around the agents that hold it up, if one is worth taking.
    Detour,
}

/// A place in the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticket {
    need: Need,
    number: u64,
    goal: GoalKey,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Planner {
    pub budget: Option<u64>,
    /// The work that was done beyond the earlier budgets.
    debt: u64,
    next_ticket: u64,
    job: Option<Job>,
    /// The kinds of unit whose view of the map has been paid for, the oldest first.
    paid_views: Vec<UnitKind>,
    #[serde(skip)]
    queue: BTreeSet<(Ticket, AgentId)>,
    /// The same agents, by their goals.
    #[serde(skip)]
    by_goal: BTreeSet<(GoalKey, AgentId)>,
    #[serde(skip)]
    engine: Engine,
    #[serde(skip)]
    scratch: GroundScratch,
}

/// What a job works with.
struct Context<'a> {
    surface: &'a Surface,
    agents: &'a mut Agents,
    clock: Clock,
    engine: &'a mut Engine,
    scratch: &'a mut GroundScratch,
    paid_views: &'a mut Vec<UnitKind>,
}

impl Planner {
    /// Queues an agent, unless it is already queued for something as urgent.
    pub fn request(&mut self, id: AgentId, trip: &mut Trip, need: Need) {
        if trip.ticket.is_none_or(|ticket| need < ticket.need) {
            self.withdraw(id, trip);
            self.next_ticket = self.next_ticket.wrapping_add(1);
            self.insert(id, *trip.ticket.insert(Ticket { need, number: self.next_ticket, goal: trip.goal_key() }));
        }
    }

    fn insert(&mut self, id: AgentId, ticket: Ticket) {
        self.queue.insert((ticket, id));
        self.by_goal.insert((ticket.goal, id));
    }

    pub fn withdraw(&mut self, id: AgentId, trip: &mut Trip) {
        trip.is_being_planned = false;
        if let Some(ticket) = trip.ticket.take() {
            self.queue.remove(&(ticket, id));
            self.by_goal.remove(&(ticket.goal, id));
        }
    }

    /// Starts the current task again, because the map has changed.
    pub fn restart(&mut self) {
        self.engine.stop();
        self.job.iter_mut().for_each(Job::restart);
    }

    /// Completes a planner that was read from a file. Returns false if no crowd can have had it.
    pub fn finish_loading(&mut self, agents: &Agents, surface: &Surface) -> bool {
        for agent in agents.iter() {
            agent.trip.iter().flat_map(|trip| trip.ticket).for_each(|ticket| self.insert(agent.id, ticket));
        }
        self.job.as_ref().is_none_or(|job| job.is_valid(surface))
    }

    /// Spends one step's budget.
    pub fn run(&mut self, surface: &Surface, agents: &mut Agents, clock: Clock) {
        let budget = self.budget.unwrap_or(BASE_BUDGET + BUDGET_PER_AGENT * agents.len() as u64);
        let budget = budget.saturating_mul(self.job.as_ref().map_or(1, Job::haste));
        let mut spent = std::mem::take(&mut self.debt);
        while spent < budget {
            if self.job.is_none() {
                self.job = self.next_job(agents);
            }
            let Self { job: Some(job), engine, scratch, paid_views, .. } = self else { break };
            let mut context = Context { surface, agents, clock, engine, scratch, paid_views };
            let work = job.advance(&mut context, budget - spent);
            spent = spent.saturating_add(work.max(1)).saturating_add(scratch.take_work());
            if job.is_finished() {
                self.engine.stop();
                self.job = None;
            }
        }
        self.debt = spent.saturating_sub(budget);
    }

    /// A job for the first agent of the queue, and for all that can share its work.
    fn next_job(&mut self, agents: &mut Agents) -> Option<Job> {
        let &(ticket, id) = self.queue.first()?;
        let first = agents.get(agents.find(id)?);
        let shares = |other: &Agent| {
            let is_detour = other.trip.as_ref().and_then(|trip| trip.ticket).is_some_and(|own| own.need == Need::Detour);
            !is_detour && other.options.has_same_terms(&first.options) && other.options.radius == first.options.radius
        };
        let mut members = vec![id];
        if ticket.need != Need::Detour {
            let others = self.by_goal.range((ticket.goal, AgentId(0))..=(ticket.goal, AgentId(u32::MAX)));
            let others = others.filter_map(|&(_, other)| Some(agents.get(agents.find(other)?)));
            members.extend(others.filter(|other| other.id != id && shares(other)).map(|other| other.id));
        }
        let (goal, options) = (first.trip.as_ref()?.goal, first.options.clone());
        let mut by_distance = Vec::with_capacity(members.len());
        for id in members {
            let agent = agents.get_mut(agents.find(id)?);
            let (distance, trip) = (agent.point().distance(goal), agent.trip.as_mut()?);
            self.withdraw(id, trip);
            (trip.is_being_planned, trip.planned_goal) = (true, goal);
            by_distance.push((distance.to_bits(), id));
        }
        by_distance.sort_unstable();
        Some(Job::new(goal, options, by_distance.into_iter().map(|(_, id)| id), ticket.need == Need::Detour))
    }
}
