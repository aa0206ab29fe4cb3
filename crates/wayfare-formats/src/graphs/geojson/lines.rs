//! Collecting the lines of a GeoJSON file, from whatever contains them.

use rustc_hash::FxHashMap;
use wayfare::Node;

use super::TYPES;
use super::direction::{Direction, Directions};
use crate::error::Error;
use crate::graphs::node_link::document::{Document, Entry, KEYED};
use crate::graphs::weight::{missing_error, read_weight};
use crate::input::lines::{clip, is_any};
use crate::map::geography::is_coordinate_pair;
use crate::options::OpenOptions;

pub const SHAPE: &str =
    r#"GeoJSON, such as {"type": "LineString", "coordinates": [[13.4, 52.5], [13.5, 52.5]]}"#;
const MAX_NESTING: usize = 16;

/// A feature, or a geometry that is in none.
pub struct Street {
    /// The ends of each straight piece of its lines.
    pub segments: Vec<[Node; 2]>,
    pub direction: Direction,
    /// The cost of all its segments together, if a property gives that.
    pub weight: Option<f64>,
}

#[derive(Default)]
pub struct Lines<'a> {
    /// The distinct vertices, in the order in which they first appear.
    pub vertices: Vec<[f64; 2]>,
    nodes: FxHashMap<[u64; 2], Node>,
    pub streets: Vec<Street>,
    /// The name of the coordinate reference system, and the member that gives it.
    pub crs: Option<(String, &'a str)>,
    pub polygons: usize,
    pub directions: Directions,
}

impl<'a> Lines<'a> {
    pub fn read(file: &'a Document, options: &OpenOptions) -> Result<Self, Error> {
        let mut reader = Reader { file, options, lines: Self::default(), segments: Vec::new() };
        // A file may be a sequence of objects, with one on each line.
        for object in file.roots() {
            reader.object(&object?, file.root(), 0)?;
            reader.end_street(None)?;
        }
        Ok(reader.lines)
    }

    fn node(&mut self, vertex: [f64; 2]) -> Node {
        // Adding 0 turns -0 into 0.
        *self.nodes.entry(vertex.map(|at| (at + 0.0).to_bits())).or_insert_with(|| {
            self.vertices.push(vertex);
            (self.vertices.len() - 1) as Node
        })
    }
}

struct Reader<'a, 'o> {
    file: &'a Document<'a>,
    options: &'o OpenOptions,
    lines: Lines<'a>,
    /// Those of the street that is being read.
    segments: Vec<[Node; 2]>,
}

