//! Ids as JSON values.

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::map::ids::Id;

impl From<&Value> for Id {
    fn from(value: &Value) -> Self {
        let whole = value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
        match (value, value.as_i64().or(whole.map(|number| number as i64))) {
            (_, Some(number)) => Self::Integer(number),
            (Value::String(text), _) => Self::Text(text.clone()),
            _ => Self::Json(value.to_string()),
        }
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Integer(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Json(json) => serde_json::from_str::<Value>(json)
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}
