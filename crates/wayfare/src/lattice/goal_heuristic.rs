//! The heuristic for any number of goals and links: the cheapest cost if the map had no walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::coord::{Coord, area, axis_count, minus};
use super::goal_groups::GoalGroups;
use super::goals::Goals;
use super::metric::LatticeMetric;
use super::movement::MovementModel;
use super::rules::{Lattice, MoveRules};
use super::vp_tree::VpTree;
use crate::query::Query;
use crate::search::{Admissibility, Order, Target, fixed};

/// With more goals than this, far ones are measured to by their groups.
const MANY_GOALS: usize = 16;

#[derive(Clone, Default)]
pub struct GoalHeuristic<const D: usize> {
    pub goals: Goals<D>,
    /// Set only if the query uses the derived heuristic.
    pub groups: GoalGroups<D>,
    /// The links whose ends are both free. Their costs are capped at [`fixed::MAX`].
    pub links: Vec<([Coord<D>; 2], u64)>,
    /// The goals, and the entrances of the links that are shortcuts. The value of each is its
    /// estimated cost to a goal, plus `slack`. Empty unless the query uses the derived heuristic.
    anchors: VpTree<D>,
    /// The most that a path can save by stopping `within` a goal, or at the near side of a group.
    slack: u64,
    /// The distance that the query names as its heuristic, and the slack for that distance.
    named: Option<(LatticeMetric, u64)>,
    /// Scratch for `add_links`: the exit of each link, with its estimated cost to a goal.
    exits: VpTree<D>,
    open: BinaryHeap<Reverse<(u64, usize)>>,
}

impl<const D: usize> GoalHeuristic<D> {
    /// Builds the heuristic. The goals must be resolved, and no cell may cost less than `cheapest`.
    pub fn build(
        &mut self,
        query: &Query<Coord<D>>,
        rules: MoveRules<impl Lattice<D>, D>,
        cheapest: f64,
    ) -> Order {
        let (movement, units, within) =
            (rules.movement, rules.movement.units, self.goals.policy.within);
        let heuristic = query.guiding_heuristic();

        self.links.clear();
        self.links.extend(rules.usable_links().map(|(ends, cost)| (ends, cost.min(fixed::MAX))));
        self.anchors.clear();
        if heuristic.auto {
            // A large cost for being on the wrong floor leads the search to the links first. With `nearest` the search may
            // end on that floor, so the cost would be no lower bound.
            let floor_change =
                units.cheapest[0].saturating_mul(area(rules.lattice.sides())).min(fixed::MAX / 16);
            let is_one_floor = within == 0.0 && !self.goals.policy.nearest && units.fits_every_path;
            let metric =
                LatticeMetric::of(movement, cheapest, if is_one_floor { floor_change } else { 0 });
            self.slack = metric.max_within(within);
            self.add_goals(metric, query.from);
            self.anchors.build(metric);
            if !self.links.is_empty() {
                self.add_links(metric, query.from);
            }
        }
        let named = heuristic.metric.map(|metric| LatticeMetric::named::<D>(metric, &units));
        self.named = named.map(|named| {
            (named, named.max_within(within * if movement.hex.is_some() { 2.0 } else { 1.0 }))
        });
        let admissibility = named.map_or(Admissibility::ADMISSIBLE, |named| {
            let steps = movement
                .offsets([0; D])
                .map(|offset| (offset, units.step_along(axis_count(offset), cheapest)));
            named.admissibility(
                steps.chain(self.links.iter().map(|&([from, to], cost)| (minus(to, from), cost))),
            )
        });
        Order::new(query.options.weight, admissibility, self.is_informed())
    }

    pub fn is_informed(&self) -> bool {
        !self.anchors.items.is_empty() || self.named.is_some()
    }

