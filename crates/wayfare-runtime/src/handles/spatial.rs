//! The questions that a navmesh answers with no search for a path.
//!
//! The areas that the option `cost` blocks count as walls, and the unit keeps its `radius` from
//! walls. No other option matters. Each uses
//! scratch memory that its thread keeps, and allocates nothing once that is warm.

use super::{MapHandle, Searcher, Xyz};
use crate::query::spatial::Spatial;
use crate::{Error, MapPoint, Options, Point};

/// The result of a [`raycast`](MapHandle::raycast).
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Whether it reaches its target: it hits no wall, and ends on the target's floor.
    pub arrives: bool,
    /// Where it ends, on the surface.
    pub point: Xyz,
    /// The two ends of the wall that stopped it.
    pub wall: Option<[Xyz; 2]>,
}

impl MapHandle {
    /// Follows the surface in a straight line, seen from above, from a point on the mesh toward any other.
    pub fn raycast(&self, from: Xyz, to: Xyz, options: &Options) -> Result<Ray, Error> {
        self.ask(options, |spatial, plain| {
            let ray = spatial.raycast(&Point::plain(from), &Point::plain(to))?;
            let wall = ray.wall.map(|ends| ends.map(plain));
            Ok(Ray { arrives: ray.arrives, point: plain(ray.end), wall })
        })
    }

    /// Where a move from a point on the mesh ends, if it slides along the walls in its way.
    pub fn slide(&self, from: Xyz, to: Xyz, options: &Options) -> Result<Xyz, Error> {
        self.ask(options, |spatial, plain| {
            spatial.slide(&Point::plain(from), &Point::plain(to)).map(plain)
        })
    }

    /// The closest point on the mesh. `None` if the unit can stand nowhere.
    pub fn closest(&self, at: Xyz, options: &Options) -> Result<Option<Xyz>, Error> {
        self.ask(options, |spatial, plain| Ok(spatial.closest(&Point::plain(at))?.map(plain)))
    }

    /// The height of the floor that a point is on. `None` if it has no floor.
    pub fn height(&self, at: Xyz, options: &Options) -> Result<Option<f64>, Error> {
        self.ask(options, |spatial, _| spatial.height(&Point::plain(at)))
    }

    /// A uniformly random point that can be reached from `from`. The same seed gives the same point.
    pub fn random_point(&self, from: Xyz, seed: u64, options: &Options) -> Result<Xyz, Error> {
        self.ask(options, |spatial, plain| {
            spatial.random_point(&Point::plain(from), seed).map(plain)
        })
    }

    /// `question` is also given the function that turns the engine's points into the caller's.
    fn ask<T>(
        &self,
        options: &Options,
        question: impl FnOnce(Spatial, &dyn Fn([f64; 3]) -> Xyz) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let map = &*self.map()?;
        Searcher::with_own(|searcher| {
            question(searcher.0.spatial(map, options)?, &|at| MapPoint::Position(at).plain(map))
        })
    }
}
