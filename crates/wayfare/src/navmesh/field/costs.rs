//! The fronts that have entered each polygon, and the cost that they give a point.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::navmesh::erode::{Ground, Leg, Surroundings};
use crate::navmesh::geometry::Vertex;
use crate::navmesh::mesh::{MeshLocation, MeshState, NONE, Polygon, View};
use crate::navmesh::query::area_costs::AreaCosts;
use crate::navmesh::query::front::{Front, Spread};
use crate::navmesh::query::surface_path::SurfacePoint;
use crate::navmesh::query::unfolding::EdgeFrame;

/// How costs come into a polygon.
#[derive(Clone, Copy)]
pub enum Entry {
    /// Through a window of one of its edges.
    Portal { edge: u32, front: Front },
    /// From an origin, whose `arc` is `NONE`, or from the end of a link, whose other end is `before`.
    Point { vertex: Vertex, cost: f64, before: SurfacePoint },
}

impl Entry {
    /// The cost at each point of its polygon. It is a convex function.
    #[inline(always)]
    pub fn cost_function(self, mesh: &MeshState, unit_cost: f64) -> impl Fn(Vertex) -> f64 + use<> {
        let spread = match self {
            Self::Portal { edge, front } => {
                Ok(Spread { front, frame: EdgeFrame::new(&mesh.edges, edge), unit_cost })
            }
            Self::Point { vertex, cost, .. } => Err((vertex, cost)),
        };
        move |at| match &spread {
            Ok(spread) => spread.cost_at(spread.frame.place(at)).max(0.0),
            Err((vertex, cost)) => cost + unit_cost * vertex.distance(at),
        }
    }
}

/// The cheapest entry at a point.
#[derive(Clone, Copy)]
pub struct Reading {
    pub cost: f64,
    /// `NONE` if `point` is an origin that is just off the view.
    /// That of the entry, or `NONE` if the unit walks straight to an origin that is off the view.
    pub number: u32,
    pub point: SurfacePoint,
    /// Where the unit stands, if that is just off the view. It walks from there to `point`.
    pub beside: Option<Vertex>,
}

#[derive(Clone)]
pub struct CostField {
    /// That of the unit's view if it has one, and otherwise the source.
    pub mesh: Arc<MeshState>,
    pub source: Arc<MeshState>,
    view: Option<Arc<View>>,
    /// The legs of the origins that are just off the view, and where each meets it.
    pub origin_legs: Vec<(Leg, SurfacePoint)>,
    pub area_costs: AreaCosts,
    pub max_cost: f64,
    /// In the order of the sweep, each with the number of the one before it in its polygon.
    entries: Vec<(Entry, u32)>,
    /// By polygon, the number of its last entry.
    latest: FxHashMap<u32, u32>,
}

impl CostField {
    pub fn empty(
        source: Arc<MeshState>,
        view: Option<Arc<View>>,
        area_costs: AreaCosts,
        max_cost: f64,
    ) -> Self {
        let mesh = Arc::clone(view.as_ref().map_or(&source, |view| &view.mesh));
        let (origin_legs, entries, latest) = Default::default();
        Self { mesh, source, view, origin_legs, area_costs, max_cost, entries, latest }
    }

