//! Making maps.

use std::path::PathBuf;

use pyo3::prelude::*;
use wayfare_api::Error;
use wayfare_api::host::{GraphData, MeshData, World};

use crate::map::Map;
use crate::results::raise;

fn make(py: Python, build: impl FnOnce() -> Result<World, Error> + Send) -> PyResult<Map> {
    py.detach(build).map(Map).map_err(raise)
}

fn numbers<T, const N: usize>(bytes: &[u8], read: fn([u8; N]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(read).collect()
}

#[pyfunction]
pub fn open(
    py: Python,
    file: PathBuf,
    contents: Option<&[u8]>,
    reading: Vec<(String, String)>,
) -> PyResult<Map> {
    make(py, || World::open(&file, contents, reading.iter().map(|(name, text)| (&**name, &**text))))
}

#[pyfunction]
pub fn from_walls(py: Python, sides: Vec<usize>, walls: &[u8]) -> PyResult<Map> {
    make(py, || World::from_walls(&sides, walls))
}

#[pyfunction]
pub fn from_costs(py: Python, sides: Vec<usize>, costs: &[u8]) -> PyResult<Map> {
    make(py, || World::from_costs(&sides, &numbers(costs, f64::from_ne_bytes)))
}

#[pyfunction]
pub fn from_edges(
    py: Python,
    nodes: usize,
    is_directed: bool,
    edges: &[u8],
    floats: (&[u8], &[u8], &[u8]),
    ids: &str,
) -> PyResult<Map> {
    make(py, || {
        let [weights, positions, h] =
            &<[_; 3]>::from(floats).map(|bytes| numbers(bytes, f64::from_ne_bytes));
        World::from_edges(GraphData {
            nodes,
            is_directed,
            edges: &numbers(edges, u32::from_ne_bytes),
            weights,
            positions,
            h,
            ids,
        })
    })
}

#[pyfunction]
pub fn from_polygons(
    py: Python,
    dimensions: usize,
    vertices: &[u8],
    indices: &[u8],
    sizes: &[u8],
    areas: &str,
    tolerance: f64,
) -> PyResult<Map> {
    make(py, || {
        let (vertices, areas) = (&numbers(vertices, f64::from_ne_bytes), areas.as_bytes());
        let [indices, sizes] = &[indices, sizes].map(|bytes| numbers(bytes, u32::from_ne_bytes));
        World::from_polygons(MeshData { dimensions, vertices, indices, sizes, areas, tolerance })
    })
}
