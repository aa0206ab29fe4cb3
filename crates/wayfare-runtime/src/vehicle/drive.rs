//! A search for a vehicle's path.

use wayfare::{Cancel, ErrorKind, Reason};
use wayfare_formats::{GridMap, Map};
use wayfare_vehicle::Trip;

use super::VehicleSettings;
use super::route::VehicleRoute;
use crate::clock::Stopwatch;
use crate::crowd::Frame;
use crate::handles::MapHandle;
use crate::{Error, Options, Point, Status};

/// The work between two looks at the cancel flag.
const SLICE: u64 = 50_000;

/// A [`wayfare_vehicle::Drive`] on a grid of squares, as that was at first.
#[derive(Debug)]
pub struct Drive {
    inner: wayfare_vehicle::Drive,
    frame: Frame,
    /// The start and the goal as the user gave them, and as the engine has them.
    ends: [[[f64; 3]; 2]; 2],
    footprint: Vec<[f64; 2]>,
    cancel: Option<Cancel>,
    micros: f64,
}

/// A search as the engine has it, for drawing: in cells from the grid's top left, whatever the map's units.
#[derive(Clone, Debug)]
pub struct DriveInCells {
    /// The start and the goal.
    pub ends: [[f64; 3]; 2],
    /// The vehicle's corners at the pose 0, 0, 0.
    pub footprint: Vec<[f64; 2]>,
    /// The poses of [`VehicleRoute::path`].
    pub path: Vec<[f64; 3]>,
}

fn squares(map: &Map) -> Result<&GridMap, Error> {
    match map {
        Map::Grid(map)
            if map.moves.is_none_or(|moves| moves.hex().is_none()) && !map.axes.is_staggered() =>
        {
            Ok(map)
        }
        Map::Grid(_) | Map::Voxels(_) | Map::Graph(_) | Map::Mesh(_) => {
            Err(Error::bad_input("a vehicle needs a grid of squares; use such a map"))
        }
    }
}

/// Refuses the options that would change the answer to a query, but that a vehicle cannot follow.
fn check(options: &Options) -> Result<(), Error> {
    let given = options.untraced()?.query.options();
    let refusals = [
        (given.size > 1, "size", "give it a footprint"),
        (given.radius > 0.0, "radius", "give it a footprint"),
        (given.nearest, "nearest", "use within"),
        (options.overlay.is_some(), "overlay", "edit the map"),
        (options.max_cost().is_some(), "max_cost", "use max_expansions"),
    ];
    refusals.iter().find(|refusal| refusal.0).map_or(Ok(()), |(_, name, fix)| {
        Err(Error::new(ErrorKind::InvalidOption, format!("{name} is not for a vehicle; {fix}")))
    })
}

impl Drive {
    /// A pose is x, y and a heading in degrees. Of the options, it follows `cost`, `within`, `max_expansions`,
    /// `max_memory` and the cancel flag.
    pub fn new(
        map: &Map,
        settings: &VehicleSettings,
        from: [f64; 3],
        to: [f64; 3],
        options: &Options,
    ) -> Result<Self, Error> {
        let (began, grid, frame) = (Stopwatch::start(), &squares(map)?.grid, Frame::of(map)?);
        check(options)?;
        let read = |role: &str, pose @ [x, y, degrees]: [f64; 3]| {
            let [column, _, row] = frame.read_point(map, &Point::plain([x, y, 0.0]))?;
            let is_inside = (0.0..=grid.width() as f64).contains(&column)
                && (0.0..=grid.height() as f64).contains(&row);
            if !is_inside && [column, row] != [x, y] {
                let [[x0, y0, _], [x1, y1, _]] =
                    [[0.0; 3], [grid.width() as f64, 0.0, grid.height() as f64]]
                        .map(|corner| frame.point(corner).map(crate::short));
                let message = format!(
                    "the {role} {x},{y} is outside the map; use a point between its corners {x0},{y0} and {x1},{y1}"
                );
                return Err(Error::new(ErrorKind::OutOfBounds, message));
            }
            Ok([pose, [column, row, frame.heading(degrees)]])
        };
        let (ends, limits) = ([read("start", from)?, read("goal", to)?], options.query.limits());
        let mut trip = Trip::new(ends[0][1], ends[1][1]).within_degrees(settings.within_degrees);
        trip = trip.within(options.query.options().within / frame.scale());
        trip = limits.max_expansions.into_iter().fold(trip, Trip::max_expansions);
        trip = limits.max_memory.into_iter().fold(trip, Trip::max_memory);
        let vehicle = settings.vehicle(map, frame, options)?;
        let inner = wayfare_vehicle::Drive::new(grid, &vehicle, &trip)?;
        let (footprint, cancel) = (vehicle.footprint().to_vec(), options.cancel.clone());
        Ok(Self { inner, frame, ends, footprint, cancel, micros: began.micros() })
    }

    /// The same on a binding's map, as that is now.
    pub fn on_handle(
        handle: &MapHandle,
        settings: &VehicleSettings,
        from: [f64; 3],
        to: [f64; 3],
        options: &Options,
    ) -> Result<Self, Error> {
        Self::new(&*handle.map()?, settings, from, to, options)
    }

    /// Does about this much work, and says whether the search has ended or spent a budget.
    pub fn step(&mut self, work: u64) -> bool {
        let began = Stopwatch::start();
        let is_done = self.inner.step(work).is_ready();
        self.micros += began.micros();
        is_done
    }

    /// Goes on to the end, or until the options' cancel flag is raised, and gives the answer.
    pub fn run(&mut self) -> VehicleRoute {
        while !self.is_cancelled() && !self.step(SLICE) {}
        self.route()
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The vehicle, its ends and its path so far, in cells.
    pub fn in_cells(&self) -> DriveInCells {
        let path = self.inner.route().path().unwrap_or_default().to_vec();
        DriveInCells { ends: self.ends.map(|end| end[1]), footprint: self.footprint.clone(), path }
    }

    /// The answer as it stands.
    pub fn route(&self) -> VehicleRoute {
        let (began, route) = (Stopwatch::start(), self.inner.route());
        let to_user = |&pose @ [column, row, degrees]: &[f64; 3]| {
            let [x, y, _] = self.frame.point([column, 0.0, row]);
            let end = self.ends.iter().find(|end| end[1] == pose);
            end.map_or([x, y, self.frame.heading(degrees).rem_euclid(360.0) % 360.0], |end| end[0])
        };
        let [cost, lower_bound, length] = [route.cost(), route.lower_bound(), route.length()]
            .map(|cells| Some(cells? * self.frame.scale()));
        let was_stopped = self.is_cancelled() && route.reason() == Some(Reason::MaxExpansions);
        VehicleRoute {
            status: match route.reason() {
                None => Status::Found,
                Some(_) if route.is_no_path() => Status::NoPath,
                Some(_) => Status::Incomplete,
            },
            reason: if was_stopped { Some(Reason::Cancelled) } else { route.reason() },
            quality: route.quality(),
            bound: route.bound(),
            path: route.path().unwrap_or_default().iter().map(to_user).collect(),
            reversals: route.reversals().to_vec(),
            starts_in_reverse: route.starts_in_reverse(),
            stats: route.stats(),
            is_in_metres: self.frame.is_mirrored(),
            micros: self.micros + began.micros(),
            cost,
            lower_bound,
            length,
        }
    }
}
