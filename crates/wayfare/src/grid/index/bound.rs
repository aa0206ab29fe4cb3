//! The lower bounds that a grid's landmarks give for one query, whatever has changed since they were measured.

use std::sync::Arc;

use super::changes::CellSet;
use super::{Indexes, quarters};
use crate::grid::Cell;
use crate::grid::moves::Octile;
use crate::grid::storage::{CellStorage, Rectangle};
use crate::index::landmarks::{GoalRow, Landmarks};
use crate::index::shortcuts::{Shortcut, WithBound, add_row, settle_nearest};
use crate::lattice::{GoalHeuristic, MoveRules, Units};
use crate::query::{Profile, Query};
use crate::search::{Target, fixed};
use crate::terrain::{self, WALL};

/// With more links than this, or more cells `within` the goals, working the bounds out costs more than it saves.
const MAX_LINKS: usize = 128;
const MAX_GOAL_CELLS: f64 = 16_384.0;
/// The most rows for shortcuts. Further ones share them.
const MAX_SHORTCUT_ROWS: usize = 6;
/// One unit of work is this many bounds between two sets of cells, or cells added to a set.
const BOUNDS_PER_UNIT: u64 = 4;

#[derive(Clone)]
struct Table {
    landmarks: Arc<Landmarks>,
    quarters: Arc<Landmarks>,
    prepared: Arc<CellStorage>,
}

#[derive(Clone, Default)]
pub struct IndexBound {
    /// `None` if the query has no use of landmarks.
    table: Option<Table>,
    /// Whether a cell may be free that was a wall then.
    has_new_cells: bool,
    /// No cell costs the unit less than this times its cost on the grid.
    pub factor: f64,
    /// Those of the goals, and then those of the shortcuts.
    rows: Vec<GoalRow>,
    /// No path from the start that takes a shortcut costs less than this.
    pub by_shortcut: f64,
    pub work: u64,
    goals: Vec<CellSet>,
    shortcuts: Vec<Shortcut<CellSet>>,
}

impl IndexBound {
    #[inline]
    pub fn clear(&mut self) {
        (self.table, self.factor, self.work) = (None, 0.0, 0);
    }

    /// Leaves `factor` at 0 if the indexes say nothing about this query. `base` has the grid's own cells.
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn set(
        &mut self,
        (indexes, base): (&Indexes, &CellStorage),
        rules: MoveRules<CellStorage, 2>,
        heuristic: &GoalHeuristic<2>,
        query: &Query<Cell>,
    ) {
        let (prepared, landmarks) = (&*indexes.changes.prepared, indexes.landmarks.as_deref());
        let (goals, factor) = (&heuristic.goals, least_factor(base, &query.profile));
        let side = 2.0 * goals.policy.within.floor() + 1.0;
        let goal_cells = side * side * goals.targets.len() as f64;
        let is_affordable = heuristic.links.len() <= MAX_LINKS && goal_cells <= MAX_GOAL_CELLS;
        let (Some(places), Ok(units), true) = (
            &indexes.changes.shortcuts,
            indexes.move_set.units(prepared),
            is_affordable && factor > 0.0,
        ) else {
            return;
        };
        self.goals.clear();
        for group in 0..heuristic.groups.balls.len() {
            let members =
                goals.targets.iter().zip(&heuristic.groups.members).filter(|it| it.1.1 == group);
            let sets = members.map(|(&goal, _)| {
                let around = Rectangle::of_cell(goal).grown(goals.policy.within as i32, prepared);
                let is_within = |cell| rules.movement.distance(cell, goal) <= goals.policy.within;
                CellSet::new(prepared, landmarks, around, is_within)
            });
            self.goals.extend(sets.reduce(|mut all, set| {
                all.add(&set);
                all
            }));
        }
        let single = |cell| CellSet::new(prepared, landmarks, Rectangle::of_cell(cell), |_| true);
        let links = heuristic.links.iter().map(|&([from, to], cost)| {
            (single(from), single(to), rules.movement.units.report(cost))
        });
        let all = places.iter().map(|&place| (place, place, 0.0)).chain(links);
        self.shortcuts.clear();
        self.shortcuts.extend(all.map(|(entry, exit, cost)| Shortcut {
            entry,
            exit,
            cost,
            to_goal: 0.0,
        }));
        self.work = goal_cells as u64 / BOUNDS_PER_UNIT;
        self.price_shortcuts(Walks { landmarks, units }, &single(query.from));
        (self.factor, self.has_new_cells) = (factor, indexes.changes.cheaper > 0);
        if let Some((landmarks, quarters)) = indexes.landmarks.clone().zip(indexes.quarters.clone())
        {
            self.list_rows(&landmarks);
            self.table = Some(Table {
                landmarks,
                quarters,
                prepared: Arc::clone(&indexes.changes.prepared),
            });
        }
    }

