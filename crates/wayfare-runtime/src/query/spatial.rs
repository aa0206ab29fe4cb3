//! The questions that a navmesh answers with no search for a path.

use wayfare::{MeshQuery, NavMesh, Ray};
use wayfare_formats::Map;

use crate::{Error, Options, Point};

/// A navmesh as one unit sees it: the areas that its `cost` blocks are walls, and it keeps its `radius`
/// from walls. Points that come back
/// are in the engine's terms. Once its memory is warm, it allocates nothing.
pub struct Spatial<'a> {
    query: &'a mut MeshQuery,
    mesh: &'a NavMesh<3>,
}

impl<'a> Spatial<'a> {
    pub fn new(query: &'a mut MeshQuery, map: &'a Map, options: &Options) -> Result<Self, Error> {
        let Map::Mesh(kind) = map else {
            return Err(Error::bad_input(
                "this question needs a navmesh; make one from a level or a grid with `wayfare bake`",
            ));
        };
        query.set_costs(options.letter_costs(map)?)?;
        query.set_radius(options.radius())?;
        options.warn_of_absent_classes(map);
        Ok(Self { query, mesh: &kind.mesh })
    }

    pub fn raycast(self, from: &Point, to: &Point) -> Result<Ray<3>, Error> {
        Ok(self.query.raycast(self.mesh, from.on(self.mesh)?, to.on(self.mesh)?)?)
    }

    pub fn slide(self, from: &Point, to: &Point) -> Result<[f64; 3], Error> {
        Ok(self.query.slide(self.mesh, from.on(self.mesh)?, to.on(self.mesh)?)?)
    }

    /// `None` if the unit can stand nowhere.
    pub fn closest(self, at: &Point) -> Result<Option<[f64; 3]>, Error> {
        Ok(self.query.closest(self.mesh, at.on(self.mesh)?).map(|location| location.point))
    }

    /// `None` if the unit has no floor there.
    pub fn height(self, at: &Point) -> Result<Option<f64>, Error> {
        Ok(self.query.height(self.mesh, at.on(self.mesh)?))
    }

    /// The same seed gives the same point, on every platform.
    pub fn random_point(self, from: &Point, seed: u64) -> Result<[f64; 3], Error> {
        // The first numbers from seeds that are close together are alike, so one is drawn as the seed.
        let mut random = fastrand::Rng::with_seed(seed).fork();
        Ok(self.query.random_point(self.mesh, from.on(self.mesh)?, || random.f64())?)
    }
}
