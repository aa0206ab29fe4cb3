//! Converts a JSON file to the elements of the equivalent XML file.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::element::Element;
use super::location::{File, quoted};
use super::{keys, members};
use crate::error::Error;
use crate::grids::tiled::limits::{Budget, MAX_NESTING, too_deep};

/// The kind of Tiled file, judged by the top-level keys. The text may be incomplete.
pub fn root(text: &str) -> Option<&'static str> {
    const FOREIGN: [&str; 7] =
        ["__header__", "defs", "asset", "directed", "nodes", "edges", "links"];
    const KEYS_BY_KIND: [(&str, &[&str]); 4] = [
        ("map", &["orientation", "infinite", "compressionlevel", "tilesets"]),
        ("tileset", &["tilewidth", "tileheight", "tilecount"]),
        ("template", &["object"]),
        ("world", &["maps", "patterns"]),
    ];
    let (mut seen, mut is_foreign) = ([false; KEYS_BY_KIND.len()], false);
    let _ = members::each(text, &mut |key, _| {
        for (seen, (_, keys)) in seen.iter_mut().zip(KEYS_BY_KIND) {
            *seen |= keys.contains(&&*key);
        }
        is_foreign = FOREIGN.contains(&&*key);
        !is_foreign
    });
    seen.iter().position(|&seen| seen && !is_foreign).map(|kind| KEYS_BY_KIND[kind].0)
}

pub fn parse<'a>(
    file: &'a File,
    root: &'static str,
    elements: &mut Budget,
) -> Result<Element<'a>, Error> {
    let json = whole(file)?;
    keys::check_unique(file)?;
    Converter { file, elements }.element(root, json, 0)
}

/// Checks the syntax.
pub fn whole(file: &File) -> Result<&str, Error> {
    let whole = crate::input::json::parse(&file.text, "JSON as Tiled saves it");
    whole.map(RawValue::get).map_err(|error| file.add_path(error))
}

