//! HPA*: levels of square clusters, each of which stores the costs between its entrances. Botea,
//! Müller and Schaeffer, "Near Optimal Hierarchical Path-Finding".
//!
//! Neighbouring clusters share the line of cells between them. So an entrance belongs to both,
//! every move lies inside some cluster, and there are no inter-cluster edges.

mod base_level;
mod cluster;
mod expander;
mod levels;
mod search;
mod smooth;
mod upper_level;

use std::f64::consts::SQRT_2;

use self::levels::{Levels, MAX_TOP};
pub use self::search::{HpaQuery, HpaSearch};
use crate::error::Error;
use crate::grid::moves::MoveSet;
use crate::grid::storage::{CellStorage, Rectangle};
use crate::util::lazy::Lazy;
use crate::util::monitor::Monitor;

/// The lengths of a diagonal that clusters are built for. A query takes the nearest.
const DIAGONALS: [f64; 3] = [1.0, SQRT_2, 2.0];

/// The hierarchies that queries have asked for, by rule and by diagonal.
#[derive(Clone, Default)]
pub struct Hierarchies([[Lazy<Box<Levels>>; 3]; 4]);

impl Hierarchies {
    /// Repairs each hierarchy after changes to the cells of these rectangles.
    #[inline]
    pub fn repair(
        &mut self,
        storage: &CellStorage,
        changed: impl Iterator<Item = Rectangle> + Clone,
    ) {
        for levels in self.0.as_flattened_mut().iter_mut().filter_map(Lazy::get_mut) {
            levels.repair(storage, changed.clone());
        }
    }

    /// The hierarchy for these moves. It is built on first use.
    pub fn get_or_build(
        &self,
        storage: &CellStorage,
        MoveSet { rule, diagonal_cost }: MoveSet,
        monitor: Monitor,
    ) -> Result<&Levels, Error> {
        let nearest =
            DIAGONALS.windows(2).filter(|pair| diagonal_cost > pair[0].midpoint(pair[1])).count();
        let move_set = MoveSet { rule, diagonal_cost: DIAGONALS[nearest] };
        let build = || Levels::new(storage, move_set, MAX_TOP, monitor).map(Box::new);
        self.0[rule as usize][nearest].get_or_build(build).map(Box::as_ref)
    }
}
