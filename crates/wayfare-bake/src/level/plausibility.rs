//! Noticing a level whose axes or units are evidently not those of the bake.

use wayfare::{Error, Up};

use super::Bake;
use super::config::{Config, three_digits};
use super::geometry::{Geometry, Triangle};
use super::tile::face::{bounds, normal};
use crate::bad_input;

/// The axis that evidently points up in a model, if it is not Y. A level with Z up is low along Z, wide
/// along Y, and has most of its surface facing along Z. `height` is that of an agent.
pub fn evident_up<'a>(
    triangles: impl IntoIterator<Item = &'a [[f64; 3]; 3]>,
    height: f64,
) -> Option<Up> {
    let (mut facing, mut extent) = ([0.0; 3], bounds(&[]));
    for triangle @ &[a, b, c] in triangles {
        let normal = normal(triangle).map(f64::abs);
        let axis = (0..3).max_by(|&a, &b| normal[a].total_cmp(&normal[b])).unwrap_or(0);
        facing[axis] += normal[axis];
        extent = [bounds(&[a, b, c, extent[0]])[0], bounds(&[a, b, c, extent[1]])[1]];
    }
    let [_, y, z] = [0, 1, 2].map(|axis| extent[1][axis] - extent[0][axis]);
    (facing[2] > 1.5 * facing[0].max(facing[1]) && y > 1.5 * z && y > 2.5 * height).then_some(Up::Z)
}

/// Refuses a level that the settings evidently do not fit. An `up` or a `cell_size` that was given is trusted.
pub fn check(bake: &Bake, config: &Config, level: &[&Geometry]) -> Result<(), Error> {
    let triangles = || level.iter().flat_map(|object| &object.triangles);
    if triangles().next().is_none() {
        return Err(bad_input("the level has no triangles; export it with its geometry"));
    } else if bake.up.is_none() && evident_up(triangles(), config.height).is_some() {
        return Err(bad_input(
            "the level seems to have Z up, not Y; use --up z (the option up), or --up y if Y really is up",
        ));
    }
    let mut surfaces =
        level.iter().flat_map(|object| object.triangles.iter().zip(&object.surfaces));
    if !surfaces.any(|(triangle, surface)| {
        config.is_floor(&config.upright(triangle), surface.is_double_sided)
    }) {
        return Err(bad_input(format!(
            "nothing is walkable: no triangle faces up within {} degrees; check that {:?} is up, and that \
             floors are wound counter-clockwise seen from above",
            config.slope, config.up
        )));
    }
    let is_in_centimetres =
        |height: f64| (150.0..=1500.0).contains(&height) && height > 40.0 * config.height;
    match typical_wall_height(triangles().map(|triangle| config.upright(triangle))) {
        Some(height) if bake.cell_size.is_none() && is_in_centimetres(height) => {
            Err(bad_input(format!(
                "the level seems to be in centimetres, as its walls are {} high; give the agent's size in the \
             level's units, such as --radius 40 --height 180 --climb 45, or give --cell-size if it is really so large",
                three_digits(height)
            )))
        }
        _ => Ok(()),
    }
}

/// The height of the vertical triangles, weighted by their size.
fn typical_wall_height(upright: impl Iterator<Item = Triangle>) -> Option<f64> {
    let (mut sum, mut total) = (0.0, 0.0);
    for triangle in upright {
        let ([x, z, up], [low, high]) = (normal(&triangle), bounds(&triangle));
        let size = x.abs() + z.abs();
        if up.abs() < 1e-3 * size {
            (sum, total) = (sum + size * (high[2] - low[2]), total + size);
        }
    }
    (total > 0.0).then(|| sum / total)
}
