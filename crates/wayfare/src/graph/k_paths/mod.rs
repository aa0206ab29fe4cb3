//! The k cheapest loopless paths.

mod spur;
mod yen;

use self::yen::Yen;
use super::Node;
use super::map::Graph;
use crate::error::Error;
use crate::query::{MapKind, OptionSet, Query, QueryOption, Reason, Stats};

/// The options that it supports. The first four have no effect on a graph.
const SUPPORTED: OptionSet = OptionSet::of(&[
    QueryOption::Moves,
    QueryOption::Corners,
    QueryOption::DiagonalCost,
    QueryOption::Snap,
    QueryOption::ArcOverlay,
    QueryOption::MaxCost,
    QueryOption::MaxExpansions,
    QueryOption::MaxMemory,
]);

/// The paths that [`Graph::k_paths`] has ranked, and what is proven about the others.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct KPaths {
    /// The nodes and the cost of each path, from the cheapest. No path that is left out is cheaper
    /// than one that is listed, even if a budget ran out.
    pub paths: Vec<(Vec<Node>, f64)>,
    /// Why there are fewer than k: there are no more, none within `max_cost`, or a budget ran out.
    pub reason: Option<Reason>,
    /// No path that is left out costs less than this. `None` if it is proven that there is none.
    pub lower_bound: Option<f64>,
    /// The work of all its searches.
    pub stats: Stats,
}

impl KPaths {
    /// The most paths that can be asked for.
    pub const MAX: usize = 100_000;

    /// False if a budget ran out or the query was cancelled, so that paths may be missing from the end.
    pub fn is_complete(&self) -> bool {
        matches!(self.reason, None | Some(Reason::Unreachable | Reason::OverMaxCost))
    }
}

impl Graph {
    /// The `k` cheapest paths to one goal that visit no node twice.
    ///
    /// The query may have an `arc_overlay`, a `max_cost` and budgets, which are for all the paths
    /// together. Options that would leave the order unproven are refused.
    ///
    /// ```
    /// use wayfare::{GraphBuilder, Query, Reason};
    ///
    /// let graph = GraphBuilder::directed().edge(0, 1, 1.0)?.edge(1, 2, 1.0)?.edge(0, 2, 5.0)?.build();
    /// let ranked = graph.k_paths(&Query::new(0, 2), 3)?;
    /// assert_eq!(ranked.paths, [(vec![0, 1, 2], 2.0), (vec![0, 2], 5.0)]);
    /// assert_eq!(ranked.reason, Some(Reason::Unreachable));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn k_paths(&self, query: &Query<Node>, k: usize) -> Result<KPaths, Error> {
        query.check()?;
        query.check_support(MapKind::Graph)?;
        let others = query.used().without(SUPPORTED);
        if let Some(option) = QueryOption::ALL.iter().find(|&&option| others.contains(option)) {
            let message =
                format!("{option} is not an option of the k cheapest paths; leave it out");
            return Err(Error::invalid_option(message));
        } else if !(1..=KPaths::MAX).contains(&k) {
            return Err(Error::invalid_option(format!(
                "k cannot be {k}; use 1 to {}",
                KPaths::MAX
            )));
        }
        let &[goal] = query.goals() else {
            return Err(Error::invalid_option("the k cheapest paths lead to one goal; give one"));
        };
        self.data.check_node("start", query.from)?;
        self.data.check_node("goal", goal)?;
        Yen::rank(&self.seen_by(query)?.data, [query.from, goal], &query.budget, k)
    }
}
