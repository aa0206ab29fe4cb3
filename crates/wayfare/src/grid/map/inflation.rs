//! Inflation: growing the walls by a unit's radius, and keeping them grown through edits.

use std::sync::Arc;

use super::Grid;
use super::edit::Change;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, Rectangle};
use crate::terrain::{Ground, WALL};

/// The cells of an inflated grid depend only on these two fields.
#[derive(Clone)]
pub struct Inflation {
    /// In cells.
    pub radius: f64,
    /// The cells and labels as they were given and edited, before any wall grew.
    pub source: Grid,
}

impl Grid {
    /// Grows the walls by a radius, in cells: a cell is a wall if a disc around its centre would
    /// overlap one. This replaces any earlier radius, and drops the indexes.
    ///
    /// The grid remembers its true walls, and edits change those. So a new wall is inflated too, and
    /// a cell opens again once no wall is near it.
    ///
    /// A wall with a [label](Self::with_labels) gives that label to the cells that it covers, so a
    /// query that opens the class opens them too. A cell that would get two labels gets none.
    ///
    /// ```
    /// let mut grid = ".....".parse::<wayfare::Grid>()?.inflate(1.0)?;
    /// grid.set([2, 0], '#')?;
    /// assert_eq!(grid.free_cells(), 2);
    /// grid.set([2, 0], '.')?;
    /// assert_eq!(grid.free_cells(), 5);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn inflate(self, radius: f64) -> Result<Self, Error> {
        if !(radius >= 0.0 && radius.is_finite()) {
            let message = format!("inflate cannot be {radius}; use a radius of 0 or more");
            return Err(Error::invalid_option(message));
        }
        if radius == self.inflation() {
            return Ok(self);
        }
        self.with_inflation(Inflation { radius, source: self.uninflated().clone() })
    }

    /// The radius that [`inflate`](Self::inflate) gave it, or 0.
    pub fn inflation(&self) -> f64 {
        self.0.inflation.as_ref().map_or(0.0, |inflation| inflation.radius)
    }

    pub(super) fn uninflated(&self) -> &Self {
        self.0.inflation.as_ref().map_or(self, |inflation| &inflation.source)
    }

    /// The grid that an inflation makes, with the links and the version of this one.
    pub(super) fn with_inflation(&self, inflation: Inflation) -> Result<Self, Error> {
        let area = inflation.inflate_area(Rectangle::whole(self.storage()));
        let ground = |cell| area.inflated(cell).ground;
        let class = |cell| Ok(ground(cell).class);
        let storage =
            CellStorage::new(self.width(), self.height(), class, |cell| ground(cell).cost)?;
        let mut grid = Self::new(storage);
        if inflation.source.storage().has_labels() {
            grid = grid.replace_labels(|cell| area.inflated(cell).label.map(char::from))?;
        }
        let version = Arc::make_mut(&mut grid.0);
        (version.links, version.version) = (Arc::clone(&self.0.links), self.0.version);
        version.inflation = Some(inflation).filter(|inflation| inflation.radius > 0.0);
        Ok(grid)
    }

    /// Runs an edit of some rectangles on the true walls, and then inflates the cells near them
    /// again. A grid that is not inflated is simply edited.
    pub(super) fn edit_inflated(
        &mut self,
        edited: &[Rectangle],
        edit: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let version = Arc::make_mut(&mut self.0);
        let Some(inflation) = &mut version.inflation else { return edit(self) };
        edit(&mut inflation.source)?;
        let (inflation, mut changes) = (inflation.clone(), Vec::new());
        for affected in inflation.affected(edited) {
            let area = inflation.inflate_area(affected);
            let inflated = affected.cells().map(|cell| area.inflated(cell));
            changes.extend(
                inflated.filter(|new| *new != Change::unchanged(&version.storage, new.cell)),
            );
        }
        version.write_mixed(changes);
        Ok(())
    }
}

/// No wall is here, or none is near enough.
const CLEAR: u8 = 0;

impl Inflation {
    /// Grows a rectangle to hold every cell of the map that a wall inside it could cover.
    fn grown(&self, rectangle: Rectangle) -> Rectangle {
        rectangle.grown((self.radius + 0.5) as i32, self.source.storage())
    }

    /// The rectangles to inflate again after an edit. They are merged into one if that is less
    /// work.
    fn affected(&self, edited: &[Rectangle]) -> Vec<Rectangle> {
        let each: Vec<_> = edited.iter().map(|&edited| self.grown(edited)).collect();
        let work = |affected: &Rectangle| self.grown(*affected).area();
        match each.iter().copied().reduce(Rectangle::union) {
            Some(all) if work(&all) < each.iter().map(work).sum() => vec![all],
            _ => each,
        }
    }

