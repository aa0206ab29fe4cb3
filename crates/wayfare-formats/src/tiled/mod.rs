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

mod limits;
mod load;
mod paint;
mod palette;
mod properties;
mod rules;
mod scene;
mod shapes;

use std::path::Path;

use tiled::Orientation;

use self::rules::Rules;
use self::scene::Scene;
use crate::canvas::Canvas;
use crate::error::Error;
use crate::map::{GridMap, Source};
use crate::options::OpenOptions;

/// Whether a text is a Tiled map, or another of Tiled's files that [`read`] can explain.
#[cfg(feature = "open")]
pub(crate) fn is_one(text: &str) -> bool {
    load::kind(text).is_some()
}

/// Reads a map. `file` is its path, for tilesets and templates that are in files of their own.
pub fn read(text: &str, file: Option<&Path>, options: &OpenOptions) -> Result<GridMap, Error> {
    grid(text.trim_start_matches('\u{feff}'), file, options).map_err(|error| match file {
        Some(file) => error.in_file(file),
        None => error,
    })
}

fn grid(text: &str, file: Option<&Path>, options: &OpenOptions) -> Result<GridMap, Error> {
    let (map, notes) = load::load(text, file)?;
    let scene = Scene::new(&map, notes)?;
    let mut canvas = Canvas::new(scene.axes(options)?)?;
    let rules = Rules::new(&scene, options, &mut canvas)?;
    let warnings = paint::paint(&scene, &rules, &mut canvas)?;
    let source = Source {
        format: Some(format!("Tiled, {}", map.orientation)),
        layers: scene
            .layers
            .iter()
            .map(|layer| (layer.path().into(), layer.kind().into()))
            .collect(),
        properties: scene.palette.property_names().into_iter().map(str::to_owned).collect(),
        walls: Some(rules.in_words()),
        ..Source::default()
    };
    let moves = (map.orientation == Orientation::Hexagonal).then(|| scene.layout().into());
    Ok(GridMap { moves, source: source.into(), warnings, ..canvas.finish(options)? })
}
