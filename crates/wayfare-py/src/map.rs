//! The native `Map` class: queries and edits on a map of any kind.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use serde_json::{Value, json};
use wayfare::{Cancel, ErrorKind};
use wayfare_render::{Format, Picture};
use wayfare_runtime::Error;
use wayfare_runtime::handles::{
    self, Answer, Ground, LinkData, MapHandle, MapKind, Xyz, unpoisoned,
};

use crate::arguments::{Object, Query, QueryArgs, cost, point, points, read_options};
use crate::crowd::Crowd;
use crate::handles::{Flow, MeshRange, PathWatcher, Scheduler, Search, Searcher};
use crate::interrupt::{run_here, run_on_worker, signal_flag};
use crate::results::{self, PackedField, Tuple, raise, spelled, warn};

#[pyclass(frozen, module = "wayfare._native")]
pub struct Map(pub MapHandle);

/// Reads terrain: a character of a text grid, or a cost.
fn ground(terrain: &Object) -> PyResult<Ground> {
    if terrain.is_instance_of::<PyString>() {
        return terrain.extract().map(Ground::Character);
    }
    cost(terrain, r##"use "#" for a wall, "." for free ground, or a number"##).map(Ground::Cost)
}

/// The kind, the dimensions, whether points are whole, the size, and the first tile.
type ShapeTuple = (String, usize, bool, [usize; 3], [i32; 2]);

impl Map {
    pub fn dimensions(&self) -> usize {
        self.0.shape().dimensions
    }

    pub fn ends(&self, from: &Object, to: &Object) -> PyResult<[Xyz; 2]> {
        Ok([point(from, self.dimensions())?, point(to, self.dimensions())?])
    }

    /// Runs work on this thread. Ctrl-C stops it if its query has the [`signal_flag`].
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&MapHandle) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.report(py, run_here(py, || (work(&self.0), self.0.take_warnings()))?)
    }

    /// Runs work on a worker thread. Ctrl-C or `event` raises the flag that `work` is given.
    pub fn run_long<T: Send + 'static>(
        &self,
        py: Python,
        event: Option<&Object>,
        work: impl FnOnce(&MapHandle, Cancel) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (handle, cancel) = (self.0.clone(), Cancel::new());
        let flag = cancel.clone();
        self.report(
            py,
            run_on_worker(py, &cancel, event, move || {
                (work(&handle, flag), handle.take_warnings())
            })?,
        )
    }

    /// Issues the warnings of a call, and converts its error.
    fn report<T>(
        &self,
        py: Python,
        (result, warnings): (Result<T, Error>, Vec<String>),
    ) -> PyResult<T> {
        warn(py, warnings)?;
        result.map_err(|error| {
            let (kind, shape) = (error.kind(), self.0.shape());
            // The usual cause is a row and a column in NumPy's order.
            if kind == ErrorKind::OutOfBounds && shape.kind == MapKind::Grid && shape.is_whole {
                raise(Error::new(kind, format!("{error}. A point is (x, y), which is array[y, x]")))
            } else {
                raise(error)
            }
        })
    }
}

#[pymethods]
impl Map {
    fn shape(&self) -> ShapeTuple {
        let shape = self.0.shape();
        (format!("{:?}", shape.kind), shape.dimensions, shape.is_whole, shape.size, shape.first)
    }

    /// The side of a cell and the map's origin, if points are in metres.
    fn pose(&self) -> Option<(f64, [f64; 3])> {
        self.0.shape().pose.map(|pose| (pose.resolution, pose.origin))
    }

    fn version(&self, py: Python) -> PyResult<u64> {
        self.run(py, MapHandle::version)
    }

    fn info(&self, py: Python) -> PyResult<String> {
        self.run_long(py, None, |handle, _| {
            let mut info: Value = handle.info()?.parse().expect("the runtime writes valid JSON");
            let warnings = info["warnings"].as_array().into_iter().flatten();
            info["warnings"] = warnings.filter_map(Value::as_str).map(spelled).collect();
            Ok(info.to_string())
        })
    }

    fn ids(&self, py: Python) -> PyResult<String> {
        self.run_long(py, None, |handle, _| handle.ids())
    }

