//! Totals over a grid, from which a query picks its algorithm and heuristic.

use std::sync::Arc;

use super::chunk::{AREA, Chunk};
use crate::terrain::{self, Ground, PRICED, WALL};

#[derive(Clone)]
pub struct Census {
    /// Free cells by their cost, from 1 to 9. Those that are `PRICED` are at 0.
    counts: [i64; 10],
    /// The least and the greatest price, each with the number of cells that have it.
    extremes: [(f64, i64); 2],
    /// Their sum, or more.
    price_total: f64,
    /// Whether `total` must not depend on the order of past edits, and so takes every price for the greatest.
    pub is_rough: bool,
    /// The sums of `Chunk::stops`.
    stops: [i64; 3],
    pub free: u64,
    /// Whether open ground is dotted with specks, behind which jump point search repeats its scans.
    pub is_speckled: bool,
    /// No free cell costs less than the first or more than the second.
    pub costs: (f64, f64),
    /// Entering every free cell once costs no more than this.
    pub total: f64,
}

const NO_PRICES: [(f64, i64); 2] = [(f64::INFINITY, 0), (0.0, 0)];

fn widen((low, high): (f64, f64), cost: f64) -> (f64, f64) {
    (low.min(cost), high.max(cost))
}

impl Census {
    pub fn new() -> Self {
        Self {
            counts: [0; 10],
            extremes: NO_PRICES,
            is_rough: false,
            stops: [0; 3],
            is_speckled: false,
            price_total: 0.0,
            total: 0.0,
            free: 0,
            costs: (1.0, 1.0),
        }
    }

    /// Adds chunks, or with a `sign` of -1 removes them.
    pub fn count_chunks(&mut self, chunks: &[Arc<Chunk>], sign: i64) {
        for copies in chunks.chunk_by(Arc::ptr_eq) {
            let (chunk, times) = (&*copies[0], sign * copies.len() as i64);
            let mut stops = [0_u16; 3];
            for more in (0..AREA).map(|offset| chunk.stops(offset)) {
                stops = std::array::from_fn(|nth| stops[nth] + u16::from(more[nth]));
            }
            self.count_stops(stops.map(i64::from), times);
            for (class, count) in (0..=u8::MAX).zip(chunk.tally()) {
                self.count_class(class, times * i64::from(count));
            }
            self.count_prices(chunk, times);
        }
    }

    #[inline]
    pub fn count_stops(&mut self, stops: [i64; 3], times: i64) {
        self.stops = std::array::from_fn(|nth| self.stops[nth] + times * stops[nth]);
    }

    /// Notes that one cell has new ground.
    pub fn replace(&mut self, old: Ground, new: Ground) {
        for (ground, cells) in [(old, -1), (new, 1)] {
            self.count_class(ground.class, cells);
            if ground.class == PRICED {
                self.count_price(ground.cost, cells);
            }
        }
    }

    fn count_class(&mut self, class: u8, cells: i64) {
        match class {
            WALL => {}
            PRICED => self.counts[0] += cells,
            _ => self.counts[terrain::cost(class) as usize] += cells,
        }
    }

    fn count_prices(&mut self, chunk: &Chunk, times: i64) {
        if chunk.prices.is_some() {
            let priced = (0..AREA).filter(|&offset| chunk.classes[offset] == PRICED);
            priced.for_each(|offset| self.count_price(chunk.cost(offset), times));
        }
    }

    fn count_price(&mut self, price: f64, cells: i64) {
        let is_beyond = [price < self.extremes[0].0, price > self.extremes[1].0];
        for (extreme, is_beyond) in self.extremes.iter_mut().zip(is_beyond) {
            if is_beyond {
                *extreme = (price, cells);
            } else if price == extreme.0 {
                extreme.1 += cells;
            }
        }
        self.price_total += price * cells.max(0) as f64;
    }

    pub fn is_uniform(&self) -> bool {
        self.costs.0 == self.costs.1
    }

    /// Whether the walls are scattered specks. Then nearly every scan finds a jump point, and jump
    /// point search spends more on its open list than it saves. Random noise counts from about
    /// 0.7% to 43% of the cells; mazes and rooms do not, however fine, because their runs end at walls.
    pub fn is_noisy(&self) -> bool {
        let ([turns, walls, _], free) = (self.stops, self.free as i64);
        let sparse_specks = turns > walls && 18 * turns > free;
        let clumped_specks = 3 * turns > 2 * walls && 4 * turns > free;
        sparse_specks || clumped_specks
    }

    /// Brings the public fields up to date after anything was counted.
    pub fn sum_up(&mut self, chunks: &[Arc<Chunk>]) {
        if self.extremes != NO_PRICES && self.extremes.iter().any(|extreme| extreme.1 == 0) {
            (self.extremes, self.price_total) = (NO_PRICES, 0.0);
            if self.counts[0] > 0 {
                chunks.iter().for_each(|chunk| self.count_prices(chunk, 1));
            }
        }
        let [(lowest, _), (highest, _)] = self.extremes;
        let most = self.counts[0] as f64 * highest;
        self.price_total = if self.is_rough { most } else { self.price_total.min(most) };
        let digits =
            (1..10).map(|cost| (cost as f64, self.counts[cost])).filter(|&(_, count)| count > 0);
        self.free = self.counts.iter().sum::<i64>() as u64;
        let ([_, walls, specks], free) = (self.stops, self.free as i64);
        self.is_speckled = 3000 * specks > free && 4 * walls < free;
        self.total =
            self.price_total + digits.clone().map(|(cost, count)| cost * count as f64).sum::<f64>();
        let costs = digits.fold((lowest, highest), |range, (cost, _)| widen(range, cost));
        self.costs = if self.free == 0 { (1.0, 1.0) } else { costs };
    }
}
