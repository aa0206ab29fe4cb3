//! Reading the option `arc_overlay`.

use serde_json::Value;
use wayfare::{ErrorKind, Node, QueryOption};
use wayfare_formats::Map;

use super::costs::amount;
use crate::{Error, Point};

/// The ends of an arc as the user gave them, and its extra cost.
pub(crate) type ArcCost = ([Point; 2], f64);

fn extra_cost(value: &Value) -> Option<f64> {
    amount(value).filter(|&cost| cost >= 0.0)
}

/// Reads `[{"from": "A", "to": "B", "cost": 5}, ...]`.
pub(super) fn read_arcs(value: &Value) -> Result<Vec<ArcCost>, Error> {
    let entry = |entry: &Value| {
        let [from, to] = ["from", "to"].map(|end| entry.get(end).cloned().map(Point::from));
        let has_other_keys = entry.as_object()?.len() > 3;
        Some(([from?, to?], extra_cost(&entry["cost"])?)).filter(|_| !has_other_keys)
    };
    value.as_array().and_then(|entries| entries.iter().map(entry).collect()).ok_or_else(|| {
        let message = r#"arc_overlay is a list such as [{"from": "A", "to": "B", "cost": 5}, {"from": "B", "to": "C", "cost": "blocked"}], with costs of 0 or more"#;
        Error::new(ErrorKind::InvalidOption, message)
    })
}

/// Reads the same as the text `A:B=5,B:C=blocked`.
#[cfg_attr(target_family = "wasm", inline(never))]
pub(super) fn parse_arcs(text: &str) -> Result<Vec<ArcCost>, Error> {
    let entry = |entry: &str| {
        let (ends, cost) = entry.rsplit_once('=')?;
        let (from, to) = ends.split_once(':')?;
        Some(([from, to].map(|id| Point::from(id.trim())), extra_cost(&cost.into())?))
    };
    let advice = "give two ids and a cost of 0 or more, as in A:B=5 or A:B=blocked";
    let read = |text: &str| {
        entry(text).ok_or_else(|| QueryOption::ArcOverlay.invalid(Value::from(text), advice).into())
    };
    text.split(',').map(read).collect()
}

/// Finds the arcs on a map. One that it lacks is an error.
#[cfg_attr(target_family = "wasm", inline(never))]
pub(super) fn place_arcs(arcs: &[ArcCost], map: &Map) -> Result<Vec<([Node; 2], f64)>, Error> {
    // The engine refuses the option on any other map, and says why.
    let Map::Graph(map) = map else { return Ok(vec![([0; 2], 0.0)]) };
    let place = |([from, to], cost): &ArcCost| {
        let ends @ [from, to] = [from.node(map)?, to.node(map)?];
        if map.graph.weight(from, to).is_some() {
            return Ok((ends, *cost));
        }
        let [from, to] = ends.map(|node| match (node as usize) < map.graph.node_count() {
            true => map.ids.id(node).to_string(),
            false => node.to_string(),
        });
        let message = format!(
            "the graph has no arc from {from} to {to}; check its direction, or leave it out"
        );
        Err(Error::new(ErrorKind::InvalidOption, message))
    };
    let placed: Result<_, Error> = arcs.iter().map(place).collect();
    placed.map_err(|error| Error::new(error.kind(), format!("arc_overlay: {error}")))
}
