//! The requests that have not begun, by priority and by age.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Tickets sort from the oldest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    /// Counts up with each request.
    number: u64,
    pub key: u64,
    pub priority: i32,
}

#[derive(Clone)]
pub struct RequestQueue<T> {
    requests: BTreeMap<u64, (Ticket, T)>,
    by_urgency: BTreeSet<(Reverse<i32>, Ticket)>,
    by_age: BTreeSet<Ticket>,
    issued: u64,
}

impl<T> Default for RequestQueue<T> {
    fn default() -> Self {
        Self {
            requests: BTreeMap::new(),
            by_urgency: BTreeSet::new(),
            by_age: BTreeSet::new(),
            issued: 0,
        }
    }
}

impl<T> RequestQueue<T> {
    pub fn len(&self) -> usize {
        self.requests.len()
    }

    pub fn contains(&self, key: u64) -> bool {
        self.requests.contains_key(&key)
    }

    /// Adds a request at the end. If its key already has one, it replaces that and keeps its place
    /// and priority.
    pub fn put(&mut self, key: u64, priority: i32, request: T) {
        self.issued += 1;
        let ticket =
            self.take(key).map_or(Ticket { key, priority, number: self.issued }, |old| old.0);
        self.insert(ticket, request);
    }

    pub fn set_priority(&mut self, key: u64, priority: i32) {
        if let Some((ticket, request)) = self.take(key) {
            self.insert(Ticket { priority, ..ticket }, request);
        }
    }

    pub fn take(&mut self, key: u64) -> Option<(Ticket, T)> {
        let (ticket, request) = self.requests.remove(&key)?;
        self.by_urgency.remove(&(Reverse(ticket.priority), ticket));
        self.by_age.remove(&ticket);
        Some((ticket, request))
    }

    /// The oldest of those with the highest priority.
    pub fn most_urgent(&self) -> Option<Ticket> {
        self.by_urgency.first().map(|&(_, ticket)| ticket)
    }

    /// The key of the oldest.
    pub fn oldest(&self) -> Option<u64> {
        self.by_age.first().map(|ticket| ticket.key)
    }

    fn insert(&mut self, ticket: Ticket, request: T) {
        self.by_urgency.insert((Reverse(ticket.priority), ticket));
        self.by_age.insert(ticket);
        self.requests.insert(ticket.key, (ticket, request));
    }
}
