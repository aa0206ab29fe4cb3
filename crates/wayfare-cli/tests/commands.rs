//! The `wayfare` command, run as a user runs it.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use serde_json::{Value, json};

use self::common::{Folder, json_lines};

const FILES: [(&str, &str); 12] = [
    (
        "yard.json",
        r#"{"outline": [[0, 0], [9, 0], [9, 6], [0, 6]], "obstacles": [[[4, -1], [5, -1], [5, 4], [4, 4]]]}"#,
    ),
    (
        "room.obj",
        "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nv 4 0 0\nv 4 0 5\nv 4 3 5\nv 4 3 0\nf 1 2 3 4\nf 5 6 7 8\n",
    ),
    ("level.txt", "S.#.\n..#G\n....\n"),
    ("split.txt", ".#.\n#..\n"),
    ("empty.txt", ""),
    ("cave.3dmap", "voxel 3 1 2\n1 0 0\n"),
    ("cave.3dscen", "version 1\ncave.3dmap\n0 0 0 2 0 0 4.0 2.0\n"),
    ("huge.gr", "p sp 3 2\na 1 2 1e308\na 2 3 1e308\n"),
    (
        "level.scen",
        "version 1\n0\tlevel.map\t4\t3\t0\t0\t3\t1\t5.41421\n\n0\tlevel.map\t4\t3\t0\t0\t0\t2\t2\n",
    ),
    ("door.patch", "type patch\npatches 1\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n"),
    (
        "door.scen",
        "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch door.patch\ncommands\nQ 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\n",
    ),
    (
        "steps.jsonl",
        "{\"from\": [0, 0], \"to\": [1, 1]}\r\nnonsense\r\n{\"from\": [0, 0], \"to\": [1, 1], \"moves\": 8}\r\n",
    ),
];

fn folder() -> Folder {
    Folder::with(&FILES)
}

fn column(text: &str, field: &str) -> Value {
    json_lines(text).iter().map(|line| line[field].clone()).collect()
}

#[test]
fn path_draws_a_small_map() {
    let ran = folder().run("path level.txt");
    assert!(ran.out.starts_with("S.#.\n.*#G\n.***\n\nfound: cost 5.414214, exact"), "{}", ran.out);
    assert_eq!((ran.status, ran.messages.as_str()), (0, ""));
}

#[test]
fn exit_status_follows_the_answer() {
    let folder = folder();
    for (line, status, name, reason) in [
        ("level.txt --moves 4 --max-cost 6", 0, "found", None),
        ("split.txt --from 0,0 --to 2,0", 1, "no_path", Some("unreachable")),
        ("split.txt --from 0,0 --to 2,0 --nearest", 1, "partial", Some("unreachable")),
        ("split.txt --from 0,0 --to 2,0 --link 0,0:1,1:1", 0, "found", None),
        ("split.txt --from 0,0 --to 2,0 --to 0,0", 0, "found", None),
        ("level.txt --size 2", 1, "no_path", Some("goal_blocked")),
        ("level.txt --link 0,0:1,1", 2, "error", Some("invalid_option")),
        ("level.txt --cost water", 2, "error", Some("invalid_option")),
        ("cave.3dmap --from 0,0,0 --to 2,0,0 --moves 8", 1, "no_path", Some("unreachable")),
        ("cave.3dmap --from 0,0 --to 2,0", 2, "error", Some("bad_input")),
        ("level.txt --max-expansions 1", 3, "incomplete", Some("max_expansions")),
        ("level.txt --max-memory 1B", 3, "incomplete", Some("max_memory")),
        ("level.txt --to -1,0", 2, "error", Some("out_of_bounds")),
        ("level.txt --weight -2", 2, "error", Some("invalid_option")),
        ("split.txt", 2, "error", Some("bad_input")),
        ("empty.txt", 2, "error", Some("bad_input")),
        ("missing.txt", 2, "error", Some("bad_input")),
        ("huge.gr --from 1 --to 3", 2, "error", Some("overflow")),
        ("huge.gr --from 1 --to 4", 2, "error", Some("unknown_node")),
    ] {
        let (plain, ran) =
            (folder.run(&format!("path {line}")), folder.run(&format!("path {line} --json")));
        let answer = &json_lines(&ran.out)[0];
        assert_eq!((plain.status, ran.status), (status, status), "{line}");
        assert_eq!(
            (answer["status"].as_str(), answer["reason"].as_str()),
            (Some(name), reason),
            "{line}"
        );
        assert_eq!(plain.messages.starts_with("error: "), status == 2, "{line}");
    }
}

