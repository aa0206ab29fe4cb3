//! `wayfare convert`: a map in another format.

use crate::args::ConvertArgs;
use crate::export::Export;
use crate::output::{Exit, Failure, Output};

pub fn run(args: &ConvertArgs, out: &mut Output) -> Result<Exit, Failure> {
    Export::new(&args.output, &args.map)?.finish(
        &args.map.open(&Default::default())?,
        args.json,
        out,
    )
}
