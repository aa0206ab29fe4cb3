//! The navmesh's part of `explain`: connected components, costs by terrain, and relaxed meshes.

use rustc_hash::FxHashMap;

use super::geometry::{Vertex, distance};
use super::map::NavMesh;
use super::mesh::NONE;
use super::query::area_costs::AreaCosts;
use super::query::surface_path::area_paid;
use super::seams;
use crate::error::Error;
use crate::explain::{
    Cause, Expense, Expenses, ExplainMap, ExplainSupport, HeuristicCheck, Region, Relaxed,
};
use crate::query::Query;
use crate::run::searcher::Searcher;
use crate::util::disjoint_sets::DisjointSets;

impl<const D: usize> NavMesh<D> {
    /// The number of the [`Region`] of each of its [`polygons`](Self::polygons).
    pub fn region_numbers(&self) -> Vec<u32> {
        self.regions_for(&AreaCosts::default())
    }

    /// Numbers the connected components from 1. A polygon in a blocked area gets 0.
    fn regions_for(&self, area_costs: &AreaCosts) -> Vec<u32> {
        let (edges, mut sets) = (&self.0.edges, DisjointSets::new(self.0.edges.len() as usize));
        for polygon in edges.polygons().filter(|polygon| area_costs.allows(polygon.area())) {
            let open = polygon.twins().filter(|&twin| area_costs.allows(edges[twin].area));
            open.for_each(|twin| sets.join(polygon.id, edges.polygon(twin).id));
        }
        let (labels, mut numbers) = (sets.into_labels().0, FxHashMap::default());
        let mut number = |label| {
            let next = numbers.len() as u32 + 1;
            *numbers.entry(label).or_insert(next)
        };
        let each = edges.polygons().map(|polygon| {
            if area_costs.allows(polygon.area()) { number(labels[polygon.id as usize]) } else { 0 }
        });
        each.collect()
    }
}

impl<const D: usize> ExplainMap for NavMesh<D> {}

impl<const D: usize> ExplainSupport<[f64; D]> for NavMesh<D> {
    const NOUNS: [&'static str; 2] = ["polygon", "link"];

    fn expenses(&self, query: &Query<[f64; D]>) -> Result<Vec<Expense<[f64; D]>>, Error> {
        let (mesh, mut searcher, mut expenses) = (&*self.0, Searcher::new(), Expenses::new());
        searcher.path(self, query)?;
        let context = &searcher.scratch.context;
        for leg in searcher.scratch.surface_path(mesh).windows(2) {
            let (from, to) = (leg[0].vertex, leg[1].vertex);
            if leg[1].arc != NONE {
                expenses.link(self.point(from), self.point(to), context.arc_cost(mesh, leg[1].arc));
            } else if from != to {
                let area = area_paid(mesh, context, [&leg[0], &leg[1]]);
                expenses.walk(area.into(), from.distance(to), context.area_costs.cost(area));
            }
        }
        Ok(expenses.finish())
    }

    fn regions_of_ends(&self, query: &Query<[f64; D]>) -> Result<Vec<Option<Region>>, Error> {
        let (mesh, mut area_costs) = (&*self.0, AreaCosts::default());
        area_costs.set(mesh, &query.profile);
        let numbers = self.regions_for(&area_costs);
        let by_id: FxHashMap<_, _> =
            mesh.edges.polygons().map(|polygon| polygon.id).zip(&numbers).collect();
        let number = |&end: &[f64; D]| {
            let end = self.vertex(end);
            let is_near =
                |at: Vertex| distance(at.at, end.at).hypot(at.y - end.y) <= query.options.snap;
            let snapped =
                || mesh.closest(end, &|_| true).filter(|location| is_near(location.vertex));
            mesh.floor(end)
                .or_else(snapped)
                .map_or(0, |location| *by_id[&mesh.edges.polygon(location.polygon).id])
        };
        Ok(Region::each_among(&numbers, query.ends().map(number)))
    }

    /// The straight-line distance never overestimates.
    fn check_heuristic(
        &self,
        _: &Query<[f64; D]>,
    ) -> Result<Option<HeuristicCheck<[f64; D]>>, Error> {
        Ok(Some(HeuristicCheck::SOUND))
    }

    fn relaxations(&self) -> Result<Vec<Relaxed<Self, [f64; D]>>, Error> {
        let (mut two_way, mut clear) = (self.clone(), self.clone());
        for link in self.0.links.list.iter().filter(|link| !link.given.both_ways) {
            two_way
                .edit_links(|mesh| mesh.insert_link(link.given.clone().both_ways(), link.tile))?;
        }
        self.obstacles().try_for_each(|obstacle| clear.remove_obstacle(obstacle))?;
        let bridged = seams::bridged(self, &clear)?;
        let all = [
            Relaxed::two_way(two_way),
            Relaxed { map: clear, barrier: |from, to| Cause::Obstacle { from, to } },
            Relaxed { map: bridged, barrier: seams::cause },
        ];
        Ok(all.into_iter().filter(|loose| loose.map.version() != self.version()).collect())
    }
}
