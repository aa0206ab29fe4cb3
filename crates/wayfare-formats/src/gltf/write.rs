//! A mesh as one node, with a primitive for each terrain class.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gltf::binary::{Glb, Header};
use gltf::json::accessor::{FLOAT, UNSIGNED_INT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use gltf::json::mesh::{LINES, TRIANGLES};
use serde_json::{Value, json};
use wayfare::NavMesh;

use crate::error::Error;
use crate::geometry::{FENCES, ears};
use crate::indexed::Indexed;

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
    // The length is worked out as it is written.
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    let file = Glb { header, json: root.to_string().into_bytes().into(), bin: Some(buffer.into()) };
    file.to_vec().map_err(|error| Error::bad_input(format!("{error}; write an OBJ file instead")))
}

fn parts(mesh: &NavMesh<3>) -> Result<(Value, Vec<u8>), Error> {
    let indexed @ Indexed { vertices, .. } = &Indexed::new(mesh)?;
    // Vertices are `f32`, so those of a mesh far from the origin are given from its own corner.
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
            "mode": mode,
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
fn index_lists(mesh: &Indexed) -> impl Iterator<Item = (String, u32, Vec<u32>)> {
    let triangles = |face: Vec<u32>| {
        let corners: Vec<_> = face.iter().map(|&vertex| mesh.vertices[vertex as usize]).collect();
        ears::triangles(&corners).into_iter().flatten().map(move |corner| face[corner])
    };
    let floors = mesh.materials().into_iter().map(move |(name, faces)| {
        (name, TRIANGLES, faces.into_iter().flat_map(triangles).collect())
    });
    let fences = (FENCES.to_owned(), LINES, mesh.fences.iter().flatten().copied().collect());
    floors.chain((!mesh.fences.is_empty()).then_some(fences))
}
