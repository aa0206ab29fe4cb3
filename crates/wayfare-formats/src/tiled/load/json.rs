//! Reading a JSON file as the elements of its XML twin.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::element::Element;
use super::members;
use super::place::{File, quoted};
use crate::error::Error;
use crate::tiled::limits::{Budget, MAX_NESTING, too_deep};

/// What kind of Tiled file an object is, by its outermost keys. It need not be whole.
pub fn root(text: &str) -> Option<&'static str> {
    const FOREIGN: [&str; 7] =
        ["__header__", "defs", "asset", "directed", "nodes", "edges", "links"];
    const SIGNS: [(&str, &[&str]); 4] = [
        ("map", &["orientation", "infinite", "compressionlevel", "tilesets"]),
        ("tileset", &["tilewidth", "tileheight", "tilecount"]),
        ("template", &["object"]),
        ("world", &["maps", "patterns"]),
    ];
    let (mut seen, mut is_foreign) = ([false; SIGNS.len()], false);
    let _ = members::each(text, |key, _| {
        for (seen, (_, signs)) in seen.iter_mut().zip(SIGNS) {
            *seen |= signs.contains(&&*key);
        }
        is_foreign = FOREIGN.contains(&&*key);
        !is_foreign
    });
    seen.iter().position(|&seen| seen && !is_foreign).map(|kind| SIGNS[kind].0)
}

pub fn parse<'a>(
    file: &'a File,
    root: &'static str,
    elements: &mut Budget,
) -> Result<Element<'a>, Error> {
    Twin { file, elements }.element(root, whole(file)?, 0)
}

/// Checks the syntax.
pub fn whole(file: &File) -> Result<&str, Error> {
    let whole = crate::json::parse(&file.text, "JSON as Tiled saves it");
    whole.map(RawValue::get).map_err(|error| file.name_in(error))
}

/// The keys that do not stand for an attribute of the same name.
const PARTS: &[&str] = &[
    "type",
    "layers",
    "tilesets",
    "tileset",
    "tiles",
    "tileproperties",
    "tileoffset",
    "grid",
    "imagewidth",
    "imageheight",
    "objectgroup",
    "objects",
    "object",
    "properties",
    "data",
    "chunks",
    "encoding",
    "compression",
    "ellipse",
    "capsule",
    "point",
    "polygon",
    "polyline",
    "text",
];

struct Twin<'a, 'b> {
    file: &'a File,
    elements: &'b mut Budget,
}

