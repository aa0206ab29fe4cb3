//! A path as a GeoJSON feature.

use serde_json::{Map, Value, json};
use wayfare::Node;

use crate::error::Error;
use crate::map::GraphMap;

/// Writes a `Feature` whose `LineString` follows the streets of a path, or whose geometry is null if
/// the path is empty. The ids of the `path` and the `length` of the line are added to `properties`.
pub fn write_path(
    map: &GraphMap,
    path: &[Node],
    mut properties: Map<String, Value>,
) -> Result<String, Error> {
    let mut line = map.coordinates(0).and_then(|_| map.line(path)).ok_or_else(|| {
        Error::bad_input("GeoJSON needs a position on every node of the graph; give each one")
    })?;
    // A LineString has two points or more.
    if let [only] = line[..] {
        line.push(only);
    }
    if !path.is_empty() {
        let positions = map.positions_along(path).unwrap_or_default();
        let lengths = positions.windows(2).map(|ends| map.geography.distance([ends[0], ends[1]]));
        properties.insert("length".into(), lengths.fold(0.0, |sum, length| sum + length).into());
        properties
            .insert("path".into(), path.iter().map(|&node| json!(map.ids.id(node))).collect());
    }
    let dimensions = if line.iter().all(|&[.., z]| z == 0.0) { 2 } else { 3 };
    let coordinates: Value = line.iter().map(|point| &point[..dimensions]).collect();
    let geometry = match path {
        [] => "null".to_owned(),
        _ => format!(r#"{{"type":"LineString","coordinates":{coordinates}}}"#),
    };
    let crs = map.crs().map_or(String::new(), |name| {
        format!(r#""crs":{{"type":"name","properties":{{"name":{}}}}},"#, json!(name))
    });
    let properties = Value::Object(properties);
    Ok(format!(r#"{{"type":"Feature",{crs}"properties":{properties},"geometry":{geometry}}}"#))
}
