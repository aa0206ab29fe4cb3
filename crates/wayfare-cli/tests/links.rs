//! The steps `link`, `remove_link` and `reachable`, where the corpus cannot say what is expected.

mod common;

use serde_json::{Value, json};

use self::common::{Folder, json_lines};

const TOWN: &str = r#"<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
<layer id="1" name="ground" width="3" height="1"><data encoding="csv">0,0,0</data></layer>
<objectgroup id="1" name="things"><object id="1" type="water" x="16" y="0" width="16" height="16"/></objectgroup>
</map>"#;

/// Runs steps on a map, with some flags. Returns the replies and standard error.
fn batch(map: &str, steps: &[Value]) -> (Vec<Value>, String) {
    let steps: String = steps.iter().map(|step| format!("{step}\n")).collect();
    let yaml = "image: room.pgm\nresolution: 0.5\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    let folder = Folder::with(&[
        ("moat.txt", "..#.."),
        ("floors.3dmap", "voxel 1 1 3\n0 0 1\n"),
        ("islands.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nv 5 0 0\nv 5 0 1\nv 6 0 0\nf 1 2 3\nf 4 5 6\n"),
        ("town.tmx", TOWN),
        ("room.yaml", yaml),
        ("room.pgm", "P2 3 1 255\n254 0 254"),
        ("steps", &steps),
    ]);
    let ran = folder.run(&format!("batch {map} steps"));
    assert_eq!(ran.status == 0, !ran.out.contains(r#""status":"error""#), "{}", ran.messages);
    (json_lines(&ran.out), ran.messages)
}

#[test]
fn link_with_a_class_works_on_grids_voxels_and_meshes_without_a_warning() {
    for (map, from, to) in [
        ("moat.txt", json!([1, 0]), json!([3, 0])),
        ("moat.txt --threads 2", json!([1, 0]), json!([3, 0])),
        ("floors.3dmap", json!([0, 0, 0]), json!([0, 0, 2])),
        ("islands.obj", json!([1, 0, 0]), json!([5, 0, 0])),
        ("room.yaml --world", json!([0.25, 0.25]), json!([1.25, 0.25])),
    ] {
        let ends = json!({"from": from, "to": to});
        let (replies, messages) = batch(
            map,
            &[
                json!({"link": {"id": 7, "from": to, "to": from, "cost": 3, "class": "l", "Both-Ways": true}}),
                json!({"from": from, "to": to, "cost": {"l": 2}}),
                json!({"reachable": ends}),
                json!({"reachable": ends, "cost": {"l": "blocked"}}),
                json!({"reachable": {"from": from, "to": to, "max_cost": 2.9}}),
                json!({"remove_link": 7}),
                json!({"reachable": ends}),
            ],
        );
        assert_eq!(messages, "", "{map}");
        let links = json!([{"index": 0, "id": "7"}]);
        assert_eq!((&replies[1]["cost"], &replies[1]["links"]), (&json!(6), &links), "{map}");
        let verdicts = [2, 3, 4, 6].map(|at| replies[at]["reachable"].as_bool().unwrap());
        assert_eq!(verdicts, [true, false, false, false], "{map}");
    }
}

#[test]
fn bad_step_names_its_fix() {
    let link = |key: &str, value: Value| json!({"link": {"from": [0, 0], "to": [2, 0], "cost": 1, key: value}});
    let ends = json!({"from": [0, 0], "to": [2, 0]});
    for (step, fix) in [
        (link("class", json!("ladder")), "use one letter"),
        (link("class", json!(3)), "use a letter"),
        (link("class", json!("w")), "keeps for its named terrain; use another, such as"),
        (link("id", json!("")), "name it, or leave it out"),
        (link("both_ways", json!("yes")), r#""both_ways": true"#),
        (link("two_way", json!(true)), r#""both_ways": true"#),
        (json!({"remove_link": ends}), r#"{"remove_link": "ladder"}"#),
        (json!({"reachable": true}), r#"write {"reachable": {"#),
        (json!({"reachable": ends, "to": [1, 0]}), "given twice"),
        (json!({"reachable": ends, "trace": "events.jsonl"}), "leave it out"),
    ] {
        let (replies, _) = batch("town.tmx --walls water", std::slice::from_ref(&step));
        assert!(replies[0]["message"].as_str().unwrap().contains(fix), "{step}: {replies:?}");
    }
}
