//! A place on any map.

use std::fmt;

use serde::ser::{Error as _, Serialize, Serializer};
use wayfare::{Cell, Node, Voxel};
use wayfare_formats::Map;

use super::list::{Number, Position, cell_point, spelled};

/// A place in the engine's own terms, whatever the coordinates or the ids of the map's file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapPoint {
    /// On a grid.
    Cell(Cell),
    /// Among voxels.
    Voxel(Voxel),
    /// On a graph.
    Node(Node),
    /// On a navmesh, in its own axes. On a flat one, y is 0.
    Position([f64; 3]),
}

macro_rules! from {
    ($($kind:ident: $point:ty),+) => {$(
        impl From<$point> for MapPoint {
            fn from(point: $point) -> Self {
                Self::$kind(point)
            }
        }
    )+};
}

from!(Cell: Cell, Voxel: Voxel, Node: Node, Position: [f64; 3]);

impl MapPoint {
    /// The place as a user of this map would write it, as JSON or as text.
    pub fn on(self, map: &Map) -> impl Serialize + fmt::Display + Copy {
        Named(self, map)
    }

    /// The inverse of [`Point::plain`](crate::Point::plain).
    #[inline]
    pub(crate) fn plain(self, map: &Map) -> [f64; 3] {
        match (self, map) {
            (Self::Cell(cell), Map::Grid(map)) => {
                let [x, y] = cell_point(cell, &map.axes);
                [x, y, 0.0]
            }
            (Self::Cell([x, y]), _) => [x, y, 0].map(f64::from),
            (Self::Voxel(voxel), _) => voxel.map(f64::from),
            (Self::Node(node), _) => [node.into(), 0.0, 0.0],
            (Self::Position([x, _, z]), Map::Mesh(map)) if map.mesh.is_flat() => [x, z, 0.0],
            (Self::Position(at), _) => at,
        }
    }

    /// Where it lies, seen from above. `None` for a node with no position.
    pub(crate) fn plan(self, map: &Map) -> Option<[f64; 2]> {
        match (self, map) {
            (Self::Cell(cell), Map::Grid(map)) => Some(map.axes.tile(cell).map(f64::from)),
            (Self::Voxel([x, y, _]), _) => Some([x, y].map(f64::from)),
            (Self::Node(node), Map::Graph(map)) => map.graph.position(node).map(|[x, y, _]| [x, y]),
            (Self::Position(at), Map::Mesh(map)) => {
                let [x, _, z] = map.mesh.up().swap_with_y(at);
                Some([x, z])
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
struct Named<'a>(MapPoint, &'a Map);

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(MapPoint::Cell(cell), Map::Grid(map)) => {
                cell_point(cell, &map.axes).map(Number).serialize(serializer)
            }
            Self(MapPoint::Voxel(voxel), _) => voxel.serialize(serializer),
            Self(MapPoint::Node(node), Map::Graph(map)) => map.ids.id(node).serialize(serializer),
            Self(MapPoint::Position(at), Map::Mesh(map)) => {
                Position(at, map.mesh.is_flat()).serialize(serializer)
            }
            Self(site, _) => Err(S::Error::custom(format!("{site:?} is of another kind of map"))),
        }
    }
}

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self(MapPoint::Cell(cell), Map::Grid(map)) => spelled(cell_point(cell, &map.axes)),
            Self(MapPoint::Voxel(voxel), _) => spelled(voxel.map(f64::from)),
            // Control characters in an id must not reach the terminal.
            Self(MapPoint::Node(node), Map::Graph(map)) => {
                map.ids.id(node).to_string().replace(char::is_control, " ")
            }
            Self(MapPoint::Position(at), Map::Mesh(map)) => {
                spelled(Position(at, map.mesh.is_flat()).coordinates())
            }
            Self(site, _) => format!("{site:?}"),
        })
    }
}
