//! The movement rules: which moves are legal and what they cost, with every option applied.
//!
//! This is the reference. A faster expander is used only where it agrees with it.

use super::coord::{Coord, axis_count, heading_of, is_inside, minus, neighbour_index, plus};
use super::line::line;
use super::links::Links;
use super::movement::MovementModel;
use crate::error::Error;
use crate::query::{Corners, Moves};
use crate::search::{Cost, Expander, LINKED, NO_HEADING, Visit};

/// A map as a unit of some size and profile sees it.
pub trait Lattice<const D: usize> {
    fn sides(&self) -> Coord<D>;

    /// The cost of entering a cell, which must be on the map. Infinite where the unit does not fit.
    fn cost_of(&self, cell: Coord<D>) -> f64;
}

pub struct MoveRules<'a, L, const D: usize> {
    pub lattice: &'a L,
    pub links: &'a Links<D>,
    pub movement: &'a MovementModel<D>,
}

impl<L, const D: usize> Clone for MoveRules<'_, L, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L, const D: usize> Copy for MoveRules<'_, L, D> {}

impl<L: Lattice<D>, const D: usize> MoveRules<'_, L, D> {
    /// True if there is no overlay and no passage, so that the terrain alone decides moves between
    /// neighbours.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.movement.overlay.is_none() && !self.links.has_passages()
    }

    /// The cost of entering a cell, with the overlay. Infinite where the unit cannot stand.
    #[inline]
    pub fn entry_cost(&self, cell: Coord<D>) -> f64 {
        let on_map = is_inside(cell, self.lattice.sides());
        let cell_cost = if on_map { self.lattice.cost_of(cell) } else { f64::INFINITY };
        if self.is_plain() || cell_cost.is_infinite() {
            cell_cost
        } else if self.straddles_thin_wall(cell) {
            f64::INFINITY
        } else {
            cell_cost + self.movement.overlay_cost(cell)
        }
    }

    #[inline]
    pub fn is_free(&self, cell: Coord<D>) -> bool {
        self.entry_cost(cell).is_finite()
    }

    /// False if no passage affects any move from or into a cell.
    #[inline(always)]
    pub fn is_near_passage(&self, cell: Coord<D>) -> bool {
        self.links.has_passages()
            && self.links.has_passage_near(cell, plus(cell, self.movement.extent))
    }

    /// True if a closed passage lies between two cells that the unit would cover.
    fn straddles_thin_wall(&self, position: Coord<D>) -> bool {
        let (extent, links) = (self.movement.extent, self.links);
        extent != [0; D]
            && links.any_forbidden_from(position, extent, |cell| {
                (0..D).filter(|&axis| cell[axis] < position[axis] + extent[axis]).any(|axis| {
                    let next = std::array::from_fn(|along| cell[along] + i32::from(along == axis));
                    links.is_forbidden(cell, next) && links.is_forbidden(next, cell)
                })
            })
    }

    #[inline]
    fn is_forbidden(&self, from: Coord<D>, to: Coord<D>) -> bool {
        self.links.any_forbidden_from(from, self.movement.extent, |cell| {
            self.links.is_forbidden(cell, plus(cell, minus(to, from)))
        })
    }

    /// True if a unit may move between two free neighbours.
    ///
    /// A diagonal move has several detours by straight moves. `corners` says whether all, one or
    /// none of them must be free. In every case, one of them must cross no passage the wrong way.
    #[inline]
    pub fn allows(
        &self,
        [from, to]: [Coord<D>; 2],
        corners: Corners,
        is_free: &impl Fn(Coord<D>) -> bool,
    ) -> bool {
        let is_open = |axis: usize| {
            let side =
                std::array::from_fn(|along| if along == axis { from[along] } else { to[along] });
            (corners == Corners::Always || is_free(side))
                && !self.is_forbidden(side, to)
                && self.allows([from, side], corners, is_free)
        };
        let mut axes = (0..D).filter(|&axis| from[axis] != to[axis]);
        !self.is_forbidden(from, to)
            && match corners {
                _ if self.movement.hex.is_some() || axis_count(minus(to, from)) == 1 => true,
                Corners::Never => axes.all(is_open),
                _ => axes.any(is_open),
            }
    }

    /// The cost of one move from a free cell, if it is legal.
    #[inline]
    pub fn step(&self, from: Coord<D>, to: Coord<D>) -> Option<u64> {
        let cell_cost =
            self.movement.has_move(from, minus(to, from)).then(|| self.entry_cost(to))?;
        (cell_cost.is_finite()
            && self.allows([from, to], self.movement.corners, &|side| self.is_free(side)))
        .then(|| self.movement.units.step_along(axis_count(minus(to, from)), cell_cost))
    }

    /// The cost of the move from a free cell to `other` or, if `backward`, from `other` to it.
    #[inline]
    pub fn step_with(&self, cell: Coord<D>, other: Coord<D>, backward: bool) -> Option<u64> {
        if backward {
            self.is_free(other).then(|| self.step(other, cell))?
        } else {
            self.step(cell, other)
        }
    }

    /// The other end and the cost of each legal move that leaves a free cell or, if `backward`,
    /// enters it. Links are not included.
    pub fn steps_at(self, cell: Coord<D>, backward: bool) -> impl Iterator<Item = (Coord<D>, u64)> {
        let neighbours = self.movement.offsets(cell).map(move |offset| plus(cell, offset));
        neighbours.filter_map(move |other| Some((other, self.step_with(cell, other, backward)?)))
    }

    /// The cost of the link from a free cell to another, if it exists and that cell is free too.
    #[inline]
    pub fn link(&self, from: Coord<D>, to: Coord<D>) -> Option<u64> {
        let cost = self.links.has_link_from(from).then(|| self.links.cost([from, to]))?;
        cost.filter(|_| self.is_free(to)).map(|cost| self.movement.units.of(cost))
    }

    /// The other end and the cost of each usable link that leaves a free cell or, if `backward`,
    /// enters it.
    pub fn exact_links_at(
        self,
        cell: Coord<D>,
        backward: bool,
    ) -> impl Iterator<Item = (Coord<D>, f64)> {
        self.links.at(cell, backward).filter(move |&(other, _)| self.is_free(other))
    }

    /// The same, with the costs in units.
    pub fn links_at(self, cell: Coord<D>, backward: bool) -> impl Iterator<Item = (Coord<D>, u64)> {
        let units = &self.movement.units;
        self.exact_links_at(cell, backward).map(|(other, cost)| (other, units.of(cost)))
    }

    /// The links whose ends are both free, with their costs.
    pub fn usable_links(&self) -> impl Iterator<Item = ([Coord<D>; 2], u64)> {
        let usable = self.links.all().filter(|(ends, _)| ends.iter().all(|&end| self.is_free(end)));
        usable.map(|(ends, cost)| (ends, self.movement.units.of(cost)))
    }

    /// What a path pays to follow a link of this cost. An inexact search may come by a link where
    /// one step costs less. The path then takes the step, as [`Self::is_link`] says.
    #[inline]
    fn cost_by_link(&self, from: Coord<D>, to: Coord<D>, link: u64) -> u64 {
        self.step(from, to).map_or(link, |step| step.min(link))
    }

    /// True if a link is the cheapest way from one point of a path to the next.
    #[inline]
    pub fn is_link(&self, from: Coord<D>, to: Coord<D>) -> bool {
        self.link(from, to).is_some_and(|link| self.step(from, to).is_none_or(|step| link < step))
    }

    /// Walks a straight line from a free cell, and calls `each` with the cost of every cell that it
    /// enters. Returns false if the line is blocked or `each` returns false. A line never passes
    /// between two walls that touch at a corner.
    #[inline]
    pub fn walk_line(
        &self,
        mut from: Coord<D>,
        to: Coord<D>,
        mut each: impl FnMut(f64) -> bool,
    ) -> bool {
        let corners =
            if self.movement.corners == Corners::Never { Corners::Never } else { Corners::OneSide };
        line(from, to, self.movement.hex).all(|next| {
            let (cell_cost, ends) =
                (self.entry_cost(next), [std::mem::replace(&mut from, next), next]);
            cell_cost.is_finite()
                && each(cell_cost)
                && self.allows(ends, corners, &|side| self.is_free(side))
        })
    }

    /// True if both cells are free and the straight line between them is not blocked.
    pub fn has_line_of_sight(&self, from: Coord<D>, to: Coord<D>) -> bool {
        self.is_free(from) && self.is_free(to) && self.walk_line(from, to, |_| true)
    }

    /// The index of the first point of a path that cannot be reached from the point before it.
    /// The legs of a smoothed path may go at any angle.
    pub fn first_break(&self, path: &[Coord<D>], is_smoothed: bool) -> Option<usize> {
        (0..path.len()).find(|&at| {
            let (mut from, to) = (path[at.saturating_sub(1)], path[at]);
            let mut cells = line(from, to, self.movement.hex);
            let is_any_angle = is_smoothed || self.movement.moves == Moves::Any;
            !(self.is_free(to)
                && (self.link(from, to).is_some()
                    || is_any_angle && self.walk_line(from, to, |_| true)
                    || self.is_straight(from, to)
                        && cells.all(|next| {
                            self.step(std::mem::replace(&mut from, next), next).is_some()
                        })))
        })
    }

    /// The offset between two cells. On hexes it is in cube coordinates, so that equal offsets mean
    /// equal directions.
    pub fn direction(&self, from: Coord<D>, to: Coord<D>) -> [i64; 3] {
        match self.movement.hex {
            Some(layout) => layout.axial(from).cube_to(layout.axial(to)),
            None => std::array::from_fn(
                |axis| if axis < D { (to[axis] - from[axis]).into() } else { 0 },
            ),
        }
    }

    /// True if repeating one move leads from one cell to the other.
    fn is_straight(&self, from: Coord<D>, to: Coord<D>) -> bool {
        let lengths = self.direction(from, to).map(i64::abs);
        lengths.iter().all(|&length| length == 0 || Some(&length) == lengths.iter().max())
    }
}

