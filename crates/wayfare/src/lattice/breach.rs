//! The fewest walls to remove so that a query has a path.
//!
//! It is a best-first search whose cost is the number of walls that the unit has covered. A unit of
//! one cell never returns to a wall, so the first way to a site is the best. A larger one may cover
//! a wall twice and pay once, so a second search keeps every way whose walls do not include another's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::explain::AnyMover;
use super::mover::Lattice;
use super::site::{Site, each_in, plus};
use crate::explain::Breach;
use crate::query::Query;

/// The work that is allowed from each end in turn, since one end is often in a small pocket.
const ROUNDS: [u64; 3] = [1 << 14, 1 << 20, 1 << 26];
const PROOF_WORK: u64 = 1 << 25;
const NONE: u32 = u32::MAX;

/// `mover` is the query's unit if it could walk through walls.
pub fn breach<const D: usize>(
    mover: AnyMover<D>,
    query: &Query<Site<D>>,
    is_wall: &dyn Fn(Site<D>) -> bool,
    is_fixed: &dyn Fn(Site<D>) -> bool,
) -> Breach<Site<D>> {
    let dig =
        |backward, work| Dig { mover, query, is_wall, is_fixed, backward, work, walls: Vec::new() };
    for (work, backward) in ROUNDS.into_iter().flat_map(|work| [(work, false), (work, true)]) {
        return match dig(backward, work).run(None) {
            Err(OutOfWork) => continue,
            Ok(None) => Breach::Impossible,
            Ok(Some(walls)) if walls.len() == 1 || mover.gait.extent == [0; D] => {
                Breach::Fewest(walls)
            }
            Ok(Some(walls)) => match dig(backward, PROOF_WORK).run(Some(walls.len() as u32)) {
                Ok(fewer) => Breach::Fewest(fewer.unwrap_or(walls)),
                Err(OutOfWork) => Breach::Enough(walls),
            },
        };
    }
    Breach::Unknown
}

struct OutOfWork;

/// The walls of a way: how many, and the place of the last in `Dig::walls`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    count: u32,
    last: u32,
}

struct Dig<'a, const D: usize> {
    mover: AnyMover<'a, D>,
    query: &'a Query<Site<D>>,
    is_wall: &'a dyn Fn(Site<D>) -> bool,
    is_fixed: &'a dyn Fn(Site<D>) -> bool,
    backward: bool,
    /// What is left.
    work: u64,
    /// Each with the place of the one before it on its way.
    walls: Vec<(Site<D>, u32)>,
}

