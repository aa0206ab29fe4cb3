//! A query on any map, in the points and names that its user gave.

use wayfare::Query;
use wayfare_formats::Map;

use crate::points::typed_map::{TypedMap, with_kind};
use crate::{Error, MapPoint, Options, Point};

/// A query on any map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The start. `None` is the grid's `S`.
    pub from: Option<Point>,
    /// The goals, of which the cheapest is wanted. If empty, every `G` of the grid.
    pub to: Vec<Point>,
    /// Everything else.
    pub options: Options,
}

impl Request {
    /// A query from a point to any of some others.
    pub fn new(from: Option<Point>, to: Vec<Point>, options: Options) -> Self {
        Self { from, to, options }
    }

    /// The start on a map, or the one that it marks.
    pub fn start(&self, map: &Map) -> Result<MapPoint, Error> {
        with_kind!(map, kind => kind.start(self.from.as_ref()).map(MapPoint::from))
    }

    /// The goals on a map, or those that it marks.
    pub fn goals(&self, map: &Map) -> Result<Vec<MapPoint>, Error> {
        with_kind!(map, kind => Ok(kind.goals(&self.to)?.into_iter().map(MapPoint::from).collect()))
    }

    pub(crate) fn borrowed(&self) -> RequestRef<'_> {
        RequestRef { from: self.from.as_ref(), to: &self.to, options: &self.options }
    }
}

/// A [`Request`] whose parts are borrowed.
#[derive(Clone, Copy)]
pub struct RequestRef<'a> {
    pub from: Option<&'a Point>,
    pub to: &'a [Point],
    pub options: &'a Options,
}

impl RequestRef<'_> {
    /// The engine's query. `kind` must be the contents of `map`.
    pub fn query<K: TypedMap>(self, kind: &K, map: &Map) -> Result<Query<K::Point>, Error> {
        let (resolved, from) = (self.options.on(map)?, kind.start(self.from)?);
        Ok(resolved.apply(match self.to {
            [goal] => Query::new(from, kind.point(goal)?),
            goals => Query::to_any(from, kind.goals(goals)?),
        }))
    }
}
