//! A range on any map, and its JSON.

use std::hash::Hash;

use serde::ser::{Serialize, SerializeMap, Serializer};
use wayfare::{Cell, ErrorKind, MeshRange, Quality};
use wayfare_formats::{Map, MeshMap};

use crate::points::list::{Number, PointList};
use crate::points::point::{Coordinates, read_all};
use crate::points::typed_map::TypedMap;
use crate::{Error, MapPoint, Options, Point};

/// The points within reach, from the cheapest. It serializes as
/// `{"cells": [{"at": ..., "cost": ..., "previous": ...}, ...]}`.
///
/// On a navmesh those are the start and the vertices of the range's `outlines`, which it lists too.
#[derive(Debug)]
pub struct Range {
    map: Map,
    reached: Vec<Reached<MapPoint>>,
    on_mesh: Option<MeshRange<3>>,
}

#[derive(Debug, serde::Serialize)]
struct Reached<P> {
    at: P,
    cost: Number,
    previous: Option<P>,
    /// Only for a point that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<P>>,
}

impl Reached<MapPoint> {
    fn new<P: Into<MapPoint>>(at: P, cost: f64, previous: Option<P>, path: Option<Vec<P>>) -> Self {
        let path = path.map(|path| path.into_iter().map(P::into).collect());
        Self { at: at.into(), cost: Number(cost), previous: previous.map(P::into), path }
    }
}

impl Options {
    /// Every point within `max_cost` of `from`, which defaults to the start that a grid marks.
    pub fn range(&self, map: &Map, from: Option<&Point>) -> Result<Range, Error> {
        self.range_at(map, from, &[])
    }

    /// The same. If `at` has points, it lists only those of them that are in range, each with its path.
    pub fn range_at(&self, map: &Map, from: Option<&Point>, at: &[Point]) -> Result<Range, Error> {
        match map {
            Map::Grid(kind) => self.range_on(kind, map, from, at),
            Map::Voxels(kind) => self.range_on(kind, map, from, at),
            Map::Graph(kind) => self.range_on(kind, map, from, at),
            Map::Mesh(kind) => self.range_on_mesh(kind, map, from, at),
        }
    }

    /// Calls `each` with what [`range`](Self::range) would list: a point, its cost and the point before
    /// it. Only on a navmesh does it keep anything, which it returns.
    pub(crate) fn for_each_in_range(
        &self,
        map: &Map,
        from: &Point,
        mut each: impl FnMut(MapPoint, f64, Option<MapPoint>),
    ) -> Result<Option<MeshRange<3>>, Error> {
        match map {
            Map::Grid(kind) => self.for_each_on(kind, map, Some(from), each).map(|()| None),
            Map::Voxels(kind) => self.for_each_on(kind, map, Some(from), each).map(|()| None),
            Map::Graph(kind) => self.for_each_on(kind, map, Some(from), each).map(|()| None),
            Map::Mesh(kind) => {
                let range = self.range_on_mesh(kind, map, Some(from), &[])?;
                range.reached.iter().for_each(|point| each(point.at, point.cost.0, point.previous));
                Ok(range.on_mesh)
            }
        }
    }

    fn for_each_on<P: Copy + Eq + Hash + Into<MapPoint> + Coordinates>(
        &self,
        kind: &impl TypedMap<Point = P>,
        map: &Map,
        from: Option<&Point>,
        mut each: impl FnMut(MapPoint, f64, Option<MapPoint>),
    ) -> Result<(), Error> {
        let (resolved, from) = (self.on(map)?, kind.start(from)?);
        let each = |at: P, cost, previous: Option<P>| {
            each(at.into(), map.to_world(cost), previous.map(P::into))
        };
        let (max_cost, options) = (required(resolved.max_cost())?, |query| resolved.apply(query));
        Ok(wayfare::Range::for_each(kind.engine(), from, max_cost, options, each)?)
    }

    fn range_on<P: Copy + Eq + Hash + Into<MapPoint> + Coordinates>(
        &self,
        kind: &impl TypedMap<Point = P>,
        map: &Map,
        from: Option<&Point>,
        at: &[Point],
    ) -> Result<Range, Error> {
        if at.is_empty() {
            let mut reached = Vec::new();
            self.for_each_on(kind, map, from, |at, cost, previous| {
                reached.push(Reached::new(at, cost, previous, None))
            })?;
            return Ok(Range { map: map.clone(), reached, on_mesh: None });
        }
        let (resolved, from) = (self.on(map)?, kind.start(from)?);
        let (max_cost, asked) =
            (required(resolved.max_cost())?, read_all(at, |at| kind.point(at))?);
        let range = wayfare::Range::with_options(kind.engine(), from, max_cost, |query| {
            resolved.apply(query)
        })?;
        let reached = asked.iter().filter_map(|at| {
            let cost = map.to_world(range.cost(at)?);
            Some(Reached::new(*at, cost, range.previous(at).copied(), range.path_to(at)))
        });
        Ok(Range { map: map.clone(), reached: reached.collect(), on_mesh: None })
    }

    fn range_on_mesh(
        &self,
        kind: &MeshMap,
        map: &Map,
        from: Option<&Point>,
        at: &[Point],
    ) -> Result<Range, Error> {
        let (resolved, from) = (self.on(map)?, kind.start(from)?);
        let (max_cost, asked) =
            (required(resolved.max_cost())?, read_all(at, |at| kind.point(at))?);
        let range =
            MeshRange::with_options(&kind.mesh, from, max_cost, |query| resolved.apply(query))?;
        let points = if at.is_empty() { range.points() } else { asked };
        let reached = points.into_iter().filter_map(|point| {
            let path = if at.is_empty() { None } else { range.path_to(point) };
            Some(Reached::new(point, range.cost(point)?, range.previous(point), path))
        });
        let mut reached: Vec<_> = reached.collect();
        if at.is_empty() {
            reached.sort_by(|a, b| a.cost.0.total_cmp(&b.cost.0));
        }
        Ok(Range { map: map.clone(), reached, on_mesh: Some(range) })
    }
}

fn required(max_cost: Option<f64>) -> Result<f64, Error> {
    let message = "max_cost is missing; a range is what can be reached for that cost";
    max_cost.ok_or_else(|| Error::new(ErrorKind::InvalidOption, message))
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

    /// The points, if they are on a grid.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.points()
            .filter_map(|site| if let MapPoint::Cell(cell) = site { Some(cell) } else { None })
    }

    /// On a navmesh, the range itself, which has outlines and knows the points between the listed ones.
    pub fn on_mesh(&self) -> Option<&MeshRange<3>> {
        self.on_mesh.as_ref()
    }
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |point: &MapPoint| point.on(&self.map);
        let named = |Reached { at, cost, previous, path }: &Reached<MapPoint>| Reached {
            at: name(at),
            cost: *cost,
            previous: previous.as_ref().map(name),
            path: path.as_ref().map(|path| path.iter().map(name).collect()),
        };
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("cells", &Vec::from_iter(self.reached.iter().map(named)))?;
        if let (Some(range), Map::Mesh(kind)) = (&self.on_mesh, &self.map) {
            let outlines = range.outlines();
            let lists: Vec<PointList> = outlines.iter().map(|outline| kind.list(outline)).collect();
            fields.serialize_entry("outlines", &lists)?;
            fields.serialize_entry("quality", Quality::Unproven.name())?;
        }
        fields.end()
    }
}
