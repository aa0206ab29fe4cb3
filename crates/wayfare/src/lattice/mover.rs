//! Whether a move is legal and what it costs, under every option at once. The faster expanders agree
//! with this wherever they are used.

use super::gait::Gait;
use super::line::line;
use super::links::Links;
use super::site::{Site, axes_of, heading_of, is_inside, minus, place_of, plus};
use crate::error::Error;
use crate::query::{Corners, Moves};
use crate::search::{Expander, LINKED, NO_HEADING, Visit};

/// A map as a unit of some size and profile sees it.
pub trait Lattice<const D: usize> {
    fn sides(&self) -> Site<D>;

    /// The cost of entering a site on the map. Infinite where the unit does not fit.
    fn cost_of(&self, site: Site<D>) -> f64;
}

pub struct Mover<'a, L, const D: usize> {
    pub lattice: &'a L,
    pub links: &'a Links<D>,
    pub gait: &'a Gait<D>,
}

impl<L, const D: usize> Clone for Mover<'_, L, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L, const D: usize> Copy for Mover<'_, L, D> {}

impl<L: Lattice<D>, const D: usize> Mover<'_, L, D> {
    /// Whether the ground alone says which moves between neighbours are legal, and what they cost.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.gait.overlay.is_none() && !self.links.has_passages()
    }

    /// The cost of entering a site. Infinite where the unit cannot stand.
    #[inline]
    pub fn ground(&self, site: Site<D>) -> f64 {
        let on_map = is_inside(site, self.lattice.sides());
        let ground = if on_map { self.lattice.cost_of(site) } else { f64::INFINITY };
        if self.is_plain() || ground.is_infinite() {
            ground
        } else if self.is_across_a_wall(site) {
            f64::INFINITY
        } else {
            ground + self.gait.extra(site)
        }
    }

    #[inline]
    pub fn is_free(&self, site: Site<D>) -> bool {
        self.ground(site).is_finite()
    }

    #[inline(always)]
    fn is_near_passage(&self, site: Site<D>) -> bool {
        self.links.has_passages() && self.links.has_passage_near(site, plus(site, self.gait.extent))
    }

    /// Whether a closed passage runs under the unit.
    fn is_across_a_wall(&self, site: Site<D>) -> bool {
        let (extent, links) = (self.gait.extent, self.links);
        extent != [0; D]
            && links.any_barred_from(site, extent, |cell| {
                (0..D).filter(|&axis| cell[axis] < site[axis] + extent[axis]).any(|axis| {
                    let next = std::array::from_fn(|along| cell[along] + i32::from(along == axis));
                    links.is_barred(cell, next) && links.is_barred(next, cell)
                })
            })
    }

    #[inline]
    fn is_barred(&self, from: Site<D>, to: Site<D>) -> bool {
        self.links.any_barred_from(from, self.gait.extent, |cell| {
            self.links.is_barred(cell, plus(cell, minus(to, from)))
        })
    }

    /// Whether a unit may pass between two free neighbours. A diagonal move needs all, one or none of
    /// the ways around by straight moves to be free, as `corners` says, and never crosses a thin wall.
    #[inline]
    pub fn allows(
        &self,
        [from, to]: [Site<D>; 2],
        corners: Corners,
        is_free: &impl Fn(Site<D>) -> bool,
    ) -> bool {
        let is_open = |axis: usize| {
            let side =
                std::array::from_fn(|along| if along == axis { from[along] } else { to[along] });
            (corners == Corners::Always || is_free(side))
                && !self.is_barred(side, to)
                && self.allows([from, side], corners, is_free)
        };
        let mut axes = (0..D).filter(|&axis| from[axis] != to[axis]);
        !self.is_barred(from, to)
            && match corners {
                _ if self.gait.hex.is_some() || axes_of(minus(to, from)) == 1 => true,
                Corners::Never => axes.all(is_open),
                _ => axes.any(is_open),
            }
    }

    /// The cost of one move from a free site, if it is legal.
    #[inline]
    pub fn step(&self, from: Site<D>, to: Site<D>) -> Option<u64> {
        let ground = self.gait.has_move(from, minus(to, from)).then(|| self.ground(to))?;
        (ground.is_finite()
            && self.allows([from, to], self.gait.corners, &|side| self.is_free(side)))
        .then(|| self.gait.units.step_along(axes_of(minus(to, from)), ground))
    }

    /// The cost of a link from a free site, if it is there and works.
    #[inline]
    pub fn link(&self, from: Site<D>, to: Site<D>) -> Option<u64> {
        let cost = self.links.any_from(from).then(|| self.links.cost([from, to]))?;
        cost.filter(|_| self.is_free(to)).map(|cost| self.gait.units.step(0, cost))
    }

    /// The other end and the cost of each link that works from a free site or, `backward`, to it.
    pub fn links_at(&self, site: Site<D>, backward: bool) -> impl Iterator<Item = (Site<D>, u64)> {
        let working = self.links.at(site, backward).filter(|&(other, _)| self.is_free(other));
        working.map(|(other, cost)| (other, self.gait.units.step(0, cost)))
    }

    /// The links whose ends are both free, with their costs.
    pub fn working_links(&self) -> impl Iterator<Item = ([Site<D>; 2], u64)> {
        let working =
            self.links.all().filter(|(ends, _)| ends.iter().all(|&end| self.is_free(end)));
        working.map(|(ends, cost)| (ends, self.gait.units.step(0, cost)))
    }

    /// Whether a link is the cheapest way to make one hop of a path.
    #[inline]
    pub fn is_link(&self, from: Site<D>, to: Site<D>) -> bool {
        self.link(from, to).is_some_and(|link| self.step(from, to).is_none_or(|step| link < step))
    }

    /// Tells `each` the cost of every cell that a straight leg from a free site enters, and says
    /// whether the leg is legal and `each` accepts them all. It never passes between two walls.
    #[inline]
    pub fn follow(
        &self,
        mut from: Site<D>,
        to: Site<D>,
        mut each: impl FnMut(f64) -> bool,
    ) -> bool {
        let corners =
            if self.gait.corners == Corners::Never { Corners::Never } else { Corners::OneSide };
        line(from, to, self.gait.hex).all(|next| {
            let (ground, ends) = (self.ground(next), [std::mem::replace(&mut from, next), next]);
            ground.is_finite()
                && each(ground)
                && self.allows(ends, corners, &|side| self.is_free(side))
        })
    }

    /// Whether two sites are free and the straight leg between them is legal.
    pub fn sees(&self, from: Site<D>, to: Site<D>) -> bool {
        self.is_free(from) && self.is_free(to) && self.follow(from, to, |_| true)
    }

    /// The place in a path of the first point that cannot be reached from the one before it.
    pub fn first_break(&self, path: &[Site<D>]) -> Option<usize> {
        (0..path.len()).find(|&at| {
            let (mut from, to) = (path[at.saturating_sub(1)], path[at]);
            let mut legs = line(from, to, self.gait.hex);
            !(self.is_free(to)
                && (self.link(from, to).is_some()
                    || self.gait.moves == Moves::Any && self.follow(from, to, |_| true)
                    || self.is_straight(from, to)
                        && legs.all(|next| {
                            self.step(std::mem::replace(&mut from, next), next).is_some()
                        })))
        })
    }

    /// The offset between two sites, in coordinates where a direction is the same everywhere.
    pub fn direction(&self, from: Site<D>, to: Site<D>) -> [i64; 3] {
        match self.gait.hex {
            Some(layout) => layout.axial(from).cube_to(layout.axial(to)),
            None => std::array::from_fn(
                |axis| if axis < D { (to[axis] - from[axis]).into() } else { 0 },
            ),
        }
    }

    /// Whether moves in one direction lead from one site to another.
    fn is_straight(&self, from: Site<D>, to: Site<D>) -> bool {
        let lengths = self.direction(from, to).map(i64::abs);
        lengths.iter().all(|&length| length == 0 || Some(&length) == lengths.iter().max())
    }
}

