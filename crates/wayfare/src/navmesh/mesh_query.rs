//! Spatial queries for one unit, in reusable memory.

use std::sync::Arc;

use super::erode::{Eroded, Ground, Surroundings};
use super::geometry::{Vertex, Xz, side};
use super::map::NavMesh;
use super::mesh::{
    MeshLocation, MeshState, NONE, Polygon, RayEnd, Raycaster, View, check_distance,
};
use super::query::area_costs::AreaCosts;
use super::query::reachability::{Reachability, components_for};
use super::spatial::{Location, Ray};
use crate::error::Error;
use crate::query::{Profile, Query};
use crate::util::monitor::Monitor;

/// Asks a [`NavMesh`] the questions that need no path: where a point is, what a ray hits, where a step
/// ends. The areas that are blocked for its unit count as walls, and a unit with a radius keeps that far
/// from them. Keep one and reuse it: once warm, it allocates nothing.
///
/// ```
/// use wayfare::{MeshQuery, NavMesh, Query};
///
/// let mesh = NavMesh::builder()
///     .polygon([[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [0.0, 1.0]])
///     .area('w')
///     .polygon([[2.0, 0.0], [4.0, 0.0], [4.0, 1.0], [2.0, 1.0]])
///     .build()?;
/// let mut walker = MeshQuery::new();
/// walker.set_unit(&Query::new([0.0; 2], [0.0; 2]).cost('w', f64::INFINITY))?;
/// assert_eq!(walker.raycast(&mesh, [1.0, 0.5], [3.0, 0.5])?.end, [2.0, 0.5]);
/// # Ok::<(), wayfare::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct MeshQuery {
    profile: Profile,
    radius: f64,
    surroundings: Surroundings,
    area_costs: AreaCosts,
    locations: Vec<MeshLocation>,
    raycaster: Raycaster,
    reachability: Reachability,
}

impl std::fmt::Debug for MeshQuery {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MeshQuery")
            .field("costs", &self.profile.0)
            .field("radius", &self.radius)
            .finish_non_exhaustive()
    }
}

impl MeshQuery {
    /// For a unit that may go everywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the unit from a query: its [`radius`](Query::radius), and the areas and the classes of links that its
    /// [`cost`](Query::cost) blocks. The query's ends do not matter.
    pub fn set_unit<P>(&mut self, query: &Query<P>) -> Result<(), Error> {
        self.set_radius(query.options.radius)?;
        query.profile.check().map(|()| self.profile.0.clone_from(&query.profile.0))
    }

    /// Sets the unit's [`radius`](Query::radius) alone.
    pub fn set_radius(&mut self, radius: f64) -> Result<(), Error> {
        check_distance("radius", radius).map(|()| self.radius = radius)
    }

    /// Sets the unit's costs alone, from each class and its cost. It needs no query, so a caller
    /// that changes units often allocates nothing.
    pub fn set_costs(&mut self, costs: impl IntoIterator<Item = (char, f64)>) -> Result<(), Error> {
        self.profile.0.clear();
        costs.into_iter().for_each(|(class, cost)| self.profile.set(class, cost));
        self.profile.check().inspect_err(|_| self.profile.0.clear())
    }

    /// See [`NavMesh::locate`].
    pub fn locate<const D: usize>(
        &mut self,
        mesh: &NavMesh<D>,
        point: [f64; D],
    ) -> Option<Location<D>> {
        let (view, point) = (self.begin(&mesh.0).ok()?, mesh.vertex(point));
        let ground = Ground::new(&mesh.0, &view);
        let location = self.floor(ground, point)?;
        let location =
            ground.eroded.map_or(location, |_| MeshLocation { vertex: point, ..location });
        self.location(mesh, ground, location)
    }

    /// See [`NavMesh::closest`].
    pub fn closest<const D: usize>(
        &mut self,
        mesh: &NavMesh<D>,
        point: [f64; D],
    ) -> Option<Location<D>> {
        let view = self.begin(&mesh.0).ok()?;
        let ground = Ground::new(&mesh.0, &view);
        let point = Some(mesh.vertex(point)).filter(|&point| point.is_in_range())?;
        let closest = ground.mesh.closest(point, &|polygon| self.area_costs.allows(polygon.area()));
        self.location(mesh, ground, closest?)
    }

