//! Making a graph from the nodes and streets of a GraphML or GeoJSON file.

use std::sync::Arc;

use wayfare::{GraphBuilder, Node};

use super::crs::Crs;
use crate::error::Error;
use crate::input::lines::clip;
use crate::map::GraphMap;
use crate::map::geography::Geography;
use crate::map::globe::{centre, is_in_degrees};
use crate::map::ids::Ids;

pub struct Edge {
    pub ends: [Node; 2],
    pub weight: f64,
    pub is_one_way: bool,
    /// The points between its ends, in the file's coordinates.
    pub bends: Vec<[f64; 2]>,
}

/// The places of the nodes.
#[derive(Default)]
pub struct Places {
    geography: Geography,
    positions: Vec<[f64; 3]>,
}

impl Places {
    /// `crs` is the system that the file names. If it names none, coordinates in the range of
    /// longitude and latitude are taken for those if `may_be_degrees`.
    pub fn new(
        coordinates: Vec<[f64; 2]>,
        crs: Option<&str>,
        may_be_degrees: bool,
    ) -> Result<Self, Error> {
        let stray = coordinates.iter().find(|&&at| !is_in_degrees(at));
        let is_geographic = match (crs.map(Crs::named), stray) {
            (Some(Crs::Geographic), Some([x, y])) => {
                return Err(Error::bad_input(format!(
                    "the crs {:?} is of longitude and latitude, but a point is at {x:?},{y:?}; put the longitude first, or name the right crs",
                    clip(crs.unwrap_or_default())
                )));
            }
            (Some(Crs::Geographic | Crs::ProbablyGeographic), None) => true,
            (None, None) => may_be_degrees,
            _ => false,
        };
        let mut geography = Geography::default();
        match is_geographic {
            true => geography.origin = Some(centre(&coordinates)),
            false => geography.crs = crs.map(str::to_owned),
        }
        let place = geography.placement();
        let positions = coordinates.iter().map(|&[x, y]| place([x, y, 0.0])).collect();
        if is_geographic {
            geography.degrees = coordinates;
        }
        Ok(Self { geography, positions })
    }

    pub fn is_geographic(&self) -> bool {
        self.geography.origin.is_some()
    }

    /// The distance between two nodes. It is never below the engine's straight line, even by rounding.
    pub fn distance(&self, ends: [Node; 2]) -> f64 {
        self.geography.distance(ends.map(|node| self.positions[node as usize]))
    }
}

pub struct Network {
    pub ids: Ids,
    pub nodes: Node,
    pub places: Places,
    pub edges: Vec<Edge>,
    /// True if it is directed even if no edge runs one way.
    pub is_directed: bool,
}

impl Network {
    /// Makes the graph. In a directed one, an edge that runs both ways is two arcs.
    pub fn into_map(self, warnings: Vec<String>) -> Result<GraphMap, Error> {
        let Places { mut geography, positions } = self.places;
        let is_directed = self.is_directed || self.edges.iter().any(|edge| edge.is_one_way);
        let mut builder =
            if is_directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
        builder.node(self.nodes.saturating_sub(1))?;
        for (node, position) in (0..).zip(&positions) {
            builder.position(node, position)?;
        }
        for &Edge { ends: [from, to], weight, is_one_way, .. } in &self.edges {
            builder.edge(from, to, weight)?;
            if is_directed && !is_one_way {
                builder.edge(to, from, weight)?;
            }
        }
        let graph = builder.build();
        // Of parallel edges the graph keeps the cheapest, so only that one gives the arc its bends.
        for Edge { ends: [from, to], weight, is_one_way, bends } in self.edges {
            let is_kept = |from, to| !bends.is_empty() && graph.weight(from, to) == Some(weight);
            if !is_one_way && is_kept(to, from) {
                geography.bends.push(([to, from], bends.iter().rev().copied().collect()));
            }
            if is_kept(from, to) {
                geography.bends.push(([from, to], bends));
            }
        }
        geography.bends.sort_by_key(|&(arc, _)| arc);
        geography.bends.dedup_by_key(|&mut (arc, _)| arc);
        let geography = Arc::new(geography);
        Ok(GraphMap { geography, ..GraphMap::with_ids(graph, self.ids, warnings) })
    }
}
