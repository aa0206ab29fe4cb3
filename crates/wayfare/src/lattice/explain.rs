//! Explaining a query on a grid or voxels.

use super::aims::Aims;
use super::breach::breach;
use super::goals::Anywhere;
use super::line::line;
use super::links::Links;
use super::mover::{Lattice, Mover};
use super::pages::Pages;
use super::site::{Site, axes_of, each_in, heading_of, is_inside, minus, plus};
use super::tighten::Tightener;
use crate::error::Error;
use crate::explain::{
    Auditor, Breach, Cause, Expense, Expenses, Explains, HeuristicCheck, Loosened, Region,
};
use crate::query::{Algorithm, Corners, Profile, Query};
use crate::search::{Buckets, Expander, Kernel, LINKED, Target, Visit};
use crate::searcher::{Map, Searcher};
use crate::terrain::FREE;

/// The most sites whose regions are numbered.
const MAX_SITES: u64 = 1 << 25;
/// The most cells on which a named heuristic is checked, and one that is sound by design. A voxel
/// counts as eight.
const MAX_AUDITED: [u64; 2] = [1 << 22, 1 << 20];
/// A few of the engine's units, as a share of the cheapest move.
const ROUNDING: f64 = 1e-8;

pub type AnyMover<'a, const D: usize> = Mover<'a, &'a dyn Lattice<D>, D>;

impl<const D: usize> Lattice<D> for &dyn Lattice<D> {
    fn sides(&self) -> Site<D> {
        (**self).sides()
    }

    fn cost_of(&self, site: Site<D>) -> f64 {
        (**self).cost_of(site)
    }
}

/// What a site is to a unit of one cell.
pub struct Soil {
    /// Its label, or else its character.
    pub class: char,
    pub cost: f64,
    /// Whether it is a wall of the map that the unit cannot enter.
    pub is_wall: bool,
}

/// A grid or voxels.
pub trait Sites<const D: usize>: Map<Point = Site<D>> + Sized {
    /// `work` is also given the cost of the cheapest ground.
    fn with_mover<T>(
        &self,
        query: &Query<Site<D>>,
        work: impl FnOnce(AnyMover<D>, f64) -> T,
    ) -> Result<T, Error>;

    fn soil(&self, site: Site<D>, profile: &Profile) -> Soil;

    fn all_links(&self) -> &Links<D>;

    fn with_links(&self, links: Links<D>) -> Self;

    fn why_not_jumps(&self, _query: &Query<Site<D>>) -> Result<Option<&'static str>, Error> {
        Ok(None)
    }

    fn numbered_regions(
        &self,
        options: impl FnOnce(Query<Site<D>>) -> Query<Site<D>>,
    ) -> Result<Vec<u32>, Error> {
        // The overlay makes no walls at the start, so that lies far off the map.
        let query = options(Query::everywhere([i32::MIN / 2; D]));
        query.check()?;
        self.with_mover(&query, |mover, _| mover.region_numbers())
    }
}

impl<M: Sites<D>, const D: usize> Explains<Site<D>> for M {
    const NOUNS: [&'static str; 2] = [if D == 2 { "cell" } else { "voxel" }, "link"];

    fn expenses(&self, query: &Query<Site<D>>) -> Result<Vec<Expense<Site<D>>>, Error> {
        let mut searcher = Searcher::new();
        let answer = searcher.path(self, query)?;
        let path = answer.path().unwrap_or_default();
        self.with_mover(query, |mover, _| {
            let (mut expenses, gait) = (Expenses::new(), mover.gait);
            let enter = |expenses: &mut Expenses<_>, site: Site<D>, length: f64| {
                let under = each_in(site, plus(site, gait.extent))
                    .map(|cell| self.soil(cell, &query.profile));
                if let Some(dearest) =
                    under.reduce(|first, next| if next.cost > first.cost { next } else { first })
                {
                    expenses.walk(dearest.class, length, dearest.cost);
                }
                expenses.overlay += length * gait.extra(site);
            };
            let is_any_angle = query.options.is_any_angle();
            if is_any_angle
                && matches!(answer.algorithm(), Algorithm::Polyanya | Algorithm::HubLabels)
            {
                // The ground has one cost, which the cells along the line share evenly.
                let each = answer.cost().unwrap_or(0.0) / (path.len().max(2) - 1) as f64;
                path.iter()
                    .skip(1)
                    .for_each(|&site| enter(&mut expenses, site, each / mover.ground(site)));
                return expenses.finish();
            }
            for (&from, &to) in path.iter().zip(path.iter().skip(1)) {
                let is_link = |&cost: &f64| match is_any_angle {
                    true => cost == Tightener::new(mover).leg(from, to),
                    false => mover.is_link(from, to),
                };
                if let Some(cost) = mover.links.cost([from, to]).filter(is_link) {
                    expenses.link(from, to, cost);
                } else if is_any_angle {
                    let length = gait.distance(from, to) / line(from, to, None).count() as f64;
                    line(from, to, None).for_each(|site| enter(&mut expenses, site, length));
                } else {
                    let length = match axes_of(minus(to, from)) {
                        2 if gait.hex.is_none() => query.options.diagonal_cost,
                        _ => gait.distance(from, to),
                    };
                    enter(&mut expenses, to, length);
                }
            }
            expenses.finish()
        })
    }

    fn why_not_jumps(&self, query: &Query<Site<D>>) -> Result<&'static str, Error> {
        Ok(Sites::why_not_jumps(self, query)?.unwrap_or(crate::explain::NO_SQUARES))
    }

