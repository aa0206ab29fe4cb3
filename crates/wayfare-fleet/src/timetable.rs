//! A reservation table: who is at each vertex, and when.

use crate::network::{NONE, Network, Vertex};

/// The end of a stay that never ends.
pub const FOREVER: u32 = u32::MAX - 1;

/// An agent's time at a vertex, with both ends included.
#[derive(Clone, Copy)]
pub struct Stay {
    pub first: u32,
    pub last: u32,
    pub agent: u32,
    /// Where it goes then, or [`NONE`].
    next: Vertex,
}

#[derive(Clone, Default)]
pub struct Timetable {
    /// The stays at each vertex, by their first time.
    stays: Vec<Vec<Stay>>,
    /// False as long as no two stays have overlapped, so that they are in order of their last time too.
    has_overlaps: bool,
}

/// The stays along a path that begins at a time.
fn stays_of(
    agent: u32,
    path: &[Vertex],
    mut time: u32,
    ends: bool,
) -> impl Iterator<Item = (Vertex, Stay)> {
    let begin = time;
    path.chunk_by(|a, b| a == b).map(move |run| {
        let first = time;
        time += run.len() as u32;
        let next = path.get((time - begin) as usize).map_or(NONE, |&next| next);
        let last = if next == NONE && !ends { FOREVER } else { time - 1 };
        (run[0], Stay { first, last, agent, next })
    })
}

impl Timetable {
    /// Adds a path that begins at time 0, and whose agent stays at its end.
    pub fn add(&mut self, agent: u32, path: &[Vertex]) {
        self.add_at(agent, path, 0, false);
    }

    /// With `leaves`, the agent is gone after the path's last time.
    pub fn add_at(&mut self, agent: u32, path: &[Vertex], time: u32, leaves: bool) {
        for (vertex, stay) in stays_of(agent, path, time, leaves) {
            if self.stays.len() <= vertex as usize {
                self.stays.resize_with(vertex as usize + 1, Vec::new);
            }
            let stays = &mut self.stays[vertex as usize];
            let index = stays.partition_point(|other| other.first < stay.first);
            self.has_overlaps |=
                stays[..index].last().is_some_and(|other| other.last >= stay.first)
                    || stays.get(index).is_some_and(|other| other.first <= stay.last);
            stays.insert(index, stay);
        }
    }

    pub fn remove(&mut self, agent: u32, path: &[Vertex]) {
        for run in path.chunk_by(|a, b| a == b) {
            self.stays[run[0] as usize].retain(|stay| stay.agent != agent);
        }
    }

    #[inline]
    pub fn all(&self, vertex: Vertex) -> &[Stay] {
        self.stays.get(vertex as usize).map_or(&[], Vec::as_slice)
    }

    /// The stays at a vertex that overlap a span of time, by their first time.
    #[inline]
    pub fn during(&self, vertex: Vertex, first: u32, last: u32) -> impl Iterator<Item = &Stay> {
        let stays = self.all(vertex);
        let skipped =
            if self.has_overlaps { 0 } else { stays.partition_point(|stay| stay.last < first) };
        let begun = stays[skipped..].iter().take_while(move |stay| stay.first <= last);
        begun.filter(move |stay| stay.last >= first)
    }

    /// The agents that leave one vertex for another just after a time.
    #[inline]
    pub fn movers(&self, from: Vertex, to: Vertex, time: u32) -> impl Iterator<Item = u32> {
        let stays = self.during(from, time, time);
        stays.filter(move |stay| stay.last == time && stay.next == to).map(|stay| stay.agent)
    }

    /// The agents that collide with a move or a wait that begins at a time.
    pub fn in_the_way(
        &self,
        network: &Network,
        [from, to]: [Vertex; 2],
        time: u32,
    ) -> impl Iterator<Item = u32> {
        let crossed = network.crossed(from, to).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
        let moves = (from != to).then_some([to, from]).into_iter().chain(crossed);
        let movers = moves.flat_map(move |[a, b]| self.movers(a, b, time));
        self.during(to, time + 1, time + 1).map(|stay| stay.agent).chain(movers)
    }

    /// The agents that collide with a path that begins at time 0, or with the stay at its end.
    pub fn collisions(&self, network: &Network, path: &[Vertex]) -> impl Iterator<Item = u32> {
        let moves = path.windows(2).zip(0..);
        let on_the_way =
            moves.flat_map(|(ends, time)| self.in_the_way(network, [ends[0], ends[1]], time));
        let at_the_end = self.during(path[path.len() - 1], path.len() as u32, FOREVER);
        on_the_way.chain(at_the_end.map(|stay| stay.agent))
    }
}
