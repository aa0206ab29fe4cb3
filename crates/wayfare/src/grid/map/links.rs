//! A grid's links and passages.

use std::sync::Arc;

use super::Grid;
use crate::error::Error;
use crate::grid::Cell;
use crate::lattice::{Lattice, Links, Passage};
use crate::query::Link;

impl Grid {
    /// Adds a teleporter, a ladder or a drop. It works while the unit fits at both ends.
    ///
    /// It replaces the link that has its id or, if it has none, the one without an id that has the
    /// same ends and class. Of several links between two cells, a unit takes its cheapest.
    ///
    /// ```
    /// use wayfare::{Grid, Link, Query, Searcher};
    ///
    /// let mut grid: Grid = "..#..".parse()?;
    /// grid.add_link(Link::new([1, 0], [3, 0], 4.0).id("ladder").class('l').both_ways())?;
    /// let mut searcher = Searcher::new();
    /// let answer = searcher.path(&grid, &Query::new([4, 0], [0, 0]).cost('l', 0.5))?;
    /// assert_eq!(answer.cost(), Some(4.0));
    /// assert_eq!((answer.links()[0].index, answer.links()[0].id.as_deref()), (1, Some("ladder")));
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn add_link(&mut self, link: Link<Cell>) -> Result<(), Error> {
        self.edit_links(|links, sides| links.add(sides, link))
    }

    /// Removes the link with this id. Returns false if there is none.
    pub fn remove_link(&mut self, id: &str) -> bool {
        self.edit_links(|links, _| Ok(links.remove(id))) == Ok(true)
    }

    /// Adds a one-way link with no id and no class, or sets the cost of the one that is there.
    ///
    /// ```
    /// let mut grid: wayfare::Grid = "..#..".parse()?;
    /// grid.link([1, 0], [3, 0], 0.5)?;
    /// assert_eq!(grid.path([0, 0], [4, 0])?.cost(), Some(2.5));
    /// assert_eq!(grid.path([4, 0], [0, 0])?.cost(), None);
    /// # Ok::<(), wayfare::Error>(())
    /// ```
    pub fn link(&mut self, from: Cell, to: Cell, cost: f64) -> Result<(), Error> {
        self.add_link(Link::new(from, to, cost))
    }

    /// Removes every link from one point to the other. One that led both ways still leads back.
    pub fn unlink(&mut self, from: Cell, to: Cell) -> Result<(), Error> {
        self.edit_links(|links, sides| links.unlink(sides, [from, to]))
    }

    /// Puts a thin wall or a one-way passage between two neighbouring cells, or opens it again.
    pub fn set_passage(&mut self, from: Cell, to: Cell, passage: Passage) -> Result<(), Error> {
        self.edit_links(|links, sides| links.set_passage(sides, [from, to], passage))
    }

    /// Where each link leads from and to, and its cost. One that leads both ways comes twice.
    pub fn links(&self) -> impl Iterator<Item = (Cell, Cell, f64)> {
        self.0.links.list()
    }

    /// Whether any two neighbours have a thin wall or a one-way passage between them.
    #[inline]
    pub fn has_passages(&self) -> bool {
        self.0.links.has_passages()
    }

    /// Each thin wall and one-way passage once, as [`set_passage`](Self::set_passage) takes it.
    pub fn passages(&self) -> impl Iterator<Item = (Cell, Cell, Passage)> {
        self.0.links.passages().into_iter()
    }

    fn edit_links<T>(
        &mut self,
        edit: impl FnOnce(&mut Links<2>, Cell) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (sides, grid) = (self.storage().sides(), Arc::make_mut(&mut self.0));
        edit(Arc::make_mut(&mut grid.links), sides).inspect(|_| grid.version += 1)
    }
}
