//! Successors for jump point search, found by scanning 64 cells at a time.
//!
//! A canonical path is a sweep (diagonal; vertical with four moves) and then a straight run. Only
//! the cells where a wall lets it bend again become nodes: the cells of a sweep do not. Harabor and
//! Grastien, "Improving Jump Point Search".

use super::Cell;

use super::layout::Layout;
use super::lines::scan;
use super::moves::{MoveTable, Rule, heading_of, headings, shift, turn};
use super::runs::Runs;
use super::target::Linear;
use super::trail::bend;
use crate::error::Error;
use crate::search::{Expander, NO_HEADING, Visit};

type Node = Visit<Cell, u64>;
/// A rectangle, by its first and last cell.
pub type Area = [Cell; 2];

/// The longest sweep between two nodes.
const MAX_SWEEP: i32 = 63;
/// More than the four runs and four sweeps from the start can find.
const ROOM: usize = 512;

#[derive(Clone)]
pub struct Room {
    /// The jump points of one expansion.
    nodes: Box<[Node; ROOM]>,
    /// Made by the first search that notes its runs.
    pub runs: Option<Runs>,
}

impl Default for Room {
    fn default() -> Self {
        Self { nodes: Box::new([Node { node: [0, 0], g: 0, heading: 0 }; ROOM]), runs: None }
    }
}

/// Jump points are gathered before they are used, so that finding one, or not, is no branch.
/// With `NOTES`, runs are compared with the earlier ones and `stops` are heeded.
struct Found<'a, const NOTES: bool> {
    nodes: &'a mut [Node; ROOM],
    runs: Option<&'a mut Runs>,
    len: usize,
    /// How many runs were scanned and cells walked, whatever they found.
    tries: usize,
}

impl<const NOTES: bool> Found<'_, NOTES> {
    #[inline(always)]
    fn push_if(&mut self, keep: bool, node: Node) {
        self.nodes[self.len % ROOM] = node;
        self.len += usize::from(keep);
        self.tries += 1;
    }

    /// Adds the end of a run, and says whether an earlier one makes its first cell needless.
    #[inline(always)]
    fn push_run(&mut self, keep: bool, end: Node, length: i32) -> bool {
        let repeats = NOTES && self.runs.as_mut().is_some_and(|runs| runs.repeats(&end, length));
        self.push_if(keep & !repeats, end);
        repeats
    }
}

pub struct Jumps<'a> {
    scanner: Scanner<'a>,
    room: &'a mut Room,
    work: u64,
}

impl<'a> Jumps<'a> {
    /// `costs` are those of a straight and a diagonal move. Every cell in `stops` becomes a node.
    pub fn new(
        layout: &'a Layout,
        rule: Rule,
        costs: [u64; 2],
        [from, goal]: [Cell; 2],
        stops: &'a [Area],
        room: &'a mut Room,
    ) -> Self {
        let reach = 32 + 2 * (goal[0] - from[0]).abs().max((goal[1] - from[1]).abs());
        Self {
            scanner: Scanner { layout, rule, moves: rule.table(true), costs, goal, stops, reach },
            room,
            work: 0,
        }
    }
}

impl Expander<Cell, u64> for Jumps<'_> {
    #[inline(always)]
    fn expand(&mut self, from: &Node, mut emit: impl FnMut(Node)) -> Result<(), Error> {
        let (scanner, room) = (&self.scanner, &mut *self.room);
        let (count, tries) =
            match (scanner.rule, scanner.layout.census.is_speckled || !scanner.stops.is_empty()) {
                (Rule::Never, false) => scanner.gather::<false, false, false>(from, room),
                (Rule::Never, true) => scanner.gather::<false, false, true>(from, room),
                (Rule::Four, false) => scanner.gather::<false, true, false>(from, room),
                (Rule::Four, true) => scanner.gather::<false, true, true>(from, room),
                (_, false) => scanner.gather::<true, false, false>(from, room),
                (_, true) => scanner.gather::<true, false, true>(from, room),
            };
        for &node in &room.nodes[..count] {
            emit(node);
        }
        self.work = (2 + count + (tries + 2 * scanner.stops.len()) / 8) as u64;
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Cell) -> u64 {
        self.work
    }

    fn cost(&mut self, from: Cell, to: &Node) -> Result<u64, Error> {
        Ok(Linear::open_ground(self.scanner.costs).between(from, to.node))
    }
}

