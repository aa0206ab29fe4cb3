//! The options that decide which moves exist and how long they are.

use std::f64::consts::SQRT_2;

use super::corner_rule::CornerRule;
use crate::error::Error;
use crate::grid::storage::CellStorage;
use crate::lattice::{CostSummary, Units};
use crate::query::{Moves, Options};

/// Each index, and each HPA* hierarchy, is built for one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveSet {
    pub rule: CornerRule,
    pub diagonal_cost: f64,
}

impl MoveSet {
    #[inline]
    pub fn of(options: &Options) -> Self {
        let moves = options.moves.unwrap_or_default();
        let diagonal_cost = match moves {
            Moves::Eight => options.diagonal_cost,
            Moves::Four | Moves::Any => SQRT_2,
            _ => 1.0,
        };
        Self { rule: CornerRule::new(moves, options.corners), diagonal_cost }
    }

    pub fn units(self, storage: &CellStorage) -> Result<Units, Error> {
        self.units_with(storage, 0.0, f64::INFINITY)
    }

    /// The cost units, if links and overlays can add `extra` to a path, and a path may be as cheap
    /// as `least_link`.
    pub fn units_with(
        self,
        storage: &CellStorage,
        extra: f64,
        least_link: f64,
    ) -> Result<Units, Error> {
        let (costs, total) = (storage.stats.costs, storage.stats.total + extra);
        let across = f64::from(storage.width + storage.height);
        let summary = CostSummary { costs, total, least_link, across };
        Units::new(summary, self.diagonal())
    }

    /// The length of a diagonal move, if there are any.
    #[inline]
    pub fn diagonal(self) -> Option<f64> {
        (self.rule != CornerRule::Four).then_some(self.diagonal_cost)
    }
}
