//! OBJ and glTF models, outlines, and meshes written out and read back.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use wayfare::NavMesh;
use wayfare_formats::{Error, Level, Map, OpenOptions, gltf, mesh, obj, open, open_level, parse};
use wayfare_testkit::{data, for_seeds, pick};

type Triangle = [[f64; 3]; 3];

const SQUARE: &str = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n";

fn navmesh(map: Result<Map, Error>) -> NavMesh<3> {
    let Map::Mesh(map) = map.unwrap() else { panic!("not a navmesh") };
    map.mesh
}

/// Seen from above, and negative for a triangle that faces down.
fn area(&[a, b, c]: &Triangle) -> f64 {
    ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0
}

fn areas(triangles: &[Triangle]) -> Vec<f64> {
    triangles.iter().map(area).collect()
}

#[test]
fn obj_is_read_as_tools_write_it() {
    for text in [
        format!("{SQUARE}f 1 2 3 4"),
        format!(
            "# Exported\nmtllib missing.mtl\no Floor\n{SQUARE}usemtl\ns off\nf 1 2 3\nf 1 3 4 # end"
        ),
        format!("{SQUARE}vt 0\nvn 0 1 0\nf 1/1/1 2/1/1 3//1 4/9\nl 1 2\np 1").replace('\n', "\r\n"),
        format!("{SQUARE}f -4 -3 \\\n -2 -1\nv 9 9 9"),
        format!("f 1 2 3 4\n{SQUARE}").replace(' ', "\t"),
        "v 0 0 0 1 0 0\nv 0 0 2e0\nv 2.0 0 +2 1\nv 2 -0 0\nf 1 2 3 4".to_owned(),
    ] {
        assert_eq!(areas(obj::read(&text).unwrap().triangles()), [2.0, 2.0], "{text}");
        let mesh = navmesh(parse(&text, &OpenOptions::default()));
        assert_eq!(mesh.path([0., 0., 1.], [2., 0., 1.]).unwrap().cost(), Some(2.0), "{text}");
    }
}

#[test]
fn concave_faces_are_cut_inside_their_outline_from_any_corner() {
    let corners = [[0, 0], [0, 3], [1, 3], [1, 1], [2, 1], [2, 3], [3, 3], [3, 0], [2, 0]];
    let vertices: String = corners.iter().map(|[x, z]| format!("v {x} 0 {z}\n")).collect();
    for first in 0..9 {
        let face: String = (0..9).map(|nth| format!(" {}", (first + nth) % 9 + 1)).collect();
        let areas = areas(obj::read(&format!("{vertices}f{face}")).unwrap().triangles());
        assert!(
            areas.iter().all(|&area| area > 0.0) && areas.iter().sum::<f64>() == 7.0,
            "{areas:?}"
        );
    }
}

#[test]
fn bad_models_and_outlines_name_the_place_and_the_fix() {
    let upper = "v 0 3 0\nv 0 3 2\nv 2 3 2\nv 2 3 0\n";
    for (text, part) in [
        (SQUARE.to_owned(), "no faces"),
        (format!("{SQUARE}\nf 1 2 5"), "line 6:7: there is no vertex 5"),
        (format!("{SQUARE}f 0 1 2"), "line 5:3: there is no vertex 0"),
        (format!("{SQUARE}f -5 1 2"), "line 5:3: there is no vertex -5"),
        (format!("{SQUARE}f 1 2"), "line 5: cannot read"),
        (format!("{SQUARE}f 1 2 x\nf 1 2 3"), "line 5:7: cannot read"),
        (format!("{SQUARE}# more\nv 1,5 0 0\nf 1 2 3"), "line 6:3: cannot read \"v 1,5 0 0\""),
        (format!("{SQUARE}v nan 0 0\nf 1 2 5"), "line 6: this face has the vertex [NaN"),
        (format!("{SQUARE}{upper}f 1 2 3 4\nf 1 2 6 5"), "has walls"),
        (format!("{SQUARE}{upper}f 1 2 3 4\nf 8 7 6 5"), "has ceilings"),
        (r#"{"outline": [[0, 0], [1, 0], [1, 1]]}"#.to_owned(), "wayfare bake"),
        (r#"{"outline": [[0, 0], [1]]}"#.to_owned(), "line 1:24: invalid length 1"),
        (r#"{"outline": [], "obstacle": []}"#.to_owned(), "unknown field `obstacle`"),
        (r#"{"asset": {"version": 2}}"#.to_owned(), "line 1:23: the model is damaged"),
        (r#"{"asset": {"version": "2.0"}}"#.to_owned(), "no faces"),
    ] {
        let message = parse(&text, &OpenOptions::default()).expect_err(&text).to_string();
        assert!(message.contains(part) && message.contains("; "), "{text}: {message}");
    }
}

/// A model of a unit square, and its buffer: four corners in the order of a strip, then indices.
fn square_model() -> (Value, Vec<u8>) {
    let corners = [0_f32, 0., 0., 0., 0., 1., 1., 0., 0., 1., 0., 1.];
    let buffer = corners.iter().flat_map(|at| at.to_le_bytes()).chain([0, 1, 3, 2]).collect();
    let model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "type": "SCALAR", "count": 4},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 52}],
        "buffers": [{"uri": "the%20floor.bin", "byteLength": 52}],
    });
    (model, buffer)
}

