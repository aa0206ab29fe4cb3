//! GeoJSON: lines as a street network, and a path as a feature.
//!
//! ```
//! use wayfare_formats::geojson;
//!
//! let text = r#"{"type": "LineString", "coordinates": [[10, 50], [10, 50.001], [10.001, 50.001]]}"#;
//! let map = geojson::read(text, &Default::default())?;
//! let answer = map.graph.path(map.node_at([10.0, 49.9999, 0.0])?, 2)?;
//! assert_eq!(answer.cost().map(f64::round), Some(183.0));
//! let feature = geojson::write_path(&map, answer.path().unwrap(), Default::default())?;
//! assert!(feature.contains("[[10.0,50.0],[10.0,50.001],[10.001,50.001]]"));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod direction;
mod lines;
mod read;
mod write;

pub use read::read;
pub use write::write_path;

const TYPES: [&str; 9] = [
    "FeatureCollection",
    "Feature",
    "GeometryCollection",
    "LineString",
    "MultiLineString",
    "Point",
    "MultiPoint",
    "Polygon",
    "MultiPolygon",
];

/// Goes by the outermost `type`, since other JSON may have GeoJSON inside it.
pub(crate) fn recognizes(text: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct Head {
        r#type: Option<String>,
    }
    let has = |word| text.contains(word);
    text.trim_start().starts_with('{')
        && (has("\"coordinates\"") || has("\"features\""))
        && match serde_json::Deserializer::from_str(text).into_iter::<Head>().next() {
            Some(Ok(head)) => head.r#type.is_some_and(|name| TYPES.contains(&&*name)),
            _ => has("\"FeatureCollection\"") || has("LineString\"") && !has("\"nodes\""),
        }
}
