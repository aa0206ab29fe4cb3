//! Dropping the triangles that cannot affect a tile's mesh, such as high ceilings and outer walls.

use std::ops::RangeInclusive;

use super::face::{Face, bounds};
use crate::level::config::Config;

/// The side of a block, in cells.
const BLOCK: f64 = 8.0;

/// Keeps the floors, the shells, and the triangles that pass through the body of an agent on a floor nearby.
pub fn cull(config: &Config, origin: [f64; 2], width: usize, faces: &mut Vec<Face>) {
    // A jump passes over places that have no floor.
    if config.has_jumps() {
        return;
    }
    let count = (width as f64 / BLOCK) as usize + 1;
    // The blocks under a triangle, and under the cells beside it.
    let blocks = |[low, high]: [[f64; 3]; 2]| {
        let block = |at: f64, axis: usize| (((at - origin[axis]) / BLOCK) as usize).min(count - 1);
        let [columns, rows]: [RangeInclusive<usize>; 2] =
            [0, 1].map(|axis| block(low[axis] - 1.5, axis)..=block(high[axis] + 1.5, axis));
        rows.map(move |row| row * count + columns.start()..=row * count + columns.end())
    };
    // By block, the heights that a body can be at.
    let mut bodies = vec![[f64::INFINITY, f64::NEG_INFINITY]; count * count];
    for extent @ [low, high] in
        faces.iter().filter(|face| face.is_floor).map(|face| bounds(&face.corners))
    {
        let top = high[2] + config.climb + config.height + config.slack;
        for row in blocks(extent) {
            bodies[row].iter_mut().for_each(|body| *body = [body[0].min(low[2]), body[1].max(top)]);
        }
    }
    faces.retain(|face| {
        let extent @ [low, high] = bounds(&face.corners);
        let meets = |body: &[f64; 2]| low[2] <= body[1] && high[2] >= body[0];
        face.is_floor
            || face.shell.is_some()
            || blocks(extent).any(|row| bodies[row].iter().any(meets))
    });
}
