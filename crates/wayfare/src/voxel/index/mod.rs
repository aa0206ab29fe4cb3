//! The landmarks of a prepared voxel map, for one set of moves.
//!
//! They stay lower bounds when walls are added or costs rise. A voxel that gets cheaper could break
//! them, so each such place is kept as a shortcut, which a query accounts for.

mod bound;
mod codec;
mod numbering;
mod sweep;

use std::f64::consts::SQRT_2;
use std::sync::Arc;

pub use self::bound::LandmarkBound;
use self::numbering::Numbering;
use super::Voxel;
use super::unit::Unit;
use super::volume::Volume;
use crate::error::Error;
use crate::index::landmarks::{Landmarks, NodeSet};
use crate::index::prepare::{IndexInfo, Prepare};
use crate::lattice::{LatticeMetric, Units, cells_in, enclosing_box, minus};
use crate::query::{Corners, Moves, Options, Profile, Query};

/// The most sets of moves that voxels are prepared for at once.
pub const MAX_MOVE_SETS: usize = 8;
/// Past this many shortcuts, a cheaper voxel joins the nearest.
const MAX_SHORTCUTS: usize = 64;
/// A cheaper voxel joins a shortcut whose sides then add up to at most this.
const SMALL_SHORTCUT: i32 = 16;
/// Once this many voxels have got cheaper, the bounds are too weak to use, and the index is dropped.
const MAX_CHEAPER_VOXELS: u32 = 1 << 14;

/// The options that decide which moves there are, with the defaults in place of those that do not matter.
#[derive(Clone, Copy, PartialEq)]
pub struct MoveSet(Moves, Corners, f64);

impl MoveSet {
    pub fn of(options: &Options) -> Self {
        match options.moves.unwrap_or(Moves::TwentySix) {
            Moves::Any => Self(Moves::TwentySix, Corners::Never, SQRT_2),
            Moves::Six => Self(Moves::Six, Corners::Never, SQRT_2),
            moves => Self(moves, options.corners, options.diagonal_cost),
        }
    }

    /// A query for a plain unit with these moves.
    fn query(self) -> Query<Voxel> {
        Query::everywhere([0; 3]).moves(self.0).corners(self.1).diagonal_cost(self.2)
    }
}

#[derive(Clone)]
pub struct Index {
    table: Arc<Table>,
    /// Each move that is new or cheaper has both ends in one of these.
    shortcuts: Vec<Place>,
    cheaper_voxels: u32,
}

/// The part of an index that no edit changes.
struct Table {
    move_set: MoveSet,
    numbering: Numbering,
    landmarks: Landmarks,
    /// The links that the landmarks were measured with, sorted.
    links: Vec<([Voxel; 2], f64)>,
    /// The landmarks hold for every move that costs no less than it does here.
    prepared: Volume,
    /// A lower bound on the walks of that map.
    metric: (LatticeMetric, Units),
}

/// Some voxels, as much as the landmarks need to know of them.
#[derive(Clone, Copy)]
struct Place {
    bounds: [Voxel; 2],
    nodes: NodeSet,
    /// True if one of them was free and has no number, as in a sealed cave.
    has_strays: bool,
}

impl Index {
    /// `None` if landmarks would not help, or would not fit.
    pub fn new(
        volume: &Volume,
        move_set: MoveSet,
        prepare: &Prepare,
    ) -> Result<Option<Self>, Error> {
        let mut prepared = volume.bare_copy();
        prepared.links = volume.links.without_passages().into();
        let unit = Unit::new(&prepared, &move_set.query())?;
        let Some((numbering, seed)) = Numbering::new(&prepared, &unit, prepare)? else {
            return Ok(None);
        };
        let is_usable = |(ends, _): &([Voxel; 2], f64)| {
            unit.with_rules(&prepared, |rules| ends.iter().all(|&end| rules.is_free(end)))
        };
        let links: Vec<_> = prepared.links.all().filter(is_usable).collect();
        let is_symmetric = unit.is_uniform()
            && links
                .iter()
                .all(|&([from, to], cost)| prepared.links.cost([to, from]) == Some(cost));
        let sweep = |node, backward, cancel: Option<&_>| {
            sweep::costs_from((&prepared, &unit), &numbering, node, backward, cancel)
        };
        let landmarks = Landmarks::new(seed, is_symmetric, sweep, prepare.monitor)?;
        Self::from_parts(move_set, (numbering, landmarks), links, prepared).map(Some)
    }

