//! Baking levels with the command, and the steps that edit and question a navmesh.

mod common;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use self::common::{Folder, Ran, json_lines};

const AGENT: &str = "--radius 0.5 --height 1.8 --climb 0.4 --tile-size 8";

/// A solid box in an OBJ file, after the lines that name it.
fn cuboid(names: &str, low: [f64; 3], high: [f64; 3]) -> String {
    let mut text = format!("{names}\n");
    for corner in 0..8 {
        let [x, y, z] = [0, 1, 2].map(|axis| [low, high][corner >> axis & 1][axis]);
        text += &format!("v {x} {y} {z}\n");
    }
    for face in [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
    {
        let [a, b, c, d] = face.map(|corner| corner - 8);
        text += &format!("f {a} {b} {c} {d}\n");
    }
    text
}

/// A yard of 30 by 10. It has water from x = 20 to 22, and a gate across it at x = 10 in two halves.
fn yard() -> String {
    [
        cuboid("o ground\nusemtl Stone", [0.0, -1.0, 0.0], [20.0, 0.0, 10.0]),
        cuboid("o gate", [10.0, 0.0, 0.0], [11.0, 3.0, 5.0]),
        cuboid("o river\nusemtl Deep Water", [20.0, -1.0, 0.0], [22.0, 0.0, 10.0]),
        cuboid("o ground\nusemtl Stone", [22.0, -1.0, 0.0], [30.0, 0.0, 10.0]),
        cuboid("o gate", [10.0, 0.0, 5.0], [11.0, 3.0, 10.0]),
    ]
    .concat()
}

/// A folder with the yard, baked live as `yard.wayfare`.
fn folder() -> Folder {
    let folder = Folder::with(&[("yard.obj", &yard())]);
    let mut bake = folder.command(&format!("bake yard.obj -o yard.wayfare --live {AGENT}"));
    assert!(bake.args(["--area", "Deep Water=w"]).output().unwrap().status.success());
    folder
}

#[track_caller]
fn succeed(folder: &Folder, line: &str) -> Ran {
    let ran = folder.run(line);
    assert_eq!(ran.status, 0, "{line}: {}{}", ran.out, ran.messages);
    ran
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, words: &str) {
    let ran = folder.run(line);
    assert!(ran.status == 2 && ran.messages.contains(words), "{line}: {}", ran.messages);
}

fn write(folder: &Folder, name: &str, text: &str) {
    fs::write(folder.path().join(name), text).unwrap();
}

fn replies(folder: &Folder, map: &str, steps: &[Value]) -> Vec<Value> {
    write(folder, "steps", &steps.iter().map(|step| format!("{step}\n")).collect::<String>());
    let ran = folder.run(&format!("batch {map} steps"));
    let replies = json_lines(&ran.out);
    assert_eq!(replies.len(), steps.len(), "{}", ran.messages);
    replies
}

fn walk(from: f64, to: f64, blocked: &str) -> Value {
    let cost = Value::from_iter(blocked.chars().map(|class| (class.to_string(), "blocked")));
    json!({"from": [from, 0, 5], "to": [to, 0, 5], "cost": cost})
}

fn statuses(replies: &[Value]) -> String {
    Vec::from_iter(replies.iter().map(|reply| reply["status"].as_str().unwrap())).join(" ")
}

#[test]
fn materials_and_volumes_become_areas() {
    let folder = folder();
    let found = replies(&folder, "yard.wayfare", &[walk(14.0, 28.0, ""), walk(14.0, 28.0, "w")]);
    assert_eq!(statuses(&found), "found no_path");
    let line = "bake yard.obj -o out.wayfare --area Lava=l";
    assert_refused(&folder, line, r#""Lava" for --area; use one of "Deep Water", "Stone""#);
    assert_refused(&folder, "bake yard.obj -o out.wayfare --area Stone", "MATERIAL=CLASS");
    assert_refused(&folder, "bake yard.obj -o out.wayfare --area Stone=#", "'#'");

    let gas = cuboid("o volume_g", [4.0, -1.0, -1.0], [6.0, 2.0, 11.0]);
    write(&folder, "gas.obj", &(yard() + &gas));
    succeed(&folder, &format!("bake gas.obj -o gas.wayfare {AGENT}"));
    let found = replies(&folder, "gas.wayfare", &[walk(2.0, 8.0, ""), walk(2.0, 8.0, "g")]);
    assert_eq!(statuses(&found), "found no_path");
}

#[test]
fn mesh_is_the_same_live_or_not_and_on_any_threads() {
    let folder = folder();
    let bake = |flags| {
        succeed(&folder, &format!("bake yard.obj -o out.obj {AGENT} {flags}"));
        fs::read(folder.path().join("out.obj")).unwrap()
    };
    assert!(bake("--threads 1") == bake("--threads 3 --live"));
    let warnings = succeed(&folder, "convert yard.wayfare out.obj").messages;
    assert!(warnings.contains("leaves out the objects of the live level"), "{warnings}");
}

#[test]
fn geometry_steps_give_the_answers_of_a_fresh_bake() {
    let folder = folder();
    let rubble = json!({"geometry": {"id": "rubble", "box": [[4, 0, 2], [6, 3, 8]]}});
    let steps =
        [walk(2.0, 28.0, ""), json!({"remove_geometry": "gate"}), rubble, walk(2.0, 28.0, "")];
    let live = replies(&folder, "yard.wayfare", &steps);
    assert_eq!(statuses(&live), "no_path edited edited found");
    assert!(live[1]["changed"].as_u64() > Some(0));

    let parts = yard();
    let open = parts.split("o ").filter(|part| !part.is_empty() && !part.starts_with("gate"));
    let open: String = open.map(|part| format!("o {part}")).collect();
    write(&folder, "open.obj", &(open + &cuboid("o rubble", [4.0, 0.0, 2.0], [6.0, 3.0, 8.0])));
    succeed(&folder, &format!("bake open.obj -o open.wayfare {AGENT}"));
    let fresh = replies(&folder, "open.wayfare", &[steps[3].clone(), steps[1].clone()]);
    assert_eq!(live[3]["path"], fresh[0]["path"]);
    assert!(fresh[1]["message"].as_str().unwrap().contains("--live"));
}

#[test]
fn triangles_take_a_class_and_an_id_moves_its_object() {
    let vertices = |x| json!([[x, 0.1, 0], [x, 0.1, 10], [x + 2, 0.1, 10], [x + 2, 0.1, 0]]);
    let carpet = |x| json!({"geometry": {"id": "carpet", "vertices": vertices(x), "triangles": [[0, 1, 2], [0, 2, 3]], "class": "c"}});
    let steps = [carpet(4), walk(2.0, 8.0, "c"), carpet(14), walk(2.0, 8.0, "c")];
    assert_eq!(
        statuses(&replies(&folder(), "yard.wayfare", &steps)),
        "edited no_path edited found"
    );
}

#[test]
fn geometry_named_as_a_volume_blocks_nothing_and_numbers_may_have_a_point() {
    let gas = json!({"geometry": {"id": "volume_g", "box": [[3, -1, -9], [4, 3, 99]]}});
    let vertices = json!([[0, 9, 0], [0, 9, 2], [4, 9, 0]]);
    let sign =
        json!({"geometry": {"id": "sign", "vertices": vertices, "triangles": [[0.0, 1.0, 2.0]]}});
    let steps = [gas, sign, walk(2.0, 5.0, ""), walk(2.0, 5.0, "g")];
    assert_eq!(
        statuses(&replies(&folder(), "yard.wayfare", &steps)),
        "edited edited found no_path"
    );
}

#[test]
fn gltf_node_is_removed_with_its_own_children() {
    // One square of 4 by 4, placed three times. The first two are both named `floor`.
    let corners: [[f32; 3]; 6] =
        [[0., 0., 0.], [0., 0., 4.], [4., 0., 4.], [0., 0., 0.], [4., 0., 4.], [4., 0., 0.]];
    let model = json!({
        "asset": {"version": "2.0"},
        "nodes": [
            {"name": "west", "children": [1]}, {"name": "floor", "mesh": 0},
            {"name": "east", "children": [3], "translation": [10, 0, 0]}, {"name": "floor", "mesh": 0},
            {"mesh": 0, "translation": [20, 0, 0]},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [{"uri": "m.bin", "byteLength": 72}],
    });
    let folder = Folder::with(&[("m.gltf", &model.to_string())]);
    let bytes = corners.as_flattened().iter().flat_map(|at| at.to_le_bytes());
    fs::write(folder.path().join("m.bin"), Vec::from_iter(bytes)).unwrap();
    succeed(&folder, "bake m.gltf -o m.wayfare --live");
    let floors_without = |name: &str| {
        let heights = [2, 12, 22].map(|x| json!({"height": {"at": [x, 0, 2]}}));
        let steps = [&[json!({"remove_geometry": name})], &heights[..]].concat();
        let found = replies(&folder, "m.wayfare", &steps);
        [1, 2, 3].map(|at| found[at]["height"].is_number())
    };
    assert_eq!(floors_without("west"), [false, true, true]);
    assert_eq!(floors_without("floor"), [false, false, true]);
}

#[test]
fn live_level_survives_being_saved_again() {
    let folder = folder();
    succeed(&folder, "prepare yard.wayfare -o a.wayfare");
    succeed(&folder, "convert a.wayfare b.wayfare");
    succeed(&folder, "bake b.wayfare -o c.wayfare");
    let steps = [json!({"remove_geometry": "gate"}), walk(2.0, 28.0, "")];
    assert_eq!(replies(&folder, "c.wayfare", &steps)[1]["cost"], 26);
    let info = &json_lines(&succeed(&folder, "info c.wayfare --json").out)[0];
    assert_eq!(info["live"]["objects"], json!(["gate", "ground", "river"]));
}

#[test]
fn jump_links_have_the_class_j() {
    let level = cuboid("", [0.0, -1.0, 0.0], [6.0, 0.0, 10.0])
        + &cuboid("", [7.0, -1.0, 0.0], [13.0, 0.0, 10.0])
        + &cuboid("", [13.0, -3.0, 0.0], [19.0, -2.0, 10.0]);
    let folder = Folder::with(&[("m.obj", &level)]);
    let down = json!({"from": [9, 0, 5], "to": [17, -2, 5]});
    for (flag, expected) in [
        ("", "no_path no_path no_path"),
        ("--jump-across 2", "found no_path no_path"),
        ("--jump-down 3", "no_path no_path found"),
    ] {
        succeed(&folder, &format!("bake m.obj -o m.wayfare {AGENT} {flag}"));
        let steps = [walk(2.0, 9.0, ""), walk(2.0, 9.0, "j"), down.clone()];
        assert_eq!(statuses(&replies(&folder, "m.wayfare", &steps)), expected, "{flag}");
    }
    assert_eq!(succeed(&folder, "path m.wayfare --from 2,0,5 --to 4,0,5 --cost j=2").messages, "");
}

#[test]
fn model_with_z_up_keeps_its_axes() {
    let floor = "v 0 0 5\nv 20 0 5\nv 20 10 5\nv 0 10 5\nf 1 2 3 4\n";
    let folder = Folder::with(&[("m.obj", floor)]);
    assert_refused(&folder, "info m.obj", "--up z");
    assert_refused(&folder, "bake m.obj -o m.wayfare", "--up z");
    assert_refused(&folder, "info m.obj --up x", "use y or z");
    succeed(&folder, "bake m.obj -o baked.wayfare --up z");
    succeed(&folder, "convert m.obj m.wayfare --up z");
    for name in ["out.obj", "out.glb"] {
        let warnings = succeed(&folder, &format!("convert m.wayfare {name}")).messages;
        assert!(warnings.contains("open it with --up z"), "{warnings}");
        // A bake takes only the faces that are wound to face up.
        succeed(&folder, &format!("bake {name} -o again.wayfare --up z"));
    }
    for map in ["m.obj --up z", "m.wayfare", "baked.wayfare", "out.obj --up z", "out.glb --up z"] {
        let ran = succeed(&folder, &format!("path {map} --from 2,2,5.5 --to 5,6 --json"));
        assert_eq!(json_lines(&ran.out)[0]["path"], json!([[2, 2, 5], [5, 6, 5]]), "{map}");
        assert!(succeed(&folder, &format!("info {map}")).out.contains("up: z"));
    }

    // Seen from above, it is the same as this model with Y up. Only the title and the direction
    // of each outline differ.
    write(&folder, "y.obj", "v 0 5 0\nv 20 5 0\nv 20 5 -10\nv 0 5 -10\nf 1 2 3 4\n");
    let picture = |arguments| {
        succeed(&folder, &format!("render {arguments} -o out.svg --show path"));
        let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
        let points =
            |shape: &str| BTreeSet::from_iter(shape.split(['M', 'L', '"']).map(str::to_owned));
        Vec::from_iter(svg.lines().filter(|line| !line.contains("<text")).map(points))
    };
    assert!(
        picture("m.wayfare --from 2,2,5 --to 5,6,5") == picture("y.obj --from 2,5,-2 --to 5,5,-6")
    );
}

#[test]
fn paint_and_obstacles_have_heights_and_count_what_they_change() {
    let strip = |y: f64| json!([[4, y, -1], [6, y, -1], [6, y, 11], [4, y, 11]]);
    let steps = [
        json!({"paint": {"id": "a", "outline": strip(0.0), "class": "f"}}),
        walk(2.0, 8.0, "f"),
        json!({"remove_obstacle": "a"}),
        json!({"remove_paint": "a"}),
        walk(2.0, 8.0, "f"),
        json!({"obstacle": {"id": "a", "outline": strip(-3.0), "height": 1}}),
        json!({"obstacle": {"id": "a", "outline": strip(-3.0), "height": 4}}),
        walk(2.0, 8.0, ""),
        json!({"link": {"from": [2, 0, 5], "to": [8, 0, 5], "cost": 1}}),
        json!({"paint": {"outline": strip(-3.0), "class": "f", "height": 1}}),
    ];
    let found = replies(&folder(), "yard.wayfare", &steps);
    assert_eq!(
        statuses(&found),
        "edited no_path edited edited found edited edited no_path edited edited"
    );
    let has_changed = [0, 2, 3, 5, 6, 8, 9].map(|at| found[at]["changed"].as_u64().unwrap() > 0);
    assert_eq!(has_changed, [true, false, true, false, true, false, false]);
}

#[test]
fn tiles_are_removed_and_added_from_a_file() {
    let folder = folder();
    let across = walk(13.0, 28.0, "");
    let steps = [
        json!({"remove_tile": [2, 0]}),
        json!({"remove_tile": [2, 1]}),
        across.clone(),
        json!({"add_tiles": {"file": "yard.wayfare", "tiles": [[2, 1]]}}),
        across.clone(),
        json!({"add_tiles": "yard.wayfare"}),
        across,
    ];
    let found = replies(&folder, "yard.wayfare", &steps);
    assert_eq!(statuses(&found), "edited edited no_path edited found edited found");
    assert!(found[4]["cost"].as_f64() > Some(15.5) && found[6]["cost"] == 15);
}

#[test]
fn mesh_with_no_polygons_is_described_and_drawn() {
    let folder = Folder::with(&[]);
    let triangle = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]];
    let mut mesh = wayfare::NavMesh::builder().polygon(triangle).build().unwrap();
    mesh.remove_tile([0, 0]).unwrap();
    fs::write(folder.path().join("m.wayfare"), wayfare::MapFile::from(mesh).to_bytes()).unwrap();
    assert!(succeed(&folder, "info m.wayfare").out.contains("polygons: 0"));
    for line in [
        "render m.wayfare -o m.png",
        "render m.wayfare -o m.svg --show regions",
        "prepare m.wayfare -o p.wayfare",
    ] {
        succeed(&folder, line);
    }
    assert!(!fs::read_to_string(folder.path().join("m.svg")).unwrap().contains("NaN"));
    assert_refused(&folder, "convert m.wayfare m.glb", "no polygons");
    let closest = replies(&folder, "m.wayfare", &[json!({"closest": {"at": [0, 0, 0]}})]);
    assert_eq!((&closest[0]["status"], &closest[0]["point"]), (&json!("done"), &Value::Null));
}

#[test]
fn questions_take_the_units_cost() {
    let (folder, dry) = (folder(), json!({"w": "blocked"}));
    let (from, to) = (json!([14, 0, 5]), json!([28, 0, 5]));
    let steps = [
        json!({"raycast": {"from": from, "to": to}}),
        json!({"raycast": {"from": from, "to": to, "cost": dry}}),
        json!({"slide": {"from": from, "to": [21, 0, 7]}, "cost": dry}),
        json!({"closest": {"at": [20.5, 1, 5], "cost": dry}}),
        json!({"height": {"at": [21, 1, 5]}}),
        json!({"height": {"at": [21, 1, 5], "cost": dry}}),
    ];
    let found = replies(&folder, "yard.wayfare", &steps);
    assert_eq!([&found[0]["arrives"], &found[1]["arrives"]], [true, false]);
    assert_eq!([&found[1]["wall"][0][0], &found[1]["wall"][1][0]], [20, 20]);
    let points = Value::from_iter(found[..4].iter().map(|reply| reply["point"].clone()));
    assert_eq!(points, json!([to, [20, 0, 5], [20, 0, 7], [20, 0, 5]]));
    assert_eq!([&found[4]["height"], &found[5]["height"]], [&json!(0), &Value::Null]);

    let steps =
        Vec::from_iter((0..50).map(|seed| json!({"random_point": {"from": from, "seed": seed}})));
    let draw = |map| {
        Vec::from_iter(
            replies(&folder, map, &steps).iter().map(|reply| reply["point"][0].as_f64().unwrap()),
        )
    };
    let (wet, dry) = (draw("yard.wayfare"), draw("yard.wayfare --cost w=blocked"));
    assert!(wet == draw("yard.wayfare") && wet.iter().any(|&x| x > 22.0));
    assert!(dry.iter().all(|x| (11.0..=20.0).contains(x)) && dry.iter().any(|&x| x < 14.0));
}

#[test]
fn bad_steps_say_what_to_write_and_change_nothing() {
    let triangle = json!([[0, 0, 0], [0, 0, 1], [1, 0, 0]]);
    let cases = [
        (json!({"geometry": {"box": [[0, 0, 0], [1, 1, 1]]}}), r#"write {"geometry""#),
        (json!({"geometry": {"id": "a", "box": [[0, 0], [1, 1]]}}), "three numbers"),
        (json!({"geometry": {"id": "gate", "box": [[0, 0, 0], [1, 1, 1]], "class": "#"}}), "'#'"),
        (json!({"geometry": {"id": "gate", "box": [[0, 0, 0], [1e300, 1, 1]]}}), "use numbers"),
        (
            json!({"geometry": {"id": "a", "vertices": triangle, "triangles": [[0, 1, 3]]}}),
            "no vertex 3",
        ),
        (json!({"geometry": {"id": "a", "vertices": triangle, "triangles": []}}), "no triangles"),
        (json!({"remove_geometry": "door"}), r#""gate""#),
        (json!({"paint": {"outline": triangle}}), r#"write {"paint""#),
        (json!({"paint": {"outline": triangle, "class": "fire"}}), "one character"),
        (json!({"obstacle": {"outline": triangle, "height": -1}}), "height"),
        (json!({"remove_tile": [9, 9]}), "no tile 9,9"),
        (json!({"remove_tile": [0.5, 0]}), "COLUMN, ROW"),
        (json!({"add_tiles": "absent.wayfare"}), "absent.wayfare"),
        (json!({"random_point": {"from": [2, 0, 5]}}), r#""seed""#),
        (json!({"slide": {"from": [2, 0, 5], "to": [3, 0, 5], "snap": 1}}), r#"write {"slide""#),
        (json!({"height": {"at": [2, 0, 5], "cost": {"water": 2}}}), "water"),
    ];
    let steps =
        Vec::from_iter(cases.iter().map(|case| case.0.clone()).chain([walk(2.0, 28.0, "")]));
    let found = replies(&folder(), "yard.wayfare", &steps);
    for (reply, (_, words)) in found.iter().zip(&cases) {
        assert!(reply["message"].as_str().is_some_and(|text| text.contains(words)), "{reply}");
    }
    let last = &found[cases.len()];
    assert_eq!((&last["status"], &last["version"]), (&json!("no_path"), &Value::Null));
}

/// The file has Z up, a gate at x = 10, a platform with jump links, a fire from x = 4 to 6, and an
/// obstacle with a height at 16,5.
#[test]
fn saved_live_level_still_opens() {
    let folder = Folder::with(&[]);
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved/v2-live-mesh.wayfare");
    fs::copy(saved, folder.path().join("m.wayfare")).unwrap();
    let steps = [
        json!({"from": [2, 5, 0], "to": [8, 5, 0], "cost": {"f": 2}}),
        json!({"height": {"at": [16, 5, 0]}}),
        json!({"from": [26, 5, 2], "to": [19, 2, 0]}),
        json!({"from": [2, 2, 0], "to": [19, 2, 0]}),
        json!({"remove_geometry": "gate"}),
        json!({"from": [2, 2, 0], "to": [19, 2, 0], "cost": {"f": 2}}),
    ];
    let found = replies(&folder, "m.wayfare", &steps);
    assert_eq!(statuses(&found), "found done found no_path edited found");
    for (at, cost) in [(0, 8.0), (5, 19.0)] {
        assert!((found[at]["cost"].as_f64().unwrap() - cost).abs() < 1e-9, "{}", found[at]);
    }
    assert!(found[1]["height"].is_null() && found[2]["links"].is_array());
}
