//! Points and options from Python's values.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyDict, PyMapping, PyString, PyTuple};
use serde_json::Value;
use wayfare_api::Error;
use wayfare_api::host::{Question, Settings, Xyz};

use crate::results::raise;

pub type Object<'py> = Bound<'py, PyAny>;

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
    let form = || {
        format!(
            "a point on this map is {}, not {object:?}",
            ["(x, y)", "(x, y, z)"][dimensions - 2]
        )
    };
    let numbers: Vec<f64> = object.extract().map_err(|_| PyTypeError::new_err(form()))?;
    if numbers.len() != dimensions {
        return Err(raise(Error::bad_input(form())));
    }
    point[..dimensions].copy_from_slice(&numbers);
    Ok(point)
}

pub fn points(objects: &Object, dimensions: usize) -> PyResult<Vec<Xyz>> {
    objects.try_iter()?.map(|object| point(&object?, dimensions)).collect()
}

/// A query, read while the GIL is held.
pub struct Query {
    from: Xyz,
    to: Vec<Xyz>,
    settings: Settings,
}

/// A start, its goals and the options.
pub type Asked<'py> = (Object<'py>, Object<'py>, Bound<'py, PyDict>);

impl Query {
    pub fn new((from, to, options): &Asked, dimensions: usize) -> PyResult<Self> {
        Ok(Self {
            from: point(from, dimensions)?,
            to: points(to, dimensions)?,
            settings: settings(options, dimensions)?,
        })
    }

    pub fn question(&self) -> Question<'_> {
        Question { from: self.from, to: &self.to, settings: &self.settings }
    }
}

pub fn settings(options: &Bound<PyDict>, dimensions: usize) -> PyResult<Settings> {
    let mut settings = Settings::default();
    for (name, value) in options.iter().filter(|(_, value)| !value.is_none()) {
        let set = match name.extract::<PyBackedStr>()?.as_ref() {
            "cost" => costs(&value)?
                .into_iter()
                .try_for_each(|(class, cost)| settings.set_cost(&class.to_string(), cost)),
            "overlay" => {
                let (cells, costs): (Vec<_>, Vec<_>) = costs(&value)?.into_iter().unzip();
                let cells = cells
                    .iter()
                    .map(|cell| point(cell, dimensions))
                    .collect::<PyResult<Vec<_>>>()?;
                settings.set_overlay(&cells, &costs)
            }
            "trace" if value.is_instance_of::<PyBool>() => {
                settings.set("trace", &value.is_truthy()?.then_some("-").into())
            }
            "trace" => settings.set("trace", &value.extract::<PathBuf>()?.to_string_lossy().into()),
            name => settings.set(name, &plain(name, &value)?),
        };
        set.map_err(raise)?;
    }
    Ok(settings)
}

/// The items of a mapping to numbers or to `"blocked"`.
fn costs<'py>(mapping: &Object<'py>) -> PyResult<Vec<(Object<'py>, f64)>> {
    let item = |item: Object<'py>| {
        let (key, cost): (Object, Object) = item.extract()?;
        let is_blocked = cost.is_instance_of::<PyString>() && cost.eq("blocked")?;
        Ok((key, if is_blocked { f64::INFINITY } else { cost.extract()? }))
    };
    mapping.cast::<PyMapping>()?.items()?.into_iter().map(item).collect()
}

fn plain(name: &str, value: &Object) -> PyResult<Value> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_cow()?.into());
    }
    let number = value.extract::<f64>().map(|number| number.to_string().into());
    number.or_else(|_| value.extract::<Vec<String>>().map(Value::from)).map_err(|_| {
        PyTypeError::new_err(format!("{name} cannot be {value:?}; use a number or a name"))
    })
}
