//! Fleets: the planner, its plan, the lifelong fleet and reservations.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use wayfare::{Quality, Reason};
use wayfare_runtime::handles::{self, FleetAgent, Shape, Xyz};
use wayfare_runtime::{AtEnd, FleetState};

use crate::arguments::{Object, point, points, read_options};
use crate::handles::locked;
use crate::interrupt::{signal_flag, step_in_slices};
use crate::map::Map;
use crate::results::{self, Bytes, Tuple, status_name};

#[pyclass(frozen, module = "wayfare._native")]
pub struct FleetPlanner(Mutex<wayfare_runtime::FleetPlanner>, Shape);

#[pymethods]
impl FleetPlanner {
    #[new]
    fn new(
        py: Python,
        map: &Map,
        starts: &Object,
        goals: &Object,
        options: &Bound<PyDict>,
        threads: usize,
    ) -> PyResult<Self> {
        let (starts, goals) = (points(starts, map.dimensions())?, points(goals, map.dimensions())?);
        let options = read_options(options, map.dimensions())?.with_cancel(signal_flag());
        map.run(py, |handle| {
            let mut planner =
                wayfare_runtime::FleetPlanner::on_handle(handle, &starts, &goals, &options)?;
            planner.set_threads(threads)?;
            Ok(Self(planner.into(), handle.shape()))
        })
    }

    fn set_effort(&self, py: Python, effort: Option<f64>) -> PyResult<()> {
        locked(py, &self.0, |planner| planner.set_effort(effort))
    }

    fn step(&self, py: Python, work: u64) -> PyResult<bool> {
        locked(py, &self.0, |planner| Ok(step_in_slices(work, |slice| planner.step(slice))))
    }

    fn run(&self, py: Python, seconds: Option<f64>) -> PyResult<()> {
        locked(py, &self.0, |planner| planner.run(seconds))
    }

    fn cost(&self, py: Python) -> PyResult<Option<u64>> {
        locked(py, &self.0, |planner| Ok(planner.cost()))
    }

