//! The heuristic that a graph's indexes give, for any goals and after any edits.
//!
//! It bounds the cost to the nearest goal in the prepared graph, with the arcs that have since become
//! cheaper added to it. The tail of such an arc counts as a goal, at the cost of going on from there.
//! That cost can depend on the other arcs, so they are gone through until none lowers it.

use super::Node;
use super::changes::CheaperArc;
use super::geometry::ROUND_DOWN;
use super::goals::Goals;
use super::hubs::{GraphPotentials, Hubs};
use super::map::Graph;
use crate::index::landmarks::GoalRow;
use crate::search::{Cost, Sum};

/// Landmarks keep this many goals apart. Further goals share rows, which gives weaker bounds.
const MAX_ROWS: usize = 32;
/// For each goal and each cheaper arc, the work of searching that comes before the set-up. A query that
/// ends sooner is then spared it.
const DELAY: u64 = 32;
/// The set-up is given up after this much work for each node of the graph, or `MIN_WORK` in all.
const MAX_WORK_PER_NODE: u64 = 4;
const MIN_WORK: u64 = 4096;

/// The index that the bounds come from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Hubs,
    Landmarks,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Unused,
    /// Adding the goals, from this part of them on.
    Goals(usize),
    /// Passing on the costs of what was added.
    Spreading,
    /// Going through the cheaper arcs. `has_fallen` is true if one has lowered a cost in this round.
    Arcs {
        done: usize,
        has_fallen: bool,
    },
    Ready,
}

#[derive(Clone, Default)]
pub struct IndexHeuristic {
    stage: Stage,
    uses_hubs: bool,
    /// The work of the search at which the set-up begins.
    delay: u64,
    rounds: usize,
    steps: u64,
    potentials: GraphPotentials,
    goal_rows: Vec<GoalRow>,
    /// A row for the tail of each cheaper arc, and one for them all. The search uses that one, which is
    /// quicker. The set-up cannot, since it would count an arc's saving again in every round.
    arc_rows: Vec<GoalRow>,
    arc_row: GoalRow,
    goal_count: usize,
}

impl IndexHeuristic {
    /// Begins the set-up for a query. With no source, the heuristic stays 0.
    pub fn begin(&mut self, graph: &Graph, goals: &Goals, source: Option<Source>) {
        self.stage = if source.is_some() { Stage::Goals(0) } else { Stage::Unused };
        self.uses_hubs = source == Some(Source::Hubs);
        let arcs = cheaper_arcs(graph).0.len();
        self.delay = DELAY * (goals.nodes.len() + arcs) as u64;
        (self.rounds, self.steps, self.goal_count, self.arc_row) = Default::default();
        self.goal_rows.clear();
        self.arc_rows.clear();
        self.arc_rows.resize(arcs, GoalRow::default());
        if let Some(hubs) = self.hubs(graph) {
            hubs.begin_potentials(&mut self.potentials);
        } else if arcs == 0 && goals.parts(&graph.data) == 1 {
            // Landmarks take these few goals in no time.
            while self.set_up_after(0).is_some() {
                self.set_up(graph, goals);
            }
        }
    }

    /// How much more work a search that has done this much should do before the set-up. `None` if there
    /// is none left to do.
    pub fn set_up_after(&self, work: u64) -> Option<u64> {
        let is_over = matches!(self.stage, Stage::Unused | Stage::Ready);
        (!is_over).then(|| self.delay.saturating_sub(work))
    }