/// Reads that model with one part changed.
fn read_square(pointer: &str, value: Value) -> Result<Vec<Triangle>, Error> {
    let ((mut model, buffer), folder) = (square_model(), tempfile::tempdir().unwrap());
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    model.pointer_mut(parent).unwrap()[key] = value;
    std::fs::write(folder.path().join("the floor.bin"), buffer).unwrap();
    std::fs::write(folder.path().join("model"), model.to_string()).unwrap();
    match open_level(folder.path().join("model"), &OpenOptions::default())? {
        Level::Geometry(geometry) => Ok(geometry.triangles().to_vec()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn gltf_strips_fans_and_lists_face_up() {
    let primitives = json!([
        {"attributes": {"POSITION": 0}, "mode": 5},
        {"attributes": {"POSITION": 0}, "mode": 6, "indices": 1},
        {"attributes": {"POSITION": 0}},
        {"attributes": {"POSITION": 0}, "mode": 1},
    ]);
    assert_eq!(areas(&read_square("/meshes/0/primitives", primitives).unwrap()), [0.5; 5]);
}

#[test]
fn gltf_nodes_move_turn_mirror_and_repeat_their_meshes() {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let nodes = json!([
        {"translation": [10, 1, 0], "children": [1, 2, 3]},
        {"mesh": 0, "scale": [-2, 1, 1]},
        {"mesh": 0, "rotation": [0, half, 0, half], "scale": [3, 1, 1]},
        {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 4, 0, 0, 5, 0, 1]},
        {"mesh": 0, "name": "not in the scene"},
    ]);
    let triangles = read_square("/nodes", nodes).unwrap();
    let round =
        |triangle: &Triangle| triangle.map(|corner| corner.map(|at| (at * 1e6).round() / 1e6));
    let triangles: Vec<_> = triangles.iter().map(round).collect();
    assert_eq!(areas(&triangles), [1.0, 1.0, 1.5, 1.5, 2.0, 2.0]);
    for (nth, far_corner) in [(1, [8., 1., 1.]), (3, [11., 1., -3.]), (5, [11., 6., 4.])] {
        assert!(triangles[nth].contains(&far_corner), "{:?}", triangles[nth]);
    }
}

#[test]
fn gltf_transforms_do_not_move_a_skinned_mesh_but_move_its_children() {
    let nodes = json!([
        {"translation": [10, 0, 0], "children": [1]},
        {"mesh": 0, "skin": 0, "translation": [100, 0, 0], "children": [2]},
        {"mesh": 0},
    ]);
    let triangles = read_square("/nodes", nodes).unwrap();
    assert!(triangles[0].contains(&[0.; 3]) && triangles[2].contains(&[110., 0., 0.]));
}

#[test]
fn gltf_sparse_accessors_replace_their_elements() {
    let places = json!({"bufferView": 0, "byteOffset": 50, "componentType": 5121});
    let sparse = json!({"count": 1, "indices": places, "values": {"bufferView": 0}});
    assert_eq!(areas(&read_square("/accessors/0/sparse", sparse).unwrap()), [0.5, -0.5]);
}

#[test]
fn gltf_that_cannot_be_read_says_why() {
    for (pointer, value, part) in [
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "Draco"),
        ("/extensionsRequired", json!(["EXT_meshopt_compression"]), "meshopt"),
        ("/extensionsUsed", json!(["EXT_mesh_gpu_instancing"]), "GPU instancing"),
        ("/buffers/0/uri", json!("lost.bin"), "lost.bin is not a file beside it"),
        ("/buffers/0/uri", json!("data:;base64,?"), "not base64"),
        ("/nodes/0/children", json!([0]), "node 0 is in the scene twice"),
        ("/nodes/0/rotation", json!([0, 0, 0, 0]), "NaN"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "no accessor 7"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(1), "does not fit"),
        ("/accessors/0/count", json!(5), "too short"),
        ("/accessors/0/count", json!(u64::MAX), "past the limit"),
        ("/accessors/0/count", json!(0), "no faces"),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "too short"),
    ] {
        let message = read_square(pointer, value).expect_err(pointer).to_string();
        assert!(message.contains("model: ") && message.contains(part), "{message}");
    }
}

