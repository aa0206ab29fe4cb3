//! What grids and voxels provide for explanations.

mod fewest_walls;

use self::fewest_walls::fewest_walls;
use super::goal_heuristic::GoalHeuristic;
use super::line::{crossed_cells, line};
use super::reachable::AllCells;

use super::coord::{Coord, area, axis_count, cells_in, heading_of, index, minus, plus};
use super::map::{AnyMoveRules, LatticeMap};
use super::rules::Lattice;
use super::store::PagedStore;
use crate::error::Error;
use crate::explain::{
    Auditor, Breach, Cause, Expense, Expenses, ExplainSupport, HeuristicCheck, Region, Relaxed,
};
use crate::query::Query;
use crate::run::searcher::Searcher;
use crate::search::{Buckets, Cost, Expander, Kernel, LINKED, Target, Visit};
use crate::terrain::FREE;

/// On a larger map, an explanation does not number the connected components.
const MAX_NUMBERED: u64 = 1 << 25;
/// The largest maps, in cells, on which a named heuristic and the derived one are checked. A voxel
/// counts as eight cells.
const MAX_AUDITED: [u64; 2] = [1 << 22, 1 << 20];
/// The tolerance of that check: a few fixed-point units, as a fraction of the cheapest move.
const ROUNDING: f64 = 1e-8;

impl<M: LatticeMap<D>, const D: usize> ExplainSupport<Coord<D>> for M {
    const NOUNS: [&'static str; 2] = [if D == 2 { "cell" } else { "voxel" }, "link"];

    fn expenses(&self, query: &Query<Coord<D>>) -> Result<Vec<Expense<Coord<D>>>, Error> {
        let mut searcher = Searcher::new();
        let answer = searcher.path(self, query)?;
        let path = answer.path().unwrap_or_default();
        self.with_rules(query, |rules, _| {
            let (mut expenses, movement) = (Expenses::new(), rules.movement);
            let enter = |expenses: &mut Expenses<_>, position: Coord<D>, length: f64| {
                let under = cells_in(position, plus(position, movement.extent))
                    .map(|cell| self.cell_info(cell, &query.profile));
                if let Some(costliest) =
                    under.reduce(|first, next| if next.cost > first.cost { next } else { first })
                {
                    expenses.walk(costliest.class, length, costliest.cost);
                }
                expenses.overlay += length * movement.overlay_cost(position);
            };
            let is_any_angle = query.options.is_any_angle();
            let links = answer.links();
            let link_cost = |leg: usize| {
                links.binary_search_by_key(&leg, |link| link.index).ok()?;
                rules.links.cost([path[leg], path[leg + 1]])
            };
            if let Some(polyline) = answer.polyline() {
                let centre = |leg: usize| [0, 1].map(|axis| f64::from(path[leg][axis]));
                let mut links = links.iter().map(|link| link.index).peekable();
                for ends in polyline.windows(2).map(|ends| [ends[0], ends[1]]) {
                    let link = links.next_if(|&leg| ends == [leg, leg + 1].map(centre));
                    match link.zip(link.and_then(link_cost)) {
                        Some((leg, cost)) => expenses.link(path[leg], path[leg + 1], cost),
                        None => crossed_cells(ends, |cell| rules.entry_cost(cell))
                            .for_each(|piece| enter(&mut expenses, piece.cell, piece.length)),
                    }
                }
                return expenses.finish();
            }
            for (leg, (&from, &to)) in path.iter().zip(path.iter().skip(1)).enumerate() {
                if let Some(cost) = link_cost(leg) {
                    expenses.link(from, to, cost);
                } else if is_any_angle {
                    let length = movement.distance(from, to) / line(from, to, None).count() as f64;
                    line(from, to, None).for_each(|cell| enter(&mut expenses, cell, length));
                } else {
                    let length = match axis_count(minus(to, from)) {
                        2 if movement.hex.is_none() => query.options.diagonal_cost,
                        _ => movement.distance(from, to),
                    };
                    enter(&mut expenses, to, length);
                }
            }
            expenses.finish()
        })
    }

    fn why_not_jumps(&self, query: &Query<Coord<D>>) -> Result<&'static str, Error> {
        Ok(LatticeMap::why_not_jumps(self, query)?.unwrap_or(crate::explain::NO_SQUARES))
    }

    fn regions_of_ends(&self, query: &Query<Coord<D>>) -> Result<Vec<Option<Region>>, Error> {
        self.with_rules(query, |rules, _| {
            let sides = rules.lattice.sides();
            if area(sides) > MAX_NUMBERED {
                return Vec::new();
            }
            let numbers = rules.component_numbers();
            Region::each_among(&numbers, query.ends().map(|&end| numbers[index(end, sides)]))
        })
    }

