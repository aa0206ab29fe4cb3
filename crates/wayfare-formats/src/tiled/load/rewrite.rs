//! Changing a file's elements into ones that the `tiled` crate reads safely, taking notes of the rest.

use std::rc::Rc;

use super::data::{self, ID_BITS, THIRD_TURN};
use super::element::Element;
use super::notes::{Origin, Property, TilesetNote, add};
use super::place::{File, Place, RESAVE};
use super::{Guard, Link};
use crate::canvas::check_size;
use crate::error::Error;

pub struct Rewriter<'a> {
    guard: &'a mut Guard,
    file: &'a Rc<File>,
    /// The size of the map.
    size: [f64; 2],
    is_infinite: bool,
    /// The lowest id that has a tileset.
    first_gid: Option<u32>,
    is_template: bool,
}

pub fn rewrite(root: &mut Element, file: &Rc<File>, guard: &mut Guard) -> Result<(), Error> {
    root.children.sort_by_key(|child| (child.name != "tileset", first_gid(child)));
    let mut rewriter = Rewriter {
        guard,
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
        let place = Place { file: self.file.clone(), offset: element.offset };
        let blame = |error| place.blame(error);
        if matches!(element.name, "layer" | "imagelayer" | "group") {
            self.guard.layers.spend(1).map_err(blame)?;
        }
        match element.name {
            "map" => self.map(element).map_err(blame)?,
            "template" if element.children.iter().all(|child| child.name != "object") => {
                return Err(self.file.fault(element.offset, "this template has no object"));
            }
            "tileset" => self.tileset(element, &place)?,
            "layer" => {
                let chunks = data::chunks(element, self.size, self.is_infinite, self.file)?;
                element.take("data");
                element.set("id", add(&mut self.guard.notes.chunks, chunks));
                element.fill(&["width", "height"]);
            }
            "object" => self.object(element, &place)?,
            "tileoffset" => element.fill(&["x", "y"]),
            "image" => element.fill(&["source", "width", "height"]),
            "polygon" | "polyline" if element.word("points").is_none_or(str::is_empty) => {
                *element = Element::new("point", element.offset);
            }
            "property" => {
                let value = element.word("value").unwrap_or(&element.text).to_owned();
                element
                    .set("value", add(&mut self.guard.notes.properties, Property { value, place }));
                element.set("type", "int");
                element.fill(&["name"]);
            }
            _ => {}
        }
        element.children.iter_mut().try_for_each(|child| self.element(child))
    }

    /// Checks what the map claims before anything is decoded.
    fn map(&mut self, map: &mut Element) -> Result<(), Error> {
        if !self.is_infinite {
            check_size(self.size.map(|side| side as usize))?;
        }
        self.guard.tiles.spend(data::claimed(map, self.size, self.is_infinite))?;
        self.guard.notes.first_gids = map.children.iter().map_while(first_gid).collect();
        self.guard.tilesets.spend(self.guard.notes.first_gids.len() as u64)?;
        map.fill(&["version"]);
        Ok(())
    }

    fn tileset(&mut self, tileset: &mut Element, place: &Place) -> Result<(), Error> {
        let first_gid = first_gid(tileset).unwrap_or(1);
        let mut missing = None;
        if let Some(source) = tileset.word("source") {
            let link = self.guard.follow(source, "tileset", place)?;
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
        let grid =
            tileset.take("grid").pop().filter(|grid| grid.word("orientation") == Some("isometric"));
        let isometric = grid
            .map(|grid| ["width", "height"].map(|key| grid.number(key).unwrap_or(0.0).max(1.0)));
        let note = TilesetNote { origin: Origin { place: place.clone(), missing }, isometric };
        tileset.set("name", add(&mut self.guard.notes.tilesets, note));
        tileset.set("firstgid", first_gid);
        // The crate sets aside memory for as many tiles as `tilecount` claims.
        tileset.fill(&["tilecount", "columns", "tilewidth", "tileheight"]);
        Ok(())
    }

    fn object(&mut self, object: &mut Element, place: &Place) -> Result<(), Error> {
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
            object.word("template").map(|source| self.guard.follow(source, "template", place));
        object.remove("template");
        match link.transpose()? {
            Some(Link::Read(number)) => {
                self.guard.copy(number).map_err(|error| place.blame(error))?;
                object.set("template", number);
            }
            Some(Link::Missing(error)) => missing = Some(error),
            None => {}
        }
        if let Some(error) = missing.as_deref().filter(|_| self.is_template) {
            return Err(place.blame(error.clone()));
        }
        object.set(
            "id",
            add(&mut self.guard.notes.objects, Origin { place: place.clone(), missing }),
        );
        Ok(())
    }
}
