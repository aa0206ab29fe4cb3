//! `wayfare prepare`: saving a map with indexes.

use std::time::Instant;

use bytesize::ByteSize;
use wayfare::IndexKind;
use wayfare_api::{Index, Info};
use wayfare_formats::prepared;

use crate::args::PrepareArgs;
use crate::draft::Draft;
use crate::output::{self, Exit, Failure, Output, Progress};

const TICKS: f64 = 1000.0;

pub fn run(args: &PrepareArgs, out: &mut Output) -> Result<Exit, Failure> {
    let mut options = args.moves.options()?;
    options.set_max_index_memory(args.max_index_memory.as_deref())?;
    let mut map = args.map.open(&options)?;
    // A prepared file may be prepared again in place, since it loses nothing.
    let in_place =
        args.map.map.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wayfare"));
    let inputs: &[_] = if in_place { &[] } else { &[&*args.map.map] };
    // Find out now if the file cannot be written, but leave no draft about while the work goes on.
    drop(Draft::create(&args.output, inputs)?);

    let (began, progress) = (Instant::now(), Progress::new(TICKS as u64));
    options
        .prepare(&mut map, &|share| progress.set((share * TICKS) as u64))
        .map_err(|error| error.in_file(&args.map.map))?;
    drop(progress);
    let bytes = prepared::write(&map)?;
    Draft::of(&args.output, inputs, &bytes)?.finish()?;

    let info = Info::new(&map, &options)?;
    let is_new = |index: &&Index| index.covers(&options, &map);
    if !options.can_index(&map) {
        output::warn("hexes and voxels have no index, so queries will still search");
    } else if !info
        .indexes()
        .iter()
        .filter(is_new)
        .any(|index| index.kind == IndexKind::HubLabels.name())
    {
        output::warn(
            "no hub labels were made, so queries will still search: they need more than --max-index-memory, \
             or the map is too densely connected, or its costs are too far apart",
        );
    }
    if args.json {
        out.json(&info)?;
    } else {
        let (size, seconds) =
            (ByteSize(bytes.len() as u64).display().si(), began.elapsed().as_secs_f64());
        out.line(format_args!("wrote {} ({size}) in {seconds:.1} s", args.output.display()))?;
        info.indexes().iter().try_for_each(|index| out.line(index))?;
    }
    Ok(Exit::Done)
}
