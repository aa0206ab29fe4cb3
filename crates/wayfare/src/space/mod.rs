//! Spaces that users define.

mod closures;
mod engine;

use std::hash::Hash;
use std::sync::Arc;

pub use closures::{FnSpace, from_fn};

use crate::error::Error;
use crate::query::Answer;
use crate::run::searcher::Searcher;

/// States and the moves between them: a puzzle, a position with a heading, a place at a time.
///
/// A space is searched like any map, with the same budgets and verdicts. It may be endless; give
/// the query a budget if the goal might then be out of reach. [`from_fn`] makes one from closures.
///
/// ```
/// use wayfare::{Quality, Space};
///
/// /// A place on a road and the time. The bridge at 3 is open only when the time is even.
/// struct Road;
///
/// impl Space for Road {
///     type Node = (i32, u32);
///
///     fn successors(&self, &(x, time): &(i32, u32), mut each: impl FnMut((i32, u32), f64)) {
///         for x in [x, x + 1] {
///             if x != 3 || (time + 1) % 2 == 0 {
///                 each((x, time + 1), 1.0);
///             }
///         }
///     }
///
///     fn is_goal(&self, node: &(i32, u32), goal: &(i32, u32)) -> bool {
///         node.0 == goal.0
///     }
///
///     fn heuristic(&self, node: &(i32, u32), goal: &(i32, u32)) -> Option<f64> {
///         Some(f64::from(goal.0 - node.0))
///     }
///
///     fn is_admissible(&self) -> bool {
///         true
///     }
/// }
///
/// let answer = Road.path((0, 0), (5, 0))?;
/// assert_eq!((answer.cost(), answer.quality()), (Some(6.0), Some(Quality::Exact)));
/// # Ok::<(), wayfare::Error>(())
/// ```
pub trait Space: Sized {
    /// A state.
    type Node: Clone + Eq + Hash;

    /// Calls `each` with every state one move away and the cost of that move, which must be finite
    /// and not negative.
    fn successors(&self, node: &Self::Node, each: impl FnMut(Self::Node, f64));

    /// Whether a state counts as the query's goal. By default only the goal itself does.
    fn is_goal(&self, node: &Self::Node, goal: &Self::Node) -> bool {
        node == goal
    }

    /// An estimate of the cost to the goal, which must be the same on every call. `None` at the
    /// start means that the space has no heuristic. The search uses 0 at a goal, and in place of a
    /// negative value.
    fn heuristic(&self, node: &Self::Node, goal: &Self::Node) -> Option<f64> {
        let _ = (node, goal);
        None
    }

    /// Your promise that the heuristic never overestimates; it need not be consistent. Without it,
    /// a path found with the heuristic is [`Unproven`](crate::Quality::Unproven).
    fn is_admissible(&self) -> bool {
        false
    }

    /// The cheapest path with every option at its default. See [`Searcher`] for the rest.
    fn path(&self, from: Self::Node, to: Self::Node) -> Result<Answer<Self::Node>, Error> {
        Searcher::once(self, from, to)
    }
}

/// Lets a [`Search`](crate::Search) hold a space that is expensive or impossible to clone.
macro_rules! forward_space {
    ($($pointer:ty),+) => {$(
        impl<S: Space> Space for $pointer {
            type Node = S::Node;

            fn successors(&self, node: &S::Node, each: impl FnMut(S::Node, f64)) {
                S::successors(self, node, each);
            }

            fn is_goal(&self, node: &S::Node, goal: &S::Node) -> bool {
                S::is_goal(self, node, goal)
            }

            fn heuristic(&self, node: &S::Node, goal: &S::Node) -> Option<f64> {
                S::heuristic(self, node, goal)
            }

            fn is_admissible(&self) -> bool {
                S::is_admissible(self)
            }
        }
    )+};
}
forward_space!(&S, Arc<S>);
