//! Spatial queries that need no path search: point location, raycasts and moving along the surface.

use super::geometry::{Vertex, side};
use super::map::{NavMesh, PolygonId};
use super::mesh::{FloodFill, MeshLocation, MeshState, NONE, Polygon, RayEnd, Raycaster};
use crate::error::Error;

/// A point on a [`NavMesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location<const D: usize = 2> {
    /// A polygon that contains it.
    pub polygon: PolygonId,
    /// The point, at the height of the surface.
    pub point: [f64; D],
}

/// An edge that two polygons of a [`NavMesh`] share, as seen when leaving one of them.
///
/// Left and right are those of a plot of the first coordinate against the last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Portal<const D: usize = 2> {
    /// The polygon that it leads into.
    pub to: PolygonId,
    /// Its left end.
    pub left: [f64; D],
    /// Its right end.
    pub right: [f64; D],
}

/// The result of a [`raycast`](NavMesh::raycast).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray<const D: usize = 2> {
    /// Whether it reaches its target: it hits no wall, and ends on the target's floor.
    pub arrives: bool,
    /// Where it ends, on the surface.
    pub end: [f64; D],
    /// The polygon that it ends in.
    pub polygon: PolygonId,
    /// The two ends of the wall that stopped it.
    pub wall: Option<[[f64; D]; 2]>,
}

impl<const D: usize> NavMesh<D> {
    /// Where a point is on the mesh: in 3D, on the floor nearest above or below it, within the mesh's
    /// [`reach`](crate::MeshBuilder::reach).
    pub fn locate(&self, point: [f64; D]) -> Option<Location<D>> {
        self.0.floor(Vertex::new(point)).map(|location| self.location(location))
    }

    /// The closest point on the mesh. `None` if the point is not finite, or obstacles cover everything.
    pub fn closest(&self, point: [f64; D]) -> Option<Location<D>> {
        let point = Some(Vertex::new(point)).filter(|&point| point.is_in_range())?;
        self.0.closest(point, &|_| true).map(|location| self.location(location))
    }

    /// The point of one polygon that is closest to a point.
    pub fn closest_in(&self, polygon: PolygonId, point: [f64; D]) -> Result<Location<D>, Error> {
        let (mesh, polygon, point) = (&*self.0, self.polygon(polygon)?, Vertex::new(point));
        mesh.check_bounds("point", point, f64::INFINITY)?;
        Ok(self.location(mesh.location_near(polygon, mesh.closest_in(polygon, point).at)))
    }

