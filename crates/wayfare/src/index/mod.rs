//! What `prepare` builds for any map: a contraction hierarchy with hub labels, and landmarks.

pub mod hierarchy;
pub mod landmarks;
pub mod prepare;
pub mod shortcuts;
