//! What a script's override returns.

use godot::meta::GodotType;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

/// A script that declares no types may return an integer for a float, or nothing at all. As in Godot,
/// the first is converted, and the second counts as 0 or false.
#[derive(Debug)]
pub struct Returned<T>(pub T);

impl<T: GodotType> GodotConvert for Returned<T> {
    type Via = T;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<T: GodotType + Copy> ToGodot for Returned<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> T {
        self.0
    }
}

impl<T: GodotType + FromGodot + Default> FromGodot for Returned<T> {
    fn try_from_godot(value: T) -> Result<Self, ConvertError> {
        Ok(Self(value))
    }

    fn try_from_variant(value: &Variant) -> Result<Self, ConvertError> {
        Ok(Self(value.try_to_relaxed().unwrap_or_default()))
    }
}
