//! Cutting obstacles and paint into a mesh. An edit is planned in full and then applied, so a failed
//! edit changes nothing.

mod apply;
mod clip;
mod plan;