/// In its methods, `CUTS` is whether the rule cuts corners and `FOUR` whether it has four moves.
struct Scanner<'a> {
    layout: &'a Layout,
    rule: Rule,
    moves: &'static MoveTable,
    costs: [u64; 2],
    goal: Cell,
    /// Other goals, the entrances of links, and the ground around passages.
    stops: &'a [Area],
    /// How far a run goes before it leaves a node to go on from. It grows with the distance between
    /// the ends, so that a short query does the same work on any size of map.
    reach: i32,
}

/// How many moves a straight run makes, and whether it ends at a jump point or at the end of its
/// reach. When the rule cuts corners, the first move must be legal.
#[inline(always)]
pub fn run(layout: &Layout, rule: Rule, from: Cell, heading: u8, reach: i32) -> (i32, bool) {
    // With cut corners the path bends one cell sooner.
    let from = shift(from, heading, rule.cuts_corners().into());
    let lines = |index: usize| &layout.chunks[index].lines;
    let stop = scan(lines, (layout.chunk_index(from), layout.stride), from, heading, reach);
    match rule {
        Rule::Always => (stop.distance, stop.is_turn),
        Rule::OneSide => (stop.distance, !stop.is_wall),
        Rule::Four | Rule::Never => (stop.distance - i32::from(stop.is_wall), !stop.is_wall),
    }
}

/// Whether the canonical path between two cells is legal.
pub fn is_clear(layout: &Layout, rule: Rule, mut cell: Cell, to: Cell) -> bool {
    [bend(cell, to, rule), to].into_iter().all(|end| {
        let heading = heading_of(end[0] - cell[0], end[1] - cell[1]);
        while cell != end && rule.legal_at(layout, cell) >> heading & 1 != 0 {
            cell = shift(cell, heading, 1);
        }
        cell == end
    })
}

