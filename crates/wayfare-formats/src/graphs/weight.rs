//! The names that files give to an edge's weight.

use wayfare::GraphBuilder;

use crate::error::Error;
use crate::input::number::number;
use crate::options::invalid;

const PREFIXES: [&str; 6] = ["", "edge", "arc", "link", "road", "total"];
const NAMES: [&str; 8] =
    ["weight", "cost", "length", "len", "distance", "dist", "duration", "traveltime"];
const UNITS: [&str; 13] = [
    "", "s", "m", "km", "mi", "ft", "meters", "metres", "miles", "sec", "seconds", "min", "minutes",
];

/// Normalizes a column name: lower case, letters and digits only, and no unit in brackets.
pub fn normalize(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a name from [`normalize`] means a weight, such as `cost` or `distancekm`.
pub fn is_weight(name: &str) -> bool {
    let is_measure = |rest: &str| {
        NAMES.iter().filter_map(|name| rest.strip_prefix(name)).any(|unit| UNITS.contains(&unit))
    };
    ["w", "wt", "km", "miles", "minutes"].contains(&name)
        || PREFIXES.iter().filter_map(|prefix| name.strip_prefix(prefix)).any(is_measure)
}

/// The warning for a file with no recognized weights, in which `name` might hold them.
pub fn unused_warning(name: &str) -> String {
    format!("every edge was given weight 1; if {name:?} is the weight, add --cost-from {name:?}")
}

/// The warning for a file in which only some edges have a weight. `first` locates the first other.
pub fn some_missing(count: usize, all: usize, first: &str) -> String {
    format!("{count} of {all} edges have no weight and were given 1, the first {first}")
}

/// The error for an edge without the attribute that the user named as its weight.
pub fn missing_error(name: &str) -> Error {
    invalid(format!(
        "the edge has no {name:?}; give it one, or give --cost-from an attribute that every edge has"
    ))
}

/// Reads a weight that a graph can take.
pub fn read_weight(text: &str) -> Result<f64, Error> {
    let weight = number(text)?;
    // The engine's own check, made here so that the reader can locate its error.
    if !(0.0..f64::INFINITY).contains(&weight) {
        GraphBuilder::directed().edge(0, 0, weight)?;
    }
    Ok(weight)
}
