//! The goal test and the heuristic of a best-first search on a graph.

use std::cell::RefCell;
use std::sync::Arc;

use super::Node;
use super::adjacency::Adjacency;
use super::engine::GraphKernel;
use super::geometry::ROUND_DOWN;
use super::goals::Goals;
use super::index_heuristic::IndexHeuristic;
use super::map::{Graph, GraphData};
use crate::error::Error;
use crate::query::{Given, Heuristic, Metric};
use crate::search::{Admissibility, Cost, Sum, Target};

/// An overestimate this small comes from rounding in the user's own sums. The heuristic is scaled
/// down to remove it.
const ROUNDING: f64 = 1e-12;

/// The heuristic values that the user gave to the nodes.
#[derive(Clone)]
pub struct GivenValues {
    pub values: Arc<[f64]>,
    largest: f64,
    /// The number of arcs along which h falls by more than the weight.
    inconsistent: usize,
}

impl GivenValues {
    pub fn new(values: Vec<f64>, arcs: &Adjacency) -> Self {
        let largest = values.iter().copied().fold(0.0, f64::max);
        let mut given = Self { values: values.into(), largest, inconsistent: 0 };
        arcs.arcs()
            .for_each(|(from, to, weight)| given.update_arc([from, to], [None, Some(weight)]));
        given
    }

    /// Updates the count after one arc has changed. `weights` are its old and its new weight.
    pub fn update_arc(&mut self, ends: [Node; 2], weights: [Option<f64>; 2]) {
        let [from, to] = ends.map(|node| Sum::new(self.values[node as usize]));
        let [old, new] =
            weights.map(|weight| weight.is_some_and(|weight| from > to.plus(Sum::new(weight))));
        self.inconsistent = self.inconsistent + usize::from(new) - usize::from(old);
    }

    /// The largest factor, up to 1, at which the values overestimate no cost to a goal. Consistent
    /// values that are 0 at the goals need no check. Otherwise a search back from the goals finds
    /// the true costs.
    fn safe_scale(&self, data: &GraphData, goals: &Goals, kernel: &mut GraphKernel) -> f64 {
        let mut scale: f64 = 1.0;
        if self.inconsistent > 0 || goals.all(data).any(|goal| self.values[goal as usize] != 0.0) {
            let limit = Some(Sum::new(self.largest));
            kernel.sweep(goals.all(data), &mut data.arcs_in(), limit, |&node, g| {
                let h = self.values[node as usize];
                if Sum::new(h) > g && !goals.contains(data, node) {
                    scale = scale.min(g.value() / h * ROUND_DOWN);
                }
            });
        }
        scale
    }
}

/// The heuristic is the maximum of these terms. Each number is a factor, and 0 leaves its term out.
#[derive(Clone, Copy, Default)]
pub struct HeuristicTerms {
    straight_line: f64,
    named: Option<(Metric, f64)>,
    given: f64,
}

impl HeuristicTerms {
    pub fn new(
        graph: &Graph,
        goals: &Goals,
        heuristic: Heuristic,
        kernel: &mut GraphKernel,
    ) -> Result<(Self, Admissibility), Error> {
        let data = &*graph.data;
        let (mut terms, mut admissibility) = (Self::default(), Admissibility::ADMISSIBLE);
        let mut as_written = |safe_scale: f64| {
            if safe_scale >= 1.0 - ROUNDING {
                return safe_scale.min(1.0);
            }
            admissibility = admissibility.max(Admissibility::within(1.0 / safe_scale));
            1.0
        };
        if let (true, Some(geometry)) = (heuristic.auto, &data.geometry) {
            terms.straight_line = geometry.safe_scale(Metric::Euclidean);
        }
        if let Some(metric) = heuristic.metric {
            let geometry = data.geometry.as_ref().ok_or_else(|| {
                Error::invalid_option(
                    "heuristic is a distance, but not every node has a position; \
                     give each a pos, or use auto",
                )
            })?;
            terms.named = Some((metric, as_written(geometry.safe_scale(metric))));
        }
        if let Some(trust) = heuristic.given {
            let given = data.given.as_ref().ok_or_else(|| {
                Error::invalid_option(
                    "heuristic is \"given\", but no node has an h; add some, or use auto",
                )
            })?;
            terms.given = match trust {
                Given::Checked => as_written(given.safe_scale(data, goals, kernel)),
                Given::Vouched => 1.0,
            };
        }
        Ok((terms, admissibility))
    }

    pub fn is_informed(&self) -> bool {
        self.straight_line > 0.0 || self.named.is_some() || self.given > 0.0
    }
}

pub struct GraphTarget<'a> {
    pub graph: &'a Graph,
    pub terms: HeuristicTerms,
    pub goals: &'a Goals,
    pub indexed: RefCell<&'a mut IndexHeuristic>,
}

impl Target<Node, Sum> for GraphTarget<'_> {
    #[inline]
    fn is_goal(&self, &node: &Node, _: Sum) -> bool {
        self.goals.contains(&self.graph.data, node)
    }

    #[inline]
    fn estimate(&self, &node: &Node) -> Sum {
        let (HeuristicTerms { straight_line, named, given }, data) =
            (self.terms, &*self.graph.data);
        let toward = |&goal: &Node| {
            let mut h: f64 = 0.0;
            if let Some(geometry) = &data.geometry {
                let distance = |metric| {
                    geometry.distance_beyond(metric, [node, goal], self.goals.policy.within)
                };
                if straight_line > 0.0 {
                    h = straight_line * distance(Metric::Euclidean);
                }
                if let Some((metric, scale)) = named {
                    h = h.max(scale * distance(metric));
                }
            }
            h
        };
        let mut h = 0.0;
        if straight_line > 0.0 || named.is_some() {
            h = self.goals.nodes.iter().map(toward).fold(f64::INFINITY, f64::min);
        }
        if let (true, Some(values)) = (given > 0.0 && !self.goals.contains(data, node), &data.given)
        {
            h = h.max(given * values.values[node as usize]);
        }
        Sum::of_estimate(h).max(self.indexed.borrow_mut().estimate(self.graph, node))
    }

    fn report(&self, cost: Sum) -> f64 {
        cost.value()
    }

    fn distance_to_goal(&self, &node: &Node) -> Option<f64> {
        self.goals.policy.nearest_distance(self.goals.distances(&self.graph.data, node))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_arcs_that_h_falls_faster_along_are_counted() {
        let mut given = GivenValues { values: [5.0, 2.0].into(), largest: 5.0, inconsistent: 0 };
        let mut weight = None;
        for (new, count) in [(Some(3.0), 0), (Some(2.0), 1), (Some(1.0), 1), (None, 0)] {
            given.update_arc([0, 1], [std::mem::replace(&mut weight, new), new]);
            assert_eq!(given.inconsistent, count);
        }
    }
}