    fn plan(&self, py: Python) -> PyResult<FleetPlan> {
        locked(py, &self.0, |planner| Ok(FleetPlan(planner.plan()?, self.1)))
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct FleetPlan(wayfare_runtime::FleetPlan, Shape);

#[pymethods]
impl FleetPlan {
    /// The tuple that Python's `FleetPlan` is made from, apart from its paths.
    fn summary<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let summary = self.0.summary();
        let (reason, quality) =
            (summary.reason.map(Reason::name), summary.quality.map(Quality::name));
        (
            (status_name(summary.status), reason, quality, self.0.verdict()),
            (summary.cost, summary.makespan, summary.lower_bound, summary.bound),
            (self.0.blocked_agents(), summary.work, summary.micros),
        )
            .into_pyobject(py)
    }

    /// The packed points of one path after another, and the length of each path.
    fn paths<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let (mut all, mut path, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
        for agent in 0..self.0.path_count() {
            self.0.write_path(agent, &mut path);
            lengths.push(path.len());
            all.append(&mut path);
        }
        (results::points(py, &all, self.1)?, lengths).into_pyobject(py)
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Fleet(Mutex<handles::Fleet>, Shape);

impl Fleet {
    /// One value for each agent, in the order of their ids.
    fn each<T: Send>(&self, py: Python, read: fn(&FleetAgent) -> T) -> PyResult<Vec<T>> {
        locked(py, &self.0, |fleet| Ok(fleet.agents()?.iter().map(read).collect()))
    }
}

#[pymethods]
impl Fleet {
    #[new]
    fn new(py: Python, map: &Map, options: &Bound<PyDict>) -> PyResult<Self> {
        let options = read_options(options, map.dimensions())?;
        map.run(py, |map| Ok(Self(handles::Fleet::new(map, &options)?.into(), map.shape())))
    }

    fn copy(&self, py: Python) -> PyResult<Self> {
        locked(py, &self.0, |fleet| Ok(Self(fleet.clone().into(), self.1)))
    }

    fn set_budget(&self, py: Python, work: u64) -> PyResult<()> {
        locked(py, &self.0, |fleet| {
            fleet.set_budget(work);
            Ok(())
        })
    }

    fn add(&self, py: Python, at: &Object) -> PyResult<u32> {
        let at = point(at, self.1.dimensions)?;
        locked(py, &self.0, |fleet| fleet.add(at))
    }

    fn follow(&self, py: Python, plan: &FleetPlan) -> PyResult<Vec<u32>> {
        locked(py, &self.0, |fleet| fleet.follow(&plan.0))
    }

    fn remove(&self, py: Python, agent: u32) -> PyResult<()> {
        locked(py, &self.0, |fleet| fleet.remove(agent))
    }

    fn set_goal(&self, py: Python, agent: u32, to: &Object) -> PyResult<()> {
        let to = point(to, self.1.dimensions)?;
        locked(py, &self.0, |fleet| fleet.set_goal(agent, to))
    }

    fn stop(&self, py: Python, agent: u32) -> PyResult<()> {
        locked(py, &self.0, |fleet| fleet.stop(agent))
    }

    fn delay(&self, py: Python, agent: u32) -> PyResult<()> {
        locked(py, &self.0, |fleet| fleet.delay(agent))
    }

    fn step(&self, py: Python) -> PyResult<Vec<u32>> {
        locked(py, &self.0, handles::Fleet::step)
    }

    /// The number of agents, and the time.
    fn count(&self, py: Python) -> PyResult<(usize, u64)> {
        locked(py, &self.0, |fleet| Ok((fleet.len(), fleet.time())))
    }

    /// As `uint32`.
    fn ids<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        Ok(PyByteArray::new(py, self.each(py, |agent| agent.id.to_ne_bytes())?.as_flattened()))
    }

    fn positions<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        results::points(py, &self.each(py, |agent| agent.position)?, self.1)
    }

    /// Each as its index in `fleet_states`.
    fn states<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        Ok(PyByteArray::new(py, &self.each(py, |agent| agent.state as u8)?))
    }

    /// Its position, its goal and its state.
    fn agent(&self, py: Python, agent: u32) -> PyResult<(Xyz, Option<Xyz>, &'static str)> {
        let agent = locked(py, &self.0, |fleet| fleet.agent(agent))?;
        Ok((agent.position, agent.goal, agent.state.name()))
    }
}

/// The name of each state, in the order of their numbers.
#[pyfunction]
pub fn fleet_states() -> Vec<&'static str> {
    FleetState::ALL.map(FleetState::name).to_vec()
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Reservations(Mutex<handles::Reservations>, Shape);

fn at_end(leaves: bool) -> AtEnd {
    if leaves { AtEnd::Leave } else { AtEnd::Stay }
}

#[pymethods]
impl Reservations {
    #[new]
    fn new(py: Python, map: &Map, options: &Bound<PyDict>) -> PyResult<Self> {
        let options = read_options(options, map.dimensions())?;
        map.run(py, |map| Ok(Self(handles::Reservations::new(map, &options)?.into(), map.shape())))
    }

    fn reserve(&self, py: Python, path: &Object, time: u32, leaves: bool) -> PyResult<u32> {
        let path = points(path, self.1.dimensions)?;
        locked(py, &self.0, |reservations| reservations.reserve(&path, time, at_end(leaves)))
    }

    fn release(&self, py: Python, id: u32) -> PyResult<()> {
        locked(py, &self.0, |reservations| reservations.release(id))
    }

    fn path(
        &self,
        py: Python,
        start: &Object,
        goal: &Object,
        time: u32,
        leaves: bool,
    ) -> PyResult<FleetPlan> {
        let (from, to) = (point(start, self.1.dimensions)?, point(goal, self.1.dimensions)?);
        locked(py, &self.0, |reservations| {
            Ok(FleetPlan(reservations.path(from, to, time, at_end(leaves))?, self.1))
        })
    }
}
