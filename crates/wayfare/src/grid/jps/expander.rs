//! Successors for jump point search, found by scanning 64 cells at a time.
//!
//! A canonical path goes diagonally and then straight. With four moves, vertical moves take the
//! part of the diagonals, here and in the rest of this folder. Only the cells where a wall lets the
//! path turn again become nodes. The cells along a diagonal do not. Harabor and Grastien,
//! "Improving Jump Point Search".

use super::scan_cache::ScanCache;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::moves::{CornerRule, MoveTable, Octile, bend};
use crate::grid::storage::{CellStorage, chebyshev, heading_between, headings, scan, shift, turn};
use crate::search::{Expander, NO_HEADING, Visit};

type Node = Visit<Cell, u64>;
/// A rectangle in which every jump must stop, given by its first and last cell.
pub type StopArea = [Cell; 2];

/// The most diagonal moves between two nodes.
const MAX_DIAGONAL: i32 = 63;
/// More jump points than the eight scans from the start can find.
const MAX_SUCCESSORS: usize = 512;

#[derive(Clone)]
pub struct JumpScratch {
    /// The jump points of one expansion.
    nodes: Box<[Node; MAX_SUCCESSORS]>,
    /// Made by the first search that needs it.
    pub cache: Option<ScanCache>,
}

impl Default for JumpScratch {
    fn default() -> Self {
        let blank = Node { node: [0, 0], g: 0, heading: 0 };
        Self { nodes: Box::new([blank; MAX_SUCCESSORS]), cache: None }
    }
}

/// Jump points are listed before they are used, so that keeping one needs no branch. With `CACHED`,
/// scans are compared with the cache, and the scanner's `stops` apply.
struct SuccessorList<'a, const CACHED: bool> {
    nodes: &'a mut [Node; MAX_SUCCESSORS],
    cache: Option<&'a mut ScanCache>,
    len: usize,
    /// The number of scans and of cells walked, which counts as work.
    scans: usize,
}

impl<const CACHED: bool> SuccessorList<'_, CACHED> {
    #[inline(always)]
    fn push_if(&mut self, keep: bool, node: Node) {
        self.nodes[self.len % MAX_SUCCESSORS] = node;
        self.len += usize::from(keep);
        self.scans += 1;
    }

    /// Adds the end of a straight scan. Returns true if an earlier scan makes this one redundant.
    #[inline(always)]
    fn push_scan(&mut self, keep: bool, end: Node, length: i32) -> bool {
        let repeats =
            CACHED && self.cache.as_mut().is_some_and(|cache| cache.repeats(&end, length));
        self.push_if(keep & !repeats, end);
        repeats
    }
}

pub struct JumpExpander<'a> {
    scanner: Scanner<'a>,
    scratch: &'a mut JumpScratch,
    work: u64,
}

impl<'a> JumpExpander<'a> {
    /// `costs` are those of a straight and a diagonal move. Every cell in `stops` becomes a node.
    pub fn new(
        storage: &'a CellStorage,
        rule: CornerRule,
        costs: [u64; 2],
        [from, goal]: [Cell; 2],
        stops: &'a [StopArea],
        scratch: &'a mut JumpScratch,
    ) -> Self {
        let reach = 32 + 2 * chebyshev(from, goal);
        Self {
            scanner: Scanner { storage, rule, moves: rule.table(true), costs, goal, stops, reach },
            scratch,
            work: 0,
        }
    }
}

impl Expander<Cell, u64> for JumpExpander<'_> {
    #[inline(always)]
    fn expand(&mut self, from: &Node, mut emit: impl FnMut(Node)) -> Result<(), Error> {
        let (scanner, scratch) = (&self.scanner, &mut *self.scratch);
        let is_cached = scanner.storage.stats.has_isolated_walls || !scanner.stops.is_empty();
        let (count, scans) = match (scanner.rule, is_cached) {
            (CornerRule::Never, false) => scanner.successors::<false, false, false>(from, scratch),
            (CornerRule::Never, true) => scanner.successors::<false, false, true>(from, scratch),
            (CornerRule::Four, false) => scanner.successors::<false, true, false>(from, scratch),
            (CornerRule::Four, true) => scanner.successors::<false, true, true>(from, scratch),
            (_, false) => scanner.successors::<true, false, false>(from, scratch),
            (_, true) => scanner.successors::<true, false, true>(from, scratch),
        };
        for &node in &scratch.nodes[..count] {
            emit(node);
        }
        self.work = (2 + count + (scans + 2 * scanner.stops.len()) / 8) as u64;
        Ok(())
    }

    #[inline(always)]
    fn work(&self, _: &Cell) -> u64 {
        self.work
    }

    fn cost(&mut self, from: Cell, to: &Node) -> Result<u64, Error> {
        Ok(Octile::open_ground(self.scanner.costs).between(from, to.node))
    }
}

