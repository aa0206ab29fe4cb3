//! The native `Mesh` class: the edits and questions that only a navmesh takes.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfare_runtime::handles::{CutData, MapHandle, Xyz};
use wayfare_runtime::{Error, Options};

use crate::arguments::{Object, point, points, read_options};
use crate::bake::{TriangleArgs, with_triangles};
use crate::map::Map;
use crate::results::{self, Tuple};

/// A view of a map. It shares that map, and has no state of its own.
#[pyclass(frozen, module = "wayfare._native")]
pub struct Mesh(Map);

/// An outline, its margin and its height.
type CutArgs<'py> = (Object<'py>, f64, Option<f64>);

impl Mesh {
    fn point(&self, object: &Object) -> PyResult<Xyz> {
        point(object, self.0.dimensions())
    }

    fn ask<T: Send>(
        &self,
        unit: &Bound<PyDict>,
        question: impl FnOnce(&MapHandle, &Options) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let options = read_options(unit, self.0.dimensions())?;
        self.0.run(unit.py(), |handle| question(handle, &options))
    }
}

#[pymethods]
impl Mesh {
    #[new]
    fn new(map: &Map) -> Self {
        Self(Map(map.0.clone()))
    }

    fn set_geometry(&self, py: Python, id: &str, object: TriangleArgs) -> PyResult<()> {
        self.0.run(py, |handle| with_triangles(&object, |object| handle.set_geometry(id, object)))
    }

    fn set_box(&self, id: &str, corner: &Object, opposite: &Object, area: &str) -> PyResult<()> {
        let corners = self.0.ends(corner, opposite)?;
        self.0.run(corner.py(), |handle| handle.set_box(id, corners, area))
    }

    fn remove_geometry(&self, py: Python, id: &str) -> PyResult<()> {
        self.0.run(py, |handle| handle.remove_geometry(id))
    }

    fn rebake(&self, py: Python, max_tiles: Option<NonZeroUsize>) -> PyResult<usize> {
        self.0.run(py, |handle| handle.rebake(max_tiles))
    }

    fn add_obstacle(&self, py: Python, shape: CutArgs) -> PyResult<u64> {
        let (outline, margin, height) = (&points(&shape.0, self.0.dimensions())?, shape.1, shape.2);
        self.0.run(py, |handle| handle.add_obstacle(CutData { outline, margin, height }))
    }

    fn remove_obstacle(&self, py: Python, id: u64) -> PyResult<()> {
        self.0.run(py, |handle| handle.remove_obstacle(id))
    }

    fn paint(&self, py: Python, shape: CutArgs, area: &str) -> PyResult<u64> {
        let (outline, margin, height) = (&points(&shape.0, self.0.dimensions())?, shape.1, shape.2);
        self.0.run(py, |handle| handle.paint(CutData { outline, margin, height }, area))
    }

    fn remove_paint(&self, py: Python, id: u64) -> PyResult<()> {
        self.0.run(py, |handle| handle.remove_paint(id))
    }

    fn changed(&self, py: Python) -> PyResult<usize> {
        self.0.run(py, MapHandle::changed)
    }

    fn tiles(&self, py: Python) -> PyResult<Vec<[i32; 2]>> {
        self.0.run(py, MapHandle::tiles)
    }

    fn tile(&self, py: Python, tile: [i32; 2]) -> PyResult<Map> {
        self.0.run(py, |handle| handle.tile(tile)).map(Map)
    }

    fn add_tiles(&self, py: Python, other: &Map) -> PyResult<()> {
        self.0.run(py, |handle| handle.add_tiles(&other.0))
    }

    fn remove_tile(&self, py: Python, tile: [i32; 2]) -> PyResult<()> {
        self.0.run(py, |handle| handle.remove_tile(tile))
    }

    fn polygons<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        results::polygons(py, &self.0.run(py, MapHandle::polygons)?, self.0.0.shape())
    }

    /// The end, whether it arrives, and the wall.
    fn raycast(
        &self,
        start: &Object,
        end: &Object,
        unit: &Bound<PyDict>,
    ) -> PyResult<(Xyz, bool, Option<[Xyz; 2]>)> {
        let [from, to] = self.0.ends(start, end)?;
        let ray = self.ask(unit, |handle, options| handle.raycast(from, to, options))?;
        Ok((ray.point, ray.arrives, ray.wall))
    }

    fn slide(&self, start: &Object, end: &Object, unit: &Bound<PyDict>) -> PyResult<Xyz> {
        let [from, to] = self.0.ends(start, end)?;
        self.ask(unit, |handle, options| handle.slide(from, to, options))
    }

    fn closest(&self, at: &Object, unit: &Bound<PyDict>) -> PyResult<Option<Xyz>> {
        let at = self.point(at)?;
        self.ask(unit, |handle, options| handle.closest(at, options))
    }

    fn height(&self, at: &Object, unit: &Bound<PyDict>) -> PyResult<Option<f64>> {
        let at = self.point(at)?;
        self.ask(unit, |handle, options| handle.height(at, options))
    }

    fn random_point(&self, start: &Object, seed: u64, unit: &Bound<PyDict>) -> PyResult<Xyz> {
        let from = self.point(start)?;
        self.ask(unit, |handle, options| handle.random_point(from, seed, options))
    }
}