    fn breach(
        &self,
        query: &Query<Coord<D>>,
        is_fixed: &dyn Fn(Coord<D>) -> bool,
    ) -> Result<Breach<Coord<D>>, Error> {
        let profile = &query.profile;
        let cost = |class| profile.get(class).filter(|cost| class == FREE || cost.is_finite());
        let through_walls = query.clone().cost('#', cost(b'#').or(cost(FREE)).unwrap_or(1.0));
        self.with_rules(&through_walls, |rules, _| {
            fewest_walls(rules, query, &|cell| self.cell_info(cell, profile).is_wall, is_fixed)
        })
    }

    fn check_heuristic(
        &self,
        query: &Query<Coord<D>>,
    ) -> Result<Option<HeuristicCheck<Coord<D>>>, Error> {
        let is_named = query.guiding_heuristic().metric.is_some();
        self.with_rules(query, |rules, cheapest| {
            let query = &query.clone().heuristic(query.guiding_heuristic()).nearest(false);
            let mut goal_heuristic = GoalHeuristic::default();
            let work = area(rules.lattice.sides()) << (3 * (D - 2));
            // The audit uses the costs of single moves, and any-angle paths can be cheaper.
            if query.options.is_any_angle() || work > MAX_AUDITED[usize::from(!is_named)] {
                return (!is_named).then_some(HeuristicCheck::SOUND);
            } else if !rules.is_free(query.from)
                || goal_heuristic.goals.resolve(query, rules, &AllCells).is_some()
            {
                return None;
            }
            // A goal that the start cannot reach still counts for the cells that can reach it.
            let goals = &mut goal_heuristic.goals;
            goals.targets.clone_from(&goals.requested);
            goals.targets.retain(|&goal| goals.policy.within > 0.0 || rules.is_free(goal));
            goal_heuristic.build(query, rules, cheapest);
            Some(audit(rules, &goal_heuristic.target(rules.movement)))
        })
    }

    fn relaxations(&self) -> Result<Vec<Relaxed<Self, Coord<D>>>, Error> {
        let links = self.all_links();
        let two_way = links.has_links().then(|| links.both_ways());
        let open = links.has_passages().then(|| Relaxed {
            map: self.with_links(links.without_passages()),
            barrier: |from, to| Cause::Passage { from, to },
        });
        let two_way = two_way.map(|links| Relaxed::two_way(self.with_links(links)));
        Ok(two_way.into_iter().chain(open).collect())
    }

    fn around(query: &Query<Coord<D>>, point: Coord<D>) -> Vec<Coord<D>> {
        let span = super::MovementModel::new(query).map_or(D, |movement| movement.span);
        cells_in(std::array::from_fn(|axis| (point[axis] - i32::from(axis < span)).max(0)), point)
            .collect()
    }
}

/// Checks that a heuristic is consistent on every move. If it is not, compares it with the true
/// costs.
fn audit<const D: usize>(
    rules: AnyMoveRules<D>,
    target: &impl Target<Coord<D>, u64>,
) -> HeuristicCheck<Coord<D>> {
    let (mut auditor, h) = (Auditor::new(ROUNDING), |cell| target.report(target.estimate(&cell)));
    for to in rules.free_cells() {
        let after = h(to);
        Backward(rules).each(to, |from, cost, _| {
            auditor.step([from, to], [h(from), after], target.report(cost))
        });
    }
    if auditor.needs_costs() {
        let mut kernel = Kernel::<PagedStore<D>, Buckets<Coord<D>>>::default();
        kernel.store.fit(rules.lattice.sides());
        kernel.queue.fit(rules.movement.units.cheapest[0]);
        let goals = rules.free_cells().filter(|cell| target.is_goal(cell, 0));
        kernel.sweep(goals, &mut Backward(rules), None, |&cell, cost| {
            auditor.point(cell, h(cell), target.report(cost))
        });
    }
    auditor.found
}

/// The expander of a search from the goals back.
struct Backward<'a, const D: usize>(AnyMoveRules<'a, D>);

impl<const D: usize> Backward<'_, D> {
    /// Calls `each` with every predecessor of a cell, the cost from there, and a heading.
    fn each(&self, to: Coord<D>, mut each: impl FnMut(Coord<D>, u64, u8)) {
        for (from, cost) in self.0.steps_at(to, true) {
            each(from, cost, heading_of(minus(from, to)));
        }
        self.0.links_at(to, true).for_each(|(from, cost)| each(from, cost, LINKED));
    }
}

impl<const D: usize> Expander<Coord<D>, u64> for Backward<'_, D> {
    fn expand(
        &mut self,
        to: &Visit<Coord<D>, u64>,
        mut emit: impl FnMut(Visit<Coord<D>, u64>),
    ) -> Result<(), Error> {
        self.each(to.node, |node, cost, heading| emit(Visit { node, g: to.g.plus(cost), heading }));
        Ok(())
    }
}
