//! What differs between the kinds of map, so that the rest is written once.

use wayfare::{Cell, ExplainMap, Graph, Grid, NavMesh, Node, Voxel, Voxels};
use wayfare_formats::{GraphMap, GridMap, Map, MeshMap, VoxelMap};

use super::list::PointList;
use super::point::{Coordinates, read_all};
use crate::{Error, MapPoint, Point};

pub trait TypedMap {
    type Point: Coordinates + Into<MapPoint>;
    type Engine: ExplainMap<Point = Self::Point> + Clone;

    /// What a map holds, if it is of this kind.
    fn of(map: &Map) -> Option<&Self>;

    fn engine(&self) -> &Self::Engine;

    fn point(&self, point: &Point) -> Result<Self::Point, Error>;

    fn list<'a>(&'a self, points: &'a [Self::Point]) -> PointList<'a>;

    fn start(&self, from: Option<&Point>) -> Result<Self::Point, Error> {
        self.point(given(from, "from")?)
    }

    fn goals(&self, to: &[Point]) -> Result<Vec<Self::Point>, Error> {
        given(to.first(), "to").and_then(|_| read_all(to, |point| self.point(point)))
    }
}

/// A point that must be given, because the map has no default for it.
fn given<'p>(point: Option<&'p Point>, option: &str) -> Result<&'p Point, Error> {
    point.ok_or_else(|| {
        Error::bad_input(format!(
            "{option:?} is missing; give a point as X,Y or X,Y,Z, or the id of a node"
        ))
    })
}

/// Runs the same code for whichever kind a map is.
macro_rules! with_kind {
    ($map:expr, $kind:ident => $work:expr) => {
        match $map {
            Map::Grid($kind) => $work,
            Map::Voxels($kind) => $work,
            Map::Graph($kind) => $work,
            Map::Mesh($kind) => $work,
        }
    };
}
pub(crate) use with_kind;

impl TypedMap for GridMap {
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

    fn list<'a>(&'a self, cells: &'a [Cell]) -> PointList<'a> {
        PointList::Cells(cells, &self.axes)
    }

    fn start(&self, from: Option<&Point>) -> Result<Cell, Error> {
        match (from, &self.starts[..]) {
            (Some(point), _) => point.cell_on(self),
            (None, &[cell]) => Ok(cell),
            (None, marked) => Err(Error::bad_input(format!(
                r#""from" is missing and the map marks {} cells with S; give --from X,Y, or mark exactly one"#,
                marked.len()
            ))),
        }
    }

    fn goals(&self, to: &[Point]) -> Result<Vec<Cell>, Error> {
        match (to, &self.goals[..]) {
            ([], []) => Err(Error::bad_input(
                r#""to" is missing and the map marks no cell with G; give --to X,Y"#,
            )),
            ([], marked) => Ok(marked.to_vec()),
            _ => read_all(to, |point| point.cell_on(self)),
        }
    }
}

impl TypedMap for VoxelMap {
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

    fn list<'a>(&'a self, voxels: &'a [Voxel]) -> PointList<'a> {
        PointList::Voxels(voxels)
    }
}

impl TypedMap for GraphMap {
    type Point = Node;
    type Engine = Graph;

    fn of(map: &Map) -> Option<&Self> {
        if let Map::Graph(map) = map { Some(map) } else { None }
    }

    fn engine(&self) -> &Graph {
        &self.graph
    }

    fn point(&self, point: &Point) -> Result<Node, Error> {
        point.node(self)
    }

    fn list<'a>(&'a self, nodes: &'a [Node]) -> PointList<'a> {
        PointList::Nodes(nodes, &self.ids)
    }
}

impl TypedMap for MeshMap {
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

    fn list<'a>(&'a self, points: &'a [[f64; 3]]) -> PointList<'a> {
        PointList::Positions(points, self.mesh.is_flat())
    }
}
