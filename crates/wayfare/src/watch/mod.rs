//! Finding which of many paths an edit has broken, without walking them all.

mod map;

use std::collections::BTreeMap;
use std::fmt;

pub use self::map::{Tile, WatchMap, WatchSupport};
use crate::DefaultMap;
use crate::error::Error;
use crate::query::Query;

/// Watches paths under keys of your choice, and says which of them the map's edits have broken.
///
/// It indexes each path by the small tiles of the map that it crosses. A [`poll`](Self::poll) finds what
/// has changed by comparing the pointers of the map's chunks, and walks only the legs that pass there.
///
/// ```
/// use wayfare::{Grid, PathWatcher, Query};
///
/// let mut grid: Grid = "....\n....".parse()?;
/// let mut watcher = PathWatcher::new(&grid);
/// for row in 0..2 {
///     let query = Query::new([0, row], [3, row]);
///     watcher.watch(&grid, row as u64, grid.path([0, row], [3, row])?.path().unwrap(), &query)?;
/// }
/// grid.set([2, 1], '#')?;
/// assert_eq!(watcher.poll(&grid), [(1, 2)]); // the path with key 1 breaks at its point 2
/// assert!(watcher.is_watched(0) && !watcher.is_watched(1));
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone)]
pub struct PathWatcher<M: WatchMap = DefaultMap> {
    /// On this version of the map, a path can be broken only in the legs that are suspects.
    map: M,
    paths: BTreeMap<u64, Path<M::Point>>,
    /// Each run of legs that passes a tile. The key is the tile, the path's key and the first leg, and
    /// the value is the last leg. A leg has the index of the point that it leads to.
    runs: BTreeMap<(Tile, u64, usize), usize>,
    /// The runs of legs that the next poll must walk, as the path's key and the first leg, with the last leg.
    suspects: BTreeMap<(u64, usize), usize>,
    /// The largest size and radius among the paths' units.
    largest: (u32, f64),
}

#[derive(Clone)]
struct Path<P> {
    points: Vec<P>,
    /// For each point, the index that the caller knows it by. Empty if that is its own.
    indexes: Vec<usize>,
    query: Query<P>,
    /// The points before this one no longer matter.
    reached: usize,
    /// The tile and the first leg of each of its runs.
    runs: Vec<(Tile, usize)>,
}

impl<M: WatchMap> PathWatcher<M> {
    /// A watcher with no paths.
    pub fn new(map: &M) -> Self {
        let (paths, runs, suspects, largest) = Default::default();
        Self { map: map.clone(), paths, runs, suspects, largest }
    }

    /// Watches a path, in place of any that its key has. The query describes the unit: its moves,
    /// size or radius, costs and overlay. The overlay must not change while the path is watched.
    ///
    /// The path may be an answer's cells or corners, or its waypoints if the query has `smooth`. It is
    /// walked once here. If it is broken already, as one from an older snapshot may be, the next poll says so.
    pub fn watch(
        &mut self,
        map: &M,
        key: u64,
        path: &[M::Point],
        query: &Query<M::Point>,
    ) -> Result<(), Error> {
        self.watch_as(map, key, (path.to_vec(), Vec::new()), query)
    }

    /// Like `watch`, for points that stand for another path. Each has the index of a point of that.
    pub(crate) fn watch_as(
        &mut self,
        map: &M,
        key: u64,
        (points, indexes): (Vec<M::Point>, Vec<usize>),
        query: &Query<M::Point>,
    ) -> Result<(), Error> {
        query.check()?;
        query.check_support(M::KIND)?;
        let broken = map.find_break(&points, query)?;
        self.forget(key);
        self.follow(map);
        self.suspects.extend(broken.map(|first| ((key, first), points.len() - 1)));
        let (size, radius) = if self.paths.is_empty() { (0, 0.0) } else { self.largest };
        self.largest = (size.max(query.options.size), radius.max(query.options.radius));
        self.insert(
            key,
            Path { points, indexes, query: query.clone(), reached: 0, runs: Vec::new() },
        );
        Ok(())
    }

