//! What the bindings to other languages share: maps behind a lock, and points as three numbers.

mod answer;
mod bake;
mod build;
mod costmap;
mod crowd;
mod edit;
mod field;
mod files;
mod fleet;
mod live;
pub mod map;
mod navmesh;
mod poison;
mod reservations;
mod routing;
mod scheduler;
mod search;
mod searcher;
mod spatial;
mod streets;
mod watcher;

pub use self::answer::Answer;
pub use self::build::{GraphData, MeshData};
pub use self::costmap::Masks;
pub use self::crowd::{AgentInfo, AgentLink, Crowd};
pub use self::edit::LinkData;
pub use self::field::{Field, FlowField, Outlines, RangeOnMesh};
pub use self::files::reader_warnings;
pub use self::fleet::{Fleet, FleetAgent};
pub use self::map::{MapHandle, MapKind, Shape};
pub use self::navmesh::{CutData, Polygons};
pub use self::poison::unpoisoned;
pub use self::reservations::Reservations;
pub use self::routing::CostTable;
pub use self::scheduler::Scheduler;
pub use self::search::Search;
pub use self::searcher::Searcher;
pub use self::spatial::Ray;
pub use self::watcher::PathWatcher;
pub use crate::bake::triangles::Triangles;
pub use crate::edit::Ground;
pub use wayfare_formats::check_size;

use crate::query::request::RequestRef;
use crate::{Error, Options, Point, Request};

/// A point in the coordinates of the map's file, with zeros for those that it lacks. A node is its
/// number, from 0, and two zeros.
pub type Xyz = [f64; 3];

/// A query.
#[derive(Clone, Copy, Debug)]
pub struct PathQuery<'a> {
    /// The start.
    pub from: Xyz,
    /// The goals, of which the cheapest is wanted.
    pub to: &'a [Xyz],
    /// The options.
    pub options: &'a Options,
}

impl PathQuery<'_> {
    /// The same query as an owned request. It refuses a `trace`, which only a single whole search
    /// can write.
    pub fn request(&self) -> Result<Request, Error> {
        let options = self.options.untraced()?.clone();
        Ok(Request::new(Some(Point::plain(self.from)), goals(self.to)?, options))
    }

    /// Lends the query as a request, which allocates nothing if there is one goal.
    fn lend<T>(&self, work: impl FnOnce(RequestRef) -> Result<T, Error>) -> Result<T, Error> {
        let to: &[Point] = match *self.to {
            [goal] => &[Point::plain(goal)],
            _ => &goals(self.to)?,
        };
        work(RequestRef { from: Some(&Point::plain(self.from)), to, options: self.options })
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