    /// Finds which walls cover each cell of a rectangle, in time that does not depend on their number.
    fn inflate_area(&self, wanted: Rectangle) -> InflatedArea<'_> {
        let (source, bounds) = (self.source.storage(), self.grown(wanted));
        let ([left, top], [right, bottom]) = (bounds.first, bounds.last);
        let wall_at = |cell| match source.class(cell) {
            WALL => source.label(cell).unwrap_or(WALL),
            _ => CLEAR,
        };
        let mut walls = Vec::with_capacity(bounds.area() as usize);
        (top..=bottom).for_each(|y| walls.extend((left..=right).map(|x| wall_at([x, y]))));
        let mut is_present = [false; 256];
        walls.iter().for_each(|&wall| is_present[usize::from(wall)] = true);

        let (disc, mut covers) =
            (Disc::new(self.radius, bounds.size()[0]), vec![CLEAR; walls.len()]);
        for kind in (CLEAR + 1..=u8::MAX).filter(|&kind| is_present[usize::from(kind)]) {
            disc.dilate(&walls, kind, |index| {
                let is_alone = covers[index] == CLEAR || covers[index] == kind;
                covers[index] = if is_alone { kind } else { WALL };
            });
        }
        InflatedArea { source, bounds, covers }
    }
}

/// The inflated cells of a part of the map.
struct InflatedArea<'a> {
    source: &'a CellStorage,
    bounds: Rectangle,
    /// Row by row: `CLEAR`, the one label of all the walls that cover the cell, or else `WALL`.
    covers: Vec<u8>,
}

impl InflatedArea<'_> {
    #[inline]
    fn inflated(&self, cell: Cell) -> Change {
        let [x, y] = [0, 1].map(|axis| (cell[axis] - self.bounds.first[axis]) as usize);
        let own = Change::unchanged(self.source, cell);
        match self.covers[y * self.bounds.size()[0] + x] {
            CLEAR => own,
            cover => {
                let keeps = |&cover: &u8| cover != WALL && own.label.is_none_or(|own| own == cover);
                Change { cell, ground: Ground::WALL, label: Some(cover).filter(keeps) }
            }
        }
    }
}

/// The shape of an inflated wall. For each distance in columns from the wall: the number of rows
/// that it covers there, counting from its own row in one direction.
struct Disc(Vec<u32>);

impl Disc {
    /// For rows of this many cells.
    fn new(radius: f64, width: usize) -> Self {
        // A disc that only touches a wall does not overlap it, however its radius was rounded.
        let radius = (radius - 1e-9).max(1e-9);
        let rows = |columns: usize| match (columns as f64 - 0.5).max(0.0) {
            gap if gap < radius => ((radius * radius - gap * gap).sqrt() + 0.5).ceil() as u32,
            _ => 0,
        };
        Self((0..width).map(rows).collect())
    }

    /// Gives `cover` the index of each cell that a wall of this kind covers, once or twice. It sweeps
    /// down and then up, carrying for each column the count of rows that are still covered.
    fn dilate(&self, walls: &[u8], kind: u8, mut cover: impl FnMut(usize)) {
        let (width, height) = (self.0.len(), walls.len() / self.0.len());
        let mut nearest = vec![0; width];
        for is_upward in [false, true] {
            let mut rows_left = vec![0_u32; width];
            for y in (0..height).map(|y| if is_upward { height - 1 - y } else { y }) {
                find_nearest(&walls[y * width..][..width], kind, &mut nearest);
                for (x, rows_left) in rows_left.iter_mut().enumerate() {
                    let from_this_row = self.0.get(nearest[x]).copied().unwrap_or(0);
                    *rows_left = rows_left.saturating_sub(1).max(from_this_row);
                    if *rows_left > 0 {
                        cover(y * width + x);
                    }
                }
            }
        }
    }
}

/// The distance from each cell of a row to the nearest wall of one kind in that row. If there is
/// none, the distance is greater than the row's length.
fn find_nearest(row: &[u8], kind: u8, nearest: &mut [usize]) {
    let mut gap = row.len();
    for (&wall, nearest) in row.iter().zip(&mut *nearest) {
        gap = if wall == kind { 0 } else { gap + 1 };
        *nearest = gap;
    }
    for nearest in nearest.iter_mut().rev() {
        gap = (gap + 1).min(*nearest);
        *nearest = gap;
    }
}
