//! Whether a move is legal and what it costs, under every option at once. The faster expanders agree
//! with this wherever they are used.

use super::hex::HexLayout;
use super::line::line;
use super::links::Links;
use super::site::{Site, axes_of, each_in, heading_of, is_inside, minus, place_of, plus, spelled};
use super::units::Units;
use crate::error::{Error, ErrorKind};
use crate::query::{Corners, Moves, Overlay, Query};
use crate::search::{Expander, LINKED, NO_HEADING, Visit};

/// A map as a unit of some size and profile sees it.
pub trait Lattice<const D: usize> {
    fn sides(&self) -> Site<D>;

    /// The cost of entering a site on the map. Infinite where the unit does not fit.
    fn cost_of(&self, site: Site<D>) -> f64;
}

/// How a query's unit moves.
#[derive(Clone)]
pub struct Gait<const D: usize> {
    pub moves: Moves,
    pub hex: Option<HexLayout>,
    /// The most axes that one move goes along.
    pub axes: usize,
    /// The number of axes, from x on, that it moves along at all.
    pub span: usize,
    pub corners: Corners,
    /// The offset of the last cell that the unit covers.
    pub extent: Site<D>,
    pub overlay: Option<Overlay<Site<D>>>,
    /// The overlay makes no walls under the unit while it stands here.
    pub start: Option<Site<D>>,
    pub units: Units,
}

impl<const D: usize> Gait<D> {
    /// Its units are left for the caller to fill in.
    pub fn new(query: &Query<Site<D>>) -> Result<Self, Error> {
        let moves =
            query.options.moves.unwrap_or(if D == 2 { Moves::Eight } else { Moves::TwentySix });
        let (axes, span) = match moves {
            Moves::Any => (D, D),
            Moves::Four => (1, 2),
            Moves::Six => (1, 3),
            Moves::Eighteen => (2, 3),
            Moves::TwentySix => (3, 3),
            _ => (2, 2),
        };
        if span > D || D == 3 && moves.hex().is_some() {
            let (map, fix) = match D {
                2 => ("a flat grid", "8, 4, any or a hex layout"),
                _ => ("voxels", "26, 18, 6 or any, or 8 or 4 to keep to one floor"),
            };
            return Err(Error::invalid_option(format!(
                "moves cannot be {moves} on {map}; use {fix}"
            )));
        }
        let corners = match moves {
            Moves::Any if D == 2 => Corners::OneSide,
            Moves::Any | Moves::Four | Moves::Six => Corners::Never,
            _ => query.options.corners,
        };
        let extent = i32::try_from(query.options.size - 1).unwrap_or(i32::MAX).min(1 << 20);
        Ok(Self {
            moves,
            hex: moves.hex(),
            axes,
            span,
            corners,
            extent: std::array::from_fn(|axis| if axis < span { extent } else { 0 }),
            overlay: query.overlay.clone(),
            start: Some(query.from),
            units: Units::default(),
        })
    }

    /// Refuses a unit that fits on a map with these sides and is larger than `most`.
    pub fn check_size(&self, sides: Site<D>, most: i32) -> Result<(), Error> {
        if self.extent[0] < most || !is_inside(self.extent, sides) {
            return Ok(());
        }
        Err(Error::invalid_option(format!("size is past the limit of {most}; use larger cells")))
    }

    /// The most that links and the overlay can add to a path.
    pub fn most_added(&self, links: &Links<D>) -> f64 {
        if self.overlay.is_some() { f64::INFINITY } else { links.total() }
    }

    /// The offsets of the moves from a site, or into it.
    #[inline]
    pub fn offsets(&self, site: Site<D>) -> impl Iterator<Item = Site<D>> {
        each_in([-1; D], [1; D]).filter(move |&offset| self.has_move(site, offset))
    }

