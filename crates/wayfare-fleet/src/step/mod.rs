//! Chooses one move for every agent, with no collision.

mod guidance;
mod headway;
mod pibt;
mod preference;

pub use self::guidance::{Guidance, Style};
pub use self::headway::Headway;
pub use self::pibt::{Chooser, Pibt, Step};
pub use self::preference::Preference;
