//! The parts of LDtk's JSON that a grid needs, in any version.

use serde::Deserialize;

/// A project or, with only the fields of a level, an `.ldtkl` file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct File {
    #[serde(default)]
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
    pub identifier: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<Definition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Definition {
    pub identifier: String,
    #[serde(rename = "__type", default)]
    pub kind: String,
    #[serde(default)]
    pub int_grid_values: Vec<Value>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Value {
    /// Before version 0.8, its place in the list, from 1.
    pub value: Option<Whole>,
    pub identifier: Option<String>,
    pub group_uid: Option<Whole>,
}

#[derive(Deserialize)]
pub struct Group {
    pub uid: Whole,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: String,
    #[serde(default)]
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub iid: Option<String>,
    pub external_rel_path: Option<String>,
    /// From the top.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub width: Whole,
    #[serde(rename = "__cHei")]
    pub height: Whole,
    #[serde(rename = "__gridSize", default)]
    pub grid_size: Whole,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: Whole,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: Whole,
    pub int_grid_csv: Option<Vec<Whole>>,
    /// What came before `int_grid_csv`.
    pub int_grid: Option<Vec<OldCell>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldCell {
    pub coord_id: Whole,
    /// From 0.
    pub v: Whole,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [Whole; 2],
}

/// A whole number, which a tool may have written as `1.0`.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(pub i32);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_whole = f64::from(number as i32) == number;
        is_whole
            .then_some(Self(number as i32))
            .ok_or_else(|| format!("{number} is not a whole number within the limit of 2^31"))
    }
}
