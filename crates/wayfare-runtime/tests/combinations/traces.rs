//! A trace, as it is written, replays to its answer.

use std::collections::HashMap;

use serde_json::{Value, json};
use wayfare::NavMesh;
use wayfare_formats::Map;
use wayfare_runtime::{Options, Session, TraceFormat, TraceWriter};
use wayfare_testkit::{for_seeds, pick};

use crate::{Game, request};

fn trace(map: &Map, query: &Value, format: TraceFormat) -> (Value, String) {
    let (request, mut session, mut trace) =
        (request(query), Session::new(map.clone()), TraceWriter::new(format, Vec::new()));
    let reply = json!(session.query(&request, Some(&mut trace.tracer(&request.options))).unwrap());
    (reply, String::from_utf8(trace.finish().unwrap()).unwrap())
}

/// The statistics and the path, by the rules that the manual gives.
fn replay(text: &str) -> (Value, Value) {
    let (mut counts, mut parents, mut path) =
        (HashMap::<String, u64>::new(), HashMap::new(), Value::Null);
    let (mut open, mut peak, mut has_popped) = (0, 0, false);
    for event in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let kind = event["event"].as_str().unwrap();
        assert!(path.is_null(), "the goal comes last");
        if kind == "push" && event["parent"].is_null() && std::mem::take(&mut has_popped) {
            open = 0;
        }
        match kind {
            "push" | "reopen" => open += 1,
            "expand" => (open, has_popped) = (open - 1, true),
            "goal" if event["path"].is_null() => {
                let before = |node: &Value| {
                    parents.get(node).filter(|parent: &&Value| !parent.is_null()).cloned()
                };
                let nodes: Vec<_> = std::iter::successors(Some(event["node"].clone()), before)
                    .take(100_000)
                    .collect();
                path = nodes.into_iter().rev().collect();
            }
            "goal" => path = event["path"].clone(),
            _ => {}
        }
        parents.insert(event["node"].clone(), event["parent"].clone());
        *counts.entry(kind.to_owned()).or_default() += 1;
        peak = peak.max(open);
    }
    let count = |kinds: &[&str]| kinds.iter().filter_map(|&kind| counts.get(kind)).sum::<u64>();
    let stats = json!({
        "expanded": count(&["expand"]), "generated": count(&["push", "improve", "reopen"]),
        "reopened": count(&["reopen"]), "stale": count(&["stale"]), "peak_open": peak,
    });
    (stats, path)
}

fn check(map: &Map, query: &Value) {
    let (mut reply, text) = trace(map, query, TraceFormat::JsonLines);
    let (stats, path) = replay(&text);
    reply["stats"].as_object_mut().unwrap().remove("micros");
    assert_eq!(stats, reply["stats"], "{query}");
    if !reply["path"].is_null() {
        assert_eq!(path, reply["path"], "{query} gave {reply}");
    }
    let posthoc: Value = serde_json::from_str(&trace(map, query, TraceFormat::Posthoc).1).unwrap();
    let (events, mut seen) = (posthoc["events"].as_array().unwrap(), vec![&Value::Null]);
    assert_eq!(
        stats["expanded"],
        events.iter().filter(|event| event["type"] == "expanding").count()
    );
    for event in events.iter().take(300) {
        assert!(seen.contains(&&event["pId"]) && event["x"].is_number(), "{event}");
        seen.push(&event["id"]);
    }
}

#[test]
fn every_search_of_cells_replays() {
    for_seeds(500, |rng| {
        let mut game = Game::edited(rng);
        let (mut query, _) = game.any_query(rng);
        query["max_cost"] = Value::Null;
        check(game.session.map(), &query);
    });
}

#[test]
fn every_search_of_a_navmesh_replays() {
    for_seeds(200, |rng| {
        let game = Game::new(rng);
        let Map::Grid(grid) = game.session.map() else { return };
        let mut mesh = NavMesh::from_grid(&grid.grid).unwrap();
        if rng.bool() {
            mesh.add_obstacle(&[[2.5, 1.5], [3.5, 4.5]], 0.1).unwrap();
        }
        let mut map = Map::Mesh(mesh.into());
        if rng.bool() {
            Options::default().prepare(&mut map, &|_| {}).unwrap();
        }
        let [from, to] =
            [(); 2].map(|()| game.anywhere(rng).map(|at| f64::from(at) + 0.25)[..2].to_vec());
        check(
            &map,
            &json!({"from": from, "to": to, "snap": 99, "algorithm": pick(rng, &["auto", "polyanya", "corridor"])}),
        );
    });
}
