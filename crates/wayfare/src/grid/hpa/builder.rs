//! Building and repairing the levels of HPA*, one cluster at a time.
//!
//! Empty clusters are right for a map of walls only, so a build is a repair of every cell.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::base_level::{BASE_SHIFT, CostWindow, build_base_cluster};
use super::cluster::{Cluster, LocalCell};
use super::levels::{Levels, MAX_TOP, Position, side_shift};
use super::upper_level::{Border, ChildGraph, Children, FAN, FAN_SHIFT, choose_entrances};
use crate::grid::moves::MoveSet;
use crate::grid::storage::{CellChanges, CellStorage, Rectangle, shift};
use crate::util::slice::{Slice, Unfinished};
use crate::util::table_cache::Builder;

#[derive(Clone)]
pub struct LevelBuilder {
    changes: CellChanges,
    levels: Arc<Levels>,
    /// By level.
    pending: Vec<Pending>,
    /// The number of base clusters that this build has handled.
    done: usize,
    base_memo: Memo<Box<CostWindow>, Cluster>,
    border_memo: Memo<Addresses, Border>,
    upper_memo: Memo<(Addresses, Vec<LocalCell>), Cluster>,
}

#[derive(Clone, Default)]
struct Pending {
    /// The clusters whose cells or children have changed.
    outdated: BTreeSet<Position>,
    /// Above the base: the clusters whose entrances may have changed, and whether their children have.
    touched: BTreeMap<Position, bool>,
}

/// Where a cluster's children are in memory. They stay there while the levels above them are built.
type Addresses = [usize; FAN * FAN];

fn addresses(children: Children) -> Addresses {
    children.map(|child| child.map_or(0, |child| Arc::as_ptr(child).addr()))
}

/// Recent results, so that equal clusters are built once and shared.
#[derive(Clone)]
struct Memo<K, T>(FxHashMap<K, Arc<T>>);

impl<K: Hash + Eq, T> Memo<K, T> {
    /// It never grows, because rehashing could not be split between frames.
    fn new(clusters: usize) -> Self {
        let capacity = (clusters / 32).clamp(1, 14_000);
        Self(FxHashMap::with_capacity_and_hasher(capacity, Default::default()))
    }

    fn get(&mut self, key: K, make: impl FnOnce(&K) -> T) -> Arc<T> {
        if self.0.len() == self.0.capacity() {
            self.0.clear();
        }
        Arc::clone(self.0.entry(key).or_insert_with_key(|key| Arc::new(make(key))))
    }
}

impl LevelBuilder {
    fn with_top(storage: &CellStorage, move_set: MoveSet, max_top: usize) -> Self {
        let (levels, clusters) =
            (Levels::empty(storage, move_set, max_top), storage.area() >> (2 * BASE_SHIFT));
        Self {
            changes: CellChanges::new(storage.clone().into()),
            pending: vec![Pending::default(); levels.len()],
            levels: levels.into(),
            done: 0,
            base_memo: Memo::new(clusters),
            border_memo: Memo::new(clusters / 4),
            upper_memo: Memo::new(clusters / 4),
        }
    }

    /// Returns the work that it took.
    fn build_base(&mut self, position: Position) -> u64 {
        let (storage, origin) = (&self.changes.cells, position.map(|at| at << BASE_SHIFT));
        let mut work = 40;
        let cluster = self.base_memo.get(CostWindow::read(storage, origin).into(), |window| {
            let cluster = build_base_cluster(storage, self.levels.move_set, origin, window);
            work += 100 + 48 * cluster.entrances.len() as u64;
            cluster
        });
        self.set_cluster(0, position, cluster);
        work
    }

    fn build_border(&mut self, level: usize, position: Position) -> u64 {
        let (children, mut work) = (self.levels.children(level, position), 20);
        let border = self.border_memo.get(addresses(children), |_| {
            work += edge_count(children) / 4;
            ChildGraph::new(children, 1 << side_shift(level)).border()
        });
        let touched = &mut self.pending[level].touched;
        touched.insert(position, true);
        if Arc::make_mut(&mut self.levels).set_border(level, position, border) {
            around(position).into_iter().for_each(|other| _ = touched.entry(other).or_default());
        }
        work
    }

    fn build_upper(&mut self, level: usize, position: Position, has_new_children: bool) -> u64 {
        let (levels, side, mut work) = (&self.levels, 1 << side_shift(level), 60);
        let Some(border) = levels.border(level, position) else { return 1 };
        let neighbours = around(position).map(|other| levels.border(level, other));
        let entrances = choose_entrances(border, neighbours, side);
        let old = levels.cluster(level, position.map(|at| at << side_shift(level)));
        if has_new_children || old.is_none_or(|(old, _)| *old.entrances != entrances) {
            let children = levels.children(level, position);
            let cluster =
                self.upper_memo.get((addresses(children), entrances), |(_, entrances)| {
                    work += edge_count(children);
                    ChildGraph::new(children, side).build(entrances.clone())
                });
            self.set_cluster(level, position, cluster);
        }
        work
    }

