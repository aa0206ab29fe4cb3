//! The rows of an edge list as a graph.

use rustc_hash::FxHashMap;
use wayfare::{Graph, GraphBuilder, Node};

use crate::error::Error;

pub struct Edge {
    pub ends: [Node; 2],
    pub weight: f64,
    pub line: u32,
    pub is_one_way: bool,
}

/// The graph is directed if any edge is. `column` is that of the weights.
pub fn build(edges: &[Edge], column: usize) -> Result<Graph, Error> {
    let is_directed = edges.iter().any(|edge| edge.is_one_way);
    let mut builder =
        if is_directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
    for &Edge { ends: [from, to], weight, line, is_one_way } in edges {
        let locate = |error| Error::from(error).at(line as usize, column);
        builder.edge(from, to, weight).map_err(locate)?;
        if is_directed && !is_one_way {
            builder.edge(to, from, weight).map_err(locate)?;
        }
    }
    Ok(builder.build())
}

/// Finds two rows of an undirected graph that join the same nodes in opposite directions, with
/// different weights.
pub fn find_conflict<'a>(edges: &'a [Edge], graph: &Graph) -> Option<[&'a Edge; 2]> {
    let is_heavier = |edge: &&Edge| {
        graph.weight(edge.ends[0], edge.ends[1]).is_some_and(|least| least < edge.weight)
    };
    let reversed = |edge: &'a Edge| ([edge.ends[1], edge.ends[0]], edge);
    let heavier: FxHashMap<_, _> = edges.iter().filter(is_heavier).map(reversed).collect();
    edges.iter().find_map(|edge| {
        heavier.get(&edge.ends).filter(|back| back.weight != edge.weight).map(|&back| [edge, back])
    })
}
