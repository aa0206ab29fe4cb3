//! Where a query may end: `to_any`, `within` and `nearest`.

use super::gait::Gait;
use super::mover::{Lattice, Mover};
use super::pockets::Pockets;
use super::site::{Site, each_in};
use crate::answer::Reason;
use crate::query::Query;

/// The most pockets that one query seals.
const MAX_POCKETS: usize = 16;

/// Sites that the start may be able to reach. Those left out are proven unreachable.
pub trait Reach<const D: usize> {
    /// Calls `each` with the first and last x of such runs in a row, from a site up to `last`.
    fn runs(&self, first: Site<D>, last: i32, each: impl FnMut(i32, i32));
}

/// Rules nothing out.
pub struct Anywhere;

impl<const D: usize> Reach<D> for Anywhere {
    fn runs(&self, first: Site<D>, last: i32, mut each: impl FnMut(i32, i32)) {
        each(first[0], last);
    }
}

#[derive(Clone, Default)]
pub struct Goals<const D: usize> {
    /// As the query gave them, in order.
    pub asked: Vec<Site<D>>,
    /// The search ends `within` this of any of these, which are in order.
    pub sites: Vec<Site<D>>,
    pub within: f64,
    /// Why they are only the sites nearest to those asked for.
    pub shortfall: Option<Reason>,
    pub nearest: bool,
    pub pockets: Pockets<D>,
}

impl<const D: usize> Goals<D> {
    /// Works out where the search should end, or why it need not begin.
    pub fn resolve(
        &mut self,
        query: &Query<Site<D>>,
        mover: Mover<impl Lattice<D>, D>,
        reach: &impl Reach<D>,
    ) -> Option<Reason> {
        query.list_goals(&mut self.asked);
        let within = if query.options.within < 1.0 { 0.0 } else { query.options.within };
        (self.within, self.nearest, self.shortfall) = (within, query.options.nearest, None);
        self.pockets.clear();
        self.sites.clear();
        if self.asked.is_empty() {
            return None;
        }
        // Elsewhere `reach` is the truth, or so near it that looking would cost more than it saves.
        let may_be_sealed = D == 3 || !mover.is_plain() || mover.gait.hex.is_some() && self.nearest;
        let mut pockets = if may_be_sealed { MAX_POCKETS } else { 0 };
        let mut can_arrive = self.find_ends(mover, reach);
        while pockets > 0
            && self.sites.first().is_some_and(|&end| self.pockets.seal(mover, query.from, end))
        {
            (can_arrive, pockets) = (self.find_ends(mover, reach), pockets - 1);
        }
        if can_arrive {
            if within > 0.0 {
                self.sites.clone_from(&self.asked);
            }
            return None;
        }
        let ends = self.sites.len();
        let is_any_free =
            closest(&self.asked, mover, (&Anywhere, |_| true), [within; 2], &mut self.sites);
        let reason = if is_any_free { Reason::Unreachable } else { Reason::GoalBlocked };
        self.sites.truncate(ends);
        self.sites.sort_unstable();
        self.sites.dedup();
        (self.within, self.shortfall) = (0.0, Some(reason));
        self.sites.is_empty().then_some(reason)
    }

    /// Says whether the start may be able to arrive. Leaves in `sites` some at which it would or,
    /// for `nearest`, those to settle for.
    fn find_ends(&mut self, mover: Mover<impl Lattice<D>, D>, reach: &impl Reach<D>) -> bool {
        let Self { asked, sites, within, nearest, pockets, .. } = self;
        let is_open = |site| !pockets.sealed.contains(&site);
        sites.clear();
        for &goal in asked.iter().filter(|&&goal| mover.is_free(goal) && is_open(goal)) {
            reach.runs(goal, goal[0], |_, _| sites.push(goal));
        }
        let can_arrive = !sites.is_empty()
            || *within > 0.0 && closest(asked, mover, (reach, is_open), [*within; 2], sites);
        if *nearest && !can_arrive {
            closest(asked, mover, (reach, is_open), [f64::INFINITY, 0.0], sites);
        }
        can_arrive
    }

    /// The one site at which the search can end, if there is just one.
    pub fn only(&self) -> Option<Site<D>> {
        (self.sites.len() == 1 && self.within == 0.0).then(|| self.sites[0])
    }

    #[inline(always)]
    pub fn contains(&self, gait: &Gait<D>, site: Site<D>) -> bool {
        match self.sites[..] {
            [goal] if self.within == 0.0 => goal == site,
            _ if self.within == 0.0 => self.sites.binary_search(&site).is_ok(),
            _ => self.is_within(gait, site),
        }
    }

    fn is_within(&self, gait: &Gait<D>, site: Site<D>) -> bool {
        let ahead = |goal: &Site<D>| f64::from(goal[0] - site[0]);
        let near = &self.sites[self.sites.partition_point(|goal| ahead(goal) < -self.within)..];
        near.iter()
            .take_while(|goal| ahead(goal) <= self.within)
            .any(|&goal| gait.distance(site, goal) <= self.within)
    }
}

/// Adds the free, open sites within reach that are closest to any goal, and says whether there are
/// some within `best`. It may stop at one that is within `enough`.
fn closest<const D: usize>(
    goals: &[Site<D>],
    mover: Mover<impl Lattice<D>, D>,
    (reach, is_open): (&impl Reach<D>, impl Fn(Site<D>) -> bool),
    [mut best, enough]: [f64; 2],
    found: &mut Vec<Site<D>>,
) -> bool {
    let (sides, before) = (mover.lattice.sides(), found.len());
    let mut radius = 1;

    loop {
        for &goal in goals {
            let half = radius.min(best as i32);
            let first = goal.map(|at| (at - half).max(0));
            let mut last: Site<D> =
                std::array::from_fn(|axis| (goal[axis] + half).min(sides[axis] - 1));
            let right = std::mem::replace(&mut last[0], first[0]);
            for mut site in each_in(first, last) {
                reach.runs(site, right, |left, right| {
                    // Along a row, the distance never falls on the way out from the goal's column.
                    let middle = goal[0].clamp(left, right);
                    for (mut x, step) in [(middle, 1), (middle - 1, -1)] {
                        while (left..=right).contains(&x) {
                            (site[0], x) = (x, x + step);
                            let distance = mover.gait.distance(site, goal);
                            if distance > best {
                                break;
                            } else if mover.is_free(site) && is_open(site) {
                                if distance < best {
                                    found.truncate(before);
                                }
                                found.push(site);
                                best = distance;
                            }
                        }
                    }
                });
            }
            if best <= enough && found.len() > before {
                return true;
            }
        }
        if f64::from(radius) >= best || sides.iter().all(|&side| radius >= side) {
            return found.len() > before;
        }
        radius *= 2;
    }
}
