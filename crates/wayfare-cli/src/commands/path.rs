//! `wayfare path`: one query.

use wayfare_formats::Map;
use wayfare_runtime::{Session, Summary};

use crate::args::PathCommandArgs;
use crate::output::{Exit, Failure, Output, text_grid};
use crate::trace;

pub fn run(
    PathCommandArgs { path: args, geojson }: &PathCommandArgs,
    out: &mut Output,
) -> Result<Exit, Failure> {
    let request = args.ends.request(args.query.options()?);
    let map = args.map.open(&request.options)?;
    let mut session = Session::new(map.clone());
    let inputs = args.map.inputs(&map);
    let reply = trace::single_query(&args.query, &request.options, &inputs, out, |tracer| {
        session.query(&request, tracer)
    })?;
    let Some(summary) = reply.summary() else { return Ok(Exit::Done) };
    if *geojson {
        out.line(reply.geojson(&map)?)?;
    } else if args.json {
        out.json(&reply)?;
    } else {
        let picture =
            if let Map::Grid(map) = &map { text_grid::picture(map, reply.cells()) } else { None };
        match picture {
            Some(picture) => out.line(picture)?,
            None if reply.point_names().is_empty() => {}
            None => out.line(reply.point_names().join(" -> "))?,
        }
        if !reply.waypoint_names().is_empty() {
            out.line(format_args!("waypoints: {}", reply.waypoint_names().join(" -> ")))?;
        }
        out.line(reply.verdict().unwrap_or_default())?;
        let Summary { algorithm, stats, micros, .. } = summary;
        out.line(format_args!("{algorithm} expanded {} nodes in {micros:.1} µs", stats.expanded))?;
    }
    Ok(summary.status.into())
}
