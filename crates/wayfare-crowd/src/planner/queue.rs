//! The agents that wait for the planner.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::status::AgentId;
use crate::trip::GoalKey;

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
    pub need: Need,
    number: u64,
    pub goal: GoalKey,
}

/// The agents keep their tickets, so a saved queue is filled again from them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Queue {
    last_number: u64,
    #[serde(skip)]
    in_order: BTreeSet<(Ticket, AgentId)>,
    #[serde(skip)]
    by_goal: BTreeSet<(GoalKey, AgentId)>,
}

impl Queue {
    pub fn push(&mut self, id: AgentId, need: Need, goal: GoalKey) -> Ticket {
        self.last_number = self.last_number.wrapping_add(1);
        let ticket = Ticket { need, number: self.last_number, goal };
        self.insert(id, ticket);
        ticket
    }

    pub fn insert(&mut self, id: AgentId, ticket: Ticket) {
        self.in_order.insert((ticket, id));
        self.by_goal.insert((ticket.goal, id));
    }

    pub fn remove(&mut self, id: AgentId, ticket: Ticket) {
        self.in_order.remove(&(ticket, id));
        self.by_goal.remove(&(ticket.goal, id));
    }

    pub fn first(&self) -> Option<(Ticket, AgentId)> {
        self.in_order.first().copied()
    }

    pub fn with_goal(&self, goal: GoalKey) -> impl Iterator<Item = AgentId> {
        self.by_goal.range((goal, AgentId(0))..=(goal, AgentId(u32::MAX))).map(|&(_, id)| id)
    }
}
