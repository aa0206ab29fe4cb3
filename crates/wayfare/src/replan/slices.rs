//! The rules that the flow fields of all maps share.

use crate::error::Error;
use crate::query::{Cancel, Query};
use crate::util::monitor::Monitor;
use crate::util::slice::{Slice, Unfinished};

/// The most work between two looks at the clock, the cancel flag and the memory in use.
pub const TURN: u64 = 1024;

pub fn first_goal<P: Copy>(goals: &[P]) -> Result<P, Error> {
    let first = goals.first().copied();
    first.ok_or_else(|| Error::bad_input("a flow field has no goal; give it one or more"))
}

/// Fails if a field of this size does not fit in `max_memory` beside the map's tables that it uses.
pub fn check_memory<P>(query: &Query<P>, table_bytes: usize, bytes: usize) -> Result<(), Error> {
    let rest = query.budget.beside_tables(table_bytes);
    let room = rest.as_ref().unwrap_or(&query.budget).limits.max_memory;
    match query.budget.limits.max_memory {
        Some(most) if Some(bytes) > room => Err(Error::invalid_option(format!(
            "max_memory is {most} bytes, and the flow field needs more; raise it, or cover less of the map with max_cost"
        ))),
        _ => Ok(()),
    }
}

/// Gives `build` a slice of work. Returns the work that it did, and its error if it failed.
pub fn spend_slice(
    work: u64,
    flag: Option<&Cancel>,
    build: impl FnOnce(&mut Slice) -> Result<(), Unfinished>,
) -> (u64, Result<(), Error>) {
    let mut slice = Slice::new(work, flag.into_iter().fold(Monitor::new(), Monitor::cancel));
    let ended = match build(&mut slice) {
        Ok(()) | Err(Unfinished::Paused) => Ok(()),
        Err(Unfinished::Failed(error)) => Err(error),
    };
    (slice.done(), ended)
}

/// Ticks until the time is up, and returns the work done. `tick` returns its work, and whether the
/// field is finished. The first tick has no work, and only shows the field the map.
pub fn take_turns(
    mut time_is_up: impl FnMut() -> bool,
    mut tick: impl FnMut(u64) -> Result<(u64, bool), Error>,
) -> Result<u64, Error> {
    let (mut done, mut is_finished) = tick(0)?;
    while !is_finished && !time_is_up() {
        let work;
        (work, is_finished) = tick(TURN)?;
        done += work;
    }
    Ok(done)
}
