//! The files that a step's `trace` may and may not write.

mod common;

use std::fs;

use serde_json::json;

use self::common::{Folder, Ran, json_lines};

/// Runs one query for each of these trace files.
fn batch(folder: &Folder, traces: &[&str], flags: &str) -> Ran {
    let step = |trace| format!("{}\n", json!({"from": [0, 0], "to": [2, 0], "trace": trace}));
    fs::write(folder.path().join("map.txt"), "...").unwrap();
    fs::write(folder.path().join("steps"), traces.iter().map(step).collect::<String>()).unwrap();
    folder.run(&format!("batch map.txt steps {flags}"))
}

#[test]
fn a_step_cannot_write_outside_the_working_folder() {
    let (folder, outside) = (Folder::with(&[]), Folder::with(&[("empty", "")]));
    let absolute = outside.path().join("new").display().to_string();
    let sibling = format!("../{}/new", outside.path().file_name().unwrap().display());
    let mut names = vec![absolute, format!("sub/../{sibling}"), sibling];
    #[cfg(unix)]
    for (link, target, name) in
        [("folder", "", "folder/new"), ("file", "empty", "file"), ("dangling", "new", "dangling")]
    {
        std::os::unix::fs::symlink(outside.path().join(target), folder.path().join(link)).unwrap();
        names.push(name.to_owned());
    }
    names.push("..".to_owned());
    for name in &names {
        let ran = batch(&folder, &[name], "");
        assert!(ran.status == 2 && ran.messages.contains("leave the working folder"), "{name}");
    }
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 1);
    assert_eq!(fs::read(outside.path().join("empty")).unwrap(), b"");

    let typed = outside.path().join("typed").display().to_string();
    assert_eq!(batch(&folder, &[&typed], &format!("--trace {typed}")).status, 0);
    assert!(!fs::read(typed).unwrap().is_empty());
}

#[test]
fn a_step_replaces_only_a_trace() {
    for text in
        ["notes\n", "\nnotes", "{\"event\": \"login\"}\n", "step pop\n", "{\"version\": \"1.4.0\"}"]
    {
        let folder = Folder::with(&[("old", text)]);
        let ran = batch(&folder, &["old"], "");
        assert!(ran.status == 2 && ran.messages.contains("not a trace"), "{}", ran.messages);
        assert_eq!(json_lines(&ran.out)[0]["status"], "error");
        assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), text);
    }
    for (name, status) in [("__init__.py", 2), (".gitkeep", 2), ("a.json", 0), ("a.JSONL", 0)] {
        assert_eq!(batch(&Folder::with(&[(name, "")]), &[name], "").status, status, "{name}");
    }
    let folder = Folder::with(&[("old.trace", "")]);
    for format in ["jsonl", "table", "posthoc", "jsonl"] {
        let ran = batch(&folder, &["old.trace"], &format!("--trace-format {format}"));
        assert_eq!(ran.status, 0, "{}", ran.messages);
    }
}

#[test]
fn spellings_of_one_name_share_a_trace() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path().join("sub")).unwrap();
    let absolute = folder.path().canonicalize().unwrap().join("t").display().to_string();
    let names = ["t", "./t", "sub/../t", if cfg!(unix) { &absolute } else { "t" }];
    assert_eq!(batch(&folder, &names, "").status, 0);
    let events = json_lines(&fs::read_to_string(folder.path().join("t")).unwrap());
    assert_eq!(events.iter().filter(|event| event["event"] == "goal").count(), 4);
}
