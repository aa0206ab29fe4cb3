//! Reads JSON as slices of its text, so that every error has a location and no tree is built.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::Error;
use crate::input::json;
use crate::input::lines::{clip, locate_slice, offset};
use crate::map::ids::Id;

/// A position that no list has, for a value that can be given only by its key.
pub const KEYED: usize = usize::MAX;

pub struct Document<'a> {
    text: &'a str,
    /// The text with each `NaN` and `Infinity` replaced by as many digits. Python writes those
    /// words, but they are not JSON.
    json: Cow<'a, str>,
    /// The form that the file should have, for errors.
    shape: &'static str,
}

/// The keys and values of an object, or the items of a list, which have no keys.
pub struct Entry<'a>(pub Vec<(Option<Cow<'a, str>>, &'a str)>);

impl<'a> Document<'a> {
    pub fn new(text: &'a str, shape: &'static str) -> Self {
        Self { text, json: masked(text), shape }
    }

    pub fn root(&self) -> &str {
        self.json.trim_start()
    }

    /// Each outermost value of a file that may have several.
    pub fn roots(&self) -> impl Iterator<Item = Result<Entry<'_>, Error>> {
        let convert = |error| json::convert_error(&error, &self.json, &self.json, self.shape);
        serde_json::Deserializer::from_str(&self.json)
            .into_iter()
            .map(move |root| root.map_err(convert))
    }

    pub fn parse<'s, T: Deserialize<'s>>(&self, part: &'s str) -> Result<T, Error> {
        serde_json::from_str(part)
            .map_err(|error| json::convert_error(&error, &self.json, part, self.shape))
    }

    /// Calls `visit` with the index and the contents of each entry of a list.
    pub fn each<'s>(
        &self,
        list: &'s str,
        mut visit: impl FnMut(usize, Entry<'s>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut failure, mut indexes) = (None, 0..);
        let accept = |entry| {
            failure = indexes.next().and_then(|index| visit(index, entry).err());
            failure.is_none()
        };
        let outcome = serde_json::Deserializer::from_str(list).deserialize_seq(Each(accept));
        outcome.map_err(|error| {
            failure.unwrap_or_else(|| json::convert_error(&error, &self.json, list, self.shape))
        })
    }

    /// The value of one of `keys`, ignoring case. If the entry is a list, the item at `position`.
    pub fn get<'s>(
        &self,
        entry: &Entry<'s>,
        keys: &[&str],
        position: usize,
    ) -> Result<Option<&'s str>, Error> {
        let mut found = entry.0.iter().enumerate().filter(|(at, (key, _))| match key {
            Some(key) => keys.iter().any(|name| key.eq_ignore_ascii_case(name)),
            None => *at == position,
        });
        match (found.next(), found.next()) {
            (_, Some((_, (_, again)))) => {
                let message = format!("{} is given twice; keep one", keys.join(" or "));
                Err(self.at(Error::bad_input(message), again))
            }
            (first, None) => Ok(first.map(|(_, (_, value))| *value)),
        }
    }

    /// The original text of a value, before `NaN` and `Infinity` were replaced.
    pub fn written(&self, value: &str) -> &'a str {
        &self.text[offset(&self.json, value)..][..value.len()]
    }

    pub fn id(&self, value: &str) -> Result<Id, Error> {
        match self.written(value) {
            written if written != value => {
                let message =
                    format!("an id cannot be {}; use a number or a string", clip(written));
                Err(self.at(Error::bad_input(message), value))
            }
            _ => match value.parse() {
                Ok(number) => Ok(Id::Integer(number)),
                Err(_) => Ok(Id::from(&self.parse::<Value>(value)?)),
            },
        }
    }

    pub fn at(&self, error: impl Into<Error>, value: &str) -> Error {
        locate_slice(error, &self.json, value)
    }
}

fn masked(text: &str) -> Cow<'_, str> {
    const WORDS: [&str; 2] = ["NaN", "Infinity"];
    if !WORDS.iter().any(|word| text.contains(word)) {
        return text.into();
    }
    let (mut json, mut is_quoted, mut is_escaped) = (text.to_owned(), false, false);
    for (at, byte) in text.bytes().enumerate() {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        if !is_quoted
            && matches!(byte, b'N' | b'I')
            && let Some(word) = WORDS.iter().find(|word| text[at..].starts_with(**word))
        {
            json.replace_range(at..at + word.len(), &"11111111"[..word.len()]);
        }
    }
    json.into()
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Entry<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Entry(Vec::with_capacity(4)))
    }
}

impl<'de> Visitor<'de> for Entry<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Key(key), value)) = map.next_entry::<_, &RawValue>()? {
            self.0.push((Some(key), value.get()));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(value) = list.next_element::<&RawValue>()? {
            self.0.push((None, value.get()));
        }
        Ok(self)
    }
}

/// Visits a list until its function returns false.
struct Each<F>(F);

impl<'de, F: FnMut(Entry<'de>) -> bool> Visitor<'de> for Each<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(entry) = list.next_element()? {
            if !self.0(entry) {
                return Err(A::Error::custom("refused"));
            }
        }
        Ok(())
    }
}
