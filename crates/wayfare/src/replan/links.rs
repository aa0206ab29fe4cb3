//! What the planners of grids and voxels do about links.

use std::sync::Arc;

use crate::lattice::Links;
use crate::search::{Cost, fixed};

/// On a map with links, this many low bits of a cost count the links taken. The planner needs
/// every move to raise the cost, and a link may be free.
const LINK_BITS: u32 = 8;

/// Links that are compared by pointer. Holding them makes an edit copy them, which changes it.
#[derive(Clone)]
pub struct HeldLinks<const D: usize> {
    pub links: Arc<Links<D>>,
    bits: u32,
}

impl<const D: usize> PartialEq for HeldLinks<D> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.links, &other.links)
    }
}

impl<const D: usize> HeldLinks<D> {
    /// A bound on the costs is multiplied by this, to leave room for the bits that count links.
    pub const ROOM: f64 = (2 << LINK_BITS) as f64;

    pub fn new(links: &Arc<Links<D>>) -> Self {
        Self { links: Arc::clone(links), bits: if links.has_links() { LINK_BITS } else { 0 } }
    }

    #[inline(always)]
    pub fn has_links(&self) -> bool {
        self.bits > 0
    }

    /// A cost in units, with room for the bits that count links.
    #[inline(always)]
    pub fn widened(&self, cost: u64) -> u64 {
        if cost <= fixed::MAX >> self.bits {
            cost << self.bits
        } else {
            fixed::times(cost, f64::from(1 << self.bits))
        }
    }

    /// The same for the cost of a link, which is counted.
    #[inline(always)]
    pub fn counted(&self, cost: u64) -> u64 {
        self.widened(cost).plus(1)
    }

    /// A widened cost in units again.
    #[inline]
    pub fn narrowed(&self, cost: u64) -> u64 {
        if cost <= fixed::MAX {
            cost >> self.bits
        } else {
            fixed::times(cost, 1.0 / f64::from(1 << self.bits))
        }
    }
}
