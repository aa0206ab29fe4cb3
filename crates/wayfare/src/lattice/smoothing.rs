//! Post-processing a path of single moves into corners, smoothed waypoints or an any-angle path.

use std::cell::Cell;

use super::coord::{Coord, cells_in, plus};
use super::line::crossed_cells;
use super::rules::{Lattice, MoveRules};
use crate::query::LinkTaken;
use crate::search::ROUNDING;

/// The most passes over the bends of an any-angle path.
const ROUNDS: usize = 6;
/// A bend is moved by these numbers of cells, from coarse to fine.
const STRIDES: [i32; 3] = [9, 3, 1];

pub struct Smoother<'a, L, const D: usize> {
    pub rules: MoveRules<'a, L, D>,
    /// The number of cells examined so far, which counts as work.
    pub walked: Cell<u64>,
}

impl<'a, L: Lattice<D>, const D: usize> Smoother<'a, L, D> {
    pub fn new(rules: MoveRules<'a, L, D>) -> Self {
        Self { rules, walked: Cell::new(0) }
    }

    /// Keeps only the path's ends, its turns and the ends of its links, which get new indexes.
    pub fn keep_corners(&self, path: &mut Vec<Coord<D>>, links: &mut [LinkTaken]) {
        let (mut kept, mut before, mut links) = (0, None, links.iter_mut().peekable());
        for at in 0..path.len() {
            let after = match links.next_if(|link| link.index == at) {
                Some(link) => {
                    link.index = kept;
                    None
                }
                None => path.get(at + 1).map(|&next| self.rules.direction(path[at], next)),
            };
            if before.is_none() || before != after {
                path[kept] = path[at];
                kept += 1;
            }
            before = after;
        }
        path.truncate(kept);
    }

    /// Adds waypoints from a path. The straight line between two of them crosses no terrain that is
    /// more expensive than the part of the path that it replaces.
    pub fn smooth(&self, path: &[Coord<D>], links: &[LinkTaken], waypoints: &mut Vec<Coord<D>>) {
        for stretch in stretches(path, links) {
            string_pull(stretch, waypoints, |part| {
                let max_cost =
                    part[1..].iter().map(|&cell| self.rules.entry_cost(cell)).fold(0.0, f64::max);
                self.walked.set(self.walked.get() + 2 * part.len() as u64);
                self.rules
                    .walk_line(part[0], part[part.len() - 1], |cell_cost| cell_cost <= max_cost)
            });
        }
    }

    /// Adds the bends of an any-angle path that costs no more than `path`, and returns its cost.
    pub fn straighten(
        &self,
        path: &[Coord<D>],
        links: &[LinkTaken],
        bends: &mut Vec<Coord<D>>,
    ) -> f64 {
        for stretch in stretches(path, links) {
            let first = bends.len();
            string_pull(stretch, bends, |part| {
                let limit = self.cost_of(part) * (1.0 + ROUNDING);
                self.segment_cost(part[0], part[part.len() - 1]) <= limit
            });
            for _ in 0..ROUNDS {
                if !self.improve_bends(bends, first) {
                    break;
                }
            }
        }
        self.cost_of(bends)
    }

    /// Removes or moves each bend after the index `first` where that lowers the cost. Returns true
    /// if any changed.
    fn improve_bends(&self, bends: &mut Vec<Coord<D>>, first: usize) -> bool {
        let (mut at, mut has_changed) = (first + 1, false);
        while at + 1 < bends.len() {
            let [before, old, after] = [at - 1, at, at + 1].map(|at| bends[at]);
            let mut cost = self.cost_of(&[before, old, after]);
            if self.segment_cost(before, after) <= cost * (1.0 + ROUNDING) {
                bends.remove(at);
                has_changed = true;
                continue;
            }
            // A length is much cheaper to compute than a cost, so only positions that shorten the
            // path are tried.
            let length = |bend| {
                self.rules.movement.distance(before, bend)
                    + self.rules.movement.distance(bend, after)
            };
            for stride in STRIDES {
                for offset in cells_in([-1; D], [1; D]) {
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

    fn cost_of(&self, points: &[Coord<D>]) -> f64 {
        let mut segments = points.windows(2).map(|ends| self.segment_cost(ends[0], ends[1]));
        segments
            .try_fold(0.0, |sum, cost| cost.is_finite().then_some(sum + cost))
            .unwrap_or(f64::INFINITY)
    }

    /// The cost of a straight segment, or that of a link if it is less.
    fn segment_cost(&self, from: Coord<D>, to: Coord<D>) -> f64 {
        self.link_cost(from, to).min(self.walk_cost(from, to))
    }

    /// True if a link is the cheapest way from one bend of an any-angle path to the next.
    pub fn is_link(&self, from: Coord<D>, to: Coord<D>) -> bool {
        let link = self.link_cost(from, to);
        link.is_finite() && link < self.walk_cost(from, to)
    }

    /// Infinite if there is no link.
    fn link_cost(&self, from: Coord<D>, to: Coord<D>) -> f64 {
        let cost = self.rules.link(from, to).and_then(|_| self.rules.links.cost([from, to]));
        cost.unwrap_or(f64::INFINITY)
    }

    /// On a grid, a segment pays each cell for its length in that cell. Among voxels it pays its length
    /// times the mean cost of those that it enters. Infinite if it is blocked.
    fn walk_cost(&self, from: Coord<D>, to: Coord<D>) -> f64 {
        let (mut sum, mut cells) = (0.0, 0_u32);
        let is_legal = self.rules.walk_line(from, to, |cell_cost| {
            (sum, cells) = (sum + cell_cost, cells + 1);
            true
        });
        self.walked.set(self.walked.get() + u64::from(cells));
        if !is_legal {
            f64::INFINITY
        } else if D == 2 && !self.rules.movement.units.is_uniform {
            let ends = [from, to].map(|end| [0, 1].map(|axis| f64::from(end[axis])));
            let pieces = crossed_cells(ends, |cell| self.rules.entry_cost(cell));
            pieces.fold(0.0, |sum, piece| sum + piece.length * piece.unit_cost)
        } else {
            self.rules.movement.distance(from, to) * (sum / f64::from(cells.max(1)))
        }
    }
}

/// Splits a path at its links.
fn stretches<'p, P>(path: &'p [P], links: &[LinkTaken]) -> impl Iterator<Item = &'p [P]> {
    let ends = links.iter().map(|link| link.index + 1).chain([path.len()]);
    let stretches = ends.scan(0, |first, end| Some(&path[std::mem::replace(first, end)..end]));
    stretches.filter(|stretch| !stretch.is_empty())
}

/// String pulling: adds the ends of `stretch` and some points between them. From each point, a
/// galloping search finds a far point for which `can_shortcut` accepts the part in between.
fn string_pull<P: Copy>(
    mut stretch: &[P],
    points: &mut Vec<P>,
    can_shortcut: impl Fn(&[P]) -> bool,
) {
    points.push(stretch[0]);
    let mut is_whole = true;
    while stretch.len() > 1 {
        let (mut good, mut bad) = (1, stretch.len());
        if std::mem::take(&mut is_whole) && can_shortcut(stretch) {
            good = bad - 1;
        }
        while good + 1 < bad {
            let trial = (2 * good).min(good.midpoint(bad));
            *(if can_shortcut(&stretch[..=trial]) { &mut good } else { &mut bad }) = trial;
        }
        points.push(stretch[good]);
        stretch = &stretch[good..];
    }
}
