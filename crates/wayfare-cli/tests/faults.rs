//! What a kill, a full disk, a closed pipe and Ctrl-C leave behind.

#![cfg(target_os = "linux")]

#[expect(dead_code, reason = "the other tests use the rest")]
mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output, Stdio};

use crate::common::Folder;

const OLD: &str = "what was there";
const QUERY: &str = r#"{"from": [0, 0], "to": [9, 9]}"#;
/// Each writes more than a block, to the file that it names last.
const WRITERS: [&str; 4] = [
    "prepare map.txt -o old.wayfare",
    "convert map.txt old.csv",
    "render map.txt -o old.svg",
    "path map.txt --algorithm dijkstra --trace old.jsonl",
];

fn folder() -> Folder {
    let map = format!("S{}G", &(".".repeat(40) + "\n").repeat(40)[1..41 * 40 - 2]);
    let old = WRITERS.map(|line| (written(line), OLD));
    Folder::with(&[&old[..], &[("map.txt", &map), ("steps", QUERY)]].concat())
}

fn written(line: &str) -> &str {
    line.rsplit(' ').next().unwrap()
}

/// Runs a line of shell, in which `$0` is the command.
fn shell(folder: &Folder, line: &str) -> Output {
    let arguments = ["-c", line, env!("CARGO_BIN_EXE_wayfare")];
    Command::new("bash").args(arguments).current_dir(folder.path()).output().unwrap()
}

fn count(folder: &Folder) -> usize {
    fs::read_dir(folder.path()).unwrap().count()
}

#[track_caller]
fn assert_kept(folder: &Folder, file: &str) {
    assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), OLD, "{file}");
}

#[track_caller]
fn assert_refused(ran: &Output, words: &str) {
    let message = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.code() == Some(2) && message.contains(words), "{ran:?}");
}

#[test]
fn kill_in_the_middle_of_a_write_leaves_the_old_file_whole() {
    let folder = folder();
    for line in WRITERS {
        // The kernel kills a process that writes past this limit.
        let ran = shell(&folder, &format!("ulimit -c 0 -f 1; exec $0 {line}"));
        assert!(ran.status.signal().is_some(), "{ran:?}");
        assert_kept(&folder, written(line));
    }
}

#[test]
fn write_that_fails_is_an_error_and_leaves_nothing_new() {
    let folder = folder();
    let before = count(&folder);
    for line in WRITERS {
        let ran = shell(&folder, &format!("trap '' XFSZ; ulimit -f 1; exec $0 {line}"));
        assert_refused(&ran, written(line));
        assert_kept(&folder, written(line));
    }
    assert_eq!(count(&folder), before);
}

#[test]
fn replaced_file_keeps_its_permissions() {
    let ran =
        shell(&folder(), "chmod 600 old.csv; $0 convert map.txt old.csv >&2; stat -c %a old.csv");
    assert_eq!(ran.stdout, b"600\n");
}

#[test]
fn results_that_cannot_be_written_are_an_error_unless_their_reader_left() {
    let folder = folder();
    for line in ["path map.txt", "batch map.txt steps", "flow map.txt --json", "completions zsh"] {
        assert_refused(&shell(&folder, &format!("$0 {line} >/dev/full")), "No space left");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = folder.command(line).stdout(writer).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{line}: {ran:?}");
    }
}

#[test]
fn ctrl_c_removes_the_unfinished_file() {
    let folder = folder();
    let before = count(&folder);
    // A test that runs in the background would pass an ignored SIGINT on.
    let mut command = Command::new("env");
    command.args(["--default-signal=INT", env!("CARGO_BIN_EXE_wayfare")]);
    command.args("batch map.txt - --trace old.jsonl".split(' ')).current_dir(folder.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "{QUERY}").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(count(&folder), before + 1);
    shell(&folder, &format!("kill -INT {}", child.id()));
    assert_eq!((child.wait().unwrap().code(), count(&folder)), (Some(130), before));
    assert_kept(&folder, "old.jsonl");
}
