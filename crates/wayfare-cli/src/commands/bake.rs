//! `wayfare bake`: making a navmesh.

use wayfare_runtime::{BakeSettings, Error};

use crate::args::BakeArgs;
use crate::export::Export;
use crate::output::{self, Exit, Failure, Output, monitored};

pub fn run(args: &BakeArgs, out: &mut Output) -> Result<Exit, Failure> {
    let (export, settings) = (Export::new(&args.output, &args.level)?, settings(args)?);
    let level = args.level.open_level()?;
    let (mesh, warnings) = monitored(|monitor| settings.bake(level, monitor))
        .map_err(|error| error.in_file(&args.level.map))?;
    warnings.into_iter().for_each(output::warn);
    export.finish(&args.level.complete(mesh)?, args.json, out)
}

fn settings(args: &BakeArgs) -> Result<BakeSettings, Error> {
    let mut settings = BakeSettings::default().set("live", &args.live.to_string())?;
    macro_rules! set {
        ($from:expr => $($name:ident),+) => {$(
            settings = $from.$name.iter().try_fold(settings, |settings, value| {
                settings.set(stringify!($name), &value.to_string())
            })?;
        )+};
    }
    set!(args => radius, height, climb, slope, jump_down, jump_across);
    set!(args => cell_size, cell_height, tile_size, area, threads);
    set!(args.level => up);
    Ok(settings)
}