#[test]
fn trace_is_written_whole_or_not_at_all() {
    let folder = folder();
    let trace = || std::fs::read_to_string(folder.path().join("trace.jsonl")).unwrap();
    assert_eq!(folder.run("path huge.gr --from 2 --to 2 --trace trace.jsonl").status, 0);
    let events = ["push", "goal"]
        .map(|event| json!({"event": event, "node": 2, "g": 0, "h": 0, "parent": null}));
    assert_eq!(json_lines(&trace()), events);
    assert_eq!(folder.run("path huge.gr --from 1 --to 3 --trace trace.jsonl").status, 2);
    assert_eq!(json_lines(&trace()), events);
    assert!(folder.run("path level.txt --trace ./level.txt").messages.contains("replace an input"));
    assert_eq!(folder.path().read_dir().unwrap().count(), FILES.len() + 1);
}

#[test]
fn batch_goes_on_after_a_bad_step_and_lines_override_flags() {
    let ran = folder().run("batch level.txt steps.jsonl --moves 4 --points none");
    assert_eq!(column(&ran.out, "cost"), json!([2, null, 2f64.sqrt()]));
    assert_eq!(column(&ran.out, "path"), json!([null, null, null]));
    assert!(ran.status == 2 && ran.messages.contains("steps.jsonl:2: "), "{}", ran.messages);
}

#[test]
fn batch_runs_static_and_dynamic_scenarios() {
    let folder = folder();
    assert_eq!(
        column(&folder.run("batch level.txt level.scen --moves 4").out, "cost"),
        json!([6, 2])
    );
    let ran = folder.run("batch door.patch door.scen");
    assert_eq!(
        (ran.status, column(&ran.out, "status")),
        (0, json!(["found", "edited", "no_path"]))
    );
    assert_eq!(column(&folder.run("batch cave.3dmap cave.3dscen").out, "cost"), json!([4]));
    assert_eq!(folder.run("batch level.txt empty.txt").status, 2);
}

