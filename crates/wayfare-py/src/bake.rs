//! Bakes a navmesh from a file or from arrays.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes as Buffer;
use wayfare::Cancel;
use wayfare_runtime::handles::{MapHandle, Triangles};

use crate::arguments::Object;
use crate::build::numbers;
use crate::interrupt::run_on_worker;
use crate::map::Map;
use crate::results::{raise, warn};

/// The vertices, the indices and the areas of some triangles.
pub type TriangleArgs = (Buffer, Buffer, String);

pub fn with_triangles<T>(
    (vertices, indices, areas): &TriangleArgs,
    work: impl FnOnce(Triangles) -> T,
) -> T {
    let vertices = &numbers(vertices, f64::from_ne_bytes);
    work(Triangles { vertices, indices: &numbers(indices, u32::from_ne_bytes), areas })
}

fn borrowed(settings: &[(String, String)]) -> impl Iterator<Item = (&str, &str)> {
    settings.iter().map(|(name, text)| (&**name, &**text))
}

#[pyfunction]
pub fn bake(
    py: Python,
    file: PathBuf,
    contents: Option<Buffer>,
    settings: Vec<(String, String)>,
    event: Option<Object>,
) -> PyResult<Map> {
    let cancel = Cancel::new();
    let flag = cancel.clone();
    let baked = run_on_worker(py, &cancel, event.as_ref(), move || {
        MapHandle::bake(&file, contents.as_deref(), borrowed(&settings), &flag)
    });
    let (handle, warnings) = baked?.map_err(raise)?;
    warn(py, warnings).map(|()| Map(handle))
}

#[pyfunction]
pub fn bake_triangles(
    py: Python,
    level: TriangleArgs,
    settings: Vec<(String, String)>,
    event: Option<Object>,
) -> PyResult<Map> {
    let cancel = Cancel::new();
    let flag = cancel.clone();
    let baked = run_on_worker(py, &cancel, event.as_ref(), move || {
        with_triangles(&level, |level| MapHandle::bake_triangles(level, borrowed(&settings), &flag))
    });
    baked?.map(Map).map_err(raise)
}
