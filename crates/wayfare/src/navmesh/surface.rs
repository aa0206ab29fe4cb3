//! One version of a mesh, and finding points on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::base::Base;
use super::bounds::Bounds;
use super::builder::is_sound;
use super::edges::Edges;
use super::hubs::Hubs;
use super::links::Links;
use super::obstacle::Obstacle;
use super::paged::Paged;
use super::plane::{Vertex, distance};
use super::polygon::{Polygon, least};
use super::terms::Terms;
use super::tile::{CUT, Tiles};
use crate::error::{Error, ErrorKind};

#[derive(Clone)]
pub struct Surface {
    pub base: Arc<Base>,
    pub edges: Edges,
    /// By face, what it has been cut into.
    pub cuts: Paged<Option<Arc<Tiles>>>,
    pub obstacles: BTreeMap<u64, Arc<Obstacle>>,
    /// Counts the obstacles that were ever added.
    pub next_obstacle: u64,
    pub links: Arc<Links>,
    /// The index of the base.
    pub hubs: Option<Arc<Hubs>>,
    pub version: u64,
}

/// A point, and a polygon that holds it exactly. One on an edge or a vertex has several places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub polygon: u32,
    pub face: u32,
    pub vertex: Vertex,
}

impl Surface {
    pub fn new(base: Base) -> Self {
        let (mut cuts, obstacles, links): (Paged<_>, _, _) = Default::default();
        cuts.fit(base.faces.len() as u32);
        let edges = base.edges.clone();
        Self {
            base: base.into(),
            edges,
            cuts,
            obstacles,
            next_obstacle: 0,
            links,
            hubs: None,
            version: 0,
        }
    }

    /// Whether a unit finds it just as it was built, so that the base's regions and index are the truth.
    #[inline]
    pub fn is_plain(&self, terms: &Terms) -> bool {
        self.obstacles.is_empty() && self.links.list.is_empty() && !terms.blocks_any
    }

    /// Calls `each` with the polygons of a face, or at least with those that meet a box.
    #[inline]
    fn polygons_of<'a>(&'a self, face: u32, bounds: &Bounds, mut each: impl FnMut(Polygon<'a>)) {
        match if self.obstacles.is_empty() { &None } else { &self.cuts[face] } {
            None => each(self.edges.polygon(self.base.faces[face as usize].polygon)),
            Some(tiles) => {
                let near = tiles.iter().filter(|tile| tile.bounds.meets(bounds));
                near.flat_map(|tile| &tile.polygons).for_each(|&id| each(self.edges.polygon(id)));
            }
        }
    }

    /// Calls `each` with every polygon that meets a box, and with a few others.
    #[inline]
    pub fn near<'a>(&'a self, bounds: &Bounds, mut each: impl FnMut(Polygon<'a>)) {
        // Beside a hairline, a cut face reaches a little past its own box.
        let spill = if self.obstacles.is_empty() { 0.0 } else { CUT * self.base.scale.grain };
        let wider = bounds.grown(spill, 0.0);
        self.base.tree.near(&wider, |face| self.polygons_of(face, bounds, &mut each));
    }

    #[inline]
    pub fn lift(&self, polygon: Polygon, at: [f64; 2]) -> Vertex {
        if self.base.is_flat { Vertex { at, y: 0.0 } } else { polygon.lift(at) }
    }

    fn place(&self, polygon: Polygon, at: [f64; 2]) -> Place {
        Place { polygon: polygon.id, face: polygon.face(), vertex: self.lift(polygon, at) }
    }

    /// Adds the places of a point, on the floor that is nearest in height, among the polygons that
    /// `accept` takes. Says whether it has any.
    pub fn locate(
        &self,
        point: Vertex,
        accept: &dyn Fn(Polygon) -> bool,
        places: &mut Vec<Place>,
    ) -> bool {
        let (scale, first) = (self.base.scale, places.len());
        let reach = self.base.reach + scale.slack;
        let rise = |place: &Place| (place.vertex.y - point.y).abs();
        let mut best = self.holders(point, reach, accept, places);
        if best.is_none_or(|best| !scale.is_level(best.vertex.y, point.y)) {
            // Rounding may have put it just off the edge of its floor.
            let (held, gap) = (best, |place: &Place| distance(place.vertex.at, point.at));
            self.near(&Bounds::at(point).grown(scale.slack, reach), |polygon| {
                let near = polygon.closest(point.at);
                if distance(near, point.at) <= scale.slack && accept(polygon) {
                    let place = self.place(polygon, polygon.settle(near));
                    let is_better = best.map_or(rise(&place) <= reach, |best| {
                        match scale.is_level(best.vertex.y, place.vertex.y) {
                            true => gap(&place) < gap(&best),
                            false => rise(&place) < rise(&best),
                        }
                    });
                    best = if is_better { Some(place) } else { best };
                }
            });
            if let Some(moved) = best.filter(|_| best != held) {
                places.truncate(first);
                best = self.holders(moved.vertex, reach, accept, places);
            }
        }
        let best = best.filter(|best| {
            scale.is_level(best.vertex.y, point.y) || !self.has_nearer_floor(point, best)
        });
        let mut index = 0..;
        places.retain(|place| {
            index.next() < Some(first)
                || best.is_some_and(|best| scale.is_level(place.vertex.y, best.vertex.y))
        });
        best.is_some()
    }

