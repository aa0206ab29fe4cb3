//! One version of a mesh, with its cuts and links, and point location on it.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::base::BaseMesh;
use super::components::Components;
use super::cut::Cut;
use super::edges::Edges;
use super::hub_labels::HubLabels;
use super::landmarks::MeshLandmarks;
use super::link_summary::LinkSummary;
use super::links::Links;
use super::paged::Paged;
use super::polygon::{Polygon, least};
use super::roadmap::Blocks;
use super::sector::{CUT_TOLERANCE, Sectors};
use super::settings::MeshSettings;
use super::views::Views;
use crate::error::{Error, ErrorKind};
use crate::navmesh::geometry::{Bounds, Vertex, distance};

#[derive(Clone)]
pub struct MeshState {
    pub base: Arc<BaseMesh>,
    pub edges: Edges,
    /// By face, its sectors. `None` if the face is in the mesh as it is in the base.
    pub sectors: Paged<Option<Arc<Sectors>>>,
    /// The obstacles and the paint.
    pub cuts: BTreeMap<u64, Arc<Cut>>,
    /// The id of the next cut. Ids are never reused.
    pub next_cut: u64,
    pub links: Arc<Links>,
    pub link_summary: OnceLock<Arc<LinkSummary>>,
    pub components: Components,
    /// The components that also end where the area changes. `None` while all is one area.
    pub area_components: Option<Components>,
    /// By terrain class, the number of polygons.
    pub area_counts: [u32; 128],
    /// The terrain classes that have a polygon.
    pub areas: Vec<u8>,
    /// The number of polygons that are not level.
    pub slope_count: usize,
    /// The index of the base mesh, if it is prepared.
    pub hubs: Option<Arc<HubLabels>>,
    /// The mesh as units with a radius see it.
    pub views: Views,
    /// True if this is the mesh of such a view.
    pub is_eroded: bool,
    /// The blocks of the roadmap that have been built.
    pub blocks: Blocks,
    pub landmarks: Option<Arc<MeshLandmarks>>,
    pub version: u64,
    /// The number of polygons that the last edit replaced.
    pub changed: usize,
}

/// A point, and a polygon that contains it exactly. A point on an edge or a vertex has one location
/// for each polygon there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshLocation {
    pub polygon: u32,
    pub face: u32,
    pub vertex: Vertex,
}

impl MeshState {
    pub fn empty(settings: MeshSettings) -> Self {
        Self {
            base: BaseMesh::empty(settings).into(),
            edges: Edges::default(),
            sectors: Paged::default(),
            cuts: BTreeMap::new(),
            next_cut: 0,
            links: Arc::default(),
            link_summary: OnceLock::new(),
            components: Components::default(),
            area_components: None,
            area_counts: [0; 128],
            areas: Vec::new(),
            slope_count: 0,
            hubs: None,
            views: Views::default(),
            is_eroded: false,
            blocks: Blocks::default(),
            landmarks: None,
            version: 0,
            changed: 0,
        }
    }

    pub fn polygon_count(&self) -> usize {
        self.areas.iter().map(|&area| self.area_counts[usize::from(area)] as usize).sum()
    }

    #[inline]
    pub fn has_slopes(&self) -> bool {
        self.slope_count > 0
    }

    /// Calls `each` with the polygons of a face. It may skip those that do not intersect `bounds`.
    #[inline]
    fn polygons_of<'a>(&'a self, face: u32, bounds: &Bounds, mut each: impl FnMut(Polygon<'a>)) {
        match if self.cuts.is_empty() { &None } else { &self.sectors[face] } {
            None => each(self.edges.polygon(self.base.faces[face].polygon)),
            Some(sectors) => {
                let near = sectors.iter().filter(|sector| sector.bounds.intersects(bounds));
                near.flat_map(|sector| &sector.polygons)
                    .for_each(|&id| each(self.edges.polygon(id)));
            }
        }
    }

    pub fn for_each_polygon_of<'a>(&'a self, face: u32, each: impl FnMut(Polygon<'a>)) {
        self.polygons_of(face, &Bounds::EVERYWHERE, each);
    }

