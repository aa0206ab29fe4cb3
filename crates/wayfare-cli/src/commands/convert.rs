//! `wayfare convert`: a map in another format.

use crate::args::ConvertArgs;
use crate::export::Export;
use crate::output::{self, Exit, Failure, Output, atomic_file};

pub fn run(args: &ConvertArgs, out: &mut Output) -> Result<Exit, Failure> {
    let export = Export::new(&args.output, &args.map)?;
    let map = wayfare_formats::open(&args.map.map, &args.map.options()?.for_export(&args.output))?;
    let map = args.map.complete(map)?;
    if !args.costmap_values {
        return export.finish(&map, args.json, out);
    }
    let bytes = wayfare_formats::Export::costmap_values(&map, &args.output)?;
    atomic_file::with_contents(&args.output, &args.map.inputs(&map), &bytes)?.finish()?;
    out.line(output::wrote(&args.output, &bytes)).map(|()| Exit::Done)
}
