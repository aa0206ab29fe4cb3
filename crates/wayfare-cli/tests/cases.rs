//! Files that are easy to misread. Each folder of `cases` has some, and a `case.json` with a command to
//! run there and what to expect of it.

#[expect(dead_code, reason = "the other tests use the rest")]
mod common;

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

use self::common::Folder;

#[derive(Deserialize)]
struct Case {
    /// A command to run first, which must succeed.
    setup: Option<String>,
    command: String,
    expect: Expect,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expect {
    /// Fields of the last line of JSON.
    #[serde(default)]
    answer: Map<String, Value>,
    cost_between: Option<[f64; 2]>,
    exit: Option<i32>,
    /// The command warns, or refuses its input.
    #[serde(default)]
    warning: bool,
    /// A file that must stay as it was.
    unchanged: Option<String>,
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// What the command printed, if that is not what the case expects.
fn failure(case: &Path) -> Option<String> {
    let Case { setup, command, expect } =
        serde_json::from_slice(&fs::read(case.join("case.json")).unwrap()).unwrap();
    let folder = Folder::with(&[]);
    copy(case, folder.path());
    if let Some(ran) = setup.map(|setup| folder.run(&setup)).filter(|ran| ran.status != 0) {
        return Some(format!("{}: {}", case.display(), ran.messages));
    }
    let ran = folder.run(&command);
    let answer: Value =
        serde_json::from_str(ran.out.lines().last().unwrap_or("")).unwrap_or_default();
    let is_between = |[low, high]: [f64; 2]| {
        answer["cost"].as_f64().is_some_and(|cost| (low..=high).contains(&cost))
    };
    let is_unchanged =
        |name: String| fs::read(folder.path().join(&name)).ok() == fs::read(case.join(&name)).ok();
    let holds = expect.answer.iter().all(|(key, value)| answer[key] == *value)
        && expect.cost_between.is_none_or(is_between)
        && expect.exit.is_none_or(|exit| ran.status == exit)
        && (!expect.warning || ran.messages.contains("warning: ") || ran.status == 2)
        && expect.unchanged.is_none_or(is_unchanged);
    (!holds).then(|| format!("{}: {}{}", case.display(), ran.out, ran.messages))
}

#[test]
fn every_case_gives_what_it_expects() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").read_dir().unwrap();
    let results = Vec::from_iter(cases.map(|case| failure(&case.unwrap().path())));
    assert!(!results.is_empty());
    let failures = Vec::from_iter(results.into_iter().flatten());
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
