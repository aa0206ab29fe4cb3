//! Points as the page sends them: in the engine's coordinates, not those of the map's file.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wayfare::{Cell, Node};
use wayfare_formats::Map;
use wayfare_runtime::{Error, MapPoint};

/// A node, a cell or a position on a navmesh, with Y up. In JSON these have 1, 2 and 3 numbers.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(untagged)]
pub enum PagePoint {
    Node([Node; 1]),
    Cell(Cell),
    Position([f64; 3]),
}

impl PagePoint {
    pub fn of(point: MapPoint, map: &Map) -> Option<Self> {
        match (point, map) {
            (MapPoint::Node(node), _) => Some(Self::Node([node])),
            (MapPoint::Cell(cell), _) => Some(Self::Cell(cell)),
            (MapPoint::Position(at), Map::Mesh(map)) => {
                Some(Self::Position(map.mesh.up().swap_with_y(at)))
            }
            (MapPoint::Position(_) | MapPoint::Voxel(_), _) => None,
        }
    }

    /// The same point in the coordinates or ids of the map's file, as a step takes it.
    pub fn to_json(self, map: &Map) -> Result<Value, Error> {
        Ok(json!(self.on(map)?.on(map)))
    }

    /// The engine's point.
    pub fn on(self, map: &Map) -> Result<MapPoint, Error> {
        let point = match (self, map) {
            (Self::Node([node]), Map::Graph(map)) => {
                ((node as usize) < map.graph.node_count()).then_some(MapPoint::Node(node))
            }
            (Self::Cell(cell), Map::Grid(map)) => map.grid.get(cell).map(|_| MapPoint::Cell(cell)),
            // The page sees a navmesh from above, and knows a height only roughly.
            (Self::Position(at), Map::Mesh(map)) => {
                let at = map.mesh.up().swap_with_y(at);
                let floor = map.mesh.locate(at).or_else(|| map.mesh.closest(at));
                floor.map(|floor| MapPoint::Position(floor.point))
            }
            (Self::Node(_) | Self::Cell(_) | Self::Position(_), _) => None,
        };
        point.ok_or_else(|| Error::bad_input("that point is not on the map; move it"))
    }
}
