//! An option that would do nothing says so.

mod common;

use self::common::{Folder, json_lines};

const MESH: &str = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\no area_w\nf 1 2 3 4\n";

/// The class `Water` is in the tileset, but on no cell.
const TILED: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><tile id="0" type="Water"/><tile id="1" type="Mud"/></tileset>
<layer name="Ground" width="2" height="1"><data encoding="csv">2,0</data></layer>
<layer name="Rock" width="2" height="1"><data encoding="csv">0,0</data></layer></map>"#;
/// The value `lava` is defined, but on no cell.
const LDTK: &str = r#"{"jsonVersion": "1.5.3", "defs": {"layers": [{"identifier": "Ground", "intGridValues":
[{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "lava"}]}]}, "levels": [{"identifier": "A", "layerInstances":
[{"__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 8, "intGridCsv": [0, 0, 1]}]}]}"#;
const ROS: &str = "image: room.pgm\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn folder(steps: &str) -> Folder {
    Folder::with(&[
        ("map.txt", "S.w.G\n..3..\n"),
        ("space.3dmap", "voxel 3 2 2\n"),
        ("floor.obj", MESH),
        ("map.tmx", TILED),
        ("map.ldtk", LDTK),
        ("room.yaml", ROS),
        ("room.pgm", "P2 2 1 255 254 254"),
        ("steps", steps),
    ])
}

#[test]
fn a_cost_for_a_class_that_the_map_lacks_warns() {
    let folder = folder("");
    for (line, part) in [
        ("path map.txt --cost W=5", r#"did you mean "w"?"#),
        ("range map.txt --max-cost 2 --cost 4=blocked", r#"the cost of "4" has no effect"#),
        ("flow map.txt --cost f=2", r#""f""#),
        ("path space.3dmap --from 0,0,0 --to 1,0,0 --cost w=5", r#""w""#),
        ("path floor.obj --from 1,0,1 --to 2,0,2 --cost r=5", r#""r""#),
        ("path map.txt --cost w=5 --cost 3=1 --cost #=2", ""),
        ("path floor.obj --from 1,0,1 --to 2,0,2 --cost w=5", ""),
    ] {
        let ran = folder.run(line);
        assert_eq!(
            (ran.status, ran.messages.lines().count()),
            (0, usize::from(!part.is_empty())),
            "{line}"
        );
        assert!(ran.messages.contains(part), "{}", ran.messages);
    }
}

#[test]
fn a_name_that_is_on_no_cell_warns_once() {
    let folder = folder(&"{\"from\": [0, 0], \"to\": [1, 0]}\n".repeat(3));
    for (map, flags, part) in [
        ("map.tmx", "--walls Rock --cost Water=5", r#"cost of "Water""#),
        ("map.tmx", "--walls Rock --cost water=5 --terrain water", r#"cost of "water""#),
        ("map.tmx", "--walls Rock --cost Rock=5", r#"cost of "Rock""#),
        ("map.tmx", "--walls Rock --terrain Nope --terrain Nope", r#"--terrain "Nope""#),
        ("map.tmx", "--walls Rock --cost Mud=5 --terrain Ground", ""),
        ("map.ldtk", "--walls Ground --cost Ground=2 --cost lava=3", r#"cost of "lava""#),
        ("map.ldtk", "--walls Ground --cost 2=3", r#"cost of "2""#),
        ("map.ldtk", "--walls Ground --cost Ground=2 --cost rock=3", ""),
        ("room.yaml", "--cost unknown=1", r#"cost of "unknown""#),
        ("map.txt", "--terrain Nope", r#"--terrain "Nope""#),
        ("map.txt", "--terrain f --cost f=2", r#"cost of "f""#),
        ("map.txt", "--terrain w", ""),
    ] {
        for line in [
            format!("path {map} --from 0,0 --to 1,0 {flags}"),
            format!("batch {map} steps {flags}"),
        ] {
            let ran = folder.run(&line);
            let warnings = ran.messages.lines().count();
            assert_eq!(
                (ran.status, warnings),
                (0, usize::from(!part.is_empty())),
                "{line}: {}",
                ran.messages
            );
            assert!(ran.messages.contains(part), "{line}: {}", ran.messages);
        }
    }
    assert!(folder.run("info floor.obj --terrain r").messages.contains(r#"--terrain "r""#));
    assert_eq!(folder.run("info floor.obj --terrain w").messages, "");
}

#[test]
fn steps_warn_once_and_not_of_a_class_that_an_edit_has_added() {
    let query = r#"{"from": [0, 0], "to": [4, 0], "cost": {"f": 2, "m": 3}}"#;
    let folder = folder(&format!("{{\"set\": \"f\", \"at\": [1, 1]}}\n{}", [query; 9].join("\n")));
    for line in [
        "batch map.txt steps --cost f=2",
        "batch map.txt steps --threads 2",
        "compare map.txt steps",
    ] {
        let messages = folder.run(line).messages;
        assert!(messages.lines().count() == 1 && messages.contains(r#""m""#), "{line}: {messages}");
    }
}

#[test]
fn an_overlay_point_off_the_map_is_out_of_bounds() {
    for (map, end, points) in [
        ("map.txt", "[0, 0]", ["[4, 1]", "[1, 4]", "[-1, 0]"]),
        ("space.3dmap", "[0, 0, 0]", ["[2, 1, 1]", "[1, 2, 1]", "[0, 0, -1]"]),
    ] {
        let step = |at| {
            format!(r#"{{"from": {end}, "to": {end}, "overlay": [{{"at": {at}, "cost": 1}}]}}"#)
        };
        let replies = json_lines(
            &folder(&points.map(step).join("\n")).run(&format!("batch {map} steps")).out,
        );
        assert_eq!(replies[0]["status"], "found");
        assert_eq!([&replies[1]["reason"], &replies[2]["reason"]], ["out_of_bounds"; 2]);
    }
}

#[test]
fn a_reading_option_that_the_file_has_no_use_for_warns() {
    let folder = folder("");
    for (line, part) in [
        ("info map.txt --reach 3", "--reach is for"),
        ("info space.3dmap --cells costs", "--cells is for"),
        ("info floor.obj --walls Rock", "--walls is for"),
        ("bake floor.obj -o baked.wayfare --level one", "--level is for"),
    ] {
        assert!(folder.run(line).messages.contains(part), "{line}");
    }
    for line in ["info floor.obj --reach 3", "convert map.txt costs.csv --cells costs"] {
        assert!(!folder.run(line).messages.contains("no effect"), "{line}");
    }
}
