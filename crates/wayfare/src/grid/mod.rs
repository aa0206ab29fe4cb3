//! Grids of squares or hexes.
//!
//! Each line depends only on those below it:
//!
//! - `engine` runs the algorithm that `strategy` chooses, once `tables` has built what that needs;
//! - `single_goal`, `general`, `viewless` and `replan` set up the searches;
//! - `map` is the public [`Grid`], whose versions own the derived tables;
//! - `index` holds what `prepare` builds;
//! - `jps`, `hpa`, `any_angle` and `regions` each hold one algorithm and its tables;
//! - `moves` says which moves are legal and what they cost;
//! - `storage` holds the cells.

mod any_angle;
mod blocks;
mod engine;
mod explain;
mod general;
mod hpa;
mod index;
mod jps;
mod kernels;
mod map;
mod moves;
mod range;
mod reachable;
mod regions;
mod replan;
mod single_goal;
mod storage;
mod strategy;
mod table;
mod tables;
mod viewless;
mod watch;

pub(crate) use map::PartialGrid;
pub use map::{Costmap, Grid};

pub use crate::terrain::Cell;
