//! A range on any map, and its JSON.

use std::hash::Hash;

use serde::{Serialize, Serializer};
use wayfare::{Cell, ErrorKind};
use wayfare_formats::Map;

use crate::points::list::Number;
use crate::points::typed_map::TypedMap;
use crate::{Error, MapPoint, Options, Point};

/// The points within reach, from the cheapest. It serializes as
/// `{"cells": [{"at": ..., "cost": ..., "previous": ...}, ...]}`.
#[derive(Debug)]
pub struct Range {
    map: Map,
    reached: Vec<Reached<MapPoint>>,
}

#[derive(Debug, Serialize)]
struct Reached<P> {
    at: P,
    cost: Number,
    previous: Option<P>,
}

impl Options {
    /// Every point within `max_cost` of `from`, which defaults to the start that a grid marks.
    pub fn range(&self, map: &Map, from: Option<&Point>) -> Result<Range, Error> {
        match map {
            Map::Grid(kind) => self.range_on(kind, map, from),
            Map::Voxels(kind) => self.range_on(kind, map, from),
            Map::Graph(kind) => self.range_on(kind, map, from),
            Map::Mesh(_) => Err(Error::bad_input(
                "a range lists cells or nodes, and a navmesh has none; use path with --max-cost",
            )),
        }
    }

    fn range_on(
        &self,
        kind: &impl TypedMap<Point: Eq + Hash>,
        map: &Map,
        from: Option<&Point>,
    ) -> Result<Range, Error> {
        let (resolved, from) = (self.on(map)?, kind.start(from)?);
        let message = "max_cost is missing; a range is what can be reached for that cost";
        let max_cost =
            resolved.max_cost().ok_or_else(|| Error::new(ErrorKind::InvalidOption, message))?;
        let range = wayfare::Range::with_options(kind.engine(), from, max_cost, |query| {
            resolved.apply(query)
        })?;
        let reached = range.iter().map(|(&at, cost)| Reached {
            at: at.into(),
            cost: Number(map.to_world(cost)),
            previous: range.previous(&at).map(|&before| before.into()),
        });
        Ok(Range { map: map.clone(), reached: reached.collect() })
    }
}

impl Range {
    /// The cost of each point.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = f64> {
        self.reached.iter().map(|reached| reached.cost.0)
    }

    /// The points.
    pub fn points(&self) -> impl Iterator<Item = MapPoint> {
        self.reached.iter().map(|reached| reached.at)
    }

    /// The point before each on its path, which the start lacks.
    pub(crate) fn previous(&self) -> impl Iterator<Item = Option<MapPoint>> {
        self.reached.iter().map(|reached| reached.previous)
    }

    /// The points, if they are on a grid.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.points()
            .filter_map(|site| if let MapPoint::Cell(cell) = site { Some(cell) } else { None })
    }
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let named = |&Reached { at, cost, previous }: &Reached<MapPoint>| Reached {
            at: at.on(&self.map),
            cost,
            previous: previous.map(|before| before.on(&self.map)),
        };
        serializer.collect_map([("cells", Vec::from_iter(self.reached.iter().map(named)))])
    }
}