    fn node(&self, py: Python, text: &str) -> PyResult<u32> {
        self.run(py, |handle| handle.node(text))
    }

    fn node_at(&self, py: Python, at: Xyz) -> PyResult<u32> {
        self.run(py, |handle| handle.node_at(at))
    }

    fn geojson(&self, py: Python, path: &Object) -> PyResult<String> {
        let path = points(path, self.dimensions())?;
        self.run(py, |handle| handle.geojson(&path))
    }

    fn copy(&self, py: Python) -> PyResult<Self> {
        self.run(py, MapHandle::snapshot).map(Self)
    }

    fn save(&self, py: Python, file: Option<PathBuf>) -> PyResult<Vec<u8>> {
        let saved = self.run_long(py, None, |handle, _| handle.save())?;
        // The file is written on this thread, so that it cannot change after Ctrl-C has ended the call.
        if let Some(file) = file {
            py.detach(|| self.0.write(&file, &saved)).map_err(raise)?;
        }
        Ok(saved)
    }

    fn prepare(&self, py: Python, options: &Bound<PyDict>, cancel: Option<Object>) -> PyResult<()> {
        let options = read_options(options, self.dimensions())?;
        self.run_long(py, cancel.as_ref(), |handle, flag| {
            handle.prepare(&options.with_cancel(flag))
        })
    }

    fn set(&self, py: Python, cells: &Object, terrain: &Object) -> PyResult<()> {
        let (cells, ground) = (points(cells, self.dimensions())?, ground(terrain)?);
        self.run(py, |handle| handle.set(&cells, ground))
    }

    fn fill(&self, py: Python, first: &Object, size: &Object, terrain: &Object) -> PyResult<()> {
        let ([first, size], ground) = (self.ends(first, size)?, ground(terrain)?);
        self.run(py, |handle| handle.fill(first, size, ground))
    }

    fn link(
        &self,
        py: Python,
        start: &Object,
        end: &Object,
        link_cost: &Object,
        data: (Option<String>, Option<String>, bool),
    ) -> PyResult<()> {
        let (ends, link_cost) = (self.ends(start, end)?, cost(link_cost, "give a number")?);
        let data = LinkData { id: data.0.as_deref(), class: data.1.as_deref(), both_ways: data.2 };
        self.run(py, |handle| handle.add_link(ends, link_cost, data))
    }

    fn remove_link(&self, py: Python, id: &str) -> PyResult<()> {
        self.run(py, |handle| handle.remove_link(id))
    }

    fn unlink(&self, py: Python, start: &Object, end: &Object) -> PyResult<()> {
        let ends = self.ends(start, end)?;
        self.run(py, |handle| handle.unlink(ends))
    }

