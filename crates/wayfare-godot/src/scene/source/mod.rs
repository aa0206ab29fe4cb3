//! Where a region's map comes from.
//!
//! Godot has no signal for an edit of tiles or for a node that moves, so a source is polled. It does a
//! bounded amount of work in an average frame, and a large level is therefore looked at less often.

mod level;
mod parts;
mod resource;
mod tile_edits;
mod tile_layer;
mod tiles;
mod watched;

use godot::classes::{NavigationMesh, NavigationPolygon, TileMapLayer};
use godot::prelude::*;

pub use self::level::{BakeSettings, Level};
pub use self::parts::shape_reader;
use self::resource::ResourceSource;
pub use self::tile_layer::TileCoordinates;
pub use self::tiles::TileSettings;
use self::tiles::Tiles;
use super::spatial::Spatial;
use super::world::Surface;
use crate::error::Error;
use crate::map::WayfareMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// One frame's share of the work.
    Slice,
    /// Whatever it takes to be up to date.
    All,
}

pub trait Source {
    /// Looks for edits, and applies them to the region's maps if it has any. Returns new maps if those must
    /// be replaced, as on the first call. An error is returned once, and the region then has no map.
    fn poll(
        &mut self,
        region: &Spatial,
        surfaces: Option<&mut [Surface]>,
        effort: Effort,
    ) -> Result<Option<Vec<Surface>>, Error>;

    /// Says that nodes have been added, which the map may not have yet.
    fn expect_edits(&mut self) {}

    /// True until the edits that it knows of or expects are on the map.
    fn is_behind(&self) -> bool {
        false
    }

    /// The layer that gives tiles their coordinates.
    fn tile_layer(&self) -> Option<Gd<TileMapLayer>> {
        None
    }
}

/// The properties of a region that choose its source. When they change, it opens a new one.
#[derive(Clone, PartialEq)]
pub enum SourceSettings {
    None,
    /// With the length of one of its units.
    Map(Gd<WayfareMap>, real),
    NavigationPolygon(Gd<NavigationPolygon>),
    NavigationMesh(Gd<NavigationMesh>),
    Tiles(TileSettings),
    Level(BakeSettings),
}

impl SourceSettings {
    pub fn open(&self) -> Box<dyn Source> {
        match self {
            Self::Tiles(settings) => Box::new(Tiles::new(settings.clone())),
            Self::Level(settings) => Box::new(Level::new(settings.clone())),
            _ => Box::new(ResourceSource::new(self.clone())),
        }
    }
}
