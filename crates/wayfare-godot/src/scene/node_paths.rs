//! A property that the inspector shows as an array of node paths, and that also takes an untyped array.

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

#[derive(Clone, Default)]
pub struct NodePaths(pub Array<NodePath>);

impl GodotConvert for NodePaths {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<NodePath>::godot_shape()
    }
}

impl ToGodot for NodePaths {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone().upcast_any_array()
    }
}

impl FromGodot for NodePaths {
    fn try_from_godot(paths: AnyArray) -> Result<Self, ConvertError> {
        paths.iter_shared().map(|path| path.try_to_relaxed()).collect::<Result<_, _>>().map(Self)
    }
}

impl SimpleVar for NodePaths {}

impl Export for NodePaths {}
