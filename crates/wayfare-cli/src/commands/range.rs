//! `wayfare range`: everything within reach.

use wayfare_formats::Map;
use wayfare_runtime::{MapPoint, Point};

use crate::args::RangeArgs;
use crate::output::{Exit, Failure, Output, short, text_grid};

/// What the costs of a range or a flow field on a navmesh prove.
pub const UNPROVEN: &str =
    "unproven: a real path costs at most each cost, and a cheaper one may exist";

pub fn points(texts: &[String]) -> Vec<Point> {
    texts.iter().map(|text| Point::from(text.as_str())).collect()
}

pub fn run(args: &RangeArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.flags.options()?;
    let map = args.map.open(&options)?;
    let (from, at) = (args.from.as_deref().map(Point::from), points(&args.at));
    let range = options.range_at(&map, from.as_ref(), &at)?;
    let furthest = range.costs().reduce(f64::max);
    if args.json {
        out.json(&range)?;
    } else if let Some(furthest) = furthest {
        let picture = match &map {
            Map::Grid(map) if at.is_empty() => text_grid::area(map, range.cells()),
            _ => None,
        };
        match picture {
            Some(picture) => out.line(picture)?,
            None => {
                let row = |(at, cost): (MapPoint, f64)| vec![at.on(&map).to_string(), short(cost)];
                out.table(&["at", "cost"], range.points().zip(range.costs()).map(row))?;
            }
        }
        out.line(format_args!(
            "{} in range, the furthest at cost {}",
            match range.costs().len() {
                1 => "1 point is".to_owned(),
                count => format!("{count} points are"),
            },
            short(furthest)
        ))?;
        if range.on_mesh().is_some() {
            out.line(UNPROVEN)?;
        }
    } else if !at.is_empty() {
        out.line("no path: no --at is in range")?;
    } else {
        out.line("no path: start_blocked (the unit cannot stand at the start)")?;
    }
    Ok(if furthest.is_some() { Exit::Done } else { Exit::NoPath })
}
