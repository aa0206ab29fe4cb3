//! The contents of a file, which may need baking before they can be searched.

use std::collections::BTreeSet;

use wayfare::Grid;

use crate::error::Error;
use crate::map::Map;
use crate::meshes::geometry::Geometry;
use crate::meshes::outline::FloorPlan;
use crate::options::{OpenOptions, invalid};

/// The contents of a file. A model stays as triangles, so that it can be baked or used as a
/// navmesh.
#[derive(Clone, Debug)]
pub enum Level {
    /// An OBJ or glTF model.
    Geometry(Geometry),
    /// An outline with obstacles.
    Plan(FloorPlan),
    /// The numbered rectangles of a `.patch` file, which a dynamic scenario lays on an empty grid.
    Patches(Vec<Grid>),
    /// Anything that can be searched as it is.
    Map(Map),
}

impl Level {
    /// Converts it to a map. If it needs baking first, the error says so.
    pub fn into_map(self, options: &OpenOptions) -> Result<Map, Error> {
        match self {
            Self::Geometry(mut geometry) => {
                (geometry.reach, geometry.up) = (options.reach, options.up);
                Ok(Map::Mesh(geometry.to_map()?))
            }
            Self::Plan(_) => Err(Error::bad_input(
                "this is an outline and not a navmesh; make one from it with \
                 `wayfare bake LEVEL -o OUT.wayfare --radius R`",
            )),
            Self::Patches(_) => Err(Error::bad_input(
                "a .patch file is not a whole map; run it in a batch with its dynamic scenario",
            )),
            Self::Map(map) => Ok(map),
        }
    }
}

impl OpenOptions {
    /// Reports each option that was given but is not in `used`, the options of the file's format. A grid of
    /// any format takes the options of a costmap once it is given a resolution.
    pub(crate) fn check_use(&self, used: &[&str], mut level: Level) -> Result<Level, Error> {
        const EDITORS: &str = "Tiled and LDtk maps";
        const MODELS: &str = "OBJ and glTF models";
        const MEASURED: &str = "ROS maps, images and grids with a --resolution";
        let is_model = matches!(level, Level::Geometry(_));
        // Ignoring these would give wrong paths that look right, so they are errors and not
        // warnings.
        let mut errors = Vec::new();
        match &mut level {
            // A reader that takes `inflate` has applied every option of a costmap.
            _ if used.contains(&"inflate") => {}
            Level::Map(Map::Grid(map)) if self.costmap.has_pose() => map.apply(&self.costmap)?,
            _ => {
                errors.push(("resolution", self.costmap.resolution.is_some(), "grids"));
                errors.push(("origin", self.costmap.origin.is_some(), "grids"));
                errors.extend(self.costmap.names().map(|name| (name, true, MEASURED)));
            }
        }
        errors.push(("world", self.world && !self.costmap.has_pose(), "ROS maps"));
        let others = [
            ("walls", !self.walls.is_empty(), EDITORS),
            ("floor", !self.floor.is_empty(), EDITORS),
            (
                "cost-from",
                self.cost_from.is_some(),
                "Tiled maps, edge lists, node-link JSON, GraphML and GeoJSON",
            ),
            (
                "directed",
                self.directed.is_some(),
                "edge lists, node-link JSON, GraphML and GeoJSON",
            ),
            ("shapes", self.shapes.is_some(), "Tiled maps"),
            ("level", self.level.is_some(), "LDtk projects"),
            ("threshold", self.threshold.is_some(), "images"),
            ("cells", self.cells.is_some() && !self.writes_cells, "tables, arrays and images"),
            ("reach", self.reach.is_some() && !is_model, MODELS),
            ("up", self.up.is_some() && !is_model, MODELS),
        ];
        let unused = |&(name, is_given, formats): &(&str, bool, &str)| {
            (is_given && !used.contains(&name)).then(|| {
                format!("--{name} is for {formats}, and has no effect on this file; remove it")
            })
        };
        if let Some(message) = errors.iter().find_map(unused) {
            return Err(invalid(message));
        }
        let warnings = others.iter().filter_map(unused).chain(self.unknown_terrain(&level));
        match &mut level {
            Level::Map(map) => map.warn(warnings),
            Level::Geometry(geometry) => geometry.warnings.extend(warnings),
            Level::Plan(_) | Level::Patches(_) => {}
        }
        Ok(level)
    }

    /// A warning for each name in `terrain` that the level does not have.
    fn unknown_terrain(&self, level: &Level) -> Vec<String> {
        let is_known = |name: &str| match level {
            Level::Map(map) => map.knows(name),
            Level::Geometry(geometry) => name.parse().is_ok_and(|area| geometry.has_area(area)),
            Level::Plan(_) | Level::Patches(_) => false,
        };
        let names = BTreeSet::from_iter(&self.terrain).into_iter();
        names
            .filter(|&name| !self.queried_terrain.contains(name) && !is_known(name))
            .map(|name| {
                format!("--terrain {name:?} has no effect, since the map has no such terrain; check the name, or leave it out")
            })
            .collect()
    }
}
