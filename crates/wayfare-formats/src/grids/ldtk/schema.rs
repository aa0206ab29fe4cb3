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
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: Integer,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: Integer,
    pub data: String,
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
    pub tileset_def_uid: Option<Integer>,
    #[serde(default)]
    pub auto_rule_groups: Vec<RuleGroup>,
}

#[derive(Deserialize)]
pub struct RuleGroup {
    #[serde(default)]
    pub rules: Vec<Rule>,
}

/// A rule of an auto-layer.
#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Rule {
    pub uid: Integer,
    /// `Single` or `Stamp`.
    pub tile_mode: String,
    tile_x_offset: Integer,
    tile_y_offset: Integer,
    tile_random_x_min: Integer,
    tile_random_x_max: Integer,
    tile_random_y_min: Integer,
    tile_random_y_max: Integer,
}

impl Rule {
    /// In pixels, without the random part.
    pub fn fixed_offset(&self, axis: usize) -> i32 {
        [self.tile_x_offset, self.tile_y_offset][axis].0
    }

    pub fn has_random_offset(&self, axis: usize) -> bool {
        let along_x = [self.tile_random_x_min, self.tile_random_x_max];
        let along_y = [self.tile_random_y_min, self.tile_random_y_max];
        [along_x, along_y][axis] != [Integer(0); 2]
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Value {
    /// Missing before version 0.8, where the value is the position in the list, from 1.
    pub value: Option<Integer>,
    pub identifier: Option<String>,
    pub group_uid: Option<Integer>,
}

#[derive(Deserialize)]
pub struct Group {
    pub uid: Integer,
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
    /// The top layer is first.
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
    pub width: Integer,
    #[serde(rename = "__cHei")]
    pub height: Integer,
    #[serde(rename = "__gridSize", default)]
    pub grid_size: Integer,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: Integer,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: Integer,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<Integer>,
    pub override_tileset_uid: Option<Integer>,
    pub int_grid_csv: Option<Vec<Integer>>,
    /// The older form of `int_grid_csv`.
    pub int_grid: Option<Vec<OldCell>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldCell {
    pub coord_id: Integer,
    /// The value, counted from 0.
    pub v: Integer,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [Integer; 2],
    /// Its id in the tileset.
    #[serde(rename = "t")]
    pub id: Option<Integer>,
    /// Bit 0 flips it along x, and bit 1 along y.
    #[serde(rename = "f", default)]
    pub flips: Integer,
    /// In an auto-layer, the rule's uid and the number of the cell that the rule matched.
    #[serde(rename = "d", default)]
    pub origin: Vec<Integer>,
}

/// A whole number, which a tool may have written as `1.0`.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Integer(pub i32);

impl TryFrom<f64> for Integer {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_whole = f64::from(number as i32) == number;
        is_whole
            .then_some(Self(number as i32))
            .ok_or_else(|| format!("{number} is not a whole number within the limit of 2^31"))
    }
}
