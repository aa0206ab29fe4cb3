//! What a watcher of paths needs to know of a map.

use crate::error::Error;
use crate::query::Query;
use crate::run::searcher::Map;

/// The coordinates of a small part of a map. The last one changes fastest, and unused ones are 0.
pub type Tile = [i32; 3];

/// A map whose paths a [`PathWatcher`](crate::PathWatcher) can watch: a [`Grid`](crate::Grid),
/// [`Voxels`](crate::Voxels), a [`Graph`](crate::Graph) or a [`NavMesh`](crate::NavMesh).
pub trait WatchMap: Map<Point: Copy> + WatchSupport<Self::Point> + Clone {}

/// What each kind of map does for a watcher. It cannot be named outside this crate.
pub trait WatchSupport<P> {
    /// The index of the first point that cannot be reached from the one before it. It builds no
    /// table of the whole map.
    fn find_break(&self, path: &[P], query: &Query<P>) -> Result<Option<usize>, Error>;

    /// Lists the tiles along a leg in order, whether it is walked or is a link. A tile may repeat.
    /// A leg with an end off the map may have none.
    fn list_tiles(&self, leg: [P; 2], query: &Query<P>, each: impl FnMut(Tile));

    /// Lists boxes of tiles, by their first and last. A leg that was legal on `old`, for a unit of up
    /// to this size and radius, is still legal unless one of its tiles is in a box. Returns false
    /// if the two maps have different tiles.
    fn list_changes(&self, old: &Self, unit: (u32, f64), each: impl FnMut([Tile; 2])) -> bool;
}
