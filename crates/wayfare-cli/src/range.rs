//! `wayfare range`: everything within reach.

use wayfare_api::Point;
use wayfare_formats::Map;

use crate::args::RangeArgs;
use crate::draw;
use crate::output::{Exit, Failure, Output, short};

pub fn run(args: &RangeArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.options()?;
    let map = args.map.open(&options)?;
    let range = options.range(&map, args.from.as_deref().map(Point::from).as_ref())?;
    let furthest = range.costs().last();
    if args.json {
        out.json(&range)?;
    } else if let Some(furthest) = furthest {
        match if let Map::Grid(map) = &map { draw::area(map, range.cells()) } else { None } {
            Some(picture) => out.line(picture)?,
            None => {
                let rows = range
                    .sites()
                    .zip(range.costs())
                    .map(|(at, cost)| vec![at.on(&map).to_string(), short(cost)]);
                let header = ["at", "cost"].map(str::to_owned).to_vec();
                out.table(&[header].into_iter().chain(rows).collect::<Vec<_>>())?;
            }
        }
        out.line(format_args!(
            "{} points are in range, the furthest at cost {}",
            range.costs().len(),
            short(furthest)
        ))?;
    } else {
        out.line("no path: start_blocked (the unit cannot stand at the start)")?;
    }
    Ok(if furthest.is_some() { Exit::Done } else { Exit::NoPath })
}