    fn set_cluster(&mut self, level: usize, position: Position, cluster: Arc<Cluster>) {
        if Arc::make_mut(&mut self.levels).set_cluster(level, position, cluster)
            && let Some(above) = self.pending.get_mut(level + 1)
        {
            above.outdated.insert(position.map(|at| at >> FAN_SHIFT));
        }
    }
}

fn around(position: Position) -> [Position; 4] {
    [0, 2, 4, 6].map(|heading| shift(position, heading, 1))
}

fn edge_count(children: Children) -> u64 {
    children.into_iter().flatten().map(|child| child.entrances.len().pow(2) as u64).sum()
}

impl Builder for LevelBuilder {
    type Key = MoveSet;
    type Source = CellStorage;
    type Table = Arc<Levels>;

    fn new(&move_set: &MoveSet, storage: &CellStorage) -> Self {
        Self::with_top(storage, move_set, MAX_TOP)
    }

    fn follow(&mut self, storage: &CellStorage) {
        self.changes.follow(storage.clone().into());
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn resume(&mut self, slice: &mut Slice) -> Result<Arc<Levels>, Unfinished> {
        self.changes.scan(slice, |_, Rectangle { first, last }| {
            // A cell on a border is also in the clusters to its west and north.
            let [first, last] =
                [first.map(|at| (at - 1).max(0)), last].map(|cell| cell.map(|at| at >> BASE_SHIFT));
            self.pending[0].outdated.extend(Rectangle { first, last }.cells());
        })?;
        while let Some(&position) = self.pending[0].outdated.first() {
            slice.check()?;
            let total = self.done + self.pending[0].outdated.len();
            slice.monitor.part(0.0, 0.7).count(self.done, total)?;
            self.pending[0].outdated.pop_first();
            self.done += 1;
            slice.charge(self.build_base(position));
        }
        for level in 1..self.pending.len() {
            while let Some(&position) = self.pending[level].outdated.first() {
                slice.check()?;
                self.pending[level].outdated.pop_first();
                slice.charge(self.build_border(level, position));
            }
            while let Some((&position, &is_new)) = self.pending[level].touched.first_key_value() {
                slice.check()?;
                self.pending[level].touched.pop_first();
                slice.charge(self.build_upper(level, position, is_new));
            }
        }
        (self.base_memo, self.border_memo, self.upper_memo) =
            (Memo::new(1), Memo::new(1), Memo::new(1));
        self.done = 0;
        slice.monitor.report(1.0)?;
        Ok(Arc::clone(&self.levels))
    }
}

#[cfg(test)]
mod tests {
    use wayfare_testkit::{Board, close, for_seeds, pick};

    use super::*;
    use crate::grid::hpa::{HpaQuery, HpaSearch};
    use crate::search::Run;
    use crate::{Algorithm, Answer, Grid, Monitor, Query};

    fn finish(builder: &mut LevelBuilder, work: u64) -> Arc<Levels> {
        loop {
            if let Ok(levels) = builder.resume(&mut Slice::new(work, Monitor::new())) {
                return levels;
            }
        }
    }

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
            let mut builder = LevelBuilder::with_top(grid.storage(), move_set, 1);
            let mut levels = finish(&mut builder, 500);
            for _ in 0..25 {
                let at =
                    board.random_cell(rng).map(|at| pick(rng, &[at, at / 16 * 16, at / 64 * 64]));
                let size = [width - at[0] as usize, height - at[1] as usize]
                    .map(|room| room.min(pick(rng, &[1, 1, 60])));
                let cost = pick(rng, &[f64::INFINITY, f64::INFINITY, 1.0]);
                board.fill(at, size, cost);
                grid.fill(at, size, cost).unwrap();
                builder.follow(grid.storage());
                levels = finish(&mut builder, pick(rng, &[1, 500]));
            }
            assert!(
                levels
                    == finish(&mut LevelBuilder::with_top(grid.storage(), move_set, 1), u64::MAX)
            );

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
                search.begin(grid.storage(), Arc::clone(&levels), &hpa);
                let run = Run {
                    budget: &query.budget,
                    slice: u64::MAX,
                    tracer: None,
                    answer: Some(&mut answer),
                    so_far: false,
                };
                search.advance(grid.storage(), &hpa, run).unwrap();
                assert_eq!((answer.path[0], answer.path.last()), (from, Some(&to)));
                assert!(close(board.walk(rule, &answer.path), answer.cost().unwrap()));
            }
        });
    }
}
