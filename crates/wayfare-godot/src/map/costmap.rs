//! Costmaps, and a grid's cells as arrays.

use godot::prelude::*;
use wayfare_runtime::handles::Masks;

use super::WayfareMap;
use super::options::{Options, borrowed};
use crate::error::warn;

#[godot_api(secondary)]
impl WayfareMap {
    /// A copy of a grid with a resolution, an origin, inflation or masks, such as
    /// `{"resolution": 0.05, "origin": Vector2(-2, 3), "inflation_radius": 0.55}`. It keeps the settings that are
    /// not given. Each mask has an occupancy for each cell, row by row: 0 to 100, or 255 for unknown.
    #[func]
    fn with_costmap(
        &self,
        settings: Options,
        #[opt(default = &PackedByteArray::new())] keepout: PackedByteArray,
        #[opt(default = &PackedByteArray::new())] speed_mask: PackedByteArray,
    ) -> Option<Gd<Self>> {
        self.with(|map| {
            let masks = Masks { keepout: keepout.as_slice(), speed_mask: speed_mask.as_slice() };
            let (copy, warnings) = map.with_costmap(borrowed(&settings.texts()), masks)?;
            warn(warnings);
            Ok(Some(Self::wrap(copy)))
        })
    }

    /// The cost of entering each cell of a grid, row by row. A wall's is `INF`.
    #[func]
    fn get_cell_costs(&self) -> PackedFloat64Array {
        self.with(|map| Ok(map.cell_costs()?.into()))
    }

    /// Nav2's value of each cell of a grid, row by row: 0 to 252 for a free cell, 253 within the inscribed
    /// radius, 254 for an obstacle and 255 for unknown ground.
    #[func]
    fn get_costmap_values(&self) -> PackedByteArray {
        self.with(|map| Ok(map.costmap_values()?.into()))
    }
}