    fn set_passage(&self, py: Python, start: &Object, end: &Object, state: &str) -> PyResult<()> {
        let ends = self.ends(start, end)?;
        self.run(py, |handle| handle.set_passage(ends, state))
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        args: QueryArgs,
        searcher: Option<&Searcher>,
    ) -> Tuple<'py> {
        let query = Query::new(&args, self.dimensions())?.with_cancel(signal_flag());
        let found = self.run(py, |handle| {
            let mut answer = Answer::default();
            let mut path = |searcher: &mut handles::Searcher| {
                searcher.path(handle, query.borrowed(), &mut answer)
            };
            let summary = match searcher {
                Some(searcher) => path(&mut *unpoisoned(searcher.0.lock())?),
                None => handles::Searcher::with_own(path),
            };
            Ok((summary?, answer))
        })?;
        results::answer(py, &found, self.0.shape())
    }

    fn reachable(&self, py: Python, args: QueryArgs) -> PyResult<bool> {
        let query = Query::new(&args, self.dimensions())?.with_cancel(signal_flag());
        self.run(py, |handle| {
            handles::Searcher::with_own(|searcher| searcher.reachable(handle, query.borrowed()))
        })
    }

    fn paths<'py>(
        &self,
        py: Python<'py>,
        pairs: Vec<(Object, Object)>,
        options: &Bound<PyDict>,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let ends = pairs
            .iter()
            .map(|(from, to)| py.check_signals().and_then(|()| self.ends(from, to)))
            .collect::<PyResult<Vec<_>>>()?;
        let options = read_options(options, self.dimensions())?;
        let answers = self.run_long(py, None, move |handle, flag| {
            handle.paths(&ends, &options.with_cancel(flag), threads)
        })?;
        let convert =
            |found| py.check_signals().and_then(|()| results::answer(py, found, self.0.shape()));
        answers.iter().map(convert).collect()
    }

    fn search(&self, py: Python, args: QueryArgs) -> PyResult<Search> {
        let query = Query::new(&args, self.dimensions())?.with_cancel(signal_flag());
        self.run(py, |handle| {
            Ok(Search(handles::Search::new(handle, query.borrowed())?.into(), handle.shape()))
        })
    }

    fn scheduler(&self, py: Python) -> PyResult<Scheduler> {
        self.run(py, |handle| {
            Ok(Scheduler(handles::Scheduler::new(handle)?.into(), handle.shape()))
        })
    }

    fn crowd(&self, py: Python, saved: Option<&[u8]>) -> PyResult<Crowd> {
        self.run(py, |handle| {
            saved
                .map_or_else(
                    || handles::Crowd::new(handle),
                    |bytes| handles::Crowd::restore(handle, bytes),
                )
                .map(Crowd::of)
        })
    }

    fn watcher(&self, py: Python) -> PyResult<PathWatcher> {
        self.run(py, |handle| {
            Ok(PathWatcher(handles::PathWatcher::new(handle)?.into(), handle.shape()))
        })
    }

    fn range<'py>(
        &self,
        py: Python<'py>,
        start: &Object,
        max_cost: &Object,
        options: &Bound<PyDict>,
    ) -> Tuple<'py> {
        let (from, max_cost) = (point(start, self.dimensions())?, cost(max_cost, "give a number")?);
        let options = read_options(options, self.dimensions())?.with_cancel(signal_flag());
        let mut field = PackedField::new(self.0.shape());
        let each = |point, cost, toward| field.push(point, cost, toward);
        let on_mesh =
            self.run(py, |handle| handle.for_each_in_range(from, max_cost, &options, each))?;
        (field.into_tuple(py)?, on_mesh.map(|range| MeshRange(range, self.0.shape())))
            .into_pyobject(py)
    }

    fn start_flow(&self, py: Python, goals: &Object, options: &Bound<PyDict>) -> PyResult<Flow> {
        let (to, options) = (
            points(goals, self.dimensions())?,
            read_options(options, self.dimensions())?.with_cancel(signal_flag()),
        );
        self.run(py, |handle| {
            Ok(Flow(handles::FlowField::start(handle, &to, &options)?.into(), handle.shape()))
        })
    }

    fn explain(&self, py: Python, args: QueryArgs, via: Option<Object>) -> PyResult<String> {
        let query = Query::new(&args, self.dimensions())?;
        let via = via.map(|via| point(&via, self.dimensions())).transpose()?;
        self.run_long(py, None, move |handle, flag| {
            let (explanation, _) =
                handle.snapshot()?.explain(query.with_cancel(flag).borrowed(), via)?;
            Ok(json!(explanation).to_string())
        })
    }

    fn render(
        &self,
        py: Python,
        args: Option<QueryArgs>,
        extension: String,
        show: Option<String>,
        width: Option<u32>,
    ) -> PyResult<Vec<u8>> {
        let query = args.map(|args| Query::new(&args, self.dimensions())).transpose()?;
        self.run_long(py, None, move |handle, flag| {
            let query = query.map(|query| query.with_cancel(flag));
            let (map, format) = (
                handle.map()?.clone(),
                Format::of(&Path::new("picture").with_extension(extension))?,
            );
            let request = query.as_ref().map(|query| query.borrowed().request()).transpose()?;
            let picture = request.into_iter().fold(Picture::new(&map), Picture::query);
            let picture = show
                .as_deref()
                .map(str::parse)
                .transpose()?
                .into_iter()
                .fold(picture, Picture::show);
            width.into_iter().fold(picture, Picture::width).draw(format)
        })
    }
}
