//! Making a map from a script's arrays, and from Godot's navigation resources.

use godot::classes::{NavigationMesh, NavigationPolygon};
use godot::prelude::*;
use wayfare::{Cancel, NavMesh};
use wayfare_runtime::Map;
use wayfare_runtime::handles::{GraphData, MapHandle, Triangles};

use super::WayfareMap;
use super::options::{Options, borrowed};
use crate::error::Error;
use crate::vector::to_xyz;

/// Godot stores vertices as 32-bit floats, so those of neighbours can differ by this share of the largest.
const ROUNDING: f64 = 1e-6;

#[godot_api(secondary)]
impl WayfareMap {
    /// A grid from rows of text: `.` is free, `#` is a wall, 1 to 9 are costs, and letters are terrain classes.
    #[func]
    fn from_text(rows: PackedStringArray) -> Option<Gd<Self>> {
        let text = GString::from("\n").join(&rows).to_string();
        Self::made(|| MapHandle::new(Map::Grid(text.parse::<wayfare::Grid>()?.into())))
    }

    /// A grid or voxels, row by row, in which anything but 0 is a wall. The size is a `Vector2i` or a `Vector3i`.
    #[func]
    fn from_walls(size: Variant, walls: PackedByteArray) -> Option<Gd<Self>> {
        Self::made(|| MapHandle::from_walls(&sides(&size)?, walls.as_slice()))
    }

    /// A grid or voxels from the cost of entering each cell, row by row. 0 is a wall.
    #[func]
    fn from_costs(size: Variant, costs: PackedFloat64Array) -> Option<Gd<Self>> {
        Self::made(|| MapHandle::from_costs(&sides(&size)?, costs.as_slice()))
    }

    /// A graph. `edges` has the numbers of two nodes for each edge. Without weights, each edge costs 1.
    /// Positions of the nodes make searches faster.
    #[func]
    fn from_edges(
        edges: PackedInt32Array,
        #[opt(default = &PackedFloat64Array::new())] weights: PackedFloat64Array,
        #[opt(default = false)] directed: bool,
        #[opt(default = &PackedVector3Array::new())] positions: PackedVector3Array,
    ) -> Option<Gd<Self>> {
        Self::made(|| {
            MapHandle::from_edges(GraphData {
                nodes: positions.len(),
                is_directed: directed,
                edges: &indices(&edges)?,
                weights: weights.as_slice(),
                positions: &coordinates(positions.as_slice()),
                h: &[],
                ids: "",
            })
        })
    }

    /// A navmesh with the polygons that a `NavigationMesh` has now.
    #[func]
    fn from_navigation_mesh(mesh: Gd<NavigationMesh>) -> Option<Gd<Self>> {
        Self::made(|| from_navigation_mesh(mesh))
    }

    /// A flat navmesh with the polygons that a `NavigationPolygon` has now.
    #[func]
    fn from_navigation_polygon(polygon: Gd<NavigationPolygon>) -> Option<Gd<Self>> {
        Self::made(|| from_navigation_polygon(polygon))
    }

    /// Bakes a navmesh from triangles, such as those of `Mesh.get_faces`. The settings are the flags of
    /// `wayfare bake`, such as `{"radius": 0.4, "live": true}`. In a live level they are the object `level`.
    #[func]
    fn bake_faces(
        faces: PackedVector3Array,
        #[opt(default = Options::none())] settings: Options,
    ) -> Option<Gd<Self>> {
        let bake = |level: Triangles| {
            MapHandle::bake_triangles(level, borrowed(&settings.texts()), &Cancel::new())
        };
        Self::made(|| with_triangles(faces.as_slice(), "", bake))
    }
}

/// Calls `work` with Godot's faces, whose corners run clockwise, as the runtime's triangles.
pub fn with_triangles<T>(
    faces: &[Vector3],
    areas: &str,
    work: impl FnOnce(Triangles) -> Result<T, Error>,
) -> Result<T, Error> {
    let indices = Vec::from_iter((0..faces.len() as u32).rev());
    work(Triangles { vertices: &coordinates(faces), indices: &indices, areas })
}

fn coordinates(points: &[Vector3]) -> Vec<f64> {
    points.iter().copied().flat_map(to_xyz).collect()
}

fn indices(numbers: &PackedInt32Array) -> Result<Vec<u32>, Error> {
    let refuse = |number| Error::bad_input(format!("an index cannot be {number}; use 0 or more"));
    numbers
        .as_slice()
        .iter()
        .map(|&number| u32::try_from(number).map_err(|_| refuse(number)))
        .collect()
}

fn sides(size: &Variant) -> Result<Vec<usize>, Error> {
    let flat = size.try_to::<Vector2i>().map(|size| size.to_array().to_vec());
    let sides = flat.or_else(|_| size.try_to::<Vector3i>().map(|size| size.to_array().to_vec()));
    let sides =
        sides.ok().and_then(|sides| sides.into_iter().map(|side| side.try_into().ok()).collect());
    sides.ok_or_else(|| {
        Error::bad_input(format!("the size cannot be {size}; use a Vector2i or a Vector3i above 0"))
    })
}

pub fn from_navigation_mesh(source: Gd<NavigationMesh>) -> Result<MapHandle, Error> {
    let vertices = Vec::from_iter(source.get_vertices().as_slice().iter().copied().map(to_xyz));
    let mut builder = NavMesh::<3>::builder();
    builder.agent_radius(source.get_agent_radius().into()).reach(source.get_agent_height().into());
    let polygons = (0..source.get_polygon_count()).map(|index| source.get_polygon(index));
    MapHandle::new(Map::Mesh(build(builder, &vertices, polygons)?.into()))
}

pub fn from_navigation_polygon(source: Gd<NavigationPolygon>) -> Result<MapHandle, Error> {
    let flat = |vertex: &Vector2| vertex.to_array().map(f64::from);
    let vertices = Vec::from_iter(source.get_vertices().as_slice().iter().map(flat));
    let mut builder = NavMesh::<2>::builder();
    builder.agent_radius(source.get_agent_radius().into());
    let polygons = (0..source.get_polygon_count()).map(|index| source.get_polygon(index));
    MapHandle::new(Map::Mesh(build(builder, &vertices, polygons)?.into()))
}

fn build<const D: usize>(
    mut builder: wayfare::MeshBuilder<D>,
    vertices: &[[f64; D]],
    polygons: impl ExactSizeIterator<Item = PackedInt32Array>,
) -> Result<NavMesh<D>, Error> {
    if polygons.len() == 0 {
        return Err(Error::bad_input("the navigation resource has no polygons; bake it first"));
    }
    for (number, polygon) in polygons.enumerate() {
        let vertex = |&index: &i32| vertices.get(usize::try_from(index).ok()?).copied();
        let corners: Option<Vec<_>> = polygon.as_slice().iter().map(vertex).collect();
        builder.polygon(corners.ok_or_else(|| {
            let count = vertices.len();
            Error::bad_input(format!("polygon {number} is {polygon}; use indices below {count}"))
        })?);
    }
    let largest = vertices.iter().flatten().fold(0.0, |largest, at| at.abs().max(largest));
    Ok(builder.mend(largest * ROUNDING).merge().build()?)
}
