//! The navmesh's part of `explain`: connected components, costs by terrain, and relaxed meshes.

use rustc_hash::FxHashMap;

use super::geometry::{Vertex, distance, minus};
use super::map::NavMesh;
use super::mesh::Raycaster;
use super::query::area_costs::AreaCosts;
use super::query::path_points::follow_leg;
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

    /// The terrain class under the middle of a segment, and just to each side. They differ if the
    /// segment runs along an edge.
    fn areas_under(&self, [from, to]: [Vertex; 2]) -> impl Iterator<Item = u8> {
        let (middle, [dx, dz]) = (from.lerp(to, 0.5), minus(to.at, from.at));
        let aside = move |sign: f64| {
            let by = sign * self.0.base.tolerances.epsilon / distance(from.at, to.at);
            let point = Vertex { at: [middle.at[0] - by * dz, middle.at[1] + by * dx], ..middle };
            self.0.floor(point).map(|location| self.0.edges[location.polygon].area)
        };
        [0.0, 1.0, -1.0].into_iter().filter_map(aside)
    }
}

impl<const D: usize> ExplainMap for NavMesh<D> {}

impl<const D: usize> ExplainSupport<[f64; D]> for NavMesh<D> {
    const NOUNS: [&'static str; 2] = ["polygon", "link"];

    fn expenses(&self, query: &Query<[f64; D]>) -> Result<Vec<Expense<[f64; D]>>, Error> {
        let (mut searcher, mut raycaster, mut expenses) =
            (Searcher::new(), Raycaster::default(), Expenses::new());
        searcher.path(self, query)?;
        let (mesh, waypoints) = (&*self.0, searcher.scratch.priced_waypoints(&self.0));
        let context = &searcher.scratch.context;
        for index in 1..waypoints.len() {
            let [from, to] = [index - 1, index].map(|at| {
                mesh.with_height(mesh.edges.polygon(waypoints[at].edge), waypoints[at].at)
            });
            if waypoints[index].via_link() {
                let cost = context.arc_cost(mesh, waypoints[index].arc);
                expenses.link(self.point(from), self.point(to), cost);
                continue;
            }
            let paid = mesh.edges[waypoints[index - 1].edge].area;
            let unit_cost = context.area_costs.cost(paid);
            follow_leg(mesh, context, &waypoints[..=index], &mut raycaster);
            let points = || [&from].into_iter().chain(&raycaster.crossings).chain([&to]);
            for (&a, &b) in points().zip(points().skip(1)).filter(|(a, b)| a.at != b.at) {
                let area = self
                    .areas_under([a, b])
                    .find(|&area| context.area_costs.cost(area) == unit_cost);
                expenses.walk(area.unwrap_or(paid).into(), distance(a.at, b.at), unit_cost);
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
