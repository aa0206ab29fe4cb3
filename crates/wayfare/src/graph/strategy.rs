//! Choosing the algorithm for a query on a graph. This is the only place that chooses.

use super::Node;
use super::hubs::Hubs;
use super::index_heuristic::Source;
use super::map::Graph;
use crate::query::{OptionSet, Query, QueryOption};

pub enum Strategy<'a> {
    /// A lookup of the path to this goal, in the index of a prepared graph. After edits it
    /// holds only if they have spared its path, and a best-first search runs if they have not.
    HubLabels(&'a Hubs, Node),
    DStarLite,
    /// A* or Dijkstra's algorithm. It supports every option.
    BestFirst,
}

/// The options that a lookup supports. The first four have no effect on a graph, and the next has been
/// applied to the graph that `select` is given.
const HUB_LABELS_SUPPORT: OptionSet = OptionSet::of(&[
    QueryOption::Moves,
    QueryOption::Corners,
    QueryOption::DiagonalCost,
    QueryOption::Snap,
    QueryOption::ArcOverlay,
    QueryOption::Algorithm,
    QueryOption::Weight,
    QueryOption::Points,
    QueryOption::MaxCost,
    QueryOption::MaxExpansions,
    QueryOption::MaxMemory,
]);

/// The options that D* Lite supports. `allows_planner` limits the choice of heuristic.
const D_STAR_LITE_SUPPORTS: OptionSet =
    HUB_LABELS_SUPPORT.union(OptionSet::of(&[QueryOption::Heuristic]));

#[inline]
pub fn select<'a>(graph: &'a Graph, query: &Query<Node>) -> Strategy<'a> {
    let (options, used) = (&query.options, query.used());
    let has_cheaper_arcs = graph.changes.as_ref().is_some_and(|changes| changes.has_cheaper_arcs());
    match (graph.hubs.as_ref().filter(|_| !has_cheaper_arcs), query.goals()) {
        (Some(hubs), &[goal]) if HUB_LABELS_SUPPORT.includes(used) && options.allows_lookup() => {
            Strategy::HubLabels(hubs, goal)
        }
        (_, [_, ..]) if D_STAR_LITE_SUPPORTS.includes(used) && options.allows_planner() => {
            Strategy::DStarLite
        }
        _ => Strategy::BestFirst,
    }
}

/// The index that guides a best-first search, if any does.
pub fn guiding_index(graph: &Graph, query: &Query<Node>) -> Option<Source> {
    let gives_bounds = graph.changes.as_ref().is_none_or(|changes| changes.factor > 0.0);
    if !gives_bounds || !query.guiding_heuristic().auto {
        None
    } else if graph.hubs.is_some() && query.options.allows_lookup() {
        Some(Source::Hubs)
    } else {
        graph.landmarks.as_ref().map(|_| Source::Landmarks)
    }
}

/// True if `nearest` heads for the closest reachable nodes when the goals are cut off. With
/// `max_cost` it must weigh every node instead, and given heuristic values hold only for the goals.
#[inline]
pub fn replaces_goals(query: &Query<Node>) -> bool {
    query.options.nearest && !query.needs_every_point() && query.options.heuristic.given.is_none()
}
