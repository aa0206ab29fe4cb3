//! Views: for a unit of some size and terrain costs, a second grid on which it is one plain cell.
//!
//! Every algorithm and table then works for that unit without change. A view shares the chunks that
//! look the same to the unit. It depends on the cells alone, so answers do not depend on when it
//! was built.

use std::sync::{Arc, PoisonError, RwLock};

use super::Grid;
use super::version::GridVersion;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{AREA, CellStorage, Labels, Rectangle, SIDE};
use crate::lattice::{Lattice, Links, MovementModel, cells_in};
use crate::query::{Profile, Query};
use crate::terrain;
use crate::util::monitor::Monitor;

/// The most views that a grid keeps. The oldest is dropped first.
const MAX_VIEWS: usize = 32;
const MAX_SIZE: i32 = 255;

/// A grid as one unit sees it.
#[derive(Clone)]
pub struct GridView {
    pub grid: Grid,
    /// `None` if the links cost the unit what they cost any other.
    pub links: Option<Arc<Links<2>>>,
}

#[derive(Clone)]
struct View {
    unit: Unit,
    grid: Grid,
}

#[derive(Clone)]
struct Unit {
    size: i32,
    profile: Profile,
}

/// The views that queries have asked for.
#[derive(Default)]
pub struct Views(RwLock<Vec<View>>);

impl Clone for Views {
    fn clone(&self) -> Self {
        Self(RwLock::new(self.0.read().unwrap_or_else(PoisonError::into_inner).clone()))
    }
}

impl Grid {
    /// The view for a query's unit, which is built on first use. `None` if it is this grid itself.
    #[inline]
    pub(in crate::grid) fn view(&self, query: &Query<Cell>) -> Result<Option<GridView>, Error> {
        let needs_view = query.options.size > 1 || !query.profile.0.is_empty();
        let view = || {
            let grid = self.find_view(&MovementModel::new(query)?, query)?;
            Ok(GridView { grid, links: self.0.links.priced_for(&query.profile) })
        };
        needs_view.then(view).transpose()
    }

    fn find_view(&self, movement: &MovementModel<2>, query: &Query<Cell>) -> Result<Grid, Error> {
        let (storage, size, profile) = (self.storage(), movement.extent[0] + 1, &query.profile);
        movement.check_size(storage.sides(), MAX_SIZE)?;
        let find = |views: &[View]| {
            let view =
                views.iter().find(|view| view.unit.size == size && view.unit.profile == *profile);
            view.map(|view| view.grid.clone())
        };
        if let Some(grid) = find(&self.0.views.0.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(grid);
        }
        let unit = Unit { size, profile: profile.clone() };
        let grid = unit.build(storage, query.monitor())?;
        let mut views = self.0.views.0.write().unwrap_or_else(PoisonError::into_inner);
        if find(&views).is_none() {
            if views.len() == MAX_VIEWS {
                views.remove(0);
            }
            views.push(View { unit, grid: grid.clone() });
        }
        Ok(grid)
    }
}

impl Views {
    /// Repairs each view after changes to the cells of these rectangles.
    #[inline]
    pub fn repair(
        &mut self,
        storage: &CellStorage,
        changed: impl Iterator<Item = Rectangle> + Clone,
    ) {
        let views = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        views.retain_mut(|View { unit, grid }| {
            changed.clone().all(|Rectangle { first, last }| {
                let first = first.map(|at| (at - unit.size + 1).max(0));
                let affected = Rectangle { first, last };
                // After a large edit the view is dropped, and built again if it is wanted.
                affected.area() <= 1 << 20 && {
                    let costs = unit.costs_in(storage, affected);
                    grid.paint(first, affected.size(), |cell| costs.at(cell)).is_ok()
                }
            })
        });
    }
}

/// The costs of a rectangle of a view, row by row.
struct CostRectangle {
    first: Cell,
    stride: usize,
    costs: Vec<f64>,
}

impl CostRectangle {
    #[inline]
    fn at(&self, [x, y]: Cell) -> f64 {
        self.costs
            .get((y - self.first[1]) as usize * self.stride + (x - self.first[0]) as usize)
            .map_or(f64::INFINITY, |&cost| cost)
    }
}

impl Unit {
    fn build(&self, base: &CellStorage, monitor: Monitor) -> Result<Grid, Error> {
        let mut view = CellStorage { labels: Labels::default(), ..base.clone() };
        for origin in base.origins() {
            let chunk = Rectangle { first: origin, last: origin.map(|at| at + SIDE as i32 - 1) };
            let patch = chunk.grown(1, base);
            if !self.may_change(base, patch) {
                continue;
            }
            monitor.check()?;
            let costs = self.costs_in(base, patch);
            if !patch.cells().all(|cell| costs.at(cell) == base.cost_of(cell)) {
                let class = |cell| terrain::from_cost(costs.at(cell), cell);
                view.install(&[origin], view.build(&[origin], class, |cell| costs.at(cell))?);
            }
        }
        view.stats.is_order_independent = true;
        view.stats.update_totals(&view.chunks);
        Ok(Grid(Arc::new(GridVersion::new(view))))
    }

    /// False if these cells are sure to look the same to the unit.
    fn may_change(&self, base: &CellStorage, cells: Rectangle) -> bool {
        let is_named = |classes: &[u8; AREA]| {
            self.profile.0.iter().any(|entry| classes.contains(&(entry.0 as u8)))
        };
        self.size > 1
            || cells.chunk_origins().any(|origin| {
                is_named(&base.chunk(origin).classes)
                    || base.labels_of_chunk(origin).is_some_and(is_named)
            })
    }

    /// The view's costs in a rectangle. Each is the greatest under the unit: a sliding maximum
    /// along each axis, by windows that double in width.
    fn costs_in(&self, base: &CellStorage, Rectangle { first, last }: Rectangle) -> CostRectangle {
        if self.size > base.width.min(base.height) {
            return CostRectangle { first, stride: 0, costs: Vec::new() };
        }
        let last = last.map(|at| at + self.size - 1);
        let stride = (last[0] - first[0] + 1) as usize;
        let cost = |cell| base.contains(cell).then(|| base.cost_for(cell, &self.profile));
        let mut costs: Vec<_> =
            cells_in(first, last).map(|cell| cost(cell).unwrap_or(f64::INFINITY)).collect();
        for step in [1, stride] {
            let mut width = 1;
            while width < self.size as usize {
                let more = width.min(self.size as usize - width);
                for at in 0..costs.len() - more * step {
                    costs[at] = costs[at].max(costs[at + more * step]);
                }
                width += more;
            }
        }
        CostRectangle { first, stride, costs }
    }
}
