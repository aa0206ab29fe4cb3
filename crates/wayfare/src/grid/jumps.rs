//! Successors for jump point search, found by scanning 64 cells at a time.
//!
//! A canonical path is a sweep (diagonal; vertical with four moves) and then a straight run. Only
//! the cells where a wall lets it bend again become nodes: the cells of a sweep do not. Harabor and
//! Grastien, "Improving Jump Point Search".

use super::Cell;
use super::chunk::SIDE;
use super::layout::Layout;
use super::moves::{MoveTable, Rule, heading_of, headings, shift, turn};
use super::trail::bend;
use crate::error::Error;
use crate::search::{Expander, NO_HEADING, Visit};

type Node = Visit<Cell, u64>;

/// The longest sweep between two nodes.
const MAX_SWEEP: usize = 64;

/// Room for the jump points of one expansion. They are gathered first so that finding one, or
/// not, is no branch.
pub struct Found {
    nodes: Box<[Node; 1024]>,
    len: usize,
}

impl Default for Found {
    fn default() -> Self {
        Self { nodes: Box::new([Node { node: [0, 0], g: 0, heading: 0 }; 1024]), len: 0 }
    }
}

impl Found {
    #[inline(always)]
    fn push_if(&mut self, keep: bool, node: Node) {
        self.nodes[self.len % 1024] = node;
        self.len += usize::from(keep);
    }
}

/// `CUTS` is whether the rule cuts corners; `FOUR` whether it has four moves.
pub struct Jumps<'a, const CUTS: bool, const FOUR: bool> {
    pub layout: &'a Layout,
    pub rule: Rule,
    pub moves: &'static MoveTable,
    pub costs: [u64; 2],
    pub goal: Cell,
    /// How far a scan goes before it leaves a node to go on from.
    pub reach: i32,
    pub found: &'a mut Found,
}

