//! A place as the page names it, whatever the coordinates or the ids of the map's file.

use serde::Deserialize;
use serde_json::{Value, json};
use wayfare::{Cell, Node};
use wayfare_api::{Error, Site};
use wayfare_formats::Map;

/// A node, a cell or a point of a navmesh, told apart by the count of numbers.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
pub enum Place {
    Node([Node; 1]),
    Cell(Cell),
    Position([f64; 3]),
}

impl Place {
    /// The point that a step would give for it.
    pub fn on(self, map: &Map) -> Result<Value, Error> {
        let site = match (self, map) {
            (Self::Node([node]), Map::Graph(map)) => {
                ((node as usize) < map.graph.node_count()).then_some(Site::Node(node))
            }
            (Self::Cell(cell), Map::Grid(map)) => map.grid.get(cell).map(|_| Site::Cell(cell)),
            // The page sees a navmesh from above, and knows a height only roughly.
            (Self::Position(at), Map::Mesh(map)) => {
                let floor = map.mesh.locate(at).or_else(|| map.mesh.closest(at));
                floor.map(|floor| Site::Position(floor.point))
            }
            _ => None,
        };
        let site = site.ok_or_else(|| Error::bad_input("that place is not on the map; move it"))?;
        Ok(json!(site.on(map)))
    }
}
