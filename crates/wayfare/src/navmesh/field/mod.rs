//! Ranges and flow fields: the cost between some origins and every point of a mesh.
//!
//! `sweep` spreads fronts from the origins, `envelope` keeps the cheapest on each portal, and `costs` holds
//! those that entered each polygon, for `way` and `outlines` to read.
//!
//! One rule makes every cost achievable: on its window, a front never costs
//! less than the earlier fronts of the polygon that it came from. So a unit that walks to the window finds a
//! cost there that is lower by what it has paid.

mod costs;
mod envelope;
mod flow;
mod outlines;
mod range;
mod sweep;
mod way;

pub use flow::{FlowStep, MeshFlowField};
pub use range::MeshRange;
