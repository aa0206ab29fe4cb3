//! A map, and all that is asked of it.

use std::num::NonZeroUsize;
use std::path::Path;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use serde_json::json;
use wayfare::ErrorKind;
use wayfare_api::Error;
use wayfare_api::host::{self, Answer, Ground, MapKind, World, Xyz};
use wayfare_render::{Format, Picture};

use crate::arguments::{Asked, Object, Query, point, points, settings};
use crate::handles::{Flow, Scheduler, Search, Searcher, lock};
use crate::results::{self, Tuple, raise};

#[pyclass(frozen, module = "wayfare._native")]
pub struct Map(pub World);

#[derive(FromPyObject)]
enum Terrain {
    Character(char),
    Cost(f64),
}

impl From<Terrain> for Ground {
    fn from(terrain: Terrain) -> Self {
        match terrain {
            Terrain::Character(character) => Self::Character(character),
            Terrain::Cost(cost) => Self::Cost(cost),
        }
    }
}

impl Map {
    fn dimensions(&self) -> usize {
        self.0.shape().dimensions
    }

    fn ends(&self, from: &Object, to: &Object) -> PyResult<[Xyz; 2]> {
        Ok([point(from, self.dimensions())?, point(to, self.dimensions())?])
    }

    fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&World) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(&self.0)).map_err(|error| match (error.kind(), self.0.shape().kind) {
            (kind @ ErrorKind::OutOfBounds, MapKind::Grid) => {
                raise(Error::new(kind, format!("{error}. A point is (x, y), which is array[y, x]")))
            }
            _ => raise(error),
        })
    }
}

#[pymethods]
impl Map {
    fn shape(&self) -> (String, usize, bool, [usize; 3], [i32; 2]) {
        let shape = self.0.shape();
        (format!("{:?}", shape.kind), shape.dimensions, shape.is_whole, shape.size, shape.first)
    }

    fn version(&self, py: Python) -> u64 {
        py.detach(|| self.0.version())
    }

    fn info(&self, py: Python) -> PyResult<String> {
        self.run(py, World::info)
    }

    fn ids(&self, py: Python) -> PyResult<String> {
        self.run(py, World::ids)
    }

    fn copy(&self, py: Python) -> Self {
        Self(py.detach(|| self.0.snapshot()))
    }

    fn save(&self, py: Python) -> PyResult<Vec<u8>> {
        self.run(py, World::save)
    }

    fn prepare(&self, options: &Bound<PyDict>) -> PyResult<()> {
        let settings = settings(options, self.dimensions())?;
        self.run(options.py(), |world| world.prepare(&settings))
    }

    fn set(&self, cells: &Object, terrain: Terrain) -> PyResult<()> {
        let (py, cells) = (cells.py(), points(cells, self.dimensions())?);
        self.run(py, |world| world.set(&cells, terrain.into()))
    }

    fn fill(&self, py: Python, first: &Object, size: &Object, terrain: Terrain) -> PyResult<()> {
        let [first, size] = self.ends(first, size)?;
        self.run(py, |world| world.fill(first, size, terrain.into()))
    }

    fn link(&self, py: Python, start: &Object, end: &Object, cost: Option<f64>) -> PyResult<()> {
        let ends = self.ends(start, end)?;
        self.run(py, |world| world.link(ends, cost))
    }

    fn set_passage(&self, py: Python, start: &Object, end: &Object, state: &str) -> PyResult<()> {
        let ends = self.ends(start, end)?;
        self.run(py, |world| world.set_passage(ends, state))
    }

    fn add_obstacle(&self, py: Python, outline: &Object, margin: f64) -> PyResult<u64> {
        let outline = points(outline, self.dimensions())?;
        self.run(py, |world| world.add_obstacle(&outline, margin))
    }

    fn remove_obstacle(&self, py: Python, obstacle: u64) -> PyResult<()> {
        self.run(py, |world| world.remove_obstacle(obstacle))
    }

    fn path<'py>(&self, py: Python<'py>, asked: Asked, searcher: Option<&Searcher>) -> Tuple<'py> {
        let query = Query::new(&asked, self.dimensions())?;
        let found = self.run(py, |world| {
            let mut answer = Answer::default();
            let mut path =
                |searcher: &mut host::Searcher| searcher.path(world, query.question(), &mut answer);
            let summary = match searcher {
                Some(searcher) => path(&mut lock(&searcher.0)),
                None => host::Searcher::with_own(path),
            };
            Ok((summary?, answer))
        })?;
        results::answer(py, &found, self.0.shape())
    }

    fn paths<'py>(
        &self,
        py: Python<'py>,
        pairs: Vec<(Object, Object)>,
        options: &Bound<PyDict>,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        let ends =
            pairs.iter().map(|(from, to)| self.ends(from, to)).collect::<PyResult<Vec<_>>>()?;
        let settings = settings(options, self.dimensions())?;
        let answers = self.run(py, |world| world.paths(&ends, &settings, threads))?;
        answers.iter().map(|found| results::answer(py, found, self.0.shape())).collect()
    }

    fn search(&self, py: Python, asked: Asked) -> PyResult<Search> {
        let query = Query::new(&asked, self.dimensions())?;
        self.run(py, |world| {
            Ok(Search(host::Search::new(world, query.question())?.into(), world.shape()))
        })
    }

    fn scheduler(&self, py: Python) -> PyResult<Scheduler> {
        self.run(py, |world| Ok(Scheduler(host::Scheduler::new(world)?.into(), world.shape())))
    }

    fn range<'py>(
        &self,
        py: Python<'py>,
        start: &Object,
        max_cost: f64,
        options: &Bound<PyDict>,
    ) -> Tuple<'py> {
        let (from, settings) =
            (point(start, self.dimensions())?, settings(options, self.dimensions())?);
        results::field(
            py,
            &self.run(py, |world| world.range(from, max_cost, &settings))?,
            self.0.shape(),
        )
    }

    fn flow(&self, py: Python, goals: &Object, options: &Bound<PyDict>) -> PyResult<Flow> {
        let (to, settings) =
            (points(goals, self.dimensions())?, settings(options, self.dimensions())?);
        self.run(py, |world| {
            Ok(Flow(host::FlowField::new(world, &to, &settings)?.into(), world.shape()))
        })
    }

    fn explain(&self, py: Python, asked: Asked, via: Option<Object>) -> PyResult<String> {
        let query = Query::new(&asked, self.dimensions())?;
        let via = via.map(|via| point(&via, self.dimensions())).transpose()?;
        self.run(py, |world| Ok(json!(world.explain(query.question(), via)?.0).to_string()))
    }

    fn render(
        &self,
        py: Python,
        asked: Option<Asked>,
        kind: &str,
        show: Option<&str>,
        width: Option<u32>,
    ) -> PyResult<Vec<u8>> {
        let query = asked.map(|asked| Query::new(&asked, self.dimensions())).transpose()?;
        self.run(py, |world| {
            let (map, format) =
                (world.map().clone(), Format::of(&Path::new("picture").with_extension(kind))?);
            let request = query.as_ref().map(|query| query.question().request()).transpose()?;
            let picture = request.into_iter().fold(Picture::new(&map), Picture::query);
            let picture =
                show.map(str::parse).transpose()?.into_iter().fold(picture, Picture::show);
            width.into_iter().fold(picture, Picture::width).draw(format)
        })
    }
}
