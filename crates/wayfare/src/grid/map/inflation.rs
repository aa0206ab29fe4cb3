//! Inflation: deriving a grid's cells from its true walls and a costmap, and keeping them so through edits.

use std::sync::Arc;

use super::Grid;
use super::costmap::{Costmap, for_each_distance};
use super::edit::Change;
use crate::error::Error;
use crate::grid::Cell;
use crate::grid::storage::{CellStorage, Rectangle};
use crate::terrain::{Ground, ToGround, WALL};

/// The cells of an inflated grid depend only on these two fields.
#[derive(Clone)]
pub struct Inflation {
    pub costmap: Costmap,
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
        if radius == self.inflation() {
            return Ok(self);
        }
        let old = self.costmap().cloned().unwrap_or_default();
        self.with_costmap(Costmap { inscribed_radius: radius * old.resolution, ..old })
    }

    /// The radius that [`inflate`](Self::inflate) gave it, or its costmap's inscribed radius, in cells. Otherwise 0.
    pub fn inflation(&self) -> f64 {
        self.costmap().map_or(0.0, Costmap::inscribed_cells)
    }

    /// Makes cells cost more near walls and under masks, as in Nav2. This replaces any earlier costmap
    /// or inflation, and drops the indexes.
    ///
    /// The grid remembers its true cells, and edits change those. Only the cells within the
    /// `inflation_radius` of an edit are priced again.
    ///
    /// ```
    /// use wayfare::{Costmap, Grid};
    ///
    /// let costmap = Costmap { resolution: 0.1, inscribed_radius: 0.1, inflation_radius: 0.3, ..Costmap::default() };
    /// let mut grid = ".....".parse::<Grid>()?.with_costmap(costmap)?;
    /// grid.set([0, 0], '#')?;
    /// assert_eq!(grid.costmap_values(None), [254, 253, 92, 34, 0]);
    /// assert_eq!(grid.cost([2, 0]), Some(1.0 + 92.0 / 252.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn with_costmap(self, costmap: Costmap) -> Result<Self, Error> {
        costmap.check(self.width(), self.height())?;
        let is_same = |old: &Costmap| match old.is_graded() || costmap.is_graded() {
            true => *old == costmap,
            false => old.inscribed_cells() == costmap.inscribed_cells(),
        };
        if is_same(self.costmap().unwrap_or(&Costmap::default())) {
            return Ok(self);
        }
        self.with_inflation(Inflation { costmap, source: self.uninflated().clone() })
    }

    /// The settings that [`with_costmap`](Self::with_costmap) or [`inflate`](Self::inflate) gave it.
    /// `None` if its cells are as they were given.
    pub fn costmap(&self) -> Option<&Costmap> {
        self.0.inflation.as_ref().map(|inflation| &inflation.costmap)
    }

    /// Nav2's value of each cell, row by row from the top: 0 to 252 where it is free, and otherwise
    /// [`Costmap::INSCRIBED`], [`Costmap::LETHAL`] or [`Costmap::UNKNOWN`]. A cell's own cost and the
    /// speed mask are not part of it.
    ///
    /// `unknown` is the label of unknown ground, for a grid whose costmap does not say.
    pub fn costmap_values(&self, unknown: Option<char>) -> Vec<u8> {
        let mut costmap = self.costmap().cloned().unwrap_or_default();
        // A falloff has taken every other wall for an obstacle.
        if !costmap.has_falloff() {
            costmap.unknown = costmap.unknown.or(unknown);
        }
        let inflation = Inflation { costmap, source: self.uninflated().clone() };
        let area = inflation.inflate_area(Rectangle::whole(self.storage()));
        self.storage().cells().map(|cell| area.valued(cell).1).collect()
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
        // A letter whose cost is graded becomes a label, and an edit may bring one at any time.
        if inflation.source.storage().has_labels() || inflation.costmap.is_graded() {
            grid = grid.replace_labels(|cell| area.inflated(cell).label.map(char::from))?;
        }
        let version = Arc::make_mut(&mut grid.0);
        (version.links, version.version) = (Arc::clone(&self.0.links), self.0.version);
        version.inflation = Some(inflation).filter(|it| changes_cells(&it.costmap));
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

fn changes_cells(costmap: &Costmap) -> bool {
    costmap.inscribed_cells() > 0.0 || costmap.is_graded()
}

/// No wall is here, or none is near enough.
const CLEAR: u8 = 0;

impl Inflation {
    /// Grows a rectangle to hold every cell of the map that a wall inside it could affect.
    fn grown(&self, rectangle: Rectangle) -> Rectangle {
        rectangle.grown(self.costmap.reach(), self.source.storage())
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

    /// Finds what the walls do to each cell of a rectangle, in time that does not depend on their number.
    fn inflate_area(&self, wanted: Rectangle) -> InflatedArea<'_> {
        let (source, bounds) = (self.source.storage(), self.grown(wanted));
        let ([left, top], [right, bottom]) = (bounds.first, bounds.last);
        let wall_at = |cell| match source.class(cell) {
            WALL => source.label(cell).unwrap_or(WALL),
            _ => CLEAR,
        };
        let mut walls = Vec::with_capacity(bounds.area() as usize);
        (top..=bottom).for_each(|y| walls.extend((left..=right).map(|x| wall_at([x, y]))));
        let spread = match self.costmap.has_falloff() {
            true => Spread::Values(self.values(&walls, bounds.size()[0])),
            false => Spread::Covers(self.covers(&walls, bounds.size()[0])),
        };
        InflatedArea { source, costmap: &self.costmap, bounds, spread }
    }

    fn covers(&self, walls: &[u8], width: usize) -> Vec<u8> {
        let mut is_present = [false; 256];
        walls.iter().for_each(|&wall| is_present[usize::from(wall)] = true);

        let (disc, mut covers) =
            (Disc::new(self.costmap.inscribed_cells(), width), vec![CLEAR; walls.len()]);
        for kind in (CLEAR + 1..=u8::MAX).filter(|&kind| is_present[usize::from(kind)]) {
            disc.dilate(walls, kind, |index| {
                let is_alone = covers[index] == CLEAR || covers[index] == kind;
                covers[index] = if is_alone { kind } else { WALL };
            });
        }
        covers
    }

    fn values(&self, walls: &[u8], width: usize) -> Vec<u8> {
        let (costmap, mut values) = (&self.costmap, vec![0; walls.len()]);
        let obstacles = walls.iter().map(|&wall| match wall {
            CLEAR => false,
            WALL => true,
            label => costmap.inflate_around_unknown || !costmap.is_unknown(Some(label)),
        });
        for_each_distance(obstacles, width, costmap.reach() as u32, |index, distance| {
            values[index] = costmap.value_at_distance(distance);
        });
        values
    }
}

/// What the walls do to each cell of an area, row by row.
enum Spread {
    /// `CLEAR`, the one label of all the walls that cover the cell, or else `WALL`.
    Covers(Vec<u8>),
    /// The value for the cell's distance from the nearest obstacle.
    Values(Vec<u8>),
}

/// The inflated cells of a part of the map.
struct InflatedArea<'a> {
    source: &'a CellStorage,
    costmap: &'a Costmap,
    bounds: Rectangle,
    spread: Spread,
}

