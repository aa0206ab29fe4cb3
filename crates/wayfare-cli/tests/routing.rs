//! `k-paths`, and `arc_overlay` as a flag and in steps.

mod common;

use serde_json::json;

use self::common::{Folder, json_lines};

const ROADS: (&str, &str) = ("roads.csv", "source,target,weight\na,b,1\nb,d,1\na,c,2\nc,d,2\n");

#[test]
fn k_paths_prints_its_paths_and_exits_by_its_status() {
    let folder = Folder::with(&[ROADS, ("grid.txt", "..")]);
    let run = |flags| folder.run(&format!("k-paths roads.csv --from a --to d {flags}"));
    let ranked = &json_lines(&run("-k 3 --json").out)[0];
    let paths = json!([{"cost": 2, "path": ["a", "b", "d"]}, {"cost": 4, "path": ["a", "c", "d"]}]);
    assert_eq!([&ranked["status"], &ranked["reason"]], ["found", "unreachable"]);
    assert_eq!(ranked["paths"], paths);
    let flags = ["-k 1", "-k 1 --max-cost 1", "-k 0", "-k 1 --max-expansions 1"];
    assert_eq!(flags.map(|flags| run(flags).status), [0, 1, 2, 3]);
    assert!(folder.run("k-paths grid.txt --from 0,0 --to 1,0 -k 2").messages.contains("a graph"));
}

#[test]
fn an_arc_overlay_lasts_for_one_step_and_a_bad_one_is_named() {
    let step = |arcs| format!(r#"{{"from": "a", "to": "d", "arc_overlay": {arcs}}}"#);
    let arcs = [
        r#"[{"from": "b", "to": "d", "cost": "blocked"}, {"from": "a", "to": "c", "cost": 1}]"#,
        "[]",
        r#"[{"from": "a", "to": "d", "cost": 1}]"#,
        r#"[{"from": "a", "to": "b", "cost": -1}]"#,
    ];
    let folder = Folder::with(&[ROADS, ("steps.jsonl", &arcs.map(step).join("\n"))]);
    let replies = json_lines(&folder.run("batch roads.csv steps.jsonl").out);
    assert_eq!([&replies[0]["cost"], &replies[1]["cost"]], [5, 2]);
    assert!(replies[2]["message"].as_str().unwrap().contains("no arc from a to d"));
    assert_eq!(replies[3]["reason"], "invalid_option");

    let run = |command, flags| folder.run(&format!("{command} roads.csv --from a --to d {flags}"));
    assert!(run("path", "--arc-overlay a-b").messages.contains("--arc-overlay cannot be \"a-b\""));
    let explained = run("explain", "--arc-overlay b:d=blocked --arc-overlay c:d=blocked");
    assert!(explained.out.contains("overlay is to blame"), "{}", explained.out);
}
