//! A flow field on any map, and its JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use wayfare::{
    Cancel, Cell, ErrorKind, FlowField, FlowMap, Graph, Grid, MeshFlowField, Node, Quality, Voxels,
};
use wayfare_formats::{Axes, Map};

use crate::points::list::Number;
use crate::points::typed_map::{TypedMap, with_kind};
use crate::{Error, MapPoint, Options, Point};

/// The cost and the next step from every point that can reach a goal. It serializes as
/// `{"cells": [{"at": ..., "cost": ..., "next": ...}, ...]}`.
///
/// On a navmesh it lists the goals and the vertices of the ground that it covers.
#[derive(Debug)]
pub struct Flow {
    field: Field,
    map: Map,
    /// The points to list in place of all.
    asked: Option<Vec<FlowPoint<MapPoint>>>,
}

#[derive(Debug)]
enum Field {
    Grid(Box<FlowField<Grid>>, Axes),
    Voxels(Box<FlowField<Voxels>>),
    /// With the number of nodes.
    Graph(Box<FlowField<Graph>>, usize),
    Mesh(Box<MeshFlowField<3>>),
}

/// Runs the same code on whichever kind a field is.
macro_rules! with_field {
    ($any:expr, $field:ident => $work:expr) => {
        match $any {
            Field::Grid($field, _) => $work,
            Field::Voxels($field) => $work,
            Field::Graph($field, _) => $work,
            Field::Mesh($field) => $work,
        }
    };
}

/// One point of a [`Flow`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FlowPoint<P> {
    /// The point.
    pub at: P,
    /// To the nearest goal.
    #[serde(serialize_with = "as_number")]
    pub cost: f64,
    /// `None` at a goal.
    pub next: Option<P>,
}

impl<P> FlowPoint<P> {
    fn map<Q>(self, name: impl Fn(P) -> Q) -> FlowPoint<Q> {
        FlowPoint { at: name(self.at), cost: self.cost, next: self.next.map(name) }
    }
}

impl Options {
    /// The flow field to these goals or, if there are none, to those that a grid marks.
    pub fn flow(&self, map: &Map, goals: &[Point]) -> Result<Flow, Error> {
        let mut flow = self.start_flow(map, goals)?;
        flow.tick(map, u64::MAX, &self.cancel.clone().unwrap_or_default()).map(|_| flow)
    }

    /// The same before any work, which [`Flow::tick`] does.
    pub(crate) fn start_flow(&self, map: &Map, goals: &[Point]) -> Result<Flow, Error> {
        let resolved = self.on(map)?;
        let field = match map {
            Map::Grid(map) => {
                let goals = map.goals(goals)?;
                let field = FlowField::start(&map.grid, &goals, |query| resolved.apply(query))?;
                Field::Grid(field.into(), map.axes)
            }
            Map::Voxels(map) => {
                let goals = map.goals(goals)?;
                let field = FlowField::start(&map.voxels, &goals, |query| resolved.apply(query))?;
                Field::Voxels(field.into())
            }
            Map::Graph(map) => {
                let goals = map.goals(goals)?;
                let field = FlowField::start(&map.graph, &goals, |query| resolved.apply(query))?;
                Field::Graph(field.into(), map.graph.node_count())
            }
            Map::Mesh(map) => {
                let goals = map.goals(goals)?;
                let field = MeshFlowField::start(&map.mesh, &goals, |query| resolved.apply(query))?;
                Field::Mesh(field.into())
            }
        };
        Ok(Flow { field, map: map.clone(), asked: None })
    }
}

fn point<M: FlowMap>(field: &FlowField<M>, at: M::Point) -> Option<FlowPoint<M::Point>> {
    Some(FlowPoint { at, cost: field.cost(at)?, next: field.next(at) })
}

fn cell(field: &FlowField<Grid>, axes: &Axes, at: Cell) -> Option<FlowPoint<Cell>> {
    point(field, at).map(|point| FlowPoint { cost: axes.to_world(point.cost), ..point })
}

fn position(field: &MeshFlowField<3>, at: [f64; 3]) -> Option<FlowPoint<MapPoint>> {
    let step = field.step(at)?;
    Some(FlowPoint { at, cost: step.cost, next: step.next }.map(MapPoint::Position))
}

impl Flow {
    /// If `at` has points, the field lists only those of them that can reach a goal.
    pub fn only_at(self, at: &[Point]) -> Result<Self, Error> {
        let found = at.iter().filter_map(|at| self.at(at).transpose()).collect::<Result<_, _>>()?;
        Ok(Self { asked: (!at.is_empty()).then_some(found), ..self })
    }

    /// On a navmesh, the field itself, which knows the points between the listed ones.
    pub fn on_mesh(&self) -> Option<&MeshFlowField<3>> {
        if let Field::Mesh(field) = &self.field { Some(field) } else { None }
    }

