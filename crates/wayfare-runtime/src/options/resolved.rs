//! Options, with their names, points and distances put in the terms of one map's engine.

use std::borrow::Cow;
use std::sync::Arc;

use wayfare::{Algorithm, ErrorKind, Moves, Query};
use wayfare_formats::Map;

use super::arcs::place_arcs;
use super::costs::{Overlay, place_overlay};
use super::own_moves;
use crate::points::point::Coordinates;
use crate::{Error, Options};

/// What to set on each query for one map.
pub struct ResolvedOptions<'a> {
    options: &'a Options,
    /// It is a copy only where distances had to be converted, or arcs found.
    query: Cow<'a, Query<()>>,
    moves: Option<Moves>,
    class_costs: Vec<(char, f64)>,
    overlay: Option<Arc<Overlay>>,
}

impl Options {
    /// Checks the names and points that the options use against those that a map has.
    pub fn check(&self, map: &Map) -> Result<(), Error> {
        Ok(ResolvedOptions::new(self, map)?.apply(Query::new((), ())).check()?)
    }

    /// Raises the map's [warnings](Map::take_warnings) for the classes in `cost` that it lacks. Every
    /// query does this too.
    pub fn warn_of_absent_classes(&self, map: &Map) {
        self.classes().for_each(|class| map.warn_if_absent(class));
    }

    pub(crate) fn on(&self, map: &Map) -> Result<ResolvedOptions<'_>, Error> {
        ResolvedOptions::new(self, map).inspect(|_| self.warn_of_absent_classes(map))
    }
}

impl<'a> ResolvedOptions<'a> {
    fn new(options: &'a Options, map: &Map) -> Result<Self, Error> {
        let (mut query, moves) = (Cow::Borrowed(&options.query), options.query.options().moves);
        check_moves(moves, map)?;
        if matches!(map, Map::Grid(map) if map.axes.is_in_metres()) {
            query.to_mut().convert_distances(|distance| map.to_engine(distance))?;
        }
        if let Some(arcs) = &options.arc_overlay {
            query = Cow::Owned(query.into_owned().arc_overlay(place_arcs(arcs, map)?));
        }
        let overlay = options.overlay.as_ref().map(|points| place_overlay(points, map));
        Ok(Self {
            options,
            query,
            moves: moves.or(own_moves(map)),
            class_costs: options.costs(map)?,
            overlay: overlay.transpose()?.map(Arc::new),
        })
    }

    /// The limit on a path's cost, in the engine's units.
    pub fn max_cost(&self) -> Option<f64> {
        self.query.limits().max_cost
    }

    pub fn apply<P: Coordinates>(&self, query: Query<P>) -> Query<P> {
        let mut query = query.with_options_of(&self.query);
        if let Some(moves) = self.moves {
            query = query.moves(moves);
        }
        if let Some(flag) = &self.options.cancel {
            query = query.cancel(flag);
        }
        // Only these build anything on first use, and other queries are spared the allocation.
        if self.moves == Some(Moves::Any) || self.options.algorithm() == Algorithm::Hpa {
            query = self.options.progress.into_iter().fold(query, Query::progress);
        }
        if let Some(overlay) = self.overlay.clone() {
            query = query
                .overlay(move |point: P| overlay.get(&point.coordinates()).copied().unwrap_or(0.0));
        }
        for &(class, cost) in &self.class_costs {
            query = query.cost(class, cost);
        }
        query
    }
}

/// Refuses the moves that would take a map's tiles for another shape.
fn check_moves(moves: Option<Moves>, map: &Map) -> Result<(), Error> {
    let (Map::Grid(map), Some(moves)) = (map, moves) else { return Ok(()) };
    let (tiles, fix) = if map.moves.is_some() && moves == Moves::Any {
        ("hexes", "leave it out, and use smooth for straight legs")
    } else if map.axes.is_staggered() && moves.hex().is_some() {
        ("diamonds", "use 8, 4 or any")
    } else {
        return Ok(());
    };
    let message = format!("moves cannot be {moves} on this map of {tiles}; {fix}");
    Err(Error::new(ErrorKind::InvalidOption, message))
}
