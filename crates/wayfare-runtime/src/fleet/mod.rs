//! Fleets on any grid or graph, in the points and names that their user gave.

pub mod plan;
pub mod planner;

use wayfare::{Cell, ErrorKind, Graph, Grid, Node, Query};
use wayfare_formats::{GraphMap, GridMap};

use self::plan::Paths;
use crate::Error;
use crate::options::resolved::ResolvedOptions;
use crate::points::point::Coordinates;

/// A value of one type on a grid, and of another on a graph.
#[derive(Clone, Debug)]
pub enum PerKind<OnGrid, OnGraph> {
    Grid(OnGrid),
    Graph(OnGraph),
}

/// Runs the same code on whichever kind a [`PerKind`] is, and with a map on what that holds too.
macro_rules! per_kind {
    ($any:expr, $map:expr, ($value:pat, $kind:ident) => $work:expr) => {
        match ($any, $map) {
            (PerKind::Grid($value), Map::Grid($kind)) => $work,
            (PerKind::Graph($value), Map::Graph($kind)) => $work,
            _ => unreachable!("no edit changes the kind of a map"),
        }
    };
    ($any:expr, $value:pat => $work:expr) => {
        match $any {
            PerKind::Grid($value) => $work,
            PerKind::Graph($value) => $work,
        }
    };
}

/// Makes a [`PerKind`] from what a map holds, or fails if no fleet can move there.
macro_rules! for_kind {
    ($map:expr, $kind:ident => $make:expr) => {
        match $map {
            Map::Grid($kind) => PerKind::Grid($make),
            Map::Graph($kind) => PerKind::Graph($make),
            Map::Voxels(_) | Map::Mesh(_) => return Err(crate::fleet::wrong_kind()),
        }
    };
}
pub(crate) use {for_kind, per_kind};

pub fn wrong_kind() -> Error {
    let message = "a fleet needs a grid or a graph; on a navmesh, use a crowd";
    Error::new(ErrorKind::InvalidOption, message)
}

/// Sets the options on the query of a fleet.
pub fn setter<'a, P: Coordinates>(
    options: &'a ResolvedOptions,
) -> impl FnOnce(Query<P>) -> Query<P> + 'a {
    |query| options.apply(query)
}

/// Keeps a plan with the map that its points are on.
pub trait KeepsPlans<P> {
    fn keep(&self, plan: wayfare_fleet::Plan<P>) -> Paths;
}

impl KeepsPlans<Cell> for GridMap {
    fn keep(&self, plan: wayfare_fleet::Plan<Cell>) -> Paths {
        PerKind::Grid((self.clone(), plan))
    }
}

impl KeepsPlans<Node> for GraphMap {
    fn keep(&self, plan: wayfare_fleet::Plan<Node>) -> Paths {
        PerKind::Graph((self.clone(), plan))
    }
}

pub type AnyPlanner = PerKind<wayfare_fleet::Planner<Grid>, wayfare_fleet::Planner<Graph>>;
pub type AnyFleet = PerKind<wayfare_fleet::Fleet<Grid>, wayfare_fleet::Fleet<Graph>>;
pub type AnyReservations =
    PerKind<wayfare_fleet::Reservations<Grid>, wayfare_fleet::Reservations<Graph>>;