impl<L: Lattice<D>, const D: usize> Expander<Site<D>, u64> for Mover<'_, L, D> {
    fn expand(
        &mut self,
        from: &Visit<Site<D>, u64>,
        mut emit: impl FnMut(Visit<Site<D>, u64>),
    ) -> Result<(), Error> {
        let (mut grounds, mut offsets, mut count) = ([f64::INFINITY; 27], [[0; D]; 26], 0);
        for offset in self.gait.offsets(from.node) {
            let ground = self.ground(plus(from.node, offset));
            (grounds[place_of(offset)], offsets[count]) = (ground, offset);
            count += usize::from(ground.is_finite());
        }
        let is_free = |side| grounds[place_of(minus(side, from.node))].is_finite();
        for &offset in &offsets[..count] {
            let node = plus(from.node, offset);
            if self.allows([from.node, node], self.gait.corners, &is_free) {
                let cost = self.gait.units.step_along(axes_of(offset), grounds[place_of(offset)]);
                emit(Visit { node, g: from.g + cost, heading: heading_of(offset) });
            }
        }
        Ok(())
    }

    fn work(&self, _: &Site<D>) -> u64 {
        let covered: u64 = self.gait.extent.iter().map(|&extent| extent as u64 + 1).product();
        (if self.gait.span == 2 { 4 } else { 16 }) * (1 + covered)
    }
}

/// Adds the links to the successors that another expander gives, and takes over from it near passages.
pub struct WithLinks<'a, E, L, const D: usize>(pub E, pub Mover<'a, L, D>);

impl<E: Expander<Site<D>, u64>, L: Lattice<D>, const D: usize> Expander<Site<D>, u64>
    for WithLinks<'_, E, L, D>
{
    #[inline(always)]
    fn expand(
        &mut self,
        from: &Visit<Site<D>, u64>,
        mut emit: impl FnMut(Visit<Site<D>, u64>),
    ) -> Result<(), Error> {
        let Self(inner, mover) = self;
        let heading = if from.heading == LINKED { NO_HEADING } else { from.heading };
        if mover.is_near_passage(from.node) {
            mover.expand(from, &mut emit)?;
        } else {
            inner.expand(&Visit { heading, ..*from }, &mut emit)?;
        }
        if mover.links.any_from(from.node) {
            for (node, cost) in mover.links_at(from.node, false) {
                emit(Visit { node, g: from.g + cost, heading: LINKED });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, node: &Site<D>) -> u64 {
        let work =
            if self.1.is_near_passage(*node) { self.1.work(node) } else { self.0.work(node) };
        work + u64::from(self.1.links.has_links())
    }

    fn cost(&mut self, from: Site<D>, to: &Visit<Site<D>, u64>) -> Result<u64, Error> {
        match self.1.link(from, to.node).filter(|_| to.heading == LINKED) {
            Some(cost) => Ok(cost),
            None => self.0.cost(from, to),
        }
    }
}
