//! The options that say what the ground costs one unit.

use rustc_hash::FxHashMap;
use serde_json::Value;
use wayfare::ErrorKind;
use wayfare_formats::Map;

use crate::point::Place;
use crate::{Error, Point};

/// The extra cost of some cells or voxels.
pub(crate) type Overlay = FxHashMap<[i32; 3], f64>;

/// A number, or infinity for `blocked`.
fn amount(value: &Value) -> Option<f64> {
    match value.as_str().map(str::trim) {
        Some(text) if text.eq_ignore_ascii_case("blocked") => Some(f64::INFINITY),
        Some(text) => text.parse().ok(),
        None => value.as_f64(),
    }
}

/// Reads `{"w": 5, "f": "blocked"}`, or the same as the text `w=5,f=blocked`.
pub(crate) fn read_profile(value: &Value, text: Option<&str>) -> Result<Vec<(String, f64)>, Error> {
    let entry = |class: &str, cost: &Value| Some((class.trim().to_owned(), amount(cost)?));
    let entries: Option<Vec<_>> = match value.as_object() {
        Some(classes) => classes.iter().map(|(class, cost)| entry(class, cost)).collect(),
        None => (text.unwrap_or_default().split(',').filter(|pair| !pair.is_empty()))
            .map(|pair| pair.rsplit_once('=').and_then(|(class, cost)| entry(class, &cost.into())))
            .collect(),
    };
    let entries = entries.ok_or_else(|| {
        let message = format!(
            r#"cost cannot be {value}; give each class a number or blocked, as in --cost w=5 or {{"w": 5, "f": "blocked"}}"#
        );
        Error::new(ErrorKind::InvalidOption, message)
    })?;
    match entries.iter().find(|(_, cost)| cost.is_nan() || *cost <= 0.0) {
        Some((class, cost)) => {
            let message =
                format!("cost of {class:?} cannot be {cost}; use a number above 0, or blocked");
            Err(Error::new(ErrorKind::InvalidCost, message))
        }
        None => Ok(entries),
    }
}

/// Reads `[{"at": [3, 1], "cost": 5}, ...]`, where `at` may be a list of points.
pub(crate) fn read_overlay(value: &Value) -> Result<Vec<(Point, f64)>, Error> {
    let form = || {
        let message = r#"overlay is a list such as [{"at": [3, 1], "cost": 5}, {"at": [4, 1], "cost": "blocked"}], with costs of 0 or more"#;
        Error::new(ErrorKind::InvalidOption, message)
    };
    let mut overlay = Vec::new();
    for entry in value.as_array().ok_or_else(form)? {
        let cost = amount(&entry["cost"]).filter(|&cost| cost >= 0.0).ok_or_else(form)?;
        let points = Point::list(&entry["at"]).ok_or_else(form)?;
        overlay.extend(points.into_iter().map(|point| (point, cost)));
    }
    Ok(overlay)
}

/// Finds the points of an overlay on a map. Those that are off it are left out.
pub(crate) fn place_overlay(points: &[(Point, f64)], map: &Map) -> Result<Overlay, Error> {
    let mut overlay = Overlay::default();
    for (point, cost) in points {
        let at = match map {
            Map::Grid(map) => point.cell_on(map).map(Place::coordinates),
            _ => point.cell::<3>().or_else(|_| point.cell::<2>().map(Place::coordinates)),
        };
        match at {
            Err(error) if error.kind() == ErrorKind::OutOfBounds => {}
            at => *overlay.entry(at?).or_default() += cost,
        }
    }
    Ok(overlay)
}