impl<'a> Reader<'a, '_> {
    /// `parent` locates an object that is empty.
    fn object(&mut self, object: &Entry<'a>, parent: &'a str, depth: usize) -> Result<(), Error> {
        let (file, place) = (self.file, object.0.first().map_or(parent, |&(_, value)| value));
        let refuse = |message: String| file.at(Error::bad_input(message), place);
        if depth == MAX_NESTING {
            let message = format!("objects are nested more than {MAX_NESTING} deep; flatten them");
            return Err(refuse(message));
        }
        let required = |key: &str| {
            let lacks = || refuse(format!("this object has no {key:?}; write {SHAPE}"));
            file.get(object, &[key], KEYED)?.ok_or_else(lacks)
        };
        if let Some(crs) = self.member(object, &["crs"])? {
            self.crs(crs)?;
        }
        match required("type")?.trim_matches('"') {
            kind @ ("FeatureCollection" | "GeometryCollection") => {
                let list =
                    required(if kind == "FeatureCollection" { "features" } else { "geometries" })?;
                file.each(list, |_, item| self.object(&item, list, depth + 1))
            }
            "Feature" => {
                self.end_street(None)?;
                if let Some(geometry) = self.member(object, &["geometry"])? {
                    self.object(&file.parse(geometry)?, geometry, depth + 1)?;
                }
                self.end_street(Some((self.member(object, &["properties"])?, place)))
            }
            "LineString" => self.line(required("coordinates")?),
            "MultiLineString" => {
                let Entry(lines) = file.parse(required("coordinates")?)?;
                lines.into_iter().try_for_each(|(_, line)| self.line(line))
            }
            kind if TYPES.contains(&kind) => {
                self.lines.polygons += usize::from(kind.ends_with("Polygon"));
                Ok(())
            }
            kind => Err(refuse(format!(
                "the type cannot be {:?}; use one of {}",
                clip(kind),
                TYPES.join(", ")
            ))),
        }
    }

    /// The value of a key, unless it is null.
    fn member(&self, object: &Entry<'a>, keys: &[&str]) -> Result<Option<&'a str>, Error> {
        Ok(self.file.get(object, keys, KEYED)?.filter(|&value| value != "null"))
    }

    /// Reads the member of the 2008 specification, which GDAL still writes.
    fn crs(&mut self, member: &'a str) -> Result<(), Error> {
        let crs: serde_json::Value = self.file.parse(member)?;
        let properties = &crs["properties"];
        let code = properties["code"].as_u64().map(|code| format!("EPSG:{code}"));
        let name = crs.as_str().or(properties["name"].as_str()).map(str::to_owned).or(code);
        let fault = match (name, &self.lines.crs) {
            (Some(name), Some((earlier, _))) if name != *earlier => {
                "this crs differs from an earlier one; convert all features to one"
            }
            (Some(name), _) => {
                self.lines.crs = Some((name, member));
                return Ok(());
            }
            (None, _) => {
                r#"this crs has no name; write {"type": "name", "properties": {"name": "EPSG:4326"}}"#
            }
        };
        Err(self.file.at(Error::bad_input(fault), member))
    }

    fn line(&mut self, coordinates: &'a str) -> Result<(), Error> {
        let file = self.file;
        let refuse = |message| Err(file.at(Error::bad_input(message), coordinates));
        let points: Vec<Vec<f64>> = file.parse(coordinates)?;
        if file.written(coordinates) != coordinates {
            return refuse("this line has a coordinate that is not finite; remove that point");
        } else if points.len() == 1 {
            return refuse("this line has one point; give it two or more");
        }
        let mut previous = None;
        for point in points {
            let Some(&vertex) = point.first_chunk().filter(|&&at| is_coordinate_pair(at)) else {
                return refuse("this line has a bad point; give each an x and a y below 1e150");
            };
            let node = self.lines.node(vertex);
            let from = previous.replace(node).filter(|&from| from != node);
            self.segments.extend(from.map(|from| [from, node]));
        }
        Ok(())
    }

    /// Makes a street of the segments since the last. `feature` is its properties and its location.
    fn end_street(&mut self, feature: Option<(Option<&'a str>, &'a str)>) -> Result<(), Error> {
        if self.segments.is_empty() {
            return Ok(());
        }
        let (file, (properties, place)) = (self.file, feature.unwrap_or((None, self.file.root())));
        let properties = properties.map_or(Ok(Entry(Vec::new())), |text| file.parse(text))?;
        let bare = |value| file.written(value).trim_matches(['"', ' ']);
        let weight = self.options.cost_from.as_deref().map(|name| {
            let value = self.member(&properties, &[name])?;
            let value = value.ok_or_else(|| file.at(missing_error(name), place))?;
            read_weight(bare(value)).map_err(|error| file.at(error, value))
        });
        let weight = weight.transpose()?;
        let direction = match self.options.directed {
            Some(false) => Direction::Both,
            directed => {
                let stated = self.member(&properties, &["oneway", "one_way"])?;
                let stated = stated.and_then(|value| self.lines.directions.read(bare(value)));
                let junction = self.member(&properties, &["junction"])?.map(bare);
                let is_roundabout = junction.is_some_and(|kind| is_any(kind, &["roundabout"]));
                match (stated, directed.is_some()) {
                    (Some(Direction::Backward), _) => Direction::Backward,
                    (_, true) => Direction::Forward,
                    (None, _) if is_roundabout => Direction::Forward,
                    _ => stated.unwrap_or(Direction::Both),
                }
            }
        };
        let segments = std::mem::take(&mut self.segments);
        self.lines.streets.push(Street { segments, direction, weight });
        Ok(())
    }
}
