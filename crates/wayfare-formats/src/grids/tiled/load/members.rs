//! Iterates over one level of JSON as slices of the text, so that every value keeps its location.

use std::fmt;

use serde::de::{Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Calls `visit` with the key and the text of each member, until it returns false. The items of an
/// array have an empty key.
pub fn each<'a>(
    json: &'a str,
    visit: &mut dyn FnMut(String, &'a str) -> bool,
) -> Result<(), serde_json::Error> {
    serde_json::Deserializer::from_str(json).deserialize_any(Members(visit))
}

struct Members<F>(F);

impl<'a, F: FnMut(String, &'a str) -> bool> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry::<String, &RawValue>()? {
            if !self.0(key, value.get()) {
                return Err(A::Error::custom("stopped"));
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            if !self.0(String::new(), item.get()) {
                return Err(A::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
