//! A reference grid: one cost for each cell, with an oracle and a path validator.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Rng, pick};

type Cell = [i32; 2];

/// How a unit moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    /// How many of a diagonal's two side cells must be free. 3 forbids diagonals.
    pub free_sides: usize,
    /// The length of a diagonal.
    pub diagonal: f64,
}

impl Rule {
    /// Four moves, then the corner rules `never`, `one-side` and `always`.
    pub fn all(diagonal: f64) -> [Self; 4] {
        [3, 2, 1, 0].map(|free_sides| Self { free_sides, diagonal })
    }

    /// The values of the options `moves` and `corners`.
    pub fn names(self) -> (&'static str, &'static str) {
        [("8", "always"), ("8", "one-side"), ("8", "never"), ("4", "never")][self.free_sides]
    }
}

/// A grid as a plain array of costs.
#[derive(Clone, Debug)]
pub struct Board {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The cost of entering each cell, row by row. Infinite is a wall.
    pub costs: Vec<f64>,
}

impl Board {
    /// A board from the cost of each cell.
    pub fn new(width: usize, height: usize, mut cost: impl FnMut(Cell) -> f64) -> Self {
        let costs =
            (0..width * height).map(|i| cost([(i % width) as i32, (i / width) as i32])).collect();
        Self { width, height, costs }
    }

    /// A board from the rows of a text grid.
    pub fn from_rows(rows: &[&str]) -> Self {
        Self::new(rows[0].len(), rows.len(), |[x, y]| {
            match rows[y as usize].as_bytes()[x as usize] {
                b'#' => f64::INFINITY,
                digit @ b'1'..=b'9' => f64::from(digit - b'0'),
                _ => 1.0,
            }
        })
    }

    /// A board with patches of ground at the given costs, and random amounts of noise, blocks and long walls.
    pub fn random(rng: &mut Rng, width: usize, height: usize, grounds: &[f64]) -> Self {
        let mut board = Self::new(width, height, |_| grounds[0]);
        let area = width * height;
        for _ in 0..(grounds.len() - 1) * (1 + area / 200) {
            let (size, ground) = ([rng.usize(1..12), rng.usize(1..12)], pick(rng, grounds));
            board.fill(board.random_cell(rng), size, ground);
        }
        for _ in 0..rng.usize(..=1 + area / 150) {
            let long = rng.usize(1..=width.max(height).min(80).div_ceil(2));
            let size = pick(rng, &[[long, 1], [1, long], [long.div_ceil(3), long.div_ceil(4)]]);
            board.fill(board.random_cell(rng), size, f64::INFINITY);
        }
        let noise = pick(rng, &[0.0, 0.0, 0.002, 0.02, 0.1, 0.3]);
        board.costs.iter_mut().filter(|_| rng.f64() < noise).for_each(|cost| *cost = f64::INFINITY);
        board
    }

    /// Sets the cost of the part of a rectangle that is on the board.
    pub fn fill(&mut self, [left, top]: Cell, [width, height]: [usize; 2], cost: f64) {
        let (left, top) = (left as usize, top as usize);
        for row in self.costs.chunks_mut(self.width).skip(top).take(height) {
            row.iter_mut().skip(left).take(width).for_each(|cell| *cell = cost);
        }
    }

    /// A random cell, which may be a wall.
    pub fn random_cell(&self, rng: &mut Rng) -> Cell {
        [rng.i32(0..self.width as i32), rng.i32(0..self.height as i32)]
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let (width, height) = (self.width as i32, self.height as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    /// A cell's index in `costs`, and in the result of [`distances`](Self::distances).
    pub fn index(&self, [x, y]: Cell) -> usize {
        y as usize * self.width + x as usize
    }

    /// The cost of entering a cell. Off the board it is infinite.
    pub fn cost(&self, cell @ [x, y]: Cell) -> f64 {
        let inside = x >= 0 && y >= 0 && x < self.width as i32 && y < self.height as i32;
        if inside { self.costs[self.index(cell)] } else { f64::INFINITY }
    }

    /// Whether a unit may stand on a cell.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.cost(cell).is_finite()
    }

    /// The cost of one move. Infinite if it is not legal.
    fn move_cost(&self, rule: Rule, from: Cell, to: Cell) -> f64 {
        let sides = [[from[0], to[1]], [to[0], from[1]]];
        match [(to[0] - from[0]).abs(), (to[1] - from[1]).abs()] {
            [0, 1] | [1, 0] => self.cost(to),
            [1, 1]
                if sides.iter().filter(|&&side| self.is_free(side)).count() >= rule.free_sides =>
            {
                rule.diagonal * self.cost(to)
            }
            _ => f64::INFINITY,
        }
    }

    /// The oracle: the cheapest cost to every cell, by Dijkstra's algorithm.
    pub fn distances(&self, rule: Rule, from: Cell) -> Vec<f64> {
        self.dijkstra(&[from], |cell, next| self.move_cost(rule, cell, next))
    }

    /// The cheapest cost from every cell to any of the goals.
    pub fn distances_to(&self, rule: Rule, goals: &[Cell]) -> Vec<f64> {
        self.dijkstra(goals, |cell, next| {
            if self.is_free(next) { self.move_cost(rule, next, cell) } else { f64::INFINITY }
        })
    }

    fn dijkstra(&self, sources: &[Cell], move_cost: impl Fn(Cell, Cell) -> f64) -> Vec<f64> {
        let mut best = vec![f64::INFINITY; self.costs.len()];
        let free = sources.iter().filter(|&&cell| self.is_free(cell));
        // The bits of a non-negative `f64` sort in the same order as its value.
        let mut open: BinaryHeap<_> = free.map(|&cell| Reverse((0, cell))).collect();
        while let Some(Reverse((bits, cell @ [x, y]))) = open.pop() {
            if best[self.index(cell)].is_finite() {
                continue;
            }
            best[self.index(cell)] = f64::from_bits(bits);
            for next in (0..9).map(|i| [x + i % 3 - 1, y + i / 3 - 1]) {
                let cost = f64::from_bits(bits) + move_cost(cell, next);
                if cost.is_finite() && best[self.index(next)].is_infinite() {
                    open.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        best
    }

    /// The validator: the cost of a path of single moves. Infinite if any of them is not legal.
    pub fn walk(&self, rule: Rule, path: &[Cell]) -> f64 {
        let start = if self.is_free(path[0]) { 0.0 } else { f64::INFINITY };
        path.windows(2).fold(start, |cost, pair| cost + self.move_cost(rule, pair[0], pair[1]))
    }

    /// The ends of a path of single moves, and the cells where its direction changes.
    pub fn corners(path: &[Cell]) -> Vec<Cell> {
        let turns = |i: usize| {
            (0..2).any(|axis| path[i - 1][axis] + path[i + 1][axis] != 2 * path[i][axis])
        };
        (0..path.len())
            .filter(|&i| i == 0 || i + 1 == path.len() || turns(i))
            .map(|i| path[i])
            .collect()
    }

    /// Expands a path of corners into every cell that it visits.
    pub fn cells_of(corners: &[Cell]) -> Vec<Cell> {
        let mut path = vec![corners[0]];
        for pair in corners.windows(2) {
            let (dx, dy) = (pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]);
            assert!(
                dx == 0 || dy == 0 || dx.abs() == dy.abs(),
                "{pair:?} is not a straight segment"
            );
            let cell = |i| [pair[0][0] + dx.signum() * i, pair[0][1] + dy.signum() * i];
            path.extend((1..=dx.abs().max(dy.abs())).map(cell));
        }
        path
    }
}
