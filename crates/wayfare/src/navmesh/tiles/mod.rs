//! Adding, replacing and removing tiles.

mod bridges;
mod place;
mod plan;
mod stitch;
mod update;

pub use plan::TileChanges;
pub use update::TileUpdate;
