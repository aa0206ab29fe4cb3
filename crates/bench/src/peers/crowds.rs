//! DetourCrowd and the `landmass` crate, on a scene with no walls.

use std::io;

use wayfare_testkit::crowd::{CrowdScene, Walker};

use super::program;

/// What came of running a scene.
#[derive(Clone, Copy)]
pub struct Run {
    /// The time of all the ticks.
    pub seconds: f64,
    /// The sum of the agents' distances from their starts. It shows that they did walk.
    pub distance: f64,
}

/// The input that `detour_crowd.cpp` describes.
fn input(scene: &CrowdScene, ticks: u32, tick: f64) -> String {
    let line = |&Walker { at: at @ [x, y], to, radius, speed }: &Walker| {
        let [to_x, to_y] = to.unwrap_or(at);
        format!("{x} {y} {to_x} {to_y} {radius} {speed}\n")
    };
    let agents = String::from_iter(scene.walkers.iter().map(line));
    format!("{} {} {ticks} {tick}\n{agents}", scene.side, scene.walkers.len())
}

fn read(output: Vec<f64>) -> io::Result<Run> {
    match output[..] {
        [micros, distance] => Ok(Run { seconds: micros / 1e6, distance }),
        _ => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

pub fn detour(scene: &CrowdScene, ticks: u32, tick: f64) -> io::Result<Run> {
    let libraries = ["-lDetourCrowd", "-lDetour"];
    read(program::run(include_str!("detour_crowd.cpp"), &libraries, &input(scene, ticks, tick))?)
}

pub fn landmass(scene: &CrowdScene, ticks: u32, tick: f64) -> io::Result<Run> {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/landmass/Cargo.toml");
    read(program::run_crate(manifest, &input(scene, ticks, tick))?)
}
