//! What keeps its state between calls.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use wayfare_api::host::{self, Answer, Shape};

use crate::arguments::{Asked, Object, Query, point};
use crate::results::{self, Bytes, Tuple, raise};

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Searcher(pub Mutex<Box<host::Searcher>>);

#[pymethods]
impl Searcher {
    #[new]
    fn new() -> Self {
        Self(Mutex::default())
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Search(pub Mutex<host::Search>, pub Shape);

#[pymethods]
impl Search {
    fn step(&self, py: Python, work: u64) -> bool {
        py.detach(|| lock(&self.0).step(work))
    }

    fn answer<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let mut answer = Answer::default();
        let summary = py.detach(|| lock(&self.0).answer(&mut answer)).map_err(raise)?;
        results::answer(py, &(summary, answer), self.1)
    }

    fn path_so_far<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        let mut points = Vec::new();
        py.detach(|| lock(&self.0).path_so_far(&mut points)).map_err(raise)?;
        results::points(py, &points, self.1)
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Scheduler(pub Mutex<host::Scheduler>, pub Shape);

#[pymethods]
impl Scheduler {
    fn submit(&self, py: Python, key: u64, asked: Asked, priority: i32) -> PyResult<()> {
        let query = Query::new(&asked, self.1.dimensions)?;
        py.detach(|| lock(&self.0).submit(key, query.question(), priority)).map_err(raise)
    }

    fn cancel(&self, py: Python, key: u64) {
        py.detach(|| lock(&self.0).cancel(key));
    }

    fn tick(&self, py: Python, work: u64) {
        py.detach(|| lock(&self.0).tick(work));
    }

    fn pending(&self, py: Python) -> usize {
        py.detach(|| lock(&self.0).pending())
    }

    fn is_pending(&self, py: Python, key: u64) -> bool {
        py.detach(|| lock(&self.0).is_pending(key))
    }

    /// A key, with its answer or the exception that refuses it.
    fn poll<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let mut answer = Answer::default();
        let pair = match py.detach(|| lock(&self.0).poll(&mut answer)) {
            None => return Ok(None),
            Some((key, Ok(summary))) => {
                (key, results::answer(py, &(summary, answer), self.1)?).into_pyobject(py)
            }
            Some((key, Err(error))) => (key, raise(error)).into_pyobject(py),
        };
        pair.map(Some)
    }

    fn path_so_far<'py>(&self, py: Python<'py>, key: u64) -> Bytes<'py> {
        let mut points = Vec::new();
        py.detach(|| lock(&self.0).path_so_far(key, &mut points));
        results::points(py, &points, self.1)
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Flow(pub Mutex<host::FlowField>, pub Shape);

#[pymethods]
impl Flow {
    fn update(&self, py: Python) -> PyResult<()> {
        py.detach(|| lock(&self.0).update()).map_err(raise)
    }

    /// The cost, and the next step if there is one.
    fn at(&self, py: Python, place: &Object) -> PyResult<(f64, Option<[f64; 3]>)> {
        let at = point(place, self.1.dimensions)?;
        let (cost, next) = py.detach(|| lock(&self.0).at(at)).map_err(raise)?;
        Ok((cost, (next != at).then_some(next)))
    }

    fn field<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        results::field(py, &py.detach(|| lock(&self.0).field()), self.1)
    }
}
