//! Where a vehicle can drive on a map, and what that costs.

use wayfare::{Error, Grid};

use crate::clearance::Clearance;
use crate::footprint::{Footprint, SPECK};
use crate::motion::{Motion, Point, Pose, Segment};
use crate::steering::{Curve, Gears, curves};
use crate::vehicle::Vehicle;
use crate::walls::Walls;

/// A turning vehicle keeps this far from walls, so that straight lines between the listed poses are clear too.
const MARGIN: f64 = 0.02;
/// A turn of fewer radians than this needs no margin.
const SLIGHT_TURN: f64 = 1e-6;
/// The longest turn whose sweep is taken as one convex shape, in radians.
const MAX_TURN: f64 = 0.5;
/// The rows of cells that are read for one unit of work, and the work of listing the curves between two poses.
const ROWS_PER_WORK: u64 = 4;
const CURVES_WORK: u64 = 40;

/// What driving costs, apart from the cells.
#[derive(Clone, Copy)]
pub struct Prices {
    /// The factor on driving in reverse.
    reverse: f64,
    /// The cost of changing direction.
    reversal: f64,
    /// The length that turning by a radian on the spot counts as.
    spin: f64,
}

#[derive(Clone)]
pub struct Model {
    pub walls: Walls,
    pub footprint: Footprint,
    pub clearance: Clearance,
    pub radius: f64,
    pub gears: Gears,
    /// No free cell costs less than the first, or more than the second.
    pub cheapest: f64,
    dearest: f64,
    /// The true prices, and those that the search uses. These add a little against reversing for next to no gain.
    pub prices: Prices,
    pub tastes: Prices,
    points: Vec<Point>,
    rows_read: u64,
    other_work: u64,
}

impl Prices {
    /// The length that a motion counts as.
    #[inline]
    pub fn length(self, motion: Motion) -> f64 {
        match motion.gear() {
            0 => self.spin * motion.turn.abs(),
            1 => motion.length,
            _ => -motion.length * self.reverse,
        }
    }

    /// The cost of the change from a gear to that of a motion. It updates the gear.
    #[inline]
    pub fn shift(self, gear: &mut i8, next: i8) -> f64 {
        let reverses = *gear * next < 0;
        *gear = if next == 0 { *gear } else { next };
        if reverses { self.reversal } else { 0.0 }
    }
}

impl Model {
    pub fn new(grid: &Grid, vehicle: &Vehicle) -> Result<Self, Error> {
        vehicle.check()?;
        let (walls, footprint) =
            (Walls::new(grid, &vehicle.profile), Footprint::new(&vehicle.corners)?);
        let [cheapest, dearest] = grid.cost_range(&vehicle.profile);
        let (radius, spin) = (vehicle.turning_radius, footprint.inscribed.max(0.5));
        let prices =
            Prices { reverse: vehicle.reverse_penalty, reversal: vehicle.reversal_penalty, spin };
        let reversal = prices.reversal.max(cheapest * (radius + footprint.circumscribed) / 8.0);
        Ok(Self {
            clearance: Clearance::new(&walls, &footprint),
            gears: if vehicle.reverses { Gears::Both } else { Gears::Forward },
            dearest,
            tastes: Prices { reverse: prices.reverse.max(1.01), reversal, spin },
            points: Vec::new(),
            rows_read: 0,
            other_work: 0,
            walls,
            footprint,
            radius,
            cheapest,
            prices,
        })
    }

    pub fn work(&self) -> u64 {
        self.rows_read * self.walls.slowness / ROWS_PER_WORK + self.other_work
    }

    pub fn charge(&mut self, work: u64) {
        self.other_work += work;
    }

    /// Whether the shapes that hold the footprint at all of these poses are clear.
    fn are_clear(&mut self, poses: &[Pose], margin: f64) -> bool {
        self.footprint.pieces.iter().all(|piece| {
            self.points.clear();
            for pose in poses {
                self.points.extend(piece.iter().copied().map(pose.placer()));
            }
            self.other_work += 3;
            self.walls.is_clear(&mut self.points, margin, &mut self.rows_read)
        })
    }

    /// Whether the vehicle can stand at a pose.
    fn fits(&mut self, pose: Pose) -> bool {
        self.are_clear(&[pose], 0.0)
            && (self.footprint.pieces.len() == 1 || !self.surrounds_a_wall(pose))
    }

    /// A pose itself if the vehicle fits there. A point on the edge of a wall is moved off it, by next to nothing.
    pub fn settled(&mut self, pose: Pose) -> Option<Pose> {
        let (nudge, count) =
            (2.0 * SPECK, if self.footprint.circumscribed < 2.0 * SPECK { 9 } else { 1 });
        let offsets =
            (0..count).map(|nth| [nth % 3, nth / 3].map(|index| [0.0, nudge, -nudge][index]));
        offsets
            .map(|[x, y]| Pose { at: [pose.at[0] + x, pose.at[1] + y], ..pose })
            .find(|&pose| self.fits(pose))
    }

    /// Whether a wall lies inside the footprint. A footprint that is not convex is otherwise checked only along its sides.
    fn surrounds_a_wall(&self, pose: Pose) -> bool {
        let reach = self.footprint.circumscribed;
        let [columns, rows] = pose.at.map(|at| (at - reach) as i32..=(at + reach) as i32);
        let cells = rows.flat_map(|y| columns.clone().map(move |x| [x, y]));
        let centres = cells
            .filter(|&cell| self.walls.cost(cell).is_infinite())
            .map(|cell| cell.map(|at| f64::from(at) + 0.5));
        let unturned = Pose { at: [0.0; 2], heading: -pose.heading }.placer();
        let mut points = centres.chain(self.walls.thin_walls().map(|(_, middle)| middle));
        points.any(|[x, y]| self.footprint.contains(unturned([x - pose.at[0], y - pose.at[1]])))
    }