/// In its methods, `CUTS` is whether the rule cuts corners and `FOUR` whether it has four moves.
struct Scanner<'a> {
    storage: &'a CellStorage,
    rule: CornerRule,
    moves: &'static MoveTable,
    costs: [u64; 2],
    goal: Cell,
    /// The other goals, the entrances of links, and the cells around passages.
    stops: &'a [StopArea],
    /// How far a straight scan goes before it leaves a node to continue from. It grows with the
    /// distance between the ends, so that a short query does the same work on any size of map.
    reach: i32,
}

/// Returns the number of moves in a straight scan, and true if it ends at a jump point or at the
/// end of its reach. If the rule cuts corners, the first move must be legal.
#[inline(always)]
pub fn scan_straight(
    storage: &CellStorage,
    rule: CornerRule,
    from: Cell,
    heading: u8,
    reach: i32,
) -> (i32, bool) {
    // With cut corners the path bends one cell sooner.
    let from = shift(from, heading, rule.cuts_corners().into());
    let lines = |index: usize| &storage.chunks[index].lines;
    let stop = scan(lines, (storage.chunk_index(from), storage.stride), from, heading, reach);
    match rule {
        CornerRule::Always => (stop.distance, stop.is_jump_point),
        CornerRule::OneSide => (stop.distance, !stop.is_wall),
        CornerRule::Four | CornerRule::Never => {
            (stop.distance - i32::from(stop.is_wall), !stop.is_wall)
        }
    }
}

/// Whether the canonical path between two cells is legal.
pub fn is_canonical_path_clear(
    storage: &CellStorage,
    rule: CornerRule,
    mut cell: Cell,
    to: Cell,
) -> bool {
    [bend(cell, to, rule), to].into_iter().all(|end| {
        let heading = heading_between(cell, end);
        while cell != end && rule.allows(storage, cell, heading) {
            cell = shift(cell, heading, 1);
        }
        cell == end
    })
}

