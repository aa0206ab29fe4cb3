//! Questions about the surface of a mesh that need no search.

use super::builder::is_sound;
use super::edges::NONE;
use super::flood::Flood;
use super::map::{NavMesh, PolygonId};
use super::plane::{Vertex, side};
use super::polygon::Polygon;
use super::surface::{Place, Surface};
use super::walk::{Stand, Walker};
use crate::error::Error;

/// A point on a [`NavMesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location<const D: usize = 2> {
    /// A polygon that holds it.
    pub polygon: PolygonId,
    /// The point, at the height of the surface.
    pub point: [f64; D],
}

/// How far a straight line gets over a [`NavMesh`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray<const D: usize = 2> {
    /// Whether it gets to its target: it meets no wall, and ends on the target's floor.
    pub arrives: bool,
    /// Where it ends, on the surface.
    pub end: [f64; D],
    /// The two ends of the wall that stopped it.
    pub wall: Option<[[f64; D]; 2]>,
}

impl<const D: usize> NavMesh<D> {
    /// Where a point is on the mesh: in 3D, on the floor nearest above or below it, within the mesh's
    /// [`reach`](crate::MeshBuilder::reach).
    pub fn locate(&self, point: [f64; D]) -> Option<Location<D>> {
        self.0.floor(Vertex::new(point)).map(|place| self.location(place))
    }

    /// The closest point on the mesh. `None` if the point is not finite, or obstacles cover everything.
    pub fn closest(&self, point: [f64; D]) -> Option<Location<D>> {
        let point = Some(Vertex::new(point)).filter(|&point| is_sound(point))?;
        self.0.closest(point, &|_| true).map(|place| self.location(place))
    }

    /// Follows the surface in a straight line, seen from above, from a point on the mesh toward any other.
    pub fn raycast(&self, from: [f64; D], to: [f64; D]) -> Result<Ray<D>, Error> {
        let (surface, to) = (&*self.0, Vertex::new(to));
        let floor = surface.floor(to).map(|place| place.vertex);
        let aim = floor.map_or(to.at, |floor| floor.at);
        let is_end = |polygon: Polygon| {
            floor.is_some_and(|floor| surface.base.scale.is_level(polygon.height(aim), floor.y))
        };
        let (stand, end) = surface.walk(Vertex::new(from), to, |starts, from| {
            Walker::default().cast(&surface.edges, starts, [from, aim], is_end)
        })?;
        let wall = (stand.wall != NONE).then(|| {
            [stand.wall, surface.edges.next(stand.wall)]
                .map(|edge| surface.edges.vertex(edge).point())
        });
        Ok(Ray {
            arrives: wall.is_none() && is_end(surface.edges.polygon(stand.polygon)),
            end: end.point(),
            wall,
        })
    }

    /// Moves over the surface from a point on the mesh toward any other, sliding along the walls in
    /// the way, and gives the point reached.
    pub fn slide(&self, from: [f64; D], to: [f64; D]) -> Result<[f64; D], Error> {
        let (surface, to) = (&*self.0, Vertex::new(to));
        let slide = |starts, from| Walker::default().slide(&surface.edges, starts, [from, to.at]);
        Ok(surface.walk(Vertex::new(from), to, slide)?.1.point())
    }

    /// A point that can be reached from another, by walks and links, every such point being as likely.
    /// `random` gives numbers from 0 to 1. It takes time in proportion to the polygons within reach.
    pub fn random_point(
        &self,
        from: [f64; D],
        mut random: impl FnMut() -> f64,
    ) -> Result<[f64; D], Error> {
        self.0.random_point(Vertex::new(from), [(); 3].map(|()| random())).map(Vertex::point)
    }

    fn location(&self, place: Place) -> Location<D> {
        Location {
            polygon: PolygonId::new(self.0.edges.polygon(place.polygon)),
            point: place.vertex.point(),
        }
    }
}

impl NavMesh<3> {
    /// The height of the floor that a point is on: see [`locate`](Self::locate).
    pub fn height(&self, point: [f64; 3]) -> Option<f64> {
        self.locate(point).map(|location| location.point[1])
    }
}

impl Surface {
    pub fn floor(&self, point: Vertex) -> Option<Place> {
        let mut places = Vec::new();
        (is_sound(point) && self.locate(point, &|_| true, &mut places)).then(|| places[0])
    }

    /// Checks the ends of a walk, and puts the place where it stops exactly on the mesh.
    fn walk(
        &self,
        from: Vertex,
        to: Vertex,
        walk: impl FnOnce(Vec<u32>, [f64; 2]) -> Option<Stand>,
    ) -> Result<(Stand, Vertex), Error> {
        self.check_bounds("target", to, f64::INFINITY)?;
        let places = self.places("start", from)?;
        let stand = walk(places.iter().map(|place| place.polygon).collect(), places[0].vertex.at);
        let stand = stand.ok_or_else(|| self.off_the_mesh("start", from))?;
        let polygon = self.edges.polygon(stand.polygon);
        Ok((stand, self.lift(polygon, polygon.settle(stand.at))))
    }

    fn random_point(&self, from: Vertex, [pick, u, v]: [f64; 3]) -> Result<Vertex, Error> {
        let (starts, mut flood) = (self.places("start", from)?, Flood::default());
        flood.spread(self, &starts, &|_| true, |_| false);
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
            self.lift(polygon, polygon.settle(a.toward(b.toward(c, u), v.sqrt()).at))
        }))
    }
}
