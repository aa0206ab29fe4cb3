//! Files of steps as people save them.

use std::process::Command;

use serde_json::Value;

/// The cost of each step on an empty row of cells, or else its message.
fn run(steps: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map"), ".....").unwrap();
    std::fs::write(folder.path().join("steps"), steps).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wayfare"));
    let output = command.args(["batch", "map", "steps"]).current_dir(&folder).output().unwrap();
    let outcome = |line: &str| {
        let reply: Value = serde_json::from_str(line).unwrap();
        reply["message"]
            .as_str()
            .map_or_else(|| reply["cost"].as_f64().unwrap().to_string(), str::to_owned)
    };
    String::from_utf8(output.stdout).unwrap().lines().map(outcome).collect()
}

#[test]
fn every_spelling_gives_the_same_answers() {
    let (a, b) =
        (r#"{"from": [0, 0], "to": [2, 0], "name": "\"}"}"#, r#"{"FROM": [0, 0], "to": [4.0, 0]}"#);
    for steps in [
        &*format!("\u{feff}{a},\r\n\r\n{b},\r\n"),
        &format!("```json\n[{a}, {b}]\n```"),
        &format!("# two\n[\n  {a},\n  {b},\n]\n"),
        &format!("{a}\n{b}").replace('{', "{\n"),
        "My runs\n\nversion 1\n0\ta.map\t5\t1\t0\t0\t2\t0\t2\n0\ta.map\t5\t1\t0\t0\t4\t0\t4",
        "version 1;;\nbucket;map;w;h;sx;sy;gx;gy;length\n0;a;5;1;0;0;2;0;2,0\n;;\n0;a;5;1;0;0;4,0;0;4",
    ] {
        assert_eq!(run(steps), ["2", "4"], "{steps:?}");
    }
}

#[test]
fn a_bad_step_names_its_line_and_column() {
    for (steps, start) in [
        ("\n{\"to\": [1, 0], \"To\": [2, 0]}", "steps:2:19: the key \"to\" is given twice"),
        (r#"{"link": {"cost": 1, "cost": 2}}"#, "steps:1:27: the key \"cost\" is given twice"),
        ("[ {\"to\": x}]", "steps:1:10: expected value"),
        ("[\n{\n \"to\": x\n}]", "steps:3:8: expected value"),
        ("[\n{\"to\": [1, 0]", "steps:2:13: EOF"),
        ("version 1\n\n# one\n0 a.map 5 1 0 x 2 0 2", "steps:4:15: y is \"x\""),
    ] {
        let replies = run(steps);
        assert!(
            matches!(&replies[..], [only] if only.starts_with(start)),
            "{steps:?}: {replies:?}"
        );
    }
}
