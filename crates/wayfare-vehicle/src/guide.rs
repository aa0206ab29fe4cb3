//! The cost to an end for a vehicle that could turn at will, by Dijkstra's algorithm over the blocks.
//!
//! It guides the search round obstacles. It leaves out only blocks where the vehicle cannot be, so if it does not
//! reach the other end, there is no path.

use std::collections::VecDeque;
use std::f32::consts::SQRT_2;

use crate::model::Model;
use crate::motion::{Point, distance};

/// The most that a block counts as, in multiples of the cheapest. It bounds the buckets of the queue.
const MAX_RATE: f32 = 250.0;
const BUCKETS: usize = 512;
/// The blocks that one call settles.
const SLICE: usize = 256;
const AROUND: [[isize; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

pub struct Guide {
    /// In blocks of the cheapest cost, from 1 at the end. A settled one is negated, and one that is not reached is 0.
    costs: Vec<f32>,
    /// What it costs to cross each block, or 0 if that has not been worked out.
    rates: Vec<f32>,
    /// The open blocks by the whole part of their cost. No move costs under 1, so any order within a bucket is right.
    buckets: Vec<Vec<u32>>,
    level: usize,
    open: usize,
    target: Vec<usize>,
    /// It stops here, somewhat beyond the target.
    last_level: usize,
}

/// The blocks that reach to within a distance of a point.
fn blocks_near(model: &Model, point: Point, within: f64) -> impl Iterator<Item = usize> {
    let (side, size) = (model.clearance.side as f64, model.clearance.size);
    let [columns, rows] = [0, 1].map(|axis| {
        ((point[axis] - within) / side) as usize
            ..=(((point[axis] + within) / side) as usize).min(size[axis] - 1)
    });
    let is_near = move |block: &[usize; 2]| {
        distance(
            point,
            [0, 1].map(|axis| {
                point[axis].clamp(block[axis] as f64 * side, (block[axis] + 1) as f64 * side)
            }),
        ) <= within
    };
    rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
        .filter(is_near)
        .map(move |[x, y]| y * size[0] + x)
}

/// Whether the pose cannot be anywhere in a block.
fn is_blocked(model: &Model, block: usize) -> bool {
    let clearance = &model.clearance;
    let is_wall = || {
        model
            .walls
            .cost([block % clearance.size[0], block / clearance.size[0]].map(|at| at as i32))
            .is_infinite()
    };
    clearance.is_all_within(block, model.footprint.inscribed)
        || clearance.side == 1 && clearance.of_block(block) == 0.0 && is_wall()
}

fn beside([columns, rows]: [usize; 2], [x, y]: [usize; 2], [dx, dy]: [isize; 2]) -> Option<usize> {
    let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
    (x < columns && y < rows).then(|| y * columns + x)
}

/// The blocks that a pose is in. There are several if it is on a border.
fn blocks_of(model: &Model, point: Point) -> Vec<usize> {
    blocks_near(model, point, 1e-9).collect()
}

impl Guide {
    /// Begins at the places within a distance of `end`, and goes on to beyond `target`.
    pub fn new(model: &Model, end: Point, within: f64, target: Point) -> Self {
        let blocks = model.clearance.blocks();
        let (mut costs, mut buckets) = (vec![0.0; blocks], vec![Vec::new(); BUCKETS]);
        for block in
            blocks_near(model, end, within + 1e-9).filter(|&block| !is_blocked(model, block))
        {
            costs[block] = 1.0;
            buckets[1].push(block as u32);
        }
        let (open, target) = (buckets[1].len(), blocks_of(model, target));
        Self {
            costs,
            rates: vec![0.0; blocks],
            buckets,
            level: 0,
            open,
            target,
            last_level: usize::MAX,
        }
    }

    pub fn is_done(&self) -> bool {
        self.open == 0 || self.level > self.last_level
    }

    pub fn has_reached_target(&self) -> bool {
        self.target.iter().any(|&block| self.costs[block] != 0.0)
    }

    #[inline]
    fn rate(&mut self, model: &Model, block: usize) -> f32 {
        if self.rates[block] == 0.0 {
            let (clearance, side) = (&model.clearance, model.clearance.side);
            let centre = [block % clearance.size[0], block / clearance.size[0]]
                .map(|at| (at * side + side / 2) as i32);
            // A gap that looks too narrow is not proven to be, so it is only made dear.
            let spare = (clearance.of_block(block) - model.footprint.inscribed) / side as f64;
            let squeeze = if spare < -0.01 {
                16.0
            } else if spare < 0.49 {
                2.0
            } else {
                1.0
            };
            let rate =
                ((squeeze * model.walls.cost(centre) / model.cheapest) as f32).clamp(1.0, MAX_RATE);
            self.rates[block] = if is_blocked(model, block) { f32::INFINITY } else { rate };
        }
        self.rates[block]
    }

    /// Settles some blocks, and returns the work done.
    pub fn advance(&mut self, model: &Model) -> u64 {
        for _ in 0..SLICE {
            match self.buckets[self.level % BUCKETS].pop() {
                Some(block) => self.settle(model, block as usize),
                None => self.level += 1,
            }
        }
        SLICE as u64
    }

    fn settle(&mut self, model: &Model, block: usize) {
        let (cost, size) = (self.costs[block], model.clearance.size);
        self.open -= 1;
        if cost.is_sign_negative() {
            return;
        }
        self.costs[block] = -cost;
        if self.target.contains(&block) {
            let room_to_turn =
                8.0 * (model.radius + model.footprint.circumscribed) / model.clearance.side as f64;
            self.last_level = self.level + self.level / 4 + room_to_turn as usize + 8;
        }
        let (at, own_rate) = ([block % size[0], block / size[0]], self.rate(model, block));
        let has_thin_walls = model.clearance.side == 1 && model.walls.grid.has_passages();
        let mut is_open = [false; 8];
        for (nth, step) in AROUND.into_iter().enumerate() {
            let Some(other) = beside(size, at, step) else { continue };
            let is_walled = || {
                model.walls.has_thin_wall_between(
                    at.map(|at| at as i32),
                    [0, 1].map(|i| at[i] as i32 + step[i] as i32),
                )
            };
            let rate = self.rate(model, other);
            is_open[nth] = rate.is_finite()
                && match nth {
                    0..4 => !(has_thin_walls && is_walled()),
                    _ => !has_thin_walls && is_open[nth - 4] && is_open[(nth - 3) % 4],
                };
            let total = cost + (own_rate + rate) * if nth < 4 { 0.5 } else { SQRT_2 / 2.0 };
            if is_open[nth] && (self.costs[other] == 0.0 || total < self.costs[other]) {
                self.costs[other] = total;
                self.buckets
                    [(total as usize).clamp(self.level, self.level + BUCKETS - 1) % BUCKETS]
                    .push(other as u32);
                self.open += 1;
            }
        }
    }

    /// An estimate of the cost from a point. Beyond where the guide stopped, it is the cost there.
    pub fn estimate(&self, model: &Model, point: Point) -> f64 {
        let (side, size) = (model.clearance.side as f64, model.clearance.size);
        let at = point.map(|at| at / side - 0.5);
        let corner = at.map(|at| at.max(0.0) as usize);
        let through = |step: [isize; 2]| {
            let block = beside(size, corner, step).filter(|&block| self.costs[block] != 0.0)?;
            let rest = distance(at, [0, 1].map(|axis| corner[axis] as f64 + step[axis] as f64));
            Some(
                f64::from(self.costs[block].abs() - 1.0)
                    + rest * f64::from(self.rates[block].max(1.0)),
            )
        };
        let least =
            [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().filter_map(through).reduce(f64::min);
        least.unwrap_or(self.level as f64) * side * model.cheapest
    }
}

/// A lower bound on the length of a path, from a breadth-first search over the blocks with diagonal steps.
///
/// To get from a block out of the eight around it, a path must go the side of a block. So it is at least that long
/// for each step but the last.
pub struct Bound {
    is_seen: Vec<bool>,
    open: VecDeque<(u32, u32)>,
    target: Vec<usize>,
    steps: u32,
}

impl Bound {
    pub fn new(model: &Model, end: Point, within: f64, target: Point) -> Self {
        let open = VecDeque::from_iter(
            blocks_near(model, end, within + 1e-9).map(|block| (block as u32, 0)),
        );
        let mut is_seen = vec![false; model.clearance.blocks()];
        open.iter().for_each(|&(block, _)| is_seen[block as usize] = true);
        Self { is_seen, open, target: blocks_of(model, target), steps: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.open.is_empty()
    }

    pub fn length(&self, model: &Model) -> f64 {
        f64::from(self.steps.saturating_sub(1)) * model.clearance.side as f64
    }

    /// Visits some blocks, and returns the work done.
    pub fn advance(&mut self, model: &Model) -> u64 {
        let size = model.clearance.size;
        for _ in 0..SLICE {
            let Some((block, steps)) = self.open.pop_front() else { break };
            self.steps = steps;
            if self.target.contains(&(block as usize)) {
                self.open.clear();
                break;
            }
            let at = [block as usize % size[0], block as usize / size[0]];
            for other in AROUND.into_iter().filter_map(|step| beside(size, at, step)) {
                if !std::mem::replace(&mut self.is_seen[other], true) && !is_blocked(model, other) {
                    self.open.push_back((other as u32, steps + 1));
                }
            }
        }
        SLICE as u64 / 2
    }
}