    #[inline]
    fn has_move(&self, from: Site<D>, offset: Site<D>) -> bool {
        match self.hex {
            Some(layout) => layout.axial(from).distance(layout.axial(plus(from, offset))) == 1,
            None => {
                (1..=self.axes).contains(&axes_of(offset))
                    && (0..D).all(|axis| offset[axis].abs() <= i32::from(axis < self.span))
            }
        }
    }

    /// How `within` and `nearest` measure.
    #[inline]
    pub fn distance(&self, a: Site<D>, b: Site<D>) -> f64 {
        match self.hex {
            Some(layout) => layout.axial(a).distance(layout.axial(b)).into(),
            None => minus(a, b)
                .iter()
                .map(|&step| f64::from(step) * f64::from(step))
                .sum::<f64>()
                .sqrt(),
        }
    }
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

    /// The cost of entering a site. Infinite where the unit cannot stand, and NaN where the overlay
    /// is at fault.
    #[inline]
    pub fn ground(&self, site: Site<D>) -> f64 {
        let on_map = is_inside(site, self.lattice.sides());
        let ground = if on_map { self.lattice.cost_of(site) } else { f64::INFINITY };
        if self.is_plain() || ground.is_infinite() { ground } else { ground + self.extra(site) }
    }

    #[inline]
    pub fn is_free(&self, site: Site<D>) -> bool {
        self.ground(site).is_finite()
    }

    /// The most that the overlay adds under the unit, or infinity if a thin wall runs under it.
    fn extra(&self, site: Site<D>) -> f64 {
        let (Gait { extent, overlay, start, .. }, mut most) = (self.gait, 0.0_f64);
        for offset in each_in([0; D], *extent) {
            let cell = plus(site, offset);
            let is_walled = |axis: usize| {
                let next = std::array::from_fn(|along| cell[along] + i32::from(along == axis));
                offset[axis] < extent[axis]
                    && self.links.is_barred(cell, next)
                    && self.links.is_barred(next, cell)
            };
            let is_own = |start| is_inside(minus(cell, start), plus(*extent, [1; D]));
            match overlay.as_ref().map_or(0.0, |overlay| overlay.0(cell)) {
                _ if (0..D).any(is_walled) => return f64::INFINITY,
                f64::INFINITY if start.is_some_and(is_own) => {}
                extra if extra >= 0.0 => most = most.max(extra),
                _ => return f64::NAN,
            }
        }
        most
    }

    /// Whether the unit could begin here, whatever the overlay says.
    pub fn can_start(&self, site: Site<D>) -> bool {
        !self.ground(site).is_infinite()
    }

    fn is_barred(&self, from: Site<D>, to: Site<D>) -> bool {
        self.links.has_passages()
            && each_in([0; D], self.gait.extent)
                .any(|offset| self.links.is_barred(plus(from, offset), plus(to, offset)))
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
            if ground.is_nan() {
                let message = format!(
                    "overlay is negative or NaN under a unit at {}; give 0 or more, or infinity for a wall",
                    spelled(&plus(from.node, offset), ",")
                );
                return Err(Error::new(ErrorKind::InvalidCost, message));
            }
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

/// Adds the links to the successors that another expander gives.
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
        inner.expand(
            &Visit { heading, ..*from },
            #[inline(always)]
            |next| emit(next),
        )?;
        if mover.links.any_from(from.node) {
            for (node, cost) in
                mover.links.at(from.node, false).filter(|&(to, _)| mover.is_free(to))
            {
                emit(Visit { node, g: from.g + mover.gait.units.step(0, cost), heading: LINKED });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn work(&self, node: &Site<D>) -> u64 {
        self.0.work(node) + u64::from(self.1.links.has_links())
    }

    fn cost(&mut self, from: Site<D>, to: &Visit<Site<D>, u64>) -> Result<u64, Error> {
        self.1
            .link(from, to.node)
            .filter(|_| to.heading == LINKED)
            .map_or_else(|| self.0.cost(from, to), Ok)
    }
}
