//! The clusters of a whole grid, and their repair.

use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::cluster::Cluster;
use super::floor::{self, Window};
use super::upper::{self, Children, FAN, Inside, Rim};
use crate::grid::Cell;
use crate::grid::indexes::Cover;
use crate::grid::layout::Layout;
use crate::grid::moves::shift;

/// Levels are added until the top one has no more clusters than this. Each speeds up long queries,
/// and slows edits and lengthens paths.
pub const MAX_TOP: usize = 2048;
/// The most that a build remembers, to share among the clusters that are alike.
const MEMORY: usize = 1 << 14;

/// A cluster's column and row.
type Place = [i32; 2];

/// An edit copies only the rows that it touches.
#[derive(Clone, PartialEq)]
struct Table<T>(Vec<Arc<[Arc<T>]>>);

impl<T: Default + PartialEq> Table<T> {
    fn new([columns, rows]: [i32; 2]) -> Self {
        Self(vec![vec![Arc::default(); columns as usize].into(); rows as usize])
    }

    #[inline(always)]
    fn get(&self, [column, row]: Place) -> Option<&Arc<T>> {
        self.0.get(row as usize)?.get(column as usize)
    }

    /// Says whether that changed anything.
    fn set(&mut self, place @ [column, row]: Place, new: Arc<T>) -> bool {
        let is_new = self.get(place) != Some(&new);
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
    /// Empty on the floor.
    rims: Table<Rim>,
}

/// They depend on the cells alone, so repaired ones equal rebuilt ones.
#[derive(Clone, PartialEq)]
pub struct Levels {
    pub cover: Cover,
    /// From the floor up.
    levels: Vec<Level>,
}

/// A level's clusters are this power of two wide.
#[inline(always)]
pub fn shift_of(level: usize) -> u32 {
    floor::SHIFT + upper::SHIFT * level as u32
}

fn remembered<K: Hash + Eq, T>(
    memory: &mut FxHashMap<K, Arc<T>>,
    key: K,
    make: impl FnOnce(&K) -> T,
) -> Arc<T> {
    if memory.len() == MEMORY {
        memory.clear();
    }
    Arc::clone(memory.entry(key).or_insert_with_key(|key| Arc::new(make(key))))
}

fn in_order(places: impl Iterator<Item = Place>) -> Vec<Place> {
    let mut places: Vec<_> = places.collect();
    places.sort_unstable_by_key(|&[column, row]| (row, column));
    places.dedup();
    places
}

impl Levels {
    pub fn new(layout: &Layout, cover: Cover, max_top: usize) -> Self {
        let mut levels: Vec<Level> = Vec::new();
        while levels.last().is_none_or(|top| (top.size[0] * top.size[1]) as usize > max_top) {
            let size = [layout.width, layout.height]
                .map(|side| ((side - 1) >> shift_of(levels.len())) + 1);
            let rims = Table::new(if levels.is_empty() { [0, 0] } else { size });
            levels.push(Level { size, clusters: Table::new(size), rims });
        }
        // Blank clusters are those of a map that is all walls.
        let mut all = Self { cover, levels };
        all.repair(layout, [[0..layout.width, 0..layout.height]].into_iter());
        all
    }

    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// The cluster that holds a cell and those to its east and south, and its top-left cell.
    #[inline(always)]
    pub fn cluster(&self, level: usize, cell: Cell) -> Option<(&Cluster, Cell)> {
        let place = cell.map(|at| at >> shift_of(level));
        Some((self.levels[level].clusters.get(place)?, place.map(|at| at << shift_of(level))))
    }

    /// Catches up with changes to the cells of these rectangles.
    pub fn repair(&mut self, layout: &Layout, changed: impl Iterator<Item = [Range<i32>; 2]>) {
        let touched = changed.flat_map(|ranges| {
            let [columns, rows] = ranges.map(|cells| {
                (cells.start - 1).max(0) >> floor::SHIFT..=(cells.end - 1) >> floor::SHIFT
            });
            rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
        });
        let (mut changed, mut memory) = (in_order(touched), FxHashMap::default());
        changed.retain(|&place| {
            let origin = place.map(|at| at << floor::SHIFT);
            let build = |window: &Window| floor::build(layout, self.cover, origin, window);
            self.levels[0]
                .clusters
                .set(place, remembered(&mut memory, Window::read(layout, origin), build))
        });
        for level in 1..self.levels.len() {
            let (below, above) = self.levels.split_at_mut(level);
            let parents = in_order(changed.iter().map(|place| place.map(|at| at >> upper::SHIFT)));
            changed = above[0].repair(&below[level - 1], 1 << shift_of(level), &parents);
        }
    }
}

impl Level {
    fn children(&self, [column, row]: Place) -> Children<'_> {
        std::array::from_fn(|nth| {
            self.clusters.get([
                column * FAN as i32 + (nth % FAN) as i32,
                row * FAN as i32 + (nth / FAN) as i32,
            ])
        })
    }

