//! Spatial queries for one unit, in reusable memory.

use super::geometry::{Vertex, Xz, side};
use super::map::{NavMesh, PolygonId};
use super::mesh::{MeshLocation, MeshState, NONE, Polygon, RayEnd, Raycaster};
use super::query::area_costs::AreaCosts;
use super::query::reachability::{Reachability, components_for};
use super::spatial::{Location, Ray};
use crate::error::Error;
use crate::query::{Profile, Query};

/// Asks a [`NavMesh`] the questions that need no path: where a point is, what a ray hits, where a step
/// ends. The areas that are blocked for its unit count as walls. Keep one and reuse it: once warm, it
/// allocates nothing.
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
    area_costs: AreaCosts,
    locations: Vec<MeshLocation>,
    raycaster: Raycaster,
    reachability: Reachability,
}

impl std::fmt::Debug for MeshQuery {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("MeshQuery").field("costs", &self.profile.0).finish_non_exhaustive()
    }
}

impl MeshQuery {
    /// For a unit that may go everywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the unit from a query: the areas and the classes of links that its
    /// [`cost`](Query::cost) blocks. The query's ends do not matter.
    pub fn set_unit<P>(&mut self, query: &Query<P>) -> Result<(), Error> {
        query.profile.check().map(|()| self.profile.0.clone_from(&query.profile.0))
    }

    /// Like [`set_unit`](Self::set_unit), from each class and its cost. It needs no query, so a caller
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
        self.begin(&mesh.0);
        self.floor(&mesh.0, mesh.vertex(point)).map(|location| mesh.location(location))
    }

    /// See [`NavMesh::closest`].
    pub fn closest<const D: usize>(
        &mut self,
        mesh: &NavMesh<D>,
        point: [f64; D],
    ) -> Option<Location<D>> {
        self.begin(&mesh.0);
        let point = Some(mesh.vertex(point)).filter(|&point| point.is_in_range())?;
        let closest = mesh.0.closest(point, &|polygon| self.area_costs.allows(polygon.area()));
        closest.map(|location| mesh.location(location))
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
        let (mesh, from, to) = (&*navmesh.0, navmesh.vertex(from), navmesh.vertex(to));
        self.begin(mesh);
        let floor = self.floor(mesh, to).map(|location| location.vertex);
        let aim = floor.map_or(to.at, |floor| floor.at);
        let is_end = |polygon: Polygon| {
            floor.is_some_and(|floor| {
                mesh.base.tolerances.is_same_floor(polygon.height(aim), floor.y)
            })
        };
        mesh.check_bounds("target", to, f64::INFINITY)?;
        let line = [self.start(mesh, from)?, aim];
        let starts = self.locations.iter().map(|location| location.polygon);
        let hit = self.raycaster.cast(&mesh.edges, starts, line, is_end);
        let hit = hit.ok_or_else(|| mesh.off_the_mesh("start", from))?;
        let wall =
            (hit.wall != NONE).then(|| mesh.edges.ends(hit.wall).map(|end| navmesh.point(end)));
        let polygon = mesh.edges.polygon(hit.polygon);
        Ok(Ray {
            arrives: wall.is_none() && is_end(polygon),
            end: navmesh.ray_end(hit).point,
            polygon: PolygonId::new(polygon),
            wall,
        })
    }

    /// See [`NavMesh::slide`].
    pub fn slide<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        from: [f64; D],
        to: [f64; D],
    ) -> Result<[f64; D], Error> {
        let (mesh, from, to) = (&*navmesh.0, navmesh.vertex(from), navmesh.vertex(to));
        self.begin(mesh);
        mesh.check_bounds("target", to, f64::INFINITY)?;
        let line = [self.start(mesh, from)?, to.at];
        let starts = self.locations.iter().map(|location| location.polygon);
        let end = self.raycaster.slide(&mesh.edges, starts, line);
        Ok(navmesh.ray_end(end.ok_or_else(|| mesh.off_the_mesh("start", from))?).point)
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
        self.begin(mesh);
        mesh.check_bounds("start", from, 0.0)?;
        mesh.check_bounds("target", to, f64::INFINITY)?;
        if !self.area_costs.allows(polygon.area()) {
            return Err(start_is_blocked(mesh, from, polygon.area()));
        }
        let slide = || self.raycaster.slide(&mesh.edges, [polygon.id], [from.at, to.at]);
        let end = polygon.contains(from.at).then(slide).flatten().ok_or_else(|| {
            Error::bad_input("the start is not in its polygon; locate the point again")
        })?;
        Ok(navmesh.ray_end(end))
    }

    /// See [`NavMesh::random_point`].
    pub fn random_point<const D: usize>(
        &mut self,
        navmesh: &NavMesh<D>,
        from: [f64; D],
        mut random: impl FnMut() -> f64,
    ) -> Result<[f64; D], Error> {
        let (mesh, [pick, u, v]) = (&*navmesh.0, [(); 3].map(|()| random()));
        self.begin(mesh);
        self.start(mesh, navmesh.vertex(from))?;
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

    fn begin(&mut self, mesh: &MeshState) {
        self.area_costs.set(mesh, &self.profile);
        self.raycaster.blocked_areas = self.area_costs.blocked_areas(mesh);
    }

    /// Leaves all locations of a point in `locations`, and returns the first.
    fn floor(&mut self, mesh: &MeshState, point: Vertex) -> Option<MeshLocation> {
        self.locations.clear();
        let allows = &|polygon: Polygon| self.area_costs.allows(polygon.area());
        (point.is_in_range() && mesh.locate(point, allows, &mut self.locations))
            .then(|| self.locations[0])
    }

    /// Like `floor`, with an error that says why the unit cannot stand there.
    fn start(&mut self, mesh: &MeshState, point: Vertex) -> Result<Xz, Error> {
        mesh.check_bounds("start", point, 0.0)?;
        self.floor(mesh, point).map(|location| location.vertex.at).ok_or_else(|| {
            match mesh.floor(point) {
                Some(location) => start_is_blocked(mesh, point, mesh.edges[location.polygon].area),
                None => mesh.off_the_mesh("start", point),
            }
        })
    }
}

impl<const D: usize> NavMesh<D> {
    fn ray_end(&self, end: RayEnd) -> Location<D> {
        self.location(self.0.location_near(self.0.edges.polygon(end.polygon), end.at))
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
