//! Giving a grid a costmap, and reading its cells back as arrays.

use wayfare::ErrorKind;
use wayfare_formats::{GridMap, Map, OpenOptions};

use super::MapHandle;
use crate::Error;

/// The options for reading a map that also apply to a grid that is already open.
const SETTINGS: [&str; 11] = [
    "cost_scaling_factor",
    "cost_travel_multiplier",
    "inflate",
    "inflate_around_unknown",
    "inflation_radius",
    "keepout",
    "origin",
    "resolution",
    "speed_base",
    "speed_mask",
    "speed_multiplier",
];

/// Masks as the occupancy of each cell, row by row from the top: 0 to 100, or 255 for unknown. Either may be empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Masks<'a> {
    /// Where a robot should not go.
    pub keepout: &'a [u8],
    /// Where it must go slowly.
    pub speed_mask: &'a [u8],
}

impl MapHandle {
    /// A copy of a grid with a resolution, an origin, inflation or masks, and the warnings that come of
    /// them. `settings` has the options' names and values. The grid keeps those that are not given.
    pub fn with_costmap<'a>(
        &self,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
        masks: Masks,
    ) -> Result<(Self, Vec<String>), Error> {
        let mut options = OpenOptions::default();
        for (name, text) in settings {
            if !SETTINGS.contains(&name) {
                let message = format!(
                    "a costmap has no setting {name:?}; use one of {}",
                    SETTINGS.join(", ")
                );
                return Err(Error::new(ErrorKind::InvalidOption, message));
            }
            options = options.set(name, text)?;
        }
        if !masks.keepout.is_empty() {
            options = options.keepout_cells(masks.keepout);
        }
        if !masks.speed_mask.is_empty() {
            options = options.speed_mask_cells(masks.speed_mask);
        }
        let old = self.read_grid(GridMap::clone)?;
        let known = old.warnings.len();
        let new = old.with_costmap(&options)?;
        let warnings = new.warnings[known..].to_vec();
        let mut handle = Self::new(Map::Grid(new))?;
        handle.source.clone_from(&self.source);
        Ok((handle, warnings))
    }

    /// The cost of entering each cell of a grid, row by row from the top. A wall's is infinite.
    pub fn cell_costs(&self) -> Result<Vec<f64>, Error> {
        self.read_grid(GridMap::cell_costs)
    }

    /// Nav2's value from 0 to 255 for each cell of a grid, in the same order.
    pub fn costmap_values(&self) -> Result<Vec<u8>, Error> {
        self.read_grid(GridMap::costmap_values)
    }

    fn read_grid<T>(&self, read: impl FnOnce(&GridMap) -> T) -> Result<T, Error> {
        match &*self.map()? {
            Map::Grid(map) => Ok(read(map)),
            Map::Voxels(_) | Map::Graph(_) | Map::Mesh(_) => {
                Err(Error::bad_input("only a grid has a costmap and an array of cells; use a grid"))
            }
        }
    }
}
