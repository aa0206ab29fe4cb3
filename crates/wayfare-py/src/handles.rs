//! Objects that keep their state between calls: searchers, searches, schedulers, watchers and flow fields.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use wayfare_runtime::Error;
use wayfare_runtime::handles::{self, Answer, Shape, unpoisoned};

use crate::arguments::{Object, Query, QueryArgs, cost, point, points, read_options};
use crate::interrupt::{is_interrupted, run_here};
use crate::results::{self, Bytes, PackedField, Tuple, raise, warn};

/// Releases the GIL, locks `state`, and runs `work` on it.
pub fn locked<S: Send, T: Send>(
    py: Python,
    state: &Mutex<S>,
    work: impl FnOnce(&mut S) -> Result<T, Error> + Send,
) -> PyResult<T> {
    run_here(py, || work(&mut *unpoisoned(state.lock())?))?.map_err(raise)
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Searcher(pub Mutex<Box<handles::Searcher>>);

#[pymethods]
impl Searcher {
    #[new]
    fn new() -> Self {
        Self(Mutex::default())
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Search(pub Mutex<handles::Search>, pub Shape);

#[pymethods]
impl Search {
    fn step(&self, py: Python, work: u64) -> PyResult<bool> {
        locked(py, &self.0, |search| Ok(search.step(work)))
    }

    fn answer<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let mut answer = Answer::default();
        let summary = locked(py, &self.0, |search| search.answer(&mut answer))?;
        results::answer(py, &(summary, answer), self.1)
    }

    fn path_so_far<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        let mut points = Vec::new();
        locked(py, &self.0, |search| search.path_so_far(&mut points))?;
        results::points(py, &points, self.1)
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Scheduler(pub Mutex<handles::Scheduler>, pub Shape);

#[pymethods]
impl Scheduler {
    fn submit(&self, py: Python, key: u64, args: QueryArgs, priority: i32) -> PyResult<()> {
        let query = Query::new(&args, self.1.dimensions)?;
        let warnings = locked(py, &self.0, |scheduler| {
            scheduler.submit(key, query.borrowed(), priority)?;
            Ok(scheduler.handle().take_warnings())
        });
        warn(py, warnings?)
    }

    fn cancel(&self, py: Python, key: u64) -> PyResult<()> {
        locked(py, &self.0, |scheduler| {
            scheduler.cancel(key);
            Ok(())
        })
    }

    /// Checks for Ctrl-C between slices of work. A cancel flag is not used, because it would end the
    /// requests instead of pausing them.
    fn tick(&self, py: Python, mut work: u64) -> PyResult<()> {
        const SLICE: u64 = 1 << 12;
        locked(py, &self.0, |scheduler| {
            while work > SLICE && scheduler.pending() > 0 {
                scheduler.tick(SLICE)?;
                work -= SLICE;
                if is_interrupted() {
                    return Ok(());
                }
            }
            scheduler.tick(work)
        })
    }

    fn pending(&self, py: Python) -> PyResult<usize> {
        locked(py, &self.0, |scheduler| Ok(scheduler.pending()))
    }

    fn is_pending(&self, py: Python, key: u64) -> PyResult<bool> {
        locked(py, &self.0, |scheduler| Ok(scheduler.is_pending(key)))
    }

    /// The key of a finished request, with its answer or its exception.
    fn poll<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let mut answer = Answer::default();
        let pair = match locked(py, &self.0, |scheduler| scheduler.poll(&mut answer))? {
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
        locked(py, &self.0, |scheduler| scheduler.path_so_far(key, &mut points))?;
        results::points(py, &points, self.1)
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct PathWatcher(pub Mutex<handles::PathWatcher>, pub Shape);

#[pymethods]
impl PathWatcher {
    fn watch(&self, py: Python, key: u64, path: &Object, options: &Bound<PyDict>) -> PyResult<()> {
        let (path, options) =
            (points(path, self.1.dimensions)?, read_options(options, self.1.dimensions)?);
        let warnings = locked(py, &self.0, |watcher| {
            watcher.watch(key, &path, &options).map(|()| watcher.handle().take_warnings())
        });
        warn(py, warnings?)
    }

    fn reached(&self, py: Python, key: u64, index: usize) -> PyResult<()> {
        locked(py, &self.0, |watcher| {
            watcher.reached(key, index);
            Ok(())
        })
    }

    fn forget(&self, py: Python, key: u64) -> PyResult<()> {
        locked(py, &self.0, |watcher| {
            watcher.forget(key);
            Ok(())
        })
    }

    fn poll(&self, py: Python) -> PyResult<Vec<(u64, usize)>> {
        locked(py, &self.0, handles::PathWatcher::poll)
    }

    fn is_watched(&self, py: Python, key: u64) -> PyResult<bool> {
        locked(py, &self.0, |watcher| Ok(watcher.is_watched(key)))
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct Flow(pub Mutex<handles::FlowField>, pub Shape);

#[pymethods]
impl Flow {
    fn update(&self, py: Python) -> PyResult<()> {
        locked(py, &self.0, handles::FlowField::update)
    }

    fn tick(&self, py: Python, work: u64) -> PyResult<u64> {
        locked(py, &self.0, |flow| flow.tick(work))
    }

    fn is_finished(&self, py: Python) -> PyResult<bool> {
        locked(py, &self.0, |flow| Ok(flow.is_finished()))
    }

    fn next_so_far(&self, py: Python, position: &Object) -> PyResult<Option<[f64; 3]>> {
        let at = point(position, self.1.dimensions)?;
        Ok(Some(locked(py, &self.0, |flow| flow.next_so_far(at))?).filter(|&next| next != at))
    }

    /// The cost, and the next step if there is one.
    fn at(&self, py: Python, position: &Object) -> PyResult<(f64, Option<[f64; 3]>)> {
        let at = point(position, self.1.dimensions)?;
        let (cost, next) = locked(py, &self.0, |flow| flow.at(at))?;
        Ok((cost, (next != at).then_some(next)))
    }

    fn takes_link(&self, py: Python, position: &Object) -> PyResult<bool> {
        let at = point(position, self.1.dimensions)?;
        locked(py, &self.0, |flow| flow.takes_link(at))
    }

    fn field<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let mut field = PackedField::new(self.1);
        locked(py, &self.0, |flow| {
            flow.for_each(|point, cost, toward| field.push(point, cost, toward))
        })?;
        field.into_tuple(py)
    }
}

#[pyclass(frozen, module = "wayfare._native")]
pub struct MeshRange(pub handles::RangeOnMesh, pub Shape);

#[pymethods]
impl MeshRange {
    fn cost(&self, position: &Object) -> PyResult<f64> {
        self.0.cost(point(position, self.1.dimensions)?).map_err(raise)
    }

    fn path_to<'py>(&self, py: Python<'py>, position: &Object) -> Bytes<'py> {
        let path = self.0.path_to(point(position, self.1.dimensions)?).map_err(raise)?;
        results::points(py, &path, self.1)
    }

    /// The packed vertices, and the size of each outline.
    fn outlines<'py>(&self, py: Python<'py>, max_cost: &Object) -> Tuple<'py> {
        let max_cost = cost(max_cost, "give a number")?;
        let outlines = run_here(py, || self.0.outlines(max_cost))?.map_err(raise)?;
        (results::points(py, &outlines.vertices, self.1)?, outlines.sizes).into_pyobject(py)
    }
}
