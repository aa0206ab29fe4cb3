//! A grid as a unit of some size and profile sees it: a second grid, on which that unit is one cell.
//!
//! Every algorithm and table then serves the unit as it is. A view shares the chunks that look the
//! same to the unit, and depends on the cells alone, so no answer shows when it was built.

use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock};

use super::Cell;
use super::chunk::{AREA, SIDE};
use super::layout::{Layout, origins};
use super::map::Grid;
use crate::error::Error;
use crate::lattice::{Gait, Lattice, each_in};
use crate::query::{Profile, Query};
use crate::terrain;

/// The most views that a grid keeps. The oldest makes room.
const MAX_VIEWS: usize = 32;
const MAX_SIZE: i32 = 255;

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
    /// The grid for this unit, if it is not this one. It is built if this is its first use.
    #[inline]
    pub(super) fn view(&self, query: &Query<Cell>) -> Result<Option<Grid>, Error> {
        let is_own = query.options.size > 1 || !query.profile.0.is_empty();
        is_own.then(|| self.find_view(&Gait::new(query)?, &query.profile)).transpose()
    }

    fn find_view(&self, gait: &Gait<2>, profile: &Profile) -> Result<Grid, Error> {
        let (layout, size) = (&*self.0, gait.extent[0] + 1);
        gait.check_size(layout.sides(), MAX_SIZE)?;
        let find = |views: &[View]| {
            let view =
                views.iter().find(|view| view.unit.size == size && view.unit.profile == *profile);
            view.map(|view| view.grid.clone())
        };
        if let Some(grid) = find(&layout.views.0.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(grid);
        }
        let unit = Unit { size, profile: profile.clone() };
        let grid = unit.build(layout)?;
        let mut views = layout.views.0.write().unwrap_or_else(PoisonError::into_inner);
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
    /// Repairs each after changes to the cells of these rectangles.
    #[inline]
    pub fn repair(layout: &mut Layout, changed: impl Iterator<Item = [Range<i32>; 2]> + Clone) {
        let mut views =
            std::mem::take(layout.views.0.get_mut().unwrap_or_else(PoisonError::into_inner));
        views.retain_mut(|View { unit, grid }| {
            changed.clone().all(|ranges| {
                let first = ranges.clone().map(|cells| (cells.start - unit.size + 1).max(0));
                let last = ranges.map(|cells| cells.end - 1);
                let size = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as usize);
                // After a large edit the view is dropped, and built again if it is wanted.
                size[0] * size[1] <= 1 << 20 && {
                    let tile = unit.tile(layout, first, last);
                    grid.paint(first, size, |cell| tile.at(cell)).is_ok()
                }
            })
        });
        *layout.views.0.get_mut().unwrap_or_else(PoisonError::into_inner) = views;
    }
}

/// The costs of a rectangle of a view, row by row.
struct Tile {
    first: Cell,
    stride: usize,
    costs: Vec<f64>,
}

impl Tile {
    #[inline]
    fn at(&self, [x, y]: Cell) -> f64 {
        self.costs
            .get((y - self.first[1]) as usize * self.stride + (x - self.first[0]) as usize)
            .map_or(f64::INFINITY, |&cost| cost)
    }
}

impl Unit {
    fn build(&self, base: &Layout) -> Result<Grid, Error> {
        let (regions, indexes, hierarchies, links, labels, views) = Default::default();
        let (chunks, census) = (base.chunks.clone(), base.census.clone());
        let mut view = Layout {
            mesh: Default::default(),
            regions,
            indexes,
            hierarchies,
            links,
            labels,
            views,
            chunks,
            census,
            ..*base
        };
        for origin in base.origins().filter(|&origin| self.may_change(base, origin)) {
            let first = origin.map(|at| (at - 1).max(0));
            let last = [0, 1].map(|axis| (origin[axis] + SIDE as i32).min(base.sides()[axis] - 1));
            let tile = self.tile(base, first, last);
            if !each_in(first, last).all(|cell| tile.at(cell) == base.cost_of(cell)) {
                let class = |cell| terrain::from_cost(tile.at(cell), cell);
                view.install(&[origin], view.build(&[origin], class, |cell| tile.at(cell))?);
            }
        }
        view.census.is_rough = true;
        view.census.sum_up(&view.chunks);
        Ok(Grid(Arc::new(view)))
    }

    /// Whether a chunk, or the ring of cells around it, can look different to the unit.
    fn may_change(&self, base: &Layout, [left, top]: Cell) -> bool {
        let near = |start: i32, end: i32| (start - 1).max(0)..(start + SIDE as i32 + 1).min(end);
        let is_named = |classes: &[u8; AREA]| {
            self.profile.0.iter().any(|entry| classes.contains(&(entry.0 as u8)))
        };
        self.size > 1
            || origins(near(left, base.width), near(top, base.height)).any(|origin| {
                is_named(&base.chunk(origin).classes)
                    || base.labels_around(origin).is_some_and(is_named)
            })
    }

    /// Each cost is the greatest under the unit, found by windows that double in width.
    fn tile(&self, base: &Layout, first: Cell, last: Cell) -> Tile {
        if self.size > base.width.min(base.height) {
            return Tile { first, stride: 0, costs: Vec::new() };
        }
        let last = last.map(|at| at + self.size - 1);
        let stride = (last[0] - first[0] + 1) as usize;
        let cost = |cell| base.contains(cell).then(|| base.cost_for(cell, &self.profile));
        let mut costs: Vec<_> =
            each_in(first, last).map(|cell| cost(cell).unwrap_or(f64::INFINITY)).collect();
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
        Tile { first, stride, costs }
    }
}
