//! The lower bounds that the landmarks give for one query, whatever has changed since they were measured.
//!
//! A path is walks, which cost at least what they did, with shortcuts between them: new links, and
//! places that have got cheaper. Dijkstra's algorithm over the shortcuts alone bounds the cost from
//! each to a goal. Each then counts as one more goal, with that cost added.

use std::sync::Arc;

use super::{Index, Place, Table};
use crate::index::landmarks::GoalRow;
use crate::lattice::{GoalHeuristic, Units};
use crate::search::{Target, fixed};
use crate::voxel::Voxel;

/// With more goals and new links than this, or more voxels `within` the goals, the bounds cost more than they save.
const MAX_PLACES: usize = 128;
const MAX_GOAL_VOXELS: f64 = 16_384.0;
/// The most rows that an estimate reads. Further goals and shortcuts share them.
const MAX_ROWS: usize = 8;
/// One unit of work is this many bounds between two places.
const BOUNDS_PER_UNIT: usize = 4;

#[derive(Clone, Copy)]
struct Shortcut {
    entry: Place,
    exit: Place,
    cost: f64,
    /// A lower bound on the cost from its entry, through it, to a goal.
    to_goal: f64,
}

#[derive(Clone, Default)]
pub struct LandmarkBound {
    /// `None` if the query has no use for landmarks.
    table: Option<Arc<Table>>,
    /// No voxel costs the unit less than this times its own cost.
    factor: f64,
    rows: Vec<GoalRow>,
    /// The goals come first, as shortcuts that cost nothing.
    shortcuts: Vec<Shortcut>,
}

impl LandmarkBound {
    pub fn clear(&mut self) {
        self.table = None;
    }

    /// Sets the bounds up, unless that is too much work. Returns the work that it took.
    pub fn set(
        &mut self,
        index: &Index,
        heuristic: &GoalHeuristic<3>,
        units: &Units,
        factor: f64,
    ) -> u64 {
        let (table, goals, shortcuts) = (&*index.table, &heuristic.goals, &mut self.shortcuts);
        let side = 2.0 * goals.policy.within.floor() + 1.0;
        let goal_voxels = side * side * side * goals.targets.len() as f64;
        let is_new = |&(ends, cost): &([Voxel; 2], f64)| {
            let old = table.links.binary_search_by_key(&ends, |link| link.0);
            !old.is_ok_and(|at| factor * table.links[at].1 <= cost * (1.0 + 1e-9))
        };
        let new_links =
            heuristic.links.iter().map(|&(ends, cost)| (ends, units.report(cost))).filter(is_new);
        if goal_voxels > MAX_GOAL_VOXELS
            || goals.targets.len() + new_links.clone().count() > MAX_PLACES
        {
            return 0;
        }
        let open = |entry, exit, cost| Shortcut { entry, exit, cost, to_goal: f64::INFINITY };
        let places =
            goals.targets.iter().map(|&goal| table.place(goal, goals.policy.within as i32));
        shortcuts.clear();
        shortcuts.extend(places.map(|goal| Shortcut { to_goal: 0.0, ..open(goal, goal, 0.0) }));
        shortcuts.extend(index.shortcuts.iter().map(|&place| open(place, place, 0.0)));
        shortcuts.extend(
            new_links
                .map(|([from, to], cost)| open(table.place(from, 0), table.place(to, 0), cost)),
        );
        self.rows.clear();
        for done in 0..shortcuts.len() {
            let rest = &mut shortcuts[done..];
            let least = (0..rest.len()).min_by_key(|&at| rest[at].to_goal.to_bits());
            rest.swap(0, least.unwrap_or(0));
            let Shortcut { entry, to_goal, .. } = rest[0];
            for other in rest[1..].iter_mut().filter(|other| other.cost + to_goal < other.to_goal) {
                other.to_goal =
                    other.to_goal.min(other.cost + table.between(&other.exit, &entry) + to_goal);
            }
            add_row(&mut self.rows, table.landmarks.goal_past(&entry.nodes, to_goal));
        }
        (self.table, self.factor) = (Some(Arc::clone(&index.table)), factor);
        ((goal_voxels as usize + shortcuts.len() * shortcuts.len() / 2) / BOUNDS_PER_UNIT) as u64
    }

    /// A lower bound on the cost from a voxel to a goal.
    #[inline(always)]
    pub fn estimate(&self, voxel: Voxel, units: &Units) -> u64 {
        let Some(table) = &self.table else { return 0 };
        table.numbering.node(voxel).map_or(0, |node| {
            units
                .of(self.factor * table.landmarks.estimate_to_nearest(node, &self.rows))
                .min(fixed::MAX)
        })
    }

    pub fn is_set(&self) -> bool {
        self.table.is_some()
    }

    /// A target whose heuristic is the maximum of another's and this bound.
    #[inline]
    pub fn with<T: Target<Voxel, u64>>(&self, target: T, units: Units) -> impl Target<Voxel, u64> {
        WithLandmarks { target, bound: self, units }
    }
}

/// Adds a row. It joins the one that it weakens least, if it weakens none or there is no room.
fn add_row(rows: &mut Vec<GoalRow>, row: GoalRow) {
    let is_full = rows.len() == MAX_ROWS;
    match rows.iter_mut().min_by_key(|other| other.loss_by(&row)) {
        Some(nearest) if is_full || nearest.loss_by(&row) == 0 => nearest.add(&row),
        _ => rows.push(row),
    }
}

struct WithLandmarks<'a, T> {
    target: T,
    bound: &'a LandmarkBound,
    units: Units,
}

impl<T: Target<Voxel, u64>> Target<Voxel, u64> for WithLandmarks<'_, T> {
    #[inline(always)]
    fn is_goal(&self, voxel: &Voxel, f: u64) -> bool {
        self.target.is_goal(voxel, f)
    }

    #[inline(always)]
    fn estimate(&self, &voxel: &Voxel) -> u64 {
        self.target.estimate(&voxel).max(self.bound.estimate(voxel, &self.units))
    }

    fn report(&self, cost: u64) -> f64 {
        self.target.report(cost)
    }

    fn distance_to_goal(&self, voxel: &Voxel) -> Option<f64> {
        self.target.distance_to_goal(voxel)
    }
}