    /// See [`NavMesh::height`].
    pub fn height(&mut self, mesh: &NavMesh<3>, point: [f64; 3]) -> Option<f64> {
        self.locate(mesh, point).map(|location| location.point[mesh.up().axis()])
    }

    /// See [`NavMesh::raycast`].
    pub fn raycast<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        from: [f64; D],
        to: [f64; D],
    ) -> Result<Ray<D>, Error> {
        let (view, from, to) = (self.begin(&navmesh.0)?, navmesh.vertex(from), navmesh.vertex(to));
        let ground @ Ground { source, mesh, .. } = Ground::new(&navmesh.0, &view);
        let floor = self.floor(ground, to).map(|location| location.vertex);
        let aim = floor.map_or(to.at, |floor| floor.at);
        let is_end = |polygon: Polygon| {
            floor.is_some_and(|floor| {
                mesh.base.tolerances.is_same_floor(polygon.height(aim), floor.y)
            })
        };
        source.check_bounds("target", to, f64::INFINITY)?;
        let line = [self.start(ground, from)?, aim];
        let starts = self.locations.iter().map(|location| location.polygon);
        let hit = self.raycaster.cast(&mesh.edges, starts, line, is_end);
        let hit = hit.ok_or_else(|| source.off_the_mesh("start", from))?;
        let wall =
            (hit.wall != NONE).then(|| mesh.edges.ends(hit.wall).map(|end| navmesh.point(end)));
        let arrives = wall.is_none() && is_end(mesh.edges.polygon(hit.polygon));
        // A target that is just off a view is reached by a last short leg.
        let target = (arrives && view.is_some()).then(|| self.locate(navmesh, navmesh.point(to)));
        let end = target.flatten().map_or_else(|| self.ray_end(navmesh, ground, hit), Ok)?;
        Ok(Ray { arrives, end: end.point, polygon: end.polygon, wall })
    }

    /// See [`NavMesh::slide`].
    pub fn slide<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        from: [f64; D],
        to: [f64; D],
    ) -> Result<[f64; D], Error> {
        let (view, from, to) = (self.begin(&navmesh.0)?, navmesh.vertex(from), navmesh.vertex(to));
        self.slide_on(navmesh, Ground::new(&navmesh.0, &view), [from, to]).map(|end| end.point)
    }

    /// See [`NavMesh::slide_from`].
    pub fn slide_from<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        from: Location<D>,
        to: [f64; D],
    ) -> Result<Location<D>, Error> {
        let (mesh, polygon) = (&*navmesh.0, navmesh.polygon(from.polygon)?);
        let (from, to) = (navmesh.vertex(from.point), navmesh.vertex(to));
        let view = self.begin(mesh)?;
        let ground = Ground::new(mesh, &view);
        if view.is_some() {
            // The unit touches no wall, so its point alone says where it is.
            return self.slide_on(navmesh, ground, [from, to]);
        }
        mesh.check_bounds("start", from, 0.0)?;
        mesh.check_bounds("target", to, f64::INFINITY)?;
        if !self.area_costs.allows(polygon.area()) {
            return Err(start_is_blocked(mesh, from, polygon.area()));
        }
        let slide = || self.raycaster.slide(&mesh.edges, [polygon.id], [from.at, to.at]);
        let end = polygon.contains(from.at).then(slide).flatten().ok_or_else(|| {
            Error::bad_input("the start is not in its polygon; locate the point again")
        })?;
        self.ray_end(navmesh, ground, end)
    }

    /// See [`NavMesh::random_point`].
    pub fn random_point<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        from: [f64; D],
        mut random: impl FnMut() -> f64,
    ) -> Result<[f64; D], Error> {
        let (view, [pick, u, v]) = (self.begin(&navmesh.0)?, [(); 3].map(|()| random()));
        let ground @ Ground { mesh, .. } = Ground::new(&navmesh.0, &view);
        self.start(ground, navmesh.vertex(from))?;
        self.reachability.begin(mesh, &self.area_costs, &self.locations);
        self.reachability.complete(mesh, &self.area_costs);
        let (components, _) = components_for(mesh, &self.area_costs);
        let reached = self.reachability.reached.iter();
        let surfaces = reached.map(|&label| (label, components.surface(&mesh.edges, label)));
        let total: f64 = surfaces.clone().map(|(_, surface)| surface).sum();
        let point = share_at(surfaces, pick * total).and_then(|(label, amount)| {
            let (polygon, amount) = components.pick(&mesh.edges, label, amount)?;
            let polygon = mesh.edges.polygon(polygon);
            let triangles =
                polygon.triangles().map(|[a, b, c]| ([a, b, c], 0.5 * side(a.at, b.at, c.at)));
            let ([a, b, c], _) = share_at(triangles, amount)?;
            Some(mesh.location_near(polygon, a.lerp(b.lerp(c, u), v.sqrt()).at))
        });
        Ok(navmesh.point(point.unwrap_or(self.locations[0]).vertex))
    }

    /// Returns the unit's view, if it has one.
    #[inline]
    fn begin(&mut self, source: &MeshState) -> Result<Option<Arc<View>>, Error> {
        let view = source.view(self.radius, &self.profile, Monitor::new())?;
        self.area_costs.set(source, &self.profile);
        self.raycaster.blocked_areas = self.area_costs.blocked_areas(source);
        Ok(view)
    }

    /// Leaves all locations of a point in `locations`, and returns the first.
    fn floor(&mut self, ground: Ground, point: Vertex) -> Option<MeshLocation> {
        self.locations.clear();
        let allows = &|polygon: Polygon| self.area_costs.allows(polygon.area());
        if point.is_in_range() {
            ground.locate(point, 0.0, allows, &mut self.surroundings, &mut self.locations);
        }
        self.locations.first().copied()
    }

    /// Like `floor`, with an error that says why the unit cannot stand there.
    fn start(
        &mut self,
        ground @ Ground { source, .. }: Ground,
        point: Vertex,
    ) -> Result<Xz, Error> {
        source.check_bounds("start", point, 0.0)?;
        self.floor(ground, point).map(|location| location.vertex.at).ok_or_else(|| {
            match source.floor(point).map(|location| source.edges[location.polygon].area) {
                Some(area) if self.area_costs.allows(area) => Error::bad_input(format!(
                    "the start {} is too near a wall for the radius {}; start from the closest point that is not",
                    source.base.settings.display(point),
                    self.radius
                )),
                Some(area) => start_is_blocked(source, point, area),
                None => source.off_the_mesh("start", point),
            }
        })
    }

    fn slide_on<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        ground: Ground,
        [from, to]: [Vertex; 2],
    ) -> Result<Location<D>, Error> {
        ground.source.check_bounds("target", to, f64::INFINITY)?;
        let line = [self.start(ground, from)?, to.at];
        let starts = self.locations.iter().map(|location| location.polygon);
        let end = self.raycaster.slide(&ground.mesh.edges, starts, line);
        self.ray_end(navmesh, ground, end.ok_or_else(|| ground.source.off_the_mesh("start", from))?)
    }

    fn ray_end<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        ground: Ground,
        end: RayEnd,
    ) -> Result<Location<D>, Error> {
        let end = ground.mesh.location_near(ground.mesh.edges.polygon(end.polygon), end.at);
        self.location(navmesh, ground, end)
            .ok_or_else(|| ground.source.off_the_mesh("end", end.vertex))
    }

    /// The caller knows only the polygons of the source.
    fn location<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        ground: Ground,
        at: MeshLocation,
    ) -> Option<Location<D>> {
        let on_source = |eroded: Eroded| eroded.on_source(at.vertex, &mut self.surroundings);
        ground.eroded.map_or(Some(at), on_source).map(|at| navmesh.location(at))
    }
}

/// Lays items of these sizes end to end. Returns the one at `amount`, and how far into it that is.
fn share_at<T>(items: impl Iterator<Item = (T, f64)>, mut amount: f64) -> Option<(T, f64)> {
    let mut found = None;
    for (item, size) in items {
        found = Some((item, amount));
        amount -= size;
        if amount < 0.0 {
            break;
        }
    }
    found
}

fn start_is_blocked(mesh: &MeshState, start: Vertex, area: u8) -> Error {
    Error::bad_input(format!(
        "the start {} is in the area {:?}, which is blocked for this unit; start from the closest point that is not",
        mesh.base.settings.display(start),
        char::from(area)
    ))
}