    /// Calls `each` with every polygon that intersects a box, and possibly with a few others.
    #[inline]
    pub fn for_each_near<'a>(&'a self, bounds: &Bounds, mut each: impl FnMut(Polygon<'a>)) {
        // Next to a sliver, a carved face can extend slightly past its own box.
        let spill = if self.cuts.is_empty() { 0.0 } else { CUT_TOLERANCE };
        let wider = bounds.expanded(spill * self.base.tolerances.epsilon, 0.0);
        self.base.for_each_near(&wider, |face| self.polygons_of(face, bounds, &mut each));
    }

    #[inline]
    pub fn with_height(&self, polygon: Polygon, at: [f64; 2]) -> Vertex {
        if self.base.settings.is_flat { Vertex { at, y: 0.0 } } else { polygon.with_height(at) }
    }

    fn location(&self, polygon: Polygon, at: [f64; 2]) -> MeshLocation {
        MeshLocation {
            polygon: polygon.id,
            face: polygon.face(),
            vertex: self.with_height(polygon, at),
        }
    }

    /// The location of a position that is in a polygon, or outside it only by rounding.
    pub fn location_near(&self, polygon: Polygon, at: [f64; 2]) -> MeshLocation {
        self.location(polygon, polygon.nudge_inside(at))
    }

    /// Appends the locations of a point on the floor that is nearest in height, using only polygons
    /// that `accept` takes. Returns whether there are any.
    pub fn locate(
        &self,
        point: Vertex,
        accept: &dyn Fn(Polygon) -> bool,
        locations: &mut Vec<MeshLocation>,
    ) -> bool {
        let (tolerances, first) = (self.base.tolerances, locations.len());
        let reach = self.base.settings.reach + tolerances.slack;
        let rise = |location: &MeshLocation| (location.vertex.y - point.y).abs();
        let mut best = self.containing_locations(point, reach, accept, locations);
        if best.is_none_or(|best| !tolerances.is_same_floor(best.vertex.y, point.y)) {
            // Rounding may have put the point just outside its floor, so try the polygons nearby.
            let (containing, gap) =
                (best, |location: &MeshLocation| distance(location.vertex.at, point.at));
            self.for_each_near(&Bounds::at(point).expanded(tolerances.slack, reach), |polygon| {
                let near = polygon.closest(point.at);
                if distance(near, point.at) <= tolerances.slack && accept(polygon) {
                    let location = self.location_near(polygon, near);
                    let is_better = match best {
                        None => rise(&location) <= reach,
                        Some(best)
                            if tolerances.is_same_floor(best.vertex.y, location.vertex.y) =>
                        {
                            gap(&location) < gap(&best)
                        }
                        Some(best) => rise(&location) < rise(&best),
                    };
                    best = if is_better { Some(location) } else { best };
                }
            });
            if let Some(moved) = best.filter(|_| best != containing) {
                locations.truncate(first);
                best = self.containing_locations(moved.vertex, reach, accept, locations);
            }
        }
        let best = best.filter(|best| {
            tolerances.is_same_floor(best.vertex.y, point.y) || !self.has_nearer_floor(point, best)
        });
        let mut index = 0..;
        locations.retain(|location| {
            index.next() < Some(first)
                || best
                    .is_some_and(|best| tolerances.is_same_floor(location.vertex.y, best.vertex.y))
        });
        best.is_some()
    }

    /// Carving moves edges by a rounding error, so a point that was on an edge may now be in only
    /// one of its polygons. Appends the locations in the other polygons, for the last location.
    #[inline]
    pub fn add_locations_across_cuts(
        &self,
        accept: &dyn Fn(Polygon) -> bool,
        locations: &mut Vec<MeshLocation>,
    ) {
        let Some(&MeshLocation { vertex, .. }) = locations.last().filter(|_| !self.cuts.is_empty())
        else {
            return;
        };
        let tolerances = self.base.tolerances;
        let max_gap = tolerances.slack.min(32.0 * tolerances.epsilon);
        self.for_each_near(&Bounds::at(vertex).expanded(max_gap, tolerances.slack), |polygon| {
            let near = polygon.closest(vertex.at);
            if !polygon.contains(vertex.at)
                && distance(near, vertex.at) <= max_gap
                && accept(polygon)
            {
                let is_there = |location: &MeshLocation| {
                    distance(location.vertex.at, vertex.at) <= max_gap
                        && tolerances.is_same_floor(location.vertex.y, vertex.y)
                };
                locations.extend(Some(self.location_near(polygon, near)).filter(is_there));
            }
        });
    }

