//! What the fuzz targets share.

mod exercise;
mod input;
pub mod prepared;
pub mod steps;

pub use exercise::{exercise, exercise_model};
pub use input::{cells_for, halves, layer_options};

/// The value, if there is one. An error is formatted, to check that it has a message.
pub fn accepted<T>(result: Result<T, wayfare_formats::Error>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}
