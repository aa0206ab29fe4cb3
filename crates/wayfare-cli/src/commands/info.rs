//! `wayfare info`: what was read from a map.

use wayfare_runtime::Info;

use crate::args::InfoArgs;
use crate::output::{Exit, Failure, Output};

pub fn run(args: &InfoArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.flags.options()?;
    let info = Info::new(&args.map.open(&options)?, &options)
        .map_err(|error| error.in_file(&args.map.map))?;
    if args.json { out.json(&info) } else { out.line(info) }.map(|()| Exit::Done)
}
