//! The heuristic of a query with any goals and links: the cheapest cost on the same map with no walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::gait::Gait;
use super::gauge::Gauge;
use super::goals::Goals;
use super::mover::{Lattice, Mover};
use super::site::{Site, axes_of, minus};
use super::tree::Tree;
use super::units::TOO_DEAR;
use crate::query::Query;
use crate::search::{Claim, Order, Target};

#[derive(Clone, Default)]
pub struct Aims<const D: usize> {
    pub goals: Goals<D>,
    /// The links whose ends are both free, with their costs.
    pub links: Vec<([Site<D>; 2], u64)>,
    /// The goals, and the entrances of the links that save anything, each with the cost from there on
    /// plus `slack`. Empty without the derived heuristic.
    anchors: Tree<D>,
    /// What `within` can save.
    slack: u64,
    /// With its own slack.
    named: Option<(Gauge, u64)>,
    /// The exit of each link, with the cost from there on.
    exits: Tree<D>,
    open: BinaryHeap<Reverse<(u64, usize)>>,
}

impl<const D: usize> Aims<D> {
    /// Sets the heuristic up, once the goals are resolved. No ground costs less than `cheapest`.
    pub fn aim(
        &mut self,
        query: &Query<Site<D>>,
        mover: Mover<impl Lattice<D>, D>,
        cheapest: f64,
    ) -> Order {
        let (gait, units, within) = (mover.gait, mover.gait.units, self.goals.within);
        let heuristic = query.heuristic_to_aim_with();

        self.links.clear();
        self.links.extend(mover.working_links());
        self.anchors.clear();
        if heuristic.auto {
            let across = mover.lattice.sides().iter().map(|&side| side as u64).product::<u64>();
            let floor_change = units.cheapest[0].saturating_mul(across).min(TOO_DEAR / 16);
            let is_one_floor = within == 0.0 && units.fits_every_path;
            let gauge = Gauge::of(gait, cheapest, if is_one_floor { floor_change } else { 0 });
            self.slack = gauge.most_within(within);
            self.goals.sites.iter().for_each(|&goal| self.anchors.push(goal, 0, 0));
            self.anchors.build(gauge);
            if !self.links.is_empty() {
                self.add_links(gauge, query.from);
            }
        }
        let named = heuristic.metric.map(|metric| Gauge::named::<D>(metric, &units));
        self.named = named.map(|named| {
            (named, named.most_within(within * if gait.hex.is_some() { 2.0 } else { 1.0 }))
        });
        let claim = named.map_or(Claim::ADMISSIBLE, |named| {
            let steps = gait
                .offsets([0; D])
                .map(|offset| (offset, units.step_along(axes_of(offset), cheapest)));
            named.claim(
                steps.chain(self.links.iter().map(|&([from, to], cost)| (minus(to, from), cost))),
            )
        });
        Order::new(query.options.weight, claim, self.is_informed())
    }

    pub fn is_informed(&self) -> bool {
        !self.anchors.items.is_empty() || self.named.is_some()
    }

    /// Dijkstra's algorithm back from the goals, over the links alone. It stops once the start's own
    /// cost is known, and the links that are left get a lower bound.
    fn add_links(&mut self, gauge: Gauge, start: Site<D>) {
        let mut best = self.derived(start);
        self.exits.clear();
        for (id, &([_, to], _)) in self.links.iter().enumerate() {
            self.exits.push(to, self.derived(to), id);
        }
        self.exits.build(gauge);
        self.open.clear();
        let keys = self.exits.items.iter().map(|exit| exit.value + self.links[exit.id].1);
        self.open.extend(keys.zip(0..).filter(|&(rest, _)| rest < best).map(Reverse));
        while let Some(Reverse((rest, place))) = self.open.pop() {
            let exit = self.exits.items[place];
            let ([from, _], cost) = self.links[exit.id];
            if rest >= best {
                break;
            } else if rest == exit.value + cost && rest < self.derived(from) {
                best = best.min(rest + gauge.between(start, from));
                self.exits.lower(from, rest, &mut |place, exit| {
                    let rest = exit.value + self.links[exit.id].1;
                    self.open.extend((rest < best).then_some(Reverse((rest, place))));
                });
            }
        }
        let mut exits = std::mem::take(&mut self.exits);
        exits.items.retain_mut(|exit| {
            let ([from, _], cost) = self.links[exit.id];
            (exit.site, exit.value) = (from, exit.value.min(best) + cost);
            exit.value < self.derived(from)
        });
        exits
            .items
            .iter()
            .for_each(|link| self.anchors.push(link.site, link.value + self.slack, 0));
        self.anchors.build(gauge);
        self.exits = exits;
    }

    #[inline(always)]
    fn derived(&self, site: Site<D>) -> u64 {
        self.anchors.least(site).saturating_sub(self.slack)
    }

    pub fn target<'a>(&'a self, gait: &'a Gait<D>) -> impl Target<Site<D>, u64> {
        Aimed(self, gait)
    }
}

struct Aimed<'a, const D: usize>(&'a Aims<D>, &'a Gait<D>);

impl<const D: usize> Target<Site<D>, u64> for Aimed<'_, D> {
    #[inline(always)]
    fn is_goal(&self, &site: &Site<D>, _: u64) -> bool {
        self.0.goals.contains(self.1, site)
    }

    #[inline(always)]
    fn estimate(&self, &site: &Site<D>) -> u64 {
        let Self(aims, _) = self;
        let derived = if aims.anchors.items.is_empty() { 0 } else { aims.derived(site) };
        aims.named.map_or(derived, |(named, slack)| {
            let distances = aims.goals.sites.iter().map(|&goal| named.between(site, goal));
            derived.max(distances.min().unwrap_or(0).saturating_sub(slack))
        })
    }

    fn report(&self, cost: u64) -> f64 {
        self.1.units.report(cost)
    }

    fn remoteness(&self, &site: &Site<D>) -> Option<f64> {
        let distances = self.0.goals.asked.iter().map(|&goal| self.1.distance(site, goal));
        self.0.goals.nearest.then(|| distances.reduce(f64::min))?
    }
}
