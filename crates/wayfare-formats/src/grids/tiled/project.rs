//! A warning of class defaults that only a `.tiled-project` file holds.
//!
//! Tiled saves a member in a map only where it is set, and a map does not say which project it
//! belongs to. So the defaults of a nearby project are reported, and not applied.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::input::files;
use crate::map::legend::listed;

/// The project is looked for in the map's folder and those above it, up to this many.
const MAX_FOLDERS: usize = 5;
const MAX_BYTES: u64 = 1 << 24;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    property_types: Vec<Class>,
}

#[derive(Deserialize)]
struct Class {
    name: String,
    #[serde(default)]
    members: Vec<Member>,
}

#[derive(Deserialize)]
struct Member {
    name: String,
    #[serde(default)]
    value: Value,
}

/// The warning, if any default would change the grid. `matters` receives a class name from
/// `classes`, a member name and its default value.
pub fn unread_defaults(
    map: &Path,
    classes: &BTreeSet<String>,
    matters: impl Fn(&str, &str, &str) -> bool,
) -> Option<String> {
    if classes.is_empty() {
        return None;
    }
    let path = nearest_project(map)?;
    let project: Project = serde_json::from_str(&files::read_text(&path).ok()?).ok()?;
    let mut unread = Vec::new();
    for class in project.property_types.iter().filter(|class| classes.contains(&class.name)) {
        for Member { name, value } in &class.members {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if matters(&class.name, name, &text) {
                unread.push(format!("{}.{name}", class.name));
            }
        }
    }
    (!unread.is_empty()).then(|| {
        format!(
            "these defaults in {} are not used: {}; name the class with --walls or --cost, or export the map with Tiled's option to resolve types and properties",
            path.display(),
            listed(unread)
        )
    })
}

fn nearest_project(map: &Path) -> Option<PathBuf> {
    let is_project = |path: &PathBuf| {
        path.extension().is_some_and(|end| end == "tiled-project")
            && path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_BYTES)
    };
    map.canonicalize().ok()?.ancestors().skip(1).take(MAX_FOLDERS).find_map(|folder| {
        folder.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_project).min()
    })
}
