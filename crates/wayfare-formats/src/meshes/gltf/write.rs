//! A mesh as one node, with a primitive for each terrain class.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use wayfare::NavMesh;

use super::glb;
use super::schema::{FLOAT, Mode, UNSIGNED_INT};
use crate::error::Error;
use crate::meshes::geometry::{FENCES, triangulate};
use crate::meshes::indexed::IndexedMesh;

const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// Writes a mesh as the text of a `.gltf` file, with its buffer inside.
pub fn write(mesh: &NavMesh<3>) -> Result<String, Error> {
    let (mut root, buffer) = parts(mesh)?;
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer));
    root["buffers"][0]["uri"] = uri.into();
    Ok(format!("{root:#}\n"))
}

/// Writes a mesh as a `.glb` file.
pub fn write_binary(mesh: &NavMesh<3>) -> Result<Vec<u8>, Error> {
    let (root, buffer) = parts(mesh)?;
    glb::join(root.to_string().as_bytes(), &buffer).ok_or_else(|| {
        Error::bad_input("the mesh is past the limit of 4 GiB for a .glb file; write an OBJ file")
    })
}

fn parts(mesh: &NavMesh<3>) -> Result<(Value, Vec<u8>), Error> {
    let indexed @ IndexedMesh { vertices, .. } = &IndexedMesh::new(mesh)?;
    // Vertices are `f32`. To keep their precision, those of a mesh far from the origin are stored
    // relative to its corner.
    let [low, high] = mesh.bounds();
    let origin = [0, 1, 2].map(|axis| {
        let is_far = low[axis].abs() > high[axis] - low[axis];
        f64::from(if is_far { low[axis] as f32 } else { 0.0 })
    });
    let local = |point: [f64; 3]| [0, 1, 2].map(|axis| (point[axis] - origin[axis]) as f32);
    let positions: Vec<_> = vertices.iter().map(|&vertex| local(vertex)).collect();
    let [min, max] = [f32::min, f32::max].map(|pick| {
        [0, 1, 2].map(|axis| positions.iter().map(|position| position[axis]).reduce(pick))
    });
    let mut buffer: Vec<u8> =
        positions.as_flattened().iter().flat_map(|at| at.to_le_bytes()).collect();
    let split = buffer.len();
    let mut accessors = vec![json!({
        "bufferView": 0, "componentType": FLOAT, "type": "VEC3", "count": positions.len(),
        "min": min, "max": max,
    })];
    let (mut primitives, mut materials) = (Vec::new(), Vec::new());
    for (material, (name, mode, indices)) in index_lists(indexed).enumerate() {
        let start = buffer.len();
        buffer.extend(indices.iter().flat_map(|index| index.to_le_bytes()));
        materials.push(json!({"name": name, "pbrMetallicRoughness": {"metallicFactor": 0}}));
        primitives.push(json!({
            "attributes": {"POSITION": 0}, "indices": accessors.len(), "material": material,
            "mode": mode as u8,
        }));
        accessors.push(json!({
            "bufferView": 1, "byteOffset": start - split, "componentType": UNSIGNED_INT,
            "type": "SCALAR", "count": indices.len(),
        }));
    }
    let root = json!({
        "asset": {"version": "2.0", "generator": "wayfare"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "navmesh", "mesh": 0, "translation": origin}],
        "meshes": [{"name": "navmesh", "primitives": primitives}],
        "materials": materials,
        "accessors": accessors,
        "bufferViews": [
            {"buffer": 0, "byteLength": split, "target": ARRAY_BUFFER},
            {"buffer": 0, "byteOffset": split, "byteLength": buffer.len() - split, "target": ELEMENT_ARRAY_BUFFER},
        ],
        "buffers": [{"byteLength": buffer.len()}],
    });
    Ok((root, buffer))
}

/// The material, the mode and the indices of each primitive.
fn index_lists(mesh: &IndexedMesh) -> impl Iterator<Item = (String, Mode, Vec<u32>)> {
    let triangles = |face: Vec<u32>| {
        let corners: Vec<_> = face.iter().map(|&vertex| mesh.vertices[vertex as usize]).collect();
        triangulate::triangles(&corners).into_iter().flatten().map(move |corner| face[corner])
    };
    let floors = mesh.materials().into_iter().map(move |(name, faces)| {
        (name, Mode::Triangles, faces.into_iter().flat_map(triangles).collect())
    });
    let fences = (FENCES.to_owned(), Mode::Lines, mesh.fences.iter().flatten().copied().collect());
    floors.chain((!mesh.fences.is_empty()).then_some(fences))
}
