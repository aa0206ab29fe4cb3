//! The answer to a query on a graph, as GeoJSON.

use serde_json::json;
use wayfare_formats::{Map, geojson};

use crate::{Error, MapPoint, Reply};

impl Reply<'_> {
    /// A `Feature` that follows the path along the streets. Its properties are the reply's JSON, and
    /// the `length` of the line.
    pub fn geojson(&self, map: &Map) -> Result<String, Error> {
        let Map::Graph(map) = map else { return Err(not_a_graph()) };
        let node = |point| if let MapPoint::Node(node) = point { Some(node) } else { None };
        let path = Vec::from_iter(self.points().into_iter().filter_map(node));
        geojson::write_path(map, &path, json!(self).as_object().cloned().unwrap_or_default())
    }
}

pub fn not_a_graph() -> Error {
    Error::bad_input("GeoJSON is for a path on a graph; on this map, use the path's own points")
}
