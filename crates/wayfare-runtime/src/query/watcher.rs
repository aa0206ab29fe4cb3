//! Watching paths on any map, in the points and names that their user gave.

use wayfare::{Graph, Grid, Moves, NavMesh, PathWatcher, Query, Voxels};
use wayfare_formats::{GridMap, Map};

use crate::points::point::read_all;
use crate::points::typed_map::TypedMap;
use crate::{Error, Options, Point};

/// A [`PathWatcher`] for one kind of map.
#[derive(Debug)]
pub enum Watcher {
    Grid(PathWatcher<Grid>),
    Voxels(PathWatcher<Voxels>),
    Graph(PathWatcher<Graph>),
    Mesh(PathWatcher<NavMesh<3>>),
}

/// Runs the same code on whichever kind a watcher is, and with a map on what that holds too.
macro_rules! with_watcher {
    ($any:expr, $watcher:ident => $work:expr) => {
        match $any {
            Watcher::Grid($watcher) => $work,
            Watcher::Voxels($watcher) => $work,
            Watcher::Graph($watcher) => $work,
            Watcher::Mesh($watcher) => $work,
        }
    };
    ($any:expr, $map:expr, ($watcher:ident, $kind:ident) => $work:expr) => {
        match ($any, $map) {
            (Watcher::Grid($watcher), Map::Grid($kind)) => $work,
            (Watcher::Voxels($watcher), Map::Voxels($kind)) => $work,
            (Watcher::Graph($watcher), Map::Graph($kind)) => $work,
            (Watcher::Mesh($watcher), Map::Mesh($kind)) => $work,
            _ => unreachable!("no edit changes the kind of a map"),
        }
    };
}

impl Watcher {
    pub fn new(map: &Map) -> Self {
        match map {
            Map::Grid(map) => Self::Grid(PathWatcher::new(&map.grid)),
            Map::Voxels(map) => Self::Voxels(PathWatcher::new(&map.voxels)),
            Map::Graph(map) => Self::Graph(PathWatcher::new(&map.graph)),
            Map::Mesh(map) => Self::Mesh(PathWatcher::new(&map.mesh)),
        }
    }

    /// Takes the points as a reply lists them. An empty path leaves nothing to watch under its key.
    pub fn watch(
        &mut self,
        map: &Map,
        key: u64,
        path: &[Point],
        options: &Options,
    ) -> Result<(), Error> {
        let resolved = options.on(map)?;
        if path.is_empty() {
            self.forget(key);
            return Ok(());
        } else if let (Self::Grid(watcher), Map::Grid(kind), Moves::Any) =
            (&mut *self, map, options.moves_on(map))
        {
            let polyline = read_all(path, |point| position(point, kind))?;
            let from = polyline[0].map(|at| at.round() as i32);
            let query = resolved.apply(Query::new(from, from));
            return Ok(watcher.watch_polyline(&kind.grid, key, &polyline, &query)?);
        }
        with_watcher!(self, map, (watcher, kind) => {
            let path = read_all(path, |point| kind.point(point))?;
            Ok(watcher.watch(kind.engine(), key, &path, &resolved.apply(Query::new(path[0], path[0])))?)
        })
    }

    pub fn reached(&mut self, key: u64, index: usize) {
        with_watcher!(self, watcher => watcher.reached(key, index));
    }

    pub fn forget(&mut self, key: u64) {
        with_watcher!(self, watcher => watcher.forget(key));
    }

    pub fn poll(&mut self, map: &Map) -> Vec<(u64, usize)> {
        with_watcher!(self, map, (watcher, kind) => watcher.poll(kind.engine()))
    }

    pub fn is_watched(&self, key: u64) -> bool {
        with_watcher!(self, watcher => watcher.is_watched(key))
    }
}

/// A point of an any-angle path, where whole numbers are the centres of cells.
fn position(point: &Point, map: &GridMap) -> Result<[f64; 2], Error> {
    let numbers =
        point.decimals("a point of an any-angle path is two numbers, such as [3.5, 0.5]")?;
    map.axes.position(numbers).ok_or_else(|| {
        Error::bad_input("an any-angle path over staggered diamonds cannot be watched where it bends between tiles; use smooth in place of moves any")
    })
}