    /// Catches up with the clusters, in order, whose children have changed. Gives those that changed in turn.
    fn repair(&mut self, below: &Self, side: u16, outdated: &[Place]) -> Vec<Place> {
        let identity = |children: Children| children.map(|child| child.map(Arc::as_ptr));
        let around = |place: Place| [0, 2, 4, 6].map(|heading| shift(place, heading, 1));
        let (mut rims, mut clusters) = (FxHashMap::default(), FxHashMap::default());
        let mut touched = outdated.to_vec();
        for &place in outdated {
            let children = below.children(place);
            if self.rims.set(
                place,
                remembered(&mut rims, identity(children), |_| Inside::new(children, side).rim()),
            ) {
                touched.extend(around(place));
            }
        }
        let mut changed = in_order(touched.into_iter());
        changed.retain(|&place @ [column, row]| {
            let (Some(rim), Some(old)) = (self.rims.get(place), self.clusters.get(place)) else {
                return false;
            };
            let doors = upper::doors(
                rim,
                around(place).map(|place| self.rims.get(place).map(|rim| &**rim)),
                side,
            );
            if *old.doors == doors
                && outdated
                    .binary_search_by_key(&(row, column), |&[column, row]| (row, column))
                    .is_err()
            {
                return false;
            }
            let children = below.children(place);
            let new = remembered(&mut clusters, (identity(children), doors), |(_, doors)| {
                Inside::new(children, side).build(doors.clone())
            });
            self.clusters.set(place, new)
        });
        changed
    }
}

#[cfg(test)]
mod tests {
    use wayfare_testkit::{Board, Rule, close, for_seeds, pick};

    use super::super::{Terms, Walk};
    use super::*;
    use crate::search::Run;
    use crate::{Algorithm, Answer, Grid, Query};

    /// With a single cluster at the top, so that small maps have up to three levels.
    #[test]
    fn repaired_levels_equal_rebuilt_ones_and_lose_no_path() {
        for_seeds(40, |rng| {
            let [width, height] = [(); 2].map(|()| pick(rng, &[16, 17, 65, 130, 200]));
            let (grounds, rule) =
                (pick(rng, &[&[1.0][..], &[1.0, 2.5, 9.0]]), pick(rng, &Rule::all(2f64.sqrt())));
            let mut board = Board::random(rng, width, height, grounds);
            let mut grid = Grid::from_costs(width, height, |cell| board.cost(cell)).unwrap();
            let (moves, corners) = rule.names();
            let query = |from, to| {
                Query::new(from, to)
                    .algorithm(Algorithm::Hpa)
                    .moves(moves.parse().unwrap())
                    .corners(corners.parse().unwrap())
            };
            let cover = Cover::of(&query([0, 0], [0, 0]).options);
            let mut levels = Levels::new(&grid.0, cover, 1);
            for _ in 0..25 {
                let at =
                    board.random_cell(rng).map(|at| pick(rng, &[at, at / 16 * 16, at / 64 * 64]));
                let size = [width - at[0] as usize, height - at[1] as usize]
                    .map(|room| room.min(pick(rng, &[1, 1, 60])));
                let cost = pick(rng, &[f64::INFINITY, f64::INFINITY, 1.0]);
                board.fill(at, size, cost);
                grid.fill(at, size, cost).unwrap();
                levels.repair(
                    &grid.0,
                    [[0, 1].map(|axis| at[axis]..at[axis] + size[axis] as i32)].into_iter(),
                );
            }
            assert!(levels == Levels::new(&grid.0, cover, 1));

            let from = board.random_cell(rng);
            let cheapest = board.distances(rule, from);
            for to in (0..20)
                .map(|_| board.random_cell(rng))
                .filter(|&to| cheapest[board.index(to)].is_finite())
            {
                let (query, mut walk, mut answer) =
                    (query(from, to), Walk::default(), Answer::blank());
                let terms = Terms::new(&grid.0, &query, to, query.options.points).unwrap();
                walk.begin(&grid.0, &levels, &terms);
                let run = Run {
                    budget: &query.budget,
                    slice: u64::MAX,
                    tracer: None,
                    answer: Some(&mut answer),
                    so_far: false,
                };
                walk.advance(&grid.0, &levels, &terms, run).unwrap();
                assert_eq!((answer.path[0], answer.path.last()), (from, Some(&to)));
                assert!(close(board.walk(rule, &answer.path), answer.cost().unwrap()));
            }
        });
    }
}
