//! Custom properties as flags and as costs.

use tiled::Properties;
use wayfare::ErrorKind;

use super::load::{Notes, Property, quoted, truth};
use crate::error::Error;

/// The property with a name, as it is spelled or else in any letter case.
fn find<'a>(properties: &Properties, name: &str, notes: &'a Notes) -> Option<&'a Property> {
    let alike =
        || properties.iter().filter(|(own, _)| is_alike(own, name)).min_by_key(|(own, _)| *own);
    notes.property(properties.get(name).or_else(|| Some(alike()?.1))?)
}

pub fn is_alike(own: &str, name: &str) -> bool {
    own.trim().eq_ignore_ascii_case(name)
}

/// An empty value says nothing.
pub fn flag(properties: &Properties, name: &str, notes: &Notes) -> Result<Option<bool>, Error> {
    let property =
        find(properties, name, notes).filter(|property| !property.value.trim().is_empty());
    let Some(Property { value, place }) = property else { return Ok(None) };
    truth(value).map(Some).ok_or_else(|| {
        place.blame(Error::bad_input(format!(
            "{name} cannot be {}; use true or false",
            quoted(value)
        )))
    })
}

pub fn cost(properties: &Properties, name: &str, notes: &Notes) -> Result<Option<f64>, Error> {
    let Some(Property { value, place }) = find(properties, name, notes) else { return Ok(None) };
    value.trim().parse().ok().filter(|cost: &f64| !cost.is_nan()).map(Some).ok_or_else(|| {
        let message = format!(
            "{name} cannot be {}; use a number such as 2.5, or 0 for a wall",
            quoted(value)
        );
        place.blame(Error::new(ErrorKind::InvalidCost, message))
    })
}