    /// True if the base mesh has another floor that is nearer to the point than this location. The
    /// point belongs to that floor, even if it is carved away or blocked there.
    fn has_nearer_floor(&self, point: Vertex, location: &MeshLocation) -> bool {
        self.base.floor(point).is_some_and(|(face, y)| {
            face != location.face
                && !self.base.tolerances.is_same_floor(y, location.vertex.y)
                && (y - point.y).abs() < (location.vertex.y - point.y).abs()
        })
    }

    /// Appends a location for each polygon that contains a point exactly, seen from above. Returns
    /// the one that is nearest in height.
    #[inline]
    fn containing_locations(
        &self,
        point: Vertex,
        reach: f64,
        accept: &dyn Fn(Polygon) -> bool,
        locations: &mut Vec<MeshLocation>,
    ) -> Option<MeshLocation> {
        let (first, rise) =
            (locations.len(), |location: &MeshLocation| (location.vertex.y - point.y).abs());
        let bounds = Bounds::at(point).expanded(self.base.tolerances.epsilon, reach);
        self.for_each_near(&bounds, |polygon| {
            if polygon.contains(point.at) && accept(polygon) {
                let location = self.location(polygon, point.at);
                locations.extend((rise(&location) <= reach).then_some(location));
            }
        });
        least(locations[first..].iter().copied(), rise)
    }

    /// The closest point, among the polygons that `accept` takes.
    pub fn closest(&self, to: Vertex, accept: &dyn Fn(Polygon) -> bool) -> Option<MeshLocation> {
        let (mut best, mut gap) = (None, f64::INFINITY);
        self.base.for_each_nearest(to, f64::INFINITY, |face| {
            self.polygons_of(face, &Bounds::at(to).expanded(gap, gap), |polygon| {
                let near = accept(polygon).then(|| self.closest_in(polygon, to));
                if let Some(near) = near.filter(|near| near.distance(to) < gap) {
                    let location = self.location_near(polygon, near.at);
                    if location.vertex.distance(to) < gap {
                        (best, gap) = (Some(location), location.vertex.distance(to));
                    }
                }
            });
            gap
        });
        best
    }

    pub fn closest_in(&self, polygon: Polygon, to: Vertex) -> Vertex {
        if self.base.settings.is_flat {
            Vertex { at: polygon.closest(to.at), y: 0.0 }
        } else {
            polygon.closest_in_3d(to)
        }
    }

    /// Refuses a point that is not finite, or is further than a margin from the mesh's bounding box.
    #[inline]
    pub fn check_bounds(&self, role: &str, point: Vertex, margin: f64) -> Result<(), Error> {
        let bounds = self.base.bounds();
        let margin = margin + self.base.tolerances.slack;
        if point.is_in_range()
            && bounds
                .expanded(margin, margin + self.base.settings.reach)
                .intersects(&Bounds::at(point))
        {
            return Ok(());
        }
        Err(self.out_of_bounds(role, point))
    }

    #[cold]
    fn out_of_bounds(&self, role: &str, point: Vertex) -> Error {
        let (bounds, settings) = (self.base.bounds(), self.base.settings);
        let [low, high] = bounds.corners().map(|corner| settings.display(corner));
        let fix = match bounds.is_empty() {
            true => "it has no tiles, so add one".to_owned(),
            false => format!("use a point from {low} to {high}"),
        };
        let message = format!("the {role} {} is outside the mesh; {fix}", settings.display(point));
        Error::new(ErrorKind::OutOfBounds, message)
    }

    /// One location of a point, if it is on the mesh.
    pub fn floor(&self, point: Vertex) -> Option<MeshLocation> {
        let mut locations = Vec::new();
        (point.is_in_range() && self.locate(point, &|_| true, &mut locations)).then(|| locations[0])
    }

    pub fn off_the_mesh(&self, role: &str, point: Vertex) -> Error {
        let display = |vertex: Vertex| self.base.settings.display(vertex);
        let fix = self.closest(point, &|_| true).map_or("remove an obstacle".to_owned(), |near| {
            format!("the closest point on it is {}", display(near.vertex))
        });
        Error::bad_input(format!("the {role} {} is not on the mesh; {fix}", display(point)))
    }
}
