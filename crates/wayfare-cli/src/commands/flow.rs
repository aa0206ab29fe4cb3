//! `wayfare flow`: the cost and the next step toward a goal, from everywhere.

use wayfare_formats::Map;
use wayfare_runtime::{FlowPoint, MapPoint, Point};

use crate::args::FlowArgs;
use crate::output::{Exit, Failure, Output, short, text_grid};

pub fn run(args: &FlowArgs, out: &mut Output) -> Result<Exit, Failure> {
    let goals: Vec<_> = args.to.iter().map(|goal| Point::from(goal.as_str())).collect();
    let options = args.flags.options()?;
    let map = args.map.open(&options)?;
    let flow = options.flow(&map, &goals)?;
    let costs = || flow.points().map(|point| point.cost);
    let exit = if costs().next().is_some() { Exit::Done } else { Exit::NoPath };
    if args.json {
        return out.json(&flow).map(|()| exit);
    }
    if let Map::Grid(map) = &map {
        text_grid::arrows(map, flow.cells()).map_or(Ok(()), |picture| out.line(picture))?;
    } else {
        let row = |FlowPoint { at, cost, next, .. }: FlowPoint<MapPoint>| {
            vec![
                at.on(&map).to_string(),
                short(cost),
                next.map_or("-".to_owned(), |next| next.on(&map).to_string()),
            ]
        };
        out.table(&["at", "cost", "next"], flow.points().map(row))?;
    }
    match costs().fold((0, 0.0_f64), |(count, most), cost| (count + 1_u64, most.max(cost))) {
        (0, _) => out.line("no path: goal_blocked (every goal is a wall)")?,
        (count, most) => out.line(format_args!(
            "{count} points reach a goal, the furthest at cost {}",
            short(most)
        ))?,
    }
    Ok(exit)
}
