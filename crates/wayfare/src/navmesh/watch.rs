//! Checking an old path on a mesh, and watching it.

use std::sync::Arc;

use super::NavMesh;
use super::erode::{Flood, Walls, distance_between};
use super::geometry::{Bounds, Segment, Vertex, distance};
use super::mesh::{MeshLocation, MeshState, Polygon};
use super::query::area_costs::AreaCosts;
use crate::error::Error;
use crate::query::{MapKind, Query};
use crate::util::bits::power_of_two_below;
use crate::watch::{Tile, WatchMap, WatchSupport};

/// A mesh is at most this many of a watcher's tiles across.
const TILES_ACROSS: f64 = 128.0;

impl<const D: usize> NavMesh<D> {
    /// The index of the first point of a path that this query's unit can no longer reach from the one before
    /// it, by a link or straight over the surface. `None` if the whole path is legal, though it may no longer be the
    /// cheapest. The unit keeps out of the areas that it blocks, and keeps its `radius` from them and from walls.
    pub fn first_break(&self, path: &[[f64; D]], query: &Query<[f64; D]>) -> Option<usize> {
        let checked = query.check().and_then(|()| query.check_support(MapKind::NavMesh));
        checked.and_then(|()| self.find_break(path, query)).unwrap_or(Some(0))
    }

    /// Lists the boxes of the polygons that differ from an older snapshot, and of the ends of the links that were lost.
    pub(super) fn list_changed_bounds(&self, old: &Self, mut changed: impl FnMut(Bounds)) {
        let [was, is] = [&*old.0, &*self.0];
        let versions @ [before, now] =
            [was, is].map(|mesh| Walls { edges: &mesh.edges, blocked_areas: 0 });
        for id in is.edges.pages_unshared_with(&was.edges).flatten() {
            let having = versions.iter().filter(|version| version.edges.is_polygon(id));
            if having.clone().count() < 2 || !before.has_same(now, id) {
                having
                    .for_each(|version| changed(Bounds::of(version.edges.polygon(id).vertices())));
            }
        }
        if !Arc::ptr_eq(&was.links, &is.links) {
            for link in was.links.list.iter().filter(|link| !is.links.keeps_open(link)) {
                link.ends.iter().flatten().for_each(|end| changed(Bounds::at(end.vertex)));
            }
        }
    }
}

/// Follows legs on the mesh itself, so that a unit with a radius needs no view. Paths run along walls and through
/// vertices, and edits move those by rounding errors. So a leg is a thin strip here, and not an exact ray.
struct Walker<'a> {
    mesh: &'a MeshState,
    walls: Walls<'a>,
    costs: AreaCosts,
    /// The unit's radius, less what the bake has taken off.
    clearance: f64,
    /// Half the width of the strip. It covers the rounding errors of cuts and of erosion.
    tolerance: f64,
    flood: Flood,
}

impl Walker<'_> {
    /// The locations of a point on ground that the unit may enter.
    fn locate(&self, point: Vertex) -> Vec<MeshLocation> {
        let (allows, mut locations) =
            (&|polygon: Polygon| self.walls.allows(polygon.area()), Vec::new());
        if point.is_in_range() && self.mesh.locate(point, allows, &mut locations) {
            self.mesh.add_locations_across_cuts(allows, &mut locations);
        }
        locations
    }

    /// Reaches the polygons that are within some distance of a line, from those at its start.
    fn spread(&mut self, from: &[MeshLocation], line: Segment, width: f64) {
        let polygons = from.iter().map(|location| location.polygon);
        self.flood.spread(self.walls, polygons, |portal| distance_between(portal, line) <= width);
    }

    /// Both lists of locations must have one or more.
    fn can_walk(&mut self, from: &[MeshLocation], to: &[MeshLocation]) -> bool {
        let (line, least) = ([from[0].vertex.at, to[0].vertex.at], self.clearance - self.tolerance);
        self.spread(from, line, self.tolerance);
        let arrives = to.iter().any(|end| self.flood.has_reached(end.polygon));
        if !arrives || least <= 0.0 {
            return arrives;
        }
        self.spread(from, line, least);
        self.flood.walls(self.walls).all(|wall| distance_between(wall, line) >= least)
    }

    fn has_link(&self, leg: [Vertex; 2]) -> bool {
        // For a unit with a radius, the ends of a link move away from the walls.
        let reach = 2.0 * self.clearance + self.tolerance;
        let is_near = |end: &[MeshLocation], point: Vertex| {
            end.iter().any(|end| {
                self.walls.allows(self.mesh.edges[end.polygon].area)
                    && distance(end.vertex.at, point.at) <= reach
                    && (end.vertex.y - point.y).abs() <= reach + self.mesh.base.settings.link_snap()
            })
        };
        self.mesh.links.open_arcs().any(|arc| {
            is_near(arc.entrances, leg[0])
                && is_near(arc.exits, leg[1])
                && self.costs.link_cost(arc.link.cost, arc.link.class).is_some()
        })
    }
}