impl<L: Lattice<D>, const D: usize> Expander<Coord<D>, u64> for MoveRules<'_, L, D> {
    fn expand(
        &mut self,
        from: &Visit<Coord<D>, u64>,
        mut emit: impl FnMut(Visit<Coord<D>, u64>),
    ) -> Result<(), Error> {
        let (mut costs, mut offsets, mut count) = ([f64::INFINITY; 27], [[0; D]; 26], 0);
        for offset in self.movement.offsets(from.node) {
            let cell_cost = self.entry_cost(plus(from.node, offset));
            (costs[neighbour_index(offset)], offsets[count]) = (cell_cost, offset);
            count += usize::from(cell_cost.is_finite());
        }
        let is_free = |side| costs[neighbour_index(minus(side, from.node))].is_finite();
        for &offset in &offsets[..count] {
            let node = plus(from.node, offset);
            if self.allows([from.node, node], self.movement.corners, &is_free) {
                let cost = self
                    .movement
                    .units
                    .step_along(axis_count(offset), costs[neighbour_index(offset)]);
                emit(Visit { node, g: from.g.plus(cost), heading: heading_of(offset) });
            }
        }
        Ok(())
    }

    fn work(&self, _: &Coord<D>) -> u64 {
        (if self.movement.span == 2 { 4 } else { 16 }) * (1 + self.movement.covered_cells())
    }
}

