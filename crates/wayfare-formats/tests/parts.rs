//! The objects, materials and volumes of a model.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::json;
use wayfare_formats::{Geometry, gltf, obj};

/// The object, the material, the area, the volume and the count of triangles of each part.
fn parts(model: &Geometry) -> Vec<String> {
    let described = model.parts().map(|(part, triangles)| {
        let object = part.object.map_or("", |object| &model.objects()[object].name);
        let material = part.material.map_or("", |material| &model.materials()[material]);
        let [area, volume] = [part.area, part.volume].map(|class| class.unwrap_or('-'));
        format!("{object}|{material}|{area}{volume}|{}", triangles.len())
    });
    described.collect()
}

#[test]
fn obj_face_belongs_to_its_object_or_else_its_group() {
    let text = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3\n\
        g Front  Door # oak\nusemtl wood/oak\nf 1 2 3 4\n\
        o gate\ng bars\nusemtl Material #25\nf 1 2 3\n\
        o volume_w.001\nf 1 2 3\n\
        o gate\nusemtl area_m\nf 1 2 3\nf 1 3 4";
    for text in [text.to_owned(), text.replace('\n', "\r\n").replace(' ', "\t")] {
        let model = obj::read(&text).unwrap();
        assert_eq!(
            parts(&model),
            [
                "||--|1",
                "Front Door|wood/oak|--|2",
                "gate|Material #25|--|1",
                "volume_w.001|Material #25|-w|1",
                "gate|area_m|m-|2"
            ]
        );
        assert_eq!(model.objects().iter().filter(|object| object.name == "gate").count(), 1);
    }
}

#[test]
fn gltf_part_belongs_to_the_nearest_node_that_has_a_name() {
    let corners = [0_f32, 0., 0., 0., 0., 1., 1., 0., 0.].map(f32::to_le_bytes);
    let uri = format!("data:;base64,{}", BASE64_STANDARD.encode(corners.as_flattened()));
    let mesh =
        |material| json!({"primitives": [{"attributes": {"POSITION": 0}, "material": material}]});
    let model = json!({
        "asset": {"version": "2.0"},
        "nodes": [
            {"name": "house", "children": [1, 2]},
            {"mesh": 0},
            {"name": "door", "mesh": 1, "scale": [-1, 1, 1]},
            {"name": "door", "mesh": 2},
        ],
        "meshes": [mesh(0), mesh(1), mesh(2)],
        "materials": [{"name": "brick"}, {"doubleSided": true}, {"name": "volume_f"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": uri}],
    });
    let model = gltf::read(model.to_string().as_bytes(), None).unwrap();
    assert_eq!(parts(&model), ["house|brick|--|1", "door||--|1", "door|volume_f|-f|1"]);
    assert!(model.parts().map(|(part, _)| part.is_double_sided).eq([false, true, false]));
    assert!(model.objects().iter().map(|object| object.parent).eq([None, Some(0), None]));
    // The mirrored door still faces up.
    assert_eq!(model.triangles()[1], [[0., 0., 0.], [-1., 0., 0.], [0., 0., 1.]]);
}
