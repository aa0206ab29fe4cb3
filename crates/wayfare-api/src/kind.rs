//! What differs between the kinds of map, so that the rest is written once.

use wayfare::{Cell, ExplainMap, Graph, Grid, NavMesh, Node, Query, Voxel, Voxels};
use wayfare_formats::{GraphMap, GridMap, Map, MeshMap, VoxelMap};

use crate::ends::{all_given, given, goals_on, start_on};
use crate::places::Places;
use crate::point::Place;
use crate::{Error, Options, Point, Request, Site};

pub trait Kind {
    type Point: Place + Into<Site>;
    type Engine: ExplainMap<Point = Self::Point> + Clone;

    /// What a map holds, if it is of this kind.
    fn of(map: &Map) -> Option<&Self>;

    fn engine(&self) -> &Self::Engine;

    fn point(&self, point: &Point) -> Result<Self::Point, Error>;

    fn places<'a>(&'a self, points: &'a [Self::Point]) -> Places<'a>;

    fn start(&self, from: Option<&Point>) -> Result<Self::Point, Error> {
        self.point(given(from, "from")?)
    }

    fn goals(&self, to: &[Point]) -> Result<Vec<Self::Point>, Error> {
        all_given(to, |point| self.point(point))
    }
}

/// Runs the same code for whichever kind a map is.
macro_rules! with_kind {
    ($map:expr, $kind:ident => $work:expr) => {
        match $map {
            Map::Grid($kind) => $work,
            Map::Voxels($kind) => $work,
            Map::Graph($kind) => $work,
            Map::Mesh($kind) => $work,
            _ => Err(Map::only_patches()),
        }
    };
}
pub(crate) use with_kind;

impl Request {
    /// The start on a map, or the one that it marks.
    pub fn start(&self, map: &Map) -> Result<Site, Error> {
        with_kind!(map, kind => kind.start(self.from.as_ref()).map(Site::from))
    }

    /// The goals on a map, or those that it marks.
    pub fn goals(&self, map: &Map) -> Result<Vec<Site>, Error> {
        with_kind!(map, kind => Ok(kind.goals(&self.to)?.into_iter().map(Site::from).collect()))
    }

    pub(crate) fn asked(&self) -> Asked<'_> {
        Asked { from: self.from.as_ref(), to: &self.to, options: &self.options }
    }
}

/// A [`Request`] whose parts are borrowed.
#[derive(Clone, Copy)]
pub struct Asked<'a> {
    pub from: Option<&'a Point>,
    pub to: &'a [Point],
    pub options: &'a Options,
}

impl Asked<'_> {
    /// `kind` is what `map` holds.
    pub fn query<K: Kind>(self, kind: &K, map: &Map) -> Result<Query<K::Point>, Error> {
        let (terms, from) = (self.options.on(map)?, kind.start(self.from)?);
        Ok(terms.apply(match self.to {
            [goal] => Query::new(from, kind.point(goal)?),
            goals => Query::to_any(from, kind.goals(goals)?),
        }))
    }
}

impl Kind for GridMap {
    type Point = Cell;
    type Engine = Grid;

    fn of(map: &Map) -> Option<&Self> {
        if let Map::Grid(map) = map { Some(map) } else { None }
    }

    fn engine(&self) -> &Grid {
        &self.grid
    }

    fn point(&self, point: &Point) -> Result<Cell, Error> {
        point.cell_on(self)
    }

    fn places<'a>(&'a self, cells: &'a [Cell]) -> Places<'a> {
        Places::Cells(cells, &self.axes)
    }

    fn start(&self, from: Option<&Point>) -> Result<Cell, Error> {
        start_on(self, from)
    }

    fn goals(&self, to: &[Point]) -> Result<Vec<Cell>, Error> {
        goals_on(self, to)
    }
}

impl Kind for VoxelMap {
    type Point = Voxel;
    type Engine = Voxels;

    fn of(map: &Map) -> Option<&Self> {
        if let Map::Voxels(map) = map { Some(map) } else { None }
    }

    fn engine(&self) -> &Voxels {
        &self.voxels
    }

    fn point(&self, point: &Point) -> Result<Voxel, Error> {
        point.cell()
    }

    fn places<'a>(&'a self, voxels: &'a [Voxel]) -> Places<'a> {
        Places::Voxels(voxels)
    }
}

impl Kind for GraphMap {
    type Point = Node;
    type Engine = Graph;

    fn of(map: &Map) -> Option<&Self> {
        if let Map::Graph(map) = map { Some(map) } else { None }
    }

    fn engine(&self) -> &Graph {
        &self.graph
    }

    fn point(&self, point: &Point) -> Result<Node, Error> {
        point.node(&self.ids)
    }

    fn places<'a>(&'a self, nodes: &'a [Node]) -> Places<'a> {
        Places::Nodes(nodes, &self.ids)
    }
}

impl Kind for MeshMap {
    type Point = [f64; 3];
    type Engine = NavMesh<3>;

    fn of(map: &Map) -> Option<&Self> {
        if let Map::Mesh(map) = map { Some(map) } else { None }
    }

    fn engine(&self) -> &NavMesh<3> {
        &self.mesh
    }

    fn point(&self, point: &Point) -> Result<[f64; 3], Error> {
        point.on(&self.mesh)
    }

    fn places<'a>(&'a self, points: &'a [[f64; 3]]) -> Places<'a> {
        Places::Positions(points, self.mesh.is_flat())
    }
}
