//! The questions that a navmesh answers with no search for a path.

use std::mem::MaybeUninit;

use wayfare_runtime::handles::{MapHandle, Ray, Xyz};
use wayfare_runtime::{Error, Options};

use crate::arguments::{wayfare_point, write_output};
use crate::error::{guard, wayfare_code};
use crate::map::wayfare_map;
use crate::options::{wayfare_options, with_options};
use crate::warnings::with_warnings;

const NOWHERE: Xyz = [f64::NAN; 3];

/// The result of a raycast.
#[repr(C)]
pub struct wayfare_ray {
    /// Where it ends, on the surface.
    pub point: wayfare_point,
    /// One end of the wall that stopped it. Its coordinates are NaN if none did.
    pub wall_start: wayfare_point,
    /// The other end of that wall.
    pub wall_end: wayfare_point,
    /// Whether it reaches its target: it hits no wall, and ends on the target's floor.
    pub arrives: bool,
}

fn ask<T>(
    map: Option<&wayfare_map>,
    options: Option<&wayfare_options>,
    out: Option<&mut MaybeUninit<T>>,
    question: impl FnOnce(&MapHandle, &Options) -> Result<T, Error>,
) -> wayfare_code {
    guard(|| {
        write_output(out, || {
            with_options(options, |options| with_warnings(map, |handle| question(handle, options)))
        })
    })
}

/// Follows a navmesh in a straight line, seen from above, from a point on it toward any other.
///
/// For this function and the next four, the areas that the option "cost" blocks count as walls, and the unit
/// keeps its "radius" from walls. No other option matters.
/// They use scratch memory that the thread keeps, and allocate nothing once that is warm.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_raycast(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: wayfare_point,
    options: Option<&wayfare_options>,
    ray: Option<&mut MaybeUninit<wayfare_ray>>,
) -> wayfare_code {
    ask(map, options, ray, |handle, options| {
        let Ray { arrives, point, wall } = handle.raycast(from.xyz(), to.xyz(), options)?;
        let [wall_start, wall_end] = wall.unwrap_or([NOWHERE; 2]).map(Into::into);
        Ok(wayfare_ray { point: point.into(), wall_start, wall_end, arrives })
    })
}

/// Gives the point where a move over a navmesh ends, if it slides along the walls in its way.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_slide(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    to: wayfare_point,
    options: Option<&wayfare_options>,
    point: Option<&mut MaybeUninit<wayfare_point>>,
) -> wayfare_code {
    ask(map, options, point, |handle, options| {
        Ok(handle.slide(from.xyz(), to.xyz(), options)?.into())
    })
}

/// Gives the closest point of a navmesh. Its coordinates are NaN if the unit can stand nowhere.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_closest(
    map: Option<&wayfare_map>,
    at: wayfare_point,
    options: Option<&wayfare_options>,
    point: Option<&mut MaybeUninit<wayfare_point>>,
) -> wayfare_code {
    ask(map, options, point, |handle, options| {
        Ok(handle.closest(at.xyz(), options)?.unwrap_or(NOWHERE).into())
    })
}

/// Gives the height of the floor within reach above or below a point, or NaN if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_height(
    map: Option<&wayfare_map>,
    at: wayfare_point,
    options: Option<&wayfare_options>,
    height: Option<&mut MaybeUninit<f64>>,
) -> wayfare_code {
    ask(map, options, height, |handle, options| {
        Ok(handle.height(at.xyz(), options)?.unwrap_or(f64::NAN))
    })
}

/// Gives a uniformly random point that can be reached from `from`. The same seed gives the same point.
#[unsafe(no_mangle)]
pub extern "C" fn wayfare_random_point(
    map: Option<&wayfare_map>,
    from: wayfare_point,
    seed: u64,
    options: Option<&wayfare_options>,
    point: Option<&mut MaybeUninit<wayfare_point>>,
) -> wayfare_code {
    ask(map, options, point, |handle, options| {
        Ok(handle.random_point(from.xyz(), seed, options)?.into())
    })
}
