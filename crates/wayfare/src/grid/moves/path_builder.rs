//! Turning the nodes of a grid path into the points that a query asked for.

use super::corner_rule::CornerRule;
use crate::grid::Cell;
use crate::query::Points;

/// The number of cells of a straight line that are listed at once.
const RUN: usize = 8;
/// By `4 * dy + dx + 5`, the offsets of the first cells along that direction.
static RUNS: [[Cell; RUN]; 16] = {
    let (mut runs, mut at) = ([[[0; 2]; RUN]; 16], 0);
    while at < 16 * RUN {
        let (direction, moves) = ((at / RUN) as i32, (at % RUN) as i32 + 1);
        runs[at / RUN][at % RUN] = [(direction % 4 - 1) * moves, (direction / 4 - 1) * moves];
        at += 1;
    }
    runs
};

/// Where the canonical path from `from` to `to` bends: it goes diagonally (with four moves,
/// vertically) for as long as it can, and then straight.
#[inline]
pub fn bend(from: Cell, to: Cell, rule: CornerRule) -> Cell {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let diagonals = dx.abs().min(dy.abs());
    match rule {
        CornerRule::Four => [from[0], to[1]],
        _ => [from[0] + dx.signum() * diagonals, from[1] + dy.signum() * diagonals],
    }
}

/// Builds the list of a path's points, from either end.
pub struct PathBuilder {
    rule: CornerRule,
    points: Points,
    /// The offset of one move along the last segment.
    direction: [i32; 2],
}

impl PathBuilder {
    pub fn new(rule: CornerRule, points: Points) -> Self {
        Self { rule, points, direction: [0, 0] }
    }

    /// Adds the canonical path from the last point to a node. With `is_reversed`, it is the path
    /// that is canonical from the node to the last point.
    #[inline]
    pub fn extend(&mut self, path: &mut Vec<Cell>, node: Cell, is_reversed: bool) {
        let Some(&last) = path.last() else { return path.push(node) };
        let (from, to) = if is_reversed { (node, last) } else { (last, node) };
        let bend = bend(from, to, self.rule);
        self.add_segment(path, last, bend);
        self.add_segment(path, bend, node);
    }

    /// Adds the straight line from the last point to a cell.
    #[inline]
    pub fn step(&mut self, path: &mut Vec<Cell>, cell: Cell) {
        match path.last() {
            Some(&last) => self.add_segment(path, last, cell),
            None => path.push(cell),
        }
    }

    /// Adds the straight lines through some corners, of which the first is the last point. The path turns
    /// at each one between the first and the last.
    #[inline]
    pub fn follow(&mut self, path: &mut Vec<Cell>, corners: &[Cell]) {
        match *corners {
            [first, second, ref between @ .., last] if self.points != Points::Cells => {
                self.add_segment(path, first, second);
                path.extend_from_slice(between);
                self.direction = [0, 0];
                self.step(path, last);
            }
            _ => corners.windows(2).for_each(|line| self.add_segment(path, line[0], line[1])),
        }
    }

    #[inline(always)]
    fn add_segment(&mut self, path: &mut Vec<Cell>, [x, y]: Cell, end: Cell) {
        let (dx, dy) = (end[0] - x, end[1] - y);
        let length = dx.abs().max(dy.abs());
        let direction @ [dx, dy] = [dx.signum(), dy.signum()];
        if self.points == Points::Cells {
            // Whole runs are written and the excess is cut off, which takes fewer branches.
            let (len, offsets) =
                (path.len() + length as usize, &RUNS[(4 * dy + dx + 5) as usize % 16]);
            let mut from = [x, y];
            loop {
                let run: [Cell; RUN] =
                    std::array::from_fn(|at| [from[0] + offsets[at][0], from[1] + offsets[at][1]]);
                path.extend_from_slice(&run);
                from = run[RUN - 1];
                if path.len() >= len {
                    break;
                }
            }
            path.truncate(len);
        } else if length > 0 {
            if direction == self.direction {
                path.pop();
            }
            path.push(end);
            self.direction = direction;
        }
    }
}
