//! The limits on a search.

use super::answer::Stats;
use super::table::Limits;
use crate::util::cancel::Cancel;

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

    /// A budget that limits nothing but the cost.
    pub fn only_cost(max_cost: Option<f64>, cancel: Option<Cancel>) -> Self {
        Self { limits: Limits { max_cost, ..Limits::default() }, cancel }
    }
}
