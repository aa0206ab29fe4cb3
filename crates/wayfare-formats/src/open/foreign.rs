//! Well-known formats that wayfare does not read. Naming one is more help than a reader's complaint.

use std::path::Path;

use super::detect::is_named;
use crate::error::Error;
use crate::input::lines::{clip, lines};
use crate::input::xml::root_name;

const TO_GEOJSON: &str = "convert its lines to GeoJSON, as with GDAL's ogr2ogr or QGIS";
const FROM_OSM: &str = "convert its streets to GraphML with osmnx, or to GeoJSON with osmium";
const TO_GRAPHML: &str = "convert it to GraphML, as with networkx or Gephi";
const TO_PNG: &str = "convert it to PNG";
const TO_CSV: &str = "save it as CSV";
const TO_MODEL: &str = "export it as glTF or OBJ";
const UNPACK: &str = "unpack it, and give the map that is inside";
const ANY: &str = "give a map in a format that `wayfare info --help` lists";

/// A format's name, and what to do with a file of it.
type Foreign = (&'static str, &'static str);

/// The bytes at an offset that mark a binary format.
const SIGNATURES: &[(usize, &[u8], Foreign)] = &[
    (4, b"\x0a\x09OSMHeader", ("OpenStreetMap PBF", FROM_OSM)),
    (0, b"\xff\xe0\x04o5m2", ("OpenStreetMap o5m", FROM_OSM)),
    (0, b"\0\0\x27\x0a", ("a shapefile", TO_GEOJSON)),
    (68, b"GPKG", ("a GeoPackage", TO_GEOJSON)),
    (0, b"SQLite format 3\0", ("an SQLite database", TO_GEOJSON)),
    (0, b"fgb\x03", ("FlatGeobuf", TO_GEOJSON)),
    (0, b"PAR1\x15", ("Parquet", "convert it to CSV or GeoJSON")),
    (0, b"II*\0", ("a TIFF image", TO_PNG)),
    (0, b"MM\0*", ("a TIFF image", TO_PNG)),
    (0, b"Kaydara FBX Binary", ("an FBX model", TO_MODEL)),
    (0, b"PK\x03\x04", ("a ZIP archive", UNPACK)),
    (0, b"\x1f\x8b\x08", ("a gzip archive", UNPACK)),
];

/// The formats that are told by their names, since they have no signature or are inside an archive.
const EXTENSIONS: &[(&[&str], Foreign)] = &[
    (&["pbf"], ("OpenStreetMap PBF", FROM_OSM)),
    (&["shp", "shx", "dbf"], ("a shapefile", TO_GEOJSON)),
    (&["gpkg"], ("a GeoPackage", TO_GEOJSON)),
    (&["kmz"], ("KMZ", TO_GEOJSON)),
    (&["xls", "xlsx", "ods"], ("a spreadsheet", TO_CSV)),
    (&["gpickle", "pickle", "pkl"], ("a Python pickle", TO_GRAPHML)),
    (&["bz2", "xz", "zst", "7z"], ("a compressed archive", UNPACK)),
];

/// The outermost elements of some kinds of XML.
const ROOTS: &[(&str, Foreign)] = &[
    ("osm", ("OpenStreetMap XML", FROM_OSM)),
    ("gexf", ("GEXF", TO_GRAPHML)),
    ("kml", ("KML", TO_GEOJSON)),
    ("gpx", ("GPX", TO_GEOJSON)),
    ("FeatureCollection", ("GML (Geography Markup Language)", TO_GEOJSON)),
    ("OpenDRIVE", ("OpenDRIVE", TO_GEOJSON)),
    ("COLLADA", ("a COLLADA model", TO_MODEL)),
    ("svg", ("an SVG picture", TO_PNG)),
    ("html", ("a web page", "download the map's raw file")),
];

fn refusal((format, fix): (&str, &str)) -> Error {
    Error::bad_input(format!("this is {format}, which wayfare does not read; {fix}"))
}

/// Refuses a binary file of a foreign format.
pub fn check_bytes(bytes: &[u8], name: &Path) -> Result<(), Error> {
    let is_text = || str::from_utf8(bytes).is_ok() && !bytes.contains(&0);
    let by_name = EXTENSIONS.iter().find(|(endings, _)| is_named(name, endings));
    let by_signature = SIGNATURES
        .iter()
        .find(|(at, mark, _)| bytes.get(*at..).is_some_and(|rest| rest.starts_with(mark)));
    match by_name.map(|known| known.1).or(by_signature.map(|known| known.2)) {
        Some(format) if !is_text() => Err(refusal(format)),
        _ => Ok(()),
    }
}

/// Refuses text of a foreign format.
pub fn check_text(text: &str) -> Result<(), Error> {
    let text = text.trim();
    if let Some(root) = root_name(text) {
        let is_closed = text.strip_suffix('>').is_some_and(|rest| {
            rest.strip_suffix(&*root).is_some_and(|rest| rest.ends_with(['/', ':']))
        });
        if let Some(&(_, format)) = ROOTS.iter().find(|(name, _)| *name == root) {
            return Err(refusal(format));
        } else if is_closed || text.starts_with("<?xml") {
            return Err(refusal((&format!("XML with the root <{}>", clip(&root)), ANY)));
        }
    }
    let format = if text.starts_with('{') { of_json(text) } else { of_graph_language(text) };
    format.map_or(Ok(()), |format| Err(refusal(format)))
}

fn of_json(text: &str) -> Option<Foreign> {
    let has = |words: [&str; 2]| words.iter().all(|word| text.contains(word));
    let format = if has(["\"Topology\"", "\"arcs\""]) {
        ("TopoJSON", TO_GEOJSON)
    } else if has(["\"osm3s\"", "\"elements\""]) {
        ("the JSON of OpenStreetMap's Overpass API", FROM_OSM)
    } else if has(["\"esriGeometry", "\"features\""]) {
        ("Esri JSON", TO_GEOJSON)
    } else {
        return None;
    };
    (!text.contains("\"edges\"") && !text.contains("\"links\"")).then_some(format)
}

fn of_graph_language(text: &str) -> Option<Foreign> {
    let is_preamble = |line: &str| {
        ["#", "%", "//", "/*", "* ", "*/", "Creator", "Version"].iter().any(|s| line.starts_with(s))
    };
    let mut lines = lines(text).map(|line| line.text).take(64).filter(|line| !is_preamble(line));
    let start = [clip(lines.next()?), lines.next().map_or("", clip)].join(" ").to_lowercase();
    let start = start.strip_prefix("strict ").unwrap_or(&start);
    let (word, rest) = start.split_at(start.find([' ', '\t', '[', '{'])?);
    match word {
        "graph" if rest.trim_start().starts_with('[') => {
            Some(("GML (Graph Modelling Language)", TO_GRAPHML))
        }
        "graph" | "digraph" if text.ends_with('}') && text.contains('{') => {
            Some(("Graphviz DOT", TO_GRAPHML))
        }
        "*vertices" | "*network" => Some(("a Pajek network", TO_GRAPHML)),
        "linestring" | "multilinestring" if text.ends_with(')') => {
            Some(("well-known text (WKT)", TO_GEOJSON))
        }
        _ => None,
    }
}
