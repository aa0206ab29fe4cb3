//! The steps that watch paths.

use serde_json::{Value, json};
use wayfare_runtime::{Session, StepReader};

fn run(map: &str, steps: &[Value]) -> Vec<Value> {
    let mut session = Session::new(wayfare_formats::parse(map, &Default::default()).unwrap());
    let reply = |step: &Value| {
        let step = StepReader::default().line(&step.to_string());
        let reply = step.and_then(|step| session.step(&step.unwrap(), None));
        json!(reply.unwrap_or_else(Into::into))
    };
    steps.iter().map(reply).collect()
}

#[test]
fn edit_lists_the_watched_paths_that_it_broke() {
    let replies = run(
        ".....\n.....\n..#..\n.....",
        &[
            json!({"watch": {"id": "wide", "from": [0, 0], "to": [3, 0], "size": 2}}),
            json!({"watch": {"id": 7, "path": [[0, 1], [2, 1], [4, 1]]}}),
            json!({"watch": {"id": "bent", "from": [0, 2], "to": [4, 2]}, "moves": "any"}),
            json!({"watch": {"id": "late", "path": [[0, 2], [4, 2]]}}),
            json!({"reached": {"id": 7, "index": 1}}),
            json!({"set": "#", "at": [1, 1]}),
            json!({"set": "#", "rect": [3, 1, 1, 3]}),
            json!({"set": "#", "at": [0, 0]}),
        ],
    );
    assert_eq!((&replies[0]["cost"], &replies[1]["watched"]), (&json!(3), &json!(2)));
    assert_eq!(replies[3]["broken"], json!([{"id": "late", "index": 1}]));
    assert_eq!(replies[5]["broken"][0], json!({"id": "wide", "index": 0}));
    assert_eq!(replies[6]["broken"][0], json!({"id": 7, "index": 2}));
    let count = |reply: &Value| reply["broken"].as_array().map_or(0, Vec::len);
    assert_eq!((count(&replies[5]) + count(&replies[6]), &replies[7]["broken"]), (3, &Value::Null));
}

#[test]
fn refused_step_leaves_the_old_path_watched() {
    let replies = run(
        "...",
        &[
            json!({"watch": {"id": "a", "path": [[0, 0], [2, 0]]}}),
            json!({"watch": {"id": "b", "path": [[0, 0], [2, 0]]}}),
            json!({"remove_watch": "b"}),
            json!({"watch": {"id": "a", "path": [[0, 0]], "size": 0}}),
            json!({"watch": {"id": "a", "from": [0, 0], "to": [2, 0], "points": "none"}}),
            json!({"watch": {"path": [[0, 0]]}}),
            json!({"reached": {"id": "a"}}),
            json!({"set": "#", "at": [1, 0]}),
        ],
    );
    assert!(replies[3..7].iter().all(|reply| reply["status"] == "error"), "{replies:?}");
    assert_eq!(replies[7]["broken"], json!([{"id": "a", "index": 1}]));
}
