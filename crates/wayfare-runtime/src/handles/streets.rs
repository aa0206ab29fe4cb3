//! From coordinates to the nodes of a graph, and from its paths back to coordinates.

use wayfare::Node;
use wayfare_formats::{Map, geojson};

use super::map::no_nodes;
use super::{MapHandle, Xyz};
use crate::{Error, Point};

impl MapHandle {
    /// The number of the node that is nearest to a point in the coordinates of the graph's file.
    pub fn node_at(&self, at: Xyz) -> Result<Node, Error> {
        let Map::Graph(map) = &*self.map()? else { return Err(no_nodes()) };
        map.node_at(at)
    }

    /// A path of nodes as a GeoJSON feature, which follows the bends of the streets.
    pub fn geojson(&self, path: &[Xyz]) -> Result<String, Error> {
        let Map::Graph(map) = &*self.map()? else {
            return Err(crate::query::geojson::not_a_graph());
        };
        let node = |&point| self.existing(Point::plain(point).node(map)?);
        let nodes = path.iter().map(node).collect::<Result<Vec<_>, _>>()?;
        geojson::write_path(map, &nodes, Default::default())
    }
}
