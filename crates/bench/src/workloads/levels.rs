//! The levels that are baked.

use std::ops::Range;

use wayfare_formats::{Error, obj};
use wayfare_testkit::level::{Level, Triangle};
use wayfare_testkit::{Rng, data};

use super::{is_chosen, read_text};

/// Recast's own samples.
const PUBLIC: [&str; 2] = ["dungeon", "nav_test"];
/// The side of each generated level, in metres. The smaller shows whether a time depends on the size.
const HILLS: [u32; 2] = [100, 500];

/// The agent and the cells, which both bakers are given.
pub struct BakeSettings {
    pub radius: f64,
    pub height: f64,
    pub climb: f64,
    pub slope: f64,
    pub cell_size: f64,
    pub cell_height: f64,
    /// The side of a tile, in cells.
    pub tile_cells: u32,
}

pub struct Workload {
    pub name: String,
    pub triangles: Vec<Triangle>,
    /// The triangles of a wall to remove. It is empty in a level that names none.
    pub wall: Range<usize>,
}

/// Loads or generates the levels whose names contain one of `names`.
pub fn load(names: &[String]) -> Result<Vec<Workload>, Error> {
    let mut levels = Vec::new();
    if let Some(data) = data::folder("the public levels") {
        for name in PUBLIC.into_iter().filter(|name| is_chosen(name, names)) {
            let model = obj::read(&read_text(&data.join(format!("levels/recast/{name}.obj")))?)?;
            levels.push(Workload {
                name: name.into(),
                triangles: model.triangles().into(),
                wall: 0..0,
            });
        }
    }
    let generated = HILLS.into_iter().map(|side| (format!("hills-{side}"), side));
    levels.extend(
        generated.filter(|(name, _)| is_chosen(name, names)).map(|(name, side)| hills(name, side)),
    );
    Ok(levels)
}

/// The wall to remove is the first one of the middle house.
fn hills(name: String, side: u32) -> Workload {
    let level = Level::hills(&mut Rng::with_seed(1), side.into());
    let objects = &level.objects;
    let walls =
        Vec::from_iter((0..objects.len()).filter(|&nth| objects[nth].0.ends_with("wall_0")));
    let wall = walls[walls.len() / 2];
    let first = objects[..wall].iter().map(|(_, triangles)| triangles.len()).sum();
    Workload { name, triangles: level.triangles(), wall: first..first + objects[wall].1.len() }
}