    /// Cutting moves an edge by its rounding. Adds the polygons that this may have parted from the last place.
    #[inline]
    pub fn add_parted(&self, accept: &dyn Fn(Polygon) -> bool, places: &mut Vec<Place>) {
        let Some(&Place { vertex, .. }) = places.last().filter(|_| !self.obstacles.is_empty())
        else {
            return;
        };
        let scale = self.base.scale;
        let most = scale.slack.min(32.0 * scale.grain);
        self.near(&Bounds::at(vertex).grown(most, scale.slack), |polygon| {
            let near = polygon.closest(vertex.at);
            if !polygon.holds(vertex.at) && distance(near, vertex.at) <= most && accept(polygon) {
                let is_there = |place: &Place| {
                    distance(place.vertex.at, vertex.at) <= most
                        && scale.is_level(place.vertex.y, vertex.y)
                };
                places.extend(Some(self.place(polygon, polygon.settle(near))).filter(is_there));
            }
        });
    }

    /// Whether a point belongs to another floor than a place's, though that may be cut or blocked there.
    fn has_nearer_floor(&self, point: Vertex, place: &Place) -> bool {
        self.base.floor(point).is_some_and(|(face, y)| {
            face != place.face
                && !self.base.scale.is_level(y, place.vertex.y)
                && (y - point.y).abs() < (place.vertex.y - point.y).abs()
        })
    }

    /// Adds the places at which polygons hold a point exactly, seen from above, and gives the nearest in height.
    #[inline]
    fn holders(
        &self,
        point: Vertex,
        reach: f64,
        accept: &dyn Fn(Polygon) -> bool,
        places: &mut Vec<Place>,
    ) -> Option<Place> {
        let (first, rise) = (places.len(), |place: &Place| (place.vertex.y - point.y).abs());
        self.near(&Bounds::at(point).grown(self.base.scale.grain, reach), |polygon| {
            if polygon.holds(point.at) && accept(polygon) {
                places.extend(
                    Some(self.place(polygon, point.at)).filter(|place| rise(place) <= reach),
                );
            }
        });
        least(places[first..].iter().copied(), rise)
    }

    /// The closest point, among the polygons that `accept` takes.
    pub fn closest(&self, to: Vertex, accept: &dyn Fn(Polygon) -> bool) -> Option<Place> {
        let (mut best, mut gap) = (None, f64::INFINITY);
        self.base.tree.around(to, |face| {
            self.polygons_of(face, &Bounds::at(to).grown(gap, gap), |polygon| {
                let near = accept(polygon).then(|| self.closest_in(polygon, to));
                if let Some(near) = near.filter(|near| near.distance(to) < gap) {
                    let place = self.place(polygon, polygon.settle(near.at));
                    if place.vertex.distance(to) < gap {
                        (best, gap) = (Some(place), place.vertex.distance(to));
                    }
                }
            });
            gap
        });
        best
    }

    pub fn closest_in(&self, polygon: Polygon, to: Vertex) -> Vertex {
        if self.base.is_flat {
            Vertex { at: polygon.closest(to.at), y: 0.0 }
        } else {
            polygon.closest_in_3d(to)
        }
    }

    /// Refuses a point that is not finite, or is further than a margin from the mesh's bounding box.
    #[inline]
    pub fn check_bounds(&self, role: &str, point: Vertex, margin: f64) -> Result<(), Error> {
        let bounds = self.base.tree.bounds();
        let margin = margin + self.base.scale.slack;
        if is_sound(point)
            && bounds.grown(margin, margin + self.base.reach).meets(&Bounds::at(point))
        {
            return Ok(());
        }
        let [low, high] = bounds.corners().map(|corner| corner.spelled(self.base.is_flat));
        let point = point.spelled(self.base.is_flat && point.y == 0.0);
        let message =
            format!("the {role} {point} is outside the mesh; use a point from {low} to {high}");
        Err(Error::new(ErrorKind::OutOfBounds, message))
    }

    /// The places of a point that must be on the mesh.
    pub fn places(&self, role: &str, point: Vertex) -> Result<Vec<Place>, Error> {
        self.check_bounds(role, point, 0.0)?;
        let mut places = Vec::new();
        if self.locate(point, &|_| true, &mut places) {
            Ok(places)
        } else {
            Err(self.off_the_mesh(role, point))
        }
    }

    pub fn off_the_mesh(&self, role: &str, point: Vertex) -> Error {
        let spell = |vertex: Vertex| vertex.spelled(self.base.is_flat);
        let fix = self.closest(point, &|_| true).map_or("remove an obstacle".to_owned(), |near| {
            format!("the closest point on it is {}", spell(near.vertex))
        });
        Error::bad_input(format!("the {role} {} is not on the mesh; {fix}", spell(point)))
    }
}
