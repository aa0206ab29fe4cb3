//! Graphs as node-link JSON.

use std::fmt::Write;

use wayfare::Node;

use crate::error::Error;
use crate::input::number::ShortNumber;
use crate::map::GraphMap;

/// Writes a graph with its ids, and the `pos` and `h` of its nodes if it has them.
pub fn write(map: &GraphMap) -> Result<String, Error> {
    let graph = &map.graph;
    let nodes = || 0..graph.node_count() as Node;
    let id = |node| serde_json::to_string(&map.ids.id(node));
    let ids: Vec<String> = nodes().map(id).collect::<Result<_, _>>().map_err(|error| {
        Error::bad_input(format!("an id is not JSON: {error}; give the node another"))
    })?;
    let is_flat = nodes().filter_map(|node| graph.position(node)).all(|[.., z]| z == 0.0);
    let node = |node: Node| {
        let pos = match graph.position(node).map(|position| position.map(ShortNumber)) {
            Some([x, y, _]) if is_flat => format!(r#", "pos": [{x}, {y}]"#),
            Some([x, y, z]) => format!(r#", "pos": [{x}, {y}, {z}]"#),
            None => String::new(),
        };
        let h = graph.h(node).map(|h| format!(r#", "h": {}"#, ShortNumber(h))).unwrap_or_default();
        format!(r#"{{"id": {}{pos}{h}}}"#, ids[node as usize])
    };
    let edge = |(from, to, weight): (Node, Node, f64)| {
        let [source, target] = [from, to].map(|node| &ids[node as usize]);
        format!(r#"{{"source": {source}, "target": {target}, "weight": {}}}"#, ShortNumber(weight))
    };
    let mut text =
        format!(r#"{{"directed": {}, "multigraph": false, "graph": {{}}"#, graph.is_directed());
    push_list(&mut text, "nodes", nodes().map(node));
    push_list(&mut text, "edges", graph.edges().map(edge));
    Ok(text + "}\n")
}

fn push_list(text: &mut String, key: &str, items: impl Iterator<Item = String>) {
    // Writing to a string cannot fail.
    let _ = write!(text, ",\n\"{key}\": [");
    for (index, item) in items.enumerate() {
        text.extend([if index == 0 { "\n  " } else { ",\n  " }, &item]);
    }
    text.push_str("\n]");
}
