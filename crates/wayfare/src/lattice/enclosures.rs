//! Proving with a small flood fill that a goal is enclosed.
//!
//! A search from the start would have to visit everything else to find that out.

use rustc_hash::FxHashSet;

use super::coord::{Coord, minus, plus};
use super::rules::{Lattice, MoveRules};

/// A flood fill gives up at this distance from its seed, or after `MAX_CELLS` cells.
const RADIUS: i32 = 32;
const MAX_CELLS: usize = 1 << 15;

#[derive(Clone, Default)]
pub struct Enclosures<const D: usize> {
    /// Cells that the start certainly cannot reach.
    pub enclosed: FxHashSet<Coord<D>>,
    /// The number of cells that this query's flood fills have visited.
    pub flooded: u64,
    seen: FxHashSet<Coord<D>>,
    stack: Vec<Coord<D>>,
}

impl<const D: usize> Enclosures<D> {
    pub fn clear(&mut self) {
        self.enclosed.clear();
        self.flooded = 0;
    }

    /// Flood fills the cells that can reach a free cell, `seed`. If the fill ends without meeting
    /// the start, it adds them to `enclosed` and returns true. The fill is depth first, so that in
    /// open space it soon reaches `RADIUS` and gives up.
    pub fn prove_enclosed(
        &mut self,
        rules: MoveRules<impl Lattice<D>, D>,
        start: Coord<D>,
        seed: Coord<D>,
    ) -> bool {
        let is_needed = |&offset: &Coord<D>| rules.movement.adds_connectivity(offset);
        // A clear straight run into the seed shows cheaply that the fill would give up.
        let is_clear_run = |offset: Coord<D>| {
            let cell = |steps: i32| plus(seed, offset.map(|step| step * steps));
            (1..=RADIUS).all(|steps| rules.step_with(cell(steps - 1), cell(steps), true).is_some())
        };
        if rules.movement.offsets(seed).filter(is_needed).any(is_clear_run) {
            return false;
        }
        self.seen.clear();
        self.seen.insert(seed);
        self.stack.clear();
        self.stack.push(seed);
        while let Some(cell) = self.stack.pop() {
            self.flooded += 1;
            if cell == start
                || self.seen.len() > MAX_CELLS
                || minus(cell, seed).iter().any(|at| at.abs() > RADIUS)
            {
                return false;
            }
            let around =
                rules.movement.offsets(cell).filter(is_needed).map(|offset| plus(cell, offset));
            let walked = around.filter(|&before| rules.step_with(cell, before, true).is_some());
            let linked = rules.links_at(cell, true).map(|link| link.0);
            self.stack.extend(walked.chain(linked).filter(|&before| self.seen.insert(before)));
        }
        self.enclosed.extend(&self.seen);
        true
    }
}
