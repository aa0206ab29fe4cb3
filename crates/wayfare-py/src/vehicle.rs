//! The search for a vehicle's route.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use wayfare::{Quality, Reason, Stats};
use wayfare_runtime::{Drive, VehicleSettings};

use crate::arguments::read_options;
use crate::handles::locked;
use crate::interrupt::step_in_slices;
use crate::map::Map;
use crate::results::{Tuple, status_name};

/// The turning radius, the footprint's numbers, `reverse`, the two penalties and `within_degrees`.
type Vehicle = (f64, Vec<f64>, bool, f64, f64, f64);

#[pyclass(frozen, module = "wayfare._native")]
pub struct VehicleSearch(Mutex<Drive>);

#[pymethods]
impl VehicleSearch {
    #[new]
    fn new(
        py: Python,
        map: &Map,
        start: [f64; 3],
        goal: [f64; 3],
        vehicle: Vehicle,
        options: &Bound<PyDict>,
    ) -> PyResult<Self> {
        let (radius, footprint, reverse, reverse_penalty, reversal_penalty, degrees) = vehicle;
        let options = read_options(options, map.dimensions())?;
        map.run(py, |handle| {
            let mut settings = VehicleSettings::new(radius);
            settings.set_footprint(&footprint)?;
            settings.reverse = reverse;
            settings.reverse_penalty = reverse_penalty;
            settings.reversal_penalty = reversal_penalty;
            settings.within_degrees = degrees;
            Ok(Self(Drive::on_handle(handle, &settings, start, goal, &options)?.into()))
        })
    }

    fn step(&self, py: Python, work: u64) -> PyResult<bool> {
        locked(py, &self.0, |drive| Ok(step_in_slices(work, |slice| drive.step(slice))))
    }

    /// The tuple that Python's `VehicleRoute` is made from.
    fn route<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let route = locked(py, &self.0, |drive| Ok(drive.route()))?;
        let (reason, quality) = (route.reason.map(Reason::name), route.quality.map(Quality::name));
        let Stats { expanded, generated, reopened, stale, peak_open, .. } = route.stats;
        let poses = Vec::from_iter(route.path.iter().flatten().flat_map(|at| at.to_ne_bytes()));
        (
            (status_name(route.status), reason, quality, route.verdict()),
            (route.cost, route.lower_bound, route.bound, route.length),
            (PyByteArray::new(py, &poses), &route.reversals, route.starts_in_reverse),
            (expanded, generated, reopened, stale, peak_open, route.micros),
        )
            .into_pyobject(py)
    }
}
