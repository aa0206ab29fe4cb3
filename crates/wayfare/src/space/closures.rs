//! A space made of closures.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use super::Space;

/// Makes a [`Space`] from a function that lists a state's successors and their costs.
///
/// ```
/// use wayfare::{Quality, Space};
///
/// // From 1 to 100 by adding one or doubling.
/// let numbers = wayfare::from_fn(|&n: &u32| [(n + 1, 1.0), (n * 2, 1.0)]);
/// assert_eq!(numbers.path(1, 100)?.cost(), Some(8.0));
///
/// let aimed = numbers.with_heuristic(|&n, &goal| (f64::from(goal) / f64::from(n)).log2()).admissible();
/// let answer = aimed.path(1, 100)?;
/// assert_eq!((answer.cost(), answer.quality()), (Some(8.0), Some(Quality::Exact)));
/// # Ok::<(), wayfare::Error>(())
/// ```
pub fn from_fn<N, F, I>(successors: F) -> FnSpace<N, F>
where
    N: Clone + Eq + Hash,
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (N, f64)>,
{
    FnSpace { successors, heuristic: None, is_goal: N::eq, admissible: false, node: PhantomData }
}

/// The [`Space`] that [`from_fn`] makes.
#[derive(Clone)]
#[must_use]
pub struct FnSpace<N, F, H = fn(&N, &N) -> f64, G = fn(&N, &N) -> bool> {
    successors: F,
    heuristic: Option<H>,
    is_goal: G,
    admissible: bool,
    node: PhantomData<fn(&N)>,
}

impl<N, F, H, G> FnSpace<N, F, H, G> {
    /// Sets [`Space::heuristic`], a function of a state and the goal.
    pub fn with_heuristic<E: Fn(&N, &N) -> f64>(self, heuristic: E) -> FnSpace<N, F, E, G> {
        let Self { successors, is_goal, admissible, node, .. } = self;
        FnSpace { successors, heuristic: Some(heuristic), is_goal, admissible, node }
    }

    /// Sets [`Space::is_goal`], a function of a state and the goal.
    pub fn with_goal<T: Fn(&N, &N) -> bool>(self, is_goal: T) -> FnSpace<N, F, H, T> {
        let Self { successors, heuristic, admissible, node, .. } = self;
        FnSpace { successors, heuristic, is_goal, admissible, node }
    }

    /// Makes the promise of [`Space::is_admissible`].
    pub fn admissible(self) -> Self {
        Self { admissible: true, ..self }
    }
}

impl<N, F, I, H, G> Space for FnSpace<N, F, H, G>
where
    N: Clone + Eq + Hash,
    F: Fn(&N) -> I,
    I: IntoIterator<Item = (N, f64)>,
    H: Fn(&N, &N) -> f64,
    G: Fn(&N, &N) -> bool,
{
    type Node = N;

    fn successors(&self, node: &N, mut each: impl FnMut(N, f64)) {
        (self.successors)(node).into_iter().for_each(|(node, cost)| each(node, cost));
    }

    fn is_goal(&self, node: &N, goal: &N) -> bool {
        (self.is_goal)(node, goal)
    }

    fn heuristic(&self, node: &N, goal: &N) -> Option<f64> {
        self.heuristic.as_ref().map(|heuristic| heuristic(node, goal))
    }

    fn is_admissible(&self) -> bool {
        self.admissible
    }
}

impl<N, F, H, G> fmt::Debug for FnSpace<N, F, H, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnSpace").field("admissible", &self.admissible).finish_non_exhaustive()
    }
}
