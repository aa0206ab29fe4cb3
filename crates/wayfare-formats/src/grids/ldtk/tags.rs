//! The names that a tileset's enum tags and custom data give to its tiles.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::schema::{Definitions, Layer, Tile, Tileset};
use crate::input::lines::is_any;

/// The tags of the tilesets that a level uses.
pub struct Tags {
    /// By a tileset's uid, and then by a tag's name in lower case.
    tilesets: HashMap<i32, BTreeMap<String, Tag>>,
    /// The uid of each layer's tileset.
    uids: Vec<Option<i32>>,
}

struct Tag {
    name: String,
    tile_ids: HashSet<i32>,
}

/// The tiles of one layer that have a tag which the options name.
pub struct Tagged<'a> {
    tag: &'a Tag,
    pub layer: usize,
    /// The first name is the one that is shown.
    pub names: Vec<String>,
    pub is_wall: bool,
    pub is_floor: bool,
}

impl Tagged<'_> {
    pub fn has(&self, tile: &Tile) -> bool {
        tile.id.is_some_and(|id| self.tag.tile_ids.contains(&id.0))
    }

    pub fn is_on(&self, layer: &Layer) -> bool {
        layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).any(|tile| self.has(tile))
    }
}

impl Tags {
    pub fn new(layers: &[Layer], defs: &Definitions) -> Self {
        let usual: HashMap<_, _> =
            defs.layers.iter().map(|layer| (&layer.identifier, layer.tileset_def_uid)).collect();
        let uid = |layer: &Layer| {
            let own = layer.tileset.or(layer.override_tileset_uid);
            Some(own.or_else(|| *usual.get(&layer.name)?)?.0).filter(|_| layer.kind != "Entities")
        };
        let uids: Vec<_> = layers.iter().map(uid).collect();
        let in_use: HashSet<_> = uids.iter().flatten().collect();
        let tilesets = defs.tilesets.iter().filter(|tileset| in_use.contains(&tileset.uid.0));
        Self { tilesets: tilesets.map(|tileset| (tileset.uid.0, tags_of(tileset))).collect(), uids }
    }

    pub fn names(&self) -> BTreeSet<&str> {
        self.tilesets.values().flat_map(BTreeMap::values).map(|tag| &*tag.name).collect()
    }

    /// Finds the tag `name`, or `Layer/name`, in each layer. Adds each match to `chosen` if it is
    /// new, and calls `mark` on it. Returns whether any layer matched.
    pub fn select<'a>(
        &'a self,
        layers: &[Layer],
        name: &str,
        chosen: &mut Vec<Tagged<'a>>,
        mark: impl Fn(&mut Tagged),
    ) -> bool {
        let (key, mut is_found) = (name.to_lowercase(), false);
        for (index, (layer, uid)) in layers.iter().zip(&self.uids).enumerate() {
            let key = key.strip_prefix(&(layer.name.to_lowercase() + "/")).unwrap_or(&key);
            let Some(tag) = uid.and_then(|uid| self.tilesets.get(&uid)?.get(key)) else { continue };
            let known =
                chosen.iter().position(|old| old.layer == index && old.tag.name == tag.name);
            let at = known.unwrap_or_else(|| {
                let names = vec![tag.name.clone(), format!("{}/{}", layer.name, tag.name)];
                chosen.push(Tagged { tag, layer: index, names, is_wall: false, is_floor: false });
                chosen.len() - 1
            });
            // Costs are matched by exact spelling first, so the user's spelling is added as a name.
            if chosen[at].names.iter().all(|own| own != name) {
                chosen[at].names.push(name.to_owned());
            }
            mark(&mut chosen[at]);
            is_found = true;
        }
        is_found
    }
}

fn tags_of(tileset: &Tileset) -> BTreeMap<String, Tag> {
    let enums = tileset.enum_tags.iter().map(|tag| (tag.enum_value_id.clone(), &tag.tile_ids[..]));
    let custom = tileset.custom_data.iter().flat_map(|custom| {
        names_in(&custom.data).into_iter().map(|name| (name, std::slice::from_ref(&custom.tile_id)))
    });
    let mut tags = BTreeMap::new();
    for (name, ids) in enums.chain(custom).filter(|(name, _)| !name.is_empty()) {
        let tag = tags
            .entry(name.to_lowercase())
            .or_insert_with(|| Tag { name, tile_ids: HashSet::new() });
        tag.tile_ids.extend(ids.iter().map(|id| id.0));
    }
    tags
}

/// The names in a tile's custom data. That is free text, so the common forms are accepted: JSON, or
/// a list of words, `key=value` and `key: value`.
fn names_in(data: &str) -> Vec<String> {
    let mut names = Vec::new();
    if let Ok(json) = serde_json::from_str(data) {
        add_json(None, &json, &mut names);
        return names;
    }
    for item in data.split(['\n', '\r', ',', ';']).map(bare) {
        match item.split_once(['=', ':']).filter(|(_, value)| !value.contains(['=', ':'])) {
            Some((key, value)) => add_value(Some(bare(key)), bare(value), &mut names),
            None => {
                names.push(item.to_owned());
                add_words(item, &mut names);
            }
        }
    }
    names
}

fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\"'{}[]".contains(c))
}

/// Adds the words and pairs that spaces separate. Neither `not solid` nor `solid false` adds `solid`.
fn add_words(item: &str, names: &mut Vec<String>) {
    let item = item.split(['=', ':']).map(str::trim).collect::<Vec<_>>().join("=");
    let words: Vec<_> = item.split_whitespace().map(bare).collect();
    let is_negation = |word: &str| is_any(word, &["no", "non", "not"]);
    for (at, word) in words.iter().enumerate().take_while(|(_, word)| !is_negation(word)) {
        // In `solid no jump`, the `no` belongs to the word after it.
        let value = match words[at + 1..] {
            [next] => Some(next),
            [next, ..] if !is_negation(next) => Some(next),
            _ => None,
        };
        match (word.split_once('='), value.filter(|value| is_false(value))) {
            (Some((key, value)), _) => add_value(Some(bare(key)), bare(value), names),
            (None, Some(value)) => add_value(Some(word), value, names),
            (None, None) => names.push((*word).to_owned()),
        }
    }
}

fn is_false(value: &str) -> bool {
    is_any(value, &["false", "no", "off"]) || value.parse::<f64>() == Ok(0.0)
}

fn add_json(key: Option<&str>, json: &Value, names: &mut Vec<String>) {
    match json {
        Value::Object(members) => {
            members.iter().for_each(|(key, value)| add_json(Some(key), value, names))
        }
        Value::Array(items) => items.iter().for_each(|item| add_json(None, item, names)),
        Value::String(text) => add_value(key, text.trim(), names),
        Value::Bool(_) | Value::Number(_) => add_value(key, &json.to_string(), names),
        Value::Null => {}
    }
}

/// `solid=true` names the tile `solid`, and `kind=water` names it `water`. Any pair also names it
/// `key=value`.
fn add_value(key: Option<&str>, value: &str, names: &mut Vec<String>) {
    let Some(key) = key else { return names.push(value.to_owned()) };
    names.push(format!("{key}={value}"));
    if is_any(value, &["true", "yes", "on", "1"]) {
        names.push(key.to_owned());
    } else if !is_false(value) && value.parse::<f64>().is_err() {
        names.push(value.to_owned());
    }
}