impl<const CUTS: bool, const FOUR: bool> Jumps<'_, CUTS, FOUR> {
    #[inline(always)]
    fn moves(&self, cell: Cell, heading: u8) -> u8 {
        self.moves[usize::from(heading)][self.layout.around(cell)]
    }

    /// How many moves lead straight on to the first wall or turn, or to the end of the reach, and
    /// whether that cell is a wall and whether it is anything else.
    #[inline(always)]
    fn scan(&self, cell: Cell, heading: u8) -> (i32, bool, bool) {
        let side = usize::from(heading / 2 % 4);
        let (along, across) = if side % 2 == 0 { (cell[0], cell[1]) } else { (cell[1], cell[0]) };
        let position = (along ^ -(side as i32 / 2)) % 64 & 63;
        let across = across as usize % SIDE;
        let mut index = self.layout.chunk_index(cell);
        let mut line = self.layout.chunks[index].lines[side][across];
        let mut stops = (line.walls | line.turns) & !1 << position;
        let mut distance = -position;
        while stops == 0 {
            distance += SIDE as i32;
            if distance > self.reach {
                return (distance - 1, false, true);
            }
            let stride = self.layout.stride;
            index = index.wrapping_add([1, stride, usize::MAX, stride.wrapping_neg()][side]);
            line = self.layout.chunks[index].lines[side][across];
            stops = line.walls | line.turns;
        }
        let first = stops.trailing_zeros();
        (distance + first as i32, line.walls >> first & 1 != 0, line.turns >> first & 1 != 0)
    }

    /// How many moves a straight run makes, and whether it ends at a jump point. When corners are
    /// cut, the first move must be legal.
    #[inline(always)]
    fn run(&self, cell: Cell, heading: u8) -> (i32, bool) {
        if CUTS {
            // The path bends one cell sooner, even if it cannot go on straight.
            let (distance, _, turn) = self.scan(shift(cell, heading, 1), heading);
            (distance, turn)
        } else {
            let (distance, wall, _) = self.scan(cell, heading);
            (distance - i32::from(wall), !wall)
        }
    }

    #[inline(always)]
    fn straight(&mut self, from: Cell, g: u64, heading: u8, to_goal: i32) {
        let (moves, is_jump_point) = self.run(from, heading);
        let (moves, keep) = if to_goal <= moves { (to_goal, true) } else { (moves, is_jump_point) };
        let node = Node {
            node: shift(from, heading, moves),
            g: g + moves as u64 * self.costs[0],
            heading,
        };
        self.found.push_if(keep, node);
    }

    #[inline(always)]
    fn sweep(&mut self, from: &Node, heading: u8, limit: i32) {
        let spread = if FOUR { 2 } else { 1 };
        let sides = [turn(heading, spread), turn(heading, -spread)];
        let natural = 1 << heading | 1 << sides[0] | 1 << sides[1];
        let (mut cell, mut g) = (from.node, from.g);
        for step in 1.. {
            cell = shift(cell, heading, 1);
            g += self.costs[usize::from(!FOUR)];
            let moves = self.moves(cell, heading);
            if step == limit || CUTS && moves & !natural != 0 {
                return self.found.push_if(true, Node { node: cell, g, heading });
            }
            for side in sides {
                if !CUTS || moves >> side & 1 != 0 {
                    self.straight(cell, g, side, i32::MAX);
                }
            }
            if moves >> heading & 1 == 0 {
                return;
            }
        }
    }

    /// How far a sweep may go: it stops on the goal's row or column, from where a run can see it.
    #[inline(always)]
    fn sweep_limit(&self, [x, y]: Cell, heading: u8) -> i32 {
        let [sx, sy] = shift([0, 0], heading, 1);
        let (dx, dy) = ((self.goal[0] - x) * sx, (self.goal[1] - y) * sy);
        let to_goal = if FOUR { dy } else { dx.min(dy) };
        let limit = (self.reach / 8).min(MAX_SWEEP as i32);
        if to_goal > 0 { to_goal.min(MAX_SWEEP as i32) } else { limit }
    }

    /// The goal, if the canonical path to it is clear. Nothing can be cheaper.
    fn direct(&self, from: &Node) -> Option<Node> {
        let mut at = *from;
        for end in [bend(from.node, self.goal, self.rule), self.goal] {
            let heading = heading_of(end[0] - at.node[0], end[1] - at.node[1]);
            while at.node != end {
                if self.moves(at.node, NO_HEADING) >> heading & 1 == 0 {
                    return None;
                }
                let g = at.g + self.costs[usize::from(heading % 2)];
                at = Node { node: shift(at.node, heading, 1), g, heading };
            }
        }
        Some(at)
    }
}

impl<const CUTS: bool, const FOUR: bool> Expander<Cell, u64> for Jumps<'_, CUTS, FOUR> {
    #[inline(always)]
    fn expand(&mut self, from: &Node, mut emit: impl FnMut(Node)) -> Result<(), Error> {
        self.found.len = 0;
        let mut moves = self.moves(from.node, from.heading);
        if from.heading == NO_HEADING
            && let Some(goal) = self.direct(from)
        {
            self.found.push_if(true, goal);
            moves = 0;
        }
        let sweeps = if FOUR { 0b0100_0100 } else { 0b1010_1010 };
        let (dx, dy) = (self.goal[0] - from.node[0], self.goal[1] - from.node[1]);
        for heading in headings(moves & !sweeps) {
            let in_line = (dx == 0 || dy == 0) && heading == heading_of(dx, dy);
            let to_goal = if in_line { (dx + dy).abs() } else { i32::MAX };
            self.straight(from.node, from.g, heading, to_goal);
        }
        for heading in headings(moves & sweeps) {
            let limit = self.sweep_limit(from.node, heading);
            // A constant heading makes each scan a few instructions.
            match (FOUR, heading) {
                (true, 2) => self.sweep(from, 2, limit),
                (true, _) => self.sweep(from, 6, limit),
                (false, 1) => self.sweep(from, 1, limit),
                (false, 3) => self.sweep(from, 3, limit),
                (false, 5) => self.sweep(from, 5, limit),
                (false, _) => self.sweep(from, 7, limit),
            }
        }
        for &node in &self.found.nodes[..self.found.len] {
            emit(node);
        }
        Ok(())
    }
}
