//! The values of the property that makes a street one-way.

use crate::input::lines::{clip, is_any};
use crate::input::number::is_missing;

/// The way that a line may be travelled, relative to the order of its points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Both,
    Forward,
    Backward,
}

/// Reads the values of one file, and remembers those that deserve a warning.
#[derive(Default)]
pub struct Directions {
    /// How many values were not understood, and the first.
    unknown: Option<(usize, String)>,
    has_f_or_t: bool,
    has_b: bool,
}

impl Directions {
    /// Takes the values of OpenStreetMap, booleans, and the letters of shapefiles. `None` if the value says nothing.
    pub fn read(&mut self, value: &str) -> Option<Direction> {
        self.has_f_or_t |= is_any(value, &["f", "t"]);
        self.has_b |= is_any(value, &["b"]);
        if is_any(value, &["yes", "true", "1", "1.0", "y", "f", "ft"]) {
            return Some(Direction::Forward);
        } else if is_any(value, &["-1", "-1.0", "reverse", "t", "tf"]) {
            return Some(Direction::Backward);
        } else if is_any(value, &["no", "false", "0", "0.0", "b", "reversible", "alternating"]) {
            return Some(Direction::Both);
        } else if !is_missing(value) {
            self.unknown.get_or_insert_with(|| (0, clip(value).to_owned())).0 += 1;
        }
        None
    }

    pub fn warnings(self) -> impl Iterator<Item = String> {
        let unknown = self.unknown.map(|(count, first)| {
            format!("the oneway of {count} features is ignored, the first being {first:?}; use yes, no or -1")
        });
        let letters = (self.has_f_or_t && !self.has_b).then(|| {
            "a oneway of F was read as forward and T as backward; if they are booleans, write false and true".to_owned()
        });
        unknown.into_iter().chain(letters)
    }
}