#[test]
fn gltf_needs_only_what_the_schema_requires() {
    let channel = json!({"sampler": 0, "target": {"path": "pointer"}});
    let morphed = json!({"attributes": {"POSITION": 0}, "mode": 5, "targets": [{}]});
    let mut changes = vec![
        ("/scenes", json!([{}, {"name": "Main", "nodes": [0]}])),
        ("/animations", json!([{"channels": [channel], "samplers": [{"input": 1, "output": 1}]}])),
        ("/textures", json!([{}, {"extensions": {"EXT_texture_webp": {"source": 0}}}])),
        ("/cameras", json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}])),
        ("/skins", json!([{"joints": [0]}])),
        ("/materials", json!([{}])),
        ("/samplers", json!([{}])),
        ("/nodes", json!([{"children": [1, 2]}, {}, {"mesh": 0}])),
        ("/meshes/0/primitives", json!([{"attributes": {"_ID": 1}}, morphed])),
        ("/extensionsUsed", json!(["KHR_draco_mesh_compression", "VENDOR_other"])),
        ("/accessors/0/count", json!(4.0)),
        ("/nodes/0/mesh", json!(0.0)),
        ("/meshes/0/primitives/0/mode", json!(5.0)),
    ];
    // These are the keys that other formats are recognised by.
    let foreign = json!({
        "edges": [], "outline": [], "layers": [], "tilewidth": 8, "tilesets": [], "type": "map",
        "jsonVersion": "1", "defs": {}, "levels": [], "layerInstances": [], "image": "a", "resolution": 1,
    });
    for pointer in
        ["/extras", "/asset/extras", "/scenes/0/extras", "/nodes/0/extras", "/buffers/0/extras"]
    {
        changes.extend(
            [json!(7), json!("a"), json!([[]]), Value::Null, foreign.clone()]
                .map(|any| (pointer, any)),
        );
    }
    for (pointer, value) in changes {
        let triangles =
            read_square(pointer, value).unwrap_or_else(|error| panic!("{pointer}: {error}"));
        assert_eq!(areas(&triangles), [0.5; 2], "{pointer}");
    }
}