    /// The portals that lead out of a polygon, counter-clockwise. Its other edges are walls. Two
    /// polygons can share several portals, which then lie on one line.
    ///
    /// ```
    /// let mesh = wayfare::NavMesh::builder()
    ///     .polygon([[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [0.0, 1.0]])
    ///     .polygon([[2.0, 0.0], [4.0, 0.0], [4.0, 1.0], [2.0, 1.0]])
    ///     .build()?;
    /// let [west, east] = [1.0, 3.0].map(|x| mesh.locate([x, 0.5]).unwrap().polygon);
    /// let portal = mesh.portals(west)?.find(|portal| portal.to == east).unwrap();
    /// assert_eq!((portal.left, portal.right), ([2.0, 1.0], [2.0, 0.0]));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn portals(&self, polygon: PolygonId) -> Result<impl Iterator<Item = Portal<D>>, Error> {
        let edges = &self.0.edges;
        let portals = self.polygon(polygon)?.ids().filter(move |&edge| edges[edge].twin != NONE);
        Ok(portals.map(move |edge| Portal {
            to: PolygonId::new(edges.polygon(edges[edge].twin)),
            left: edges.vertex(edges.next(edge)).point(),
            right: edges.vertex(edge).point(),
        }))
    }

    /// Follows the surface in a straight line, seen from above, from a point on the mesh toward any other.
    pub fn raycast(&self, from: [f64; D], to: [f64; D]) -> Result<Ray<D>, Error> {
        let (mesh, to) = (&*self.0, Vertex::new(to));
        let floor = mesh.floor(to).map(|location| location.vertex);
        let aim = floor.map_or(to.at, |floor| floor.at);
        let is_end = |polygon: Polygon| {
            floor.is_some_and(|floor| {
                mesh.base.tolerances.is_same_floor(polygon.height(aim), floor.y)
            })
        };
        let (hit, end) = mesh.walk(Vertex::new(from), to, |starts, from| {
            Raycaster::default().cast(&mesh.edges, starts, [from, aim], is_end)
        })?;
        let wall = (hit.wall != NONE).then(|| {
            [hit.wall, mesh.edges.next(hit.wall)].map(|edge| mesh.edges.vertex(edge).point())
        });
        Ok(Ray {
            arrives: wall.is_none() && is_end(mesh.edges.polygon(hit.polygon)),
            end: end.point(),
            polygon: PolygonId::new(mesh.edges.polygon(hit.polygon)),
            wall,
        })
    }

    /// Moves over the surface from a point on the mesh toward any other, sliding along the walls in
    /// the way, and gives the point reached.
    pub fn slide(&self, from: [f64; D], to: [f64; D]) -> Result<[f64; D], Error> {
        let (mesh, to) = (&*self.0, Vertex::new(to));
        let slide = |starts, from| Raycaster::default().slide(&mesh.edges, starts, [from, to.at]);
        Ok(mesh.walk(Vertex::new(from), to, slide)?.1.point())
    }

    /// Like [`slide`](Self::slide), for a unit that keeps its [`Location`] from one step to the next.
    /// It starts in that polygon, so the unit cannot change floors or cross a thin wall that it touches.
    pub fn slide_from(&self, from: Location<D>, to: [f64; D]) -> Result<Location<D>, Error> {
        let (mesh, polygon) = (&*self.0, self.polygon(from.polygon)?);
        let (from, to) = (Vertex::new(from.point), Vertex::new(to));
        mesh.check_bounds("start", from, 0.0)?;
        mesh.check_bounds("target", to, f64::INFINITY)?;
        let slide = || Raycaster::default().slide(&mesh.edges, [polygon.id], [from.at, to.at]);
        let end = polygon.contains(from.at).then(slide).flatten().ok_or_else(|| {
            Error::bad_input("the start is not in its polygon; locate the point again")
        })?;
        Ok(self.location(mesh.location_near(mesh.edges.polygon(end.polygon), end.at)))
    }

    /// A uniformly random point that can be reached from `from`, by walking or by links. `random`
    /// gives numbers from 0 to 1. The time is proportional to the number of reachable polygons.
    pub fn random_point(
        &self,
        from: [f64; D],
        mut random: impl FnMut() -> f64,
    ) -> Result<[f64; D], Error> {
        self.0.random_point(Vertex::new(from), [(); 3].map(|()| random())).map(Vertex::point)
    }

    fn location(&self, location: MeshLocation) -> Location<D> {
        Location {
            polygon: PolygonId::new(self.0.edges.polygon(location.polygon)),
            point: location.vertex.point(),
        }
    }
}

impl NavMesh<3> {
    /// The height of the floor that a point is on: see [`locate`](Self::locate).
    pub fn height(&self, point: [f64; 3]) -> Option<f64> {
        self.locate(point).map(|location| location.point[1])
    }
}

impl MeshState {
    pub fn floor(&self, point: Vertex) -> Option<MeshLocation> {
        let mut locations = Vec::new();
        (point.is_in_range() && self.locate(point, &|_| true, &mut locations)).then(|| locations[0])
    }

    /// Checks both ends, runs `walk` from the start's polygons, and keeps its end on the mesh.
    fn walk(
        &self,
        from: Vertex,
        to: Vertex,
        walk: impl FnOnce(Vec<u32>, [f64; 2]) -> Option<RayEnd>,
    ) -> Result<(RayEnd, Vertex), Error> {
        self.check_bounds("target", to, f64::INFINITY)?;
        let locations = self.locations("start", from)?;
        let hit = walk(
            locations.iter().map(|location| location.polygon).collect(),
            locations[0].vertex.at,
        );
        let hit = hit.ok_or_else(|| self.off_the_mesh("start", from))?;
        let polygon = self.edges.polygon(hit.polygon);
        Ok((hit, self.location_near(polygon, hit.at).vertex))
    }

    fn random_point(&self, from: Vertex, [pick, u, v]: [f64; 3]) -> Result<Vertex, Error> {
        let (starts, mut flood) = (self.locations("start", from)?, FloodFill::default());
        flood.fill(self, &starts, &|_| true, |_| false);
        let polygons = flood.polygons.iter().map(|&id| self.edges.polygon(id));
        let triangles = polygons
            .flat_map(|polygon| polygon.triangles().map(move |triangle| (polygon, triangle)));
        let area = |[a, b, c]: [Vertex; 3]| side(a.at, b.at, c.at);
        let mut left = pick * triangles.clone().map(|(_, triangle)| area(triangle)).sum::<f64>();
        let before = triangles.take_while(|&(_, triangle)| {
            let is_reached = left >= 0.0;
            left -= area(triangle);
            is_reached
        });
        Ok(before.last().map_or(starts[0].vertex, |(polygon, [a, b, c])| {
            self.with_height(polygon, polygon.nudge_inside(a.lerp(b.lerp(c, u), v.sqrt()).at))
        }))
    }
}
