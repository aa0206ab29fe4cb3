//! `wayfare path`: one query.

use wayfare::{Quality, Reason};
use wayfare_api::{Point, Request, Session, Status, Summary};
use wayfare_formats::Map;

use crate::args::PathArgs;
use crate::draw;
use crate::output::{Exit, Failure, Output, short};
use crate::trace::Traces;

pub fn run(args: &PathArgs, out: &mut Output) -> Result<Exit, Failure> {
    let goals = args.to.iter().map(|goal| Point::from(goal.as_str())).collect();
    let request = Request::new(args.from.as_deref().map(Point::from), goals, args.query.options()?);
    let map = args.map.open(&request.options)?;
    let mut session = Session::new(map.clone());
    let inputs = args.map.inputs(&map);
    let mut traces = Traces::new(&inputs);
    let reply = traces.record(request.options.trace(), |tracer| session.query(&request, tracer))?;
    traces.finish()?;
    let Some(summary) = reply.summary() else { return Ok(Exit::Done) };
    if args.json {
        out.json(&reply)?;
    } else {
        let picture =
            if let Map::Grid(map) = &map { draw::picture(map, reply.cells()) } else { None };
        match picture {
            Some(picture) => out.line(picture)?,
            None if reply.point_names().is_empty() => {}
            None => out.line(reply.point_names().join(" -> "))?,
        }
        if !reply.waypoint_names().is_empty() {
            out.line(format_args!("waypoints: {}", reply.waypoint_names().join(" -> ")))?;
        }
        out.line(verdict(&summary, matches!(map, Map::Mesh(_))))?;
        let Summary { algorithm, stats, micros, .. } = summary;
        out.line(format_args!("{algorithm} expanded {} nodes in {micros:.1} µs", stats.expanded))?;
    }
    Ok(match summary.status {
        Status::Found => Exit::Done,
        Status::Incomplete => Exit::Incomplete,
        _ => Exit::NoPath,
    })
}

/// What is proven, in a sentence.
fn verdict(summary: &Summary, is_mesh: bool) -> String {
    let [cost, bound, floor] = [summary.cost, summary.bound, summary.lower_bound]
        .map(|number| short(number.unwrap_or_default()));
    let cost =
        summary.cost_metres.map_or(cost.clone(), |metres| format!("{cost} ({} m)", short(metres)));
    let Some(reason) = summary.reason else {
        return match summary.quality {
            Some(Quality::Exact) => format!("found: cost {cost}, exact (no path is cheaper)"),
            Some(Quality::Bounded) => {
                format!(
                    "found: cost {cost}, bounded (at most {bound} times the cheapest, which is at least {floor})"
                )
            }
            _ => format!("found: cost {cost}, unproven (the cheapest is at least {floor})"),
        };
    };
    let meaning = match reason {
        Reason::StartBlocked | Reason::GoalBlocked
            if is_mesh && summary.status == Status::NoPath =>
        {
            "it is off the mesh, or in a blocked area; --snap moves it onto the mesh".to_owned()
        }
        Reason::StartBlocked => "the unit cannot stand at the start".to_owned(),
        Reason::GoalBlocked => "the unit cannot stand at the goal".to_owned(),
        Reason::Unreachable => "no moves lead from the start to the goal".to_owned(),
        Reason::OverMaxCost if summary.status == Status::Partial => {
            "no path to the goal is within it".to_owned()
        }
        Reason::Inconclusive => {
            format!("the path found is over max_cost, and any costs at least {floor}")
        }
        Reason::OverMaxCost => format!("any path costs at least {floor}"),
        _ => format!("any path costs at least {floor}; raise the budget to learn more"),
    };
    match summary.status {
        Status::Partial => {
            format!("partial: cost {cost} to the nearest point; {reason} ({meaning})")
        }
        Status::NoPath => format!("no path: {reason} ({meaning})"),
        _ => format!("incomplete: {reason} ({meaning})"),
    }
}
