//! A floor plan in JSON, to be baked into a flat navmesh.
//!
//! ```
//! let plan = wayfare_formats::outline::read(
//!     r#"{"outline": [[0, 0], [9, 0], [9, 9]], "obstacles": [[[6, 1], [8, 1], [8, 3]]]}"#,
//! )?;
//! assert_eq!(plan.obstacles.len(), 1);
//! # Ok::<(), wayfare_formats::Error>(())
//! ```

use serde::Deserialize;

use crate::error::Error;
use crate::input::json;

const SHAPE: &str = r#"{"outline": [[x, y], ...], "obstacles": [[[x, y], ...], ...], "areas": [{"class": "w", "outline": [[x, y], ...]}, ...]}"#;

/// The polygons of a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorPlan {
    /// The edge of the floor.
    pub outline: Vec<[f64; 2]>,
    /// The obstacles on the floor.
    pub obstacles: Vec<Vec<[f64; 2]>>,
    /// Terrain classes and where they are. A later one lies over an earlier one.
    pub areas: Vec<(char, Vec<[f64; 2]>)>,
}

/// Unknown keys are refused, because a misspelt key would silently drop the obstacles.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    outline: Vec<[f64; 2]>,
    #[serde(alias = "holes")]
    obstacles: Option<Vec<Vec<[f64; 2]>>>,
    areas: Option<Vec<Area>>,
    #[serde(default, rename = "name")]
    _name: serde::de::IgnoredAny,
    #[serde(default, rename = "comment")]
    _comment: serde::de::IgnoredAny,
}

#[derive(Deserialize)]
struct Area {
    class: char,
    outline: Vec<[f64; 2]>,
}

/// Reads a plan.
pub fn read(text: &str) -> Result<FloorPlan, Error> {
    let File { outline, obstacles, areas, .. } = json::parse(text, SHAPE)?;
    let areas = areas.into_iter().flatten().map(|area| (area.class, area.outline)).collect();
    Ok(FloorPlan { outline, obstacles: obstacles.unwrap_or_default(), areas })
}
