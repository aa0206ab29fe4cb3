//! Tests on grids.

mod any_angle;
mod blocks;
mod costmaps;
mod edited_indexes;
mod exhaustive;
mod hpa;
mod inflation;
mod labels;
mod links;
mod natural;
pub mod options;
mod tables;
mod units;
