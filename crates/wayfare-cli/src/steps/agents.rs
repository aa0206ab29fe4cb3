//! Reads steps as the agents of a fleet.

use wayfare_runtime::{Error, FleetPlanner, Map, MapPoint, Options, Point, Request, Session, Step};

use super::Steps;
use crate::args::PlanningArgs;

const ROW: &str = r#"{"from": [0, 0], "to": [9, 4]}"#;

pub struct Agents {
    /// With the edits that come before the first agent.
    pub map: Map,
    /// What every agent follows.
    pub options: Options,
    /// The start and the goal of each.
    pub ends: Vec<[MapPoint; 2]>,
    pub lines: Vec<usize>,
}

impl Agents {
    /// Reads the agents that `args` asks for, and no further. `flags` are the options of the command line.
    pub fn read(
        mut session: Session,
        mut steps: Steps,
        args: &PlanningArgs,
        flags: &Options,
    ) -> Result<(Self, FleetPlanner), Error> {
        check_options(session.map(), flags)?;
        let (wanted, mut rows) = (args.agents.map(|count| count as usize), Rows::default());
        while wanted != Some(rows.ends.len()) {
            let Some(step) = steps.next()? else { break };
            let added = step.and_then(|step| rows.add(step, steps.line, &mut session));
            added.map_err(|error| steps.locate(error, steps.line))?;
        }
        let agents = rows.finish(session.map(), wanted);
        let (agents, mut planner) = agents.map_err(|error| steps.in_file(error))?;
        planner.set_effort(args.effort)?;
        planner.set_threads(args.threads.unwrap_or(1).into())?;
        Ok((agents, planner))
    }
}

/// Fails if no fleet can move on this map with these options.
fn check_options(map: &Map, options: &Options) -> Result<(), Error> {
    FleetPlanner::new(map, &[], &[], options).map(drop)
}

/// The queries so far.
#[derive(Default)]
struct Rows {
    ends: Vec<[Point; 2]>,
    lines: Vec<usize>,
    /// Those of the first query.
    options: Options,
}

impl Rows {
    fn add(&mut self, step: Step, line: usize, session: &mut Session) -> Result<(), Error> {
        match (step, self.lines.first()) {
            (Step::Query(request), _) => self.add_agent(*request, line, session.map()),
            (edit @ (Step::Edit(_) | Step::Patch(..) | Step::Begin(_)), None) => {
                session.step(&edit, None).map(drop)
            }
            (Step::Edit(_) | Step::Patch(..), Some(first)) => Err(Error::bad_input(format!(
                "a fleet is planned on one map; move this edit above the first query, on line {first}"
            ))),
            _ => Err(Error::bad_input(format!(
                "a fleet takes only edits of its map, and then queries such as {ROW}; remove this step"
            ))),
        }
    }

    fn add_agent(&mut self, request: Request, line: usize, map: &Map) -> Result<(), Error> {
        let Request { from, to, options, .. } = request;
        let ends = match (from, &to[..]) {
            (Some(from), [to]) => [from, to.clone()],
            (_, [_, _, ..]) => {
                let message = "an agent of a fleet has one goal; use to in place of to_any";
                return Err(Error::bad_input(message));
            }
            _ => {
                let message = format!("an agent of a fleet needs a start and a goal; write {ROW}");
                return Err(Error::bad_input(message));
            }
        };
        match self.lines.first() {
            None => self.options = check_options(map, &options).map(|()| options)?,
            Some(first) => {
                if let Some(option) = self.options.fleet_difference(&options, map) {
                    return Err(Error::bad_input(format!(
                        "lines {first} and {line} differ in {}, but a fleet's agents share their options; give it the same value on every line, or on none",
                        option.name()
                    )));
                }
            }
        }
        self.ends.push(ends);
        self.lines.push(line);
        Ok(())
    }

    fn finish(self, map: &Map, wanted: Option<usize>) -> Result<(Agents, FleetPlanner), Error> {
        let (Self { ends, lines, options }, map) = (self, map.clone());
        let count = ends.len();
        if count == 0 {
            let message = format!("there are no queries; write one for each agent, such as {ROW}");
            return Err(Error::bad_input(message));
        } else if let Some(wanted) = wanted.filter(|&wanted| wanted > count) {
            return Err(Error::bad_input(format!(
                "--agents is {wanted}, but the queries end after {count}; ask for at most {count}"
            )));
        }
        let planner = FleetPlanner::new(&map, &ends, &lines, &options)?;
        let place = |end| Request::new(Some(end), Vec::new(), Options::default()).start(&map);
        let ends = ends.into_iter().map(|[from, to]| Ok([place(from)?, place(to)?]));
        let ends = ends.collect::<Result<_, Error>>()?;
        Ok((Agents { map, options, ends, lines }, planner))
    }
}
