//! HPA*: levels of square clusters, each of which stores the costs between its entrances. Botea,
//! Müller and Schaeffer, "Near Optimal Hierarchical Path-Finding".
//!
//! Neighbouring clusters share the line of cells between them. So an entrance belongs to both,
//! every move lies inside some cluster, and there are no inter-cluster edges.

mod base_level;
mod builder;
mod cluster;
mod expander;
mod levels;
mod offers;
mod search;
mod smooth;
mod upper_level;

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use self::base_level::BASE_SHIFT;
use self::builder::LevelBuilder;
use self::levels::Levels;
pub use self::search::{HpaQuery, HpaSearch};
use crate::grid::moves::MoveSet;
use crate::grid::storage::CellStorage;
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::TableCache;

/// The size of a cluster with as many entrances as dense noise gives it.
const BYTES_PER_CLUSTER: usize = 2560;

/// The lengths of a diagonal that clusters are built for. A query takes the nearest.
const DIAGONALS: [f64; 3] = [1.0, SQRT_2, 2.0];

/// The hierarchies that queries have asked for, by rule and by diagonal.
#[derive(Clone, Default)]
pub struct Hierarchies(pub TableCache<LevelBuilder>);

impl Hierarchies {
    /// What one hierarchy counts toward `max_memory`.
    pub fn bytes(storage: &CellStorage) -> usize {
        let [columns, rows] =
            [storage.width, storage.height].map(|side| (side as usize).div_ceil(1 << BASE_SHIFT));
        (columns * rows).saturating_mul(BYTES_PER_CLUSTER)
    }

    /// The hierarchy for these moves.
    #[inline]
    pub fn get(
        &self,
        storage: &CellStorage,
        MoveSet { rule, diagonal_cost }: MoveSet,
        slice: &mut Slice,
    ) -> Result<Arc<Levels>, Unfinished> {
        let nearest =
            DIAGONALS.windows(2).filter(|pair| diagonal_cost > pair[0].midpoint(pair[1])).count();
        self.0.get(&MoveSet { rule, diagonal_cost: DIAGONALS[nearest] }, storage, slice)
    }
}
