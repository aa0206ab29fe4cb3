//! Recast, from Debian's `librecast-dev`, through the program in `recast.cpp`.

use std::io;

use wayfare_testkit::level::Countryside;

use super::program;
use crate::workloads::levels::{BakeSettings, SETTINGS, Workload};

/// What one run of Recast measured.
pub struct Run {
    pub bake_millis: f64,
    pub polygons: usize,
    /// The tiles that the wall touches, with their borders.
    pub rebuilt_tiles: usize,
    /// The time to build those again without the wall.
    pub rebuild_millis: f64,
    /// The mean time of Detour's queries.
    pub query_micros: f64,
    /// What each of its paths costs, or `None` where it stops short.
    pub costs: Vec<Option<f64>>,
}

/// Bakes the level, removes its wall, and then asks the queries with the costs of the countryside.
pub fn run_or_skip(level: &Workload, queries: &[[[f64; 3]; 2]]) -> Option<Run> {
    run(level, queries)
        .inspect_err(|error| eprintln!("skipped: Recast (needs c++ and librecast-dev): {error}"))
        .ok()
}

fn run(
    Workload { triangles, classes, wall, .. }: &Workload,
    queries: &[[[f64; 3]; 2]],
) -> io::Result<Run> {
    let BakeSettings { radius, height, climb, slope, cell_size, cell_height, tile_cells } =
        SETTINGS;
    let mut input =
        format!("{radius} {height} {climb} {slope} {cell_size} {cell_height} {tile_cells}\n");
    input += &format!("{} {} {}\n", triangles.len(), wall.start, wall.end);
    let line = |[x, y, z]: &[f64; 3]| format!("{x} {y} {z}\n");
    for (triangle, class) in triangles.iter().zip(classes) {
        let area = Countryside::COSTS.iter().position(|cost| cost.0 == *class).unwrap_or(0);
        input += &format!("{}\n", area + 1);
        input.extend(triangle.iter().map(line));
    }
    input += &format!("{}\n", Countryside::COSTS.len());
    input.extend(Countryside::COSTS.map(|(_, cost)| format!("{cost}\n")));
    input += &format!("{}\n", queries.len());
    input.extend(queries.as_flattened().iter().map(line));
    let numbers = program::run(include_str!("recast.cpp"), &["-lRecast", "-lDetour"], &input)?;
    let [bake_millis, polygons, tiles, rebuild_millis, micros, ref costs @ ..] = numbers[..] else {
        return Err(io::ErrorKind::UnexpectedEof.into());
    };
    Ok(Run {
        bake_millis,
        polygons: polygons as usize,
        rebuilt_tiles: tiles as usize,
        rebuild_millis,
        query_micros: micros / queries.len() as f64,
        costs: costs.iter().map(|&cost| (cost >= 0.0).then_some(cost)).collect(),
    })
}
