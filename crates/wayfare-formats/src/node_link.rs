//! Node-link JSON, as networkx writes it.
//!
//! ```
//! use wayfare_formats::{Id, node_link};
//!
//! let map = node_link::read(r#"{"edges": [{"source": "a", "target": "b", "weight": 2}]}"#)?;
//! let [a, b] = ["a", "b"].map(|id| map.ids.node(&Id::Text(id.into())));
//! assert_eq!(map.graph.path(b?, a?)?.cost(), Some(2.0));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use wayfare::{ErrorKind, GraphBuilder};

use crate::error::Error;
use crate::ids::{Id, Ids};
use crate::json;
use crate::map::GraphMap;

const SHAPE: &str = r#"a graph as {"directed": true, "nodes": [{"id": "a"}, {"id": "b"}], "edges": [{"source": "a", "target": "b", "weight": 1}]}"#;

#[derive(Deserialize)]
struct File {
    #[serde(default, alias = "Directed", alias = "DIRECTED")]
    directed: bool,
    #[serde(default, alias = "Nodes", alias = "NODES")]
    nodes: Vec<NodeEntry>,
    #[serde(alias = "links", alias = "Edges", alias = "EDGES", alias = "Links", alias = "LINKS")]
    edges: Vec<EdgeEntry>,
}

#[derive(Deserialize)]
struct NodeEntry {
    #[serde(alias = "Id", alias = "ID")]
    id: Value,
    #[serde(alias = "Pos", alias = "POS")]
    pos: Option<Vec<Value>>,
    #[serde(alias = "H")]
    h: Option<Value>,
}

#[derive(Deserialize)]
struct EdgeEntry {
    #[serde(alias = "Source", alias = "SOURCE")]
    source: Value,
    #[serde(alias = "Target", alias = "TARGET")]
    target: Value,
    /// Null is not missing: JavaScript writes it for NaN and for infinity.
    #[serde(default = "one", alias = "Weight", alias = "WEIGHT")]
    weight: Value,
}

fn one() -> Value {
    Value::from(1)
}

/// Reads a graph. It is undirected unless it says otherwise, and a missing weight is 1. If it lists
/// nodes, its edges may name only those.
pub fn read(text: &str) -> Result<GraphMap, Error> {
    let file: File = json::parse(text, SHAPE)?;
    let mut builder =
        if file.directed { GraphBuilder::directed() } else { GraphBuilder::undirected() };
    let mut ids = Ids::default();
    for (index, entry) in file.nodes.iter().enumerate() {
        let mut add = || -> Result<(), Error> {
            let node = ids.add(Id::from(&entry.id));
            if node as usize != index {
                return Err(Error::bad_input("an earlier node has this id; give each its own"));
            }
            builder.node(node)?;
            if let Some(pos) = &entry.pos {
                let pos: Result<Vec<f64>, _> =
                    pos.iter().map(|x| number(x, "pos", ErrorKind::BadInput)).collect();
                builder.position(node, &pos?)?;
            }
            if let Some(h) = &entry.h {
                builder.h(node, number(h, "h", ErrorKind::InvalidCost)?)?;
            }
            Ok(())
        };
        add().map_err(|error| within(&error, format!("nodes[{index}] ({})", entry.id)))?;
    }
    for (index, entry) in file.edges.iter().enumerate() {
        let mut add = || -> Result<(), Error> {
            let mut end = |id| {
                if file.nodes.is_empty() {
                    Ok(ids.add(Id::from(id)))
                } else {
                    ids.node(&Id::from(id))
                }
            };
            let (from, to) = (end(&entry.source)?, end(&entry.target)?);
            builder.edge(from, to, number(&entry.weight, "weight", ErrorKind::InvalidCost)?)?;
            Ok(())
        };
        add().map_err(|error| {
            within(&error, format!("edges[{index}] ({} to {})", entry.source, entry.target))
        })?;
    }
    if file.nodes.is_empty() && file.edges.is_empty() {
        return Err(Error::bad_input(format!("the graph has no nodes; write {SHAPE}")));
    }
    Ok(GraphMap {
        graph: builder.build(),
        ids: Arc::new(ids),
        warnings: Vec::new(),
        set_aside: Vec::new(),
    })
}

fn within(error: &Error, entry: String) -> Error {
    Error::new(error.kind(), format!("{entry}: {error}"))
}

/// A number, quoted or not.
fn number(value: &Value, what: &str, kind: ErrorKind) -> Result<f64, Error> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.ok_or_else(|| Error::new(kind, format!("{what} cannot be {value}; use a number")))
}

impl From<&Value> for Id {
    fn from(value: &Value) -> Self {
        let whole = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
        match (value, value.as_i64().or(whole.map(|number| number as i64))) {
            (_, Some(number)) => Self::Integer(number),
            (Value::String(text), _) => Self::Text(text.clone()),
            _ => Self::Json(value.to_string()),
        }
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Integer(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Json(json) => serde_json::from_str::<Value>(json)
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}
