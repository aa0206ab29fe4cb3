//! The requests that have not begun, by priority and by age.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy)]
pub struct Ticket {
    pub key: u64,
    pub priority: i32,
    /// Counts up with each request.
    number: u64,
}

impl Ticket {
    fn urgency(self) -> (Reverse<i32>, u64, u64) {
        (Reverse(self.priority), self.number, self.key)
    }
}

#[derive(Clone)]
pub struct Line<T> {
    requests: BTreeMap<u64, (Ticket, T)>,
    by_urgency: BTreeSet<(Reverse<i32>, u64, u64)>,
    /// The key of each ticket's number.
    by_age: BTreeMap<u64, u64>,
    issued: u64,
}

impl<T> Default for Line<T> {
    fn default() -> Self {
        Self {
            requests: BTreeMap::new(),
            by_urgency: BTreeSet::new(),
            by_age: BTreeMap::new(),
            issued: 0,
        }
    }
}

impl<T> Line<T> {
    pub fn len(&self) -> usize {
        self.requests.len()
    }

    pub fn contains(&self, key: u64) -> bool {
        self.requests.contains_key(&key)
    }

    /// Adds a request at the end, or gives it the ticket of the one that its key has.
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
        self.by_urgency.remove(&ticket.urgency());
        self.by_age.remove(&ticket.number);
        Some((ticket, request))
    }

    /// The oldest of those with the highest priority.
    pub fn most_urgent(&self) -> Option<Ticket> {
        self.by_urgency.first().map(|&(Reverse(priority), number, key)| Ticket {
            key,
            priority,
            number,
        })
    }

    /// The key of the oldest.
    pub fn oldest(&self) -> Option<u64> {
        self.by_age.values().next().copied()
    }

    fn insert(&mut self, ticket: Ticket, request: T) {
        self.by_urgency.insert(ticket.urgency());
        self.by_age.insert(ticket.number, ticket.key);
        self.requests.insert(ticket.key, (ticket, request));
    }
}
