//! Keeping landmarks a lower bound on a map that has gained shortcuts: new links, and places that have got cheaper.
//!
//! A path is walks, which cost at least what they did, with shortcuts between them. Dijkstra's algorithm over the
//! shortcuts alone bounds the cost from each to a goal. Each then counts as one more goal, with that cost added.

use super::landmarks::GoalRow;
use crate::search::Target;

/// Landmarks take time to read, so a fast search uses them only if they raise its heuristic at the start by this factor.
pub const LEAST_GAIN: f64 = 1.1;

#[derive(Clone, Copy)]
pub struct Shortcut<P> {
    pub entry: P,
    pub exit: P,
    pub cost: f64,
    /// A lower bound on the cost from its entry, through it, to a goal.
    pub to_goal: f64,
}

/// One step of Dijkstra's algorithm: moves the shortcut that is nearest to a goal to the front, offers the others a way
/// through it, and returns it. `between` bounds the walk from one place to another.
pub fn settle_nearest<P: Copy>(
    open: &mut [Shortcut<P>],
    between: impl Fn(&P, &P) -> f64,
) -> Shortcut<P> {
    let least = (0..open.len()).min_by_key(|&at| open[at].to_goal.to_bits());
    open.swap(0, least.unwrap_or(0));
    let nearest @ Shortcut { entry, to_goal, .. } = open[0];
    for other in open[1..].iter_mut().filter(|other| other.cost + to_goal < other.to_goal) {
        other.to_goal = other.to_goal.min(other.cost + between(&other.exit, &entry) + to_goal);
    }
    nearest
}

/// Adds a goal's row. It joins the one that it weakens least, if it weakens none or there are `most` already.
pub fn add_row(rows: &mut Vec<GoalRow>, row: GoalRow, most: usize) {
    let is_full = rows.len() >= most;
    match rows.iter_mut().min_by_key(|other| other.loss_by(&row)) {
        Some(nearest) if is_full || nearest.loss_by(&row) == 0 => nearest.add(&row),
        _ => rows.push(row),
    }
}

/// A target whose heuristic is the maximum of its own and a second bound.
pub struct WithBound<T, F>(pub T, pub F);

impl<N: Copy, T: Target<N, u64>, F: Fn(N) -> u64> Target<N, u64> for WithBound<T, F> {
    #[inline(always)]
    fn is_goal(&self, node: &N, f: u64) -> bool {
        self.0.is_goal(node, f)
    }

    #[inline(always)]
    fn estimate(&self, node: &N) -> u64 {
        self.0.estimate(node).max(self.1(*node))
    }

    fn report(&self, cost: u64) -> f64 {
        self.0.report(cost)
    }

    fn distance_to_goal(&self, node: &N) -> Option<f64> {
        self.0.distance_to_goal(node)
    }
}
