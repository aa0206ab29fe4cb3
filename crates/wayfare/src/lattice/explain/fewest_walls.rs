//! Finding the fewest walls to remove so that a query has a path.
//!
//! This is a best-first search in which the cost of a route is the number of walls that the unit
//! has covered. A unit of one cell never covers a wall twice, so the first route to a cell is the
//! best. A larger unit can cover a wall twice and pay once. For it, a second search proves the
//! minimum: it keeps each route to a cell unless that route has all the walls of another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::explain::Breach;
use crate::lattice::coord::{Coord, cells_in, plus};
use crate::lattice::map::AnyMoveRules;
use crate::lattice::rules::Lattice;
use crate::query::Query;

/// The work limit of each round. A round searches from the start and then from the goals, because
/// one end is often in a small enclosed area.
const ROUNDS: [u64; 3] = [1 << 14, 1 << 20, 1 << 26];
/// The work limit of the second search.
const PROOF_WORK: u64 = 1 << 25;
const NONE: u32 = u32::MAX;

/// `rules` must let the query's unit walk through walls.
pub fn fewest_walls<const D: usize>(
    rules: AnyMoveRules<D>,
    query: &Query<Coord<D>>,
    is_wall: &dyn Fn(Coord<D>) -> bool,
    is_fixed: &dyn Fn(Coord<D>) -> bool,
) -> Breach<Coord<D>> {
    let search = |backward, work| WallSearch {
        rules,
        query,
        is_wall,
        is_fixed,
        backward,
        work,
        walls: Vec::new(),
    };
    for (work, backward) in ROUNDS.into_iter().flat_map(|work| [(work, false), (work, true)]) {
        return match search(backward, work).run(None) {
            Err(OutOfWork) => continue,
            Ok(None) => Breach::Impossible,
            Ok(Some(walls)) if walls.len() == 1 || rules.movement.extent == [0; D] => {
                Breach::Fewest(walls)
            }
            Ok(Some(walls)) => match search(backward, PROOF_WORK).run(Some(walls.len() as u32)) {
                Ok(fewer) => Breach::Fewest(fewer.unwrap_or(walls)),
                Err(OutOfWork) => Breach::Enough(walls),
            },
        };
    }
    Breach::Unknown
}

struct OutOfWork;

/// The walls on a route: their number, and the index of the last one in `WallSearch::walls`.
#[derive(Clone, Copy)]
struct Route {
    count: u32,
    last: u32,
}

struct WallSearch<'a, const D: usize> {
    rules: AnyMoveRules<'a, D>,
    query: &'a Query<Coord<D>>,
    is_wall: &'a dyn Fn(Coord<D>) -> bool,
    is_fixed: &'a dyn Fn(Coord<D>) -> bool,
    backward: bool,
    /// The work that may still be done.
    work: u64,
    /// Linked lists of walls. Each wall has the index of the previous wall on its route.
    walls: Vec<(Coord<D>, u32)>,
}

