//! Reading a dictionary of options.

use godot::builtin::VariantType;
use godot::meta::GodotImmutable;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;
use wayfare::{OptionValue, QueryOption};

use super::coordinates::Coordinates;
use crate::error::{Error, invalid_option};

/// A dictionary of options, which a script may leave out.
#[derive(Clone, Debug)]
pub struct Options(pub AnyDictionary);

impl GodotConvert for Options {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        AnyDictionary::godot_shape()
    }
}

impl ToGodot for Options {
    type Pass = godot::meta::conv::ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone()
    }
}

impl FromGodot for Options {
    fn try_from_godot(dictionary: AnyDictionary) -> Result<Self, ConvertError> {
        Ok(Self(dictionary))
    }
}

impl SimpleVar for Options {}

impl Export for Options {}

#[expect(unsafe_code, reason = "only such a type can be an argument with a default")]
// SAFETY: the only default is `Options::none`, which is read-only, and Godot counts references atomically.
unsafe impl GodotImmutable for Options {}

impl Options {
    pub fn none() -> Self {
        Self(VarDictionary::new().into_read_only().upcast_any_dictionary())
    }

    pub fn iter(&self) -> impl Iterator<Item = (String, Variant)> {
        self.0.iter_shared().map(|(name, value)| (name.to_string(), value))
    }

    /// Names and values as text. An array or a dictionary gives the name once for each of its items.
    pub fn texts(&self) -> Vec<(String, String)> {
        let values = |value: Variant| {
            if let Ok(pairs) = value.try_to::<AnyDictionary>() {
                return pairs
                    .iter_shared()
                    .map(|(key, value)| format!("{key}={}", text(&value)))
                    .collect();
            }
            let items = value.try_to_relaxed::<AnyArray>();
            items.map_or_else(
                |_| vec![text(&value)],
                |all| all.iter_shared().map(|item| text(&item)).collect(),
            )
        };
        let named = |(name, value): (String, _)| {
            values(value).into_iter().map(move |text| (name.clone(), text))
        };
        self.iter().flat_map(named).collect()
    }
}

/// Godot prints the number 4 as `4.0` and rounds others, so numbers are printed here.
fn text(value: &Variant) -> String {
    number(value).map_or_else(|| value.to_string(), |number| number.to_string())
}

pub fn number(value: &Variant) -> Option<f64> {
    let is_number = [VariantType::INT, VariantType::FLOAT].contains(&value.get_type());
    is_number.then(|| value.try_to_relaxed().ok()).flatten()
}

pub fn borrowed(texts: &[(String, String)]) -> impl Iterator<Item = (&str, &str)> {
    texts.iter().map(|(name, text)| (name.as_str(), text.as_str()))
}

/// The options of a query. The cells of an `overlay` are in these coordinates.
pub fn read_options(
    given: &Options,
    coordinates: &dyn Coordinates,
) -> Result<wayfare_runtime::Options, Error> {
    let mut options = coordinates.default_options()?;
    given
        .iter()
        .try_for_each(|(name, value)| set_option(&mut options, &name, &value, coordinates))?;
    Ok(options)
}

pub fn set_option(
    options: &mut wayfare_runtime::Options,
    name: &str,
    value: &Variant,
    coordinates: &dyn Coordinates,
) -> Result<(), Error> {
    let option = QueryOption::find(name, QueryOption::ALL.iter().copied())?;
    match (option, value.get_type()) {
        (_, VariantType::NIL) => options.set(option, None),
        (_, VariantType::BOOL) => options.set(option, Some(OptionValue::Flag(value.to()))),
        (_, VariantType::INT | VariantType::FLOAT) => {
            options.set(option, number(value).map(OptionValue::Number))
        }
        (QueryOption::Cost, VariantType::DICTIONARY) => set_class_costs(options, &value.to()),
        (QueryOption::Overlay, VariantType::DICTIONARY) => {
            let entry = |(cell, cost)| Ok((coordinates.read(&cell)?, read_cost(&cell, &cost)?));
            let entries =
                value.to::<AnyDictionary>().iter_shared().map(entry).collect::<Result<_, Error>>();
            let (cells, costs): (Vec<_>, Vec<_>) = entries?;
            options.set_overlay(&cells, &costs)
        }
        (QueryOption::ArcOverlay, VariantType::DICTIONARY) => {
            let entry = |(arc, cost): (Variant, Variant)| {
                let ends = coordinates.read_all(&arc)?.try_into().map_err(|_| {
                    invalid_option(format!("{arc} is not an arc; use an array of two nodes"))
                })?;
                Ok((ends, read_cost(&arc, &cost)?))
            };
            let arcs: Result<Vec<_>, Error> =
                value.to::<AnyDictionary>().iter_shared().map(entry).collect();
            options.set_arc_overlay(arcs?)
        }
        (_, VariantType::ARRAY | VariantType::PACKED_STRING_ARRAY) => {
            let names = value.try_to_relaxed::<PackedStringArray>().unwrap_or_default();
            options
                .set(option, Some(OptionValue::Text(&GString::from(",").join(&names).to_string())))
        }
        _ => options.set(option, Some(OptionValue::Text(&value.to_string()))),
    }
}

pub fn set_class_costs(
    options: &mut wayfare_runtime::Options,
    costs: &AnyDictionary,
) -> Result<(), Error> {
    let mut costs = costs.iter_shared();
    costs.try_for_each(|(class, cost)| {
        options.set_class_cost(&class.to_string(), read_cost(&class, &cost)?)
    })
}

fn read_cost(of: &Variant, cost: &Variant) -> Result<f64, Error> {
    let blocked =
        || cost.to_string().trim().eq_ignore_ascii_case("blocked").then_some(f64::INFINITY);
    number(cost).or_else(blocked).ok_or_else(|| {
        invalid_option(format!(r#"the cost of {of} cannot be {cost}; use a number, or "blocked""#))
    })
}