impl<const D: usize> Dig<'_, D> {
    /// The walls of the first way that arrives. With a count to beat, that is the best one below it.
    fn run(mut self, to_beat: Option<u32>) -> Result<Option<Vec<Site<D>>>, OutOfWork> {
        let (mover, offsets) = (self.mover, self.mover.basic_offsets());
        let (mut open, mut closed) = (BinaryHeap::new(), Marks::default());
        let mut ways = FxHashMap::<Site<D>, Vec<Way>>::default();
        let (mut next, mut way) = (self.sources()?, Way { count: 0, last: NONE });
        loop {
            for site in next.drain(..).filter(|&site| !closed.contains(site)) {
                let on =
                    self.enter(site, way)?.filter(|on| to_beat.is_none_or(|most| on.count < most));
                open.extend(
                    on.map(|on| {
                        Reverse((on.count, self.remoteness(site).to_bits(), site, on.last))
                    }),
                );
            }
            let Some(Reverse((count, remoteness, site, last))) = open.pop() else {
                return Ok(None);
            };
            way = Way { count, last };
            if remoteness == 0 {
                let mut walls: Vec<_> = self.walls_of(way).collect();
                if !self.backward {
                    walls.reverse();
                }
                return Ok(Some(walls));
            }
            let is_new = match to_beat {
                Some(_) if count > 0 => self.keep(way, ways.entry(site).or_default())?,
                _ => closed.insert(site),
            };
            if is_new {
                let is_move = |&other: &Site<D>| match self.backward {
                    true => mover.is_free(other) && mover.step(other, site).is_some(),
                    false => mover.step(site, other).is_some(),
                };
                next.extend(offsets.iter().map(|&offset| plus(site, offset)).filter(is_move));
                next.extend(mover.links_at(site, self.backward).map(|(other, _)| other));
            }
        }
    }

    /// The start or, backward, every site that counts as a goal.
    fn sources(&mut self) -> Result<Vec<Site<D>>, OutOfWork> {
        let (mut sites, sides) = (
            Vec::from_iter((!self.backward).then_some(self.query.from)),
            self.mover.lattice.sides(),
        );
        let (within, goals) =
            (self.query.options.within, if self.backward { self.query.goals() } else { &[] });
        for &goal in goals {
            let reach = within.min(f64::from(1 << 21)) as i32;
            let last = std::array::from_fn(|axis| (goal[axis] + reach).min(sides[axis] - 1));
            for site in each_in(goal.map(|at| (at - reach).max(0)), last) {
                self.spend(1)?;
                sites.extend((self.mover.gait.distance(site, goal) <= within).then_some(site));
            }
        }
        sites.retain(|&site| self.mover.is_free(site));
        Ok(sites)
    }

    /// How far a site is from where the search ends.
    fn remoteness(&self, site: Site<D>) -> f64 {
        let to = |&end: &Site<D>| self.mover.gait.distance(site, end);
        match self.backward {
            true => to(&self.query.from),
            false => (self.query.goals().iter().map(to).fold(f64::INFINITY, f64::min)
                - self.query.options.within)
                .max(0.0),
        }
    }

    /// A way with the walls under the unit at a site added. `None` if one of them is fixed.
    fn enter(&mut self, site: Site<D>, mut way: Way) -> Result<Option<Way>, OutOfWork> {
        let (extent, before) = (self.mover.gait.extent, way);
        for cell in each_in(site, plus(site, extent)) {
            self.spend(1)?;
            if !(self.is_wall)(cell) {
                continue;
            } else if (self.is_fixed)(cell) {
                return Ok(None);
            } else if extent == [0; D] || !self.has(before, cell)? {
                self.walls.push((cell, way.last));
                way = Way { count: way.count + 1, last: self.walls.len() as u32 - 1 };
            }
        }
        Ok(Some(way))
    }

    /// Adds a way to those that reach a site, unless it has all the walls of one of them.
    fn keep(&mut self, way: Way, others: &mut Vec<Way>) -> Result<bool, OutOfWork> {
        for &other in others.iter() {
            self.spend(u64::from(other.count + way.count))?;
            if self.walls_of(other).all(|wall| self.walls_of(way).any(|own| own == wall)) {
                return Ok(false);
            }
        }
        others.push(way);
        Ok(true)
    }

    fn has(&mut self, way: Way, wall: Site<D>) -> Result<bool, OutOfWork> {
        let place = self.walls_of(way).position(|own| own == wall);
        self.spend(place.map_or(way.count.into(), |place| place as u64) / 8)
            .map(|()| place.is_some())
    }

    /// From the last.
    fn walls_of(&self, way: Way) -> impl Iterator<Item = Site<D>> {
        let at = |place: u32| self.walls.get(place as usize);
        std::iter::successors(at(way.last), move |wall| at(wall.1)).map(|wall| wall.0)
    }

    fn spend(&mut self, work: u64) -> Result<(), OutOfWork> {
        self.work = self.work.checked_sub(work).ok_or(OutOfWork)?;
        Ok(())
    }
}

/// A set of sites, as a word for each run of 64 along x.
#[derive(Default)]
struct Marks<const D: usize>(FxHashMap<Site<D>, u64>);

impl<const D: usize> Marks<D> {
    fn place(mut site: Site<D>) -> (Site<D>, u64) {
        let bit = 1 << (site[0] % 64);
        site[0] /= 64;
        (site, bit)
    }

    fn contains(&self, site: Site<D>) -> bool {
        let (run, bit) = Self::place(site);
        self.0.get(&run).is_some_and(|word| word & bit != 0)
    }

    fn insert(&mut self, site: Site<D>) -> bool {
        let (run, bit) = Self::place(site);
        let word = self.0.entry(run).or_default();
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
