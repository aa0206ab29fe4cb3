//! What a navmesh does for an explanation.

use rustc_hash::FxHashMap;

use super::edges::NONE;
use super::listing::follow_leg;
use super::map::NavMesh;
use super::plane::{Vertex, distance, minus};
use super::terms::Terms;
use super::walk::Walker;
use crate::error::Error;
use crate::explain::{
    Cause, Expense, Expenses, ExplainMap, Explains, HeuristicCheck, Loosened, Region,
};
use crate::query::Query;
use crate::searcher::Searcher;
use crate::sets::Sets;

impl<const D: usize> NavMesh<D> {
    /// The number of the [`Region`] of each of its [`polygons`](Self::polygons).
    pub fn region_numbers(&self) -> Vec<u32> {
        self.regions_for(&Terms::default())
    }

    /// A polygon of a blocked area has 0.
    fn regions_for(&self, terms: &Terms) -> Vec<u32> {
        let (edges, mut sets) = (&self.0.edges, Sets::new(self.0.edges.len() as usize));
        for polygon in edges.polygons().filter(|polygon| terms.allows(polygon.area())) {
            let open =
                polygon.edges.iter().filter(|edge| edge.twin != NONE && !terms.shuts(edges, edge));
            open.for_each(|edge| sets.join(polygon.id, edges.polygon(edge.twin).id));
        }
        let (labels, mut numbers) = (sets.into_labels().0, FxHashMap::default());
        let mut number = |label| {
            let next = numbers.len() as u32 + 1;
            *numbers.entry(label).or_insert(next)
        };
        let each = edges.polygons().map(|polygon| {
            if terms.allows(polygon.area()) { number(labels[polygon.id as usize]) } else { 0 }
        });
        each.collect()
    }

    /// The class of the ground under a straight stretch and, along an edge, that on each side.
    fn areas_under(&self, [from, to]: [Vertex; 2]) -> impl Iterator<Item = u8> {
        let (middle, [dx, dz]) = (from.toward(to, 0.5), minus(to.at, from.at));
        let aside = move |sign: f64| {
            let by = sign * self.0.base.scale.grain / distance(from.at, to.at);
            let point = Vertex { at: [middle.at[0] - by * dz, middle.at[1] + by * dx], ..middle };
            self.0.floor(point).map(|place| self.0.edges[place.polygon].area)
        };
        [0.0, 1.0, -1.0].into_iter().filter_map(aside)
    }
}

impl<const D: usize> ExplainMap for NavMesh<D> {}

impl<const D: usize> Explains<[f64; D]> for NavMesh<D> {
    const NOUNS: [&'static str; 2] = ["polygon", "link"];

    fn expenses(&self, query: &Query<[f64; D]>) -> Result<Vec<Expense<[f64; D]>>, Error> {
        let (mut searcher, mut walker, mut expenses) =
            (Searcher::new(), Walker::default(), Expenses::new());
        searcher.path(self, query)?;
        let (surface, stops) = (&*self.0, searcher.scratch.priced_stops(&self.0));
        let trip = &searcher.scratch.trip;
        for index in 1..stops.len() {
            let ends @ [from, to] = [index - 1, index]
                .map(|at| surface.lift(surface.edges.polygon(stops[at].edge), stops[at].at));
            if stops[index].is_linked {
                let gap = |link: &[Vertex; 2]| {
                    (0..2)
                        .map(|end| {
                            distance(link[end].at, ends[end].at) + (link[end].y - ends[end].y).abs()
                        })
                        .sum::<f64>()
                };
                let link = super::polygon::least(surface.links.list.iter(), |link| gap(&link.ends));
                expenses.link(from.point(), to.point(), link.map_or(0.0, |link| link.cost));
                continue;
            }
            let paid = surface.edges[stops[index - 1].edge].area;
            let rate = trip.terms.cost(paid);
            follow_leg(surface, trip, &stops[..=index], &mut walker);
            let points = || [&from].into_iter().chain(&walker.trail).chain([&to]);
            for (&a, &b) in points().zip(points().skip(1)).filter(|(a, b)| a.at != b.at) {
                let area = self.areas_under([a, b]).find(|&area| trip.terms.cost(area) == rate);
                expenses.walk(area.unwrap_or(paid).into(), distance(a.at, b.at), rate);
            }
        }
        Ok(expenses.finish())
    }

    fn regions_of_ends(&self, query: &Query<[f64; D]>) -> Result<Vec<Option<Region>>, Error> {
        let (surface, mut terms) = (&*self.0, Terms::default());
        terms.set(&surface.base.areas, &query.profile);
        let numbers = self.regions_for(&terms);
        let by_id: FxHashMap<_, _> =
            surface.edges.polygons().map(|polygon| polygon.id).zip(&numbers).collect();
        let number = |&end: &[f64; D]| {
            let end = Vertex::new(end);
            let is_near =
                |at: Vertex| distance(at.at, end.at).hypot(at.y - end.y) <= query.options.snap;
            let snapped = || surface.closest(end, &|_| true).filter(|place| is_near(place.vertex));
            surface
                .floor(end)
                .or_else(snapped)
                .map_or(0, |place| *by_id[&surface.edges.polygon(place.polygon).id])
        };
        Ok(Region::each_among(&numbers, query.ends().map(number)))
    }

    /// No way is shorter than the straight line.
    fn check_heuristic(
        &self,
        _: &Query<[f64; D]>,
    ) -> Result<Option<HeuristicCheck<[f64; D]>>, Error> {
        Ok(Some(HeuristicCheck::SOUND))
    }

    fn loosened(&self) -> Result<Vec<Loosened<Self, [f64; D]>>, Error> {
        let (mut two_way, mut clear) = (self.clone(), self.clone());
        self.links().try_for_each(|(from, to, cost)| two_way.link(to, from, cost))?;
        self.obstacles().try_for_each(|obstacle| clear.remove_obstacle(obstacle))?;
        let all = [
            Loosened::two_way(two_way),
            Loosened { map: clear, barrier: |from, to| Cause::Obstacle { from, to } },
        ];
        Ok(all.into_iter().filter(|loose| loose.map.version() != self.version()).collect())
    }
}
