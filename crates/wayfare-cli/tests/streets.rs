//! Coordinates in queries on a graph, and paths as GeoJSON.

mod common;

use serde_json::{Value, json};

use self::common::{Folder, json_lines};

const LINE: &str = r#"{"type": "LineString", "coordinates": [[0, 0], [1, 0], [2, 0], [2, 1]]}"#;
const PAIRS: &str = r#"{"nodes": [{"id": [0, 1], "pos": [5, 5]}, {"id": [5, 5], "pos": [0, 1]},
    {"id": "@5,5", "pos": [9, 9]}], "edges": [[[0, 1], [5, 5]], [[5, 5], "@5,5"]]}"#;

#[test]
fn coordinates_snap_in_flags_and_steps() {
    let steps = r#"{"from": [1, 0], "to": [2.1, 0.9]}
        {"from": 3, "to_any": [[-0.1, 0], "@1.1,0"]}
        {"unlink": {"from": [1, 0], "to": [2, 0]}}
        {"from": 0, "to": [2, 1]}"#;
    let folder = Folder::with(&[("line.json", LINE), ("steps", steps)]);
    let replies = json_lines(&folder.run("batch line.json steps").out);
    assert_eq!([&replies[0]["path"], &replies[1]["path"]], [&json!([1, 2, 3]), &json!([3, 2, 1])]);
    assert_eq!(replies[3]["status"], "no_path");
    // With a decimal comma, `3,0` would be the id 3.
    let ran = folder.run("path line.json --from -0.1,0 --to 3,0 --json");
    assert_eq!(json_lines(&ran.out)[0]["path"], json!([0, 1, 2]));
}

#[test]
fn ids_that_look_like_coordinates_stay_ids() {
    let folder = Folder::with(&[("pairs.json", PAIRS)]);
    let start = |from: &str| {
        let ran = folder.run(&format!("path pairs.json --from {from} --to 0,1 --json"));
        json_lines(&ran.out)[0]["path"][0].clone()
    };
    assert_eq!(["5,5", "@5,4", "@5,5"].map(start), [json!([5, 5]), json!([0, 1]), json!("@5,5")]);
    let ran = folder.run("path pairs.json --from 5,4 --to 0,1");
    assert!(ran.status == 2 && ran.messages.contains("@X,Y"), "{}", ran.messages);
}

#[test]
fn every_answer_is_a_valid_feature() {
    let folder = Folder::with(&[("line.json", LINE), ("towns.csv", "a,b,1"), ("grid.txt", "S.G")]);
    let feature = |ends: &str| -> Value {
        folder.run(&format!("path line.json --directed --geojson {ends}")).out.parse().unwrap()
    };
    let found = feature("--from 0 --to 3");
    assert_eq!(found["geometry"]["coordinates"], json!([[0., 0.], [1., 0.], [2., 0.], [2., 1.]]));
    assert_eq!(found["properties"]["cost"], found["properties"]["length"]);
    assert_eq!(feature("--from 1 --to 1")["geometry"]["coordinates"], json!([[1., 0.], [1., 0.]]));
    let none = feature("--from 3 --to 0");
    assert_eq!(
        (&none["geometry"], &none["properties"]["status"]),
        (&Value::Null, &json!("no_path"))
    );
    for line in ["path towns.csv --from a --to b --geojson", "path grid.txt --geojson"] {
        let ran = folder.run(line);
        assert!(ran.status == 2 && ran.messages.contains("GeoJSON"), "{}", ran.messages);
    }
}
