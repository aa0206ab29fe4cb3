//! What a navmesh can be made from.

use crate::error::Error;
use crate::geometry::Geometry;
use crate::map::Map;
use crate::options::{OpenOptions, invalid};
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

impl OpenOptions {
    /// Tells of the options that were given and are not among those that a file's format used.
    pub(crate) fn check_use(&self, used: &[&str], mut level: Level) -> Result<Level, Error> {
        const EDITORS: &str = "Tiled and LDtk maps";
        // To pass over these would give paths that are wrong, and look right.
        let vital = [
            ("world", self.world, "ROS maps"),
            ("inflate", self.inflate.is_some(), "ROS maps and images"),
        ];
        let others = [
            ("walls", !self.walls.is_empty(), EDITORS),
            ("floor", !self.floor.is_empty(), EDITORS),
            ("cost-from", self.cost_from.is_some(), "Tiled maps, edge lists and node-link JSON"),
            ("directed", self.directed.is_some(), "edge lists and node-link JSON"),
            ("shapes", self.shapes.is_some(), "Tiled maps"),
            ("level", self.level.is_some(), "LDtk projects"),
            ("threshold", self.threshold.is_some(), "images"),
        ];
        let unused = |&(name, is_given, formats): &(&str, bool, &str)| {
            (is_given && !used.contains(&name)).then(|| {
                format!("--{name} is for {formats}, and has no effect on this file; remove it")
            })
        };
        if let Some(message) = vital.iter().find_map(unused) {
            return Err(invalid(message));
        }
        if let Level::Map(map) = &mut level {
            map.warn(others.iter().filter_map(unused));
        }
        Ok(level)
    }
}
