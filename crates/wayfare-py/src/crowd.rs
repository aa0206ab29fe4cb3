//! A crowd, and the keywords that describe its agents.

use std::sync::Mutex;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyByteArray, PyBytes, PyDict};
use wayfare::ErrorKind;
use wayfare_runtime::handles::{self, AgentInfo, AgentLink, Shape, Xyz};
use wayfare_runtime::{AgentId, AgentReason, AgentSettings, Error, Options};

use crate::arguments::{Object, point, read_options};
use crate::handles::locked;
use crate::results::{self, Bytes, raise, warn};

const KEYWORDS: &str = "radius, speed, acceleration, priority, hold, kinematic, manual_links, within, nearest, cost or overlay";

#[pyclass(frozen, module = "wayfare._native")]
pub struct Crowd(Mutex<handles::Crowd>, Shape);

/// Applies keyword arguments to an agent's settings. `None` restores a default. Returns the options for its `cost` and its
/// `overlay`, where those are given.
fn read_settings(
    keywords: &Bound<PyDict>,
    settings: &mut AgentSettings,
    dimensions: usize,
) -> PyResult<[Option<Options>; 2]> {
    let (usual, mut costs) = (AgentSettings::default(), [None, None]);
    for (key, value) in keywords {
        let name = key.extract::<PyBackedStr>()?;
        let wrong =
            |kind: &str| PyTypeError::new_err(format!("{name} must be {kind}, not {value:?}"));
        let number = || value.extract::<Option<f64>>().map_err(|_| wrong("a number"));
        let flag = || {
            value
                .extract::<Option<bool>>()
                .map(|flag| flag == Some(true))
                .map_err(|_| wrong("True or False"))
        };
        match &*name {
            "radius" => settings.radius = number()?.unwrap_or(usual.radius),
            "speed" => settings.speed = number()?.unwrap_or(usual.speed),
            "acceleration" => settings.acceleration = number()?,
            "within" => settings.within = number()?.unwrap_or(usual.within),
            "priority" => {
                settings.priority = value
                    .extract::<Option<i32>>()
                    .map_err(|_| wrong("a small whole number"))?
                    .unwrap_or(0)
            }
            "hold" => settings.hold = flag()?,
            "kinematic" => settings.kinematic = flag()?,
            "manual_links" => settings.manual_links = flag()?,
            "nearest" => settings.nearest = flag()?,
            "cost" | "overlay" => {
                let alone = PyDict::new(keywords.py());
                alone.set_item(&key, &value)?;
                costs[usize::from(&*name == "overlay")] = Some(read_options(&alone, dimensions)?);
            }
            _ => {
                let message = format!("an agent has no option {name:?}; use {KEYWORDS}");
                return Err(raise(Error::new(ErrorKind::InvalidOption, message)));
            }
        }
    }
    Ok(costs)
}

type Name = &'static str;
type PackedAgent = (Xyz, Xyz, Option<Xyz>, Option<f64>, Name, Option<Name>);
type PackedLink = (Option<String>, Option<char>, Xyz, Xyz);

impl Crowd {
    pub fn of(crowd: handles::Crowd) -> Self {
        // An agent's position is never a whole cell.
        let shape = Shape { is_whole: false, ..crowd.handle().shape() };
        Self(crowd.into(), shape)
    }

    fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut handles::Crowd) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        locked(py, &self.0, work)
    }

    fn point(&self, object: &Object) -> PyResult<Xyz> {
        point(object, self.1.dimensions)
    }
}

#[pymethods]
impl Crowd {
    fn copy(&self, py: Python) -> PyResult<Self> {
        self.run(py, |crowd| Ok(Self::of(crowd.clone())))
    }

