//! Tables of costs, and the k cheapest paths.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfare::Reason;

use crate::arguments::{Object, Query, QueryArgs, points, read_options};
use crate::interrupt::signal_flag;
use crate::map::Map;
use crate::results::{Tuple, packed, status_name};

/// The costs as bytes, row after row, and their quality.
#[pyfunction]
pub fn cost_table<'py>(
    py: Python<'py>,
    map: &Map,
    ends: (Object, Object),
    options: &Bound<PyDict>,
    threads: Option<NonZeroUsize>,
) -> Tuple<'py> {
    let (from, to) = (points(&ends.0, map.dimensions())?, points(&ends.1, map.dimensions())?);
    let options = read_options(options, map.dimensions())?;
    let table = map.run_long(py, None, move |handle, flag| {
        handle.cost_table([&from, &to], &options.with_cancel(flag), threads)
    })?;
    let costs = packed(py, &table.costs, 1, |cost, _| cost.to_ne_bytes())?;
    (costs, table.quality.name()).into_pyobject(py)
}

/// The status, the reason, the lower bound, and the nodes and the cost of each path.
#[pyfunction]
pub fn k_paths<'py>(py: Python<'py>, map: &Map, args: QueryArgs, k: usize) -> Tuple<'py> {
    let query = Query::new(&args, map.dimensions())?.with_cancel(signal_flag());
    let ranked = map.run(py, |handle| handle.k_paths(query.borrowed(), k))?;
    let reason = ranked.reason.map(Reason::name);
    (status_name(ranked.status), reason, ranked.lower_bound, ranked.paths).into_pyobject(py)
}
