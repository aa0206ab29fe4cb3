//! `wayfare flow`: the cost and the next step toward a goal, from everywhere.

use wayfare_formats::Map;
use wayfare_runtime::{FlowPoint, MapPoint};

use super::range::{UNPROVEN, points};
use crate::args::FlowArgs;
use crate::output::{Exit, Failure, Output, short, text_grid};

pub fn run(args: &FlowArgs, out: &mut Output) -> Result<Exit, Failure> {
    let [goals, at] = [&args.to, &args.at].map(|texts| points(texts));
    let options = args.flags.options()?;
    let map = args.map.open(&options)?;
    let flow = options.flow(&map, &goals)?.only_at(&at)?;
    let costs = || flow.points().map(|point| point.cost);
    let exit = if costs().next().is_some() { Exit::Done } else { Exit::NoPath };
    if args.json {
        return out.json(&flow).map(|()| exit);
    }
    if let (Map::Grid(map), []) = (&map, &at[..]) {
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
        (0, _) if !at.is_empty() => out.line("no path: no --at reaches a goal")?,
        (0, _) => out.line("no path: goal_blocked (every goal is a wall)")?,
        (1, cost) => out.line(format_args!("1 point reaches a goal, at cost {}", short(cost)))?,
        (count, most) => out.line(format_args!(
            "{count} points reach a goal, the furthest at cost {}",
            short(most)
        ))?,
    }
    if flow.on_mesh().is_some() && matches!(exit, Exit::Done) {
        out.line(UNPROVEN)?;
    }
    Ok(exit)
}
