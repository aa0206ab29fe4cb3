//! The options that say what the ground costs one unit.

use rustc_hash::FxHashMap;
use serde_json::Value;
use wayfare::ErrorKind;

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
pub(crate) fn read_profile(value: &Value, text: Option<&str>) -> Result<Vec<(char, f64)>, Error> {
    let entry = |class: &str, cost: &Value| Some((class.trim().parse().ok()?, amount(cost)?));
    let entries: Option<_> = match value.as_object() {
        Some(classes) => classes.iter().map(|(class, cost)| entry(class, cost)).collect(),
        None => (text.unwrap_or_default().split(',').filter(|pair| !pair.is_empty()))
            .map(|pair| pair.split_once('=').and_then(|(class, cost)| entry(class, &cost.into())))
            .collect(),
    };
    entries.ok_or_else(|| {
        let message = format!(
            r#"cost cannot be {value}; give each class's character a number or blocked, as in --cost w=5 or {{"w": 5, "f": "blocked"}}"#
        );
        Error::new(ErrorKind::InvalidOption, message)
    })
}

/// Reads `[{"at": [3, 1], "cost": 5}, ...]`, where `at` may be a list of points.
pub(crate) fn read_overlay(value: &Value) -> Result<Overlay, Error> {
    let form = || {
        let message = r#"overlay is a list such as [{"at": [3, 1], "cost": 5}, {"at": [4, 1], "cost": "blocked"}], with costs of 0 or more"#;
        Error::new(ErrorKind::InvalidOption, message)
    };
    let mut overlay = Overlay::default();
    for entry in value.as_array().ok_or_else(form)? {
        let cost = amount(&entry["cost"]).filter(|&cost| cost >= 0.0).ok_or_else(form)?;
        for point in Point::list(&entry["at"]).ok_or_else(form)? {
            let at = point.cell::<3>().or_else(|_| point.cell::<2>().map(Place::coordinates))?;
            *overlay.entry(at).or_default() += cost;
        }
    }
    Ok(overlay)
}
