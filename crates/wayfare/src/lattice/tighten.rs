//! Fewer points for a path: its corners, waypoints along it, or an any-angle path near it.

use std::cell::Cell;

use super::mover::{Lattice, Mover};
use super::site::{Site, each_in, plus};
use crate::search::ROUNDING;
/// How often each bend of an any-angle path may be moved, and by how many cells at a time.
const ROUNDS: usize = 6;
const STRIDES: [i32; 3] = [9, 3, 1];

pub struct Tightener<'a, L, const D: usize> {
    mover: Mover<'a, L, D>,
    /// The cells looked at so far.
    pub walked: Cell<u64>,
}

impl<'a, L: Lattice<D>, const D: usize> Tightener<'a, L, D> {
    pub fn new(mover: Mover<'a, L, D>) -> Self {
        Self { mover, walked: Cell::new(0) }
    }

    /// Keeps the ends of a path of single moves, of its links, and of its runs in one direction.
    pub fn keep_corners(&self, path: &mut Vec<Site<D>>) {
        let hop =
            |from, to| (!self.mover.is_link(from, to)).then(|| self.mover.direction(from, to));
        let (mut kept, mut before) = (0, None);
        for at in 0..path.len() {
            let after = path.get(at + 1).and_then(|&next| hop(path[at], next));
            if before.is_none() || before != after {
                path[kept] = path[at];
                kept += 1;
            }
            before = after;
        }
        path.truncate(kept);
    }

    /// The stretches of a path of single moves between its links.
    fn stretches<'p>(&self, path: &'p [Site<D>]) -> impl Iterator<Item = &'p [Site<D>]> {
        path.chunk_by(|&from, &to| !self.mover.is_link(from, to))
    }

    /// Adds some points of a path, joined by legs that cross no dearer ground than it does.
    pub fn smooth(&self, path: &[Site<D>], waypoints: &mut Vec<Site<D>>) {
        for stretch in self.stretches(path) {
            pull(stretch, waypoints, |part| {
                let dearest =
                    part[1..].iter().map(|&site| self.mover.ground(site)).fold(0.0, f64::max);
                self.walked.set(self.walked.get() + 2 * part.len() as u64);
                self.mover.follow(part[0], part[part.len() - 1], |ground| ground <= dearest)
            });
        }
    }

    /// Adds the bends of an any-angle path that costs no more than this one, and gives its cost.
    pub fn straighten(&self, path: &[Site<D>], bends: &mut Vec<Site<D>>) -> f64 {
        for stretch in self.stretches(path) {
            let first = bends.len();
            pull(stretch, bends, |part| {
                let limit = self.cost_of(part) * (1.0 + ROUNDING);
                self.leg(part[0], part[part.len() - 1]) <= limit
            });
            for _ in 0..ROUNDS {
                if !self.loosen(bends, first) {
                    break;
                }
            }
        }
        self.cost_of(bends)
    }

    /// Drops or moves each bend after `first` where that saves anything, and says whether any was.
    fn loosen(&self, bends: &mut Vec<Site<D>>, first: usize) -> bool {
        let (mut at, mut has_changed) = (first + 1, false);
        while at + 1 < bends.len() {
            let [before, old, after] = [at - 1, at, at + 1].map(|at| bends[at]);
            let mut cost = self.cost_of(&[before, old, after]);
            if self.leg(before, after) <= cost * (1.0 + ROUNDING) {
                bends.remove(at);
                has_changed = true;
                continue;
            }
            // Measuring is cheap beside walking, so a place that makes the way longer is not tried.
            let length = |bend| {
                self.mover.gait.distance(before, bend) + self.mover.gait.distance(bend, after)
            };
            for stride in STRIDES {
                for offset in each_in([-1; D], [1; D]) {
                    let step = offset.map(|step| step * stride);
                    while let Some(next) =
                        Some(plus(bends[at], step)).filter(|&next| length(next) < length(bends[at]))
                        && let Some(less) =
                            Some(self.cost_of(&[before, next, after])).filter(|&less| less < cost)
                    {
                        (bends[at], cost) = (next, less);
                    }
                }
            }
            has_changed |= bends[at] != old;
            at += 1;
        }
        has_changed
    }

    fn cost_of(&self, points: &[Site<D>]) -> f64 {
        let mut legs = points.windows(2).map(|ends| self.leg(ends[0], ends[1]));
        legs.try_fold(0.0, |sum, cost| cost.is_finite().then_some(sum + cost))
            .unwrap_or(f64::INFINITY)
    }

    /// Its length times the mean cost of the cells that it enters, or the cost of a link that is
    /// cheaper. Infinite if it is not legal.
    pub fn leg(&self, from: Site<D>, to: Site<D>) -> f64 {
        let (mut sum, mut cells) = (0.0, 0_u32);
        let is_legal = self.mover.follow(from, to, |ground| {
            (sum, cells) = (sum + ground, cells + 1);
            true
        });
        self.walked.set(self.walked.get() + u64::from(cells));
        let mean = sum / f64::from(cells.max(1));
        let walk = if is_legal { self.mover.gait.distance(from, to) * mean } else { f64::INFINITY };
        let link = self.mover.link(from, to).and_then(|_| self.mover.links.cost([from, to]));
        link.map_or(walk, |link| link.min(walk))
    }
}

/// Adds the ends of a stretch and some points between, each as far on as `is_leg` allows one part of
/// the stretch to be replaced by a straight leg.
fn pull<P: Copy>(mut stretch: &[P], points: &mut Vec<P>, is_leg: impl Fn(&[P]) -> bool) {
    points.push(stretch[0]);
    let mut is_whole = true;
    while stretch.len() > 1 {
        let (mut good, mut bad) = (1, stretch.len());
        if std::mem::take(&mut is_whole) && is_leg(stretch) {
            good = bad - 1;
        }
        while good + 1 < bad {
            let trial = (2 * good).min(good.midpoint(bad));
            *(if is_leg(&stretch[..=trial]) { &mut good } else { &mut bad }) = trial;
        }
        points.push(stretch[good]);
        stretch = &stretch[good..];
    }
}