#[test]
fn gltf_may_be_spelled_in_any_way_that_the_specification_allows() {
    let (mut model, buffer) = square_model();
    let escaped: String = buffer.iter().map(|byte| format!("%{byte:02X}")).collect();
    let base64 = BASE64_STANDARD.encode(&buffer).replace('=', "%3D");
    let deep = format!("{}1e999{}", "[".repeat(500), "]".repeat(500));
    for uri in [format!("data:,{escaped}"), format!("DATA:application/gltf-buffer;BASE64,{base64}")]
    {
        model["buffers"][0]["uri"] = uri.into();
        let text = model.to_string();
        for start in [format!(r#"{{"extras": {deep},"#), r#"{"nodes": [{}],"#.to_owned()] {
            let text = text.replacen('{', &start, 1).replace(r#""count":4"#, r#""count":0.4e1"#);
            let chunk = |kind: &[u8], data: &[u8]| {
                [&(data.len() as u32).to_le_bytes(), kind, data].concat()
            };
            let padded = format!("{text:0$}", text.len().next_multiple_of(4));
            let chunks = [chunk(b"JSON", padded.as_bytes()), chunk(b"MORE", b"1234")].concat();
            let binary =
                [&b"glTF\x02\0\0\0"[..], &(chunks.len() as u32 + 12).to_le_bytes(), &chunks]
                    .concat();
            for bytes in [text.into_bytes(), binary] {
                assert_eq!(areas(gltf::read(&bytes, None).unwrap().triangles()), [0.5; 2]);
            }
        }
    }
}

#[test]
fn gltf_morph_targets_have_their_default_weights() {
    let doubled = json!({"attributes": {"POSITION": 0}, "mode": 5, "targets": [{"POSITION": 0}]});
    let meshes = json!([{"primitives": [doubled], "weights": [1]}]);
    assert_eq!(areas(&read_square("/meshes", meshes).unwrap()), [2.0; 2]);
}

#[test]
fn gltf_buffers_stay_inside_the_models_folder() {
    let ((mut model, buffer), top) = (square_model(), tempfile::tempdir().unwrap());
    let (folder, outside) = (top.path().join("model"), top.path().join("other.bin"));
    std::fs::create_dir_all(folder.join("data")).unwrap();
    std::fs::write(folder.join("data/own.bin"), &buffer).unwrap();
    std::fs::write(&outside, &buffer).unwrap();
    let mut read = |uri: &str| {
        model["buffers"][0]["uri"] = uri.into();
        gltf::read(model.to_string().as_bytes(), Some(&folder)).map(|model| model.triangles().len())
    };
    let absolute = outside.to_str().unwrap();
    let url = format!("file://{absolute}");
    let mut leaving = vec![absolute, &url];
    leaving.extend(["../model/../other.bin", "../model2/own.bin"]);
    leaving.extend(["../other.bin", "data/../../other.bin", "%2e%2e%2Fother.bin", "..\\other.bin"]);
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink(&outside, folder.join("link.bin")).unwrap();
        symlink(top.path(), folder.join("up")).unwrap();
        symlink("data/own.bin", folder.join("inner.bin")).unwrap();
        leaving.extend(["link.bin", "up/other.bin"]);
        assert_eq!(read("inner.bin"), Ok(2));
    }
    for uri in leaving {
        let message = read(uri).expect_err(uri).to_string();
        assert!(message.contains("outside the model's folder"), "{message}");
    }
    for uri in ["data/own.bin", "./data/../data/own.bin", "../model/data/own.bin"] {
        assert_eq!(read(uri), Ok(2));
    }
}

#[test]
fn gltf_lines_of_every_mode_are_fences_under_any_name_that_says_so() {
    let (mut model, buffer) = square_model();
    model["buffers"][0]["uri"] = format!("data:;base64,{}", BASE64_STANDARD.encode(buffer)).into();
    model["nodes"] = json!([{"mesh": 0, "children": [1]}, {"mesh": 1}]);
    model["materials"] = json!([{}]);
    let lines = json!({"attributes": {"POSITION": 0}, "indices": 1, "material": 0});
    model["meshes"].as_array_mut().unwrap().push(json!({"primitives": [lines]}));
    let ring = [[0., 0., 0.], [0., 0., 1.], [1., 0., 1.], [1., 0., 0.]];
    for (mode, starts) in [(0, &[][..]), (1, &[0, 2]), (2, &[0, 1, 2, 3]), (3, &[0, 1, 2])] {
        model["meshes"][1]["primitives"][0]["mode"] = mode.into();
        let read = |model: &Value| gltf::read(model.to_string().as_bytes(), None).unwrap();
        assert!(read(&model).fences().is_empty());
        for owner in ["/materials/0", "/nodes/1", "/meshes/1", "/nodes/0"] {
            let mut named = model.clone();
            named.pointer_mut(owner).unwrap()["name"] = "fences.001".into();
            let expected = Vec::from_iter(starts.iter().map(|&at| [ring[at], ring[(at + 1) % 4]]));
            assert_eq!(read(&named).fences(), expected, "{mode} {owner}");
        }
    }
}

#[test]
fn a_fence_closes_every_edge_along_it_and_one_that_leaves_them_is_told() {
    let vertices: String = (0..9).map(|nth| format!("v {} 0 {}\n", nth % 3, nth / 3)).collect();
    let floor = format!("{vertices}f 1 2 5 4\nf 2 3 6 5\nf 4 5 8 7\nf 5 6 9 8\no fences\n");
    for (fence, regions, warnings) in [("l 2 5 8", 2, 0), ("l 2 8\nl 6 4", 4, 0), ("l 1 6", 1, 1)] {
        let map = parse(&format!("{floor}{fence}"), &OpenOptions::default());
        assert_eq!(map.as_ref().unwrap().warnings().len(), warnings, "{fence}");
        assert_eq!(navmesh(map).region_count(), regions, "{fence}");
    }
}

#[test]
fn a_fence_closes_exactly_the_part_of_an_edge_that_it_covers() {
    // Two floors meet along x = 2. The second layout has a T-junction there.
    for faces in ["f 1 2 3 4\nf 4 3 5 6", "f 1 2 3 4\nf 4 7 5 6\nf 7 3 5"] {
        for slope in [0.0, 0.3] {
            let at = |x: f64, z: f64| [x, slope * z, z];
            let vertex = |[x, y, z]: [f64; 3]| format!("v {x} {y} {z}\n");
            let corners = [[0., 0.], [0., 4.], [2., 4.], [2., 0.], [4., 4.], [4., 0.], [2., 1.5]];
            let vertices = corners.map(|[x, z]| vertex(at(x, z))).concat();
            // The z of each vertex of a strip, and the z at which the shortest path crosses it.
            for (strip, crossing) in [
                (&[0., 2., 4.][..], None),
                (&[4., 3., 0.5, 0.], None),
                (&[0., 3.], Some(3.)),
                (&[4., 2.5, 1.], Some(1.)),
                (&[0.5, 2.5], Some(2.5)),
                (&[0., 1.], Some(2.)),
            ] {
                let points: String = strip.iter().map(|&z| vertex(at(2., z))).collect();
                let line: String = (0..strip.len()).map(|nth| format!(" {}", 8 + nth)).collect();
                let text = format!("{vertices}{faces}\n{points}o fences\nl{line}");
                let map = parse(&text, &OpenOptions::default());
                assert!(map.as_ref().unwrap().warnings().is_empty(), "{text}");
                let path = navmesh(map).path(at(1., 2.), at(3., 2.)).unwrap();
                let is_right = match (path.cost(), crossing) {
                    (Some(cost), Some(z)) => {
                        let flat = 2.0 * f64::hypot(1.0, z - 2.0);
                        (flat - 1e-9..=flat * slope.hypot(1.0) + 1e-9).contains(&cost)
                    }
                    (cost, crossing) => cost == crossing,
                };
                assert!(is_right, "{text}: {:?}", path.cost());
            }
        }
    }
}

#[test]
fn obj_objects_groups_and_materials_do_not_erase_each_other() {
    for (names, class) in [
        ("o area_w\ng Plane\nusemtl grey", 'w'),
        ("g area_w\no Plane\nusemtl grey", 'w'),
        ("usemtl area_w\no Plane\ng Plane", 'w'),
        ("usemtl area_m\ng area_g\no area_o", 'm'),
        ("g area_g\no area_o", 'g'),
        ("o area_o\ng area_g\ng", 'o'),
        ("o area_w\no Plane", '.'),
    ] {
        let mesh = obj::read(&format!("{SQUARE}{names}\nf 1 2 3 4")).unwrap().to_navmesh().unwrap();
        assert_eq!(mesh.area(mesh.locate([1., 0., 1.]).unwrap().polygon), Ok(class), "{names}");
    }
    let fenced = obj::read(&format!("{SQUARE}f 1 2 3 4\no fences\ng Line\nl 1 3")).unwrap();
    assert_eq!(fenced.fences().len(), 1);
}

/// An L of ground with a corner of water, and a ramp that rises from it.
fn sample(offset: f64) -> NavMesh<3> {
    let mut builder = NavMesh::<3>::builder();
    for (class, x, z, rise) in
        [('.', 0., 0., 0.), ('w', 2., 0., 0.), ('.', 2., 2., 0.), ('7', 4., 2., 1.)]
    {
        let corners = [[x, 0., z], [x + 2., rise, z], [x + 2., rise, z + 2.], [x, 0., z + 2.]];
        builder.area(class);
        builder.polygon(corners.map(|corner| corner.map(|at| at + offset)));
    }
    builder.build().unwrap()
}

#[test]
fn written_meshes_load_back_with_their_areas_wherever_they_are() {
    let folder = tempfile::tempdir().unwrap();
    for offset in [0.0, 12_345_678.9] {
        let (mesh, file) = (sample(offset), folder.path().join("mesh"));
        let moved = |point: [f64; 3]| point.map(|at| at + offset);
        let cost = |mesh: &NavMesh<3>| {
            mesh.path(moved([0.5, 0., 1.5]), moved([2.5, 0., 3.5])).unwrap().cost().unwrap()
        };
        let text = [obj::write(&mesh), gltf::write(&mesh)].map(|text| text.unwrap().into_bytes());
        for bytes in text.into_iter().chain([gltf::write_binary(&mesh).unwrap()]) {
            std::fs::write(&file, bytes).unwrap();
            let back = navmesh(open(&file, &OpenOptions::default()));
            assert!(back.region_count() == 1 && (cost(&back) - cost(&mesh)).abs() < 1e-5);
            for (point, class) in [([1., 0., 1.], '.'), ([3., 0., 1.], 'w'), ([5., 0.5, 3.], '7')] {
                let found = back.locate(moved(point)).unwrap();
                assert_eq!(back.area(found.polygon).unwrap(), class);
                assert!((found.point[1] - moved(point)[1]).abs() < 1e-5);
            }
        }
        let faces = obj::read(&obj::write(&mesh).unwrap()).unwrap();
        assert!(areas(faces.triangles()).iter().all(|&area| area > 0.0));
    }
}

#[test]
fn wall_with_floor_on_both_sides_is_written_too() {
    let text = "mesh 3 4 2  0 0 1 0 1 1 0 1  1 3 1 2 3 -2 0 0  1 3 1 3 4 0 -1 0";
    let flat = mesh::read(text).unwrap();
    let lifted = flat.clone().into();
    for text in [mesh::write(&flat), obj::write(&lifted), gltf::write(&lifted)] {
        let text = text.unwrap();
        assert_eq!(navmesh(parse(&text, &OpenOptions::default())).region_count(), 2, "{text}");
    }
}

#[test]
fn damaged_models_give_a_mesh_or_an_error_that_says_what_to_do() {
    let mesh = sample(0.0);
    let (binary, text) =
        (gltf::write_binary(&mesh).unwrap(), obj::write(&mesh).unwrap().into_bytes());
    for_seeds(6000, |rng| {
        let is_binary = rng.bool();
        let mut bytes = if is_binary { binary.clone() } else { text.clone() };
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(..bytes.len());
            bytes[at] = if rng.bool() { rng.u8(..) } else { pick(rng, b"\x000123456789-e/ \n") };
        }
        bytes.truncate(rng.usize(..bytes.len() * 20));
        let model = if is_binary {
            gltf::read(&bytes, None)
        } else {
            obj::read(&String::from_utf8_lossy(&bytes))
        };
        if let Err(error) = model.and_then(|model| model.to_navmesh()) {
            assert!(error.to_string().contains("; "), "{error}");
        }
    });
    assert!(gltf::read(b"glTF\x02\0\0\0\x03\0\0\0", None).is_err());
}

