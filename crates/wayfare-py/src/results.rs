//! Answers and errors as Python's values.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString, PyTuple};
use wayfare::{Quality, Reason};
use wayfare_api::host::{Answer, Field, Shape, Xyz};
use wayfare_api::{Error, Status, Summary};

mod python {
    pyo3::import_exception!(wayfare._error, Error);
}

pub fn raise(error: Error) -> PyErr {
    python::Error::new_err((error.to_string(), error.kind().name()))
}

pub type Bytes<'py> = PyResult<Bound<'py, PyByteArray>>;
pub type Tuple<'py> = PyResult<Bound<'py, PyTuple>>;

fn packed<'py, T, const N: usize>(
    py: Python<'py>,
    rows: &[T],
    each: usize,
    number: impl Fn(&T, usize) -> [u8; N],
) -> Bytes<'py> {
    PyByteArray::new_with(py, rows.len() * each * N, |bytes| {
        for (row, out) in rows.iter().zip(bytes.as_chunks_mut().0.chunks_exact_mut(each)) {
            out.iter_mut().enumerate().for_each(|(axis, out)| *out = number(row, axis));
        }
        Ok(())
    })
}

/// `int32` if the points are whole, and otherwise `float64`.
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

/// The arguments of `Answer`.
pub fn answer<'py>(
    py: Python<'py>,
    (summary, answer): &(Summary, Answer),
    shape: Shape,
) -> Tuple<'py> {
    let (name, shape) =
        (|name| PyString::new(py, name), Shape { is_whole: answer.is_whole, ..shape });
    let status = match summary.status {
        Status::Found => "found",
        Status::Partial => "partial",
        Status::NoPath => "no_path",
        _ => "incomplete",
    };
    let wayfare::Stats { expanded, generated, reopened, stale, peak_open, .. } = summary.stats;
    let waypoints = (!answer.waypoints.is_empty()).then(|| points(py, &answer.waypoints, shape));
    let rest = (
        summary.lower_bound,
        summary.bound,
        name(summary.algorithm.name()),
        summary.version,
        (expanded, generated, reopened, stale, peak_open, summary.micros),
        waypoints.transpose()?,
        (!answer.trace.is_empty()).then(|| PyBytes::new(py, &answer.trace)),
    );
    let (reason, quality) = (summary.reason.map(Reason::name), summary.quality.map(Quality::name));
    (
        name(status),
        reason,
        quality,
        summary.cost,
        points(py, &answer.path, shape)?,
        answer.is_whole,
        rest,
    )
        .into_pyobject(py)
}

/// The arrays of `Field`.
pub fn field<'py>(py: Python<'py>, field: &Field, shape: Shape) -> Tuple<'py> {
    let costs = packed(py, &field.costs, 1, |cost, _| cost.to_ne_bytes())?;
    (points(py, &field.points, shape)?, costs, points(py, &field.toward, shape)?).into_pyobject(py)
}
