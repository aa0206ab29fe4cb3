//! The maps and queries that are timed.

pub mod grids;
pub mod levels;
pub mod meshes;
pub mod voxels;

use std::path::Path;

use wayfare_formats::Error;
use wayfare_testkit::{Rng, data};

/// Takes up to `count` rows, spread evenly over a scenario file, and shuffles them. The file is sorted
/// by length, and in that order each query would warm the caches for the next.
pub fn sample<T: Clone>(rows: &[T], count: usize) -> Vec<T> {
    let mut rows = data::spread(rows, count);
    Rng::with_seed(1).shuffle(&mut rows);
    rows
}

/// True if the name of a map contains one of these parts.
pub fn is_chosen(name: &str, parts: &[String]) -> bool {
    parts.iter().any(|part| name.contains(part))
}

pub fn read_text(file: &Path) -> Result<String, Error> {
    std::fs::read_to_string(file).map_err(|error| Error::io(file, &error))
}
