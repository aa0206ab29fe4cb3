//! Running a file of steps.

use wayfare_api::{Session, Step, StepReader};
use wayfare_formats::{Map, OpenOptions};

use crate::exercise::MAX_PLACES;
use crate::{accepted, layer_options};

/// A small map of each kind.
pub const MAPS: [&str; 8] = [
    include_str!("../seeds/text/walls.txt"),
    include_str!("../seeds/text/terrain.txt"),
    include_str!("../seeds/ldtk/worlds.ldtk"),
    include_str!("../seeds/node_link/roads.json"),
    include_str!("../seeds/voxel/room.3dmap"),
    include_str!("../seeds/mesh/ring.mesh"),
    include_str!("../seeds/obj/ramp.obj"),
    include_str!("../seeds/movingai/two.patch"),
];

/// Reads one of [`MAPS`].
pub fn map(text: &str) -> Map {
    let read = |options: &OpenOptions| wayfare_formats::parse(text, options).ok();
    layer_options().iter().find_map(read).unwrap()
}

/// Runs the lines in order, going on after those that are refused.
pub fn run(map: Map, text: &str) -> Map {
    let (mut session, mut reader) = (Session::new(map), StepReader::default());
    for step in text.lines().filter_map(|line| accepted(reader.line(line))?) {
        if !matches!(step, Step::Begin([width, height]) if width.saturating_mul(height) > MAX_PLACES)
        {
            accepted(session.step(&step, None)).map(|reply| serde_json::to_vec(&reply));
        }
    }
    session.map().clone()
}
