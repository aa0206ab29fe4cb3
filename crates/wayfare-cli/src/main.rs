//! The `wayfare` command.

mod args;
mod bake;
mod batch;
mod compare;
mod completions;
mod convert;
mod costs;
mod crew;
mod draft;
mod draw;
mod explain;
mod export;
mod flags;
mod flow;
mod info;
mod interrupt;
mod map_args;
mod output;
mod path;
mod play;
mod play_server;
mod prepare;
mod range;
mod render;
mod steps;
mod trace;

use std::process::ExitCode;

use clap::Parser;
use wayfare_api::Reply;

use crate::args::{Cli, Command};
use crate::output::{Exit, Failure, Output};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn main() -> ExitCode {
    let mut out = Output::new();
    let (result, json) = match Cli::parse().command {
        Command::Path(args) => (path::run(&args, &mut out), args.json),
        Command::Explain(args) => (explain::run(&args, &mut out), args.path.json),
        Command::Render(args) => (render::run(&args, &mut out), false),
        Command::Batch(args) => (batch::run(&args, &mut out), false),
        Command::Compare(args) => (compare::run(&args, &mut out), args.json),
        Command::Play(args) => (play::run(&args, &mut out), false),
        Command::Prepare(args) => (prepare::run(&args, &mut out), args.json),
        Command::Bake(args) => (bake::run(&args, &mut out), args.json),
        Command::Convert(args) => (convert::run(&args, &mut out), args.json),
        Command::Costs(args) => (costs::run(&args, &mut out), args.json),
        Command::Flow(args) => (flow::run(&args, &mut out), args.json),
        Command::Range(args) => (range::run(&args, &mut out), args.json),
        Command::Info(args) => (info::run(&args, &mut out), args.json),
        Command::Completions { shell } => (completions::run(shell, &mut out), false),
    };
    let exit = match result.and_then(|exit| out.flush().map(|()| exit)) {
        Ok(exit) => exit,
        Err(Failure::ReaderLeft) => Exit::Done,
        Err(Failure::Error(error)) => {
            output::complain(&error);
            if json {
                // The message is on standard error already, should this fail too.
                let _ = out.json(&Reply::from(error));
            }
            Exit::BadInput
        }
    };
    ExitCode::from(exit as u8)
}
