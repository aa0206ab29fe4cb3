//! Builds maps from files and arrays.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes as Buffer;
use wayfare::Cancel;
use wayfare_runtime::Error;
use wayfare_runtime::handles::{self, GraphData, MapHandle, MeshData};

use crate::interrupt::run_on_worker;
use crate::map::Map;
use crate::results::{raise, spelled};

/// A map with this many bytes of input is built on a worker thread, so that Ctrl-C can stop the call.
const LARGE_BYTES: usize = 1 << 16;

fn build_map(
    py: Python,
    bytes: usize,
    build: impl FnOnce() -> Result<MapHandle, Error> + Send + 'static,
) -> PyResult<Map> {
    let built = if bytes < LARGE_BYTES {
        py.detach(build)
    } else {
        run_on_worker(py, &Cancel::new(), None, build)?
    };
    built.map(Map).map_err(raise)
}

pub fn numbers<T, const N: usize>(bytes: &[u8], read: fn([u8; N]) -> T) -> Vec<T> {
    bytes.as_chunks().0.iter().copied().map(read).collect()
}

/// Returns the map and the reader's warnings.
#[pyfunction]
pub fn open(
    py: Python,
    file: PathBuf,
    contents: Option<Buffer>,
    reading: Vec<(String, String)>,
) -> PyResult<(Map, Vec<String>)> {
    // A small file can hold a large map, so its size does not tell how long this takes.
    let opened = run_on_worker(py, &Cancel::new(), None, move || {
        let reading = reading.iter().map(|(name, text)| (&**name, &**text));
        MapHandle::open(&file, contents.as_deref(), reading)
    });
    let (handle, warnings) = opened?.map_err(raise)?;
    Ok((Map(handle), warnings.iter().map(|warning| spelled(warning)).collect()))
}

#[pyfunction]
pub fn check_size(sides: Vec<usize>) -> PyResult<()> {
    handles::check_size(&sides).map_err(raise)
}

/// The cells come in chunks, so that Python can check for Ctrl-C while it copies them.
#[pyfunction]
pub fn from_walls(py: Python, sides: Vec<usize>, chunks: Vec<Buffer>) -> PyResult<Map> {
    build_map(py, chunks.iter().map(|chunk| chunk.len()).sum(), move || {
        MapHandle::from_walls(&sides, &Vec::from_iter(chunks.iter().map(|chunk| &**chunk)).concat())
    })
}

#[pyfunction]
pub fn from_costs(py: Python, sides: Vec<usize>, chunks: Vec<Buffer>) -> PyResult<Map> {
    build_map(py, chunks.iter().map(|chunk| chunk.len()).sum(), move || {
        let mut costs = Vec::with_capacity(sides.iter().product());
        chunks.into_iter().for_each(|chunk| costs.extend(numbers(&chunk, f64::from_ne_bytes)));
        MapHandle::from_costs(&sides, &costs)
    })
}

#[pyfunction]
pub fn from_edges(
    py: Python,
    nodes: usize,
    is_directed: bool,
    edges: Buffer,
    floats: (Buffer, Buffer, Buffer),
    ids: String,
) -> PyResult<Map> {
    build_map(py, edges.len().max(nodes), move || {
        let [weights, positions, h] =
            &<[_; 3]>::from(floats).map(|bytes| numbers(&bytes, f64::from_ne_bytes));
        MapHandle::from_edges(GraphData {
            nodes,
            is_directed,
            edges: &numbers(&edges, u32::from_ne_bytes),
            weights,
            positions,
            h,
            ids: &ids,
        })
    })
}

#[pyfunction]
pub fn from_polygons(
    py: Python,
    dimensions: usize,
    vertices: Buffer,
    indices: Buffer,
    sizes: Buffer,
    areas: String,
    tolerance: f64,
) -> PyResult<Map> {
    build_map(py, indices.len(), move || {
        let (vertices, areas) = (&numbers(&vertices, f64::from_ne_bytes), areas.as_bytes());
        let [indices, sizes] = &[indices, sizes].map(|bytes| numbers(&bytes, u32::from_ne_bytes));
        MapHandle::from_polygons(MeshData {
            dimensions,
            vertices,
            indices,
            sizes,
            areas,
            tolerance,
        })
    })
}