    /// Takes one step of the set-up, and returns its work.
    pub fn set_up(&mut self, graph: &Graph, goals: &Goals) -> u64 {
        let (before, (arcs, factor)) = (self.work(graph), cheaper_arcs(graph));
        let hubs = self.hubs(graph);
        self.steps += 1;
        self.stage = match self.stage {
            Stage::Goals(part) if part == goals.parts(&graph.data) => Stage::Spreading,
            Stage::Goals(part) => {
                for node in goals.candidates(&graph.data, part) {
                    self.steps += 1;
                    if goals.contains(&graph.data, node) {
                        self.add_goal(graph, node);
                    }
                }
                Stage::Goals(part + 1)
            }
            Stage::Spreading if hubs.is_some_and(|hubs| hubs.spread(&mut self.potentials)) => {
                Stage::Spreading
            }
            Stage::Spreading => {
                self.rounds += 1;
                Stage::Arcs { done: 0, has_fallen: false }
            }
            Stage::Arcs { done, has_fallen } if done < arcs.len() => {
                // Going each way in turn passes a cost along a whole chain of arcs in one round.
                let at = if self.rounds.is_multiple_of(2) { done } else { arcs.len() - 1 - done };
                let arc = arcs[at];
                let weight =
                    if factor == 1.0 { arc.weight } else { arc.weight / factor * ROUND_DOWN };
                let has_fallen = has_fallen | self.add_arc(graph, at, arc.ends, weight);
                Stage::Arcs { done: done + 1, has_fallen }
            }
            Stage::Arcs { has_fallen: false, .. } => Stage::Ready,
            Stage::Arcs { .. }
                if before > MIN_WORK.max(MAX_WORK_PER_NODE * graph.data.nodes as u64) =>
            {
                Stage::Unused
            }
            Stage::Arcs { .. } => Stage::Spreading,
            stage @ (Stage::Unused | Stage::Ready) => stage,
        };
        self.work(graph) - before
    }

    fn hubs<'a>(&self, graph: &'a Graph) -> Option<&'a Hubs> {
        graph.hubs.as_deref().filter(|_| self.uses_hubs)
    }

    fn work(&self, graph: &Graph) -> u64 {
        self.steps + self.hubs(graph).map_or(0, |hubs| hubs.work(&self.potentials))
    }

    fn add_goal(&mut self, graph: &Graph, goal: Node) {
        match (self.hubs(graph), &graph.landmarks) {
            (Some(hubs), _) => hubs.add_goal(&mut self.potentials, goal),
            (_, Some(landmarks)) => {
                self.goal_rows.extend((self.goal_count < MAX_ROWS).then(GoalRow::default));
                landmarks.add_goal(
                    &mut self.goal_rows[self.goal_count % MAX_ROWS],
                    goal as usize,
                    0.0,
                );
                self.goal_count += 1;
            }
            _ => {}
        }
    }

    /// Returns true if the arc lowers the cost from its tail.
    fn add_arc(
        &mut self,
        graph: &Graph,
        at: usize,
        ends @ [tail, head]: [Node; 2],
        weight: f64,
    ) -> bool {
        match (self.hubs(graph), &graph.landmarks) {
            (Some(hubs), _) => hubs.add_arc(&mut self.potentials, ends, weight),
            (_, Some(landmarks)) => {
                let (before, rows) =
                    (self.arc_rows[at], self.goal_rows.iter().chain(&self.arc_rows));
                let cost = weight + landmarks.estimate_to_nearest(head as usize, rows);
                for row in [&mut self.arc_rows[at], &mut self.arc_row] {
                    landmarks.add_goal(row, tail as usize, cost);
                }
                self.steps += self.arc_rows.len() as u64 / 16;
                self.arc_rows[at] != before
            }
            _ => false,
        }
    }

    #[inline]
    fn unscaled(&mut self, graph: &Graph, node: Node) -> Sum {
        match (self.hubs(graph), &graph.landmarks) {
            (Some(hubs), _) => hubs.cost_from(&mut self.potentials, node),
            (_, Some(landmarks)) => {
                let rows = self.goal_rows.iter().chain([&self.arc_row]);
                Sum::of_estimate(landmarks.estimate_to_nearest(node as usize, rows))
            }
            _ => Sum::ZERO,
        }
    }

    /// A lower bound on the cost from a node to the nearest goal. It is 0 until the set-up has ended.
    #[inline]
    pub fn estimate(&mut self, graph: &Graph, node: Node) -> Sum {
        match cheaper_arcs(graph).1 {
            _ if self.stage != Stage::Ready => Sum::ZERO,
            1.0 => self.unscaled(graph, node),
            factor => Sum::of_estimate(self.unscaled(graph, node).value() * factor * ROUND_DOWN),
        }
    }

    /// How many times as long as a plain one an expansion takes.
    pub fn slowdown(&self) -> u64 {
        if self.uses_hubs && self.stage == Stage::Ready { 4 } else { 1 }
    }
}

/// The cheaper arcs that are listed, and the factor that covers the others.
#[inline]
fn cheaper_arcs(graph: &Graph) -> (&[CheaperArc], f64) {
    graph.changes.as_ref().map_or((&[], 1.0), |changes| (&changes.listed, changes.factor))
}
