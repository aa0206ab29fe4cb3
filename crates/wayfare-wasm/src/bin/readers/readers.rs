//! Reading the files that a user has given, with the options that the user has chosen.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use wayfare::Monitor;
use wayfare_formats::{Choices, Level, Map, OpenOptions, level_from_bytes, options_for, prepared};
use wayfare_runtime::{BakeSettings, Error, check_playable};

use crate::response::{Array, Response};

/// The endings of maps that refer to other files, and of the files that they refer to.
const MAIN_ENDINGS: [&str; 7] = ["tmx", "tmj", "ldtk", "yaml", "yml", "gltf", "gr"];
const COMPANION_ENDINGS: [&str; 12] =
    ["tsx", "tsj", "tx", "tj", "ldtkl", "png", "pgm", "bmp", "bin", "mtl", "co", "tiled-project"];
/// The settings of a bake that a model may need before it can be opened. `bake` makes one even of a model
/// that could be a navmesh as it is.
const BAKE_OPTIONS: [&str; 5] = ["bake", "radius", "height", "climb", "cell_size"];

/// The files follow the command, one after another.
#[derive(Deserialize)]
pub struct Command {
    /// The name and the length of each.
    files: Vec<(String, usize)>,
    /// The names and values of options for reading and for baking.
    options: Vec<(String, String)>,
}

#[derive(Default)]
pub struct Readers;

struct File<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl File<'_> {
    fn ends_in(&self, endings: &[&str]) -> bool {
        let ending = Path::new(self.name).extension().unwrap_or_default();
        endings.iter().any(|known| ending.eq_ignore_ascii_case(known))
    }
}

/// A map, and the level that it was baked from.
struct Converted {
    map: Map,
    warnings: Vec<String>,
    is_baked: bool,
    /// The corners of each triangle, with Y up.
    level: Array<f32>,
}

impl Readers {
    /// The response says what the file can be told even if it is refused, and then has a `refusal`.
    pub fn run(&mut self, command: Command, mut contents: &[u8]) -> Result<Response, Error> {
        let files = command
            .files
            .iter()
            .map(|(name, length)| contents.split_off(..*length).map(|bytes| File { name, bytes }));
        let files = Vec::from_iter(files.flatten());
        let companions = files
            .iter()
            .fold(OpenOptions::default(), |options, file| options.companion(file.name, file.bytes));
        let main = main_file(&files, &companions)
            .ok_or_else(|| Error::bad_input("there is no file; choose one"))?;
        let (mut options, choices) =
            options_for(main.bytes, main.name, &companions).unwrap_or_default();
        if options.iter().any(|option| option == "up") {
            options.extend(BAKE_OPTIONS.map(str::to_owned));
        }
        let converted = convert(main, companions, &command.options);
        let is_outline =
            converted.as_ref().is_ok_and(|converted| converted.is_baked) && options.is_empty();
        options.extend(is_outline.then(|| "radius".to_owned()));
        let Choices { layers, properties, classes, levels, .. } = choices;
        let form = json!({"options": options, "layers": layers, "properties": properties, "classes": classes, "levels": levels});
        let mut fields = json!({"name": main.name, "form": form});
        Ok(match converted {
            Ok(Converted { map, mut warnings, level, .. }) => {
                // A `.json` file may have been a tileset.
                let is_other_map = |file: &&File| {
                    file.name != main.name
                        && !file.ends_in(&COMPANION_ENDINGS)
                        && !file.ends_in(&["json"])
                };
                let left_out =
                    |file: &File| format!("{} was not opened; open one map at a time", file.name);
                warnings.extend(files.iter().filter(is_other_map).map(left_out));
                fields["warnings"] = warnings.into();
                Response::new(fields)
                    .with("bytes", Array::from_iter(prepared::write(&map)?))
                    .with("level", level)
            }
            Err(error) => {
                fields["refusal"] = Value::from(error.to_string());
                Response::new(fields)
            }
        })
    }
}

/// The file that the others belong to. A `.json` file may be a map or a tileset, so it is tried.
fn main_file<'a>(files: &'a [File], companions: &OpenOptions) -> Option<&'a File<'a>> {
    files.iter().min_by_key(|file| {
        let is_no_map = files.len() > 1 && options_for(file.bytes, file.name, companions).is_err();
        (!file.ends_in(&MAIN_ENDINGS), file.ends_in(&COMPANION_ENDINGS), is_no_map)
    })
}

fn convert(
    file: &File,
    mut reading: OpenOptions,
    options: &[(String, String)],
) -> Result<Converted, Error> {
    let (mut bake, mut wants_bake) = (BakeSettings::default(), false);
    for (name, text) in options {
        let is_for_reading = OpenOptions::NAMES.contains(&name.as_str());
        wants_bake |= !is_for_reading;
        if is_for_reading {
            reading = reading.set(name, text)?;
        }
        if BakeSettings::has(name) {
            bake = bake.set(name, text)?;
        }
    }
    let level = level_from_bytes(file.bytes, file.name, &reading)?;
    let converted = match level {
        Level::Patches(_) => {
            Err(Error::bad_input("a .patch file is not a whole map; open a .map file"))
        }
        Level::Map(map) => Ok(unbaked(map)),
        // A model that is no navmesh has walls or ceilings, so it is a level.
        Level::Geometry(_) | Level::Plan(_) => {
            match (!wants_bake).then(|| level.clone().into_map(&reading)) {
                Some(Ok(map)) => Ok(unbaked(map)),
                Some(Err(_)) | None => baked(level, &bake),
            }
        }
    };
    let converted =
        converted.and_then(|converted| check_playable(&converted.map).map(|()| converted));
    converted.map_err(|error| error.in_file(file.name.as_ref()))
}

fn unbaked(map: Map) -> Converted {
    Converted { warnings: map.warnings().to_vec(), map, is_baked: false, level: Array::default() }
}

fn baked(level: Level, settings: &BakeSettings) -> Result<Converted, Error> {
    let (triangles, mut warnings) = match &level {
        Level::Geometry(model) => (model.triangles().to_vec(), model.warnings().to_vec()),
        Level::Plan(_) | Level::Patches(_) | Level::Map(_) => Default::default(),
    };
    let (map, more) = settings.bake(level, Monitor::new())?;
    let up = if let Map::Mesh(map) = &map { map.mesh.up() } else { wayfare::Up::Y };
    let corners = triangles.into_iter().flatten().flat_map(|corner| up.swap_with_y(corner));
    warnings.extend(more);
    Ok(Converted {
        map,
        warnings,
        is_baked: true,
        level: corners.map(|number| number as f32).collect(),
    })
}
