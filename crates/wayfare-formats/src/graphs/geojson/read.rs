//! A street network from the lines of a GeoJSON file.

use wayfare::Node;

use super::direction::Direction;
use super::lines::{Lines, SHAPE, Street};
use crate::error::Error;
use crate::graphs::crs::Crs;
use crate::graphs::network::{Edge, Network, Places};
use crate::graphs::node_link::document::Document;
use crate::map::GraphMap;
use crate::map::ids::Ids;
use crate::options::OpenOptions;

/// Reads a network. Each distinct vertex is a node, so lines join where they share one. An edge costs its
/// length, which is in metres if the coordinates are longitude and latitude.
/// [`directed`](OpenOptions::directed) overrides the property `oneway`, and
/// [`cost_from`](OpenOptions::cost_from) names a property that is the cost of a whole feature.
pub fn read(text: &str, options: &OpenOptions) -> Result<GraphMap, Error> {
    let file = &Document::new(text, SHAPE);
    let Lines { vertices, streets, crs, polygons, directions, .. } = Lines::read(file, options)?;
    if streets.is_empty() {
        return Err(Error::bad_input(
            "this GeoJSON has no lines; give the streets as LineString or MultiLineString",
        ));
    }
    let (nodes, name) = (vertices.len() as Node, crs.as_ref().map(|(name, _)| &**name));
    let places = Places::new(vertices, name, true)
        .map_err(|error| file.at(error, crs.as_ref().map_or(file.root(), |crs| crs.1)))?;
    let mut warnings = Vec::from_iter(directions.warnings());
    if polygons > 0 {
        warnings.push(format!("{polygons} polygons are left out; only lines are streets"));
    }
    match name.map(Crs::named) {
        None if !places.is_geographic() => warnings.push(
            "the coordinates are outside the range of longitude and latitude, so they are read as planar; name a crs, or put the longitude first".into(),
        ),
        Some(Crs::WebMercator) if options.cost_from.is_none() => warnings.push(
            "lengths in Web Mercator are metres only at the equator; convert the file to EPSG:4326".into(),
        ),
        _ => {}
    }
    let edges = streets.iter().flat_map(|street| edges(street, &places)).collect();
    let is_directed = options.directed == Some(true);
    Network { ids: Ids::numbered(0, nodes), nodes, places, edges, is_directed }.into_map(warnings)
}

/// An edge for each segment. They share the street's weight in proportion to their lengths.
fn edges(street: &Street, places: &Places) -> impl Iterator<Item = Edge> {
    let Street { segments, direction, weight } = street;
    let total: f64 =
        weight.map_or(0.0, |_| segments.iter().map(|&ends| places.distance(ends)).sum());
    segments.iter().map(move |&ends @ [from, to]| Edge {
        ends: if *direction == Direction::Backward { [to, from] } else { ends },
        weight: match weight {
            Some(weight) if total > 0.0 => weight * (places.distance(ends) / total),
            Some(weight) => weight / segments.len() as f64,
            None => places.distance(ends),
        },
        is_one_way: *direction != Direction::Both,
        bends: Vec::new(),
    })
}
