//! The lower bounds that the landmarks give for one query, whatever has changed since they were measured.

use std::sync::Arc;

use super::{Index, Place, Table};
use crate::index::landmarks::GoalRow;
use crate::index::shortcuts::{Shortcut, WithBound, add_row, settle_nearest};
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

#[derive(Clone, Default)]
pub struct LandmarkBound {
    /// `None` if the query has no use for landmarks.
    table: Option<Arc<Table>>,
    /// No voxel costs the unit less than this times its own cost.
    factor: f64,
    rows: Vec<GoalRow>,
    /// The goals come first, as shortcuts that cost nothing.
    shortcuts: Vec<Shortcut<Place>>,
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
            let Shortcut { entry, to_goal, .. } =
                settle_nearest(&mut shortcuts[done..], |from, to| table.between(from, to));
            add_row(&mut self.rows, table.landmarks.goal_past(&entry.nodes, to_goal), MAX_ROWS);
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
        WithBound(
            target,
            #[inline(always)]
            move |at| self.estimate(at, &units),
        )
    }
}
