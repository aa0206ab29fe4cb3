//! Turning the nodes of a grid path into the points that a query asked for.

use super::Cell;
use super::moves::Rule;
use crate::query::Points;

/// Where the canonical path from `from` to `to` bends: it goes diagonally (with four moves,
/// vertically) for as long as it can, and then straight.
#[inline]
pub fn bend(from: Cell, to: Cell, rule: Rule) -> Cell {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let diagonals = dx.abs().min(dy.abs());
    match rule {
        Rule::Four => [from[0], to[1]],
        _ => [from[0] + dx.signum() * diagonals, from[1] + dy.signum() * diagonals],
    }
}

/// Lists a path, from either end.
pub struct Trail {
    rule: Rule,
    points: Points,
    /// The offset of one move along the last leg.
    direction: [i32; 2],
}

impl Trail {
    pub fn new(rule: Rule, points: Points) -> Self {
        Self { rule, points, direction: [0, 0] }
    }

    /// Adds the cells up to a node. The way there is canonical from the last point or, with
    /// `against`, from the node.
    #[inline]
    pub fn extend(&mut self, path: &mut Vec<Cell>, node: Cell, against: bool) {
        let Some(&last) = path.last() else { return path.push(node) };
        let (from, to) = if against { (node, last) } else { (last, node) };
        let bend = bend(from, to, self.rule);
        self.leg(path, last, bend);
        self.leg(path, bend, node);
    }

    /// Adds the cells up to one that is in a straight line from the last point.
    #[inline]
    pub fn step(&mut self, path: &mut Vec<Cell>, cell: Cell) {
        match path.last() {
            Some(&last) => self.leg(path, last, cell),
            None => path.push(cell),
        }
    }

    #[inline]
    fn leg(&mut self, path: &mut Vec<Cell>, [x, y]: Cell, end: Cell) {
        let (dx, dy) = (end[0] - x, end[1] - y);
        let length = dx.abs().max(dy.abs());
        let direction @ [dx, dy] = [dx.signum(), dy.signum()];
        if self.points == Points::Cells {
            path.extend((1..length + 1).map(|moves| [x + dx * moves, y + dy * moves]));
        } else if length > 0 {
            if direction == self.direction {
                path.pop();
            }
            path.push(end);
            self.direction = direction;
        }
    }
}
