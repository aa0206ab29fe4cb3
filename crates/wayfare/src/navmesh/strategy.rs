//! The one place that chooses the algorithm for a query on a mesh.

use super::erode::Eroded;
use super::mesh::MeshState;
use super::query::context::QueryContext;
use crate::error::Error;
use crate::query::QueryOption::{
    self, Cost, MaxCost, MaxExpansions, MaxMemory, Moves, Nearest, Points, Radius, Smooth, Snap,
    Weight, Within,
};
use crate::query::{Algorithm, Heuristic, Metric, OptionSet, Options, Profile, Query};

/// What a query asks of a mesh, apart from its ends.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub(super) options: &'a Options,
    pub(super) profile: &'a Profile,
    pub(super) max_cost: Option<f64>,
    /// For a unit with a radius: the view that is searched, and its source.
    pub(super) eroded: Option<Eroded<'a>>,
    used: OptionSet,
    /// True if the query may not trade the shortest path for speed by naming the corridor search.
    must_be_exact: bool,
}

impl<'a> Request<'a> {
    #[inline]
    pub(super) fn new<P>(query: &'a Query<P>, eroded: Option<Eroded<'a>>) -> Self {
        Self {
            options: &query.options,
            profile: &query.profile,
            max_cost: query.budget.limits.max_cost,
            eroded,
            used: query.used(),
            must_be_exact: false,
        }
    }

    /// The request of a grid's any-angle search, on the mesh of its free cells.
    #[inline]
    pub fn any_angle(options: &'a Options, profile: &'a Profile) -> Self {
        let used = options.used().with_if(Cost, true);
        Self { options, profile, max_cost: None, eroded: None, used, must_be_exact: true }
    }

    /// Whether the search from above may come last, or not at all. It must come first for `max_cost`, and
    /// when it is asked for by name.
    pub(super) fn may_put_off_proof(&self) -> bool {
        self.max_cost.is_none() && self.options.algorithm != Algorithm::Polyanya
    }

    /// Refuses the values and combinations of options that no strategy can answer.
    pub(super) fn check(&self, context: &QueryContext) -> Result<(), Error> {
        let Heuristic { metric, given, .. } = self.options.heuristic_in_use();
        if given.is_some() || metric.is_some_and(|metric| metric != Metric::Euclidean) {
            return Err(Error::invalid_option(
                "a navmesh has only the straight line for a heuristic; use auto, euclidean or zero",
            ));
        }
        if context.endpoints.nearest_max_cost.is_some() && !context.area_costs.is_uniform {
            return Err(Error::invalid_option(
                "nearest cannot prove what is within max_cost where areas differ in cost; leave one out",
            ));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Strategy {
    /// A lookup in the index of a prepared mesh.
    HubLabels,
    /// Lookups in the index that take no account of obstacles, and then Polyanya if they give no answer.
    Relaxed,
    /// The general search. It supports every option, and is exact on level ground of one cost.
    #[default]
    Polyanya,
    /// The wavefront search alone, when a query asks for it by name.
    Corridor,
}

/// The options that every strategy supports.
const COMMON: OptionSet = OptionSet::of(&[
    QueryOption::Algorithm,
    Cost,
    MaxExpansions,
    MaxMemory,
    Moves,
    Nearest,
    Points,
    Radius,
    Smooth,
    Snap,
    Weight,
    Within,
]);

/// A lookup has a heuristic of its own.
const HUB_LABELS_SUPPORT: OptionSet = COMMON.with_if(MaxCost, true);

/// A corridor cannot prove that no path is within `max_cost`, so Polyanya runs first for that.
const CORRIDOR_SUPPORTS: OptionSet = COMMON.with_if(QueryOption::Heuristic, true);

impl Strategy {
    /// The name that an answer reports.
    pub fn algorithm(self) -> Algorithm {
        match self {
            Self::HubLabels | Self::Relaxed => Algorithm::HubLabels,
            Self::Polyanya => Algorithm::Polyanya,
            Self::Corridor => Algorithm::Corridor,
        }
    }
}

/// Chooses the strategy for a request whose costs and endpoints are already in `context`.
#[inline]
pub fn select(mesh: &MeshState, request: &Request, context: &QueryContext) -> Strategy {
    let QueryContext { area_costs, endpoints, .. } = context;
    if request.options.algorithm == Algorithm::Corridor
        && !request.must_be_exact
        && CORRIDOR_SUPPORTS.includes(request.used)
    {
        return Strategy::Corridor;
    }
    if mesh.hubs.is_some()
        && HUB_LABELS_SUPPORT.includes(request.used)
        && request.options.allows_lookup()
        && endpoints.nearest_max_cost.is_none()
        && (endpoints.policy.within == 0.0 || endpoints.goals.is_empty())
    {
        // The index holds paths between two points of the base mesh.
        let mut pairs = endpoints.goals.windows(2);
        if area_costs.sees_base_mesh(mesh) && pairs.all(|two| two[0].vertex.at == two[1].vertex.at)
        {
            return Strategy::HubLabels;
        } else if context.is_plain(mesh) {
            return Strategy::Relaxed;
        }
    }
    Strategy::Polyanya
}
