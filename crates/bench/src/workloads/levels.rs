//! The levels that are baked.

use std::ops::Range;

use wayfare_bake::Bake;
use wayfare_formats::{Error, obj};
use wayfare_testkit::level::{Countryside, Level, Triangle};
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

/// The agent and the cells are the defaults of `Bake`.
pub const SETTINGS: BakeSettings = BakeSettings {
    radius: 0.6,
    height: 2.0,
    climb: 0.9,
    slope: 45.0,
    cell_size: 0.2,
    cell_height: 0.1,
    tile_cells: 128,
};

/// The baker for those settings, on one thread.
pub fn baker() -> Bake {
    let BakeSettings { radius, height, climb, slope, cell_size, cell_height, tile_cells } =
        SETTINGS;
    let agent = Bake::new().radius(radius).height(height).climb(climb).slope(slope);
    let cells = agent.cell_size(cell_size).cell_height(cell_height);
    cells.tile_size(cell_size * f64::from(tile_cells)).threads(1)
}

pub struct Workload {
    pub name: String,
    pub triangles: Vec<Triangle>,
    /// The terrain class of each triangle.
    pub classes: Vec<char>,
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
                classes: vec!['.'; model.triangles().len()],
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
    let triangles = level.triangles();
    Workload {
        name,
        classes: vec!['.'; triangles.len()],
        triangles,
        wall: first..first + objects[wall].1.len(),
    }
}

/// The larger generated level, with roads and mud.
pub fn countryside() -> Workload {
    let level = hills("countryside".into(), HILLS[1]);
    let countryside = Countryside::new(&mut Rng::with_seed(1), HILLS[1].into());
    let classes = level.triangles.iter().map(|triangle| countryside.class(triangle)).collect();
    Workload { classes, wall: 0..0, ..level }
}
