//! Limits on the memory and the time that a Tiled map may use.

use crate::error::Error;

/// The greatest depth of nested elements. A group is one level.
pub const MAX_NESTING: usize = 64;
/// The longest chain of files: a map, a template, its tileset, and the template of a collision
/// shape.
pub const MAX_FILE_NESTING: usize = 4;
/// The bytes in a layer's name, with the names of its groups.
pub const MAX_PATH: usize = 1000;
/// The largest size or coordinate, in tiles or in pixels.
pub const MAX_NUMBER: f64 = 1e9;

const SPLIT: &str = "split the map";

/// A counter that gives an error when it passes its limit.
pub struct Budget {
    limit: u64,
    spent: u64,
    unit: &'static str,
    fix: &'static str,
}

impl Budget {
    pub const TEXT: Self = Self::new(
        1 << 28,
        "bytes in a map, its tilesets and its templates",
        "save the layers compressed, or split the map",
    );
    pub const FILES: Self = Self::new(10_000, "external files", "detach some templates");
    pub const TILESETS: Self = Self::new(1000, "tilesets", "remove those that are not used");
    pub const LAYERS: Self = Self::new(10_000, "layers", "merge some");
    pub const ELEMENTS: Self = Self::new(500_000, "objects, properties and chunks", SPLIT);
    pub const DESCRIPTION: Self = Self::new(
        1 << 26,
        "bytes of objects and properties, counting each use of a template",
        SPLIT,
    );
    pub const TILES: Self = Self::new(100_000_000, "tiles in all layers", SPLIT);
    pub const DRAWING: Self = Self::new(
        200_000_000,
        "steps to turn shapes into cells",
        "use fewer or smaller shapes, or a tile layer",
    );

    const fn new(limit: u64, unit: &'static str, fix: &'static str) -> Self {
        Self { limit, spent: 0, unit, fix }
    }

    #[inline]
    pub fn spend(&mut self, amount: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent <= self.limit { Ok(()) } else { Err(self.limit_error()) }
    }

    #[cold]
    fn limit_error(&self) -> Error {
        let Self { limit, unit, fix, .. } = self;
        Error::bad_input(format!("this is past the limit of {limit} {unit}; {fix}"))
    }
}

pub fn too_deep() -> Error {
    Error::bad_input(format!(
        "this is nested past the limit of {MAX_NESTING} levels; use fewer groups inside groups"
    ))
}