#[test]
fn ready_made_navmesh_is_the_same_from_obj_and_glb() {
    let Some(folder) = data::folder("the ready-made navmesh") else { return };
    let open = |name| open(folder.join("levels/three-pathfinding").join(name), &Default::default());
    let [text, binary] = ["level.nav.obj", "level.nav.glb"].map(|name| navmesh(open(name)));
    // Counted from the edges that its triangles share. The ground and its stairs are one.
    assert_eq!([text.region_count(), binary.region_count()], [24, 24]);
    for_seeds(300, |rng| {
        let start = text.closest([-3.5, 0.5, 5.5]).unwrap().point;
        let [from, to] = [(); 2].map(|()| text.random_point(start, || rng.f64()).unwrap());
        let [a, b] = [&text, &binary].map(|mesh| mesh.path(from, to).unwrap().cost().unwrap());
        assert!((a - b).abs() < 1e-4, "{from:?} to {to:?}: {a} and {b}");
    });
    for name in ["level.obj", "level.glb"] {
        assert!(open(name).unwrap_err().to_string().contains("wayfare bake"));
    }
}

#[test]
fn reach_is_in_the_models_own_units() {
    let height = |options| match wayfare_formats::parse(
        "v 0 0 0\nv 0 0 400\nv 400 0 0\nf 1 2 3",
        &options,
    ) {
        Ok(wayfare_formats::Map::Mesh(map)) => map.mesh.height([50.0, 5.0, 50.0]),
        other => panic!("{other:?}"),
    };
    let options = wayfare_formats::OpenOptions::default();
    assert_eq!([options.clone(), options.reach(200.0)].map(height), [None, Some(0.0)]);
}