    fn regions_of_ends(&self, query: &Query<Site<D>>) -> Result<Vec<Option<Region>>, Error> {
        self.with_mover(query, |mover, _| {
            let sides = mover.lattice.sides();
            if area(sides) > MAX_SITES {
                return Vec::new();
            }
            let numbers = mover.region_numbers();
            Region::each_among(&numbers, query.ends().map(|&end| numbers[index(end, sides)]))
        })
    }

    fn breach(
        &self,
        query: &Query<Site<D>>,
        is_fixed: &dyn Fn(Site<D>) -> bool,
    ) -> Result<Breach<Site<D>>, Error> {
        let profile = &query.profile;
        let cost = |class| profile.get(class).filter(|cost| class == FREE || cost.is_finite());
        let digger = query.clone().cost('#', cost(b'#').or(cost(FREE)).unwrap_or(1.0));
        self.with_mover(&digger, |mover, _| {
            breach(mover, query, &|site| self.soil(site, profile).is_wall, is_fixed)
        })
    }

    fn check_heuristic(
        &self,
        query: &Query<Site<D>>,
    ) -> Result<Option<HeuristicCheck<Site<D>>>, Error> {
        let is_named = query.heuristic_to_aim_with().metric.is_some();
        self.with_mover(query, |mover, cheapest| {
            let (mut aims, query) = (
                Aims::default(),
                &query.clone().heuristic(query.heuristic_to_aim_with()).nearest(false),
            );
            let work = area(mover.lattice.sides()) << (3 * (D - 2));
            // The audit knows the costs of single moves, which paths at any angle can beat.
            if query.options.is_any_angle() || work > MAX_AUDITED[usize::from(!is_named)] {
                return (!is_named).then_some(HeuristicCheck::SOUND);
            } else if !mover.is_free(query.from)
                || aims.goals.resolve(query, mover, &Anywhere).is_some()
            {
                return None;
            }
            // A goal that the start cannot reach still sets the true costs around it.
            let goals = &mut aims.goals;
            goals.sites.clone_from(&goals.asked);
            goals.sites.retain(|&goal| goals.within > 0.0 || mover.is_free(goal));
            aims.aim(query, mover, cheapest);
            Some(audit(mover, &aims.target(mover.gait)))
        })
    }

    fn loosened(&self) -> Result<Vec<Loosened<Self, Site<D>>>, Error> {
        let links = self.all_links();
        let two_way = links.has_links().then(|| links.both_ways()).transpose()?;
        let open = links.has_passages().then(|| Loosened {
            map: self.with_links(links.without_passages()),
            barrier: |from, to| Cause::Passage { from, to },
        });
        Ok(two_way
            .map(|links| Loosened::two_way(self.with_links(links)))
            .into_iter()
            .chain(open)
            .collect())
    }

    fn around(query: &Query<Site<D>>, point: Site<D>) -> Vec<Site<D>> {
        let span = super::Gait::new(query).map_or(D, |gait| gait.span);
        each_in(std::array::from_fn(|axis| (point[axis] - i32::from(axis < span)).max(0)), point)
            .collect()
    }
}

