//! Choosing the search for a query on a grid.

use super::Cell;
use super::indexes::{Cover, Indexes};
use super::layout::Layout;
use super::moves::Rule;
use super::target::{Goal, Linear};
use crate::error::Error;
use crate::heuristic::Heuristic;
use crate::lattice::Gauge;
use crate::query::{Algorithm, Options};
use crate::search::{Claim, Order};

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// Uniform ground, where a move raises f by one of these amounts or not at all.
    Lanes([u64; 5]),
    Heap,
    Jumps,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub method: Method,
    pub algorithm: Algorithm,
    pub order: Order,
    pub rule: Rule,
    /// Whether only canonical moves are tried.
    pub canonical: bool,
    pub goal: Goal,
    pub named: Option<Gauge>,
    /// Whether the heuristic includes the landmarks, if there are any.
    pub landmarks: bool,
}

pub fn wants_jumps(layout: &Layout, options: &Options) -> bool {
    match options.algorithm {
        Algorithm::Auto | Algorithm::HubLabels | Algorithm::Hpa => !layout.census.is_noisy(),
        algorithm => algorithm == Algorithm::Jps,
    }
}

impl Plan {
    pub fn new(
        layout: &Layout,
        indexes: Option<&Indexes>,
        to: Cell,
        options: &Options,
    ) -> Result<Self, Error> {
        let heuristic = options.heuristic_in_use();
        heuristic.check_on_cells()?;
        let cover = Cover::of(options);
        let mut units = cover.units(layout)?;
        let wants_jumps = wants_jumps(layout, options);
        if wants_jumps && heuristic.is_derived() && options.weight == 1.0 {
            units.tilt(layout.census.free);
        }

        let derived = Linear::open_ground(units.cheapest);
        let named = heuristic.metric.map(|metric| Gauge::named::<2>(metric, &units));
        let (linear, named) = match named {
            Some(named) if named == derived.gauge() => (derived, None),
            _ => (if heuristic.auto { derived } else { Linear::default() }, named),
        };
        let informed = heuristic != Heuristic::ZERO;
        let claim = named.map_or(Claim::ADMISSIBLE, |named| {
            named.claim([[1, 0], [1, 1]].into_iter().zip(units.cheapest))
        });
        let order = Order::new(options.weight, claim, informed);

        let (method, algorithm) = if wants_jumps && units.allows_jumps() {
            (Method::Jumps, Algorithm::Jps)
        } else {
            // Landmarks need the heap, which on uniform ground can cost more than they save.
            let landmarks =
                heuristic.landmarks && indexes.is_some_and(|indexes| indexes.landmarks.is_some());
            let few_rises = units.is_uniform && named.is_none() && order.is_exact() && !landmarks;
            let rises = few_rises.then(|| linear.rises(units.cheapest)).flatten();
            (rises.map_or(Method::Heap, Method::Lanes), options.best_first(informed))
        };
        Ok(Self {
            method,
            algorithm,
            order,
            rule: cover.rule,
            canonical: units.has_canonical_order() && (heuristic.auto || method == Method::Jumps),
            goal: Goal { cell: to, linear, units },
            named,
            landmarks: heuristic.auto,
        })
    }
}
