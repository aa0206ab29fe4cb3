//! Choosing how to search voxels. This is the only place that chooses.

use std::f64::consts::SQRT_2;

use super::Voxel;
use super::unit::Unit;
use crate::query::{Corners, OptionSet, Query, QueryOption};

/// Both strategies are best-first searches. They differ in how they find successors.
#[derive(Clone, Copy, Default)]
pub enum Strategy {
    /// Only the canonical moves, read from the volume's wall bits.
    Canonical,
    /// Every move that the movement rules allow. It supports every option.
    #[default]
    General,
}

/// The options that [`Strategy::Canonical`] supports. `select` also limits the values of the first four.
const CANONICAL_SUPPORTS: OptionSet = OptionSet::of(&[
    QueryOption::Moves,
    QueryOption::Corners,
    QueryOption::DiagonalCost,
    QueryOption::Cost,
    QueryOption::Within,
    QueryOption::Nearest,
    QueryOption::Snap,
    QueryOption::Algorithm,
    QueryOption::Heuristic,
    QueryOption::Weight,
    QueryOption::Points,
    QueryOption::Smooth,
    QueryOption::MaxCost,
    QueryOption::MaxExpansions,
    QueryOption::MaxMemory,
]);

pub fn select(query: &Query<Voxel>, unit: &Unit) -> Strategy {
    let (movement, options) = (&unit.movement, &query.options);
    let has_true_lengths =
        movement.axes == 1 || options.is_any_angle() || options.diagonal_cost == SQRT_2;
    let is_canonical = CANONICAL_SUPPORTS.includes(query.used())
        && movement.span == 3
        && movement.corners == Corners::Never
        && has_true_lengths
        && movement.units.is_uniform
        && !unit.has_own_walls;
    if is_canonical { Strategy::Canonical } else { Strategy::General }
}

/// True if a search reads the regions first. Labelling a large map takes longer than most searches,
/// so only `nearest` does, which expects goals that are cut off.
pub fn uses_regions(query: &Query<Voxel>, unit: &Unit) -> bool {
    query.options.nearest && unit.keeps_to_regions()
}
