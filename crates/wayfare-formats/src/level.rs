//! What a navmesh can be made from.

use crate::error::Error;
use crate::geometry::Geometry;
use crate::map::Map;
use crate::outline::FloorPlan;

/// The contents of a file, before a model is taken for a navmesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Level {
    /// An OBJ or glTF model.
    Geometry(Geometry),
    /// An outline with obstacles.
    Plan(FloorPlan),
    /// Anything that can be searched as it is.
    Map(Map),
}

impl Level {
    pub(crate) fn into_map(self, reach: Option<f64>) -> Result<Map, Error> {
        match self {
            Self::Geometry(mut geometry) => {
                geometry.reach = reach;
                Ok(Map::Mesh(geometry.to_navmesh()?.into()))
            }
            Self::Plan(_) => Err(Error::bad_input(
                "this is an outline and not a navmesh; make one from it with \
                 `wayfare bake LEVEL -o OUT.wayfare --radius R`",
            )),
            Self::Map(map) => Ok(map),
        }
    }
}
