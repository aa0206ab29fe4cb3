//! Finding a point of the source on a view.
//!
//! A wedge stands a little further out than its circle. A unit can stand between the two, and then
//! walks a short leg to the view.

use std::sync::Arc;

use super::walls::{Flood, distance_between, distance_to};
use crate::navmesh::geometry::{Bounds, Segment, Vertex, distance};
use crate::navmesh::mesh::{MeshLocation, MeshState, NONE, Polygon, Raycaster, View};

/// A view, and the mesh that it is a view of.
#[derive(Clone, Copy)]
pub struct Eroded<'a> {
    pub source: &'a MeshState,
    pub view: &'a View,
}

/// The mesh on which a unit is a point: that of its view if it has one, and otherwise the source.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub mesh: &'a MeshState,
    pub source: &'a MeshState,
    pub eroded: Option<Eroded<'a>>,
}

impl<'a> Ground<'a> {
    #[inline]
    pub fn new(source: &'a MeshState, view: &'a Option<Arc<View>>) -> Self {
        let mesh = view.as_ref().map_or(source, |view| &*view.mesh);
        Self { mesh, source, eroded: view.as_deref().map(|view| Eroded { source, view }) }
    }

    /// Appends the locations of a point that the unit can stand at, or else of the closest such point
    /// within `snap`. If the point is just off the view, they are those at the end of the leg that it returns.
    #[inline]
    pub fn locate(
        self,
        point: Vertex,
        snap: f64,
        allows: &dyn Fn(Polygon) -> bool,
        around: &mut Surroundings,
        locations: &mut Vec<MeshLocation>,
    ) -> Option<Leg> {
        let (mesh, first, mut leg) = (self.mesh, locations.len(), None);
        match self.eroded {
            Some(eroded) => leg = eroded.locate(point, around, locations),
            None => _ = mesh.locate(point, allows, locations),
        }
        if locations.len() == first && snap > 0.0 {
            let near =
                mesh.closest(point, allows).filter(|near| near.vertex.distance(point) <= snap);
            near.map(|near| mesh.locate(near.vertex, allows, locations));
        }
        leg
    }
}

/// The short walk between an end that is just off a view and the view.
#[derive(Clone, Copy)]
pub struct Leg {
    pub end: Vertex,
    pub on_view: Vertex,
}

impl Leg {
    pub fn outward(self) -> [Vertex; 2] {
        [self.end, self.on_view]
    }

    pub fn length(self) -> f64 {
        self.end.distance(self.on_view)
    }
}

/// The reusable memory for looking around a point of the source.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// The locations of the point.
    floor: Vec<MeshLocation>,
    flood: Flood,
    raycaster: Raycaster,
}