impl<'a> Twin<'a, '_> {
    fn element(
        &mut self,
        name: &'static str,
        json: &'a str,
        depth: usize,
    ) -> Result<Element<'a>, Error> {
        self.unfinished(name, json, depth)?.complete(self.file)
    }

    fn unfinished(
        &mut self,
        name: &'static str,
        json: &'a str,
        depth: usize,
    ) -> Result<Element<'a>, Error> {
        if depth >= MAX_NESTING {
            return Err(self.file.blame(self.offset(json), too_deep()));
        }
        let mut element = self.start(name, json)?;
        let mut parts = BTreeMap::new();
        self.each(json, "{", |twin, key, value| {
            if value == "null" {
                return Ok(());
            } else if element.takes(&key) {
                return twin.read(&mut element, &key, value);
            }
            parts.extend(PARTS.iter().find(|part| **part == key).map(|&part| (part, value)));
            Ok(())
        })?;
        if name == "layer" {
            element.name = self.layer_kind(json, parts.get("type").copied())?;
        }
        match element.name {
            "layer" => element.children.push(self.data(json, &parts)?),
            "chunk" => element.text = self.tile_data(parts.get("data").copied())?,
            "tileset" => element.children = self.tiles(&parts, depth)?,
            "tile" if parts.contains_key("imagewidth") => {
                let keys = [("width", "imagewidth"), ("height", "imageheight")];
                element.children.push(self.gathered("image", json, &parts, keys)?);
            }
            _ => {}
        }
        for (key, value) in parts {
            self.add_part(&mut element, key, value, depth + 1)?;
        }
        Ok(element)
    }

    fn add_part(
        &mut self,
        parent: &mut Element<'a>,
        key: &'static str,
        json: &'a str,
        depth: usize,
    ) -> Result<(), Error> {
        let mut list = |name| {
            self.each(json, "[", |twin, _, item| {
                parent.children.push(twin.element(name, item, depth)?);
                Ok(())
            })
        };
        let child = match (parent.name, key) {
            ("map" | "group", "layers") => return list("layer"),
            ("map", "tilesets") => return list("tileset"),
            ("objectgroup", "objects") => return list("object"),
            ("tileset", "tileoffset" | "grid")
            | ("template", "tileset" | "object")
            | ("tile", "objectgroup") => self.element(key, json, depth)?,
            ("layer" | "objectgroup" | "group" | "tile" | "object", "properties") => {
                self.properties(json)?
            }
            ("object", "polygon" | "polyline") => self.points(key, json)?,
            ("object", "ellipse" | "capsule" | "point" | "text") if json != "false" => {
                self.start(key, json)?
            }
            _ => return Ok(()),
        };
        parent.children.push(child);
        Ok(())
    }

    fn layer_kind(&self, layer: &'a str, kind: Option<&'a str>) -> Result<&'static str, Error> {
        match &*self.scalar(kind.unwrap_or_default())? {
            "tilelayer" => Ok("layer"),
            "objectgroup" => Ok("objectgroup"),
            "imagelayer" => Ok("imagelayer"),
            "group" => Ok("group"),
            other => {
                let message = format!(
                    "a layer's type cannot be {}; use tilelayer, objectgroup, imagelayer or group",
                    quoted(other)
                );
                Err(self.file.blame(self.offset(kind.unwrap_or(layer)), Error::bad_input(message)))
            }
        }
    }

    fn data(&mut self, layer: &'a str, parts: &Parts<'a>) -> Result<Element<'a>, Error> {
        let keys = [("encoding", "encoding"), ("compression", "compression")];
        let mut data = self.gathered("data", layer, parts, keys)?;
        data.text = self.tile_data(parts.get("data").copied())?;
        self.each(parts.get("chunks").unwrap_or(&"[]"), "[", |twin, _, chunk| {
            data.children.push(twin.element("chunk", chunk, 0)?);
            Ok(())
        })?;
        Ok(data)
    }

    /// The inside of an array is CSV as it stands.
    fn tile_data(&self, json: Option<&'a str>) -> Result<Cow<'a, str>, Error> {
        let json = json.unwrap_or_default();
        let items = json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        items.map_or_else(|| self.scalar(json), |items| Ok(items.into()))
    }

    /// Before Tiled 1.2, tiles and their properties were two objects with ids for keys.
    fn tiles(&mut self, parts: &Parts<'a>, depth: usize) -> Result<Vec<Element<'a>>, Error> {
        let mut tiles = BTreeMap::new();
        for part in ["tiles", "tileproperties"] {
            self.each(parts.get(part).unwrap_or(&"[]"), "[{", |twin, id, json| {
                let mut tile = match part {
                    "tiles" => twin.unfinished("tile", json, depth + 1)?,
                    _ => twin.start("tile", json)?,
                };
                if !id.is_empty() && tile.number("id").is_none() {
                    tile.read("id", id.into(), twin.file)?;
                }
                let tile = tile.complete(twin.file)?;
                let tile = tiles.entry(tile.number("id").map(|id| id as u32)).or_insert(tile);
                if part == "tileproperties" {
                    tile.children.push(twin.properties(json)?);
                }
                Ok(())
            })?;
        }
        Ok(tiles.into_values().collect())
    }

    /// Before Tiled 1.2, properties were an object with names for keys.
    fn properties(&mut self, json: &'a str) -> Result<Element<'a>, Error> {
        let mut properties = self.start("properties", json)?;
        self.each(json, "[{", |twin, name, value| {
            properties.children.push(if json.starts_with('[') {
                twin.element("property", value, 0)?
            } else {
                let mut property = twin.start("property", value)?;
                property.set("name", name);
                twin.read(&mut property, "value", value)?;
                property
            });
            Ok(())
        })?;
        Ok(properties)
    }

    fn points(&mut self, name: &'static str, json: &'a str) -> Result<Element<'a>, Error> {
        let mut points = String::new();
        self.each(json, "[", |twin, _, point| {
            let mut pair = ["".into(), "".into()];
            twin.each(point, "{", |twin, key, value| {
                if let Some(axis) = ["x", "y"].iter().position(|axis| *axis == key) {
                    pair[axis] = twin.scalar(value)?;
                }
                Ok(())
            })?;
            points.extend([pair[0].trim(), ",", pair[1].trim(), " "]);
            Ok(())
        })?;
        let mut element = self.start(name, json)?;
        element.read("points", points.into(), self.file)?;
        Ok(element)
    }

    /// An element whose attributes JSON keeps in the parent, each under another key.
    fn gathered(
        &mut self,
        name: &'static str,
        parent: &'a str,
        parts: &Parts<'a>,
        keys: [(&str, &str); 2],
    ) -> Result<Element<'a>, Error> {
        let mut element = self.start(name, parent)?;
        for (attribute, key) in keys {
            if let Some(value) = parts.get(key) {
                self.read(&mut element, attribute, value)?;
            }
        }
        Ok(element)
    }

    fn start(&mut self, name: &'static str, json: &str) -> Result<Element<'a>, Error> {
        let offset = self.offset(json);
        self.elements.spend(1).map_err(|error| self.file.blame(offset, error))?;
        Ok(Element::new(name, offset))
    }

    fn read(&self, element: &mut Element<'a>, key: &str, json: &'a str) -> Result<(), Error> {
        element.read(key, self.scalar(json)?, self.file)
    }

    /// The contents of a string, or any other value as it is written.
    fn scalar(&self, json: &'a str) -> Result<Cow<'a, str>, Error> {
        match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inside) if inside.contains('\\') => serde_json::from_str::<String>(json)
                .map(Cow::from)
                .map_err(|_| self.file.fault(self.offset(json), "this string has a broken escape")),
            inside => Ok(inside.unwrap_or(json).into()),
        }
    }

    /// Visits the members of a value that must start with one of the `brackets`.
    fn each(
        &mut self,
        json: &'a str,
        brackets: &str,
        mut visit: impl FnMut(&mut Self, String, &'a str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !json.starts_with(|first| brackets.contains(first)) {
            let wanted = if brackets == "{" { "an object" } else { "an array" };
            return Err(self
                .file
                .fault(self.offset(json), format_args!("{wanted} should be here")));
        }
        let mut outcome = Ok(());
        let walk = members::each(json, |key, value| {
            outcome = visit(self, key, value);
            outcome.is_ok()
        });
        outcome?;
        walk.map_err(|_| self.file.fault(self.offset(json), "a key here has a broken escape"))
    }

    fn offset(&self, json: &str) -> usize {
        self.file.offset(json).unwrap_or_default()
    }
}

type Parts<'a> = BTreeMap<&'static str, &'a str>;
