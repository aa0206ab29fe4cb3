//! Converting between a script's points and the runtime's.

use godot::builtin::VariantType;
use godot::prelude::*;
use wayfare_runtime::handles::{MapHandle, MapKind, Xyz};

use crate::error::Error;
use crate::vector::{Vector, from_xyz, packed, to_xyz};

/// A way for a script to name the points of a map.
pub trait Coordinates {
    fn read(&self, point: &Variant) -> Result<Xyz, Error>;

    /// A typed array of points. `is_whole` is false for positions between cells.
    fn write_all(&self, points: &[Xyz], is_whole: bool) -> Variant;

    fn write_one(&self, point: Xyz) -> Variant {
        self.write_all(&[point], true).call("get", vslice![0])
    }

    /// What a query's options are before the script's are set.
    fn default_options(&self) -> Result<wayfare_runtime::Options, Error> {
        Ok(Default::default())
    }

    /// Reads an array of points, or a single one.
    fn read_all(&self, points: &Variant) -> Result<Vec<Xyz>, Error> {
        match items(points) {
            Some(points) => points.iter_shared().map(|point| self.read(&point)).collect(),
            None => Ok(vec![self.read(points)?]),
        }
    }
}

/// The items of an array that can hold points.
fn items(list: &Variant) -> Option<AnyArray> {
    const LISTS: [VariantType; 6] = [
        VariantType::ARRAY,
        VariantType::PACKED_VECTOR2_ARRAY,
        VariantType::PACKED_VECTOR3_ARRAY,
        VariantType::PACKED_INT32_ARRAY,
        VariantType::PACKED_INT64_ARRAY,
        VariantType::PACKED_STRING_ARRAY,
    ];
    LISTS.contains(&list.get_type()).then(|| list.try_to_relaxed().ok()).flatten()
}

/// A vector of either size and of any precision, with the number of its coordinates.
fn numbers(point: &Variant) -> Option<(Xyz, usize)> {
    Some(match point.get_type() {
        VariantType::VECTOR2 => (to_xyz(point.to::<Vector2>()), 2),
        VariantType::VECTOR3 => (to_xyz(point.to::<Vector3>()), 3),
        VariantType::VECTOR2I => {
            let Vector2i { x, y } = point.to();
            ([x, y, 0].map(f64::from), 2)
        }
        VariantType::VECTOR3I => (point.to::<Vector3i>().to_array().map(f64::from), 3),
        VariantType::INT => ([point.to::<i64>() as f64, 0.0, 0.0], 1),
        VariantType::PACKED_FLOAT64_ARRAY => {
            let numbers = point.to::<PackedFloat64Array>();
            (std::array::from_fn(|axis| numbers.get(axis).unwrap_or(0.0)), numbers.len())
        }
        _ => return None,
    })
}

/// Reads a point that must have this many coordinates.
pub fn read_vector(point: &Variant, dimensions: usize) -> Result<Xyz, Error> {
    numbers(point).filter(|read| read.1 == dimensions).map(|read| read.0).ok_or_else(|| {
        let wanted = [
            "a node's number, id or coordinates",
            "a Vector2 or a Vector2i",
            "a Vector3 or a Vector3i",
        ];
        Error::bad_input(format!("{point} is not a point here; use {}", wanted[dimensions - 1]))
    })
}

/// Godot's packed array of 2D or 3D positions.
pub fn write_vectors(points: impl Iterator<Item = Vector3>, dimensions: usize) -> Variant {
    match dimensions {
        2 => packed::<Vector2>(points).to_variant(),
        _ => packed::<Vector3>(points).to_variant(),
    }
}

pub fn write_cells(cells: impl Iterator<Item = Vector2i>) -> Variant {
    Array::from(Vec::from_iter(cells).as_slice()).to_variant()
}

/// The map's own coordinates.
impl Coordinates for MapHandle {
    fn read(&self, point: &Variant) -> Result<Xyz, Error> {
        let (shape, kind) = (self.shape(), point.get_type());
        let is_text = kind == VariantType::STRING || kind == VariantType::STRING_NAME;
        if is_text && shape.kind == MapKind::Graph {
            return Ok([self.node(&point.to_string())?.into(), 0.0, 0.0]);
        } else if let (MapKind::Graph, Some((at, 2..=3))) = (shape.kind, numbers(point)) {
            return Ok([self.node_at(at)?.into(), 0.0, 0.0]);
        }
        read_vector(point, shape.dimensions)
    }

    fn write_all(&self, points: &[Xyz], is_whole: bool) -> Variant {
        let cells = points.iter().map(|point| Vector3i::from_array(point.map(|at| at as i32)));
        match (self.shape().dimensions, is_whole && self.shape().is_whole) {
            (1, _) => PackedInt32Array::from_iter(cells.map(|node| node.x)).to_variant(),
            (2, true) => write_cells(cells.map(|cell| Vector2i::new(cell.x, cell.y))),
            (_, true) => Array::from(Vec::from_iter(cells).as_slice()).to_variant(),
            (dimensions, false) => write_vectors(points.iter().copied().map(from_xyz), dimensions),
        }
    }
}

/// A 2D or 3D position or velocity.
pub fn write_vector(vector: Xyz, dimensions: usize) -> Variant {
    match dimensions {
        2 => Vector2::from_3d(from_xyz(vector)).to_variant(),
        _ => from_xyz(vector).to_variant(),
    }
}

/// The coordinates of some points, one point after another, with all their precision.
pub fn write_numbers(points: &[Xyz], dimensions: usize) -> PackedFloat64Array {
    Vec::from_iter(points.iter().flat_map(|point| &point[..dimensions]).copied()).into()
}

/// One array of points for each polygon.
pub fn write_polygons(
    coordinates: &dyn Coordinates,
    mut vertices: &[Xyz],
    sizes: &[u32],
) -> VarArray {
    let polygons = sizes.iter().filter_map(|&size| vertices.split_off(..size as usize));
    polygons.map(|corners| coordinates.write_all(corners, false)).collect()
}
