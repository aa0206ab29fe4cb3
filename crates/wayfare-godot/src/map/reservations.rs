//! `WayfareReservations`.

use godot::global::Error as Code;
use godot::prelude::*;
use wayfare_runtime::AtEnd;
use wayfare_runtime::handles::Reservations;

use super::WayfareMap;
use super::coordinates::Coordinates;
use super::fleet_plan::WayfareFleetPlan;
use super::options::{Options, read_options};
use crate::error::{Error, attempt, code};

#[godot_api(secondary)]
impl WayfareMap {
    /// Makes an empty table of paths that are taken, on a grid or a graph. `moves` is 4 unless it is given.
    #[func]
    fn reservations(
        &self,
        #[opt(default = Options::none())] options: Options,
    ) -> Option<Gd<WayfareReservations>> {
        self.with(|map| {
            let inner = Reservations::new(map, &read_options(&options, map)?)?;
            Ok(Some(Gd::from_object(WayfareReservations { inner })))
        })
    }
}

/// Paths that are taken, and a search for the earliest arrival among them. `WayfareMap.reservations` makes one.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct WayfareReservations {
    inner: Reservations,
}

#[godot_api]
impl WayfareReservations {
    /// Takes `path[i]` at `time + i`, and returns a number for `release`, or -1. The path need not follow the map's
    /// moves. Its end stays taken for ever, unless it `leaves`.
    #[func]
    fn reserve(
        &mut self,
        path: Variant,
        #[opt(default = 0)] time: i64,
        #[opt(default = false)] leaves: bool,
    ) -> i64 {
        let reserved = attempt(|| {
            let path = self.inner.handle().read_all(&path)?;
            self.inner.reserve(&path, read_time(time)?, at_end(leaves))
        });
        reserved.map_or(-1, i64::from)
    }

    /// Frees a reserved path.
    #[func]
    fn release(&mut self, reservation: u32) -> Code {
        code(|| self.inner.release(reservation))
    }

    /// The earliest arrival of an agent that is at `from` at `time`, as a plan with one path. It is not reserved.
    /// Unless the agent `leaves` the map at its goal, it arrives only when it can stay.
    #[func]
    fn path(
        &mut self,
        from: Variant,
        to: Variant,
        #[opt(default = 0)] time: i64,
        #[opt(default = false)] leaves: bool,
    ) -> Gd<WayfareFleetPlan> {
        let map = self.inner.handle().clone();
        WayfareFleetPlan::of(&map, || {
            self.inner.path(map.read(&from)?, map.read(&to)?, read_time(time)?, at_end(leaves))
        })
    }
}

fn read_time(time: i64) -> Result<u32, Error> {
    let refuse = |_| Error::bad_input(format!("time cannot be {time}; count the steps from 0"));
    time.try_into().map_err(refuse)
}

fn at_end(leaves: bool) -> AtEnd {
    if leaves { AtEnd::Leave } else { AtEnd::Stay }
}