/// The side of a watcher's tiles: a power of two, so that it seldom changes as the mesh grows.
fn tile_side(mesh: &MeshState) -> f64 {
    let bounds = mesh.base.bounds();
    let side = if bounds.is_empty() { 1.0 } else { 2.0 * bounds.size() / TILES_ACROSS };
    power_of_two_below(side.max(f64::MIN_POSITIVE))
}

fn tile_of(point: Vertex, side: f64) -> Tile {
    let [x, z] = point.at.map(|at| (at / side).floor() as i32);
    [0, z, x]
}

impl<const D: usize> WatchMap for NavMesh<D> {}

impl<const D: usize> WatchSupport<[f64; D]> for NavMesh<D> {
    fn find_break(
        &self,
        path: &[[f64; D]],
        query: &Query<[f64; D]>,
    ) -> Result<Option<usize>, Error> {
        let (mesh, mut costs) = (&*self.0, AreaCosts::default());
        costs.set(mesh, &query.profile);
        let mut walker = Walker {
            mesh,
            walls: Walls { edges: &mesh.edges, blocked_areas: costs.blocked_areas(mesh) },
            costs,
            clearance: (query.options.radius - mesh.base.settings.agent_radius).max(0.0),
            tolerance: 4.0 * mesh.base.tolerances.slack + 64.0 * mesh.base.tolerances.epsilon,
            flood: Flood::default(),
        };
        let mut before = Vec::new();
        Ok(path.iter().position(|&point| {
            let to = walker.locate(self.vertex(point));
            let from = std::mem::replace(&mut before, to.clone());
            let is_legal = !to.is_empty()
                && (!from.is_empty() && walker.can_walk(&from, &to)
                    || from
                        .first()
                        .is_none_or(|from| walker.has_link([from.vertex, to[0].vertex]))
                        && walker.can_walk(&to, &to));
            !is_legal
        }))
    }

    /// Every point of the leg is within half a side of one of its tiles.
    fn list_tiles(&self, leg: [[f64; D]; 2], _: &Query<[f64; D]>, each: impl FnMut(Tile)) {
        let ([from, to], side) = (leg.map(|end| self.vertex(end)), tile_side(&self.0));
        let pieces = (distance(from.at, to.at) / side).ceil().max(1.0);
        if pieces <= 2.0 * TILES_ACROSS {
            let points = (0..=pieces as u32).map(|piece| from.lerp(to, f64::from(piece) / pieces));
            points.map(|point| tile_of(point, side)).for_each(each);
        }
    }

    fn list_changes(
        &self,
        old: &Self,
        (_, radius): (u32, f64),
        mut each: impl FnMut([Tile; 2]),
    ) -> bool {
        let ([was, is], side) = ([&*old.0, &*self.0], tile_side(&self.0));
        let [before, now] =
            [was, is].map(|mesh| (tile_side(mesh), mesh.base.settings.agent_radius));
        if Arc::ptr_eq(&old.0, &self.0) || before != now {
            return before == now;
        }
        let margin = (2.0 * radius).min(TILES_ACROSS * side) + 0.51 * side;
        self.list_changed_bounds(old, |bounds| {
            each(bounds.expanded(margin, 0.0).corners().map(|corner| tile_of(corner, side)));
        });
        true
    }
}
