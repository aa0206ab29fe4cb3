//! Goals that are sealed in a small pocket, which a search from the start would find out only by going
//! everywhere else.

use rustc_hash::FxHashSet;

use super::mover::{Lattice, Mover};
use super::site::{Site, axes_of, minus, plus};
use crate::query::Corners;

/// A flood gives up this far from its seed, or at this many sites.
const RADIUS: i32 = 32;
const MAX_SITES: usize = 1 << 15;

#[derive(Clone, Default)]
pub struct Pockets<const D: usize> {
    /// Sites that the start is proven not to reach.
    pub sealed: FxHashSet<Site<D>>,
    /// The sites that all floods have gone over.
    pub flooded: u64,
    seen: FxHashSet<Site<D>>,
    stack: Vec<Site<D>>,
}

impl<const D: usize> Pockets<D> {
    pub fn clear(&mut self) {
        self.sealed.clear();
        self.flooded = 0;
    }

    /// Floods back from a free site, depth first so that it soon leaves open ground. If that ends
    /// without meeting the start, it seals all that it went over, and says so.
    pub fn seal(
        &mut self,
        mover: Mover<impl Lattice<D>, D>,
        start: Site<D>,
        seed: Site<D>,
    ) -> bool {
        // Any other diagonal can be made of straight moves.
        let needs_diagonals = mover.gait.hex.is_some() || mover.gait.corners == Corners::Always;
        let is_needed = |offset: &Site<D>| needs_diagonals || axes_of(*offset) == 1;
        let is_way_in = |offset: Site<D>| {
            let site = |steps: i32| plus(seed, offset.map(|step| step * steps));
            (1..=RADIUS).all(|steps| {
                mover.is_free(site(steps)) && mover.step(site(steps), site(steps - 1)).is_some()
            })
        };
        if mover.gait.offsets(seed).filter(is_needed).any(is_way_in) {
            return false;
        }
        self.seen.clear();
        self.seen.insert(seed);
        self.stack.clear();
        self.stack.push(seed);
        while let Some(site) = self.stack.pop() {
            self.flooded += 1;
            if site == start
                || self.seen.len() > MAX_SITES
                || minus(site, seed).iter().any(|at| at.abs() > RADIUS)
            {
                return false;
            }
            let around =
                mover.gait.offsets(site).filter(is_needed).map(|offset| plus(site, offset));
            let walked = around
                .filter(|&before| mover.is_free(before) && mover.step(before, site).is_some());
            let linked = mover.links_at(site, true).map(|link| link.0);
            self.stack.extend(walked.chain(linked).filter(|&before| self.seen.insert(before)));
        }
        self.sealed.extend(&self.seen);
        true
    }
}
