//! Reads map and scenario files into [`wayfare`] maps. Each format is a module behind a feature.
//!
//! `open` reads a file of any format. The modules read text whose lines end in LF or CRLF.

#![cfg_attr(
    not(feature = "open"),
    allow(dead_code, unused_imports, reason = "each format uses only a part of the shared code")
)]

mod costmap;
mod error;
#[cfg(feature = "open")]
mod export;
mod graphs;
mod grids;
mod input;
mod map;
mod meshes;
#[cfg(feature = "open")]
mod open;
mod options;
#[cfg(feature = "prepared")]
pub mod prepared;

pub use error::Error;
pub use graphs::*;
pub use grids::*;
pub use map::axes::{Axes, Pose};
pub use map::ids::{Id, Ids};
pub use map::legend::{Class, Legend};
pub use map::size::check_size;
pub use map::{GraphMap, GridMap, Map, MeshMap, Source, VoxelMap};
pub use meshes::*;
pub use options::{Cells, Choices, OpenOptions, Shapes};
#[cfg(feature = "open")]
pub use {
    export::Export,
    input::files::decode,
    input::folder::resolve_inside,
    open::level::Level,
    open::needs::options_for,
    open::{from_bytes, level_from_bytes, open, open_level, parse},
};

// Runs pages of the manual. With a doc comment here, its `include_str!` paths would start at this file.
#[cfg(all(doctest, feature = "open"))]
#[doc = include_str!("../../../docs/tutorial.md")]
#[doc = include_str!("../../../docs/guide/streets.md")]
struct Docs;
