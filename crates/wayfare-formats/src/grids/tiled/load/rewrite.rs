//! Rewrites a file's elements so that the `tiled` crate reads them safely. What the crate cannot
//! hold goes to the side tables.

use std::collections::HashSet;
use std::rc::Rc;

use super::data::{self, ID_BITS, THIRD_TURN};
use super::element::Element;
use super::location::{File, Location, RESAVE, quoted};
use super::side_tables::{Origin, Property, TilesetInfo, add};
use super::{Link, Loader};
use crate::error::Error;
use crate::grids::builder::check_size;

pub struct Rewriter<'a> {
    loader: &'a mut Loader,
    file: &'a Rc<File>,
    /// The size of the map.
    size: [f64; 2],
    is_infinite: bool,
    /// The lowest id that has a tileset.
    first_gid: Option<u32>,
    is_template: bool,
}

pub fn rewrite(root: &mut Element, file: &Rc<File>, loader: &mut Loader) -> Result<(), Error> {
    root.children.sort_by_key(|child| (child.name != "tileset", first_gid(child)));
    let mut rewriter = Rewriter {
        loader,
        file,
        size: ["width", "height"].map(|key| root.number(key).unwrap_or(0.0)),
        is_infinite: root.number("infinite") == Some(1.0),
        first_gid: root.children.first().and_then(first_gid),
        is_template: root.name == "template",
    };
    if root.name == "tileset" {
        root.remove("source");
    }
    rewriter.element(root)
}

fn first_gid(element: &Element) -> Option<u32> {
    (element.name == "tileset").then(|| element.number("firstgid").map_or(1, |gid| gid as u32))
}

