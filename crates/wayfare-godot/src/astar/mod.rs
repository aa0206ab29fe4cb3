//! Classes with the properties, methods and meanings of Godot's `AStarGrid2D`, `AStar2D` and `AStar3D`.

mod cells;
mod graph;
mod grid;
mod points;
mod returned;

use std::hash::Hash;

use godot::prelude::*;
use wayfare::{ErrorKind, Map, Query, Range, Searcher};

pub use self::grid::register_enums;
use crate::error::Error;

/// Godot lets a path cross what costs infinity, if there is no other way. The engine would call it a
/// wall, so it gets this cost.
const GREATEST_COST: f64 = 1e30;

fn check_weight_scale(weight_scale: real) -> Result<(), Error> {
    if weight_scale >= 0.0 {
        return Ok(());
    }
    let message = format!("weight_scale cannot be {weight_scale}; use 0 or more");
    Err(Error::new(ErrorKind::InvalidCost, message))
}

/// The cost of a move into a point with this weight scale.
fn weighted(length: f64, weight_scale: real) -> f64 {
    // `clamp` keeps a script's NaN or negative cost, which the engine then refuses.
    let bounded = |number: f64| number.clamp(f64::MIN, GREATEST_COST);
    bounded(length) * bounded(weight_scale.into())
}

/// True if the object has a script that overrides one of these methods.
fn overrides<T: Inherits<Object>>(object: &Gd<T>, methods: &[&str]) -> bool {
    let object = object.clone().upcast::<Object>();
    object.get_script().is_some() && methods.iter().any(|&method| object.has_method(method))
}

/// The ends of a path, and what Godot's `allow_partial_path` says.
#[derive(Clone, Copy)]
struct Request<P> {
    from: P,
    to: P,
    allows_partial: bool,
}

impl<P: Copy + Eq + Hash> Request<P> {
    /// The cheapest path. If there is none, a partial one ends at the reachable point with the least
    /// `estimate` to the goal, and of several at the cheapest. Otherwise it is empty.
    fn solve<M: Map<Point = P>>(
        self,
        (searcher, map): (&mut Searcher<M>, &M),
        is_goal_open: bool,
        options: impl Fn(Query<P>) -> Query<P>,
        estimate: impl Fn(P) -> f64,
    ) -> Result<Vec<P>, Error> {
        let mut path_to = |goal| {
            let answer = searcher.path(map, &options(Query::new(self.from, goal)))?;
            Ok::<_, Error>(answer.path().unwrap_or_default().to_vec())
        };
        let path = if is_goal_open { path_to(self.to)? } else { Vec::new() };
        if !path.is_empty() || !self.allows_partial {
            return Ok(path);
        }
        let range = Range::with_options(map, self.from, f64::INFINITY, &options)?;
        // A range lists its points from the cheapest, and `min_by` takes the first of equals.
        let estimates = range.iter().map(|(&point, _)| (point, estimate(point)));
        let closest = estimates.min_by(|a, b| a.1.total_cmp(&b.1));
        Ok(closest.and_then(|(point, _)| range.path_to(&point)).unwrap_or_default())
    }
}
