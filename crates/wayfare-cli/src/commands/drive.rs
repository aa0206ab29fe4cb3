//! `wayfare drive`: a path for a vehicle.

use wayfare_runtime::{Drive, VehicleRoute};

use crate::args::DriveArgs;
use crate::args::vehicle::poses;
use crate::output::{Exit, Failure, Output, short};

pub fn run(args: &DriveArgs, out: &mut Output) -> Result<Exit, Failure> {
    let (settings, options) = (args.vehicle.settings()?, args.flags.options()?);
    let [from, to] = poses(&args.from, &args.to)?;
    let map = args.map.open(&options)?;
    let route = Drive::new(&map, &settings, from, to, &options)?.run();
    if args.json {
        out.json(&route)?;
    } else {
        legs(&route).try_for_each(|leg| out.line(leg))?;
        out.line(route.verdict())?;
        let (expanded, micros) = (route.stats.expanded, route.micros);
        out.line(format_args!("hybrid-astar expanded {expanded} poses in {micros:.1} µs"))?;
    }
    Ok(route.status.into())
}

/// A line for each stretch that is driven in one direction.
fn legs(route: &VehicleRoute) -> impl Iterator<Item = String> {
    route.legs().map(|(poses, is_in_reverse)| {
        let [from, to] =
            [poses.start(), poses.end()].map(|&at| route.path[at].map(short).join(","));
        format!("{}: {from} -> {to}", if is_in_reverse { "reverse" } else { "forward" })
    })
}