/// Wraps an expander: adds links to its successors, and uses the full rules in its place near
/// passages.
pub struct WithLinks<'a, E, L, const D: usize>(pub E, pub MoveRules<'a, L, D>);

impl<E: Expander<Coord<D>, u64>, L: Lattice<D>, const D: usize> Expander<Coord<D>, u64>
    for WithLinks<'_, E, L, D>
{
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Coord<D>, u64>,
        mut emit: impl FnMut(Visit<Coord<D>, u64>),
    ) -> Result<(), Error> {
        let Self(inner, rules) = self;
        let heading = if from.heading == LINKED { NO_HEADING } else { from.heading };
        if rules.is_near_passage(from.node) {
            rules.expand(from, &mut emit)?;
        } else {
            inner.expand(&Visit { heading, ..*from }, &mut emit)?;
        }
        if rules.links.has_link_from(from.node) {
            for (node, cost) in rules.links_at(from.node, false) {
                let g = from.g.plus(rules.cost_by_link(from.node, node, cost));
                emit(Visit { node, g, heading: LINKED });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, node: &Coord<D>) -> u64 {
        let work =
            if self.1.is_near_passage(*node) { self.1.work(node) } else { self.0.work(node) };
        work + u64::from(self.1.links.has_links())
    }

    fn cost(&mut self, from: Coord<D>, to: &Visit<Coord<D>, u64>) -> Result<u64, Error> {
        match self.1.link(from, to.node).filter(|_| to.heading == LINKED) {
            Some(cost) => Ok(self.1.cost_by_link(from, to.node, cost)),
            None => self.0.cost(from, to),
        }
    }
}
