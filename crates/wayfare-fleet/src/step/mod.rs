//! Chooses one move for every agent, with no collision.

mod guidance;
mod pibt;
mod preference;

pub use self::guidance::{Guidance, tune};
pub use self::pibt::{Chooser, Pibt, Step};
pub use self::preference::Preference;
