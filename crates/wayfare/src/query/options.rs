//! What the options of a query mean for the choice of an algorithm.

use super::choices::{Algorithm, Moves};
use super::heuristic::Heuristic;
use super::table::Options;

impl Options {
    pub(crate) fn is_any_angle(&self) -> bool {
        self.moves == Some(Moves::Any)
    }

    /// The heuristic that the algorithm will use.
    pub(crate) fn heuristic_in_use(&self) -> Heuristic {
        if self.algorithm == Algorithm::Dijkstra { Heuristic::ZERO } else { self.heuristic }
    }

    /// Whether the fastest exact method should run, unless the one that is asked for can.
    pub(crate) fn leaves_choice(&self) -> bool {
        matches!(self.algorithm, Algorithm::Auto | Algorithm::HubLabels | Algorithm::Hpa)
    }

    /// Whether hub labels may answer in place of a search.
    pub(crate) fn allows_lookup(&self) -> bool {
        self.leaves_choice() && self.heuristic == Heuristic::AUTO
    }

    /// Whether D* Lite is asked for, and can run: its heuristic must obey the triangle inequality.
    pub(crate) fn allows_planner(&self) -> bool {
        self.algorithm == Algorithm::DStarLite
            && (self.heuristic.is_derived() || self.heuristic == Heuristic::ZERO)
    }

    /// The algorithm to report when the start and the goals decided the answer without a search.
    pub(crate) fn nominal_algorithm(&self) -> Algorithm {
        self.best_first(self.algorithm != Algorithm::Dijkstra)
    }

    /// The algorithm to report for a plain best-first search, with or without a heuristic.
    pub(crate) fn best_first(&self, informed: bool) -> Algorithm {
        if informed || self.algorithm == Algorithm::AStar {
            Algorithm::AStar
        } else {
            Algorithm::Dijkstra
        }
    }
}
