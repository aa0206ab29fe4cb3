//! The names that files give to an edge's weight.

const PREFIXES: [&str; 6] = ["", "edge", "arc", "link", "road", "total"];
const NAMES: [&str; 8] =
    ["weight", "cost", "length", "len", "distance", "dist", "duration", "traveltime"];
const UNITS: [&str; 13] = [
    "", "s", "m", "km", "mi", "ft", "meters", "metres", "miles", "sec", "seconds", "min", "minutes",
];

/// A name in lower case, with only its letters and digits, up to any unit in brackets.
pub fn plain(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a [`plain`] name is one for a weight, such as `cost` or `distancekm`.
pub fn is_weight(name: &str) -> bool {
    let is_measure = |rest: &str| {
        NAMES.iter().filter_map(|name| rest.strip_prefix(name)).any(|unit| UNITS.contains(&unit))
    };
    ["w", "wt", "km", "miles", "minutes"].contains(&name)
        || PREFIXES.iter().filter_map(|prefix| name.strip_prefix(prefix)).any(is_measure)
}

/// The warning for a file with no weights that has something else which could be them.
pub fn unused(name: &str) -> String {
    format!("every edge was given weight 1; if {name:?} is the weight, add --cost-from {name:?}")
}
