//! Recast, from Debian's `librecast-dev`, through the program in `recast.cpp`.

use std::io;

use super::program;
use crate::workloads::levels::{BakeSettings, Workload};

/// What one run of Recast measured.
pub struct Run {
    pub bake_millis: f64,
    pub polygons: usize,
    /// The tiles that the wall touches, with their borders.
    pub rebuilt_tiles: usize,
    /// The time to build those again without the wall.
    pub rebuild_millis: f64,
}

/// Bakes the level, and then removes its wall.
pub fn run(
    Workload { triangles, wall, .. }: &Workload,
    settings: &BakeSettings,
) -> io::Result<Run> {
    let BakeSettings { radius, height, climb, slope, cell_size, cell_height, tile_cells } =
        settings;
    let mut input =
        format!("{radius} {height} {climb} {slope} {cell_size} {cell_height} {tile_cells}\n");
    input += &format!("{} {} {}\n", triangles.len(), wall.start, wall.end);
    input.extend(triangles.as_flattened().iter().map(|[x, y, z]| format!("{x} {y} {z}\n")));
    let numbers = program::run(include_str!("recast.cpp"), &["-lRecast", "-lDetour"], &input)?;
    let [bake_millis, polygons, tiles, rebuild_millis] = numbers[..] else {
        return Err(io::ErrorKind::UnexpectedEof.into());
    };
    Ok(Run {
        bake_millis,
        polygons: polygons as usize,
        rebuilt_tiles: tiles as usize,
        rebuild_millis,
    })
}
