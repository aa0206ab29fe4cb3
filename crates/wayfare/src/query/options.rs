//! The options of a query that are plain values.

use std::f64::consts::SQRT_2;

use super::choices::{Algorithm, Corners, Moves, Points};
use crate::error::Error;
use crate::heuristic::Heuristic;

/// The options that are fixed once a search has begun.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub algorithm: Algorithm,
    /// `None` is the default of the map.
    pub moves: Option<Moves>,
    pub corners: Corners,
    pub diagonal_cost: f64,
    pub heuristic: Heuristic,
    pub weight: f64,
    pub points: Points,
    pub size: u32,
    pub within: f64,
    pub snap: f64,
    pub nearest: bool,
    pub smooth: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            moves: None,
            corners: Corners::default(),
            diagonal_cost: SQRT_2,
            heuristic: Heuristic::default(),
            weight: 1.0,
            points: Points::default(),
            size: 1,
            within: 0.0,
            snap: 0.0,
            nearest: false,
            smooth: false,
        }
    }
}

impl Options {
    pub fn check(&self) -> Result<(), Error> {
        let Options { diagonal_cost, weight, within, snap, .. } = *self;
        if !(diagonal_cost > 0.0 && diagonal_cost.is_finite()) {
            return Err(Error::invalid_option(format!(
                "diagonal_cost cannot be {diagonal_cost}; use a finite number above 0, \
                 or set moves to 4 for no diagonals"
            )));
        }
        if !(weight >= 1.0 && weight.is_finite()) {
            return Err(Error::invalid_option(format!(
                "weight cannot be {weight}; use 1 for the cheapest path, \
                 or a larger finite number to trade cost for speed"
            )));
        }
        if self.size == 0 {
            return Err(Error::invalid_option(
                "size cannot be 0; use 1 for a unit of one cell, or more",
            ));
        }
        for (name, distance) in [("within", within), ("snap", snap)] {
            if !(distance >= 0.0 && distance.is_finite()) {
                return Err(Error::invalid_option(format!(
                    "{name} cannot be {distance}; use a finite distance of 0 or more"
                )));
            }
        }
        Ok(())
    }

    pub fn is_any_angle(&self) -> bool {
        self.moves == Some(Moves::Any)
    }

    /// The heuristic that the algorithm will use.
    pub fn heuristic_in_use(&self) -> Heuristic {
        if self.algorithm == Algorithm::Dijkstra { Heuristic::ZERO } else { self.heuristic }
    }

    /// Whether hub labels may answer in place of a search.
    pub fn allows_lookup(&self) -> bool {
        matches!(self.algorithm, Algorithm::Auto | Algorithm::HubLabels | Algorithm::Hpa)
            && self.heuristic == Heuristic::AUTO
    }

    /// Whether D* Lite is asked for, and can run: its heuristic must obey the triangle inequality.
    pub fn allows_planner(&self) -> bool {
        self.algorithm == Algorithm::DStarLite
            && (self.heuristic.is_derived() || self.heuristic == Heuristic::ZERO)
    }

    /// What to call a best-first search that its ends made needless.
    pub fn unstarted(&self) -> Algorithm {
        self.best_first(self.algorithm != Algorithm::Dijkstra)
    }

    /// What to call a plain best-first search that has, or lacks, a heuristic.
    pub fn best_first(&self, informed: bool) -> Algorithm {
        if informed || self.algorithm == Algorithm::AStar {
            Algorithm::AStar
        } else {
            Algorithm::Dijkstra
        }
    }
}
