//! The baseline: `pathfinding`'s `astar`, with integer costs, the octile heuristic and successors
//! that allocate nothing.

use wayfare::{Cell, Grid};

const STRAIGHT: u64 = 543_339_720;
const DIAGONAL: u64 = 768_398_401;

#[derive(Clone)]
pub struct Baseline {
    /// The cost of each cell inside a ring of walls. 0 is a wall.
    costs: Vec<u8>,
    stride: i32,
}

impl Baseline {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width() as i32, grid.height() as i32);
        let cells = (-1..=height).flat_map(|y| (-1..=width).map(move |x| [x, y]));
        Self {
            costs: cells.map(|cell| grid.cost(cell).unwrap_or(0.0) as u8).collect(),
            stride: width + 2,
        }
    }

    fn cost(&self, x: i32, y: i32) -> u64 {
        self.costs[((y + 1) * self.stride + x + 1) as usize].into()
    }

    pub fn set(&mut self, [x, y]: Cell, cost: f64) {
        self.costs[((y + 1) * self.stride + x + 1) as usize] = cost as u8;
    }

    /// With `BACKWARD`, a move costs the cell that it leaves.
    #[inline(always)]
    fn moves<const BACKWARD: bool>(
        &self,
        (x, y): (i32, i32),
    ) -> impl Iterator<Item = ((i32, i32), u64)> {
        let moves = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        moves.into_iter().filter_map(move |(dx, dy)| {
            let (cost, straight) = (self.cost(x + dx, y + dy), dx == 0 || dy == 0);
            let legal =
                cost > 0 && (straight || self.cost(x + dx, y) > 0 && self.cost(x, y + dy) > 0);
            legal.then_some((
                (x + dx, y + dy),
                if BACKWARD { self.cost(x, y) } else { cost }
                    * if straight { STRAIGHT } else { DIAGONAL },
            ))
        })
    }

    /// `dijkstra_all`: the cost to a goal from each other cell that can reach it.
    pub fn flow(&self, [x, y]: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let all = pathfinding::prelude::dijkstra_all(&(x, y), |&cell| self.moves::<true>(cell));
        all.into_iter().map(|((x, y), (_, cost))| ([x, y], cost as f64 / STRAIGHT as f64))
    }

    pub fn path(&self, from: Cell, to: Cell) -> Option<f64> {
        let (goal, successors) = ((to[0], to[1]), |&cell: &(i32, i32)| self.moves::<false>(cell));
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(goal.0)), u64::from(y.abs_diff(goal.1)));
            STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
        };
        let found = pathfinding::prelude::astar(&(from[0], from[1]), successors, octile, |&cell| {
            cell == goal
        });
        found.map(|(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}