impl<const D: usize> WallSearch<'_, D> {
    /// The walls of the first route that arrives. With `to_beat`, it is the best route with fewer
    /// walls than that.
    fn run(mut self, to_beat: Option<u32>) -> Result<Option<Vec<Coord<D>>>, OutOfWork> {
        let (rules, offsets) = (self.rules, self.rules.connecting_offsets());
        let (mut open, mut closed) = (BinaryHeap::new(), CellSet::default());
        let mut routes = FxHashMap::<Coord<D>, Vec<Route>>::default();
        let (mut next, mut route) = (self.sources()?, Route { count: 0, last: NONE });
        loop {
            for cell in next.drain(..).filter(|&cell| !closed.contains(cell)) {
                let extended = self
                    .enter(cell, route)?
                    .filter(|extended| to_beat.is_none_or(|most| extended.count < most));
                if let Some(Route { count, last }) = extended {
                    open.push(Reverse((count, self.distance_to_end(cell).to_bits(), cell, last)));
                }
            }
            let Some(Reverse((count, distance, cell, last))) = open.pop() else {
                return Ok(None);
            };
            route = Route { count, last };
            if distance == 0 {
                let mut walls: Vec<_> = self.walls_of(route).collect();
                if !self.backward {
                    walls.reverse();
                }
                return Ok(Some(walls));
            }
            let is_new = match to_beat {
                Some(_) if count > 0 => {
                    self.keep_unless_dominated(route, routes.entry(cell).or_default())?
                }
                _ => closed.insert(cell),
            };
            if is_new {
                let is_move =
                    |&other: &Coord<D>| rules.step_with(cell, other, self.backward).is_some();
                next.extend(offsets.iter().map(|&offset| plus(cell, offset)).filter(is_move));
                next.extend(rules.links_at(cell, self.backward).map(|(other, _)| other));
            }
        }
    }

    /// Where the search begins: the start or, going backward, every cell that counts as a goal.
    fn sources(&mut self) -> Result<Vec<Coord<D>>, OutOfWork> {
        let mut cells = Vec::from_iter((!self.backward).then_some(self.query.from));
        let sides = self.rules.lattice.sides();
        let (within, goals) =
            (self.query.options.within, if self.backward { self.query.goals() } else { &[] });
        for &goal in goals {
            let radius = within.min(f64::from(1 << 21)) as i32;
            let last = std::array::from_fn(|axis| (goal[axis] + radius).min(sides[axis] - 1));
            for cell in cells_in(goal.map(|at| (at - radius).max(0)), last) {
                self.spend(1)?;
                cells.extend((self.rules.movement.distance(cell, goal) <= within).then_some(cell));
            }
        }
        cells.retain(|&cell| self.rules.is_free(cell));
        Ok(cells)
    }

    /// The distance from a cell to where the search ends. It breaks ties, and is 0 on arrival.
    fn distance_to_end(&self, cell: Coord<D>) -> f64 {
        let to = |&end: &Coord<D>| self.rules.movement.distance(cell, end);
        match self.backward {
            true => to(&self.query.from),
            false => (self.query.goals().iter().map(to).fold(f64::INFINITY, f64::min)
                - self.query.options.within)
                .max(0.0),
        }
    }

    /// Extends a route by the walls that the unit covers at a cell. `None` if one of them is fixed.
    fn enter(&mut self, position: Coord<D>, mut route: Route) -> Result<Option<Route>, OutOfWork> {
        let (extent, before) = (self.rules.movement.extent, route);
        for cell in cells_in(position, plus(position, extent)) {
            self.spend(1)?;
            if !(self.is_wall)(cell) {
                continue;
            } else if (self.is_fixed)(cell) {
                return Ok(None);
            } else if extent == [0; D] || !self.has_wall(before, cell)? {
                self.walls.push((cell, route.last));
                route = Route { count: route.count + 1, last: self.walls.len() as u32 - 1 };
            }
        }
        Ok(Some(route))
    }

    /// Adds a route to those that reach a cell. Returns false if it is dominated, which means that
    /// it has all the walls of one of them.
    fn keep_unless_dominated(
        &mut self,
        route: Route,
        others: &mut Vec<Route>,
    ) -> Result<bool, OutOfWork> {
        for &other in others.iter() {
            self.spend(u64::from(other.count + route.count))?;
            if self.walls_of(other).all(|wall| self.walls_of(route).any(|own| own == wall)) {
                return Ok(false);
            }
        }
        others.push(route);
        Ok(true)
    }

    fn has_wall(&mut self, route: Route, wall: Coord<D>) -> Result<bool, OutOfWork> {
        let index = self.walls_of(route).position(|own| own == wall);
        self.spend(index.map_or(route.count.into(), |index| index as u64) / 8)
            .map(|()| index.is_some())
    }

    /// The walls of a route, from the last to the first.
    fn walls_of(&self, route: Route) -> impl Iterator<Item = Coord<D>> {
        let at = |index: u32| self.walls.get(index as usize);
        std::iter::successors(at(route.last), move |wall| at(wall.1)).map(|wall| wall.0)
    }

    fn spend(&mut self, work: u64) -> Result<(), OutOfWork> {
        self.work = self.work.checked_sub(work).ok_or(OutOfWork)?;
        Ok(())
    }
}

/// A sparse set of cells, with one word of bits for each 64 cells along x.
#[derive(Default)]
struct CellSet<const D: usize>(FxHashMap<Coord<D>, u64>);

impl<const D: usize> CellSet<D> {
    fn locate(mut cell: Coord<D>) -> (Coord<D>, u64) {
        let bit = 1 << (cell[0] % 64);
        cell[0] /= 64;
        (cell, bit)
    }

    fn contains(&self, cell: Coord<D>) -> bool {
        let (run, bit) = Self::locate(cell);
        self.0.get(&run).is_some_and(|word| word & bit != 0)
    }

    fn insert(&mut self, cell: Coord<D>) -> bool {
        let (run, bit) = Self::locate(cell);
        let word = self.0.entry(run).or_default();
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
