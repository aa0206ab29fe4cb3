//! General tools that know nothing of maps.

pub mod bits;
pub mod cancel;
pub mod disjoint_sets;
pub mod lanes;
pub mod monitor;
pub mod parallel;
pub mod slice;
pub mod table_cache;
pub mod vectors;