    /// The memory in use, not counting retained capacity.
    pub fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + self.latest.len() * size_of::<[u32; 2]>()
    }

    #[inline]
    pub fn add(&mut self, polygon: u32, entry: Entry) {
        let before = self.latest.insert(polygon, self.entries.len() as u32);
        self.entries.push((entry, before.unwrap_or(NONE)));
    }

    /// The polygons that have an entry, by id.
    pub fn polygons(&self) -> impl Iterator<Item = Polygon<'_>> {
        let mut ids: Vec<_> = self.latest.keys().copied().collect();
        ids.sort_unstable();
        ids.into_iter().map(|id| self.mesh.edges.polygon(id))
    }

    /// The origins that are on open ground.
    pub fn origins(&self) -> impl Iterator<Item = Vertex> {
        let on_mesh = self.entries.iter().map_while(|(entry, _)| match entry {
            Entry::Point { vertex, before, .. } if before.arc == NONE => Some(*vertex),
            _ => None,
        });
        self.origin_legs.iter().map(|(leg, _)| leg.end).chain(on_mesh)
    }

    #[inline]
    pub fn entry(&self, number: u32) -> Entry {
        self.entries[number as usize].0
    }

    /// The entries of a polygon with their numbers, from the last.
    #[inline]
    pub fn entries_of(&self, polygon: u32) -> impl Iterator<Item = (u32, Entry)> {
        let before = |&number: &u32| Some(self.entries[number as usize].1).filter(|&n| n != NONE);
        std::iter::successors(self.latest.get(&polygon).copied(), before)
            .map(|number| (number, self.entry(number)))
    }

    /// The cheapest at a point, among the entries of its polygon that are numbered below `limit`. Of equals it is
    /// the earliest, so that free links lead in no circle.
    #[inline]
    pub fn read_in(&self, point: SurfacePoint, limit: u32) -> Option<Reading> {
        let polygon = self.mesh.edges.polygon(point.edge);
        let unit_cost = self.area_costs.cost(polygon.area());
        let earlier = self.entries_of(polygon.id).filter(|&(number, _)| number < limit);
        cheapest(earlier.map(|(number, entry)| {
            let cost = entry.cost_function(&self.mesh, unit_cost)(point.vertex);
            Reading { cost, number, point, beside: None }
        }))
    }

    /// Appends the locations of a point on open ground, or else of the closest such point within `snap`.
    /// Returns the leg to them, if the point is just off the view.
    pub fn locate(
        &self,
        point: Vertex,
        snap: f64,
        locations: &mut Vec<MeshLocation>,
    ) -> Option<Leg> {
        let allows = &|polygon: Polygon| self.area_costs.allows(polygon.area());
        let ground = Ground::new(&self.source, &self.view);
        ground.locate(point, snap, allows, &mut Surroundings::default(), locations)
    }

    /// The cost of a straight walk that is off the view.
    pub fn walk(&self, leg: [Vertex; 2]) -> f64 {
        let mut cost = 0.0;
        let add =
            |area, [from, to]: [Vertex; 2]| cost += self.area_costs.cost(area) * from.distance(to);
        Ground::new(&self.source, &self.view)
            .eroded
            .map(|eroded| eroded.walk(leg, &mut Surroundings::default(), add));
        cost
    }

    /// The cheapest entry at any point, which may first move by up to `snap`. `None` if it is over `max_cost`.
    pub fn read(&self, point: Vertex, snap: f64) -> Option<Reading> {
        let mut locations = Vec::new();
        let leg = point.is_in_range().then(|| self.locate(point, snap, &mut locations)).flatten();
        let readings = locations.iter().filter_map(|at| self.read_in(standing_at(at), NONE));
        let reading = cheapest(readings).map(|reading| match leg {
            Some(leg) => self.read_beside(leg, reading),
            None => reading,
        });
        reading.filter(|reading| reading.cost <= self.max_cost)
    }

    /// The reading at the far end of a leg. A unit on the leg of an origin must go on, and not back to the view.
    fn read_beside(&self, leg: Leg, on_view: Reading) -> Reading {
        let (beside, eroded) = (Some(leg.end), Ground::new(&self.source, &self.view).eroded);
        let back = Reading { cost: on_view.cost + self.walk(leg.outward()), beside, ..on_view };
        let onward = self.origin_legs.iter().filter_map(|&(origin, joint)| {
            let (line, eroded) = ([leg.end, origin.end], eroded?);
            let is_open = leg.end.distance(origin.end) <= eroded.view.radius()
                && eroded.can_walk(line, &mut Surroundings::default());
            let point = SurfacePoint { vertex: origin.end, ..joint };
            is_open.then(|| Reading { cost: self.walk(line), number: NONE, point, beside })
        });
        cheapest(onward.chain([back])).unwrap_or(back)
    }
}

pub fn standing_at(location: &MeshLocation) -> SurfacePoint {
    SurfacePoint { vertex: location.vertex, edge: location.polygon, arc: NONE }
}

#[inline]
fn cheapest(readings: impl Iterator<Item = Reading>) -> Option<Reading> {
    readings.min_by(|a, b| a.cost.total_cmp(&b.cost).then(a.number.cmp(&b.number)))
}
