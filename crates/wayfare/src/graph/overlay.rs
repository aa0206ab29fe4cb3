//! A graph as a query with an `arc_overlay` sees it.
//!
//! The overlay is applied as edits to a snapshot. So every algorithm and index follows it, by the rules
//! that keep them true under edits.

use std::borrow::Cow;

use super::Node;
use super::map::Graph;
use crate::error::Error;
use crate::query::Query;

impl Graph {
    /// The graph that a query searches.
    #[inline]
    pub(super) fn seen_by(&self, query: &Query<Node>) -> Result<Cow<'_, Self>, Error> {
        match &query.arc_overlay {
            Some(arcs) => self.with_arc_overlay(arcs).map(Cow::Owned),
            None => Ok(Cow::Borrowed(self)),
        }
    }

    #[inline(never)]
    fn with_arc_overlay(&self, arcs: &[([Node; 2], f64)]) -> Result<Self, Error> {
        let mut seen = self.clone();
        for &(ends @ [tail, head], extra) in arcs {
            ends.iter().try_for_each(|&node| self.data.check_node("arc_overlay: node", node))?;
            let Some(weight) = self.weight(tail, head) else { continue };
            let dearer = extra.is_finite().then(|| (weight + extra).min(f64::MAX));
            let back = (!self.is_directed()).then_some([head, tail]);
            for [from, to] in [ends].into_iter().chain(back) {
                if seen.weight(from, to).is_some_and(|now| dearer.is_none_or(|new| new > now)) {
                    seen.set(from, to, dearer)?;
                }
            }
        }
        Ok(seen)
    }
}