    fn from_parts(
        move_set: MoveSet,
        (numbering, landmarks): (Numbering, Landmarks),
        links: Vec<([Voxel; 2], f64)>,
        prepared: Volume,
    ) -> Result<Self, Error> {
        let Unit { movement, cheapest, .. } = Unit::new(&prepared, &move_set.query())?;
        // A link can be shorter than any walk.
        let metric = if links.is_empty() {
            LatticeMetric::of(&movement, cheapest, 0)
        } else {
            Default::default()
        };
        let metric = (metric, movement.units);
        let table = Table { move_set, numbering, landmarks, links, prepared, metric }.into();
        Ok(Self { table, shortcuts: Vec::new(), cheaper_voxels: 0 })
    }

    pub fn move_set(&self) -> MoveSet {
        self.table.move_set
    }

    pub fn describe(&self) -> impl Iterator<Item = IndexInfo> {
        let Table {
            move_set: MoveSet(moves, corners, diagonal_cost), numbering, landmarks, ..
        } = &*self.table;
        let bytes = numbering.bytes() + landmarks.bytes();
        IndexInfo::list(None, Some(bytes), Some((*moves, *corners, *diagonal_cost)))
    }

    /// Records that a voxel's cost goes from one figure to another, where a wall's is infinite.
    /// Returns false if the index is no longer of use.
    pub fn record(&mut self, voxel: Voxel, [old, new]: [f64; 2]) -> bool {
        let prepared = self.table.prepared_cost(voxel);
        if new >= prepared || old < prepared {
            return true;
        }
        let place = self.table.place(voxel, 1);
        let size = |other: &Place| {
            let [first, last] = enclosing_box(other.bounds, place.bounds);
            minus(last, first).into_iter().sum::<i32>()
        };
        let is_full = self.shortcuts.len() == MAX_SHORTCUTS;
        match self.shortcuts.iter_mut().min_by_key(|other| size(other)) {
            Some(nearest) if is_full || size(nearest) <= SMALL_SHORTCUT => {
                nearest.bounds = enclosing_box(nearest.bounds, place.bounds);
                nearest.nodes.add(&place.nodes);
                nearest.has_strays |= place.has_strays;
            }
            _ => self.shortcuts.push(place),
        }
        self.cheaper_voxels += 1;
        self.cheaper_voxels < MAX_CHEAPER_VOXELS
    }
}

impl Table {
    fn prepared_cost(&self, voxel: Voxel) -> f64 {
        self.prepared.ground(self.prepared.class(voxel)).cost_for(&Profile::default())
    }

    /// The voxels that are at most `reach` from one along each axis.
    fn place(&self, voxel: Voxel, reach: i32) -> Place {
        let first = voxel.map(|at| (at - reach).max(0));
        let last =
            std::array::from_fn(|axis| (voxel[axis] + reach).min(self.prepared.sides[axis] - 1));
        let mut has_strays = false;
        let nodes = self.landmarks.set_of(cells_in(first, last).filter_map(|voxel| {
            let node = self.numbering.node(voxel);
            has_strays |= node.is_none() && self.prepared_cost(voxel).is_finite();
            node
        }));
        Place { bounds: [first, last], nodes, has_strays }
    }

    /// A lower bound on the cost from one place to another, by the moves and links of the prepared map.
    fn between(&self, from: &Place, to: &Place) -> f64 {
        let ([a, b], [c, d], (metric, units)) = (from.bounds, to.bounds, &self.metric);
        let gap: Voxel =
            std::array::from_fn(|axis| (c[axis] - b[axis]).max(a[axis] - d[axis]).max(0));
        let straight = units.report(metric.between([0; 3], gap));
        // The landmarks know nothing of a voxel that both places share, or of a walk between strays.
        if gap == [0; 3] || from.has_strays && to.has_strays {
            return straight;
        }
        straight.max(self.landmarks.estimate_between(&from.nodes, &to.nodes))
    }
}
