//! World units and inflation belong to the map: in every command, through edits, and in a saved file.

mod common;

use serde_json::{Value, json};

use self::common::{Folder, json_lines};

/// A free room of 9x5 pixels of 0.1 m. The middle row is at y = 0.25.
fn room(steps: &[Value]) -> Folder {
    let yaml = "image: room.pgm\nresolution: 0.1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    let steps: String = steps.iter().map(|step| format!("{step}\n")).collect();
    let image = format!("P2 9 5 255\n{}", "254 ".repeat(45));
    Folder::with(&[("room.yaml", yaml), ("room.pgm", &image), ("steps", &steps)])
}

const ENDS: &str = "--from 0.05,0.25 --to 0.35,0.25";

fn ask(folder: &Folder, line: &str) -> Value {
    let ran = folder.run(&format!("{line} room.yaml --world --json"));
    assert_eq!(ran.messages, "");
    json_lines(&ran.out).remove(0)
}

#[test]
fn costs_and_limits_of_a_path_are_metres() {
    let folder = room(&[]);
    let path = |more| ask(&folder, &format!("path {ENDS} {more}"));
    for options in ["", "--moves any", "--max-cost 0.3", "--algorithm dstar-lite", "--slice 1"] {
        let answer = path(options);
        assert_eq!([&answer["cost"], &answer["lower_bound"]], [0.3; 2], "{options}");
    }
    let over = path("--max-cost 0.29");
    assert_eq!((&over["reason"], &over["lower_bound"]), (&json!("over_max_cost"), &json!(0.3)));
    assert_eq!(path("--within 0.2")["cost"], 0.1);
    assert_eq!(path("--cost .=2")["cost"], 0.6);
    assert_eq!(path("--link 0.05,0.25:0.35,0.25:0.12")["cost"], 0.12);
    assert_eq!(path("--link 0.05,0.25:0.35,0.25:0.5")["cost"], 0.3);
    assert!(
        folder.run(&format!("path room.yaml --world {ENDS}")).out.contains("cost 0.3 m, exact")
    );

    path("--algorithm astar --trace events.jsonl");
    let events = json_lines(&std::fs::read_to_string(folder.path().join("events.jsonl")).unwrap());
    assert_eq!([&events[0]["h"], &events.last().unwrap()["g"]], [0.3; 2]);
}

#[test]
fn ranges_fields_tables_and_explanations_are_metres() {
    let folder = room(&[]);
    let costs = |line| {
        let cells = ask(&folder, line)["cells"].take();
        let mut costs = Vec::from_iter(
            cells.as_array().unwrap().iter().map(|cell| cell["cost"].as_f64().unwrap()),
        );
        costs.sort_by(f64::total_cmp);
        costs
    };
    let near = [0.0, 0.1, 0.1, 0.2, 0.2, 0.2, 0.3, 0.3, 0.3, 0.3];
    assert_eq!(costs("range --from 0.05,0.05 --moves 4 --max-cost 0.3"), near);
    assert_eq!(costs("flow --to 0.05,0.05 --moves 4 --max-cost 0.3"), near);
    assert_eq!(ask(&folder, &format!("costs {ENDS}"))["costs"], json!([[0.3]]));

    let why = ask(&folder, &format!("explain {ENDS} --moves 4 --via 0.05,0.35"));
    assert_eq!([&why["cost"], &why["cheapest"], &why["expenses"][0]["length"]], [0.3; 3]);
    assert_eq!([&why["via_cost"], &why["via_extra"]], [0.5, 0.2]);
    assert!(why["explanation"][0].as_str().unwrap().ends_with("costs 0.3."));
}

#[test]
fn edits_are_inflated_in_the_map_and_in_its_saved_file() {
    let query = json!({"from": [0.05, 0.25], "to": [0.85, 0.25], "moves": 4});
    let set = |terrain, x| json!({"set": terrain, "at": [x, 0.25]});
    let edits = [
        set("#", 0.45),
        // No wall is here to remove, and the one beside it is still too near.
        set(".", 0.35),
        json!({"set": "#", "rect": [0.5, 0.2, 0.1, 0.1]}),
        set(".", 0.45),
        set(".", 0.55),
    ];
    let folder = room(&edits.map(|edit| [edit, query.clone()]).concat());
    assert_eq!(folder.run("prepare room.yaml --world --inflate 0.1 -o room.wayfare").status, 0);
    let costs = |map| {
        let replies = json_lines(&folder.run(&format!("batch {map} steps")).out);
        Vec::from_iter(replies.iter().filter_map(|reply| reply["cost"].as_f64()))
    };
    for map in
        ["room.yaml --world --inflate 0.1", "room.wayfare", "room.wayfare --world --inflate 0.1"]
    {
        assert_eq!(costs(map), [1.2, 1.2, 1.2, 1.2, 0.8], "{map}");
    }
    assert_eq!(costs("room.wayfare --inflate 0"), [1.0, 1.0, 1.0, 1.0, 0.8]);
    let info = json_lines(&folder.run("info room.wayfare --json").out).remove(0);
    assert_eq!((&info["world"], &info["inflate"]), (&json!(true), &json!(0.1)));
}

#[test]
fn a_baked_mesh_and_its_radius_are_metres_in_the_frame_of_the_map() {
    let folder = room(&[]);
    let bake = |radius| {
        let ran =
            folder.run(&format!("bake room.yaml --world --radius {radius} -o m.wayfare --json"));
        assert_eq!(ran.messages, "");
        let bounds = json_lines(&ran.out).remove(0)["bounds"].take();
        let bounds: [[f64; 2]; 2] = serde_json::from_value(bounds).unwrap();
        bounds.map(|corner| corner.map(|at| (at * 1e6).round() / 1e6))
    };
    assert_eq!([bake(0.0), bake(0.2)], [[[0.0, 0.0], [0.9, 0.5]], [[0.2, 0.2], [0.7, 0.3]]]);

    // The top row is a wall, and the map is moved and turned by a quarter.
    let yaml = std::fs::read_to_string(folder.path().join("room.yaml")).unwrap();
    let yaml = yaml.replace("[0, 0, 0]", "[10, 20, 1.5707963267948966]");
    std::fs::write(folder.path().join("room.yaml"), yaml).unwrap();
    let image = format!("P2 9 5 255\n{}{}", "0 ".repeat(9), "254 ".repeat(36));
    std::fs::write(folder.path().join("room.pgm"), image).unwrap();
    assert_eq!(bake(0.1), [[9.7, 20.1], [9.9, 20.8]]);
    for map in ["room.yaml --world", "m.wayfare"] {
        let ran = folder.run(&format!("path {map} --from 9.85,20.15 --to 9.85,20.65 --json"));
        assert!((json_lines(&ran.out)[0]["cost"].as_f64().unwrap() - 0.5).abs() < 1e-9, "{map}");
    }
}

#[test]
fn convert_says_that_inflation_is_lost_and_that_metres_need_world() {
    let folder = room(&[]);
    let convert =
        |rest| json_lines(&folder.run(&format!("convert room.yaml {rest} --json")).out).remove(0);
    let inflated = json!(["the true walls and the radius that they were inflated by"]);
    for (rest, lost, open_with) in [
        ("a.yaml --world --inflate 0.1", inflated.clone(), json!(["--world"])),
        ("b.yaml --inflate 0.1", inflated, json!([])),
        ("c.yaml --world", json!([]), json!(["--world"])),
        ("d.wayfare --world --inflate 0.1", json!([]), json!([])),
    ] {
        let report = convert(rest);
        assert_eq!([&report["lost"], &report["open_with"]], [&lost, &open_with], "{rest}");
    }
}