    /// Sorts the shortcuts by their cost to a goal. It stops once the bound from the start is known, and the
    /// remaining ones get a lower bound.
    fn price_shortcuts(&mut self, walks: Walks, start: &CellSet) {
        for shortcut in &mut self.shortcuts {
            let direct = self.goals.iter().map(|goal| walks.between(&shortcut.exit, goal));
            shortcut.to_goal = shortcut.cost + direct.fold(f64::INFINITY, f64::min);
        }
        let (count, mut bounds) = (self.shortcuts.len(), self.shortcuts.len() * self.goals.len());
        self.by_shortcut = f64::INFINITY;
        for done in 0..count {
            let open = &mut self.shortcuts[done..];
            let Shortcut { entry, to_goal, .. } =
                settle_nearest(open, |from, to| walks.between(from, to));
            bounds += open.len();
            if to_goal >= self.by_shortcut {
                open.iter_mut().for_each(|shortcut| shortcut.to_goal = to_goal);
                break;
            }
            self.by_shortcut = self.by_shortcut.min(walks.between(start, &entry) + to_goal);
        }
        self.work += bounds as u64 / BOUNDS_PER_UNIT;
    }

    fn list_rows(&mut self, landmarks: &Landmarks) {
        self.rows.clear();
        self.rows.extend(self.goals.iter().map(|goal| landmarks.goal_past(&goal.nodes, 0.0)));
        let most = self.rows.len() + MAX_SHORTCUT_ROWS;
        for Shortcut { entry, to_goal, .. } in &self.shortcuts {
            add_row(&mut self.rows, landmarks.goal_past(&entry.nodes, *to_goal), most);
        }
    }

    #[inline]
    pub fn has_landmarks(&self) -> bool {
        self.table.is_some()
    }

    /// Shortcuts make the landmarks both weaker and slower to read.
    pub fn has_shortcuts(&self) -> bool {
        !self.shortcuts.is_empty()
    }

    pub fn drop_landmarks(&mut self) {
        self.table = None;
    }

    /// A target whose heuristic is the maximum of another's and the landmarks' bound.
    #[inline]
    pub fn with<T: Target<Cell, u64>>(&self, target: T, units: Units) -> impl Target<Cell, u64> {
        WithBound(
            target,
            #[inline(always)]
            move |at| self.estimate(at, &units),
        )
    }

    /// A lower bound on the cost to a goal from each cell of `view` in the same quarter as this one.
    #[inline(always)]
    pub fn of_quarter(&self, view: &CellStorage, cell: Cell) -> f64 {
        match &self.table {
            Some(Table { quarters, prepared, .. })
                if !(self.has_new_cells && quarters::has_new_cell([prepared, view], cell)) =>
            {
                self.factor
                    * quarters.estimate_to_nearest(quarters::row_of(prepared, cell), &self.rows)
            }
            _ => 0.0,
        }
    }

    /// A lower bound on the cost from a cell to a goal.
    #[inline(always)]
    pub fn estimate(&self, cell: Cell, units: &Units) -> u64 {
        match &self.table {
            Some(Table { landmarks, prepared, .. })
                if !(self.has_new_cells && prepared.class(cell) == WALL) =>
            {
                units
                    .of(self.factor
                        * landmarks.estimate_to_nearest(prepared.id(cell) as usize, &self.rows))
                    .min(fixed::MAX)
            }
            _ => 0,
        }
    }
}

/// Lower bounds on the walks of the prepared grid.
#[derive(Clone, Copy)]
struct Walks<'a> {
    landmarks: Option<&'a Landmarks>,
    units: Units,
}

impl Walks<'_> {
    #[inline]
    fn between(&self, from: &CellSet, to: &CellSet) -> f64 {
        let ([a, b], [c, d]) = (from.bounds, to.bounds);
        let gap = [0, 1].map(|axis| (c[axis] - b[axis]).max(a[axis] - d[axis]).max(0));
        // Sets that overlap may share a cell that the landmarks do not know.
        if gap == [0, 0] {
            return 0.0;
        }
        let straight =
            self.units.report(Octile::open_ground(self.units.cheapest).between([0, 0], gap));
        self.landmarks
            .map_or(straight, |all| straight.max(all.estimate_between(&from.nodes, &to.nodes)))
    }
}

/// The least ratio, up to 1, of what a cell costs a unit to what it costs on the grid.
fn least_factor(storage: &CellStorage, profile: &Profile) -> f64 {
    let factor = |&(class, cost): &(char, f64)| match class as u8 {
        _ if cost.is_infinite() => 1.0,
        // A label may lie on a wall.
        class if class == WALL || storage.has_labels() => 0.0,
        class => cost / terrain::cost(class),
    };
    profile.0.iter().map(factor).fold(1.0, f64::min)
}
