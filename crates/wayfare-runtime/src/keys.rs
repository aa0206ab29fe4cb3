//! The keys of a step, which may be typed in any letter case and with `-` for `_`.

use serde_json::{Map, Value};

pub fn with_plain_keys(object: Map<String, Value>) -> Map<String, Value> {
    object.into_iter().map(|(key, value)| (plain_key(&key), value)).collect()
}

pub fn plain_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}
