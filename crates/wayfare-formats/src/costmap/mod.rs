//! Giving a grid the pose, the inflation and the masks that the options ask for.

pub mod mask;
pub mod options;

use std::sync::Arc;

use wayfare::Costmap;

use self::mask::Mask;
use self::options::CostmapOptions;
use crate::error::Error;
use crate::map::GridMap;
use crate::map::axes::Pose;
use crate::options::invalid;

/// The class of a ROS map's ground that was never seen.
pub const UNKNOWN: &str = "unknown";

impl GridMap {
    /// The cost of entering each tile, row by row from the top. A wall's is infinite.
    pub fn cell_costs(&self) -> Vec<f64> {
        let cost = |tile| self.grid.cost(self.axes.cell(tile)?);
        self.axes.tiles().map(|tile| cost(tile).unwrap_or(f64::INFINITY)).collect()
    }

    /// [Nav2's value](wayfare::Grid::costmap_values) of each tile, row by row from the top.
    pub fn costmap_values(&self) -> Vec<u8> {
        let (values, width) = (self.grid.costmap_values(self.unknown_label()), self.grid.width());
        let cells = self.axes.tiles().filter_map(|tile| self.axes.cell(tile));
        cells.map(|[x, y]| values[y as usize * width + x as usize]).collect()
    }

    fn unknown_label(&self) -> Option<char> {
        let is_unknown =
            |&label: &char| self.legend.name(label).is_some_and(|name| name == UNKNOWN);
        self.legend.letters.iter().map(|letter| letter.0).find(is_unknown)
    }

    /// Changes the settings that are given, and keeps the rest. Lengths are in metres if the map has
    /// a resolution, and otherwise in cells.
    pub(crate) fn apply(&mut self, given: &CostmapOptions) -> Result<(), Error> {
        self.place(given)?;
        if given.names().next().is_none() && given.resolution.is_none() {
            return Ok(());
        }
        let old = self.grid.costmap().cloned().unwrap_or_default();
        let resolution = self.axes.pose.map_or(1.0, |pose| pose.resolution);
        // The lengths that are kept cover as many cells as before.
        let scale = resolution / old.resolution;
        let old_factor =
            old.cost_scaling_factor / if old.inflation_radius > 0.0 { scale } else { 1.0 };
        let costmap = Costmap {
            resolution,
            inscribed_radius: given.inflate.unwrap_or(old.inscribed_radius * scale),
            inflation_radius: given.inflation_radius.unwrap_or(old.inflation_radius * scale),
            cost_scaling_factor: given.cost_scaling_factor.unwrap_or(old_factor),
            cost_travel_multiplier: given
                .cost_travel_multiplier
                .unwrap_or(old.cost_travel_multiplier),
            unknown: self.unknown_label().or(old.unknown),
            inflate_around_unknown: given
                .inflate_around_unknown
                .unwrap_or(old.inflate_around_unknown),
            keepout: self.lay(given.keepout.as_ref())?.or(old.keepout),
            speed_mask: self.lay(given.speed_mask.as_ref())?.or(old.speed_mask),
            speed_base: given.speed_base.unwrap_or(old.speed_base),
            speed_multiplier: given.speed_multiplier.unwrap_or(old.speed_multiplier),
        };
        given.check_use(&costmap)?;
        self.grid = self.grid.clone().with_costmap(costmap)?;
        Ok(())
    }

    /// Sets the resolution and the origin, which puts the map in metres.
    fn place(&mut self, given: &CostmapOptions) -> Result<(), Error> {
        if given.resolution.is_none() && given.origin.is_none() {
            return Ok(());
        } else if self.axes.first() != [0, 0] || self.axes.is_staggered() || self.moves.is_some() {
            return Err(invalid(
                "--resolution and --origin are for rows of squares that begin at 0,0; remove them",
            ));
        }
        let old = self.axes.pose;
        let resolution = given.resolution.or(old.map(|pose| pose.resolution)).ok_or_else(|| {
            invalid("--origin is in metres, but the cells have no size; add --resolution METRES")
        })?;
        let origin = given.origin.or(old.map(|pose| pose.origin)).unwrap_or_default();
        (self.axes.pose, self.axes.is_in_metres) = (Some(Pose::new(resolution, origin)?), true);
        Ok(())
    }

    /// A mask's occupancy of each cell.
    fn lay(&mut self, mask: Option<&Mask>) -> Result<Option<Arc<[u8]>>, Error> {
        let image = match mask {
            None => return Ok(None),
            Some(Mask::Cells(cells)) => return Ok(Some(Arc::clone(cells))),
            Some(Mask::Image(image)) => image,
            Some(Mask::File(file)) => {
                return Err(invalid(format!(
                    "the mask {file:?} cannot be read from disk here; open the map from its file, or give the mask as an array"
                )));
            }
        };
        let pose = self.axes.pose.ok_or_else(|| {
            invalid(
                "a mask's file is in metres, but the cells have no size; add --resolution METRES",
            )
        })?;
        let cells = image.sampled(pose, self.axes.size());
        if cells.iter().all(|&percent| percent == Costmap::UNKNOWN) {
            self.warnings.push(format!(
                "the mask {:?} says nothing of any cell of the map; check its origin and its resolution",
                image.files[0]
            ));
        }
        Arc::make_mut(&mut self.source).masks.extend_from_slice(&image.files);
        Ok(Some(cells))
    }
}
