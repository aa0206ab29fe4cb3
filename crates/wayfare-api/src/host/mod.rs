//! What the bindings to other languages share: maps behind a lock, and points as three numbers.
//!
//! It changes along with them, and so is hidden and no part of the public API.

mod answer;
mod build;
mod edit;
mod field;
mod scheduler;
mod search;
mod searcher;
mod settings;
mod world;

pub use self::answer::Answer;
pub use self::build::{GraphData, MeshData};
pub use self::edit::Ground;
pub use self::field::{Field, FlowField};
pub use self::scheduler::Scheduler;
pub use self::search::Search;
pub use self::searcher::Searcher;
pub use self::settings::Settings;
pub use self::world::{MapKind, Shape, World};
use crate::{Error, Point, Request};

/// A point in the coordinates of the map's file, with zeros for those that it lacks. A node is its
/// number, from 0, and two zeros.
pub type Xyz = [f64; 3];

/// A query.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The start.
    pub from: Xyz,
    /// The goals, of which the cheapest is wanted.
    pub to: &'a [Xyz],
    /// The options.
    pub settings: &'a Settings,
}

impl Question<'_> {
    /// For any use but one whole search, which alone can be traced.
    pub fn request(&self) -> Result<Request, Error> {
        let options = self.settings.untraced()?.clone();
        Ok(Request::new(Some(Point::plain(self.from)), goals(self.to)?, options))
    }
}

fn points(numbers: &[Xyz]) -> Vec<Point> {
    numbers.iter().copied().map(Point::plain).collect()
}

fn goals(numbers: &[Xyz]) -> Result<Vec<Point>, Error> {
    match numbers {
        [] => Err(Error::bad_input("there is no goal; give one or more")),
        _ => Ok(points(numbers)),
    }
}
