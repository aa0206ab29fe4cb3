//! Graphs as DIMACS files.

use wayfare::Node;

use crate::error::Error;
use crate::input::number::ShortNumber;
use crate::map::GraphMap;
use crate::map::ids::Id;

/// Writes a `.gr` file, with an arc each way for an undirected edge. Ids that are the numbers from 1
/// are kept. Otherwise the nodes are numbered in their order.
pub fn write(map: &GraphMap) -> Result<String, Error> {
    let (graph, numbers) = (&map.graph, numbers(map));
    let ways = if graph.is_directed() { 1 } else { 2 };
    let mut text = format!("p sp {} {}\n", graph.node_count(), ways * graph.edge_count());
    for (from, to, weight) in graph.edges() {
        let [from, to] = [from, to].map(|node| numbers[node as usize]);
        let arc = |(from, to)| format!("a {from} {to} {}\n", ShortNumber(weight));
        text.extend([(from, to), (to, from)].into_iter().take(ways).map(arc));
    }
    Ok(text)
}

/// Writes the `.co` file that goes with [`write()`]. The nodes must have positions, in a plane.
pub fn write_coordinates(map: &GraphMap) -> Result<String, Error> {
    let mut text = format!("p aux sp co {}\n", map.graph.node_count());
    for (node, number) in (0..).zip(numbers(map)) {
        let Some([x, y, 0.0]) = map.graph.position(node) else {
            let message =
                "a .co file needs an x and a y, and no z, for every node; write node-link JSON";
            return Err(Error::bad_input(message));
        };
        text += &format!("v {number} {} {}\n", ShortNumber(x), ShortNumber(y));
    }
    Ok(text)
}

/// Warns of numbers that are not integers, which DIMACS does not allow. They are written exactly,
/// so that no cost changes.
pub fn warnings(GraphMap { graph, .. }: &GraphMap, has_coordinates: bool) -> Vec<String> {
    let is_other = |&number: &f64| !ShortNumber(number).is_integer();
    let weight = graph.edges().map(|(_, _, weight)| weight).find(is_other);
    let nodes = (0..graph.node_count() as Node).filter(|_| has_coordinates);
    let coordinate = nodes.filter_map(|node| graph.position(node)).flatten().find(is_other);
    let warning = |(what, example): (&str, Option<f64>)| {
        Some(format!(
            "DIMACS has only integers, so other programs may misread {what} such as {}; scale them \
             to whole numbers, or write node-link JSON",
            ShortNumber(example?)
        ))
    };
    [("weights", weight), ("coordinates", coordinate)].into_iter().filter_map(warning).collect()
}

fn numbers(map: &GraphMap) -> Vec<i64> {
    let count = map.graph.node_count() as i64;
    let own = |node| match map.ids.id(node) {
        Id::Integer(number) => (1..=count).contains(&number).then_some(number),
        Id::Text(_) | Id::Json(_) => None,
    };
    (0..count as Node).map(own).collect::<Option<_>>().unwrap_or_else(|| (1..=count).collect())
}