#[test]
fn batch_answers_standard_input_line_by_line() {
    let folder = folder();
    for line in ["batch level.txt -", "batch level.txt - --threads 2"] {
        let mut child =
            folder.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for y in 0..3 {
            writeln!(input, "{}", json!({"from": [0, 0], "to": [0, y]})).unwrap();
            assert_eq!(column(&output.next().unwrap().unwrap(), "cost"), json!([y]));
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn compare_sets_each_algorithm_beside_dijkstra() {
    let folder = folder();
    let ran =
        folder.run("compare level.txt level.scen --algorithm astar,jps --max-expansions 2 --json");
    let rows = &json_lines(&ran.out)[0]["algorithms"];
    let field = |name: &str| {
        rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect::<Value>()
    };
    assert_eq!(field("algorithm"), json!(["dijkstra", "astar", "jps"]));
    assert_eq!(field("found"), json!([2, 1, 1]));
    assert_eq!(field("max_cost_ratio"), json!([1.0, 1.0, 1.0]));
    assert!(rows[1]["peak_heap_bytes"].as_u64() > Some(0));
    assert!(folder.run("compare level.txt level.scen").out.contains("auto (jps)"));
}

#[test]
fn info_counts_cells_and_regions() {
    let folder = folder();
    let info = |line: &str| json_lines(&folder.run(line).out).remove(0);
    assert_eq!(
        info("info split.txt --json"),
        json!({"kind": "grid", "width": 3, "height": 2, "free": 4, "regions": 2})
    );
    assert_eq!(info("info split.txt --json --corners always")["regions"], 1);
    assert_eq!(info("info huge.gr --json")["kind"], "graph");
    assert_eq!(info("info cave.3dmap --json")["kind"], "voxel");
    assert_eq!(
        ["odd", "even"]
            .map(|rows| info(&format!("info split.txt --json --moves hex-{rows}-r"))["regions"]
                .clone()),
        [2, 1]
    );
}

#[test]
fn threads_change_neither_answers_nor_their_order() {
    let folder = folder();
    let step = |i: usize| match i % 1500 {
        700 => json!({"set": if i < 2000 { "#" } else { "." }, "at": [[2, 2]]}),
        900 => json!({"from": [9, 9], "to": [0, 0]}),
        _ => json!({"from": [i % 4, i % 3], "to": [i / 12 % 4, i / 5 % 3]}),
    };
    let steps: String = (0..4000).map(|i| format!("{}\n", step(i))).collect();
    std::fs::write(folder.path().join("many.jsonl"), steps).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let ran = folder.run(&format!("batch level.txt many.jsonl --threads {threads}"));
        let untimed: Vec<_> =
            ran.out.lines().map(|line| line.split("micros").next().unwrap().to_owned()).collect();
        (ran.status, ran.messages, untimed)
    });
    assert!(one == three && one.2.len() == 4000);
}

#[test]
fn shared_planner_keeps_its_work_on_any_number_of_threads() {
    let folder = folder();
    let steps =
        "{\"from\": [0, 0], \"algorithm\": \"dstar-lite\"}\n{\"from\": [0, 1]}\n".repeat(40);
    std::fs::write(folder.path().join("plan.jsonl"), steps).unwrap();
    let ran = folder.run("batch level.txt plan.jsonl --threads 3");
    let planned = json_lines(&ran.out).into_iter().step_by(2);
    let searched: Vec<_> = planned.map(|reply| reply["stats"]["expanded"] != 0).collect();
    assert_eq!(searched, (0..40).map(|nth| nth == 0).collect::<Vec<_>>());
}

#[test]
fn range_lists_each_point_with_the_one_before_it() {
    let folder = folder();
    assert_eq!(
        json_lines(&folder.run("range huge.gr --from 2 --max-cost 1e308 --json").out),
        [
            json!({"cells": [{"at": 2, "cost": 0, "previous": null}, {"at": 3, "cost": 1e308, "previous": 2}]})
        ]
    );
    let lines = [
        "range level.txt --max-cost 2",
        "range level.txt --max-cost 2 --size 3",
        "range level.txt --max-cost -1",
    ];
    assert_eq!(lines.map(|line| folder.run(line).status), [0, 1, 2]);
}

#[test]
fn range_and_flow_cover_a_navmesh() {
    let folder = Folder::with(&[("room.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n")]);
    let reply = |line: &str| json_lines(&folder.run(line).out).remove(0);
    let range = "range room.obj --from 1,0,1 --max-cost 6 --json";
    let all = reply(range);
    assert_eq!(all["cells"][0], json!({"at": [1, 0, 1], "cost": 0, "previous": null}));
    assert_eq!(
        (all["outlines"].as_array().unwrap().len(), &all["quality"]),
        (1, &json!("unproven"))
    );
    assert_eq!(
        reply(&format!("{range} --at 4,0,5 --at 8,0,8"))["cells"],
        json!([{"at": [4, 0, 5], "cost": 5, "previous": [1, 0, 1], "path": [[1, 0, 1], [4, 0, 5]]}])
    );
    assert_eq!(folder.run(&format!("{range} --at 8,0,8")).status, 1);
    assert_eq!(reply("flow room.obj --to 1,0,1 --json")["cells"].as_array().unwrap().len(), 5);
    assert_eq!(
        reply("flow room.obj --to -1,0,1 --snap 2 --at 4,0,4 --json"),
        json!({"cells": [{"at": [4, 0, 4], "cost": 5, "next": [0, 0, 1]}], "quality": "unproven"})
    );
    for line in ["render room.obj --to 1,0,1", "render room.obj --from 1,0,1 --max-cost 6"] {
        assert_eq!(folder.run(&format!("{line} -o field.svg")).status, 0);
        let picture = std::fs::read_to_string(folder.path().join("field.svg")).unwrap();
        assert!(picture.contains("cost up to"), "{line}");
    }
}

#[test]
fn at_lists_only_the_points_asked_for() {
    let folder = folder();
    let cells = |line| json_lines(&folder.run(line).out)[0]["cells"].clone();
    assert_eq!(
        cells("range huge.gr --from 2 --max-cost 1e308 --at 3 --at 1 --json"),
        json!([{"at": 3, "cost": 1e308, "previous": 2, "path": [2, 3]}])
    );
    assert_eq!(
        cells("flow split.txt --to 1,1 --at 2,1 --at 0,0 --json"),
        json!([{"at": [2, 1], "cost": 1, "next": [1, 1]}])
    );
}

#[test]
fn flow_leads_to_the_nearest_goal() {
    let folder = folder();
    let cells = |line| json_lines(&folder.run(line).out)[0]["cells"].clone();
    assert_eq!(
        cells("flow split.txt --to 0,0 --to 1,1 --max-cost 1 --json"),
        json!([
            {"at": [0, 0], "cost": 0, "next": null},
            {"at": [1, 1], "cost": 0, "next": null},
            {"at": [2, 1], "cost": 1, "next": [1, 1]},
        ])
    );
    assert_eq!(cells("flow huge.gr --to 2 --json")[0], json!({"at": 1, "cost": 1e308, "next": 2}));
    let status = |line| folder.run(line).status;
    assert_eq!(
        ["flow level.txt", "flow split.txt --to 1,0", "flow split.txt"].map(status),
        [0, 1, 2]
    );
}

#[test]
fn prepared_file_is_a_map_for_every_command() {
    let folder = folder();
    let bytes = |name| std::fs::read(folder.path().join(name)).unwrap();
    for (name, threads) in [("a.wayfare", "1"), ("b.wayfare", "4")] {
        let mut command = folder.command(&format!("prepare level.txt --moves 4 -o {name}"));
        assert!(command.env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
    }
    assert_eq!(bytes("a.wayfare"), bytes("b.wayfare"));
    let algorithm = |line| column(&folder.run(line).out, "algorithm");
    assert_eq!(algorithm("path a.wayfare --moves 4 --json"), json!(["hub-labels"]));
    assert_eq!(algorithm("batch a.wayfare level.scen"), json!(["jps", "jps"]));
    assert_eq!(folder.run("prepare a.wayfare -o a.wayfare").status, 0);
    let indexes = &column(&folder.run("info a.wayfare --json").out, "indexes")[0];
    assert_eq!((&indexes[0]["moves"], &indexes[2]["corners"]), (&json!(4), &json!("never")));

    let starved = folder.run("prepare level.txt -o c.wayfare --max-index-memory 10");
    assert!(starved.status == 0 && starved.messages.contains("--max-index-memory"));
    let hurried = folder.run("prepare level.txt -o c.wayfare --index-effort 1e-9");
    assert!(hurried.messages.contains("--index-effort") && hurried.out.contains("landmarks"));
    std::fs::write(folder.path().join("cut.wayfare"), &bytes("a.wayfare")[..99]).unwrap();
    for (line, message) in [
        ("info cut.wayfare", "cut.wayfare: the file is damaged"),
        ("prepare level.txt -o level.txt", "replace an input"),
        ("prepare level.txt -o nowhere/a.wayfare", "nowhere/a.wayfare: "),
        ("prepare level.txt -o d.wayfare --max-index-memory lots", "--max-index-memory cannot be"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == 2 && ran.messages.contains(message), "{}", ran.messages);
    }
}

#[test]
fn baked_mesh_is_a_map_in_every_format() {
    let folder = folder();
    let cost = |line: String| column(&folder.run(&line).out, "cost")[0].as_f64().expect(&line);
    let baked = folder.run("bake room.obj -o room.wayfare --agent-radius 0.5 --json");
    assert_eq!((baked.status, column(&baked.out, "kind")), (0, json!(["navmesh"])));
    let across = |file| cost(format!("path {file} --from 1,0,1 --to 7,0,1 --json"));
    assert!((10.5..12.0).contains(&across("room.wayfare")));
    for file in ["mesh.obj", "mesh.GLB", "mesh.gltf"] {
        assert_eq!(folder.run(&format!("convert room.wayfare {file}")).status, 0);
        assert!((across(file) - across("room.wayfare")).abs() < 1e-5);
    }
    assert!(cost("path room.wayfare --from 0,0,0 --to 3,0,1 --snap 2 --json".into()) < 3.0);

    assert_eq!(folder.run("bake yard.json -o yard.mesh").status, 0);
    assert_eq!(cost("path yard.mesh --from 1,0 --to 8,0 --json".into()), 11.0);
    let table = folder.run("costs yard.mesh --from 1,-1 --to 3,0 --snap 2 --json");
    assert_eq!(json_lines(&table.out)[0]["costs"][0][0], 2.0);
    let ran = folder.run("bake yard.mesh -o yard.wayfare --radius 1 --link 1,0:8,0:2");
    assert!(ran.messages.contains("--radius has no effect"), "{}", ran.messages);
    assert_eq!(cost("path yard.wayfare --from 1,0 --to 8,0 --json".into()), 2.0);
    assert!(folder.run("convert yard.wayfare yard.obj").messages.contains("links"));

    assert_eq!(folder.run("bake level.txt -o grid.wayfare --radius 0.25").status, 0);
    assert_eq!(folder.run("path grid.wayfare --from 1.9,1 --to 1,1").status, 1);
    let compared = folder.run("compare grid.wayfare level.scen --snap 1 --json");
    assert_eq!(json_lines(&compared.out)[0]["algorithms"][3]["algorithm"], "corridor");
}

#[test]
fn bake_and_convert_refuse_what_they_cannot_do_and_write_nothing() {
    let folder = folder();
    for (line, message) in [
        ("path room.obj --from 1,0,1 --to 2,0,2", "wayfare bake"),
        ("convert yard.json out.obj", "wayfare bake"),
        ("convert level.txt out.obj", "out.obj: a .obj file cannot hold a grid"),
        ("bake room.obj -o out.fbx", "out.fbx: the name gives no format"),
        ("bake room.obj -o out.mesh", "has no heights"),
        ("bake room.obj -o room.obj", "replace an input"),
        ("bake room.obj -o out.obj --radius -1", "radius is -1"),
        ("bake room.obj -o out.obj --radius 9", "room.obj: nothing is walkable"),
        ("bake room.obj -o out.obj --cell-size 0.0001", "cell_size is 0.0001; use 0.00123 or more"),
        ("bake huge.gr -o out.obj", "cannot be made from this kind of map"),
    ] {
        let ran = folder.run(line);
        assert!(ran.status == 2 && ran.messages.contains(message), "{line}: {}", ran.messages);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), FILES.len());
    assert_eq!(folder.run("convert huge.gr out.wayfare").status, 0);
}

#[test]
fn files_of_every_format_version_still_open() {
    let folder = folder();
    let run = |file: &str, options: &str| {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved").join(file);
        let output = folder
            .command("path --json")
            .args(options.split_whitespace())
            .arg(file)
            .output()
            .unwrap();
        json_lines(&String::from_utf8(output.stdout).unwrap()).remove(0)
    };
    assert_eq!(run("v1-level.wayfare", "--moves 4")["cost"], 6);
    assert_eq!(run("v1-links.wayfare", "--moves 4")["cost"], 2.5);
    let ladder = run("v1-named-links.wayfare", "--from 0,0 --to 4,0 --cost l=2");
    assert_eq!((&ladder["cost"], &ladder["links"][0]["id"]), (&json!(10), &json!("ladder")));
    assert_eq!(run("v1-voxels.wayfare", "--from 0,0,0 --to 2,0,0")["cost"], 1.5);
    // Round an obstacle, over water, and up a ladder to a floor that nothing else reaches.
    let mesh = run("v1-mesh.wayfare", "--from 0,0,0 --to 12,3,0");
    assert_eq!((&mesh["cost"], &mesh["path"][1]), (&json!(15.5), &json!([3, 0, 4])));
    let dry = run("v1-mesh.wayfare", "--from 0,0,0 --to 12,3,0 --cost w=blocked");
    assert_eq!(dry["status"], "no_path");
    // Through a wall that a class opens, left of the origin; and through the unknown, in metres.
    assert_eq!(run("v1-tiles.wayfare", "--from -3,-1 --to -1,-1 --cost Rock=5")["cost"], 6);
    let metres =
        run("v1-robot.wayfare", "--world --from -0.9,2.7 --to 0.1,2.7 --cost unknown=2 --moves 4");
    assert_eq!(metres["cost"], 1.5);
    // It remembers that it is in metres, and goes round a wall that is inflated by 0.6 m.
    assert_eq!(run("v1-inflated.wayfare", "--from 0.25,1.75 --to 3.25,1.75 --moves 4")["cost"], 5);
    assert_eq!(run("v1-costs.wayfare", "--from 0,0 --to 2,0")["cost"], 9.5);
    assert_eq!(
        run("v1-roads.wayfare", "--from S --to G --heuristic given")["path"],
        json!(["S", "B", "A", "G"])
    );
}

#[test]
fn explain_gives_the_answer_with_its_reasons() {
    let folder = folder();
    let ran = folder.run("explain split.txt --from 0,0 --to 2,0 --json");
    assert_eq!((ran.status, column(&ran.out, "walls_to_remove")), (1, json!([[[1, 0]]])));
    let ran = folder.run("explain level.txt --moves 4 --via 3,0 --json");
    assert_eq!((ran.status, column(&ran.out, "via_cost")), (0, json!([8])));
    assert!(folder.run("explain level.txt --via 9,9").messages.contains("via 9,9 is outside"));
}

#[test]
fn pictures_are_written_in_the_format_of_their_name_or_not_at_all() {
    let folder = folder();
    for (line, file, magic) in [
        ("render level.txt -o a.PNG", "a.PNG", &b"\x89PNG"[..]),
        ("render split.txt --from 0,0 --to 2,0 -o b.svg", "b.svg", b"<svg"),
        ("render level.txt --algorithm astar,jps -o c.gif", "c.gif", b"GIF89a"),
        ("compare level.txt level.scen --plot d.svg", "d.svg", b"<svg"),
    ] {
        assert_eq!(folder.run(line).status, 0, "{line}");
        assert!(std::fs::read(folder.path().join(file)).unwrap().starts_with(magic), "{line}");
    }
    for line in ["render level.txt -o e.jpg", "render level.txt --to 9,9 -o e.png"] {
        assert_eq!(folder.run(line).status, 2, "{line}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), FILES.len() + 4);
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_and_flags() {
    let script = folder().run("completions bash").out;
    let ask = "COMP_WORDS=(wayfare path --nea); COMP_CWORD=2; _wayfare wayfare --nea path; echo $COMPREPLY";
    let mut bash = std::process::Command::new("bash")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(bash.stdin.take().unwrap(), "{script}\n{ask}").unwrap();
    assert_eq!(bash.wait_with_output().unwrap().stdout, b"--nearest\n");
}