/// An OBJ file of faces that share no vertices.
fn faces(faces: &[[[f64; 3]; 4]]) -> String {
    let face = |face: &[[f64; 3]; 4]| {
        face.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -4 -3 -2 -1\n"
    };
    faces.iter().map(face).collect()
}

/// A floor that is 4 deep.
fn floor(left: f64, right: f64, y: f64) -> [[f64; 3]; 4] {
    [[left, y, 0.], [left, y, 4.], [right, y, 4.], [right, y, 0.]]
}

fn upright(x: f64, low: f64, high: f64) -> [[f64; 3]; 4] {
    [[x, low, 0.], [x, low, 4.], [x, high, 4.], [x, high, 0.]]
}

#[test]
fn a_hand_made_navmesh_is_repaired_in_its_own_units_and_a_level_is_still_refused() {
    let (left, wide) = (floor(0., 4., 0.), floor(0., 8., 0.));
    for (what, model, regions) in [
        ("a seam", vec![left, floor(4.0009, 8., 0.)], Some(1)),
        ("a seam in height", vec![left, floor(4., 8., 0.0009)], Some(1)),
        ("a gap", vec![left, floor(4.002, 8., 0.)], Some(2)),
        ("an overlap", vec![left, floor(3., 8., 0.)], Some(1)),
        ("an overlap that faces down", vec![wide, floor(7., 1., 0.)], Some(1)),
        ("a step", vec![left, upright(4., 0., 0.5), floor(4., 8., 0.5)], Some(1)),
        ("no riser", vec![left, floor(4., 8., 0.2)], Some(2)),
        ("a cliff", vec![left, upright(4., 0., 0.6), floor(4., 8., 0.6)], Some(2)),
        ("skirts", vec![left, upright(0., -5., 0.), upright(4., -5., 0.)], Some(1)),
        (
            "a platform",
            vec![wide, upright(3., 0., 0.2), floor(3., 5., 0.2), upright(5., 0., 0.2)],
            Some(1),
        ),
        ("a balcony", vec![wide, upright(4., 2.7, 3.), floor(0., 4., 3.)], Some(2)),
        ("a crate", vec![wide, upright(3., 0., 1.), floor(3., 5., 1.), upright(5., 0., 1.)], None),
        ("a wall", vec![wide, upright(4., 0., 3.)], None),
    ] {
        for scale in [1.0, 100.0] {
            let scaled = model.iter().map(|face| face.map(|corner| corner.map(|at| scale * at)));
            let options = OpenOptions::default().reach(2.0 * scale);
            let map = parse(&faces(&Vec::from_iter(scaled)), &options);
            let Some(regions) = regions else {
                assert!(map.expect_err(what).to_string().contains("has walls"), "{what}");
                continue;
            };
            let mesh = navmesh(map);
            let exported = navmesh(parse(&obj::write(&mesh).unwrap(), &options));
            assert_eq!([mesh.region_count(), exported.region_count()], [regions; 2], "{what}");
        }
    }
}
