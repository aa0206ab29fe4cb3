//! Every case of the corpus, under every algorithm, whole and in slices, prepared and not.

use std::path::Path;

use serde_json::{Value, json};
use wayfare_formats::prepared;
use wayfare_runtime::{Error, Options, Reply, Session, StepReader};
use wayfare_testkit::{Board, Rule, at_most, close};

/// The reply to each step, where `options` fill in what a query leaves unsaid.
fn run(case: &Value, options: &Value, prepared: bool) -> Vec<Value> {
    let text = case["map"].as_str().map_or_else(|| case["map"].to_string(), str::to_owned);
    let mut map = wayfare_formats::parse(&text, &Default::default());
    if let (true, Ok(map)) = (prepared, &mut map) {
        for (name, value) in
            [("moves", "4"), ("corners", "never"), ("corners", "one-side"), ("corners", "always")]
        {
            let mut moves = Options::default();
            moves.set_json(name, &value.into()).unwrap();
            moves.prepare(map, &|_| {}).unwrap();
        }
        *map = prepared::read(&prepared::write(map).unwrap()).unwrap();
    }
    let mut session = map.map(Session::new);
    let mut reply = |step: &Value| -> Result<Value, Error> {
        let mut line = if step["from"].is_null() { json!({}) } else { options.clone() };
        line.as_object_mut().unwrap().extend(step.as_object().unwrap().clone());
        let session = session.as_mut().map_err(|error| error.clone())?;
        let step = StepReader::default().line(&line.to_string())?.unwrap();
        Ok(json!(session.step(&step, None)?))
    };
    let steps = case["steps"].as_array().unwrap().iter();
    steps.map(|step| reply(step).unwrap_or_else(|error| json!(Reply::from(error)))).collect()
}

/// Walks a plain unit's path on a grid that the case never edits, and checks its verdict with the oracle.
fn validate(case: &Value, step: &Value, reply: &Value) {
    let edited = case["steps"].as_array().unwrap().iter().any(|step| step["from"].is_null());
    let is_plain = step["size"].is_null() && step["cost"].is_null() && !step["moves"].is_string();
    let (Some(rows), Some(cost), true) =
        (case["map"].as_array(), reply["cost"].as_f64(), is_plain && !edited)
    else {
        return;
    };
    let board = Board::from_rows(&rows.iter().map(|row| row.as_str().unwrap()).collect::<Vec<_>>());
    let moves = step["moves"].as_u64().unwrap_or(8).to_string();
    let corners = step["corners"].as_str().filter(|_| moves == "8").unwrap_or("never");
    let rules = Rule::all(step["diagonal_cost"].as_f64().unwrap_or(2f64.sqrt()));
    let rule = rules.into_iter().find(|rule| rule.names() == (&moves, corners)).unwrap();
    let path: Vec<[i32; 2]> = serde_json::from_value(reply["path"].clone()).unwrap();
    let cheapest = board.distances(rule, path[0])[board.index(*path.last().unwrap())];
    assert!(
        close(board.walk(rule, &path), cost)
            && at_most(cost, reply["bound"].as_f64().unwrap() * cheapest)
    );
}

#[test]
fn every_case_holds_under_every_algorithm() {
    let mut cases = 0;
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus").read_dir().unwrap() {
        for line in std::fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            let case: Value = serde_json::from_str(line).unwrap();
            for algorithm in ["auto", "dijkstra", "astar", "jps", "dstar-lite"] {
                for (slice, prepared) in
                    [(None, false), (Some(1), false), (None, true), (Some(1), true)]
                {
                    let replies =
                        run(&case, &json!({"algorithm": algorithm, "slice": slice}), prepared);
                    for (step, reply) in case["steps"].as_array().unwrap().iter().zip(replies) {
                        for (field, expected) in step["expect"].as_object().into_iter().flatten() {
                            let numbers = reply[field].as_f64().zip(expected.as_f64());
                            let agree =
                                numbers.map_or(&reply[field] == expected, |(a, b)| close(a, b));
                            assert!(
                                agree,
                                "{} with {algorithm}: {step} gave {reply}",
                                case["name"]
                            );
                        }
                        assert!(
                            !step["from"].is_null()
                                || reply["status"] == "edited"
                                || step["expect"].is_object(),
                            "{reply}"
                        );
                        validate(&case, step, &reply);
                    }
                }
            }
            cases += 1;
        }
    }
    assert!(cases > 20);
}
