//! A range on any map, and its JSON.

use std::hash::Hash;

use serde::Serialize;
use serde_json::{Value, json};
use wayfare::{Cell, ErrorKind};
use wayfare_formats::Map;

use crate::ends::{given, start_on};
use crate::options::Terms;
use crate::places::{Number, OnGrid};
use crate::point::Place;
use crate::{Error, Options, Point};

/// The points within reach, from the cheapest. It serializes as
/// `{"cells": [{"at": ..., "cost": ..., "previous": ...}, ...]}`.
#[derive(Debug, Serialize)]
pub struct Range {
    cells: Vec<Reached>,
}

#[derive(Debug, Serialize)]
struct Reached {
    at: Spot,
    cost: Number,
    previous: Option<Spot>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Spot {
    Cell(OnGrid),
    Other(Value),
}

impl Options {
    /// Everything within `max_cost` of this point or, without one, of the one that a grid marks.
    pub fn range(&self, map: &Map, from: Option<&Point>) -> Result<Range, Error> {
        let terms = self.on(map)?;
        match map {
            Map::Grid(map) => terms.range_on(&map.grid, start_on(map, from)?, |cell| {
                Spot::Cell(OnGrid::new(cell, &map.axes))
            }),
            Map::Voxels(map) => {
                terms.range_on(&map.voxels, given(from, "from")?.cell()?, |voxel| {
                    Spot::Other(json!(voxel))
                })
            }
            Map::Graph(map) => {
                terms.range_on(&map.graph, given(from, "from")?.node(&map.ids)?, |node| {
                    Spot::Other(json!(map.ids.id(node)))
                })
            }
            Map::Mesh(_) => Err(Error::bad_input(
                "a range lists cells or nodes, and a navmesh has none; use path with --max-cost",
            )),
            _ => Err(Map::only_patches()),
        }
    }
}

impl Terms<'_> {
    fn range_on<P: Place + Eq + Hash>(
        &self,
        map: &impl wayfare::Map<Point = P>,
        from: P,
        spot: impl Fn(P) -> Spot,
    ) -> Result<Range, Error> {
        let max_cost = self.options.max_cost.ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidOption,
                "max_cost is missing; a range is what can be reached for that cost",
            )
        })?;
        let range = wayfare::Range::with_options(map, from, max_cost, |query| self.apply(query))?;
        let reached = |(&at, cost)| Reached {
            at: spot(at),
            cost: Number(cost),
            previous: range.previous(&at).copied().map(&spot),
        };
        Ok(Range { cells: range.iter().map(reached).collect() })
    }
}

impl Range {
    /// The cost of each point.
    pub fn costs(&self) -> impl ExactSizeIterator<Item = f64> {
        self.cells.iter().map(|reached| reached.cost.0)
    }

    /// The points, if they are on a grid.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().filter_map(|reached| {
            if let Spot::Cell(spot) = reached.at { Some(spot.cell) } else { None }
        })
    }

    /// Each point, as JSON.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.cells.iter().map(|reached| json!(reached.at).to_string())
    }
}
