//! The `wayfare` command.

mod args;
mod commands;
mod export;
mod output;
mod steps;
mod trace;

use std::process::ExitCode;

use clap::Parser;
use wayfare_runtime::{Reply, Spelling};

use crate::args::{Cli, Command};
use crate::output::{Exit, Failure, Output};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() -> ExitCode {
    let mut out = Output::new();
    let command = Cli::parse().command;
    // A file of steps spells options as JSON does.
    let reads_steps =
        matches!(command, Command::Batch(_) | Command::Compare(_) | Command::Fleet(_));
    let (result, json) = match command {
        Command::Path(args) => (commands::path::run(&args, &mut out), args.path.json),
        Command::Explain(args) => (commands::explain::run(&args, &mut out), args.path.json),
        Command::Render(args) => (commands::render::run(&args, &mut out), false),
        Command::Batch(args) => (commands::batch::run(&args, &mut out), false),
        Command::Compare(args) => (commands::compare::run(&args, &mut out), args.json),
        Command::Fleet(args) => (commands::fleet::run(&args, &mut out), args.json),
        Command::Drive(args) => (commands::drive::run(&args, &mut out), args.json),
        Command::Play(args) => (commands::play::run(&args, &mut out), false),
        Command::Prepare(args) => (commands::prepare::run(&args, &mut out), args.json),
        Command::Bake(args) => (commands::bake::run(&args, &mut out), args.json),
        Command::Convert(args) => (commands::convert::run(&args, &mut out), args.json),
        Command::Costs(args) => (commands::costs::run(&args, &mut out), args.json),
        Command::KPaths(args) => (commands::k_paths::run(&args, &mut out), args.json),
        Command::Flow(args) => (commands::flow::run(&args, &mut out), args.json),
        Command::Range(args) => (commands::range::run(&args, &mut out), args.json),
        Command::Info(args) => (commands::info::run(&args, &mut out), args.json),
        Command::Completions { shell } => (commands::completions::run(shell, &mut out), false),
    };
    let exit = match result.and_then(|exit| out.flush().map(|()| exit)) {
        Ok(exit) => exit,
        Err(Failure::BrokenPipe) => Exit::Done,
        Err(Failure::Error(error)) => {
            let error = if reads_steps { error } else { Spelling::Flag.error(error) };
            output::print_error(&error);
            if json {
                // The message is on standard error already, should this fail too.
                let _ = out.json(&Reply::from(error));
            }
            Exit::BadInput
        }
    };
    ExitCode::from(exit as u8)
}
