//! Totals over a grid, from which a query picks its algorithm and heuristic.

use super::chunk::{AREA, Chunk};
use super::terrain::{self, PRICED, WALL};

#[derive(Clone)]
pub struct Census {
    /// Cells of each class. The count of walls includes the padding.
    counts: [u64; 256],
    /// The range of the prices that any version has held. Too wide a range is safe.
    prices: (f64, f64),
    /// Their sum, likewise.
    price_total: f64,
    /// The sums of `Chunk::stops`.
    stops: [u64; 2],
    pub free: u64,
    /// No free cell costs less than the first or more than the second.
    pub costs: (f64, f64),
    /// Entering every free cell once costs no more than this.
    pub total: f64,
}

const EMPTY_RANGE: (f64, f64) = (f64::INFINITY, 0.0);

fn widen((low, high): (f64, f64), cost: f64) -> (f64, f64) {
    (low.min(cost), high.max(cost))
}

impl Census {
    pub fn new() -> Self {
        Self {
            counts: [0; 256],
            prices: EMPTY_RANGE,
            stops: [0; 2],
            price_total: 0.0,
            total: 0.0,
            free: 0,
            costs: (1.0, 1.0),
        }
    }

    /// Counts a chunk that stands in this many places.
    pub fn add(&mut self, chunk: &Chunk, places: u64) {
        for &class in &chunk.classes {
            self.counts[usize::from(class)] += places;
        }
        if chunk.prices.is_some() {
            let priced = (0..AREA).filter(|&offset| chunk.classes[offset] == PRICED);
            for price in priced.map(|offset| chunk.cost(offset)) {
                self.prices = widen(self.prices, price);
                self.price_total += price;
            }
        }
        self.stops.iter_mut().zip(chunk.stops()).for_each(|(all, stops)| *all += stops * places);
    }

    pub fn remove(&mut self, chunk: &Chunk) {
        for &class in &chunk.classes {
            self.counts[usize::from(class)] -= 1;
        }
        self.stops.iter_mut().zip(chunk.stops()).for_each(|(all, stops)| *all -= stops);
    }

    pub fn is_uniform(&self) -> bool {
        self.costs.0 == self.costs.1
    }

    /// Whether the walls are scattered specks. Then nearly every scan finds a jump point, and jump
    /// point search spends more on its open list than it saves. Random noise counts from about
    /// 0.7% to 43% of the cells; mazes and rooms do not, however fine, because their runs end at walls.
    pub fn is_noisy(&self) -> bool {
        let [turns, walls] = self.stops;
        let sparse_specks = turns > walls && 18 * turns > self.free;
        let clumped_specks = 3 * turns > 2 * walls && 4 * turns > self.free;
        sparse_specks || clumped_specks
    }

    /// Brings `free`, `costs` and `total` up to date after chunks were added or removed.
    pub fn sum_up(&mut self) {
        let (mut free, mut costs) = (0, EMPTY_RANGE);
        self.total = 0.0;
        for (class, &count) in (0..=u8::MAX).zip(&self.counts) {
            if count > 0 && class != WALL {
                free += count;
                self.total += if class == PRICED {
                    self.price_total
                } else {
                    terrain::cost(class) * count as f64
                };
                costs = match class {
                    PRICED => widen(widen(costs, self.prices.0), self.prices.1),
                    _ => widen(costs, terrain::cost(class)),
                };
            }
        }
        self.free = free;
        self.costs = if free == 0 { (1.0, 1.0) } else { costs };
    }
}
