//! `wayfare fleet`, and the pictures of its plans.

mod common;

use std::collections::HashSet;
use std::io::Write;
use std::process::Stdio;
use std::time::Instant;

use serde_json::{Value, json};

use self::common::{Folder, json_lines};

const AISLE: &str = ".....\n##.##";
const THERE: &str = r#"{"from": [0, 0], "to": [4, 0]}"#;
const BACK: &str = r#"{"from": [4, 0], "to": [0, 0]}"#;

fn folder(map: &str, steps: &[&str]) -> Folder {
    Folder::with(&[("map.txt", map), ("steps.jsonl", &steps.join("\n"))])
}

/// The exit status and the answer.
fn plan(folder: &Folder, flags: &str) -> (i32, Value) {
    let ran = folder.run(&format!("fleet map.txt steps.jsonl --json {flags}"));
    (ran.status, json_lines(&ran.out).remove(0))
}

/// A room in which each of 120 agents crosses to the opposite place, which is too hard for a proof.
fn busy_room() -> Folder {
    let rows = Vec::from_iter((0..120).map(|agent| {
        let [x, y] = [agent % 16, agent / 16];
        json!({"from": [x, y], "to": [15 - x, 15 - y]}).to_string()
    }));
    folder(&"................\n".repeat(16), &[&rows.join("\n")])
}

/// Checks that the paths add up to the cost, and that no two agents meet or swap.
fn assert_is_valid(answer: &Value) {
    let paths: Vec<Vec<Value>> = serde_json::from_value(answer["paths"].clone()).unwrap();
    assert_eq!(answer["cost"], paths.iter().map(|path| path.len() - 1).sum::<usize>());
    for time in 0..=answer["makespan"].as_u64().unwrap() as usize {
        let at = |path: &Vec<Value>, time: usize| path[time.min(path.len() - 1)].to_string();
        let moves: HashSet<_> =
            paths.iter().map(|path| (at(path, time), at(path, time + 1))).collect();
        assert_eq!(moves.iter().map(|(from, _)| from).collect::<HashSet<_>>().len(), paths.len());
        assert!(moves.iter().all(|(a, b)| a == b || !moves.contains(&(b.clone(), a.clone()))));
    }
}

#[test]
fn two_agents_pass_at_a_bay() {
    let folder = folder(AISLE, &[THERE, BACK]);
    let (status, answer) = plan(&folder, "");
    assert_eq!((status, &answer["quality"], &answer["cost"]), (0, &json!("exact"), &json!(11)));
    assert_is_valid(&answer);
    let text = folder.run("fleet map.txt steps.jsonl --agents 1").out;
    assert!(
        text.starts_with(
            "agent 0: 0,0 -> 1,0 -> 2,0 -> 3,0 -> 4,0\nfound: cost 4, makespan 4, exact"
        ),
        "{text}"
    );
}

#[test]
fn exit_status_tells_no_plan_from_a_spent_budget() {
    let corridor = folder(".....", &["# two robots", THERE, BACK]);
    let (status, answer) = plan(&corridor, "");
    assert_eq!((status, &answer["blocked_agents"]), (1, &json!([0, 1])));
    let text = corridor.run("fleet map.txt steps.jsonl").out;
    assert!(text.contains("agent 1: from 4,0 to 0,0, on line 3\nno path"), "{text}");
    for flags in ["--seconds 0", "--max-memory 1"] {
        let (status, answer) = plan(&folder(AISLE, &[THERE, BACK]), flags);
        assert_eq!((status, &answer["status"]), (3, &json!("incomplete")), "{flags}");
    }
}

