//! Converts Python's values to points, options and queries.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyFloat, PyInt, PyMapping, PyString, PyTuple};
use wayfare::{Cancel, OptionValue, QueryOption, ValueKind};
use wayfare_runtime::handles::{PathQuery, Xyz};
use wayfare_runtime::{Error, Options};

use crate::results::raise;

pub type Object<'py> = Bound<'py, PyAny>;

/// A node's number if `dimensions` is 1, and otherwise a sequence of coordinates.
pub fn point(object: &Object, dimensions: usize) -> PyResult<Xyz> {
    let mut point = [0.0; 3];
    if dimensions == 1 {
        return Ok([object.extract()?, 0.0, 0.0]);
    } else if let Ok(tuple) = object.cast::<PyTuple>()
        && tuple.len() == dimensions
    {
        for (at, item) in point.iter_mut().zip(tuple) {
            *at = item.extract()?;
        }
        return Ok(point);
    }
    let message = || {
        format!(
            "a point on this map is {}, not {object:?}",
            ["(x, y)", "(x, y, z)"][dimensions - 2]
        )
    };
    let numbers: Vec<f64> = object.extract().map_err(|_| PyTypeError::new_err(message()))?;
    if numbers.len() != dimensions {
        return Err(raise(Error::bad_input(message())));
    }
    point[..dimensions].copy_from_slice(&numbers);
    Ok(point)
}

pub fn points(objects: &Object, dimensions: usize) -> PyResult<Vec<Xyz>> {
    let read = |object: PyResult<Object>| {
        objects.py().check_signals().and_then(|()| point(&object?, dimensions))
    };
    objects.try_iter()?.map(read).collect()
}

/// The value of a Python or NumPy boolean, or `None` for any other type.
fn boolean(value: &Object) -> Option<bool> {
    let is_number =
        value.is_exact_instance_of::<PyFloat>() || value.is_exact_instance_of::<PyInt>();
    if is_number { None } else { value.extract().ok() }
}

/// Reads a cost. A boolean is refused: `True` may mean a wall, but would count as 1, which is free.
pub fn cost(value: &Object, fix: &str) -> PyResult<f64> {
    match boolean(value) {
        Some(_) => Err(PyTypeError::new_err(format!("{value} is not a cost; {fix}"))),
        None => value.extract(),
    }
}

/// A query that holds no Python objects, so it can run without the GIL.
pub struct Query {
    from: Xyz,
    to: Vec<Xyz>,
    options: Options,
}

/// A start, its goals and the options.
pub type QueryArgs<'py> = (Object<'py>, Object<'py>, Bound<'py, PyDict>);

impl Query {
    pub fn new((from, to, options): &QueryArgs, dimensions: usize) -> PyResult<Self> {
        Ok(Self {
            from: point(from, dimensions)?,
            to: points(to, dimensions)?,
            options: read_options(options, dimensions)?,
        })
    }

    /// The same query, which stops when this flag is raised.
    pub fn with_cancel(self, flag: Cancel) -> Self {
        Self { options: self.options.with_cancel(flag), ..self }
    }

    pub fn borrowed(&self) -> PathQuery<'_> {
        PathQuery { from: self.from, to: &self.to, options: &self.options }
    }
}

/// Reads keyword arguments. `None` leaves an option at its default.
pub fn read_options(keywords: &Bound<PyDict>, dimensions: usize) -> PyResult<Options> {
    let mut options = Options::default();
    for (name, value) in keywords.iter().filter(|(_, value)| !value.is_none()) {
        let option: QueryOption = name
            .extract::<PyBackedStr>()?
            .parse()
            .map_err(|error: wayfare::Error| raise(error.into()))?;
        let set = match option.info().value {
            ValueKind::ClassCosts => costs(&value)?
                .into_iter()
                .try_for_each(|(class, cost)| options.set_class_cost(&class.to_string(), cost)),
            ValueKind::PointCosts => {
                let (cells, costs): (Vec<_>, Vec<_>) = costs(&value)?.into_iter().unzip();
                let cells = cells
                    .iter()
                    .map(|cell| point(cell, dimensions))
                    .collect::<PyResult<Vec<_>>>()?;
                options.set_overlay(&cells, &costs)
            }
            ValueKind::ArcCosts => {
                let arc = |(ends, cost): (Object, f64)| {
                    let (from, to): (Object, Object) = ends.extract()?;
                    Ok(([point(&from, dimensions)?, point(&to, dimensions)?], cost))
                };
                let arcs: PyResult<Vec<_>> = costs(&value)?.into_iter().map(arc).collect();
                options.set_arc_overlay(arcs?)
            }
            ValueKind::File => match boolean(&value) {
                Some(is_on) => options.set(option, is_on.then_some(OptionValue::Text("-"))),
                None => options.set(
                    option,
                    Some(OptionValue::Text(&value.extract::<PathBuf>()?.to_string_lossy())),
                ),
            },
            ValueKind::Choice(_)
            | ValueKind::Choices(_)
            | ValueKind::Number
            | ValueKind::Distance
            | ValueKind::Count
            | ValueKind::Bytes
            | ValueKind::Flag => {
                with_value(option, &value, |value| options.set(option, Some(value)))?
            }
        };
        set.map_err(raise)?;
    }
    Ok(options)
}

/// The items of a mapping whose values are costs. `"blocked"` becomes infinity.
fn costs<'py>(mapping: &Object<'py>) -> PyResult<Vec<(Object<'py>, f64)>> {
    let item = |item: Object<'py>| {
        let (key, value): (Object, Object) = item.extract()?;
        let is_blocked = value.is_instance_of::<PyString>() && value.eq("blocked")?;
        Ok((
            key,
            if is_blocked { f64::INFINITY } else { cost(&value, r#"give a number or "blocked""#)? },
        ))
    };
    mapping.cast::<PyMapping>()?.items()?.into_iter().map(item).collect()
}

/// Calls `set` with a Python value as an [`OptionValue`]. A list of names is joined with commas.
fn with_value<T>(
    option: QueryOption,
    value: &Object,
    set: impl FnOnce(OptionValue) -> T,
) -> PyResult<T> {
    if let Ok(text) = value.cast::<PyString>() {
        Ok(set(OptionValue::Text(&text.to_cow()?)))
    } else if let Some(is_on) = boolean(value) {
        Ok(set(OptionValue::Flag(is_on)))
    } else if let Ok(number) = value.extract() {
        Ok(set(OptionValue::Number(number)))
    } else if let Ok(names) = value.extract::<Vec<String>>() {
        Ok(set(OptionValue::Text(&names.join(","))))
    } else {
        Err(PyTypeError::new_err(format!("{option} cannot be {value:?}; use a number or a name")))
    }
}
