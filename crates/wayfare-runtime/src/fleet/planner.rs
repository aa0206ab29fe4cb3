//! Plans for a fleet, within an effort or a time.

use std::task::Poll;

use wayfare::{Cancel, ErrorKind};
use wayfare_fleet::Planner;
use wayfare_formats::Map;

use super::plan::FleetPlan;
use super::{AnyPlanner, KeepsPlans, PerKind, for_kind, per_kind, setter};
use crate::clock::{HAS_CLOCK, Stopwatch};
use crate::handles::{MapHandle, Xyz};
use crate::points::typed_map::TypedMap;
use crate::threads::Threads;
use crate::{Error, MapPoint, Options, Point};

/// The work between two looks at the clock and the cancel flag, which is about two milliseconds.
const SLICE: u64 = 50_000;

/// A [`wayfare_fleet::Planner`] on any grid or graph. It plans on the map as that was at first.
#[derive(Debug)]
pub struct FleetPlanner {
    map: Map,
    planner: AnyPlanner,
    threads: Option<Threads>,
    cancel: Option<Cancel>,
    has_effort: bool,
    micros: f64,
}

impl FleetPlanner {
    /// Checks the agents, each a start and a goal. If they come from a file, errors name their `lines` in it.
    pub fn new(
        map: &Map,
        agents: &[[Point; 2]],
        lines: &[usize],
        options: &Options,
    ) -> Result<Self, Error> {
        let (began, resolved) = (Stopwatch::start(), options.untraced()?.on(map)?);
        let name = |agents: &[usize], point: MapPoint| match Vec::from_iter(
            agents.iter().filter_map(|&agent| lines.get(agent)),
        )[..]
        {
            [line] => format!("{} on line {line}", point.on(map)),
            [first, second] => format!("{} on lines {first} and {second}", point.on(map)),
            _ => point.on(map).to_string(),
        };
        let planner = for_kind!(map, kind => {
            let read = |(agent, [from, to]): (usize, &[Point; 2])| {
                let ends = kind.point(from).and_then(|from| Ok((from, kind.point(to)?)));
                ends.map_err(|error| {
                    let error = error.reworded(|message| format!("agent {agent}: {message}"));
                    lines.get(agent).into_iter().fold(error, |error, &line| error.at_line(line))
                })
            };
            let ends = agents.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
            Planner::with_names(kind.engine(), &ends, setter(&resolved), &|agents, point| name(agents, point.into()))?
        });
        let (map, cancel, micros) = (map.clone(), options.cancel.clone(), began.micros());
        Ok(Self { map, planner, threads: None, cancel, has_effort: false, micros })
    }

    /// The same on a binding's map, as that is now.
    pub fn on_handle(
        handle: &MapHandle,
        starts: &[Xyz],
        goals: &[Xyz],
        options: &Options,
    ) -> Result<Self, Error> {
        if starts.len() != goals.len() {
            let message = format!(
                "there are {} starts and {} goals; give each agent one of each",
                starts.len(),
                goals.len()
            );
            return Err(Error::bad_input(message));
        }
        let agents = starts.iter().zip(goals).map(|(&from, &to)| [from, to].map(Point::plain));
        Self::new(&*handle.map()?, &Vec::from_iter(agents), &[], options)
    }

    /// See [`Planner::set_effort`].
    pub fn set_effort(&mut self, effort: Option<f64>) -> Result<(), Error> {
        per_kind!(&mut self.planner, planner => planner.set_effort(effort))?;
        self.has_effort = effort.is_some();
        Ok(())
    }

    /// Sets the number of threads that improve the plan. With 1, the default, that is the caller's.
    pub fn set_threads(&mut self, count: usize) -> Result<(), Error> {
        Threads::if_several(count).map(|threads| self.threads = threads)
    }

    /// Does about this much work, and says whether the answer is proven or the effort is spent.
    pub fn step(&mut self, work: u64) -> bool {
        let (began, planner) = (Stopwatch::start(), &mut self.planner);
        let state = match &self.threads {
            Some(threads) => threads.run(|| step_on_threads(planner, work)),
            None => per_kind!(planner, planner => planner.step(work)),
        };
        self.micros += began.micros();
        state.is_ready()
    }

    /// Goes on until the answer is proven, the effort is spent, these seconds have passed or the options' cancel flag
    /// is raised. With neither seconds nor an effort, it sets an effort of 1.
    pub fn run(&mut self, seconds: Option<f64>) -> Result<(), Error> {
        let refuse = |message: String| Err(Error::new(ErrorKind::InvalidOption, message));
        match seconds {
            Some(seconds) if !(0.0..f64::INFINITY).contains(&seconds) => {
                return refuse(format!(
                    "seconds cannot be {seconds}; use a finite number from 0 up"
                ));
            }
            Some(_) if !HAS_CLOCK => {
                return refuse("there is no clock here; use an effort, or take steps".into());
            }
            _ if !self.has_effort => {
                let effort = seconds.is_none().then_some(1.0);
                per_kind!(&mut self.planner, planner => planner.set_effort(effort))?;
            }
            _ => {}
        }
        let began = Stopwatch::start();
        while seconds.is_none_or(|seconds| began.micros() < seconds * 1e6)
            && !self.is_cancelled()
            && !self.step(SLICE)
        {}
        Ok(())
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The cost of the best plan so far. It copies nothing.
    pub fn cost(&self) -> Option<u64> {
        per_kind!(&self.planner, planner => planner.cost())
    }

    /// The best plan so far, or why there is none.
    pub fn plan(&self) -> Result<FleetPlan, Error> {
        let paths =
            per_kind!(&self.planner, &self.map, (planner, kind) => kind.keep(planner.plan()?));
        Ok(FleetPlan { paths, was_cancelled: self.is_cancelled(), micros: self.micros })
    }
}

fn step_on_threads(planner: &mut AnyPlanner, work: u64) -> Poll<()> {
    #[cfg(not(target_family = "wasm"))]
    return per_kind!(planner, planner => planner.step_parallel(work));
    #[cfg(target_family = "wasm")]
    per_kind!(planner, planner => planner.step(work))
}
