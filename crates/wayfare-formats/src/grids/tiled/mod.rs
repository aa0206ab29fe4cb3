//! Maps of the Tiled editor, in XML (`.tmx`) and in JSON (`.tmj`).
//!
//! ```
//! use wayfare_formats::{OpenOptions, tiled};
//!
//! let text = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
//!     <layer name="Rock"><data encoding="csv">0,1,0</data></layer>
//! </map>"#;
//! let map = tiled::read(text, None, &OpenOptions::default().walls("Rock"))?;
//! assert_eq!(map.grid.get([1, 0]), Some('#'));
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

mod apply;
mod effect;
mod limits;
mod load;
mod palette;
mod project;
mod properties;
mod rules;
mod scene;
mod shapes;

use std::path::Path;

use tiled::Orientation;

use self::rules::Rules;
use self::scene::Scene;
use super::builder::GridBuilder;
use crate::error::Error;
use crate::map::{GridMap, Source};
use crate::options::{Choices, OpenOptions};

/// Whether a text is a Tiled file of any kind. [`read`] gives a clear error for those that are not
/// maps.
pub(crate) fn recognizes(text: &str) -> bool {
    load::kind(text).is_some()
}

/// Reads a map. `file` is its path, for tilesets and templates that are in files of their own.
pub fn read(text: &str, file: Option<&Path>, options: &OpenOptions) -> Result<GridMap, Error> {
    grid(text.trim_start_matches('\u{feff}'), file, options)
        .map_err(|error| error.in_optional_file(file))
}

/// The layers, properties and classes of a map that is in memory.
pub(crate) fn choices(text: &str, options: &OpenOptions) -> Result<Choices, Error> {
    let (map, tables) = load::load(text, None, &options.companions)?;
    let scene = Scene::new(&map, tables)?;
    let ([properties, classes], layers) = (scene.all_names(), scene.layers.iter());
    let layers = layers.map(|layer| layer.path().to_owned()).collect();
    Ok(Choices { layers, properties, classes, ..Choices::default() })
}

fn grid(text: &str, file: Option<&Path>, options: &OpenOptions) -> Result<GridMap, Error> {
    let (map, tables) = load::load(text, file, &options.companions)?;
    let scene = Scene::new(&map, tables)?;
    let mut builder = GridBuilder::new(scene.axes(options)?, options)?;
    let rules = Rules::new(&scene, options, &mut builder)?;
    let warnings = apply::apply_layers(&scene, &rules, &mut builder)?;
    let source = Source {
        format: Some(format!("Tiled, {}", map.orientation)),
        layers: scene
            .layers
            .iter()
            .map(|layer| (layer.path().into(), layer.kind().into()))
            .collect(),
        properties: scene.palette.property_names().into_iter().map(str::to_owned).collect(),
        walls: Some(rules.describe_walls()),
        ..Source::default()
    };
    let moves = (map.orientation == Orientation::Hexagonal).then(|| scene.layout().into());
    let mut map = GridMap { moves, source: source.into(), ..builder.finish(options)? };
    map.warnings.extend(warnings);
    let matters = |class: &str, member: &str, value: &str| rules.would_apply(class, member, value);
    map.warnings.extend(
        file.and_then(|file| project::unread_defaults(file, &scene.tables.classes, matters)),
    );
    Ok(map)
}
