//! One module for each command.

pub mod bake;
pub mod batch;
pub mod compare;
pub mod completions;
pub mod convert;
pub mod costs;
pub mod drive;
pub mod explain;
pub mod fleet;
pub mod flow;
pub mod info;
pub mod k_paths;
pub mod path;
pub mod play;
pub mod prepare;
pub mod range;
pub mod render;