impl Scanner<'_> {
    /// Lists the jump points that follow a node, and gives their number and the tries that it took.
    #[inline(never)]
    fn gather<const CUTS: bool, const FOUR: bool, const NOTES: bool>(
        &self,
        from: &Node,
        Room { nodes, runs }: &mut Room,
    ) -> (usize, usize) {
        // The test for a clear way walks up to half the reach.
        let tries = if from.heading == NO_HEADING { self.reach as usize / 2 } else { 0 };
        let runs = NOTES.then(|| runs.get_or_insert_default());
        let mut found = Found::<NOTES> { nodes, runs, len: 0, tries };
        if from.heading == NO_HEADING
            && self.stops.is_empty()
            && is_clear(self.layout, self.rule, from.node, self.goal)
        {
            // Nothing can be cheaper, and the goal's heading is never asked for.
            let g = from.g + Linear::open_ground(self.costs).between(from.node, self.goal);
            found.push_if(true, Node { node: self.goal, g, heading: 0 });
            return (found.len, found.tries);
        }
        let moves = self.moves(from.node, from.heading);
        let sweeps = self.rule.sweeps();
        let (dx, dy) = (self.goal[0] - from.node[0], self.goal[1] - from.node[1]);
        for heading in headings(moves & !sweeps) {
            let (mut length, mut keep) =
                run(self.layout, self.rule::<CUTS>(), from.node, heading, self.reach);
            if (dx == 0 || dy == 0) && heading == heading_of(dx, dy) && (dx + dy).abs() <= length {
                (length, keep) = ((dx + dy).abs(), true);
            }
            if let Some(stop) =
                self.first_stop::<NOTES>(from.node, heading, true).filter(|&stop| stop <= length)
            {
                (length, keep) = (stop, true);
            }
            found.push_run(keep, self.after(from.node, from.g, heading, length), length);
        }
        for heading in headings(moves & sweeps) {
            // A constant heading makes each scan a few instructions.
            match (FOUR, heading) {
                (true, 2) => self.sweep::<CUTS, FOUR, NOTES>(from, 2, &mut found),
                (true, _) => self.sweep::<CUTS, FOUR, NOTES>(from, 6, &mut found),
                (false, 1) => self.sweep::<CUTS, FOUR, NOTES>(from, 1, &mut found),
                (false, 3) => self.sweep::<CUTS, FOUR, NOTES>(from, 3, &mut found),
                (false, 5) => self.sweep::<CUTS, FOUR, NOTES>(from, 5, &mut found),
                (false, _) => self.sweep::<CUTS, FOUR, NOTES>(from, 7, &mut found),
            }
        }
        (found.len, found.tries)
    }

    #[inline(always)]
    fn moves(&self, cell: Cell, heading: u8) -> u8 {
        self.moves[usize::from(heading)][self.layout.around(cell)]
    }

    /// The rule as far as runs care, and as a constant where it can be.
    #[inline(always)]
    fn rule<const CUTS: bool>(&self) -> Rule {
        match self.rule {
            _ if !CUTS => Rule::Never,
            Rule::Always => Rule::Always,
            _ => Rule::OneSide,
        }
    }

    /// The node at the end of a straight run.
    #[inline(always)]
    fn after(&self, from: Cell, g: u64, heading: u8, length: i32) -> Node {
        Node { node: shift(from, heading, length), g: g + length as u64 * self.costs[0], heading }
    }

    #[inline(always)]
    fn sweep<const CUTS: bool, const FOUR: bool, const NOTES: bool>(
        &self,
        from: &Node,
        heading: u8,
        found: &mut Found<NOTES>,
    ) {
        let spread = if FOUR { 2 } else { 1 };
        let sides = [turn(heading, spread), turn(heading, -spread)];
        let natural = 1 << heading | 1 << sides[0] | 1 << sides[1];
        let (mut cell, mut g) = (from.node, from.g);
        for left in (0..self.sweep_limit::<FOUR, NOTES>(cell, heading)).rev() {
            cell = shift(cell, heading, 1);
            g += self.costs[usize::from(!FOUR)];
            let moves = self.moves(cell, heading);
            if left == 0 || CUTS && moves & !natural != 0 {
                return found.push_if(true, Node { node: cell, g, heading });
            }
            let is_known = self.branch::<CUTS, NOTES>(cell, g, moves, sides[0], found)
                | self.branch::<CUTS, NOTES>(cell, g, moves, sides[1], found);
            if is_known | (moves >> heading & 1 == 0) {
                return;
            }
        }
    }

    /// A run to one side of a sweep. Says whether it repeats an earlier one.
    #[inline(always)]
    fn branch<const CUTS: bool, const NOTES: bool>(
        &self,
        from: Cell,
        g: u64,
        moves: u8,
        heading: u8,
        found: &mut Found<NOTES>,
    ) -> bool {
        (!CUTS || moves >> heading & 1 != 0) && {
            let (length, keep) = run(self.layout, self.rule::<CUTS>(), from, heading, self.reach);
            found.push_run(keep, self.after(from, g, heading, length), length)
        }
    }

    /// How far a sweep goes before it leaves a node. Toward the goal it stops on the goal's row or
    /// column, from where a run can see it. Away from the goal it soon stops, and may never go on.
    #[inline(always)]
    fn sweep_limit<const FOUR: bool, const NOTES: bool>(&self, [x, y]: Cell, heading: u8) -> i32 {
        let [sx, sy] = shift([0, 0], heading, 1);
        let (dx, dy) = ((self.goal[0] - x) * sx, (self.goal[1] - y) * sy);
        let to_goal = if FOUR { dy } else { dx.min(dy) };
        let limit = (if to_goal > 0 { to_goal } else { self.reach / 32 }).min(MAX_SWEEP);
        self.first_stop::<NOTES>([x, y], heading, false).map_or(limit, |stop| stop.min(limit))
    }

    /// The moves after which a run first is in one of `stops`, or a sweep in line with one.
    #[inline(always)]
    fn first_stop<const NOTES: bool>(&self, from: Cell, heading: u8, is_run: bool) -> Option<i32> {
        let step = shift([0, 0], heading, 1);
        let moves = (if NOTES { self.stops } else { &[] }).iter().filter_map(|&[first, last]| {
            (0..2).try_fold(i32::MAX, |moves, axis| {
                let [low, high] = [first[axis] - from[axis], last[axis] - from[axis]];
                match step[axis] {
                    0 => (!is_run || low <= 0 && 0 <= high).then_some(moves),
                    1 => (high > 0).then_some(moves.min(low.max(1))),
                    _ => (low < 0).then_some(moves.min((-high).max(1))),
                }
            })
        });
        moves.min()
    }
}