impl Eroded<'_> {
    /// Appends the locations of a point on the view, or those of the closest point that the unit can step to,
    /// with the leg to it.
    fn locate(
        self,
        point: Vertex,
        around: &mut Surroundings,
        locations: &mut Vec<MeshLocation>,
    ) -> Option<Leg> {
        if self.source.base.settings.is_flat && self.view.mesh.locate(point, &|_| true, locations) {
            return None;
        }
        let floor = self.find_floor(point, around)?;
        if self.locate_floor(floor, locations) {
            return None;
        }
        let Surroundings { floor: starts, flood, raycaster } = around;
        let (walls, radius) = (self.view.walls(&self.source.edges), self.view.radius());
        let polygons = starts.iter().map(|start| start.polygon);
        flood.spread(walls, polygons, |portal| distance_to(portal, floor.at) <= 2.0 * radius);
        let is_clear = |leg: Segment| self.is_clear(flood, leg);
        let is_joined = is_clear([floor.at; 2])
            && self.step_onto(starts, radius, is_clear, raycaster, locations);
        locations
            .last()
            .filter(|_| is_joined)
            .map(|joint| Leg { end: floor, on_view: joint.vertex })
    }

    /// How far the end of a link may move to be clear of the walls. That is enough in a corner of 60 degrees.
    pub(super) fn link_reach(self) -> f64 {
        2.0 * self.view.unit.clearance
    }

    /// The locations on the view of an end of a link, given those on the source.
    pub(super) fn link_end(
        self,
        end: &[MeshLocation],
        around: &mut Surroundings,
    ) -> Vec<MeshLocation> {
        let (walls, mut locations) = (self.view.walls(&self.source.edges), Vec::new());
        around.floor.clear();
        around.floor.extend(end.iter().filter(|at| walls.allows(walls.edges[at.polygon].area)));
        if around.floor.first().is_some_and(|at| !self.locate_floor(at.vertex, &mut locations)) {
            self.step_onto(
                &around.floor,
                self.link_reach(),
                |_| true,
                &mut around.raycaster,
                &mut locations,
            );
        }
        locations
    }

    /// A location on the source of a point that is on it or on the view.
    pub fn on_source(self, point: Vertex, around: &mut Surroundings) -> Option<MeshLocation> {
        self.find_floor(point, around).map(|_| around.floor[0])
    }

    /// Walks straight over the source, and calls `each` with the area and the ends of the part in each
    /// polygon. False if a wall is in the way.
    pub fn walk(
        self,
        [from, to]: [Vertex; 2],
        around: &mut Surroundings,
        mut each: impl FnMut(u8, [Vertex; 2]),
    ) -> bool {
        if self.find_floor(from, around).is_none()
            || !self.arrives(&around.floor, to, &mut around.raycaster)
        {
            return false;
        }
        let mut last = (from, around.raycaster.start);
        for &next in around.raycaster.crossings.iter().chain(&[(to, NONE)]) {
            each(self.source.edges[last.1].area, [last.0, next.0]);
            last = next;
        }
        true
    }

    /// Whether the unit can walk straight from one point of the floor to another.
    pub fn can_walk(self, ends: [Vertex; 2], around: &mut Surroundings) -> bool {
        let (walls, line) = (self.view.walls(&self.source.edges), ends.map(|end| end.at));
        self.walk(ends, around, |_, _| {}) && {
            let polygons = around.floor.iter().map(|start| start.polygon);
            around.flood.spread(walls, polygons, |portal| {
                distance_between(portal, line) < self.view.radius()
            });
            self.is_clear(&around.flood, line)
        }
    }

    fn is_clear(self, flood: &Flood, leg: Segment) -> bool {
        let least = self.view.radius() - 16.0 * self.view.tolerance();
        flood
            .walls(self.view.walls(&self.source.edges))
            .all(|wall| distance_between(wall, leg) >= least)
    }

    fn find_floor(self, point: Vertex, around: &mut Surroundings) -> Option<Vertex> {
        let walls = self.view.walls(&self.source.edges);
        around.floor.clear();
        let allows = &|polygon: Polygon| walls.allows(polygon.area());
        self.source.locate(point, allows, &mut around.floor).then(|| around.floor[0].vertex)
    }

    /// Locates a point of the source's floor on the view, and not on a floor above or below it.
    fn locate_floor(self, floor: Vertex, locations: &mut Vec<MeshLocation>) -> bool {
        let first = locations.len();
        let is_found = self.view.mesh.locate(floor, &|_| true, locations)
            && self.is_same_floor(floor, locations[first].vertex);
        locations.truncate(if is_found { locations.len() } else { first });
        is_found
    }

    /// For two points at one position. On a polygon that is not planar, their heights can differ.
    fn is_same_floor(self, a: Vertex, b: Vertex) -> bool {
        let base = &self.source.base;
        base.tolerances.is_same_floor(a.y, b.y)
            || base.floor(a).zip(base.floor(b)).is_some_and(|(a, b)| a.0 == b.0)
    }

    fn arrives(self, starts: &[MeshLocation], to: Vertex, raycaster: &mut Raycaster) -> bool {
        let edges = &self.source.edges;
        let is_end = |polygon: Polygon| self.is_same_floor(polygon.with_height(to.at), to);
        let (polygons, line) =
            (starts.iter().map(|start| start.polygon), [starts[0].vertex.at, to.at]);
        raycaster.blocked_areas = self.view.unit.blocked_areas;
        let end = raycaster.cast(edges, polygons, line, is_end);
        end.is_some_and(|end| end.wall == NONE && is_end(edges.polygon(end.polygon)))
    }

    /// Appends the locations of the closest point of the view that a straight leg reaches from a point
    /// of the source. The leg is at most `reach` long, and one that `accept` takes.
    fn step_onto(
        self,
        starts: &[MeshLocation],
        mut reach: f64,
        accept: impl Fn(Segment) -> bool,
        raycaster: &mut Raycaster,
        locations: &mut Vec<MeshLocation>,
    ) -> bool {
        let (mesh, from, mut best) = (&self.view.mesh, starts[0].vertex, None);
        mesh.for_each_near(&Bounds::at(from).expanded(reach, f64::INFINITY), |polygon| {
            let near = polygon.closest(from.at);
            if distance(near, from.at) <= reach {
                let to = mesh.location_near(polygon, near).vertex;
                if accept([from.at, to.at]) && self.arrives(starts, to, raycaster) {
                    (best, reach) = (Some(to), distance(near, from.at));
                }
            }
        });
        best.is_some_and(|best| mesh.locate(best, &|_| true, locations))
    }
}
