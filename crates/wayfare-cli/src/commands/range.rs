//! `wayfare range`: everything within reach.

use wayfare_formats::Map;
use wayfare_runtime::{MapPoint, Point};

use crate::args::RangeArgs;
use crate::output::{Exit, Failure, Output, short, text_grid};

pub fn run(args: &RangeArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.flags.options()?;
    let map = args.map.open(&options)?;
    let range = options.range(&map, args.from.as_deref().map(Point::from).as_ref())?;
    let furthest = range.costs().last();
    if args.json {
        out.json(&range)?;
    } else if let Some(furthest) = furthest {
        match if let Map::Grid(map) = &map { text_grid::area(map, range.cells()) } else { None } {
            Some(picture) => out.line(picture)?,
            None => {
                let row = |(at, cost): (MapPoint, f64)| vec![at.on(&map).to_string(), short(cost)];
                out.table(&["at", "cost"], range.points().zip(range.costs()).map(row))?;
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