fn area<const D: usize>(sides: Site<D>) -> u64 {
    sides.iter().map(|&side| side as u64).product()
}

fn index<const D: usize>(site: Site<D>, sides: Site<D>) -> usize {
    (0..D).rev().fold(0, |index, axis| index * sides[axis] as usize + site[axis] as usize)
}

impl<const D: usize> AnyMover<'_, D> {
    fn free_sites(&self) -> impl Iterator<Item = Site<D>> {
        each_in([0; D], self.lattice.sides().map(|side| side - 1))
            .filter(|&site| self.is_free(site))
    }

    /// The offsets of the moves that decide what can be reached: a diagonal that needs a free side
    /// can be made as straight moves.
    pub fn basic_offsets(&self) -> Vec<Site<D>> {
        let is_basic = |&offset: &Site<D>| match self.gait.hex {
            Some(_) => offset != [0; D],
            None => {
                self.gait.has_move([0; D], offset)
                    && (axes_of(offset) == 1 || self.gait.corners == Corners::Always)
            }
        };
        each_in([-1; D], [1; D]).filter(is_basic).collect()
    }

    /// The number of each site's [`Region`], with x changing fastest, or 0 where the unit cannot stand.
    pub fn region_numbers(&self) -> Vec<u32> {
        let (sides, offsets) = (self.lattice.sides(), self.basic_offsets());
        let (mut numbers, mut count, mut open) = (vec![0; area(sides) as usize], 0, Vec::new());
        for first in self.free_sites() {
            if numbers[index(first, sides)] == 0 {
                count += 1;
                numbers[index(first, sides)] = count;
                open.push(first);
            }
            while let Some(site) = open.pop() {
                for next in offsets.iter().map(|&offset| plus(site, offset)) {
                    if is_inside(next, sides)
                        && numbers[index(next, sides)] == 0
                        && self.is_free(next)
                        && self.step(site, next).or_else(|| self.step(next, site)).is_some()
                    {
                        numbers[index(next, sides)] = count;
                        open.push(next);
                    }
                }
            }
        }
        numbers
    }
}

/// Tries a heuristic on every move and, if one fails, against the true costs.
fn audit<const D: usize>(
    mover: AnyMover<D>,
    target: &impl Target<Site<D>, u64>,
) -> HeuristicCheck<Site<D>> {
    let (mut auditor, h) = (Auditor::new(ROUNDING), |site| target.report(target.estimate(&site)));
    for to in mover.free_sites() {
        let after = h(to);
        Backward(mover).each(to, |from, cost, _| {
            auditor.step([from, to], [h(from), after], target.report(cost))
        });
    }
    if auditor.needs_costs() {
        let mut kernel = Kernel::<Pages<D>, Buckets<Site<D>>>::default();
        kernel.store.fit(mover.lattice.sides());
        kernel.queue.fit(mover.gait.units.cheapest[0]);
        let goals = mover.free_sites().filter(|site| target.is_goal(site, 0));
        kernel.sweep(goals, &mut Backward(mover), None, |&site, cost| {
            auditor.point(site, h(site), target.report(cost))
        });
    }
    auditor.found
}

/// The moves and the links that lead to a site.
struct Backward<'a, const D: usize>(AnyMover<'a, D>);

impl<const D: usize> Backward<'_, D> {
    /// Gives where each comes from, its cost, and a heading.
    fn each(&self, to: Site<D>, mut each: impl FnMut(Site<D>, u64, u8)) {
        for offset in self.0.gait.offsets(to).filter(|&offset| self.0.is_free(plus(to, offset))) {
            if let Some(cost) = self.0.step(plus(to, offset), to) {
                each(plus(to, offset), cost, heading_of(offset));
            }
        }
        self.0.links_at(to, true).for_each(|(from, cost)| each(from, cost, LINKED));
    }
}

impl<const D: usize> Expander<Site<D>, u64> for Backward<'_, D> {
    fn expand(
        &mut self,
        to: &Visit<Site<D>, u64>,
        mut emit: impl FnMut(Visit<Site<D>, u64>),
    ) -> Result<(), Error> {
        self.each(to.node, |node, cost, heading| emit(Visit { node, g: to.g + cost, heading }));
        Ok(())
    }
}
