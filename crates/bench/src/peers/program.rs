//! Compiles and runs a C++ program that uses Debian's `librecast-dev`.

use std::fs::{self, File};
use std::io;
use std::process::Command;

/// Runs the program with a text as its standard input. It must print one number on each line.
pub fn run(code: &str, libraries: &[&str], input: &str) -> io::Result<Vec<f64>> {
    let folder = tempfile::tempdir()?;
    let [source, program, job] = ["peer.cpp", "peer", "job"].map(|f| folder.path().join(f));
    fs::write(&source, code)?;
    fs::write(&job, input)?;
    let mut compiler = Command::new("c++");
    compiler.args(["-O2", "-std=c++17", "-I/usr/include/recastnavigation", "-o"]);
    output(compiler.args([&program, &source]).args(libraries))?;
    let text = output(Command::new(&program).stdin(File::open(&job)?))?;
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
