//! Tests on navmeshes.

mod budgets;
pub mod common;
mod corridor;
mod errors;
mod fields;
mod floors;
mod heights;
mod links;
mod obstacles;
mod paths;
mod prepared;
mod radius;
mod repairs;
mod roadmap;
mod surface;
mod surfaces;
mod targets;
mod tiles;
