//! Enums that GDScript can use as types, such as `WayfareAStarGrid2D.DiagonalMode`.

use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};

use crate::error::{Error, invalid_option};

/// Adds an enum to a class. Its values count up from 0, and each one's name has the prefix.
pub fn register<T: GodotClass>(name: &str, prefix: &str, values: &[&str]) {
    let constant = |(number, value)| IntegerConstant::new(&format!("{prefix}_{value}"), number);
    let enumerators = (0..).zip(values).map(constant).collect();
    ExportConstant::new(T::class_id(), ConstantKind::Enum { name: name.into(), enumerators })
        .register();
}

/// The value that has this number.
pub fn numbered<T: Copy>(property: &str, number: i64, values: &[T]) -> Result<T, Error> {
    let value = usize::try_from(number).ok().and_then(|index| values.get(index));
    value.copied().ok_or_else(|| {
        invalid_option(format!("{property} cannot be {number}; use 0 to {}", values.len() - 1))
    })
}
