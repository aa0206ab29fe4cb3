//! `wayfare prepare`: saving a map with indexes.

use std::time::Instant;

use wayfare::IndexKind;
use wayfare_formats::{Map, prepared};
use wayfare_runtime::{Index, Info};

use crate::args::PrepareArgs;
use crate::output::{self, Exit, Failure, Output, Progress, atomic_file};

pub fn run(args: &PrepareArgs, out: &mut Output) -> Result<Exit, Failure> {
    let options = args.flags.options()?;
    let mut map = args.map.open(&options)?;
    // A `.wayfare` file may be overwritten by its own result, because nothing in it is lost.
    let in_place =
        args.map.map.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wayfare"));
    let inputs: &[_] = if in_place { &[] } else { &[&*args.map.map] };
    // Fail before the long work if the file cannot be written. The temporary file is removed at
    // once.
    drop(atomic_file::create(&args.output, inputs)?);
    wayfare_runtime::check_save_name(&args.output)?;

    let began = Instant::now();
    Progress::during(|progress| options.prepare(&mut map, progress))
        .map_err(|error| error.in_file(&args.map.map))?;
    let bytes = prepared::write(&map)?;
    atomic_file::with_contents(&args.output, inputs, &bytes)?.finish()?;

    let info = Info::new(&map, &options)?;
    // Over slopes and areas, a navmesh may do better with landmarks alone.
    let is_enough = |index: &Index| {
        index.covers(&options, &map)
            && (index.kind == IndexKind::HubLabels.name() || matches!(map, Map::Mesh(_)))
    };
    if !options.can_index(&map) {
        output::warn("hexes have no index, so queries will still search");
    } else if matches!(map, Map::Voxels(_)) {
        if !info.indexes().iter().any(|index| index.covers(&options, &map)) {
            output::warn(
                "no index was made: the voxels are nearly all open space, where one would not help, \
                 or it needs more than --max-index-memory, or their costs are too far apart",
            );
        }
    } else if !info.indexes().iter().any(is_enough) {
        output::warn(
            "no hub labels were made, so queries will still search: they need more than --index-effort \
             or --max-index-memory allows, or the map's costs are too far apart",
        );
    }
    if args.json {
        out.json(&info)?;
    } else {
        let seconds = began.elapsed().as_secs_f64();
        out.line(format_args!("{} in {seconds:.1} s", output::wrote(&args.output, &bytes)))?;
        info.indexes().iter().try_for_each(|index| out.line(index))?;
    }
    Ok(Exit::Done)
}
