//! `wayfare fleet`: one plan for many agents.

mod deadline;

use wayfare::Cancel;
use wayfare_runtime::FleetPlan;

use self::deadline::Deadline;
use crate::args::FleetArgs;
use crate::output::{Exit, Failure, Output, interrupt};
use crate::steps::Steps;
use crate::steps::agents::Agents;

/// The text has the paths if there are at most this many, with at most this many points in all.
const MAX_PATHS: usize = 20;
const MAX_POINTS: usize = 400;
/// The most blocked agents whose lines are named.
const MAX_BLOCKED: usize = 10;

pub fn run(args: &FleetArgs, out: &mut Output) -> Result<Exit, Failure> {
    let (deadline, cancel) = (args.seconds.map(Deadline::after).transpose()?, Cancel::new());
    let flags = args.flags.options()?.with_cancel(cancel.clone());
    let (session, steps) = Steps::open(&args.map, &args.steps, flags.clone())?;
    let (agents, mut planner) = Agents::read(session, steps, &args.planning, &flags)?;
    args.map.warn_of_queries(&agents.map);
    interrupt::raising(&cancel, || match deadline {
        Some(deadline) => deadline.plan(&mut planner, &agents, args.json, &cancel),
        None => planner.run(None),
    })?;
    let plan = planner.plan()?;
    drop(planner);
    if args.json {
        out.json(&plan)?;
    } else {
        describe(&plan, &agents, out)?;
    }
    Ok(if cancel.is_cancelled() { Exit::Interrupted } else { plan.summary().status.into() })
}

fn describe(plan: &FleetPlan, agents: &Agents, out: &mut Output) -> Result<(), Failure> {
    let (Agents { map, ends, lines, .. }, paths) = (agents, 0..plan.path_count());
    let points: usize = paths.clone().map(|agent| plan.path_len(agent)).sum();
    let has_few = paths.len() <= MAX_PATHS && points <= MAX_POINTS;
    for agent in paths.filter(|_| has_few) {
        let names = Vec::from_iter(plan.points(agent).iter().map(|at| at.on(map).to_string()));
        out.line(format_args!("agent {agent}: {}", names.join(" -> ")))?;
    }
    for &agent in plan.blocked_agents().iter().take(MAX_BLOCKED) {
        let ([from, to], line) = (ends[agent].map(|end| end.on(map)), lines[agent]);
        out.line(format_args!("agent {agent}: from {from} to {to}, on line {line}"))?;
    }
    out.line(plan.verdict())?;
    let noun = if ends.len() == 1 { "agent" } else { "agents" };
    let hint = if has_few { "" } else { "; --json prints the paths" };
    let seconds = plan.summary().micros / 1e6;
    out.line(format_args!("planned for {} {noun} in {seconds:.3} s{hint}", ends.len()))
}
