//! What grids and voxels share: moves, links, goals and straight lines, in 2 or 3 dimensions.

mod aims;
mod breach;
mod explain;
mod frame;
mod gait;
mod gauge;
mod goals;
mod line;
mod links;
mod mover;
mod pages;
mod pockets;
mod site;
mod tighten;
mod tree;
mod trip;
mod units;

pub use aims::Aims;
pub use explain::{AnyMover, Sites, Soil};
pub use frame::{Follower, Frame};
pub use gait::Gait;
pub use gauge::Gauge;
pub use goals::{Anywhere, Goals, Reach};
pub use links::{Links, Passage, check_link_cost};
pub use mover::{Lattice, Mover, WithLinks};
pub use pages::Pages;
pub use site::{
    OFFSETS, axes_of, check_bounds, each_in, heading_of, is_inside, minus, place_of, plus,
};
pub use trip::Trip;
pub use units::{SQRT_3, Spread, TOO_DEAR, Units};