    /// Adds the goals as anchors. From afar the goals of a crowd are all about as near, so the tree would have
    /// to visit each. Their groups stand for them then.
    fn add_goals(&mut self, metric: LatticeMetric, start: Coord<D>) {
        self.groups.set(&self.goals.targets, metric);
        let balls = &self.groups.balls;
        let widest = balls.iter().map(|ball| ball.1).max().unwrap_or(0);
        let is_far =
            |&(middle, radius): &(Coord<D>, u64)| radius < metric.between(start, middle) / 3;
        if self.goals.targets.len() > MANY_GOALS
            && balls.iter().all(is_far)
            && self.slack < fixed::MAX / 2
        {
            self.slack += widest;
            balls
                .iter()
                .for_each(|&(middle, radius)| self.anchors.push(middle, widest - radius, 0));
        } else {
            self.goals.targets.iter().for_each(|&goal| self.anchors.push(goal, 0, 0));
        }
    }

    /// Adds the useful links as anchors. It runs Dijkstra's algorithm over the links alone, back
    /// from the goals. It stops once the cost from the start is known, and the remaining links get
    /// a lower bound.
    fn add_links(&mut self, metric: LatticeMetric, start: Coord<D>) {
        let mut best = self.derived(start);
        self.exits.clear();
        for (id, &([_, to], _)) in self.links.iter().enumerate() {
            self.exits.push(to, self.derived(to), id);
        }
        self.exits.build(metric);
        self.open.clear();
        let keys = self.exits.items.iter().map(|exit| exit.value + self.links[exit.id].1);
        self.open.extend(keys.zip(0..).filter(|&(to_goal, _)| to_goal < best).map(Reverse));
        while let Some(Reverse((to_goal, index))) = self.open.pop() {
            let exit = self.exits.items[index];
            let ([from, _], cost) = self.links[exit.id];
            if to_goal >= best {
                break;
            } else if to_goal == exit.value + cost && to_goal < self.derived(from) {
                best = best.min(to_goal + metric.between(start, from));
                self.exits.lower(from, to_goal, &mut |index, exit| {
                    let to_goal = exit.value + self.links[exit.id].1;
                    self.open.extend((to_goal < best).then_some(Reverse((to_goal, index))));
                });
            }
        }
        let mut exits = std::mem::take(&mut self.exits);
        exits.items.retain_mut(|exit| {
            let ([from, _], cost) = self.links[exit.id];
            (exit.cell, exit.value) = (from, exit.value.min(best) + cost);
            exit.value < self.derived(from)
        });
        for link in &exits.items {
            self.anchors.push(link.cell, link.value + self.slack, 0);
        }
        self.anchors.build(metric);
        self.exits = exits;
    }

    #[inline(always)]
    fn derived(&self, cell: Coord<D>) -> u64 {
        self.anchors.min_sum(cell).saturating_sub(self.slack).min(fixed::MAX)
    }

    pub fn target<'a>(&'a self, movement: &'a MovementModel<D>) -> impl Target<Coord<D>, u64> {
        LatticeTarget(self, movement)
    }
}

struct LatticeTarget<'a, const D: usize>(&'a GoalHeuristic<D>, &'a MovementModel<D>);

impl<const D: usize> Target<Coord<D>, u64> for LatticeTarget<'_, D> {
    #[inline(always)]
    fn is_goal(&self, &cell: &Coord<D>, _: u64) -> bool {
        self.0.goals.contains(self.1, cell)
    }

    #[inline(always)]
    fn estimate(&self, &cell: &Coord<D>) -> u64 {
        let Self(goal_heuristic, _) = self;
        let derived =
            if goal_heuristic.anchors.items.is_empty() { 0 } else { goal_heuristic.derived(cell) };
        goal_heuristic.named.map_or(derived, |(named, slack)| {
            let distances =
                goal_heuristic.goals.targets.iter().map(|&goal| named.between(cell, goal));
            derived.max(distances.min().unwrap_or(0).saturating_sub(slack))
        })
    }

    fn report(&self, cost: u64) -> f64 {
        self.1.units.report(cost)
    }

    fn distance_to_goal(&self, &cell: &Coord<D>) -> Option<f64> {
        let distances = self.0.goals.requested.iter().map(|&goal| self.1.distance(cell, goal));
        self.0.goals.policy.nearest_distance(distances)
    }
}
