//! Finding the node that is nearest to some coordinates.

use std::sync::OnceLock;

use rstar::RTree;
use rstar::primitives::GeomWithData;
use wayfare::{ErrorKind, Node};

use super::GraphMap;
use super::geography::is_coordinate;
use super::globe::is_in_degrees;
use crate::error::Error;

/// A point may be this far from every node, or as far as the network is wide. One that is further has
/// its numbers in the wrong order or in another system.
const MIN_REACH: f64 = 10_000.0;

/// An index of the nodes' positions, which no edit changes. It is built on first use.
#[derive(Debug, Default)]
pub struct NodeIndex(OnceLock<RTree<GeomWithData<[f64; 3], Node>>>);

impl GraphMap {
    /// The node that is nearest to a point in the file's coordinates, where a missing z is 0. Of several,
    /// it is the first. A point that is far outside the network is an error.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn node_at(&self, at @ [x, y, _]: [f64; 3]) -> Result<Node, Error> {
        let outside = |fault: &str| {
            let form = match self.is_geographic() {
                true => "the longitude and then the latitude",
                false => "coordinates like those of its file",
            };
            let [u, v, _] = self.coordinates(0).unwrap_or_default();
            let message = format!("the point {x:?},{y:?} {fault}; give {form}, such as {u},{v}");
            Error::new(ErrorKind::OutOfBounds, message)
        };
        if self.graph.position(0).is_none() {
            return Err(Error::bad_input(
                "coordinates need a position on every node of the graph; give a node's id",
            ));
        } else if !at.into_iter().all(is_coordinate)
            || self.is_geographic() && !is_in_degrees([x, y])
        {
            return Err(outside("is out of range"));
        }
        let tree = self.index.0.get_or_init(|| {
            let placed = |node| Some(GeomWithData::new(self.graph.position(node)?, node));
            RTree::bulk_load((0..).map_while(placed).collect())
        });
        let (position, bounds) = (self.geography.placement()(at), tree.root().envelope());
        let nearest = tree.nearest_neighbors(&position).into_iter().min_by_key(|node| node.data);
        let nearest = nearest.ok_or_else(|| outside("is out of range"))?;
        let distance = self.geography.distance([position, *nearest.geom()]);
        if distance > self.geography.distance([bounds.lower(), bounds.upper()]).max(MIN_REACH) {
            return Err(outside(&match self.is_geographic() {
                true => format!("is {:.0} km from the network", distance / 1000.0),
                false => "is far from the network".to_owned(),
            }));
        }
        Ok(nearest.data)
    }
}