    /// Says that a key's unit has reached the point at this index, so that the path before that point
    /// no longer matters. Indexes still count from the path's first point.
    pub fn reached(&mut self, key: u64, index: usize) {
        let Some(path) = self.paths.get_mut(&key) else { return };
        let passed = match path.indexes.is_empty() {
            true => path.points.len().min(index.saturating_add(1)),
            false => path.indexes.partition_point(|&known| known <= index),
        };
        path.reached = path.reached.max(passed.saturating_sub(1));
    }

    /// Stops watching a key's path.
    pub fn forget(&mut self, key: u64) {
        let Some(path) = self.paths.remove(&key) else { return };
        path.runs.into_iter().for_each(|(tile, first)| _ = self.runs.remove(&(tile, key, first)));
        while let Some((&run, _)) = self.suspects.range((key, 0)..=(key, usize::MAX)).next() {
            self.suspects.remove(&run);
        }
    }

    /// The paths that are broken on this version of the map, in order of key, each with the index of
    /// its first point that cannot be reached from the one before. They are no longer watched.
    ///
    /// A path that has only become costlier is not broken.
    pub fn poll(&mut self, map: &M) -> Vec<(u64, usize)> {
        self.follow(map);
        let (mut broken, mut walked) = (Vec::new(), None);
        while let Some(((key, first), last)) = self.suspects.pop_first() {
            let path = &self.paths[&key];
            let walked_to = walked.filter(|&(other, _)| other == key).map_or(0, |(_, last)| last);
            let first = first.saturating_sub(1).max(path.reached).max(walked_to);
            let Some(points) = path.points.get(first..=last) else { continue };
            walked = Some((key, last));
            // The query was valid when the path was watched, so only its overlay can fail now.
            if let Some(at) = map.find_break(points, &path.query).unwrap_or(Some(0)) {
                broken.push((key, path.indexes.get(first + at).copied().unwrap_or(first + at)));
                self.forget(key);
            }
        }
        broken
    }

    /// Whether a key has a path that is watched.
    pub fn is_watched(&self, key: u64) -> bool {
        self.paths.contains_key(&key)
    }

    /// The number of paths that are watched.
    pub fn watched(&self) -> usize {
        self.paths.len()
    }

    fn insert(&mut self, key: u64, mut path: Path<M::Point>) {
        let mut runs: Vec<(Tile, usize, usize)> = Vec::new();
        for (leg, &to) in path.points.iter().enumerate() {
            let from = path.points[leg.saturating_sub(1)];
            self.map.list_tiles([from, to], &path.query, |tile| match runs.last_mut() {
                Some((known, _, last)) if *known == tile && *last + 1 >= leg => *last = leg,
                _ => runs.push((tile, leg, leg)),
            });
        }
        self.runs.extend(runs.iter().map(|&(tile, first, last)| ((tile, key, first), last)));
        path.runs = runs.into_iter().map(|(tile, first, _)| (tile, first)).collect();
        self.paths.insert(key, path);
    }

    /// Turns to another version of the map, and suspects the legs that pass what has changed.
    fn follow(&mut self, map: &M) {
        let (old, mut rows) = (std::mem::replace(&mut self.map, map.clone()), Vec::new());
        let is_comparable = self.paths.is_empty()
            || map.list_changes(&old, self.largest, |[first, last]| {
                for z in first[0]..=last[0] {
                    rows.extend((first[1]..=last[1]).map(|y| ([z, y, first[2]], last[2])));
                }
            });
        if !is_comparable {
            self.runs.clear();
            for (key, path) in std::mem::take(&mut self.paths) {
                self.suspects.insert((key, 0), path.points.len().saturating_sub(1));
                self.insert(key, path);
            }
            return;
        }
        rows.sort_unstable();
        rows.dedup_by(|(next, end), (row, last)| {
            let overlaps = next[..2] == row[..2] && next[2] <= *last;
            *last = if overlaps { *end.max(last) } else { *last };
            overlaps
        });
        for (first @ [z, y, _], last) in rows {
            let runs = self.runs.range((first, 0, 0)..=([z, y, last], u64::MAX, usize::MAX));
            for (&(_, key, first), &last) in runs {
                let known = self.suspects.entry((key, first)).or_default();
                *known = last.max(*known);
            }
        }
    }
}

impl<M: WatchMap> fmt::Debug for PathWatcher<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PathWatcher({} paths)", self.watched())
    }
}
