//! A flow field on any map, and its JSON.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, SerializeStruct, Serializer};
use wayfare::{Cell, FlowField, FlowMap, Graph, Grid, Node};
use wayfare_formats::{Axes, Id, Ids, Map};

use crate::ends::{all_given, goals_on};
use crate::places::{Number, OnGrid};
use crate::{Error, Options, Point};

/// The cost and the next step from every point that can reach a goal. It serializes as
/// `{"cells": [{"at": ..., "cost": ..., "next": ...}, ...]}`.
#[derive(Debug)]
pub struct Flow(Field);

#[derive(Debug)]
enum Field {
    Grid(Box<FlowField<Grid>>, Axes),
    /// With the number of nodes.
    Graph(Box<FlowField<Graph>>, usize, Arc<Ids>),
}

/// One point of a [`Flow`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FlowPoint<P> {
    /// The point.
    pub at: P,
    /// To the nearest goal.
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
        let terms = self.on(map)?;
        match map {
            Map::Grid(map) => {
                let field = FlowField::with_options(&map.grid, &goals_on(map, goals)?, |query| {
                    terms.apply(query)
                })?;
                Ok(Flow(Field::Grid(field.into(), map.axes)))
            }
            Map::Voxels(_) => Err(Error::bad_input(
                "flow covers grids and graphs, and this map is of voxels; use range or path",
            )),
            Map::Graph(map) => {
                let goals = all_given(goals, |goal| goal.node(&map.ids))?;
                let field =
                    FlowField::with_options(&map.graph, &goals, |query| terms.apply(query))?;
                Ok(Flow(Field::Graph(field.into(), map.graph.node_count(), Arc::clone(&map.ids))))
            }
            Map::Mesh(_) => Err(Error::bad_input(
                "a flow field lists cells or nodes, and a navmesh has none; prepare it, and use batch",
            )),
            _ => Err(Map::only_patches()),
        }
    }
}

fn point<M: FlowMap>(field: &FlowField<M>, at: M::Point) -> Option<FlowPoint<M::Point>> {
    Some(FlowPoint { at, cost: field.cost(at)?, next: field.next(at) })
}

impl Flow {
    /// On a grid, the cells that can reach a goal, row by row.
    pub fn cells(&self) -> impl Iterator<Item = FlowPoint<Cell>> {
        let field = if let Field::Grid(field, axes) = &self.0 { Some((field, axes)) } else { None };
        field.into_iter().flat_map(|(field, axes)| {
            axes.tiles().filter_map(|tile| point(field, axes.cell(tile)?))
        })
    }

    /// On a graph, the nodes that can reach a goal.
    pub fn nodes(&self) -> impl Iterator<Item = FlowPoint<Id>> {
        let field = if let Field::Graph(field, nodes, ids) = &self.0 {
            Some((field, *nodes, ids))
        } else {
            None
        };
        field.into_iter().flat_map(|(field, nodes, ids)| {
            let named = |point: FlowPoint<Node>| point.map(|node| ids.id(node));
            (0..nodes as Node).filter_map(|node| point(field, node)).map(named)
        })
    }
}

impl Serialize for Flow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct List<'a>(&'a Flow);
        impl Serialize for List<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.0.0 {
                    Field::Grid(_, ref axes) => serializer.collect_seq(
                        self.0.cells().map(|point| point.map(|cell| OnGrid::new(cell, axes))),
                    ),
                    Field::Graph(..) => serializer.collect_seq(self.0.nodes()),
                }
            }
        }
        let mut map = serializer.serialize_map(Some(1))?;
        map.serialize_entry("cells", &List(self))?;
        map.end()
    }
}

impl<P: Serialize> Serialize for FlowPoint<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut point = serializer.serialize_struct("FlowPoint", 3)?;
        point.serialize_field("at", &self.at)?;
        point.serialize_field("cost", &Number(self.cost))?;
        point.serialize_field("next", &self.next)?;
        point.end()
    }
}
