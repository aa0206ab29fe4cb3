//! The goal of a graph search, and the heuristics that point to it.

use std::sync::Arc;

use super::Node;
use super::adjacency::Adjacency;
use super::engine::GraphKernel;
use super::geometry::ROUND_DOWN;
use super::goals::Goals;
use super::map::{Graph, Parts};
use crate::error::Error;
use crate::heuristic::{Given, Heuristic, Metric};

use crate::search::{Claim, Cost, Sum, Target};

/// An overestimate this small is rounding in the user's own sums, and is scaled away.
const ROUNDING: f64 = 1e-12;

/// The nodes' `h`.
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
        arcs.arcs().for_each(|(from, to, weight)| given.reweigh([from, to], [None, Some(weight)]));
        given
    }

    /// Catches up with an arc whose weight has changed, from the first of these to the second.
    pub fn reweigh(&mut self, ends: [Node; 2], weights: [Option<f64>; 2]) {
        let [from, to] = ends.map(|node| Sum::new(self.values[node as usize]));
        let [old, new] =
            weights.map(|weight| weight.is_some_and(|weight| from > to.plus(Sum::new(weight))));
        self.inconsistent = self.inconsistent + usize::from(new) - usize::from(old);
    }

    /// The most that the values can be multiplied by, up to 1, and not overestimate any true cost
    /// to the goal. Unless consistency settles it, a search back from the goal finds those costs.
    fn safe_scale(&self, parts: &Parts, goals: &Goals, kernel: &mut GraphKernel) -> f64 {
        let mut scale: f64 = 1.0;
        if self.inconsistent > 0 || goals.all(parts).any(|goal| self.values[goal as usize] != 0.0) {
            kernel.sweep(
                goals.all(parts),
                &mut parts.arcs_in(),
                Some(Sum::new(self.largest)),
                |&node, g| {
                    let h = self.values[node as usize];
                    if Sum::new(h) > g && !goals.contains(parts, node) {
                        scale = scale.min(g.value() / h * ROUND_DOWN);
                    }
                },
            );
        }
        scale
    }
}

/// What each part of the heuristic is multiplied by. 0 leaves a part out.
#[derive(Clone, Copy, Default)]
pub struct Aim {
    straight_line: f64,
    named: Option<(Metric, f64)>,
    given: f64,
    landmarks: bool,
}

impl Aim {
    pub fn new(
        graph: &Graph,
        goals: &Goals,
        heuristic: Heuristic,
        kernel: &mut GraphKernel,
    ) -> Result<(Self, Claim), Error> {
        let (parts, landmarks) =
            (&*graph.parts, heuristic.auto && graph.landmarks.is_some() && goals.within == 0.0);
        let (mut aim, mut claim) = (Self { landmarks, ..Self::default() }, Claim::ADMISSIBLE);
        let mut as_written = |safe_scale: f64| {
            if safe_scale >= 1.0 - ROUNDING {
                return safe_scale.min(1.0);
            }
            claim = claim.max(Claim::within(1.0 / safe_scale));
            1.0
        };
        if let (true, Some(geometry)) = (heuristic.auto, &parts.geometry) {
            aim.straight_line = geometry.safe_scale(Metric::Euclidean);
        }
        if let Some(metric) = heuristic.metric {
            let geometry = parts.geometry.as_ref().ok_or_else(|| {
                Error::invalid_option(
                    "heuristic is a distance, but not every node has a position; \
                     give each a pos, or use auto",
                )
            })?;
            aim.named = Some((metric, as_written(geometry.safe_scale(metric))));
        }
        if let Some(trust) = heuristic.given {
            let given = parts.given.as_ref().ok_or_else(|| {
                Error::invalid_option(
                    "heuristic is \"given\", but no node has an h; add some, or use auto",
                )
            })?;
            aim.given = match trust {
                Given::Checked => as_written(given.safe_scale(parts, goals, kernel)),
                Given::Vouched => 1.0,
            };
        }
        Ok((aim, claim))
    }

    pub fn is_informed(&self) -> bool {
        self.straight_line > 0.0 || self.named.is_some() || self.given > 0.0 || self.landmarks
    }
}

pub struct Goal<'a> {
    pub graph: &'a Graph,
    pub aim: Aim,
    pub goals: &'a Goals,
}

impl Target<Node, Sum> for Goal<'_> {
    #[inline]
    fn is_goal(&self, &node: &Node, _: Sum) -> bool {
        self.goals.contains(&self.graph.parts, node)
    }

    #[inline]
    fn estimate(&self, &node: &Node) -> Sum {
        let (Aim { straight_line, named, given, landmarks }, parts) =
            (self.aim, &*self.graph.parts);
        let toward = |&goal: &Node| {
            let mut h: f64 = 0.0;
            if let Some(geometry) = &parts.geometry {
                let distance =
                    |metric| geometry.distance_beyond(metric, [node, goal], self.goals.within);
                if straight_line > 0.0 {
                    h = straight_line * distance(Metric::Euclidean);
                }
                if let Some((metric, scale)) = named {
                    h = h.max(scale * distance(metric));
                }
            }
            if let (true, Some(landmarks)) = (landmarks, &self.graph.landmarks) {
                h = h.max(landmarks.estimate(node as usize, goal as usize));
            }
            h
        };
        let mut h = 0.0;
        if straight_line > 0.0 || named.is_some() || landmarks {
            h = self.goals.nodes.iter().map(toward).fold(f64::INFINITY, f64::min);
        }
        if let (true, Some(values)) =
            (given > 0.0 && !self.goals.contains(parts, node), &parts.given)
        {
            h = h.max(given * values.values[node as usize]);
        }
        Sum::of_estimate(h)
    }

    fn report(&self, cost: Sum) -> f64 {
        cost.value()
    }

    fn remoteness(&self, &node: &Node) -> Option<f64> {
        self.goals.nearest.then(|| self.goals.distance(&self.graph.parts, node))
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
            given.reweigh([0, 1], [std::mem::replace(&mut weight, new), new]);
            assert_eq!(given.inconsistent, count);
        }
    }
}
