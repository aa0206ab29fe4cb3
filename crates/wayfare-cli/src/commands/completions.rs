//! `wayfare completions`: a script that lets a shell complete commands and flags.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Cli;
use crate::output::{Exit, Failure, Output};

pub fn run(shell: Shell, out: &mut Output) -> Result<Exit, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "wayfare", &mut script);
    out.bytes(&script).map(|()| Exit::Done)
}
