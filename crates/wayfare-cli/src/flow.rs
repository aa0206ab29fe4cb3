//! `wayfare flow`: the cost and the next step toward a goal, from everywhere.

use wayfare_api::{FlowPoint, Point, Site};
use wayfare_formats::Map;

use crate::args::FlowArgs;
use crate::draw;
use crate::output::{Exit, Failure, Output, short};

pub fn run(args: &FlowArgs, out: &mut Output) -> Result<Exit, Failure> {
    let goals: Vec<_> = args.to.iter().map(|goal| Point::from(goal.as_str())).collect();
    let options = args.options()?;
    let map = args.map.open(&options)?;
    let flow = options.flow(&map, &goals)?;
    let costs = || flow.sites().map(|point| point.cost);
    let exit = if costs().next().is_some() { Exit::Done } else { Exit::NoPath };
    if args.json {
        return out.json(&flow).map(|()| exit);
    }
    if let Map::Grid(map) = &map {
        draw::arrows(map, flow.cells()).map_or(Ok(()), |picture| out.line(picture))?;
    } else {
        let row = |FlowPoint { at, cost, next, .. }: FlowPoint<Site>| {
            vec![
                at.on(&map).to_string(),
                short(cost),
                next.map_or("-".to_owned(), |next| next.on(&map).to_string()),
            ]
        };
        let header = ["at", "cost", "next"].map(str::to_owned).to_vec();
        out.table(&[header].into_iter().chain(flow.sites().map(row)).collect::<Vec<_>>())?;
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
