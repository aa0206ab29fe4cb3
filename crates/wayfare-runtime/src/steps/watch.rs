//! The steps that watch paths: `watch`, `reached` and `remove_watch`.

use std::collections::BTreeMap;

use serde_json::{Map as Object, Value, json};
use wayfare_formats::Map;

use super::{StepReader, merged};
use crate::keys::with_plain_keys;
use crate::query::watcher::Watcher;
use crate::{Error, Options, Point, Request};

/// The name of each step, and its value as an error shows it.
const FORMS: [(&str, &str); 3] = [
    (
        "watch",
        r#"{"id": "a", "path": [POINT, ...]}} or {"watch": {"id": "a", "from": POINT, "to": POINT}"#,
    ),
    ("reached", r#"{"id": "a", "index": 3}"#),
    ("remove_watch", r#""a""#),
];

/// A change to the paths that a [`Session`](crate::Session) watches.
#[derive(Clone, Debug)]
pub struct Watch {
    /// A string or a number.
    pub(super) id: Value,
    pub(super) action: Action,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    Path(Vec<Point>, Options),
    /// Find a path, and watch that.
    Query(Request),
    Reached(usize),
    Remove,
}

impl Watch {
    /// Reads a step, if it is one of these.
    pub(super) fn read(
        step: &mut Object<String, Value>,
        reader: &StepReader,
    ) -> Option<Result<Self, Error>> {
        let (name, form) = FORMS.into_iter().find(|(name, _)| step.contains_key(*name))?;
        let unreadable =
            || Error::bad_input(format!(r#"cannot read this step; write {{"{name}": {form}}}"#));
        let value = step.remove(name)?;
        let fields = value.as_object().filter(|_| name != "remove_watch").cloned();
        let mut fields = with_plain_keys(fields.unwrap_or_default());
        let id = fields.remove("id").unwrap_or(value);
        Some(merged(fields, std::mem::take(step)).and_then(|mut fields| {
            let action = match (name, fields.remove(if name == "watch" { "path" } else { "index" }))
            {
                _ if !(id.is_string() || id.is_number()) => None,
                ("watch", _) if fields.get("trace").is_some_and(|file| !file.is_null()) => None,
                ("watch", None) => Some(Action::Query(*reader.request(fields)?)),
                ("watch", Some(Value::Array(path))) => {
                    let path = path.into_iter().map(Point::from).collect();
                    Some(Action::Path(path, reader.request(fields)?.options))
                }
                _ if !fields.is_empty() => None,
                ("reached", Some(index)) => {
                    index.as_u64().map(|index| Action::Reached(index as usize))
                }
                ("remove_watch", None) => Some(Action::Remove),
                _ => None,
            };
            action.map(|action| Self { id, action }).ok_or_else(unreadable)
        }))
    }
}

/// The watched paths of a session, by their ids.
#[derive(Debug, Default)]
pub(super) struct WatchedPaths {
    /// `None` while there are no paths, because its snapshot makes every edit copy a chunk.
    watcher: Option<Watcher>,
    /// By the JSON of its id, the key of each path. Keys count up, so they keep the order of the steps.
    keys: BTreeMap<String, u64>,
    ids: BTreeMap<u64, Value>,
}

impl WatchedPaths {
    pub fn watch(
        &mut self,
        map: &Map,
        id: &Value,
        path: &[Point],
        options: &Options,
    ) -> Result<(), Error> {
        let key = self.ids.last_key_value().map_or(0, |(last, _)| last + 1);
        let watcher = self.watcher.get_or_insert_with(|| Watcher::new(map));
        watcher.watch(map, key, path, options)?;
        if let Some(old) = self.keys.insert(id.to_string(), key) {
            watcher.forget(old);
            self.ids.remove(&old);
        }
        self.ids.insert(key, id.clone());
        if path.is_empty() {
            self.remove(id);
        }
        Ok(())
    }

    pub fn reached(&mut self, id: &Value, index: usize) {
        if let (Some(watcher), Some(&key)) = (&mut self.watcher, self.keys.get(&id.to_string())) {
            watcher.reached(key, index);
        }
    }

    pub fn remove(&mut self, id: &Value) {
        if let (Some(watcher), Some(key)) = (&mut self.watcher, self.keys.remove(&id.to_string())) {
            watcher.forget(key);
            self.ids.remove(&key);
        }
        self.watcher.take_if(|_| self.ids.is_empty());
    }

    /// The `broken` of a reply. `None` if no path is watched.
    pub fn poll(&mut self, map: &Map) -> Option<Value> {
        let broken = self.watcher.as_mut()?.poll(map).into_iter().map(|(key, index)| {
            let id = self.ids[&key].clone();
            self.remove(&id);
            json!({"id": id, "index": index})
        });
        Some(broken.collect())
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }
}
