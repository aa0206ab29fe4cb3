//! Follows a plan that some agents may be late for.
//!
//! The agents visit each vertex in the order of the plan, whatever the time (Ma et al., "Multi-Agent Path Finding
//! with Delay Probabilities", 2017). So a delay holds up only those that have to pass later, and nobody for ever.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::network::{Network, Path, Vertex};

/// The routes are dropped if nobody has moved along them for this many steps.
const PATIENCE: u32 = 8;

#[derive(Clone, Default)]
pub struct Routes {
    /// The vertices that each agent has left to visit, from the one where it is. There are two or more.
    routes: FxHashMap<u32, VecDeque<Vertex>>,
    /// The agents that will visit each vertex, in order.
    visitors: FxHashMap<Vertex, VecDeque<u32>>,
    /// Whether the agents wait for a delayed one however long that takes.
    waits_for_delays: bool,
    idle_steps: u32,
}

impl Routes {
    pub fn new<'a>(paths: impl Iterator<Item = (u32, &'a Path)>, waits_for_delays: bool) -> Self {
        let (mut routes, mut visits) = (Self { waits_for_delays, ..Self::default() }, Vec::new());
        for (id, path) in paths {
            let arrivals =
                (0..path.len()).filter(|&time| time == 0 || path[time] != path[time - 1]);
            if arrivals.clone().nth(1).is_some() {
                visits.extend(arrivals.clone().map(|time| (time as u32, path[time], id)));
                routes.routes.insert(id, arrivals.map(|time| path[time]).collect());
            }
        }
        visits.sort_unstable();
        for (_, vertex, id) in visits {
            routes.visitors.entry(vertex).or_default().push_back(id);
        }
        routes
    }

    pub fn is_empty(&self) -> bool {
        self.routes.is_empty()
    }

    pub fn has(&self, id: u32) -> bool {
        self.routes.contains_key(&id)
    }

    /// Where an agent with a route may go: on if it is its turn, and otherwise where it is.
    pub fn next(&self, id: u32, occupant: impl Fn(Vertex) -> Option<u32>) -> Option<Vertex> {
        let route = self.routes.get(&id)?;
        let visitors = &self.visitors[&route[1]];
        // The one that is there now may leave in the same step.
        let turn = usize::from(occupant(route[1]) == Some(visitors[0]));
        Some(route[usize::from(visitors[turn] == id)])
    }

    /// Drops an agent's route. The others' stay safe.
    pub fn remove(&mut self, id: u32) {
        for vertex in self.routes.remove(&id).unwrap_or_default() {
            self.end_visit(vertex, id);
        }
    }

    fn end_visit(&mut self, vertex: Vertex, id: u32) {
        let Some(visitors) = self.visitors.get_mut(&vertex) else { return };
        visitors.iter().position(|&visitor| visitor == id).and_then(|nth| visitors.remove(nth));
        if visitors.is_empty() {
            self.visitors.remove(&vertex);
        }
    }

    pub fn note_move(&mut self, id: u32) {
        let Some(route) = self.routes.get_mut(&id) else { return };
        let (left, has_ended) = (route[0], route.len() == 2);
        route.pop_front();
        self.end_visit(left, id);
        if has_ended {
            self.remove(id);
        }
        self.idle_steps = 0;
    }

    /// `has_delay` says whether an agent with a route was delayed in this step.
    pub fn end_step(&mut self, has_delay: bool) {
        self.idle_steps += u32::from(!(self.is_empty() || has_delay && self.waits_for_delays));
    }

    /// Drops the routes whose next move an edit has closed, and all of them if they are held up by other agents.
    pub fn drop_if_broken(&mut self, network: &Network) {
        if self.idle_steps > PATIENCE {
            *self = Self::default();
        }
        let broken = self.routes.iter().filter(|(_, route)| !network.allows(route[0], route[1]));
        for id in Vec::from_iter(broken.map(|(&id, _)| id)) {
            self.remove(id);
        }
    }
}
