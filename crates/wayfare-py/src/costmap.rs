//! Costmaps, and a grid's cells as arrays.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes as Buffer;
use pyo3::types::PyByteArray;
use wayfare_runtime::handles::Masks;

use crate::map::Map;
use crate::results::{Bytes, warn};

/// A mask that is empty is not given.
#[pyfunction]
pub fn with_costmap(
    py: Python,
    map: &Map,
    settings: Vec<(String, String)>,
    keepout: Buffer,
    speed_mask: Buffer,
) -> PyResult<Map> {
    let (handle, warnings) = map.run_long(py, None, move |handle, _| {
        let settings = settings.iter().map(|(name, text)| (&**name, &**text));
        handle.with_costmap(settings, Masks { keepout: &keepout, speed_mask: &speed_mask })
    })?;
    warn(py, warnings)?;
    Ok(Map(handle))
}

#[pyfunction]
pub fn cell_costs<'py>(py: Python<'py>, map: &Map) -> Bytes<'py> {
    let costs = map.run_long(py, None, |handle, _| handle.cell_costs())?;
    PyByteArray::new_with(py, size_of_val(&*costs), |bytes| {
        let slots = bytes.as_chunks_mut().0.iter_mut();
        slots.zip(costs).for_each(|(slot, cost)| *slot = cost.to_ne_bytes());
        Ok(())
    })
}

#[pyfunction]
pub fn costmap_values<'py>(py: Python<'py>, map: &Map) -> Bytes<'py> {
    Ok(PyByteArray::new(py, &map.run_long(py, None, |handle, _| handle.costmap_values())?))
}
