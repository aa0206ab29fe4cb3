//! The clusters of a whole grid, and their repair.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::base_level::{BASE_SHIFT, CostWindow, build_base_cluster};
use super::cluster::Cluster;
use super::upper_level::{Border, ChildGraph, Children, FAN, FAN_SHIFT, choose_entrances};
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::MoveSet;
use crate::grid::storage::{CellStorage, Rectangle, shift};
use crate::util::monitor::Monitor;

/// Levels are added until the top one has no more clusters than this. Each level makes long queries
/// faster, but edits slower and paths longer.
pub const MAX_TOP: usize = 2048;
/// The most clusters that a build memoizes, so that equal ones are built once and shared.
const MAX_MEMO: usize = 1 << 14;

/// A cluster's column and row.
type Position = [i32; 2];

/// An edit copies only the rows that it touches.
#[derive(Clone, PartialEq)]
struct Table<T>(Vec<Arc<[Arc<T>]>>);

impl<T: Default + PartialEq> Table<T> {
    fn new([columns, rows]: [i32; 2]) -> Self {
        Self(vec![vec![Arc::default(); columns as usize].into(); rows as usize])
    }

    #[inline(always)]
    fn get(&self, [column, row]: Position) -> Option<&Arc<T>> {
        self.0.get(row as usize)?.get(column as usize)
    }

    /// Returns true if the value changed.
    fn set(&mut self, position @ [column, row]: Position, new: Arc<T>) -> bool {
        let is_new = self.get(position) != Some(&new);
        if is_new {
            Arc::make_mut(&mut self.0[row as usize])[column as usize] = new;
        }
        is_new
    }
}

#[derive(Clone, PartialEq)]
struct Level {
    size: [i32; 2],
    clusters: Table<Cluster>,
    /// Empty on the base level.
    borders: Table<Border>,
}

/// The clusters depend on the cells alone, so repaired levels equal rebuilt ones.
#[derive(Clone, PartialEq)]
pub struct Levels {
    pub move_set: MoveSet,
    /// From the base level up.
    levels: Vec<Level>,
}

/// The clusters of a level are `1 << side_shift(level)` cells wide.
#[inline(always)]
pub fn side_shift(level: usize) -> u32 {
    BASE_SHIFT + FAN_SHIFT * level as u32
}

fn memoized<K: Hash + Eq, T>(
    memo: &mut FxHashMap<K, Arc<T>>,
    key: K,
    make: impl FnOnce(&K) -> T,
) -> Arc<T> {
    if memo.len() == MAX_MEMO {
        memo.clear();
    }
    Arc::clone(memo.entry(key).or_insert_with_key(|key| Arc::new(make(key))))
}

fn sorted_unique(positions: impl Iterator<Item = Position>) -> Vec<Position> {
    let mut positions: Vec<_> = positions.collect();
    positions.sort_unstable_by_key(|&[column, row]| (row, column));
    positions.dedup();
    positions
}

impl Levels {
    pub fn new(
        storage: &CellStorage,
        move_set: MoveSet,
        max_top: usize,
        monitor: Monitor,
    ) -> Result<Self, Error> {
        let mut levels: Vec<Level> = Vec::new();
        while levels.last().is_none_or(|top| (top.size[0] * top.size[1]) as usize > max_top) {
            let size = [storage.width, storage.height]
                .map(|side| ((side - 1) >> side_shift(levels.len())) + 1);
            let borders = Table::new(if levels.is_empty() { [0, 0] } else { size });
            levels.push(Level { size, clusters: Table::new(size), borders });
        }
        // The empty clusters are right for a map of walls only, so a build is a repair.
        let mut all = Self { move_set, levels };
        all.rebuild(storage, [Rectangle::whole(storage)].into_iter(), monitor);
        monitor.report(1.0).map(|()| all)
    }

    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// The cluster that holds a cell and its east and south neighbours, with its top-left cell.
    #[inline(always)]
    pub fn cluster(&self, level: usize, cell: Cell) -> Option<(&Cluster, Cell)> {
        let position = cell.map(|at| at >> side_shift(level));
        let origin = position.map(|at| at << side_shift(level));
        Some((self.levels[level].clusters.get(position)?, origin))
    }

    /// Updates the clusters after changes to the cells of these rectangles.
    pub fn repair(&mut self, storage: &CellStorage, changed: impl Iterator<Item = Rectangle>) {
        self.rebuild(storage, changed, Monitor::new());
    }

    /// If the job is cancelled, the remaining clusters are skipped and the levels must be dropped.
    fn rebuild(
        &mut self,
        storage: &CellStorage,
        changed: impl Iterator<Item = Rectangle>,
        monitor: Monitor,
    ) {
        // A cell on a border is also in the clusters to its west and north.
        let touched = changed.flat_map(|Rectangle { first, last }| {
            let [columns, rows] = [0, 1]
                .map(|axis| (first[axis] - 1).max(0) >> BASE_SHIFT..=last[axis] >> BASE_SHIFT);
            rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
        });
        let (mut changed, mut memo) = (sorted_unique(touched), FxHashMap::default());
        let (total, mut done) = (changed.len(), 0);
        changed.retain(|&position| {
            done += 1;
            if monitor.part(0.0, 0.7).count(done, total).and(monitor.check()).is_err() {
                return false;
            }
            let origin = position.map(|at| at << BASE_SHIFT);
            let build =
                |window: &CostWindow| build_base_cluster(storage, self.move_set, origin, window);
            let cluster = memoized(&mut memo, CostWindow::read(storage, origin), build);
            self.levels[0].clusters.set(position, cluster)
        });
        for level in 1..self.levels.len() {
            let (below, above) = self.levels.split_at_mut(level);
            let parents =
                sorted_unique(changed.iter().map(|position| position.map(|at| at >> FAN_SHIFT)));
            changed = above[0].repair(&below[level - 1], 1 << side_shift(level), &parents, monitor);
        }
    }
}