    /// Whether the footprint is clear all along a motion that begins where it fits.
    pub fn is_free(&mut self, (from, motion): Segment) -> bool {
        let (half, reach) = (motion.times(0.5), self.footprint.circumscribed);
        let (middle, length, turn) = (from.after(half), motion.length.abs(), motion.turn.abs());
        self.other_work += 1;
        if self.clearance.at_least(middle.at) > reach + length / 2.0 + MARGIN {
            return true;
        }
        if turn <= MAX_TURN && length <= 16.0 + reach {
            // Each point moves on an arc, which strays this far from the line between its ends.
            let (to, bulge) = (from.after(motion), (length + reach * turn) * turn / 8.0);
            if self.are_clear(&[from, to], if turn < SLIGHT_TURN { bulge } else { bulge + MARGIN })
            {
                return true;
            }
            // The convex shape covers more than the sweep, by less for each half.
            if bulge + reach * turn / 4.0 < MARGIN || !self.are_clear(&[to], MARGIN) {
                return false;
            }
        }
        self.is_free((from, half)) && self.is_free((middle, half))
    }

    /// The cost of a motion: each cell's for the length in it, along the lines between the poses that a route lists.
    pub fn cost(&mut self, prices: Prices, (from, motion): Segment) -> f64 {
        if self.cheapest == self.dearest {
            return prices.length(motion) * self.cheapest;
        }
        let pieces = motion.pieces();
        let piece = motion.times(1.0 / pieces as f64);
        let turned = Pose { at: [0.0; 2], heading: piece.turn }.placer();
        let (mut at, mut step, mut sum) =
            (from.at, Pose { at: [0.0; 2], ..from }.after(piece).at, 0.0);
        for _ in 0..pieces {
            sum += self.mean_cost(at, step);
            (at, step) = ([at[0] + step[0], at[1] + step[1]], turned(step));
        }
        self.other_work += 2 + pieces as u64 / 2;
        prices.length(motion) * sum / pieces as f64
    }

    /// The mean cost along a step of at most one cell, which crosses at most one border each way.
    #[inline]
    fn mean_cost(&self, at: Point, step: Point) -> f64 {
        let [a, b] = [0, 1].map(|axis| {
            let (cell, next) = (at[axis].floor(), (at[axis] + step[axis]).floor());
            if cell == next { 1.0 } else { (cell.max(next) - at[axis]) / step[axis] }
        });
        let parts = [[0.0, a.min(b)], [a.min(b), a.max(b)], [a.max(b), 1.0]]
            .into_iter()
            .filter(|[begin, end]| begin < end);
        let cost = |[begin, end]: [f64; 2]| {
            let cell =
                [0, 1].map(|axis| (at[axis] + step[axis] * (begin + end) / 2.0).floor() as i32);
            // A free motion is over a wall only along its very edge.
            (end - begin) * self.walls.cost(cell).min(self.dearest)
        };
        parts.map(cost).sum()
    }

    /// The cost of some segments, with the changes from the gear before them and to the one after.
    pub fn cost_between(
        &mut self,
        prices: Prices,
        segments: impl Iterator<Item = Segment>,
        [mut gear, after]: [i8; 2],
    ) -> f64 {
        let costs = segments
            .map(|segment| prices.shift(&mut gear, segment.1.gear()) + self.cost(prices, segment));
        costs.fold(0.0, |sum, cost| sum + cost) + prices.shift(&mut gear, after)
    }

    /// The true cost of a whole path. It is not counted as work, so that asking for an answer changes nothing.
    pub fn cost_of_route(&mut self, path: &[Segment]) -> f64 {
        let work = self.other_work;
        let cost = self.cost_between(self.prices, path.iter().copied(), [0; 2]);
        self.other_work = work;
        cost
    }

    /// Replaces `list` with the four cheapest curves between two poses, each with its cost on the cheapest cells, the cheapest first.
    pub fn list_curves(
        &mut self,
        prices: Prices,
        [from, to]: [Pose; 2],
        gears: Gears,
        around: [i8; 2],
        list: &mut Vec<(f64, Curve)>,
    ) {
        list.clear();
        let mut add = |curve: Curve| {
            let (mut gear, motions) =
                (around[0], curve.iter().filter(|motion| !motion.is_negligible()));
            let cost: f64 = motions
                .map(|&motion| {
                    prices.shift(&mut gear, motion.gear()) + prices.length(motion) * self.cheapest
                })
                .sum();
            list.push((cost + prices.shift(&mut gear, around[1]), curve));
        };
        curves(from, to, self.radius, gears, &mut add);
        if gears == Gears::Both && self.radius > 0.0 {
            // With a penalty, the long way round may be cheaper than any that reverses.
            curves(from, to, self.radius, Gears::Forward, &mut add);
        }
        self.other_work += if gears == Gears::Both { 2 * CURVES_WORK } else { CURVES_WORK / 2 };
        // Only the first few are ever tried.
        let by_cost = |a: &(f64, Curve), b: &(f64, Curve)| a.0.total_cmp(&b.0);
        for rank in 0..list.len().min(4) {
            let best =
                (rank..list.len()).min_by(|&a, &b| by_cost(&list[a], &list[b])).unwrap_or(rank);
            list.swap(rank, best);
        }
        list.truncate(4);
    }
}
