//! The navmesh's part of `explain`: connected components, costs by terrain, and relaxed meshes.

use rustc_hash::FxHashMap;

use super::erode::{Ground, Surroundings};
use super::geometry::Vertex;
use super::map::NavMesh;
use super::mesh::{MeshState, NONE};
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
        self.0.regions_for(&AreaCosts::default())
    }
}

impl MeshState {
    /// Numbers the connected components from 1. A polygon in a blocked area gets 0.
    fn regions_for(&self, area_costs: &AreaCosts) -> Vec<u32> {
        let (edges, mut sets) = (&self.edges, DisjointSets::new(self.edges.len() as usize));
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
        let (mut searcher, mut expenses) = (Searcher::new(), Expenses::new());
        searcher.path(self, query)?;
        let scratch = &searcher.scratch;
        let (context, allowance) = (&scratch.context, &scratch.allowance);
        let Ground { mesh, eroded, .. } = Ground::new(&self.0, &allowance.view);
        let mut walk = |area: u8, [from, to]: [Vertex; 2]| {
            expenses.walk(area.into(), from.distance(to), context.area_costs.cost(area));
        };
        let path = if allowance.is_shortened {
            scratch.listing.clone()
        } else {
            scratch.surface_path(mesh)
        };
        let mut off_the_view = Vec::new();
        for leg in
            path.windows(2).filter(|leg| leg[1].arc == NONE && leg[0].vertex != leg[1].vertex)
        {
            let ends = [leg[0].vertex, leg[1].vertex];
            match allowance.is_shortened {
                true => off_the_view.push(ends),
                false => walk(area_paid(mesh, context, [&leg[0], &leg[1]]), ends),
            }
        }
        off_the_view.extend(allowance.legs.iter().flatten().filter(|_| !allowance.is_shortened));
        for leg in off_the_view {
            eroded.map(|eroded| eroded.walk(leg, &mut Surroundings::default(), &mut walk));
        }
        for leg in path.windows(2).filter(|leg| leg[1].arc != NONE) {
            let [from, to] = [0, 1].map(|end| self.point(leg[end].vertex));
            expenses.link(from, to, context.arc_cost(mesh, leg[1].arc));
        }
        Ok(expenses.finish())
    }

    fn regions_of_ends(&self, query: &Query<[f64; D]>) -> Result<Vec<Option<Region>>, Error> {
        let (view, mut area_costs) = (self.0.view_for(query)?, AreaCosts::default());
        let ground @ Ground { mesh, .. } = Ground::new(&self.0, &view);
        area_costs.set(mesh, &query.profile);
        let numbers = mesh.regions_for(&area_costs);
        let by_id: FxHashMap<_, _> =
            mesh.edges.polygons().map(|polygon| polygon.id).zip(&numbers).collect();
        let number = |&end: &[f64; D]| {
            let (mut locations, around) = (Vec::new(), &mut Surroundings::default());
            ground.locate(self.vertex(end), query.options.snap, &|_| true, around, &mut locations);
            locations.first().map_or(0, |location| *by_id[&location.polygon])
        };
        Ok(Region::each_among(&numbers, query.ends().map(number)))
    }

    /// The unit follows the path for as long as it can get near it. The gap is just past there.
    fn narrowest(
        &self,
        path: &[[f64; D]],
        query: &Query<[f64; D]>,
    ) -> Result<Option<[f64; D]>, Error> {
        let (mut searcher, near) = (Searcher::new(), query.options.radius / 8.0);
        let mut reaches = |point: Vertex| {
            searcher.reachable(self, &query.toward(vec![self.point(point)]).within(near))
        };
        let mut stop = path.last().map(|&goal| self.vertex(goal));
        for (index, &point) in path.iter().enumerate().rev() {
            let mut from = self.vertex(point);
            if reaches(from)? {
                let mut to = path.get(index + 1).map_or(from, |&next| self.vertex(next));
                while from.distance(to) > near / 8.0 && ![from, to].contains(&from.lerp(to, 0.5)) {
                    let middle = from.lerp(to, 0.5);
                    if reaches(middle)? { from = middle } else { to = middle }
                }
                return Ok(Some(self.point(to)));
            }
            stop = Some(from);
        }
        Ok(stop.map(|start| self.point(start)))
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
