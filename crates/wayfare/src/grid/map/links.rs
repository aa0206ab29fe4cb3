//! A grid's links and passages.

use std::sync::Arc;

use super::Grid;
use crate::error::Error;
use crate::grid::Cell;
use crate::lattice::{Lattice, Links, Passage};

/// While a grid has links or passages, the indexes of [`prepare`](Self::prepare) are not used.
impl Grid {
    /// Adds a teleporter, ladder or drop that costs 0 or more, or sets the cost of the one that is
    /// there. It leads one way, and works while the unit fits at both ends.
    ///
    /// ```
    /// let mut grid: wayfare::Grid = "..#..".parse()?;
    /// grid.link([1, 0], [3, 0], 0.5)?;
    /// assert_eq!(grid.path([0, 0], [4, 0])?.cost(), Some(2.5));
    /// assert_eq!(grid.path([4, 0], [0, 0])?.cost(), None);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn link(&mut self, from: Cell, to: Cell, cost: f64) -> Result<(), Error> {
        self.edit_links(|links, sides| links.link(sides, [from, to], Some(cost)))
    }

    /// Removes a link, if it is there.
    pub fn unlink(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        self.edit_links(|links, sides| links.link(sides, [from, to], None))
    }

    /// Puts a thin wall or a one-way passage between two neighbouring cells, or opens it again.
    pub fn set_passage(&mut self, from: Cell, to: Cell, passage: Passage) -> Result<(), Error> {
        self.edit_links(|links, sides| links.set_passage(sides, [from, to], passage))
    }

    /// Where each link leads from and to, and its cost.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        self.0.links.all().map(|([from, to], cost)| (from, to, cost))
    }

    /// Whether any two neighbours have a thin wall or a one-way passage between them.
    pub fn has_passages(&self) -> bool {
        self.0.links.has_passages()
    }

    /// Each thin wall and one-way passage once, as [`set_passage`](Self::set_passage) takes it.
    pub fn passages(&self) -> impl Iterator<Item = (Cell, Cell, Passage)> {
        self.0.links.passages().into_iter()
    }

    fn edit_links(
        &mut self,
        edit: impl FnOnce(&mut Links<2>, Cell) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (sides, grid) = (self.storage().sides(), Arc::make_mut(&mut self.0));
        edit(Arc::make_mut(&mut grid.links), sides).map(|()| grid.version += 1)
    }
}
