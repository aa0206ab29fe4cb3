//! The JSON object of one step, in which no key may come twice.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::{FORM, NOTES};
use crate::Error;
use crate::keys::plain_key;

/// Reads an object, which may have a comma after it.
pub fn read(text: &str) -> Result<Map<String, Value>, Error> {
    let text = text.trim_end().trim_end_matches(',');
    let mut json = serde_json::Deserializer::from_str(text);
    match (Strict { depth: 0 }).deserialize(&mut json).and_then(|value| json.end().map(|()| value))
    {
        Ok(Value::Object(object)) => Ok(object),
        Ok(_) => Err(Error::bad_input(format!("this is not a JSON object; {FORM}"))),
        Err(error) => {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
            let column = line.char_indices().take_while(|&(at, _)| at < error.column()).count();
            Err(Error::bad_input(format!("{cause}; {FORM}")).at(error.line(), column.max(1)))
        }
    }
}

/// Reads a value that is inside this many objects.
#[derive(Clone, Copy)]
struct Strict {
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Strict {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! plain_values {
    ($($method:ident($kind:ty)),*) => {$(
        fn $method<E>(self, value: $kind) -> Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Strict {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    plain_values!(visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_str(&str));

    /// Some programs write every number with a point, so `1.0` counts as a whole number.
    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(if value.fract() == 0.0 && value.abs() < 1e15 {
            (value as i64).into()
        } else {
            value.into()
        })
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| list.next_element_seed(self).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(mut key) = map.next_key::<String>()? {
            // Deeper keys may be terrain classes, whose case matters.
            if self.depth == 0 {
                key = plain_key(&key);
            }
            if self.depth == 0 && NOTES.contains(&key.as_str()) {
                map.next_value::<serde::de::IgnoredAny>()?;
            } else if object.contains_key(&key) {
                return Err(A::Error::custom(format!("the key {key:?} is given twice")));
            } else {
                object.insert(key, map.next_value_seed(Self { depth: self.depth + 1 })?);
            }
        }
        Ok(object.into())
    }
}