    fn save<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &self.run(py, handles::Crowd::save)?))
    }

    fn add(&self, py: Python, at: &Object, keywords: &Bound<PyDict>) -> PyResult<u32> {
        let (at, mut settings) = (self.point(at)?, AgentSettings::default());
        let [cost, overlay] = read_settings(keywords, &mut settings, self.1.dimensions)?;
        let (agent, warnings) = self.run(py, |crowd| {
            Ok((
                crowd.add(at, settings, [cost.as_ref(), overlay.as_ref()])?,
                crowd.handle().take_warnings(),
            ))
        })?;
        warn(py, warnings).map(|()| agent.0)
    }

    fn set_options(&self, py: Python, agent: u32, keywords: &Bound<PyDict>) -> PyResult<()> {
        let mut settings = self.run(py, |crowd| crowd.settings(AgentId(agent)))?;
        let [cost, overlay] = read_settings(keywords, &mut settings, self.1.dimensions)?;
        let warnings = self.run(py, |crowd| {
            crowd.set_settings(AgentId(agent), settings, [cost.as_ref(), overlay.as_ref()])?;
            Ok(crowd.handle().take_warnings())
        });
        warn(py, warnings?)
    }

    fn remove(&self, py: Python, agent: u32) -> PyResult<()> {
        self.run(py, |crowd| crowd.remove(AgentId(agent)))
    }

    fn order(&self, py: Python, agents: Vec<u32>, to: &Object) -> PyResult<()> {
        let (agents, to) = (Vec::from_iter(agents.into_iter().map(AgentId)), self.point(to)?);
        self.run(py, |crowd| crowd.order(&agents, to))
    }

    fn follow(&self, py: Python, agent: u32, leader: u32) -> PyResult<()> {
        self.run(py, |crowd| crowd.follow(AgentId(agent), AgentId(leader)))
    }

    fn stop(&self, py: Python, agent: u32) -> PyResult<()> {
        self.run(py, |crowd| crowd.stop(AgentId(agent)))
    }

    fn set_position(&self, py: Python, agent: u32, at: &Object) -> PyResult<()> {
        let at = self.point(at)?;
        self.run(py, |crowd| crowd.set_position(AgentId(agent), at))
    }

    /// `packed` has the `float64` coordinates of each agent.
    fn set_positions(&self, py: Python, packed: &[u8]) -> PyResult<()> {
        let rows = packed.as_chunks().0.chunks_exact(self.1.dimensions);
        let read = |row: &[[u8; 8]]| {
            std::array::from_fn(|axis| row.get(axis).copied().map_or(0.0, f64::from_ne_bytes))
        };
        self.run(py, |crowd| crowd.set_positions(&Vec::from_iter(rows.map(read))))
    }

    fn set_velocity(&self, py: Python, agent: u32, velocity: &Object) -> PyResult<()> {
        let velocity = self.point(velocity)?;
        self.run(py, |crowd| crowd.set_velocity(AgentId(agent), velocity))
    }

    fn finish_link(&self, py: Python, agent: u32) -> PyResult<()> {
        self.run(py, |crowd| crowd.finish_link(AgentId(agent)))
    }

    fn configure(&self, py: Python, threads: usize, planning_budget: Option<u64>) -> PyResult<()> {
        self.run(py, |crowd| {
            planning_budget.inspect(|&work| crowd.set_planning_budget(Some(work)));
            crowd.set_threads(threads)
        })
    }

    fn tick(&self, py: Python, seconds: f64) -> PyResult<()> {
        self.run(py, |crowd| crowd.tick(seconds))
    }

    /// The number of agents, and the time.
    fn count(&self, py: Python) -> PyResult<(usize, f64)> {
        self.run(py, |crowd| Ok((crowd.len(), crowd.time())))
    }

    /// As `uint32`.
    fn ids<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        let bytes = self.run(py, |crowd| {
            Ok(Vec::from_iter(crowd.ids().flat_map(|agent| agent.0.to_ne_bytes())))
        });
        Ok(PyByteArray::new(py, &bytes?))
    }

    fn positions<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        results::points(py, &self.run(py, |crowd| Ok(Vec::from_iter(crowd.positions())))?, self.1)
    }

    fn velocities<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        results::points(py, &self.run(py, |crowd| Ok(Vec::from_iter(crowd.velocities())))?, self.1)
    }

    /// Each as its index in `agent_states`.
    fn states<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        Ok(PyByteArray::new(
            py,
            &self.run(py, |crowd| Ok(Vec::from_iter(crowd.states().map(|state| state as u8))))?,
        ))
    }

    fn events(&self, py: Python) -> PyResult<Vec<(u32, Name, Option<Name>)>> {
        self.run(py, |crowd| {
            Ok(crowd
                .events()
                .iter()
                .map(|event| {
                    (event.agent.0, event.state.name(), event.reason.map(AgentReason::name))
                })
                .collect())
        })
    }

    fn agent(&self, py: Python, agent: u32) -> PyResult<PackedAgent> {
        let AgentInfo { position, velocity, goal, remaining_distance, state, reason } =
            self.run(py, |crowd| crowd.agent(AgentId(agent)))?;
        Ok((
            position,
            velocity,
            goal,
            remaining_distance,
            state.name(),
            reason.map(AgentReason::name),
        ))
    }

    fn route<'py>(&self, py: Python<'py>, agent: u32) -> Bytes<'py> {
        results::points(
            py,
            &self.run(py, |crowd| Ok(Vec::from_iter(crowd.route(AgentId(agent))?)))?,
            self.1,
        )
    }

    fn link(&self, py: Python, agent: u32) -> PyResult<Option<PackedLink>> {
        let link = self.run(py, |crowd| crowd.link(AgentId(agent)))?;
        Ok(link.map(|AgentLink { id, class, from, to }| (id, class, from, to)))
    }
}

/// The name of each state, in the order of their numbers.
#[pyfunction]
pub fn agent_states() -> Vec<Name> {
    wayfare_runtime::AgentState::NAMES.to_vec()
}
