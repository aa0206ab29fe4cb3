//! Compiles and runs a peer that is a program of its own. It reads its standard input, and prints one number on each line.

use std::fs;
use std::io::{self, Seek, Write};
use std::process::Command;

/// Runs a C++ program that uses Debian's libraries.
pub fn run(code: &str, libraries: &[&str], input: &str) -> io::Result<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    let [source, program] = ["peer.cpp", "peer"].map(|name| folder.path().join(name));
    fs::write(&source, code)?;
    let mut compiler = Command::new("c++");
    compiler.args(["-O2", "-std=c++17", "-I/usr/include/recastnavigation", "-o"]);
    output(compiler.args([&program, &source]).args(libraries))?;
    numbers(&mut Command::new(&program), input)
}

/// Runs a crate that is outside the workspace.
pub fn run_crate(manifest: &str, input: &str) -> io::Result<Vec<f64>> {
    numbers(Command::new("cargo").args(["run", "--release", "--manifest-path", manifest]), input)
}

fn numbers(command: &mut Command, input: &str) -> io::Result<Vec<f64>> {
    let mut job = tempfile::tempfile()?;
    job.write_all(input.as_bytes())?;
    job.rewind()?;
    let text = output(command.stdin(job))?;
    text.lines().map(str::parse).collect::<Result<_, _>>().map_err(io::Error::other)
}

/// Runs a command, and returns its standard output.
fn output(command: &mut Command) -> io::Result<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
