//! The public [`Movement`](crate::Movement) of a grid or voxels.

use super::coord::{Coord, is_inside};
use super::map::{LatticeMap, UnitView};
use super::metric::LatticeMetric;
use super::vp_tree::VpTree;
use crate::error::Error;
use crate::query::{Moves, Query, QueryOption};
use crate::run::movement::{HasRules, Neighbour, Rules};
use crate::search::fixed;

#[derive(Clone)]
pub struct LatticeRules<const D: usize> {
    view: UnitView<D>,
    metric: LatticeMetric,
    /// The entrance of each usable link, with the link's cost.
    entrances: VpTree<D>,
    exits: VpTree<D>,
}

impl<M: LatticeMap<D>, const D: usize> HasRules<Coord<D>> for M {
    type Rules = LatticeRules<D>;

    const NO_START: Coord<D> = M::OFF_MAP;

    fn rules_for(&self, query: &Query<Coord<D>>) -> Result<LatticeRules<D>, Error> {
        if query.options.is_any_angle() {
            let advice = "a Movement lists single moves, so leave it out or name the neighbours";
            return Err(QueryOption::Moves.invalid(Moves::Any, advice));
        }
        let mut view = self.unit_view(query)?;
        view.movement.start = None;
        let metric = LatticeMetric::of(&view.movement, view.cheapest, 0);
        let (mut entrances, mut exits) = (VpTree::default(), VpTree::default());
        for ([from, to], cost) in view.rules().usable_links() {
            // The cost was rounded to the nearest unit, which may be upward.
            entrances.push(from, cost.saturating_sub(1).min(fixed::MAX), 0);
            exits.push(to, 0, 0);
        }
        entrances.build(metric);
        exits.build(metric);
        Ok(LatticeRules { view, metric, entrances, exits })
    }
}

impl<const D: usize> Rules<Coord<D>> for LatticeRules<D> {
    fn can_stand(&self, cell: Coord<D>) -> bool {
        self.view.rules().is_free(cell)
    }

    fn neighbours(
        &self,
        cell: Coord<D>,
        backward: bool,
    ) -> impl Iterator<Item = Neighbour<Coord<D>>> {
        let (rules, units) = (self.view.rules(), &self.view.movement.units);
        let step = |(point, cost)| Neighbour { point, cost: units.report(cost), is_link: false };
        let link = |(point, cost)| Neighbour { point, cost, is_link: true };
        let all = rules.is_free(cell).then(move || {
            let links = rules.exact_links_at(cell, backward);
            rules.steps_at(cell, backward).map(step).chain(links.map(link))
        });
        all.into_iter().flatten()
    }

    fn lower_bound(&self, from: Coord<D>, to: Coord<D>) -> f64 {
        let sides = self.view.lattice.sides();
        if !(is_inside(from, sides) && is_inside(to, sides)) {
            return f64::INFINITY;
        }
        // A path has no link, or it walks to some link, takes it, and later walks from some link.
        let by_links = self.entrances.min_sum(from).saturating_add(self.exits.min_sum(to));
        self.view.movement.units.report(self.metric.between(from, to).min(by_links))
    }

    fn check(&self) -> Result<(), Error> {
        self.view.movement.check()
    }
}
