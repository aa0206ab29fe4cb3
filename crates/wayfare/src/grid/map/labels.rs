//! Giving a grid labels: terrain classes that count only if a query names them.

use std::sync::Arc;

use super::Grid;
use super::inflation::Inflation;
use crate::error::Error;
use crate::file::{Damaged, Reader, require};
use crate::grid::Cell;
use crate::grid::storage::{AREA, NO_LABEL};

impl Grid {
    /// Gives cells a terrain class, a letter, without changing what they are: a wall stays a wall
    /// and a cost stays that cost, except for a query whose [`cost`](crate::Query::cost) names the
    /// class. An edit of a cell removes its label.
    ///
    /// ```
    /// use wayfare::{Grid, Query, Searcher};
    ///
    /// let grid = ".#.".parse::<Grid>()?.with_labels(|[x, _]| (x == 1).then_some('w'))?;
    /// assert_eq!(grid.path([0, 0], [2, 0])?.cost(), None);
    /// let swimmer = Query::new([0, 0], [2, 0]).cost('w', 3.0);
    /// assert_eq!(Searcher::new().path(&grid, &swimmer)?.cost(), Some(4.0));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn with_labels(self, label: impl Fn(Cell) -> Option<char>) -> Result<Self, Error> {
        match self.0.inflation.clone() {
            Some(Inflation { costmap, source }) => {
                self.with_inflation(Inflation { costmap, source: source.replace_labels(label)? })
            }
            None => self.replace_labels(label),
        }
    }

    pub(super) fn replace_labels(
        mut self,
        label: impl Fn(Cell) -> Option<char>,
    ) -> Result<Self, Error> {
        let version = Arc::make_mut(&mut self.0);
        version.storage.replace_labels(label)?;
        version.views.invalidate();
        Ok(self)
    }

    /// The class that [`with_labels`](Self::with_labels) gave a cell.
    pub fn label(&self, cell: Cell) -> Option<char> {
        self.storage().contains(cell).then(|| self.storage().label(cell))?.map(char::from)
    }

    /// Whether any cell has this character or this label, or any link this class.
    pub fn has_class(&self, class: char) -> bool {
        let is_in =
            |classes: &[u8; AREA]| u8::try_from(class).is_ok_and(|class| classes.contains(&class));
        match class {
            // Chunks are filled out with walls beyond the edge of the map.
            '#' => self.free_cells() < self.storage().area() as u64,
            _ if self.0.links.has_class(class) => true,
            _ => {
                self.storage().chunks.chunk_by(Arc::ptr_eq).any(|copies| is_in(&copies[0].classes))
                    || class.is_ascii_alphabetic() && self.storage().label_planes().any(is_in)
            }
        }
    }

    pub(crate) fn read_labels(&mut self, input: &mut Reader) -> Result<(), Damaged> {
        let (labels, width) = (input.raw_list(1)?, self.width());
        require(labels.len() == self.storage().area() && self.0.inflation.is_none())?;
        let label = |[x, y]: Cell| labels[y as usize * width + x as usize];
        *self = self
            .clone()
            .with_labels(|cell| (label(cell) != NO_LABEL).then(|| label(cell).into()))?;
        Ok(())
    }
}
