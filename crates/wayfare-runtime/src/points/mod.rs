//! Points as users write them, and as each kind of map holds them.

pub mod list;
pub mod map_point;
pub mod point;
pub mod typed_map;
