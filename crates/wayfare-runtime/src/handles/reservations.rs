//! One agent among obstacles whose movements are known.

use wayfare_formats::Map;

use super::{MapHandle, Xyz, points};
use crate::clock::Stopwatch;
use crate::fleet::{AnyReservations, KeepsPlans, PerKind, for_kind, per_kind, setter};
use crate::points::point::read_all;
use crate::points::typed_map::TypedMap;
use crate::{AtEnd, Error, FleetPlan, Options, Point};

/// [`wayfare_fleet::Reservations`] on a grid or a graph, which they follow through its edits.
#[derive(Clone, Debug)]
pub struct Reservations {
    handle: MapHandle,
    inner: AnyReservations,
}

impl Reservations {
    /// No reservations yet. Every search follows these options.
    pub fn new(handle: &MapHandle, options: &Options) -> Result<Self, Error> {
        let map = &*handle.map()?;
        let resolved = options.untraced()?.on(map)?;
        let inner = for_kind!(map, kind => wayfare_fleet::Reservations::with_options(kind.engine(), setter(&resolved))?);
        Ok(Self { handle: handle.clone(), inner })
    }

    /// Takes `path[i]` at `time + i`, and returns a number for [`release`](Self::release).
    pub fn reserve(&mut self, path: &[Xyz], time: u32, at_end: AtEnd) -> Result<u32, Error> {
        per_kind!(&mut self.inner, &*self.handle.map()?, (reservations, kind) => {
            Ok(reservations.reserve(&read_all(&points(path), |point| kind.point(point))?, time, at_end)?)
        })
    }

    /// Frees a reserved path.
    pub fn release(&mut self, id: u32) -> Result<(), Error> {
        Ok(per_kind!(&mut self.inner, reservations => reservations.release(id))?)
    }

    /// The earliest arrival of an agent that is at `from` at `time`, as a plan with one path. Nothing is reserved.
    pub fn path(
        &mut self,
        from: Xyz,
        to: Xyz,
        time: u32,
        at_end: AtEnd,
    ) -> Result<FleetPlan, Error> {
        let began = Stopwatch::start();
        let paths = per_kind!(&mut self.inner, &*self.handle.map()?, (reservations, kind) => {
            let (from, to) = (kind.point(&Point::plain(from))?, kind.point(&Point::plain(to))?);
            kind.keep(reservations.path(kind.engine(), from, to, time, at_end)?)
        });
        Ok(FleetPlan { paths, was_cancelled: false, micros: began.micros() })
    }

    /// The map that they follow.
    pub fn handle(&self) -> &MapHandle {
        &self.handle
    }
}
