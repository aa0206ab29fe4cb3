//! Safe interval path planning (SIPP; Phillips and Likhachev, 2011): the earliest arrival among moving obstacles.
//!
//! A state is a vertex with a span of time in which nobody is there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::task::Poll;

use fastrand::Rng;

use crate::distances::{DEAD_END, Distances};
use crate::network::{NONE, Network, Path, Vertex};
use crate::timetable::{FOREVER, Stay, Timetable};

/// The most expansions of one turn of the solver.
const SLICE: u64 = 256;
/// The work of one expansion.
const EXPANSION: u64 = 5;

/// The agents to keep clear of.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    pub table: &'a Timetable,
    /// The agents of `table` that do not count. The list may end early.
    pub ignored: &'a [bool],
    pub more: &'a Timetable,
}

/// What a search is for.
#[derive(Clone, Copy, Default)]
pub struct Trip {
    pub from: Vertex,
    pub start_time: u32,
    /// The distance from the start to the goal.
    pub distance: u32,
    /// The latest arrival that is of use.
    pub deadline: u32,
    /// False if the agent must be able to stay at its goal for ever.
    pub leaves: bool,
    /// It picks among equally good paths.
    pub seed: u64,
}

#[derive(Clone, Copy)]
struct Interval {
    first: u32,
    last: u32,
    /// The earliest arrival found.
    arrival: u32,
}

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    interval: u32,
    time: u32,
    parent: u32,
}

#[derive(Clone, Default)]
pub struct Sipp {
    trip: Trip,
    /// No arrival before this time can be the last.
    earliest: u32,
    /// Where each vertex's intervals begin and end. Both are 0 until the search comes to it.
    spans: Vec<[u32; 2]>,
    touched: Vec<Vertex>,
    intervals: Vec<Interval>,
    nodes: Vec<Node>,
    /// Each entry packs the least time of arrival at the goal, the distance left and the node.
    open: BinaryHeap<Reverse<u128>>,
    /// The node at the end of the path.
    last: u32,
    pub expanded: u64,
}

impl Obstacles<'_> {
    #[inline]
    fn counts(&self, agent: u32) -> bool {
        self.ignored.get(agent as usize) != Some(&true)
    }

    #[inline]
    fn has_move(&self, from: Vertex, to: Vertex, time: u32) -> bool {
        self.table.movers(from, to, time).any(|agent| self.counts(agent))
            || self.more.movers(from, to, time).next().is_some()
    }

    /// The time from which a vertex is free for ever.
    fn free_from(&self, vertex: Vertex) -> u32 {
        let stays = self.table.all(vertex).iter().filter(|stay| self.counts(stay.agent));
        stays.chain(self.more.all(vertex)).map(|stay| stay.last + 1).max().unwrap_or(0)
    }

    /// Appends the safe intervals of a vertex within a span of time.
    #[inline]
    fn safe_intervals(
        &self,
        vertex: Vertex,
        [mut first, last]: [u32; 2],
        list: &mut Vec<Interval>,
    ) {
        let mut more = self.more.during(vertex, first, last).peekable();
        let stays = self.table.during(vertex, first, last).filter(|stay| self.counts(stay.agent));
        let mut pass = |stay: &Stay| {
            if stay.first > first {
                list.push(Interval { first, last: stay.first - 1, arrival: NONE });
            }
            first = first.max(stay.last + 1);
        };
        for stay in stays {
            while let Some(earlier) = more.next_if(|other| other.first < stay.first) {
                pass(earlier);
            }
            pass(stay);
        }
        more.for_each(pass);
        if first <= last {
            list.push(Interval { first, last, arrival: NONE });
        }
    }
}

impl Sipp {
    pub fn begin(&mut self, network: &Network, obstacles: Obstacles, goal: Vertex, trip: Trip) {
        for vertex in self.touched.drain(..) {
            self.spans[vertex as usize] = [0; 2];
        }
        self.spans.resize(network.len(), [0; 2]);
        self.intervals.clear();
        // The entry that no span includes, so that a span of zeros means none.
        self.intervals.push(Interval { first: 0, last: 0, arrival: 0 });
        self.nodes.clear();
        self.open.clear();
        (self.trip, self.expanded) = (Trip { deadline: trip.deadline.min(FOREVER), ..trip }, 0);
        self.earliest = if trip.leaves { 0 } else { obstacles.free_from(goal) };
        if self.earliest.max(trip.start_time + trip.distance) > self.trip.deadline {
            return;
        }
        let [interval, end] = self.span(obstacles, trip.from, trip.distance);
        if interval < end && self.intervals[interval as usize].first == trip.start_time {
            let start = Node { vertex: trip.from, interval, time: trip.start_time, parent: NONE };
            self.push(start, trip.distance);
        }
    }

