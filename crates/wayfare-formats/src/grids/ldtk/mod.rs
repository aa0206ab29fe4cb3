//! LDtk projects (`.ldtk`) and their levels (`.ldtkl`).
//!
//! ```
//! use wayfare_formats::{OpenOptions, ldtk};
//!
//! let project = r#"{"levels": [{"identifier": "Cave", "layerInstances": [
//!     {"__identifier": "Rock", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "intGridCsv": [0, 1, 0]}
//! ]}]}"#;
//! let map = ldtk::read(project, None, &OpenOptions::default().walls("Rock"))?;
//! assert_eq!(map.grid.get([1, 0]), Some('#'));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod layers;
mod schema;
mod tags;
mod tiles;

use std::collections::BTreeSet;
use std::path::Path;

use self::schema::{File, Layer, Level};
use crate::error::Error;
use crate::input::json;
use crate::map::legend::{listed, named};
use crate::map::{GridMap, Source};
use crate::options::{Choices, OpenOptions, invalid};

const SHAPE: &str = "the file from LDtk again";

/// Whether a text is JSON with the keys of a project or a level.
pub(crate) fn recognizes(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && ["\"layerInstances\"", "\"jsonVersion\""].iter().any(|key| text.contains(key))
}

/// Reads the level that the options name, or the only one. `file` is the project's path, for levels
/// that are in files of their own.
pub fn read(text: &str, file: Option<&Path>, options: &OpenOptions) -> Result<GridMap, Error> {
    let project: File = json::parse(text, SHAPE)?;
    let mut levels: Vec<_> = project.levels.into_iter().map(|level| (None, level)).collect();
    for world in project.worlds {
        levels
            .extend(world.levels.into_iter().map(|level| (Some(world.identifier.clone()), level)));
    }
    if let (Some(identifier), layer_instances @ Some(_)) =
        (project.identifier, project.layer_instances)
    {
        levels.push((
            None,
            Level { identifier, iid: None, external_rel_path: None, layer_instances },
        ));
    }
    let names: Vec<_> =
        levels.iter().map(|(world, level)| names_of(world.as_deref(), level)).collect();
    let layer_names = project
        .defs
        .layers
        .iter()
        .filter(|layer| layer.kind != "Entities")
        .map(|layer| &layer.identifier);
    let chosen = choose(&names, options).map_err(|problem| match options.walls.is_empty() {
        true => {
            invalid(format!("{problem}, and --walls LAYER with one of {}", listed(layer_names)))
        }
        false => invalid(problem),
    })?;
    let layers = layers_of(levels.swap_remove(chosen).1, file, options)?;
    let map = layers::grid(&layers, &project.defs, options)?;
    let levels: Vec<_> = names.into_iter().flat_map(|names| names.into_iter().next()).collect();
    let source = Source {
        format: Some("LDtk".to_owned()),
        level: Some(levels[chosen].clone()),
        levels,
        layers: layers.into_iter().map(|layer| (layer.name, layer.kind)).collect(),
        walls: Some(layers::rule(options)),
        ..Source::default()
    };
    Ok(GridMap { source: source.into(), ..map })
}

/// The levels, layers, values and tags of a project.
pub(crate) fn choices(text: &str) -> Result<Choices, Error> {
    let File { defs, levels, worlds, layer_instances, .. } = json::parse(text, SHAPE)?;
    let in_worlds = worlds
        .iter()
        .flat_map(|world| world.levels.iter().map(|level| (Some(&*world.identifier), level)));
    let levels = levels.iter().map(|level| (None, level)).chain(in_worlds);
    let defined = defs.layers.iter().map(|layer| (&layer.identifier, &layer.kind));
    // A level's own file has no definitions.
    let layers =
        defined.chain(layer_instances.iter().flatten().map(|layer| (&layer.name, &layer.kind)));
    let values = defs.layers.iter().flat_map(|layer| &layer.int_grid_values);
    let tags = defs
        .tilesets
        .iter()
        .flat_map(|tileset| &tileset.enum_tags)
        .map(|tag| tag.enum_value_id.clone());
    let classes =
        BTreeSet::from_iter(values.filter_map(|value| value.identifier.clone()).chain(tags));
    Ok(Choices {
        layers: layers.filter(|layer| layer.1 != "Entities").map(|layer| layer.0.clone()).collect(),
        classes: classes.into_iter().collect(),
        levels: levels.map(|(world, level)| names_of(world, level).swap_remove(0)).collect(),
        ..Choices::default()
    })
}

/// The names of a level, with the most qualified first.
fn names_of(world: Option<&str>, level: &Level) -> Vec<String> {
    let full = world.map(|world| format!("{world}/{}", level.identifier));
    full.into_iter().chain([level.identifier.clone()]).chain(level.iid.clone()).collect()
}

/// The index of the level that the options select, or an error message.
fn choose(levels: &[Vec<String>], options: &OpenOptions) -> Result<usize, String> {
    let all = || (0..levels.len()).collect::<Vec<_>>();
    let found =
        options.level.as_ref().map_or_else(all, |name| named(levels, name, |names| &names[..]));
    let list = |indexes: &[usize]| listed(indexes.iter().map(|&index| &levels[index][0]));
    match (&found[..], &options.level) {
        (&[level], _) => Ok(level),
        _ if levels.is_empty() => {
            Err("the project has no level, so nothing to walk on; add one in LDtk".to_owned())
        }
        ([], Some(name)) => Err(format!(
            "there is no level {name:?}; add --level NAME with one of {}",
            list(&all())
        )),
        _ => Err(format!(
            "there are {} levels to choose from; add --level NAME with one of {}",
            found.len(),
            list(&found)
        )),
    }
}

fn layers_of(
    level: Level,
    project: Option<&Path>,
    options: &OpenOptions,
) -> Result<Vec<Layer>, Error> {
    let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(level.layer_instances.unwrap_or_default());
    };
    let path = options.companions.find(project, name.as_ref())?;
    let level: Level = json::parse(&options.companions.text(&path)?, SHAPE)
        .map_err(|error| error.in_file(&path))?;
    Ok(level.layer_instances.unwrap_or_default())
}
