//! Converts answers, errors and warnings to Python's values.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString, PyTuple};
use wayfare::{Quality, Reason};
use wayfare_runtime::handles::{Answer, Polygons, Shape, Xyz};
use wayfare_runtime::{Error, Spelling, Status, Summary};

mod python {
    pyo3::import_exception!(wayfare._error, Error);
}

/// A message, with the options that it names spelled as keyword arguments.
pub fn spelled(message: &str) -> String {
    Spelling::Snake.message(message)
}

/// The `wayfare.Error` for an error.
pub fn raise(error: Error) -> PyErr {
    python::Error::new_err((spelled(&error.to_string()), error.kind().name()))
}

/// Issues warnings through Python's `warnings`, which may turn one into an exception.
pub fn warn(py: Python, warnings: Vec<String>) -> PyResult<()> {
    for warning in warnings {
        py.import("wayfare._error")?.call_method1("warn", (spelled(&warning),))?;
    }
    Ok(())
}

pub type Bytes<'py> = PyResult<Bound<'py, PyByteArray>>;
pub type Tuple<'py> = PyResult<Bound<'py, PyTuple>>;

/// Packs rows into bytes. `number` gives the bytes of one column of a row.
pub fn packed<'py, T, const N: usize>(
    py: Python<'py>,
    rows: &[T],
    columns: usize,
    number: impl Fn(&T, usize) -> [u8; N],
) -> Bytes<'py> {
    PyByteArray::new_with(py, rows.len() * columns * N, |bytes| {
        for (row, out) in rows.iter().zip(bytes.as_chunks_mut().0.chunks_exact_mut(columns)) {
            out.iter_mut().enumerate().for_each(|(axis, out)| *out = number(row, axis));
        }
        Ok(())
    })
}

/// Packs points as `int32` if they are cells, voxels or nodes, and otherwise as `float64`.
pub fn points<'py>(
    py: Python<'py>,
    points: &[Xyz],
    Shape { dimensions, is_whole, .. }: Shape,
) -> Bytes<'py> {
    match is_whole {
        true => packed(py, points, dimensions, |point, axis| (point[axis] as i32).to_ne_bytes()),
        false => packed(py, points, dimensions, |point, axis| point[axis].to_ne_bytes()),
    }
}

/// The name of the status of an answer or a plan.
pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Found => "found",
        Status::Partial => "partial",
        Status::NoPath => "no_path",
        Status::Incomplete => "incomplete",
        Status::Edited | Status::Done | Status::Ticked | Status::Error => {
            unreachable!("only the reply to a query has a summary")
        }
    }
}

/// The tuple that Python's `Answer` is made from. It reads the last item only on demand.
pub fn answer<'py>(
    py: Python<'py>,
    (summary, answer): &(Summary, Answer),
    shape: Shape,
) -> Tuple<'py> {
    let (name, shape) =
        (|name| PyString::new(py, name), Shape { is_whole: answer.is_whole, ..shape });
    let wayfare::Stats { expanded, generated, reopened, stale, peak_open, .. } = summary.stats;
    let waypoints = (!answer.waypoints.is_empty()).then(|| points(py, &answer.waypoints, shape));
    let details = (
        summary.lower_bound,
        summary.bound,
        name(summary.algorithm.name()),
        summary.version,
        (expanded, generated, reopened, stale, peak_open, summary.micros),
        waypoints.transpose()?,
        (!answer.trace.is_empty()).then(|| PyBytes::new(py, &answer.trace)),
        PyTuple::new(py, answer.links.iter().map(|link| (link.index, link.id.as_deref())))?,
    );
    let (reason, quality) = (summary.reason.map(Reason::name), summary.quality.map(Quality::name));
    (
        name(status_name(summary.status)),
        reason,
        quality,
        summary.cost,
        points(py, &answer.path, shape)?,
        answer.is_whole,
        details,
    )
        .into_pyobject(py)
}

/// The arrays that Python's `Field` is made from. They are packed as they grow, since a field may be huge.
pub struct PackedField {
    shape: Shape,
    points: Vec<u8>,
    costs: Vec<u8>,
    toward: Vec<u8>,
}

impl PackedField {
    pub fn new(shape: Shape) -> Self {
        Self { shape, points: Vec::new(), costs: Vec::new(), toward: Vec::new() }
    }

    /// Packs the points as [`points`] does.
    #[inline]
    pub fn push(&mut self, point: Xyz, cost: f64, toward: Xyz) {
        self.costs.extend_from_slice(&cost.to_ne_bytes());
        for (bytes, point) in [(&mut self.points, point), (&mut self.toward, toward)] {
            for &at in &point[..self.shape.dimensions] {
                match self.shape.is_whole {
                    true => bytes.extend_from_slice(&(at as i32).to_ne_bytes()),
                    false => bytes.extend_from_slice(&at.to_ne_bytes()),
                }
            }
        }
    }

    /// Each array is freed once it is copied.
    pub fn into_tuple(self, py: Python<'_>) -> Tuple<'_> {
        PyTuple::new(
            py,
            [self.points, self.costs, self.toward].map(|bytes| PyByteArray::new(py, &bytes)),
        )
    }
}

/// The arrays that Python's `Polygons` is made from.
pub fn polygons<'py>(py: Python<'py>, list: &Polygons, shape: Shape) -> Tuple<'py> {
    let neighbours = packed(py, &list.neighbours, 1, |number, _| number.to_ne_bytes())?;
    let sizes = packed(py, &list.sizes, 1, |size, _| size.to_ne_bytes())?;
    (points(py, &list.vertices, shape)?, neighbours, sizes, &list.areas).into_pyobject(py)
}