    /// The intervals of a vertex in which the agent can be there and still meet its deadline.
    #[inline]
    fn span(&mut self, obstacles: Obstacles, vertex: Vertex, left: u32) -> [u32; 2] {
        if self.spans[vertex as usize][1] == 0 {
            let Trip { start_time, distance, deadline, .. } = self.trip;
            let (times, begin) = (
                [start_time + distance.saturating_sub(left), deadline - left],
                self.intervals.len(),
            );
            obstacles.safe_intervals(vertex, times, &mut self.intervals);
            self.spans[vertex as usize] = [begin as u32, self.intervals.len() as u32];
            self.touched.push(vertex);
        }
        self.spans[vertex as usize]
    }

    #[inline]
    fn push(&mut self, node: Node, left: u32) {
        self.intervals[node.interval as usize].arrival = node.time;
        let (arrival, latest_first) =
            ((node.time + left).max(self.earliest), !(self.nodes.len() as u32));
        self.open.push(Reverse(
            u128::from(arrival) << 64 | u128::from(left) << 32 | u128::from(latest_first),
        ));
        self.nodes.push(node);
    }

    /// No path arrives before this time.
    pub fn lower_bound(&self) -> u32 {
        self.open.peek().map_or(0, |entry| (entry.0 >> 64) as u32)
    }

    /// Searches for one turn of the solver, and adds that to `work`.
    pub fn advance(
        &mut self,
        network: &Network,
        obstacles: Obstacles,
        table: &Distances,
        work: &mut u64,
    ) -> Poll<Option<u32>> {
        let before = self.expanded;
        let result = self.run(network, obstacles, table, before + SLICE);
        *work += 8 + EXPANSION * (self.expanded - before);
        result
    }

    /// Searches until `expanded` reaches a limit. It ends with the steps of the path, or `None` if none meets the deadline.
    pub fn run(
        &mut self,
        network: &Network,
        obstacles: Obstacles,
        table: &Distances,
        limit: u64,
    ) -> Poll<Option<u32>> {
        while self.expanded < limit {
            let Some(Reverse(entry)) = self.open.pop() else { return Poll::Ready(None) };
            let (index, left) = (!(entry as u32), (entry >> 32) as u32);
            let node = self.nodes[index as usize];
            if self.intervals[node.interval as usize].arrival < node.time {
                continue;
            }
            if node.vertex == table.goal && node.time >= self.earliest {
                self.last = index;
                return Poll::Ready(Some(node.time - self.trip.start_time));
            }
            self.expanded += 1;
            self.expand(network, obstacles, table, index, left);
        }
        Poll::Pending
    }

    #[inline]
    fn expand(
        &mut self,
        network: &Network,
        obstacles: Obstacles,
        table: &Distances,
        parent: u32,
        left: u32,
    ) {
        let Node { vertex: from, interval, time, .. } = self.nodes[parent as usize];
        let (must_leave, slopes) = (self.intervals[interval as usize].last, table.from(from));
        let successors = network.successors(from);
        let turn = Rng::with_seed(self.trip.seed + self.expanded).u32(..=successors.len() as u32);
        let (early, late) = successors.split_at(turn as usize);
        for &to in late.iter().chain(early) {
            let slope = slopes.to(to);
            let left = left.saturating_add_signed(slope);
            if slope == DEAD_END || u64::from(time) + u64::from(left) >= self.trip.deadline.into() {
                continue;
            }
            let ([begin, end], crossed) =
                (self.span(obstacles, to, left), network.crossed(from, to));
            for interval in begin..end {
                let Interval { first, last, arrival: known } = self.intervals[interval as usize];
                if first > must_leave + 1 {
                    break;
                }
                let latest = last.min(must_leave + 1).min(known.saturating_sub(1));
                let is_clear = |&arrival: &u32| {
                    let moves = |from, to| obstacles.has_move(from, to, arrival - 1);
                    // A swap fits only between the end of one interval and the start of the other.
                    !(arrival == first && arrival > must_leave && moves(to, from)
                        || crossed.is_some_and(|[a, b]| moves(a, b) || moves(b, a)))
                };
                if let Some(time) = (first.max(time + 1)..latest + 1).find(is_clear) {
                    self.push(Node { vertex: to, interval, time, parent }, left);
                }
            }
        }
    }

    /// The path that was found.
    pub fn path(&self) -> Path {
        let mut node = self.nodes[self.last as usize];
        let index = |node: Node| (node.time - self.trip.start_time) as usize;
        let mut path = vec![node.vertex; index(node) + 1];
        while let Some(&parent) = self.nodes.get(node.parent as usize) {
            path[index(parent)..index(node)].fill(parent.vertex);
            node = parent;
        }
        path
    }
}