impl Scanner<'_> {
    /// Lists the successors of a node. Returns their number, and the number of scans.
    #[inline(never)]
    fn successors<const CUTS: bool, const FOUR: bool, const CACHED: bool>(
        &self,
        from: &Node,
        JumpScratch { nodes, cache }: &mut JumpScratch,
    ) -> (usize, usize) {
        // The test for a clear path to the goal walks up to half the reach.
        let scans = if from.heading == NO_HEADING { self.reach as usize / 2 } else { 0 };
        let cache = CACHED.then(|| cache.get_or_insert_default());
        let mut found = SuccessorList::<CACHED> { nodes, cache, len: 0, scans };
        if from.heading == NO_HEADING
            && self.stops.is_empty()
            && is_canonical_path_clear(self.storage, self.rule, from.node, self.goal)
        {
            // No path can be cheaper. The goal's heading is never read.
            let g = from.g + Octile::open_ground(self.costs).between(from.node, self.goal);
            found.push_if(true, Node { node: self.goal, g, heading: 0 });
            return (found.len, found.scans);
        }
        let moves = self.moves(from.node, from.heading);
        let leading = self.rule.leading_headings();
        let (dx, dy) = (self.goal[0] - from.node[0], self.goal[1] - from.node[1]);
        for heading in headings(moves & !leading) {
            let (mut length, mut keep) =
                scan_straight(self.storage, self.rule::<CUTS>(), from.node, heading, self.reach);
            if (dx == 0 || dy == 0)
                && heading == heading_between(from.node, self.goal)
                && (dx + dy).abs() <= length
            {
                (length, keep) = ((dx + dy).abs(), true);
            }
            if let Some(stop) =
                self.first_stop::<CACHED>(from.node, heading, true).filter(|&stop| stop <= length)
            {
                (length, keep) = (stop, true);
            }
            found.push_scan(keep, self.node_after(from.node, from.g, heading, length), length);
        }
        for heading in headings(moves & leading) {
            // A constant heading makes each scan a few instructions.
            match (FOUR, heading) {
                (true, 2) => self.scan_diagonal::<CUTS, FOUR, CACHED>(from, 2, &mut found),
                (true, _) => self.scan_diagonal::<CUTS, FOUR, CACHED>(from, 6, &mut found),
                (false, 1) => self.scan_diagonal::<CUTS, FOUR, CACHED>(from, 1, &mut found),
                (false, 3) => self.scan_diagonal::<CUTS, FOUR, CACHED>(from, 3, &mut found),
                (false, 5) => self.scan_diagonal::<CUTS, FOUR, CACHED>(from, 5, &mut found),
                (false, _) => self.scan_diagonal::<CUTS, FOUR, CACHED>(from, 7, &mut found),
            }
        }
        (found.len, found.scans)
    }

    #[inline(always)]
    fn moves(&self, cell: Cell, heading: u8) -> u8 {
        self.moves[usize::from(heading)][self.storage.free_neighbours(cell)]
    }

    /// The rule for straight scans, which is a constant unless it cuts corners.
    #[inline(always)]
    fn rule<const CUTS: bool>(&self) -> CornerRule {
        match self.rule {
            _ if !CUTS => CornerRule::Never,
            CornerRule::Always => CornerRule::Always,
            _ => CornerRule::OneSide,
        }
    }

    /// The node at the end of a straight scan.
    #[inline(always)]
    fn node_after(&self, from: Cell, g: u64, heading: u8, length: i32) -> Node {
        Node { node: shift(from, heading, length), g: g + length as u64 * self.costs[0], heading }
    }

    #[inline(always)]
    fn scan_diagonal<const CUTS: bool, const FOUR: bool, const CACHED: bool>(
        &self,
        from: &Node,
        heading: u8,
        found: &mut SuccessorList<CACHED>,
    ) {
        let spread = if FOUR { 2 } else { 1 };
        let sides = [turn(heading, spread), turn(heading, -spread)];
        let natural = 1 << heading | 1 << sides[0] | 1 << sides[1];
        let (mut cell, mut g) = (from.node, from.g);
        for left in (0..self.diagonal_limit::<FOUR, CACHED>(cell, heading)).rev() {
            cell = shift(cell, heading, 1);
            g += self.costs[usize::from(!FOUR)];
            let moves = self.moves(cell, heading);
            if left == 0 || CUTS && moves & !natural != 0 {
                return found.push_if(true, Node { node: cell, g, heading });
            }
            let is_redundant = self.scan_side::<CUTS, CACHED>(cell, g, moves, sides[0], found)
                | self.scan_side::<CUTS, CACHED>(cell, g, moves, sides[1], found);
            if is_redundant | (moves >> heading & 1 == 0) {
                return;
            }
        }
    }

    /// A straight scan to one side of a diagonal. Returns true if it repeats an earlier scan.
    #[inline(always)]
    fn scan_side<const CUTS: bool, const CACHED: bool>(
        &self,
        from: Cell,
        g: u64,
        moves: u8,
        heading: u8,
        found: &mut SuccessorList<CACHED>,
    ) -> bool {
        (!CUTS || moves >> heading & 1 != 0) && {
            let (length, keep) =
                scan_straight(self.storage, self.rule::<CUTS>(), from, heading, self.reach);
            found.push_scan(keep, self.node_after(from, g, heading, length), length)
        }
    }

    /// How far a diagonal scan goes before it leaves a node. Toward the goal it stops on the goal's
    /// row or column, so that a straight scan can find the goal. Away from the goal it stops early,
    /// because that node may never be expanded.
    #[inline(always)]
    fn diagonal_limit<const FOUR: bool, const CACHED: bool>(
        &self,
        [x, y]: Cell,
        heading: u8,
    ) -> i32 {
        let [sx, sy] = shift([0, 0], heading, 1);
        let (dx, dy) = ((self.goal[0] - x) * sx, (self.goal[1] - y) * sy);
        let to_goal = if FOUR { dy } else { dx.min(dy) };
        let limit = (if to_goal > 0 { to_goal } else { self.reach / 32 }).min(MAX_DIAGONAL);
        self.first_stop::<CACHED>([x, y], heading, false).map_or(limit, |stop| stop.min(limit))
    }

    /// The number of moves until a straight scan enters one of `stops`, or until a diagonal scan is
    /// on a row or column of one.
    #[inline(always)]
    fn first_stop<const CACHED: bool>(
        &self,
        from: Cell,
        heading: u8,
        is_straight: bool,
    ) -> Option<i32> {
        let step = shift([0, 0], heading, 1);
        let moves = (if CACHED { self.stops } else { &[] }).iter().filter_map(|&[first, last]| {
            (0..2).try_fold(i32::MAX, |moves, axis| {
                let [low, high] = [first[axis] - from[axis], last[axis] - from[axis]];
                match step[axis] {
                    0 => (!is_straight || low <= 0 && 0 <= high).then_some(moves),
                    1 => (high > 0).then_some(moves.min(low.max(1))),
                    _ => (low < 0).then_some(moves.min((-high).max(1))),
                }
            })
        });
        moves.min()
    }
}
