//! The parts of the glTF 2.0 schema that place geometry.
//!
//! A field is required only if the schema requires it. Every other part of a model is skipped
//! unread, so animations, textures, `extras` and `extensions` may hold any JSON.

use std::fmt;

use serde::Deserialize;
use serde_json::Number;

pub const BYTE: u64 = 5120;
pub const UNSIGNED_BYTE: u64 = 5121;
pub const SHORT: u64 = 5122;
pub const UNSIGNED_SHORT: u64 = 5123;
pub const UNSIGNED_INT: u64 = 5125;
pub const FLOAT: u64 = 5126;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Root {
    pub asset: Asset,
    #[serde(default)]
    pub extensions_used: Vec<String>,
    #[serde(default)]
    pub extensions_required: Vec<String>,
    pub scene: Option<Integer>,
    #[serde(default)]
    pub scenes: Vec<Scene>,
    #[serde(default)]
    pub nodes: Vec<Node>,
    #[serde(default)]
    pub meshes: Vec<Mesh>,
    #[serde(default)]
    pub materials: Vec<Material>,
    #[serde(default)]
    pub accessors: Vec<Accessor>,
    #[serde(default)]
    pub buffer_views: Vec<BufferView>,
    #[serde(default)]
    pub buffers: Vec<Buffer>,
}

#[derive(Deserialize)]
pub struct Asset {
    pub version: String,
}

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    pub nodes: Vec<Integer>,
}

#[derive(Deserialize)]
pub struct Node {
    pub name: Option<String>,
    pub children: Option<Vec<Integer>>,
    pub mesh: Option<Integer>,
    pub skin: Option<Integer>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub weights: Option<Weights>,
}

#[derive(Deserialize)]
pub struct Mesh {
    pub name: Option<String>,
    pub primitives: Vec<Primitive>,
    pub weights: Option<Weights>,
}

/// The morph weights that are not 0, each with the index of its target.
#[derive(Deserialize)]
#[serde(from = "Vec<f64>")]
pub struct Weights(pub Vec<(usize, f64)>);

impl From<Vec<f64>> for Weights {
    fn from(all: Vec<f64>) -> Self {
        Self(all.into_iter().enumerate().filter(|&(_, weight)| weight != 0.0).collect())
    }
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Integer>,
    pub material: Option<Integer>,
    #[serde(default)]
    pub mode: Mode,
    pub targets: Option<Vec<Attributes>>,
}

#[derive(Deserialize)]
pub struct Attributes {
    #[serde(rename = "POSITION")]
    pub position: Option<Integer>,
}

/// How a primitive joins its vertices. The variants are in the order of their numbers.
#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(try_from = "Integer")]
pub enum Mode {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    #[default]
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl TryFrom<Integer> for Mode {
    type Error = String;

    fn try_from(number: Integer) -> Result<Self, String> {
        use Mode::*;
        let all = [Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan];
        all.get(number.get()).copied().ok_or_else(|| format!("there is no mode {number}"))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Material {
    pub name: Option<String>,
    pub double_sided: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Integer>,
    pub byte_offset: Option<Integer>,
    pub component_type: Integer,
    #[serde(default)]
    pub normalized: bool,
    pub count: Integer,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: Integer,
    pub indices: SparseIndices,
    pub values: SparseValues,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseIndices {
    pub buffer_view: Integer,
    pub byte_offset: Option<Integer>,
    pub component_type: Integer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseValues {
    pub buffer_view: Integer,
    pub byte_offset: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: Integer,
    pub byte_offset: Option<Integer>,
    pub byte_length: Integer,
    pub byte_stride: Option<Integer>,
}

#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Option<String>,
}

/// An index, a count or a size. glTF allows 100 to be written as `100.0` or `1e2`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Number")]
pub struct Integer(pub u64);

impl Integer {
    /// The number, or the largest `usize` if it is more than that.
    pub fn get(self) -> usize {
        usize::try_from(self.0).unwrap_or(usize::MAX)
    }
}

impl TryFrom<Number> for Integer {
    type Error = String;

    fn try_from(number: Number) -> Result<Self, String> {
        let decimal = number.as_f64().filter(|value| *value >= 0.0 && value.fract() == 0.0);
        let whole = number.as_u64().or(decimal.map(|value| value as u64));
        whole.map(Self).ok_or_else(|| format!("{number} is not a whole number from 0"))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
