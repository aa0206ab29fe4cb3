//! Statistics of a grid's cells, from which a query picks its algorithm and heuristic.

use std::sync::Arc;

use super::chunk::{AREA, Chunk};
use crate::terrain::{self, CUSTOM_COST, Ground, WALL};

#[derive(Clone)]
pub struct CellStats {
    /// The number of free cells of each cost from 1 to 9. Index 0 counts the `CUSTOM_COST` cells.
    counts: [i64; 10],
    /// The least and the greatest custom cost, each with the number of cells that have it.
    extremes: [(f64, i64); 2],
    /// For each of `FACTORS`, the number of custom costs that it does not make whole.
    fractions: [i64; FACTORS.len()],
    /// An upper bound on the sum of the custom costs.
    custom_total: f64,
    /// True if `total` must not depend on past edits. Each custom cost then counts as the most.
    pub is_order_independent: bool,
    /// The sums of [`Chunk::wall_shapes`] over all cells.
    wall_shapes: [i64; 3],
    pub free: u64,
    /// True if open ground has isolated walls. Behind those, JPS scans the same cells many times.
    pub has_isolated_walls: bool,
    /// No free cell costs less than the first or more than the second.
    pub costs: (f64, f64),
    /// Entering every free cell once costs no more than this.
    pub total: f64,
}

const FACTORS: [i32; 3] = [1, 2, 10];
const NO_EXTREMES: [(f64, i64); 2] = [(f64::INFINITY, 0), (0.0, 0)];

impl CellStats {
    pub fn new() -> Self {
        Self {
            counts: [0; 10],
            extremes: NO_EXTREMES,
            fractions: [0; FACTORS.len()],
            is_order_independent: false,
            wall_shapes: [0; 3],
            has_isolated_walls: false,
            custom_total: 0.0,
            total: 0.0,
            free: 0,
            costs: (1.0, 1.0),
        }
    }

    /// Adds chunks, or with a `sign` of -1 removes them.
    pub fn count_chunks(&mut self, chunks: &[Arc<Chunk>], sign: i64) {
        for copies in chunks.chunk_by(Arc::ptr_eq) {
            let (chunk, times) = (&*copies[0], sign * copies.len() as i64);
            let mut wall_shapes = [0_u16; 3];
            for more in (0..AREA).map(|offset| chunk.wall_shapes(offset)) {
                wall_shapes = std::array::from_fn(|nth| wall_shapes[nth] + u16::from(more[nth]));
            }
            self.add_wall_shapes(wall_shapes.map(i64::from), times);
            for (class, count) in (0..=u8::MAX).zip(chunk.class_counts()) {
                self.count_class(class, times * i64::from(count));
            }
            self.count_custom_costs(chunk, times);
        }
    }

    #[inline]
    pub fn add_wall_shapes(&mut self, wall_shapes: [i64; 3], times: i64) {
        self.wall_shapes =
            std::array::from_fn(|nth| self.wall_shapes[nth] + times * wall_shapes[nth]);
    }

    /// Counts a change of one cell's ground.
    pub fn replace(&mut self, old: Ground, new: Ground) {
        for (ground, cells) in [(old, -1), (new, 1)] {
            self.count_class(ground.class, cells);
            if ground.class == CUSTOM_COST {
                self.count_custom_cost(ground.cost, cells);
            }
        }
    }

    fn count_class(&mut self, class: u8, cells: i64) {
        match class {
            WALL => {}
            CUSTOM_COST => self.counts[0] += cells,
            _ => self.counts[terrain::cost(class) as usize] += cells,
        }
    }

    fn count_custom_costs(&mut self, chunk: &Chunk, times: i64) {
        if chunk.custom_costs.is_some() {
            let custom = (0..AREA).filter(|&offset| chunk.classes[offset] == CUSTOM_COST);
            custom.for_each(|offset| self.count_custom_cost(chunk.cost(offset), times));
        }
    }

    fn count_custom_cost(&mut self, cost: f64, cells: i64) {
        let is_beyond = [cost < self.extremes[0].0, cost > self.extremes[1].0];
        for (extreme, is_beyond) in self.extremes.iter_mut().zip(is_beyond) {
            if is_beyond {
                *extreme = (cost, cells);
            } else if cost == extreme.0 {
                extreme.1 += cells;
            }
        }
        self.custom_total += cost * cells.max(0) as f64;
        for (count, factor) in self.fractions.iter_mut().zip(FACTORS.map(f64::from)) {
            *count += if (cost * factor + 0.5) as i64 as f64 / factor == cost { 0 } else { cells };
        }
    }

    /// A small number that makes every cost whole, if there is one.
    pub fn whole_factor(&self) -> Option<i32> {
        FACTORS
            .into_iter()
            .zip(self.fractions)
            .find(|&(_, count)| count == 0)
            .map(|(factor, _)| factor)
    }

    pub fn has_custom_costs(&self) -> bool {
        self.counts[0] > 0
    }

    pub fn is_uniform(&self) -> bool {
        self.costs.0 == self.costs.1
    }

    /// True if the walls look like random noise. Then nearly every scan finds a jump point, and JPS
    /// spends more on its open list than it saves. Noise counts when it covers about 0.7% to 43% of
    /// the cells. Mazes and rooms never count, because their scans end at walls.
    pub fn is_noisy(&self) -> bool {
        let ([jump_points, walls, _], free) = (self.wall_shapes, self.free as i64);
        let is_sparse_noise = jump_points > walls && 18 * jump_points > free;
        let is_dense_noise = 3 * jump_points > 2 * walls && 4 * jump_points > free;
        is_sparse_noise || is_dense_noise
    }

    /// Updates the public fields. It must follow every change to the counts.
    pub fn update_totals(&mut self, chunks: &[Arc<Chunk>]) {
        if self.extremes != NO_EXTREMES && self.extremes.iter().any(|extreme| extreme.1 == 0) {
            (self.extremes, self.custom_total, self.fractions) = (NO_EXTREMES, 0.0, [0; 3]);
            if self.counts[0] > 0 {
                chunks.iter().for_each(|chunk| self.count_custom_costs(chunk, 1));
            }
        }
        let [(lowest, _), (highest, _)] = self.extremes;
        let most = self.counts[0] as f64 * highest;
        self.custom_total =
            if self.is_order_independent { most } else { self.custom_total.min(most) };
        let digits =
            (1..10).map(|cost| (cost as f64, self.counts[cost])).filter(|&(_, count)| count > 0);
        self.free = self.counts.iter().sum::<i64>() as u64;
        let ([_, walls, isolated], free) = (self.wall_shapes, self.free as i64);
        self.has_isolated_walls = 3000 * isolated > free && 4 * walls < free;
        self.total = self.custom_total
            + digits.clone().map(|(cost, count)| cost * count as f64).sum::<f64>();
        let widen = |(low, high), (cost, _)| (f64::min(low, cost), f64::max(high, cost));
        self.costs =
            if self.free == 0 { (1.0, 1.0) } else { digits.fold((lowest, highest), widen) };
    }
}
