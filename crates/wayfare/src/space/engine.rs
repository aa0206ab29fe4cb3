//! Running a query on a user's space. Its only strategy is best-first search.

use std::hash::Hash;

use super::Space;
use crate::error::Error;
use crate::query::{Algorithm, MapKind, Points, Query, Reason};
use crate::run::searcher::Map;
use crate::search::{
    Admissibility, Arena, Cost, Engine, Expander, HashedIndex, Heap, Kernel, NO_HEADING, Order,
    Progress, Run, Sum, Target, Visit,
};

#[derive(Clone)]
pub struct Scratch<N: Clone + Eq + Hash> {
    kernel: Kernel<Arena<N, Sum, HashedIndex>, Heap<Sum, u32>>,
    goals: Vec<N>,
    informed: bool,
    points: Points,
}

impl<N: Clone + Eq + Hash> Default for Scratch<N> {
    fn default() -> Self {
        Self {
            kernel: Kernel::default(),
            goals: Vec::new(),
            informed: false,
            points: Points::default(),
        }
    }
}

/// The expander for a space. It counts the successors of the last expansion, as a measure of work.
struct Successors<'a, S> {
    space: &'a S,
    count: u64,
}

impl<S: Space> Expander<S::Node, Sum> for Successors<'_, S> {
    fn expand(
        &mut self,
        from: &Visit<S::Node, Sum>,
        mut emit: impl FnMut(Visit<S::Node, Sum>),
    ) -> Result<(), Error> {
        let mut result = Ok(());
        self.count = 0;
        self.space.successors(&from.node, |node, cost| {
            self.count += 1;
            match Sum::of_move(cost) {
                Ok(cost) => emit(Visit { node, g: from.g.plus(cost), heading: NO_HEADING }),
                Err(error) => result = Err(error),
            }
        });
        result
    }

    fn work(&self, _: &S::Node) -> u64 {
        2 + self.count
    }
}

struct SpaceTarget<'a, S: Space> {
    space: &'a S,
    nodes: &'a [S::Node],
    informed: bool,
}

impl<S: Space> Target<S::Node, Sum> for SpaceTarget<'_, S> {
    fn is_goal(&self, node: &S::Node, _: Sum) -> bool {
        self.nodes.iter().any(|goal| self.space.is_goal(node, goal))
    }

    fn estimate(&self, node: &S::Node) -> Sum {
        if !self.informed || self.is_goal(node, Sum::ZERO) {
            return Sum::ZERO;
        }
        let estimate = |goal| self.space.heuristic(node, goal).map_or(Sum::ZERO, Sum::of_estimate);
        self.nodes.iter().map(estimate).min().unwrap_or(Sum::ZERO)
    }

    fn report(&self, cost: Sum) -> f64 {
        cost.value()
    }
}

impl<S: Space> Map for S {
    type Point = S::Node;
}

impl<S: Space> Engine<S::Node> for S {
    const KIND: MapKind = MapKind::Space;

    type Scratch = Scratch<S::Node>;

    fn begin(
        &self,
        query: &Query<S::Node>,
        scratch: &mut Self::Scratch,
    ) -> Result<(Algorithm, Option<Reason>), Error> {
        let (options, heuristic) = (&query.options, query.options.heuristic_in_use());
        if heuristic.metric.is_some() || heuristic.given.is_some() {
            return Err(Error::invalid_option(
                "heuristic on a space of your own must be auto, for its own heuristic, or zero",
            ));
        }
        let informed = heuristic.auto
            && query.goals().iter().any(|goal| self.heuristic(&query.from, goal).is_some());
        let admissibility =
            if self.is_admissible() { Admissibility::ADMISSIBLE } else { Admissibility::UNKNOWN };
        scratch
            .kernel
            .begin(query.from.clone(), Order::new(options.weight, admissibility, informed));
        query.goals().clone_into(&mut scratch.goals);
        (scratch.informed, scratch.points) = (informed, options.points);
        Ok((options.best_first(informed), None))
    }

    fn advance(
        &self,
        scratch: &mut Self::Scratch,
        run: Run<'_, '_, S::Node>,
    ) -> Result<Progress, Error> {
        let goal = SpaceTarget { space: self, nodes: &scratch.goals, informed: scratch.informed };
        let mut successors = Successors { space: self, count: 0 };
        run.drive(&mut scratch.kernel, &mut successors, &goal, scratch.points, Visit::list)
    }
}
