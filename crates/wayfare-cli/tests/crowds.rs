//! Agents in steps, and pictures of their runs.

mod common;

use serde_json::{Value, json};

use self::common::{Folder, json_lines};

const ROOMS: &str = "....#....\n.........\n....#....\n";
const SWAP: &str = r#"{"agent": {"id": "a", "at": [0.5, 1.5], "to": [8.5, 1.5]}}
{"agent": {"id": 7, "at": [8.5, 1.5], "speed": 2}}
{"order": {"agents": [7], "to": [0.5, 1.5]}}
{"tick": 0.05, "count": 300}
"#;

fn batch(steps: &str, flags: &str) -> Vec<Value> {
    let folder = Folder::with(&[("map.txt", ROOMS), ("steps", steps)]);
    json_lines(&folder.run(&format!("batch map.txt steps {flags}")).out)
}

fn is_at(agent: &Value, goal: [f64; 2], tolerance: f64) -> bool {
    (0..2).all(|axis| (agent["at"][axis].as_f64().unwrap() - goal[axis]).abs() < tolerance)
}

#[test]
fn agents_swap_places_alike_on_any_number_of_threads() {
    let [one, two] = ["--threads 1", "--threads 2"].map(|flags| batch(SWAP, flags).remove(3));
    let agents = &one["agents"];
    assert_eq!((&one["status"], agents), (&json!("ticked"), &two["agents"]));
    assert!(is_at(&agents[0], [8.5, 1.5], 0.2) && is_at(&agents[1], [0.5, 1.5], 0.2));
    assert_eq!((&agents[1]["id"], &agents[1]["state"]), (&json!(7), &json!("arrived")));
    assert!(one["stats"]["worst_micros"].as_f64() <= one["stats"]["micros"].as_f64());
}

#[test]
fn an_edit_reaches_the_agents() {
    let steps = r##"{"agent": {"id": "a", "at": [0.5, 1.5], "to": [8.5, 1.5]}}
{"tick": 0.1}
{"set": "#", "at": [[4, 1]]}
{"tick": 2}"##;
    let agent = &batch(steps, "")[3]["agents"][0];
    assert_eq!([&agent["state"], &agent["reason"]], ["no_path", "unreachable"]);
}

#[test]
fn a_bad_step_is_named_and_changes_nothing() {
    let expected = &batch(SWAP, "")[3]["agents"];
    for (step, words) in [
        (r#"{"agent": {"id": "a", "to": [1, 1], "radius": -1}}"#, "radius"),
        (r#"{"agent": {"id": "a", "speed": 1, "to": [99, 1]}}"#, "outside"),
        (r#"{"agent": {"id": "a", "raduis": 1}}"#, "raduis"),
        (r#"{"agent": {"id": "b", "to": [1, 1]}}"#, "at"),
        (r#"{"agent": {"id": "b", "at": [2, 2], "follow": "nobody"}}"#, "nobody"),
        (r#"{"order": {"agents": ["a", "nobody"], "to": [1, 1]}}"#, "nobody"),
        (r#"{"remove_agent": "nobody"}"#, "nobody"),
        (r#"{"tick": -1}"#, "tick"),
    ] {
        let replies = batch(&SWAP.replace("{\"tick\"", &format!("{step}\n{{\"tick\"")), "");
        assert!(
            replies[3]["status"] == "error" && replies[3].to_string().contains(words),
            "{step}"
        );
        assert_eq!(&replies[4]["agents"], expected, "{step}");
    }
}

#[test]
fn agents_on_a_robot_map_are_in_metres() {
    let yaml = "image: room.pgm\nresolution: 0.1\norigin: [5, 5, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    let image = format!("P2 40 20 255\n{}", "254 ".repeat(800));
    let steps = r#"{"agent": {"id": "a", "at": [5.5, 5.5], "radius": 0.2, "speed": 1, "to": [5.5, 6.7]}}
{"tick": 0.5}
{"tick": 5}"#;
    let folder = Folder::with(&[("room.yaml", yaml), ("room.pgm", &image), ("steps", steps)]);
    let replies = json_lines(&folder.run("batch room.yaml steps --world").out);
    let speed = replies[1]["agents"][0]["velocity"][1].as_f64().unwrap();
    assert!((speed - 1.0).abs() < 0.01 && is_at(&replies[2]["agents"][0], [5.5, 6.7], 0.01));
}

#[test]
fn a_run_is_drawn() {
    let folder = Folder::with(&[("map.txt", ROOMS), ("steps", SWAP)]);
    for (name, mark) in [("run.gif", "GIF89a"), ("run.svg", "2 arrived"), ("run.png", "PNG")] {
        assert_eq!(folder.run(&format!("render map.txt steps -o {name}")).status, 0);
        let bytes = std::fs::read(folder.path().join(name)).unwrap();
        assert!(String::from_utf8_lossy(&bytes).contains(mark), "{name}");
    }
}

#[test]
fn a_run_with_a_bad_step_is_not_drawn() {
    let folder = Folder::with(&[("map.txt", ROOMS), ("steps", &SWAP.replace("[7]", "[8]"))]);
    let ran = folder.run("render map.txt steps -o run.gif");
    assert!(ran.status == 2 && ran.messages.contains("no agent 8"), "{}", ran.messages);
    assert!(!folder.path().join("run.gif").exists());
}
