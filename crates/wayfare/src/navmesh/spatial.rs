//! Spatial queries that need no path search: point location, raycasts and moving along the surface.
//!
//! They are for a unit that may go everywhere. [`MeshQuery`] does the work, and takes any unit.

use super::map::{NavMesh, PolygonId};
use super::mesh::{MeshLocation, NONE};
use super::mesh_query::MeshQuery;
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
/// Left and right are those of a plot of x against the other level axis.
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
        MeshQuery::new().locate(self, point)
    }

    /// The closest point on the mesh. `None` if the point is not finite, or obstacles cover everything.
    pub fn closest(&self, point: [f64; D]) -> Option<Location<D>> {
        MeshQuery::new().closest(self, point)
    }

    /// The point of one polygon that is closest to a point.
    pub fn closest_in(&self, polygon: PolygonId, point: [f64; D]) -> Result<Location<D>, Error> {
        let (mesh, polygon, point) = (&*self.0, self.polygon(polygon)?, self.vertex(point));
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
            left: self.point(edges.vertex(edges.next(edge))),
            right: self.point(edges.vertex(edge)),
        }))
    }

    /// Follows the surface in a straight line, seen from above, from a point on the mesh toward any other.
    pub fn raycast(&self, from: [f64; D], to: [f64; D]) -> Result<Ray<D>, Error> {
        MeshQuery::new().raycast(self, from, to)
    }

    /// Moves over the surface from a point on the mesh toward any other, sliding along the walls in
    /// the way, and gives the point reached.
    pub fn slide(&self, from: [f64; D], to: [f64; D]) -> Result<[f64; D], Error> {
        MeshQuery::new().slide(self, from, to)
    }

    /// Like [`slide`](Self::slide), for a unit that keeps its [`Location`] from one step to the next.
    /// It starts in that polygon, so the unit cannot change floors or cross a thin wall that it touches.
    pub fn slide_from(&self, from: Location<D>, to: [f64; D]) -> Result<Location<D>, Error> {
        MeshQuery::new().slide_from(self, from, to)
    }

    /// A uniformly random point that can be reached from `from`, by walking or by links. `random`
    /// gives numbers from 0 to 1.
    pub fn random_point(
        &self,
        from: [f64; D],
        random: impl FnMut() -> f64,
    ) -> Result<[f64; D], Error> {
        MeshQuery::new().random_point(self, from, random)
    }

    pub(super) fn location(&self, location: MeshLocation) -> Location<D> {
        Location {
            polygon: PolygonId::new(self.0.edges.polygon(location.polygon)),
            point: self.point(location.vertex),
        }
    }
}

impl NavMesh<3> {
    /// The height of the floor that a point is on: see [`locate`](Self::locate).
    pub fn height(&self, point: [f64; 3]) -> Option<f64> {
        MeshQuery::new().height(self, point)
    }
}
