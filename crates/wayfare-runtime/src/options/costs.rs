//! Reading the options `cost` and `overlay`.

use rustc_hash::FxHashMap;
use serde_json::Value;
use wayfare::{ErrorKind, QueryOption};
use wayfare_formats::Map;

use crate::points::point::Coordinates;
use crate::{Error, Point};

/// The extra cost of some cells or voxels.
pub(crate) type Overlay = FxHashMap<[i32; 3], f64>;

/// A number, or infinity for `blocked`.
pub(super) fn amount(value: &Value) -> Option<f64> {
    match value.as_str().map(str::trim) {
        Some(text) if text.eq_ignore_ascii_case("blocked") => Some(f64::INFINITY),
        Some(text) => text.parse().ok(),
        None => value.as_f64(),
    }
}

/// Reads `{"w": 5, "f": "blocked"}`.
pub fn read_class_costs(value: &Value) -> Result<Vec<(String, f64)>, Error> {
    let entry = |(class, cost): (&String, &Value)| Some((class.trim().to_owned(), amount(cost)?));
    let entries = value.as_object().and_then(|classes| classes.iter().map(entry).collect());
    entries.ok_or_else(|| unreadable(value))
}

/// Reads the same as the text `w=5,f=blocked`.
pub fn parse_class_costs(text: &str) -> Result<Vec<(String, f64)>, Error> {
    let entry = |pair: &str| {
        let (class, cost) = pair.rsplit_once('=')?;
        Some((class.trim().to_owned(), amount(&cost.into())?))
    };
    let entries: Option<_> = text.split(',').filter(|pair| !pair.is_empty()).map(entry).collect();
    entries.ok_or_else(|| unreadable(&text.into()))
}

fn unreadable(value: &Value) -> Error {
    let advice = r#"give each class a number or blocked, as in w=5 or {"w": 5, "f": "blocked"}"#;
    QueryOption::Cost.invalid(value, advice).into()
}

pub fn check_class_cost(class: &str, cost: f64) -> Result<(), Error> {
    if cost > 0.0 {
        return Ok(());
    }
    let message = format!("cost of {class:?} cannot be {cost}; use a number above 0, or blocked");
    Err(Error::new(ErrorKind::InvalidCost, message))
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

/// Finds the points of an overlay on a map. One that is off the map is an error.
pub(crate) fn place_overlay(points: &[(Point, f64)], map: &Map) -> Result<Overlay, Error> {
    let mut overlay = Overlay::default();
    for (point, cost) in points {
        let at = locate(point, map)
            .map_err(|error| Error::new(error.kind(), format!("overlay: {error}")))?;
        *overlay.entry(at).or_default() += cost;
    }
    Ok(overlay)
}

fn locate(point: &Point, map: &Map) -> Result<[i32; 3], Error> {
    match map {
        Map::Grid(map) => {
            let cell = point.cell_on(map)?;
            // `cell_on` leaves plain coordinates for the engine to check, and the engine does not
            // check an overlay's.
            let cell =
                if map.axes.is_plain() { map.axes.locate(cell.map(f64::from))? } else { cell };
            Ok(cell.coordinates())
        }
        Map::Voxels(map) => {
            let voxel @ [x, y, z] = point.cell()?;
            map.voxels.get(voxel).map(|_| voxel).ok_or_else(|| {
                let [right, bottom, back] = map.voxels.size().map(|side| side - 1);
                let message = format!("{x},{y},{z} is not on the map; use a point between its corners 0,0,0 and {right},{bottom},{back}");
                Error::new(ErrorKind::OutOfBounds, message)
            })
        }
        // The engine refuses any overlay on a map without cells, and says why.
        Map::Graph(_) | Map::Mesh(_) => Ok([0; 3]),
    }
}