impl InflatedArea<'_> {
    #[inline]
    fn inflated(&self, cell: Cell) -> Change {
        let (change @ Change { ground, label, .. }, value) = self.valued(cell);
        let factor = self.costmap.cost_factor(self.source.id(cell) as usize, value);
        if ground.class == WALL || factor == 1.0 {
            return change;
        }
        // A letter always costs 1, so the class stays as a label.
        let label = label.or(Some(ground.class).filter(u8::is_ascii_alphabetic));
        let priced = (ground.cost * factor).min(f64::MAX).ground(cell).unwrap_or(ground);
        Change { cell, ground: priced, label }
    }

    /// A cell with its own cost, unless it has become a wall, and its value.
    #[inline]
    fn valued(&self, cell: Cell) -> (Change, u8) {
        let [x, y] = [0, 1].map(|axis| (cell[axis] - self.bounds.first[axis]) as usize);
        let (own, index) = (Change::unchanged(self.source, cell), y * self.bounds.size()[0] + x);
        let wall = |label| Change { cell, ground: Ground::WALL, label };
        let is_obstacle = own.ground.class == WALL && !self.costmap.is_unknown(own.label);
        let keepout = self.costmap.keepout_value(self.source.id(cell) as usize);
        let (change, value) = match &self.spread {
            _ if keepout == Costmap::LETHAL => return (wall(None), keepout),
            Spread::Values(values) if is_obstacle || values[index] < Costmap::INSCRIBED => {
                (own, values[index])
            }
            Spread::Values(values) => (wall(None), values[index]),
            Spread::Covers(covers) if covers[index] == CLEAR => (own, 0),
            Spread::Covers(covers) => {
                let keeps = |&cover: &u8| cover != WALL && own.label.is_none_or(|own| own == cover);
                let value = if is_obstacle { Costmap::LETHAL } else { Costmap::INSCRIBED };
                (wall(Some(covers[index]).filter(keeps)), value)
            }
        };
        let is_unknown = change.ground.class == WALL && self.costmap.is_unknown(change.label);
        (change, if is_unknown { Costmap::UNKNOWN } else { value.max(keepout) })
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
