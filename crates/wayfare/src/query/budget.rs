//! The limits on a search.

use super::answer::Stats;
use super::table::Limits;
use crate::util::cancel::Cancel;

/// Tables up to this size do not count toward `max_memory`.
const FREE_TABLE_BYTES: usize = 256 << 10;

/// When a search must stop.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub limits: Limits,
    pub cancel: Option<Cancel>,
}

impl Budget {
    /// The same, with another limit on the cost.
    #[inline]
    pub fn with_max_cost(&self, max_cost: Option<f64>) -> Self {
        Self { limits: Limits { max_cost, ..self.limits }, cancel: self.cancel.clone() }
    }

    /// What is left for a second search, after one that did this much.
    pub fn after(&self, done: Stats) -> Self {
        let max_expansions =
            self.limits.max_expansions.map(|most| most.saturating_sub(done.expanded));
        Self { limits: Limits { max_expansions, ..self.limits }, cancel: self.cancel.clone() }
    }

    /// Whether tables of this size leave a quarter of `max_memory` for the search.
    #[inline]
    pub fn has_room_for(&self, table_bytes: usize) -> bool {
        table_bytes <= FREE_TABLE_BYTES
            || self.limits.max_memory.is_none_or(|most| table_bytes <= most / 4 * 3)
    }

    /// What is left for a search that uses tables of this size. `None` if they make no difference.
    #[inline]
    pub fn beside_tables(&self, table_bytes: usize) -> Option<Self> {
        let most = self.limits.max_memory.filter(|_| table_bytes > FREE_TABLE_BYTES)?;
        let max_memory = Some(most.saturating_sub(table_bytes));
        Some(Self { limits: Limits { max_memory, ..self.limits }, cancel: self.cancel.clone() })
    }

    /// A budget that limits nothing but the cost.
    pub fn only_cost(max_cost: Option<f64>, cancel: Option<Cancel>) -> Self {
        Self { limits: Limits { max_cost, ..Limits::default() }, cancel }
    }
}