impl Rewriter<'_> {
    fn element(&mut self, element: &mut Element) -> Result<(), Error> {
        let location = Location { file: self.file.clone(), offset: element.offset };
        let locate = |error| location.locate(error);
        if matches!(element.name, "layer" | "imagelayer" | "group") {
            self.loader.layers.spend(1).map_err(locate)?;
        }
        // Tiled 1.9 writes `class` where other versions write `type`. The crate lets a template's
        // class override an object's `class`, but not its `type`.
        let class = ["class", "type"]
            .iter()
            .find_map(|key| element.word(key).filter(|class| !class.is_empty()))
            .map(str::to_owned);
        element.remove("class");
        element.remove("type");
        if let Some(class) = class {
            element.set("type", &class);
            self.loader.tables.classes.insert(class);
        }
        match element.name {
            "map" => self.map(element).map_err(locate)?,
            "template" if element.children.iter().all(|child| child.name != "object") => {
                return Err(self.file.malformed(element.offset, "this template has no object"));
            }
            "tileset" => self.tileset(element, &location)?,
            "layer" => {
                let chunks = data::chunks(element, self.size, self.is_infinite, self.file)?;
                element.take("data");
                element.set("id", add(&mut self.loader.tables.chunks, chunks));
                element.fill(&["width", "height"]);
            }
            "object" => self.object(element, &location)?,
            "tileoffset" => element.fill(&["x", "y"]),
            "image" => element.fill(&["source", "width", "height"]),
            "polygon" | "polyline" if element.word("points").is_none_or(str::is_empty) => {
                *element = Element::new("point", element.offset);
            }
            _ => {}
        }
        let properties = self.properties(element)?;
        element.children.iter_mut().try_for_each(|child| self.element(child))?;
        element.children.extend(properties);
        Ok(())
    }

    /// Removes an element's properties, and returns them as one flat list. A member of a class
    /// property is named by its path, such as `physics.collides`.
    fn properties<'e>(&mut self, owner: &mut Element<'e>) -> Result<Option<Element<'e>>, Error> {
        let mut list = Element::new("properties", owner.offset);
        self.flatten(owner, "", 0, &mut list.children)?;
        let mut names = HashSet::new();
        for property in &list.children {
            let name = property.word("name").unwrap_or_default();
            if !names.insert(name) {
                let problem = format!("the property {} is given twice", quoted(name));
                return Err(self.file.malformed(property.offset, problem));
            }
        }
        Ok((!list.children.is_empty()).then_some(list))
    }

    fn flatten<'e>(
        &mut self,
        owner: &mut Element<'e>,
        prefix: &str,
        depth: usize,
        flat: &mut Vec<Element<'e>>,
    ) -> Result<(), Error> {
        for mut property in owner.take("properties").into_iter().flat_map(|list| list.children) {
            let location = Location { file: self.file.clone(), offset: property.offset };
            self.loader
                .description
                .spend(prefix.len() as u64)
                .map_err(|error| location.locate(error))?;
            let path = format!("{prefix}{}", property.word("name").unwrap_or_default());
            self.loader.tables.classes.extend(property.word("propertytype").map(str::to_owned));
            if !property.children.is_empty() {
                self.flatten(&mut property, &(path + "."), depth + 1, flat)?;
                continue;
            }
            let value = property.word("value").unwrap_or(&property.text).to_owned();
            let entry = Property { value, location, depth, is_in_template: self.is_template };
            property.set("value", add(&mut self.loader.tables.properties, entry));
            property.set("type", "int");
            property.set("name", path);
            flat.push(property);
        }
        Ok(())
    }

    /// Checks the declared sizes against the limits, before any tile data is decoded.
    fn map(&mut self, map: &mut Element) -> Result<(), Error> {
        if !self.is_infinite {
            check_size(self.size.map(|side| side as usize))?;
        }
        self.loader.tiles.spend(data::declared_tiles(map, self.size, self.is_infinite))?;
        self.loader.tables.first_gids = map.children.iter().map_while(first_gid).collect();
        self.loader.tilesets.spend(self.loader.tables.first_gids.len() as u64)?;
        map.fill(&["version"]);
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element, location: &Location) -> Result<(), Error> {
        let first_gid = first_gid(tileset).unwrap_or(1);
        let mut missing = None;
        if let Some(source) = tileset.word("source") {
            let link = self.loader.follow(source, "tileset", location)?;
            *tileset = Element::new("tileset", tileset.offset);
            match link {
                Link::Read(number) => {
                    tileset.set("firstgid", first_gid);
                    tileset.set("source", number);
                    return Ok(());
                }
                Link::Missing(error) => missing = Some(error),
            }
        }
        let mut ids = HashSet::new();
        for tile in tileset.children.iter().filter(|child| child.name == "tile") {
            let id = tile.number("id").unwrap_or_default() as u32;
            if !ids.insert(id) {
                return Err(self
                    .file
                    .malformed(tile.offset, format_args!("the tile {id} is given twice")));
            }
        }
        let grid =
            tileset.take("grid").pop().filter(|grid| grid.word("orientation") == Some("isometric"));
        let isometric = grid
            .map(|grid| ["width", "height"].map(|key| grid.number(key).unwrap_or(0.0).max(1.0)));
        let entry =
            TilesetInfo { origin: Origin { location: location.clone(), missing }, isometric };
        tileset.set("name", add(&mut self.loader.tables.tilesets, entry));
        tileset.set("firstgid", first_gid);
        // `tilecount` is always 0, because the crate allocates memory for that many tiles.
        tileset.fill(&["tilecount", "columns", "tilewidth", "tileheight"]);
        Ok(())
    }

    fn object(&mut self, object: &mut Element, location: &Location) -> Result<(), Error> {
        let mut missing = None;
        if let Some(gid) =
            object.number("gid").map(|gid| gid as u32).filter(|gid| gid & ID_BITS != 0)
        {
            match self.first_gid.filter(|&first| first <= gid & ID_BITS) {
                // The crate counts a template's tiles from 1, whatever the template says.
                Some(first) if self.is_template => {
                    object.set("gid", (gid & !THIRD_TURN) - (first - 1))
                }
                Some(_) => object.set("gid", gid & !THIRD_TURN),
                None => {
                    let message =
                        format!("no tileset has this object's tile {}; {RESAVE}", gid & ID_BITS);
                    missing = Some(Rc::new(Error::bad_input(message)));
                    object.remove("gid");
                }
            }
        }
        let link =
            object.word("template").map(|source| self.loader.follow(source, "template", location));
        object.remove("template");
        match link.transpose()? {
            Some(Link::Read(number)) => {
                self.loader.copy(number).map_err(|error| location.locate(error))?;
                object.set("template", number);
            }
            Some(Link::Missing(error)) => missing = Some(error),
            None => {}
        }
        if let Some(error) = missing.as_deref().filter(|_| self.is_template) {
            return Err(location.locate(error.clone()));
        }
        object.set(
            "id",
            add(&mut self.loader.tables.objects, Origin { location: location.clone(), missing }),
        );
        Ok(())
    }
}
