//! What the `tiled` crate's types have no room for. Each note's number travels through the crate in
//! a field that is not otherwise needed.

use std::rc::Rc;

use tiled::{LayerData, ObjectData, PropertyValue, Tileset};

use super::data::Chunk;
use super::place::Place;
use crate::error::Error;

#[derive(Default)]
pub struct Notes {
    /// The first global id of each of the map's tilesets, ascending.
    pub first_gids: Vec<u32>,
    /// By a tile layer's id.
    pub(super) chunks: Vec<Vec<Chunk>>,
    /// By a tileset's name.
    pub(super) tilesets: Vec<TilesetNote>,
    /// By an object's id.
    pub(super) objects: Vec<Origin>,
    /// By a property's value.
    pub(super) properties: Vec<Property>,
}

/// Where something is described, or why its description could not be had.
pub struct Origin {
    pub place: Place,
    pub missing: Option<Rc<Error>>,
}

pub struct TilesetNote {
    pub origin: Origin,
    /// The size of a cell, if collision shapes are drawn on an isometric grid.
    pub isometric: Option<[f64; 2]>,
}

/// The value of a property, as it is written.
pub struct Property {
    pub value: String,
    pub place: Place,
}

impl Origin {
    /// To be called by whatever cannot do without the description.
    pub fn needed(&self) -> Result<(), Error> {
        self.missing.as_deref().map_or(Ok(()), |error| Err(self.place.blame(error.clone())))
    }
}

impl Notes {
    pub fn take_chunks(&mut self, layer: &LayerData) -> Vec<Chunk> {
        std::mem::take(&mut self.chunks[layer.id() as usize])
    }

    pub fn tileset(&self, tileset: &Tileset) -> &TilesetNote {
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

/// Adds a note and gives its number.
pub fn add<T>(notes: &mut Vec<T>, note: T) -> usize {
    notes.push(note);
    notes.len() - 1
}