#[test]
fn scenario_has_four_moves_unless_more_are_given() {
    let scenario = "version 1\n0\tmap.map\t3\t3\t0\t0\t2\t2\t2.82842712\n";
    let folder = folder("...\n...\n...", &[scenario]);
    assert_eq!(["", "--moves 8"].map(|flags| plan(&folder, flags).1["cost"].take()), [4, 2]);
    let mut command = folder.command("fleet map.txt - --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(scenario.as_bytes()).unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(json_lines(&printed)[0]["cost"], 4);
}

#[test]
fn options_on_the_rows_count_if_they_agree() {
    let rows = [
        r#"{"from": [0, 0], "to": [2, 0], "cost": {"w": "blocked"}, "moves": 4}"#,
        r#"{"from": [0, 2], "to": [1, 2], "cost": {"w": "blocked"}}"#,
    ];
    assert_eq!(plan(&folder(".w.\n...\n...", &rows), "").1["cost"], 5);
}

#[test]
fn effort_gives_the_same_paths_on_any_threads() {
    let room = busy_room();
    let [one, two] = [1, 2].map(|count| plan(&room, &format!("--effort 0.2 --threads {count}")).1);
    assert_is_valid(&one);
    assert_eq!(one["paths"], two["paths"]);
    let text = room.run("fleet map.txt steps.jsonl --effort 0").out;
    assert!(text.starts_with("found") && text.ends_with("--json prints the paths\n"), "{text}");
}

#[test]
fn seconds_end_a_search_that_has_no_proof() {
    let (room, began) = (busy_room(), Instant::now());
    let (status, answer) = plan(&room, "--seconds 2");
    let seconds = began.elapsed().as_secs_f64();
    assert_eq!((status, &answer["quality"]), (0, &json!("bounded")));
    // A busy machine may be slow to start the command.
    assert!((1.0..4.0).contains(&seconds), "{seconds}");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_best_plan_so_far() {
    use std::process::Command;

    let room = busy_room();
    // A test that runs in the background would pass an ignored SIGINT on.
    let mut command = Command::new("env");
    command.args(["--default-signal=INT", env!("CARGO_BIN_EXE_wayfare")]).current_dir(room.path());
    command.args("fleet map.txt steps.jsonl --seconds 60 --json".split(' '));
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(2));
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_is_valid(&serde_json::from_slice(&output.stdout).unwrap());
}

#[test]
fn graph_has_its_nodes_names() {
    let folder = Folder::with(&[
        ("yard.csv", "source,target\ndock,hub\nhub,gate\nhub,bay"),
        ("steps", "{\"from\": \"dock\", \"to\": \"gate\"}\n{\"from\": \"gate\", \"to\": \"dock\"}"),
    ]);
    let answer = json_lines(&folder.run("fleet yard.csv steps --json").out).remove(0);
    assert_is_valid(&answer);
    assert_eq!((&answer["cost"], &answer["paths"][1][0]), (&json!(7), &json!("gate")));
    assert!(answer["paths"].to_string().contains(r#""hub","bay","hub""#));
}

#[test]
fn hex_map_keeps_its_own_moves() {
    let tiled = r#"<map orientation="hexagonal" width="3" height="3" tilewidth="8" tileheight="8" hexsidelength="4" staggeraxis="y" staggerindex="odd">
        <layer name="Walls" width="3" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,0</data></layer></map>"#;
    let folder =
        Folder::with(&[("hex.tmx", tiled), ("steps", r#"{"from": [0, 0], "to": [1, 2]}"#)]);
    let ran = folder.run("fleet hex.tmx steps --walls Walls --json");
    let paths = json_lines(&ran.out)[0]["paths"].take();
    assert_eq!(paths, json!([[[0, 0], [0, 1], [1, 2]]]), "{}", ran.messages);
}

#[test]
fn links_passages_and_walls_before_the_queries_hold() {
    let link = r#"{"link": {"from": [4, 0], "to": [0, 0], "cost": 9}}"#;
    let (_, answer) = plan(&folder(".....", &[link, THERE, BACK]), "");
    assert_eq!((&answer["cost"], &answer["paths"][1]), (&json!(5), &json!([[4, 0], [0, 0]])));
    assert_eq!(plan(&folder(".....", &[THERE, BACK]), "--link 4,0:0,0:1").1["cost"], 5);

    let one_way = r#"{"passage": {"from": [1, 0], "to": [2, 0], "state": "one-way"}}"#;
    let cost = |row| plan(&folder(".....\n.....", &[one_way, row]), "").1["cost"].take();
    assert_eq!([THERE, BACK].map(cost), [4, 6]);
    assert_eq!(plan(&folder(AISLE, &[r##"{"set": "#", "at": [2, 1]}"##, THERE, BACK]), "").0, 1);
}

#[test]
fn steps_after_the_last_agent_are_not_read() {
    assert_eq!(plan(&folder(AISLE, &[THERE, "nonsense"]), "--agents 1").1["cost"], 4);
}

#[test]
fn bad_input_names_its_place() {
    for (second, flags, expected) in [
        (BACK, "--agents 3", "steps.jsonl: --agents is 3, but the queries end after 2"),
        (BACK, "--moves any", "error: a fleet moves from cell to cell"),
        (BACK, "--seconds -1", "--seconds cannot be -1"),
        (BACK, "--effort nan", "effort cannot be NaN"),
        (BACK, "--seconds 1 --effort 1", "cannot be used with"),
        (THERE, "", "steps.jsonl: agents 0 and 1 have the same start, 0,0 on lines 1 and 2"),
        (r#"{"from": [0, 1], "to": [1, 0]}"#, "", "0,1 on line 2, is a wall"),
        (r#"{"from": [1, 0], "to": [9, 0]}"#, "", "9,0 on line 2"),
        (r#"{"from": [1, 0], "to": "dock"}"#, "", "steps.jsonl:2: agent 1"),
        (r#"{"from": [1, 0], "to": [2, 0], "moves": 8}"#, "", ":2: lines 1 and 2 differ in moves"),
        (r#"{"from": [1, 0], "to": [2, 0], "size": 2}"#, "", ":2: lines 1 and 2 differ in size"),
        (r#"{"from": [1, 0], "to_any": [[2, 0], [3, 0]]}"#, "", ":2: an agent of a fleet has one"),
        (r#"{"from": [1, 0]}"#, "", ":2: an agent of a fleet needs a start and a goal"),
        (r#"{"set": ".", "at": [0, 1]}"#, "", ":2: a fleet is planned on one map"),
        (r#"{"tick": 1}"#, "", ":2: a fleet takes only edits"),
    ] {
        let ran =
            folder(AISLE, &[THERE, second]).run(&format!("fleet map.txt steps.jsonl {flags}"));
        assert!(ran.status == 2 && ran.messages.contains(expected), "{expected}: {}", ran.messages);
    }
    for (steps, expected) in [
        ("", "steps.jsonl: there are no queries"),
        (r#"{"from": [0, 0], "to": [4, 0], "nearest": true}"#, "steps.jsonl:1: a fleet takes each"),
    ] {
        let (status, answer) = plan(&folder(AISLE, &[steps]), "");
        assert!(status == 2 && answer.to_string().contains(expected), "{answer}");
    }
}

#[test]
fn render_draws_the_plan_of_queries() {
    let svg = |map, flags| {
        let folder = folder(map, &[THERE, BACK]);
        let ran = folder.run(&format!("render map.txt steps.jsonl -o plan.svg {flags}"));
        assert_eq!(ran.status, 0, "{}", ran.messages);
        std::fs::read_to_string(folder.path().join("plan.svg")).unwrap()
    };
    assert!(svg(AISLE, "").contains("found: cost 11, makespan 6"));
    assert!(svg(AISLE, "--agents 1 --effort 2").contains("found: cost 4, makespan 4"));
    assert!(svg(".....", "").contains("no path"));

    let folder = folder(AISLE, &[THERE, THERE]);
    let ran = folder.run("render map.txt steps.jsonl -o plan.gif");
    assert!(ran.status == 2 && ran.messages.contains("on lines 1 and 2"), "{}", ran.messages);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