/// The keys that need special handling, because they are not an XML attribute of the same name.
const SPECIAL_KEYS: &[&str] = &[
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

struct Converter<'a, 'b> {
    file: &'a File,
    elements: &'b mut Budget,
}

impl<'a> Converter<'a, '_> {
    fn element(
        &mut self,
        name: &'static str,
        json: &'a str,
        depth: usize,
    ) -> Result<Element<'a>, Error> {
        self.unchecked_element(name, json, depth)?.complete(self.file)
    }

    fn unchecked_element(
        &mut self,
        name: &'static str,
        json: &'a str,
        depth: usize,
    ) -> Result<Element<'a>, Error> {
        if depth >= MAX_NESTING {
            return Err(self.file.locate(self.offset(json), too_deep()));
        }
        let mut element = self.start(name, json)?;
        let mut parts = BTreeMap::new();
        self.each(json, "{", &mut |this, key, value| {
            // In JSON, a layer's `type` is its kind and never its class.
            let is_kind = key == "type" && matches!(name, "layer" | "objectgroup");
            if value == "null" {
                return Ok(());
            } else if name == "property" && key == "value" {
                return this.property_value(&mut element, value, depth);
            } else if element.takes(&key) && !is_kind {
                return this.read(&mut element, &key, value);
            }
            parts.extend(SPECIAL_KEYS.iter().find(|part| **part == key).map(|&part| (part, value)));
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
                element.children.push(self.element_from_parent("image", json, &parts, keys)?);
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
            self.each(json, "[", &mut |this, _, item| {
                parent.children.push(this.element(name, item, depth)?);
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
            ("layer" | "objectgroup" | "group" | "tileset" | "tile" | "object", "properties") => {
                self.properties(json, 0)?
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
                Err(self.file.locate(self.offset(kind.unwrap_or(layer)), Error::bad_input(message)))
            }
        }
    }

    fn data(&mut self, layer: &'a str, parts: &Parts<'a>) -> Result<Element<'a>, Error> {
        let keys = [("encoding", "encoding"), ("compression", "compression")];
        let mut data = self.element_from_parent("data", layer, parts, keys)?;
        data.text = self.tile_data(parts.get("data").copied())?;
        self.each(parts.get("chunks").unwrap_or(&"[]"), "[", &mut |this, _, chunk| {
            data.children.push(this.element("chunk", chunk, 0)?);
            Ok(())
        })?;
        Ok(data)
    }

    /// The text between the brackets of an array is already CSV.
    fn tile_data(&self, json: Option<&'a str>) -> Result<Cow<'a, str>, Error> {
        let json = json.unwrap_or_default();
        let items = json.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        items.map_or_else(|| self.scalar(json), |items| Ok(items.into()))
    }

    /// Before Tiled 1.2, tiles and their properties were two objects with ids for keys.
    fn tiles(&mut self, parts: &Parts<'a>, depth: usize) -> Result<Vec<Element<'a>>, Error> {
        let mut tiles = BTreeMap::new();
        for part in ["tiles", "tileproperties"] {
            self.each(parts.get(part).unwrap_or(&"[]"), "[{", &mut |this, id, json| {
                let mut tile = match part {
                    "tiles" => this.unchecked_element("tile", json, depth + 1)?,
                    _ => this.start("tile", json)?,
                };
                if !id.is_empty() && tile.number("id").is_none() {
                    tile.read("id", id.into(), this.file)?;
                }
                let tile = tile.complete(this.file)?;
                let id = tile.number("id").unwrap_or_default() as u32;
                if part == "tiles" && tiles.contains_key(&id) {
                    return Err(this
                        .file
                        .malformed(tile.offset, format_args!("the tile {id} is given twice")));
                }
                let tile = tiles.entry(id).or_insert(tile);
                if part == "tileproperties" {
                    tile.children.push(this.properties(json, 0)?);
                }
                Ok(())
            })?;
        }
        Ok(tiles.into_values().collect())
    }

    /// A list of properties, or an object with names for keys. The latter holds the members of a
    /// class property and, before Tiled 1.2, all properties.
    fn properties(&mut self, json: &'a str, depth: usize) -> Result<Element<'a>, Error> {
        let mut properties = self.start("properties", json)?;
        self.each(json, "[{", &mut |this, name, value| {
            if json.starts_with('[') {
                properties.children.push(this.element("property", value, depth)?);
            } else if value != "null" {
                let mut property = this.start("property", value)?;
                property.set("name", name);
                this.property_value(&mut property, value, depth)?;
                properties.children.push(property);
            }
            Ok(())
        })?;
        Ok(properties)
    }

    fn property_value(
        &mut self,
        property: &mut Element<'a>,
        json: &'a str,
        depth: usize,
    ) -> Result<(), Error> {
        if !json.starts_with('{') {
            return self.read(property, "value", json);
        } else if depth >= MAX_NESTING {
            return Err(self.file.locate(self.offset(json), too_deep()));
        }
        property.children.push(self.properties(json, depth + 2)?);
        Ok(())
    }

    fn points(&mut self, name: &'static str, json: &'a str) -> Result<Element<'a>, Error> {
        let mut points = String::new();
        self.each(json, "[", &mut |this, _, point| {
            let mut pair = ["".into(), "".into()];
            this.each(point, "{", &mut |this, key, value| {
                if let Some(axis) = ["x", "y"].iter().position(|axis| *axis == key) {
                    pair[axis] = this.scalar(value)?;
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

    /// Builds an element whose attributes are stored in the JSON parent. `keys` pairs each
    /// attribute with its JSON key.
    fn element_from_parent(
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
        self.elements.spend(1).map_err(|error| self.file.locate(offset, error))?;
        Ok(Element::new(name, offset))
    }

    fn read(&self, element: &mut Element<'a>, key: &str, json: &'a str) -> Result<(), Error> {
        element.read(key, self.scalar(json)?, self.file)
    }

    /// The contents of a string, or any other value as it is written.
    fn scalar(&self, json: &'a str) -> Result<Cow<'a, str>, Error> {
        match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inside) if inside.contains('\\') => {
                serde_json::from_str::<String>(json).map(Cow::from).map_err(|_| {
                    self.file.malformed(self.offset(json), "this string has a broken escape")
                })
            }
            inside => Ok(inside.unwrap_or(json).into()),
        }
    }

    /// Visits the members of a value that must start with one of the `brackets`.
    fn each(
        &mut self,
        json: &'a str,
        brackets: &str,
        visit: &mut dyn FnMut(&mut Self, String, &'a str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !json.starts_with(|first| brackets.contains(first)) {
            let wanted = if brackets == "{" { "an object" } else { "an array" };
            return Err(self
                .file
                .malformed(self.offset(json), format_args!("{wanted} should be here")));
        }
        let mut outcome = Ok(());
        let walk = members::each(json, &mut |key, value| {
            outcome = visit(self, key, value);
            outcome.is_ok()
        });
        outcome?;
        walk.map_err(|_| self.file.malformed(self.offset(json), "a key here has a broken escape"))
    }

    fn offset(&self, json: &str) -> usize {
        self.file.offset(json).unwrap_or_default()
    }
}

type Parts<'a> = BTreeMap<&'static str, &'a str>;
