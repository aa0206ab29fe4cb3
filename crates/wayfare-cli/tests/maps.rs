//! Commands on the files of editors and robots, in those files' own points and names.

mod common;

use serde_json::{Value, json};

use self::common::{Folder, json_lines};

const ROOM: &str = "P2 4 3 255\n254 0 254 254\n254 205 254 254\n254 254 254 254\n";
const YAML: &str = "image: room.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// An infinite map with one chunk of 3x4 tiles from -3,-1.
fn tiled(kind: &str, tiles: &str) -> String {
    format!(
        r#"<map {kind} width="9" height="9" tilewidth="8" tileheight="8" infinite="1">
        <layer name="Rock" width="9" height="9"><data encoding="csv"><chunk x="-3" y="-1" width="3" height="4">{tiles}</chunk></data></layer></map>"#
    )
}

fn folder() -> Folder {
    let wall = "0,1,0, 0,1,0, 0,1,0, 0,0,0";
    let shifted =
        |orientation| format!(r#"orientation="{orientation}" staggeraxis="y" staggerindex="odd""#);
    Folder::with(&[
        ("room.pgm", ROOM),
        ("room.yaml", YAML),
        ("square.tmx", &tiled(r#"orientation="orthogonal""#, wall)),
        ("hex.tmx", &tiled(&shifted("hexagonal"), wall)),
        ("diamond.tmx", &tiled(&shifted("staggered"), "0,0,0, 0,0,0, 0,0,0, 0,0,0")),
        ("costs.txt", "S.#\n.3w\n..G\n"),
        ("roads.csv", "from,to,km\nä,b,2\nb,c,0.5\n"),
        ("other.scen", "version 1\n0 a.map 9 9 0 0 0 1 1\n0 a.map 9 9 0 0 0 2 2\n"),
        (
            "edits.jsonl",
            r##"{"set": "#", "rect": [-0.45, 2.1, 0.01, 0.3]}
            {"from": [-0.9, 3.4], "to": [0.9, 3.4]}"##,
        ),
    ])
}

fn json(folder: &Folder, line: &str) -> Value {
    json_lines(&folder.run(&format!("{line} --json")).out).remove(0)
}

/// The tiles one move from a tile.
fn neighbours(folder: &Folder, line: &str) -> Vec<[i32; 2]> {
    let range = json(folder, &format!("range {line} --walls Rock --max-cost 1"));
    let cells = range["cells"].as_array().unwrap().iter().skip(1);
    let mut tiles =
        Vec::from_iter(cells.map(|cell| serde_json::from_value(cell["at"].clone()).unwrap()));
    tiles.sort_unstable();
    tiles
}

#[test]
fn points_are_the_editors_own_before_and_after_preparing() {
    let folder = folder();
    assert_eq!(folder.run("prepare square.tmx --walls Rock --moves 4 -o square.wayfare").status, 0);
    for map in ["square.tmx --walls Rock", "square.wayfare"] {
        let path = |more| json(&folder, &format!("path {map} --from -3,-1 --moves 4 {more}"));
        assert_eq!(
            path("--to -1,-1 --points corners")["path"],
            json!([[-3, -1], [-3, 2], [-1, 2], [-1, -1]])
        );
        assert_eq!(path("--to -1,-1 --cost rock=5")["cost"], 6);
        assert_eq!(path("--to 0,0")["reason"], "out_of_bounds");
        assert_eq!(json(&folder, &format!("info {map}"))["first"], json!([-3, -1]));
    }
}

#[test]
fn shifted_rows_keep_their_parity_left_of_the_origin() {
    let folder = folder();
    assert_eq!(neighbours(&folder, "hex.tmx --from -3,1"), [[-3, 0], [-3, 2], [-2, 2]]);
    assert_eq!(neighbours(&folder, "hex.tmx --from -1,0"), [[-1, -1], [-1, 1]]);
    assert_eq!(
        neighbours(&folder, "diamond.tmx --from -2,1"),
        [[-2, 0], [-2, 2], [-1, 0], [-1, 2]]
    );
    assert_eq!(
        neighbours(&folder, "diamond.tmx --from -2,0"),
        [[-3, -1], [-3, 1], [-2, -1], [-2, 1]]
    );
    // What pads the turned grid is not a wall of the map, and stays shut.
    let all = json(&folder, "range diamond.tmx --walls Rock --from -2,0 --max-cost 99 --cost #=1");
    assert_eq!(all["cells"].as_array().unwrap().len(), 12);
}

#[test]
fn a_robot_asks_in_metres() {
    let folder = folder();
    let path = |more| json(&folder, &format!("path room.yaml --moves 4 --points corners {more}"));
    let answer = path("--world --from -0.9,3.4 --to 0.1,3.4");
    assert_eq!(answer["path"], json!([[-0.75, 3.25], [-0.75, 2.25], [0.25, 2.25], [0.25, 3.25]]));
    assert_eq!(answer["cost"], 3);
    assert_eq!(path("--from 0,0 --to 2,0 --cost unknown=1")["cost"], 4);
    assert_eq!(path("--from 0,0 --to 3,0 --inflate 0.3")["reason"], "start_blocked");
    assert!(path("--from 0.5,3 --to 2,0")["message"].as_str().unwrap().contains("--world"));
    let replies = json_lines(&folder.run("batch room.yaml edits.jsonl --world").out);
    assert_eq!(
        (&replies[0]["status"], &replies[1]["status"]),
        (&json!("edited"), &json!("no_path"))
    );
}

#[test]
fn a_converted_map_gives_the_same_cost_unless_the_loss_was_told() {
    let folder = folder();
    for (input, ends, formats) in [
        ("costs.txt", "--from 0,0 --to 2,2", "txt map csv tsv json npy png pgm bmp yaml wayfare"),
        ("room.yaml", "--from 0,0 --to 2,0", "txt map csv npy PNG yml wayfare"),
        ("roads.csv", "--from ä --to c", "json csv tsv wayfare"),
    ] {
        let expected = json(&folder, &format!("path {input} {ends}"))["cost"].clone();
        for format in formats.split(' ') {
            let output = format!("{}-{format}.{format}", &input[..4]);
            let report = json(&folder, &format!("convert {input} {output}"));
            let flags: Vec<String> = serde_json::from_value(report["open_with"].clone()).unwrap();
            let cost = &json(&folder, &format!("path {output} {ends} {}", flags.join(" ")))["cost"];
            let is_told = report["lost"].as_array().unwrap().contains(&json!("the costs"));
            assert!(
                cost.is_number() && (*cost == expected) != is_told,
                "{output}: {cost}, {report}"
            );
        }
    }
    let ran = folder.run("convert hex.tmx hex.png --walls Rock");
    assert!(
        ["the coordinates", "--moves hex-odd-r"].iter().all(|part| ran.messages.contains(part))
    );
    let ran = folder.run("convert roads.csv roads.gr");
    assert!(["the ids", "weights such as 0.5"].iter().all(|part| ran.messages.contains(part)));
    assert_eq!(json(&folder, "path roads.gr --from 1 --to 3")["cost"], 2.5);
}

#[test]
fn a_table_of_costs_that_are_0_and_1_is_converted_as_costs() {
    let folder = Folder::with(&[("costs.csv", "1,0,1\n1,1,1\n")]);
    for output in ["out.csv", "out.tsv", "out.json", "out.npy"] {
        let report = json(&folder, &format!("convert costs.csv {output} --cells costs"));
        assert_eq!(report["open_with"], json!(["--cells costs"]));
        let answer = json(&folder, &format!("path {output} --cells costs --from 0,0 --to 2,0"));
        assert_eq!(answer["cost"], 4, "{output}");
    }
    assert_eq!(std::fs::read(folder.path().join("out.csv")).unwrap(), b"1,0,1\n1,1,1\n");
}

#[test]
fn convert_never_pairs_a_file_with_a_stranger() {
    let folder = folder();
    std::fs::write(folder.path().join("old.co"), "v 1 0 0").unwrap();
    assert!(folder.run("convert roads.csv old.gr").messages.contains("old.co would be read"));
    assert!(folder.run("convert costs.txt room.yml").messages.contains("room.pgm goes with it"));
    assert!(folder.run("convert room.yaml room.pgm").messages.contains("replace an input"));
    assert!(["old.gr", "room.yml"].iter().all(|name| !folder.path().join(name).exists()));
}

#[test]
fn what_does_not_fit_the_map_is_never_passed_over_in_silence() {
    let folder = folder();
    for (line, status, part) in [
        ("info square.tmx", 2, "--walls"),
        ("path hex.tmx --walls Rock --moves any", 2, "on this map of hexes"),
        ("info diamond.tmx --walls Rock --moves hex-odd-r", 2, "on this map of diamonds"),
        ("bake hex.tmx --walls Rock -o hex.obj", 2, "a grid of squares"),
        ("info costs.txt --inflate 1", 2, "--inflate is for ROS maps"),
        ("info costs.txt --walls Rock", 0, "--walls is for Tiled"),
        ("batch costs.txt other.scen", 0, "other.scen:2: this row is for a map of 9x9"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == status && ran.messages.contains(part), "{line}: {}", ran.messages);
        assert_eq!(ran.messages.lines().count(), 1, "{}", ran.messages);
    }
}