impl Level {
    fn children(&self, parent: Position) -> Children<'_> {
        let [left, top] = parent.map(|at| at * FAN as i32);
        let child = |nth: usize| [left + (nth % FAN) as i32, top + (nth / FAN) as i32];
        std::array::from_fn(|nth| self.clusters.get(child(nth)))
    }

    /// Updates the `outdated` clusters, whose children have changed. They must be sorted. Returns
    /// the clusters that changed.
    fn repair(
        &mut self,
        below: &Self,
        side: u16,
        outdated: &[Position],
        monitor: Monitor,
    ) -> Vec<Position> {
        let identity = |children: Children| children.map(|child| child.map(Arc::as_ptr));
        let around = |position: Position| [0, 2, 4, 6].map(|heading| shift(position, heading, 1));
        let (mut borders, mut clusters) = (FxHashMap::default(), FxHashMap::default());
        let mut touched = outdated.to_vec();
        for &position in outdated.iter().take_while(|_| monitor.check().is_ok()) {
            let children = below.children(position);
            let build = |_: &_| ChildGraph::new(children, side).border();
            if self.borders.set(position, memoized(&mut borders, identity(children), build)) {
                touched.extend(around(position));
            }
        }
        let mut changed = sorted_unique(touched.into_iter());
        changed.retain(|&position @ [column, row]| {
            let (Some(border), Some(old)) =
                (self.borders.get(position), self.clusters.get(position))
            else {
                return false;
            };
            if monitor.check().is_err() {
                return false;
            }
            let neighbours =
                around(position).map(|position| self.borders.get(position).map(|border| &**border));
            let entrances = choose_entrances(border, neighbours, side);
            let is_outdated =
                || outdated.binary_search_by_key(&(row, column), |&[x, y]| (y, x)).is_ok();
            if *old.entrances == entrances && !is_outdated() {
                return false;
            }
            let children = below.children(position);
            let new = memoized(&mut clusters, (identity(children), entrances), |(_, entrances)| {
                ChildGraph::new(children, side).build(entrances.clone())
            });
            self.clusters.set(position, new)
        });
        changed
    }
}

#[cfg(test)]
mod tests {
    use wayfare_testkit::{Board, close, for_seeds, pick};

    use super::*;
    use crate::grid::hpa::{HpaQuery, HpaSearch};
    use crate::search::Run;
    use crate::{Algorithm, Answer, Grid, Query};

    /// With a single cluster at the top, so that small maps have up to three levels.
    #[test]
    fn repaired_levels_equal_rebuilt_ones_and_lose_no_path() {
        for_seeds(40, |rng| {
            let [width, height] = [(); 2].map(|()| pick(rng, &[16, 17, 65, 130, 200]));
            let (grounds, rule) = (
                pick(rng, &[&[1.0][..], &[1.0, 2.5, 9.0]]),
                pick(rng, &wayfare_testkit::Rule::all(2f64.sqrt())),
            );
            let mut board = Board::random(rng, width, height, grounds);
            let mut grid = Grid::from_costs(width, height, |cell| board.cost(cell)).unwrap();
            let (moves, corners) = rule.names();
            let query = |from, to| {
                Query::new(from, to)
                    .algorithm(Algorithm::Hpa)
                    .moves(moves.parse().unwrap())
                    .corners(corners.parse().unwrap())
            };
            let move_set = MoveSet::of(&query([0, 0], [0, 0]).options);
            let mut levels = Levels::new(grid.storage(), move_set, 1, Monitor::new()).unwrap();
            for _ in 0..25 {
                let at =
                    board.random_cell(rng).map(|at| pick(rng, &[at, at / 16 * 16, at / 64 * 64]));
                let size = [width - at[0] as usize, height - at[1] as usize]
                    .map(|room| room.min(pick(rng, &[1, 1, 60])));
                let cost = pick(rng, &[f64::INFINITY, f64::INFINITY, 1.0]);
                board.fill(at, size, cost);
                grid.fill(at, size, cost).unwrap();
                let last = [0, 1].map(|axis| at[axis] + size[axis] as i32 - 1);
                levels.repair(grid.storage(), [Rectangle { first: at, last }].into_iter());
            }
            assert!(levels == Levels::new(grid.storage(), move_set, 1, Monitor::new()).unwrap());

            let from = board.random_cell(rng);
            let cheapest = board.distances(rule, from);
            for to in (0..20)
                .map(|_| board.random_cell(rng))
                .filter(|&to| cheapest[board.index(to)].is_finite())
            {
                let (query, mut search, mut answer) =
                    (query(from, to), HpaSearch::default(), Answer::blank());
                let hpa =
                    HpaQuery::new(grid.storage(), move_set, [from, to], 1.0, query.options.points)
                        .unwrap();
                search.begin(grid.storage(), &levels, &hpa);
                let run = Run {
                    budget: &query.budget,
                    slice: u64::MAX,
                    tracer: None,
                    answer: Some(&mut answer),
                    so_far: false,
                };
                search.advance(grid.storage(), &levels, &hpa, run).unwrap();
                assert_eq!((answer.path[0], answer.path.last()), (from, Some(&to)));
                assert!(close(board.walk(rule, &answer.path), answer.cost().unwrap()));
            }
        });
    }
}
