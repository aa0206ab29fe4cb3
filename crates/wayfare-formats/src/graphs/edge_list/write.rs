//! Graphs as edge lists.

use wayfare::Node;

use crate::error::Error;
use crate::input::number::ShortNumber;
use crate::input::records::check_delimiter;
use crate::map::GraphMap;
use crate::map::ids::Ids;

/// Writes `source`, `target`, `weight` and, if the graph is directed, `type`, with a comma,
/// semicolon, tab or space between them. A node that has no edges gets a loop, which keeps it in the
/// graph. Positions and `h` are left out.
pub fn write(map: &GraphMap, delimiter: char) -> Result<String, Error> {
    check_delimiter(delimiter)?;
    let (graph, d) = (&map.graph, delimiter);
    let names = names(map, delimiter)?;
    let mut is_alone = vec![true; names.len()];
    for (from, to, _) in graph.edges() {
        (is_alone[from as usize], is_alone[to as usize]) = (false, false);
    }
    let loops = (0..).zip(is_alone).filter(|&(_, alone)| alone).map(|(node, _)| (node, node, 0.0));
    let [heading, kind] = match graph.is_directed() {
        true => [format!("{d}type"), format!("{d}Directed")],
        false => Default::default(),
    };
    let mut text = format!("source{d}target{d}weight{heading}\n");
    text.extend(graph.edges().chain(loops).map(|(from, to, weight)| {
        let [source, target] = [from, to].map(|node| &names[node as usize]);
        format!("{source}{d}{target}{d}{}{kind}\n", ShortNumber(weight))
    }));
    Ok(text)
}

/// Each node's id as a field.
fn names(map: &GraphMap, delimiter: char) -> Result<Vec<String>, Error> {
    let mut read_back = Ids::default();
    let name = |node: Node| {
        let id = map.ids.id(node).to_string();
        if id.trim().is_empty()
            || id.contains(['\n', '\r'])
            || read_back.add_text(id.trim()) != node
        {
            return Err(Error::bad_input(format!(
                "an edge list cannot hold the id {id:?}, or tell it from another; write node-link JSON"
            )));
        }
        let needs_quotes = id.contains([delimiter, '"', '\t']) || id.starts_with(['#', '%', '/']);
        Ok(if needs_quotes { format!("\"{}\"", id.replace('"', "\"\"")) } else { id })
    };
    (0..map.graph.node_count() as Node).map(name).collect()
}
