//! Data that the `tiled` crate's types cannot hold. The index of each entry passes through the
//! crate in a field that is otherwise unused.

use std::collections::BTreeSet;
use std::rc::Rc;

use tiled::{LayerData, ObjectData, PropertyValue, Tileset};

use super::data::Chunk;
use super::location::Location;
use crate::error::Error;

#[derive(Default)]
pub struct SideTables {
    /// The first global id of each of the map's tilesets, ascending.
    pub first_gids: Vec<u32>,
    /// Every class that the files mention, those of class properties included.
    pub classes: BTreeSet<String>,
    /// Indexed by a tile layer's id.
    pub(super) chunks: Vec<Vec<Chunk>>,
    /// Indexed by a tileset's name.
    pub(super) tilesets: Vec<TilesetInfo>,
    /// Indexed by an object's id.
    pub(super) objects: Vec<Origin>,
    /// Indexed by a property's value.
    pub(super) properties: Vec<Property>,
}

/// The location of a tileset or an object, and the error if a file that it needs is missing.
pub struct Origin {
    pub location: Location,
    pub missing: Option<Rc<Error>>,
}

pub struct TilesetInfo {
    pub origin: Origin,
    /// The size of a cell, if collision shapes are drawn on an isometric grid.
    pub isometric: Option<[f64; 2]>,
}

/// The value of a property, as it is written.
pub struct Property {
    pub value: String,
    pub location: Location,
    /// How many class properties it is inside.
    pub depth: usize,
    /// Whether an object has it from its template.
    pub is_in_template: bool,
}

impl Origin {
    /// Returns the error for a missing file. A missing file matters only if its contents are used.
    pub fn require(&self) -> Result<(), Error> {
        self.missing.as_deref().map_or(Ok(()), |error| Err(self.location.locate(error.clone())))
    }
}

impl SideTables {
    pub fn take_chunks(&mut self, layer: &LayerData) -> Vec<Chunk> {
        std::mem::take(&mut self.chunks[layer.id() as usize])
    }

    pub fn tileset(&self, tileset: &Tileset) -> &TilesetInfo {
        &self.tilesets[tileset.name.parse::<usize>().unwrap_or_default()]
    }

    pub fn object(&self, object: &ObjectData) -> &Origin {
        &self.objects[object.id() as usize]
    }

    pub fn property(&self, value: &PropertyValue) -> Option<&Property> {
        match value {
            PropertyValue::IntValue(number) => self.properties.get(*number as usize),
            _ => None,
        }
    }
}

/// Appends an entry and returns its index.
pub fn add<T>(table: &mut Vec<T>, entry: T) -> usize {
    table.push(entry);
    table.len() - 1
}
