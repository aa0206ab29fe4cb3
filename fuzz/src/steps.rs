//! Running a file of steps.

use wayfare_formats::{Map, OpenOptions, movingai};
use wayfare_runtime::{Session, Step, StepReader};

use crate::exercise::MAX_NODES;
use crate::{accepted, layer_options};

/// A small map of each kind.
pub const MAPS: [&str; 7] = [
    include_str!("../seeds/text/walls.txt"),
    include_str!("../seeds/text/terrain.txt"),
    include_str!("../seeds/ldtk/worlds.ldtk"),
    include_str!("../seeds/node_link/roads.json"),
    include_str!("../seeds/voxel/room.3dmap"),
    include_str!("../seeds/mesh/ring.mesh"),
    include_str!("../seeds/obj/ramp.obj"),
];

/// Reads one of [`MAPS`].
pub fn map(text: &str) -> Map {
    let read = |options: &OpenOptions| wayfare_formats::parse(text, options).ok();
    layer_options().iter().find_map(read).unwrap()
}

/// Runs the lines in order, going on after those that are refused.
pub fn run(map: Map, text: &str) -> Map {
    run_in(Session::new(map), steps(text))
}

/// Runs the lines as a dynamic scenario.
pub fn run_scenario(text: &str) {
    let patches = movingai::read_patches(include_str!("../seeds/movingai/two.patch")).unwrap();
    let mut steps = steps(text);
    let is_huge = |step: &Step| matches!(step, Step::Begin([width, height]) if width.saturating_mul(*height) > MAX_NODES);
    if let Some(session) =
        accepted(Session::for_scenario(patches, steps.next().filter(|step| !is_huge(step))))
    {
        run_in(session, steps);
    }
}

fn steps(text: &str) -> impl Iterator<Item = Step> {
    let mut reader = StepReader::default();
    let opens_a_file = |step: &Step| matches!(step, Step::MeshEdit(edit) if edit.file().is_some());
    let steps = text.lines().filter_map(move |line| accepted(reader.line(line))?);
    let is_long = |step: &Step| matches!(step, Step::Crowd(step) if step.ticks().is_some_and(|(seconds, count)| count > 30 || seconds > 0.5));
    steps.filter(move |step| !opens_a_file(step) && !is_long(step))
}

fn run_in(mut session: Session, steps: impl Iterator<Item = Step>) -> Map {
    for step in steps {
        accepted(session.step(&step, None)).map(|reply| serde_json::to_vec(&reply));
    }
    session.map().clone()
}