    /// Builds the field, or repairs it after edits to its map, for about this much work. Returns the
    /// work that it did.
    pub(crate) fn tick(&mut self, map: &Map, work: u64, flag: &Cancel) -> Result<u64, Error> {
        let done = match (&mut self.field, map) {
            (Field::Grid(field, _), Map::Grid(map)) => field.tick_with(&map.grid, work, flag),
            (Field::Voxels(field), Map::Voxels(map)) => field.tick_with(&map.voxels, work, flag),
            (Field::Graph(field, _), Map::Graph(map)) => field.tick_with(&map.graph, work, flag),
            (Field::Mesh(field), Map::Mesh(map)) => field.tick_with(&map.mesh, work, flag),
            _ => return Err(Error::bad_input("the map is of another kind; make a new flow field")),
        };
        self.map = map.clone();
        Ok(done?)
    }

    pub(crate) fn is_finished(&self) -> bool {
        with_field!(&self.field, field => field.is_finished())
    }

    /// The version of the map that the field was computed for.
    pub(crate) fn map(&self) -> &Map {
        &self.map
    }

    /// The engine's point. `None` for a cell that is off the map.
    fn place(&self, at: &Point) -> Result<Option<MapPoint>, Error> {
        match with_kind!(&self.map, kind => kind.point(at).map(MapPoint::from)) {
            Err(error) if error.kind() == ErrorKind::OutOfBounds => Ok(None),
            place => place.map(Some),
        }
    }

    /// `None` where no goal can be reached, and where the field is not settled yet.
    pub(crate) fn at(&self, at: &Point) -> Result<Option<FlowPoint<MapPoint>>, Error> {
        Ok(match (&self.field, self.place(at)?) {
            (Field::Grid(field, axes), Some(MapPoint::Cell(at))) => {
                cell(field, axes, at).map(|point| point.map(MapPoint::Cell))
            }
            (Field::Voxels(field), Some(MapPoint::Voxel(at))) => {
                point(field, at).map(|point| point.map(MapPoint::Voxel))
            }
            (Field::Graph(field, _), Some(MapPoint::Node(at))) => {
                point(field, at).map(|point| point.map(MapPoint::Node))
            }
            (Field::Mesh(field), Some(MapPoint::Position(at))) => position(field, at),
            _ => None,
        })
    }

    /// See [`FlowField::next_so_far`].
    pub(crate) fn next_so_far(&self, at: &Point) -> Result<Option<MapPoint>, Error> {
        Ok(match (&self.field, self.place(at)?) {
            (Field::Grid(field, _), Some(MapPoint::Cell(at))) => {
                field.next_so_far(at).map(Into::into)
            }
            (Field::Voxels(field), Some(MapPoint::Voxel(at))) => {
                field.next_so_far(at).map(Into::into)
            }
            (Field::Graph(field, _), Some(MapPoint::Node(at))) => {
                field.next_so_far(at).map(Into::into)
            }
            (Field::Mesh(field), Some(MapPoint::Position(at))) => {
                field.next_so_far(at).map(Into::into)
            }
            _ => None,
        })
    }

    /// On a grid, the cells that can reach a goal, row by row.
    pub fn cells(&self) -> impl Iterator<Item = FlowPoint<Cell>> {
        let field =
            if let Field::Grid(field, axes) = &self.field { Some((field, axes)) } else { None };
        field.into_iter().flat_map(|(field, axes)| {
            axes.tiles().filter_map(|tile| cell(field, axes, axes.cell(tile)?))
        })
    }

    /// The points that can reach a goal, on any kind of map.
    pub fn points(&self) -> impl Iterator<Item = FlowPoint<MapPoint>> {
        let nodes =
            if let Field::Graph(field, nodes) = &self.field { Some((field, *nodes)) } else { None };
        let nodes = nodes
            .into_iter()
            .flat_map(|(field, nodes)| (0..nodes as Node).filter_map(|node| point(field, node)));
        let voxels = if let Field::Voxels(field) = &self.field { Some(field) } else { None };
        let voxels =
            voxels.into_iter().flat_map(|field| field.voxels().filter_map(|at| point(field, at)));
        let mesh = self.on_mesh().filter(|_| self.asked.is_none()).into_iter();
        let positions =
            mesh.flat_map(|field| field.points().into_iter().filter_map(|at| position(field, at)));
        let all = self
            .cells()
            .map(|point| point.map(MapPoint::Cell))
            .chain(voxels.map(|point| point.map(MapPoint::Voxel)))
            .chain(nodes.map(|point| point.map(MapPoint::Node)))
            .chain(positions);
        self.asked.iter().flatten().cloned().chain(all.take_while(|_| self.asked.is_none()))
    }
}

impl Serialize for Flow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct List<'a>(&'a Flow);
        impl Serialize for List<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(
                    self.0.points().map(|point| point.map(|site| site.on(&self.0.map))),
                )
            }
        }
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("cells", &List(self))?;
        if self.on_mesh().is_some() {
            fields.serialize_entry("quality", Quality::Unproven.name())?;
        }
        fields.end()
    }
}

fn as_number<S: Serializer>(cost: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    Number(*cost).serialize(serializer)
}
