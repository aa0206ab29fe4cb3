//! `wayfare convert`: a map in another format.

use crate::args::ConvertArgs;
use crate::export::Export;
use crate::output::{Exit, Failure, Output};

pub fn run(args: &ConvertArgs, out: &mut Output) -> Result<Exit, Failure> {
    let export = Export::new(&args.output, &args.map)?;
    let map = wayfare_formats::open(&args.map.map, &args.map.options()?.for_export(&args.output))?;
    export.finish(&args.map.complete(map)?, args.json, out)
}
