//! Costmaps, and a grid's cells as arrays.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wayfare_runtime::handles::Masks;

use crate::arguments::{array, fill, optional_text, output_array};
use crate::build::{make, with_lines};
use crate::error::{guard, wayfare_code};
use crate::map::{handle, wayfare_map};
use crate::warnings::report;

/// Makes a copy of a grid with a resolution, an origin, inflation or masks. The optional `settings` are one on
/// each line, such as "resolution=0.05\norigin=-2,3\ninflation_radius=0.55". The copy keeps those that are not given.
/// Each optional mask has an occupancy for each cell, row by row from the top: 0 to 100, or 255 for unknown.
/// A setting such as "keepout=mask.yaml" reads one from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_with_costmap(
    map: Option<&wayfare_map>,
    settings: *const c_char,
    keepout: *const u8,
    keepout_length: usize,
    speed_mask: *const u8,
    speed_mask_length: usize,
    copy: Option<&mut MaybeUninit<*mut wayfare_map>>,
) -> wayfare_code {
    guard(|| {
        make(copy, || {
            // SAFETY: the caller follows the pointer rules of wayfare.h.
            let (settings, keepout, speed_mask) = unsafe {
                (
                    optional_text(settings, "settings")?,
                    array(keepout, keepout_length, "keepout")?,
                    array(speed_mask, speed_mask_length, "speed_mask")?,
                )
            };
            let (map, masks) = (handle(map)?, Masks { keepout, speed_mask });
            let (copy, warnings) = with_lines(settings, |pairs| map.with_costmap(pairs, masks))?;
            report(warnings);
            Ok(copy)
        })
    })
}

/// Writes the cost of entering each cell of a grid, row by row from the top. A wall's is INFINITY.
/// The array needs room for the grid's width times its height.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_cell_costs(
    map: Option<&wayfare_map>,
    costs: *mut f64,
    capacity: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let room = unsafe { output_array(costs, capacity, "costs") }?;
        let costs = handle(map)?.cell_costs()?;
        fill(room, costs.len(), costs.into_iter())
    })
}

/// As wayfare_map_cell_costs(), for Nav2's values: 0 to 252 for a free cell, 253 within the inscribed radius,
/// 254 for an obstacle and 255 for unknown ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfare_map_costmap_values(
    map: Option<&wayfare_map>,
    values: *mut u8,
    capacity: usize,
) -> wayfare_code {
    guard(|| {
        // SAFETY: the caller follows the pointer rules of wayfare.h.
        let room = unsafe { output_array(values, capacity, "values") }?;
        let values = handle(map)?.costmap_values()?;
        fill(room, values.len(), values.into_iter())
    })
}
