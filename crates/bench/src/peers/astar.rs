//! The baseline: `pathfinding`'s `astar`, with integer costs, the octile heuristic and successors
//! that allocate nothing.

use wayfare::{Cell, Grid};

/// The lengths of moves, as integers whose ratio is very close to sqrt(2).
pub const STRAIGHT: u64 = 543_339_720;
pub const DIAGONAL: u64 = 768_398_401;

#[derive(Clone)]
pub struct Baseline {
    /// The cost of each cell, row by row, with a border of walls around the grid. 0 is a wall.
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

    /// The successors of a cell. With `BACKWARD`, a move costs the cell that it leaves.
    #[inline(always)]
    fn successors<const BACKWARD: bool>(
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
        let all =
            pathfinding::prelude::dijkstra_all(&(x, y), |&cell| self.successors::<true>(cell));
        all.into_iter().map(|((x, y), (_, cost))| ([x, y], cost as f64 / STRAIGHT as f64))
    }

    pub fn path(&self, from: Cell, to: Cell) -> Option<f64> {
        let (goal, successors) =
            ((to[0], to[1]), |&cell: &(i32, i32)| self.successors::<false>(cell));
        solve((from[0], from[1]), goal, successors, |&cell| octile(cell, goal))
    }

    /// A* with links. The heuristic is the cost on a map that has the same links and no walls.
    pub fn linked_path(&self, [from, to]: [Cell; 2], links: &[([Cell; 2], u64)]) -> Option<f64> {
        let (goal, pair) = ((to[0], to[1]), |[x, y]: Cell| (x, y));
        let estimate = |cell, via_links: &[u64]| {
            let by_link =
                links.iter().zip(via_links).map(|(link, via)| octile(cell, pair(link.0[0])) + via);
            by_link.fold(octile(cell, goal), u64::min)
        };
        // The estimate from each link's entrance, through that link, to the goal, by Bellman-Ford.
        let mut via_links = vec![u64::MAX / 2; links.len()];
        for _ in links {
            via_links = links
                .iter()
                .map(|&([_, exit], cost)| cost * STRAIGHT + estimate(pair(exit), &via_links))
                .collect();
        }
        let successors = |&cell: &(i32, i32)| {
            let from_here = links.iter().filter(move |link| pair(link.0[0]) == cell);
            self.successors::<false>(cell)
                .chain(from_here.map(move |&([_, exit], cost)| (pair(exit), cost * STRAIGHT)))
        };
        solve(pair(from), goal, successors, |&cell| estimate(cell, &via_links))
    }

    /// A* on hexes, with the odd rows shifted right.
    pub fn hex_path(&self, [from, to]: [Cell; 2]) -> Option<f64> {
        let successors = |&(x, y): &(i32, i32)| {
            let left = x - 1 + y % 2;
            let around = [
                (x + 1, y),
                (x - 1, y),
                (left, y - 1),
                (left + 1, y - 1),
                (left, y + 1),
                (left + 1, y + 1),
            ];
            around
                .into_iter()
                .map(|(x, y)| ((x, y), STRAIGHT * self.cost(x, y)))
                .filter(|next| next.1 > 0)
        };
        let steps = |&(x, y): &(i32, i32)| {
            let (q, r) = (x - y / 2 - (to[0] - to[1] / 2), y - to[1]);
            STRAIGHT * q.abs().max(r.abs()).max((q + r).abs()) as u64
        };
        solve((from[0], from[1]), (to[0], to[1]), successors, steps)
    }
}

#[inline(always)]
fn octile(a: (i32, i32), b: (i32, i32)) -> u64 {
    let (dx, dy) = (u64::from(a.0.abs_diff(b.0)), u64::from(a.1.abs_diff(b.1)));
    STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
}

/// Runs `pathfinding`'s A*, and returns the cost in straight moves.
pub fn solve<N: Copy + Eq + std::hash::Hash, I: IntoIterator<Item = (N, u64)>>(
    from: N,
    goal: N,
    successors: impl FnMut(&N) -> I,
    estimate: impl FnMut(&N) -> u64,
) -> Option<f64> {
    let found = pathfinding::prelude::astar(&from, successors, estimate, |&node| node == goal);
    found.map(|(_, cost)| cost as f64 / STRAIGHT as f64)
}
