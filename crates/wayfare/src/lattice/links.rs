//! Links, which add moves between any two cells, and passages, which forbid moves between
//! neighbours.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::coord::{Coord, cells_in, check_bounds, is_inside, join_numbers, minus, plus};
use crate::error::Error;
use crate::file::{Damaged, LINKS, Reader, Writer};
use crate::names::named_enum;
use crate::query::check_link_cost;

named_enum! {
    /// Which ways a unit may pass between two neighbouring cells.
    Passage, "a passage's state" {
        /// Both ways, as between any two free cells.
        Open = "open",
        /// From the first to the second only.
        OneWay = "one-way",
        /// Neither way: a thin wall.
        Closed = "closed",
    }
}

/// Passages are indexed by tiles, whose side is 2 to this power.
const TILE_SHIFT: u32 = 3;

type Pair<const D: usize> = [Coord<D>; 2];

#[derive(Clone, Default)]
pub struct Links<const D: usize> {
    /// The cost of each link, keyed by `[from, to]`.
    costs: BTreeMap<Pair<D>, f64>,
    /// The same links, keyed by `[to, from]`.
    reversed: BTreeMap<Pair<D>, f64>,
    /// The number of links that leave each cell.
    sources: FxHashMap<Coord<D>, u32>,
    /// The moves that passages forbid.
    forbidden: FxHashSet<Pair<D>>,
    /// The tiles that hold an end of a forbidden move or a neighbour of one, with a count of those
    /// moves.
    tiles: FxHashMap<Coord<D>, u32>,
    /// A cache of the sum of the links' costs, and of the least cost above 0.
    totals: OnceLock<(f64, f64)>,
}

/// Adds 1 to a count or takes 1 from it. A count of 0 is removed.
fn update_count<const D: usize>(counts: &mut FxHashMap<Coord<D>, u32>, cell: Coord<D>, up: bool) {
    let count = counts.remove(&cell).unwrap_or(0).wrapping_add_signed(if up { 1 } else { -1 });
    counts.extend((count > 0).then_some((cell, count)));
}

impl<const D: usize> Links<D> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        !(self.has_links() || self.has_passages())
    }

    #[inline]
    pub fn has_links(&self) -> bool {
        !self.costs.is_empty()
    }

    #[inline]
    pub fn has_passages(&self) -> bool {
        !self.forbidden.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = (Pair<D>, f64)> {
        self.costs.iter().map(|(&ends, &cost)| (ends, cost))
    }

    /// The passages that are not open, sorted. A closed one is listed once, from its lesser cell.
    pub fn passages(&self) -> Vec<(Coord<D>, Coord<D>, Passage)> {
        let passage = |&[from, to]: &Pair<D>| match self.is_forbidden(to, from) {
            true => (from < to).then_some((from, to, Passage::Closed)),
            false => Some((to, from, Passage::OneWay)),
        };
        let mut passages: Vec<_> = self.forbidden.iter().filter_map(passage).collect();
        passages.sort_unstable_by_key(|&(from, to, _)| (from, to));
        passages
    }

    fn totals(&self) -> (f64, f64) {
        let above_zero = self.costs.values().copied().filter(|&cost| cost > 0.0);
        *self
            .totals
            .get_or_init(|| (self.costs.values().sum(), above_zero.fold(f64::INFINITY, f64::min)))
    }

    pub fn total(&self) -> f64 {
        self.totals().0
    }

    /// The least cost above 0, or infinity.
    pub fn min_cost(&self) -> f64 {
        self.totals().1
    }

    /// `min_cost` if a link leaves this cell, and otherwise infinity.
    pub fn min_cost_from(&self, cell: Coord<D>) -> f64 {
        if self.has_link_from(cell) { self.min_cost() } else { f64::INFINITY }
    }

    #[inline]
    pub fn cost(&self, ends: Pair<D>) -> Option<f64> {
        self.costs.get(&ends).copied()
    }

    #[inline(always)]
    pub fn has_link_from(&self, cell: Coord<D>) -> bool {
        self.has_links() && self.sources.contains_key(&cell)
    }

    /// The other end and the cost of each link that leaves a cell or, if `backward`, enters it.
    pub fn at(&self, cell: Coord<D>, backward: bool) -> impl Iterator<Item = (Coord<D>, f64)> {
        let links = if backward { &self.reversed } else { &self.costs };
        links
            .range([cell, [0; D]]..=[cell, [i32::MAX; D]])
            .map(|(&[_, other], &cost)| (other, cost))
    }

    #[inline]
    pub fn is_forbidden(&self, from: Coord<D>, to: Coord<D>) -> bool {
        self.forbidden.contains(&[from, to])
    }

    /// False if no passage affects any move among the neighbours of a unit that covers this box.
    #[inline]
    pub fn has_passage_near(&self, first: Coord<D>, last: Coord<D>) -> bool {
        let [first, last] = [first, last].map(|corner| corner.map(|at| at >> TILE_SHIFT));
        cells_in(first, last).any(|tile| self.tiles.contains_key(&tile))
    }

    /// Boxes that cover every cell at which `has_passage_near` is true for a unit of this extent.
    /// They are in no particular order.
    pub fn passage_areas(&self, extent: Coord<D>) -> impl ExactSizeIterator<Item = Pair<D>> {
        self.tiles.keys().map(move |tile| {
            [
                minus(tile.map(|at| at << TILE_SHIFT), extent),
                tile.map(|at| ((at + 1) << TILE_SHIFT) - 1),
            ]
        })
    }

    /// True if any cell of a box passes `test`. Only a cell where a forbidden move starts may pass
    /// it, so this scans the box or the forbidden moves, whichever is smaller.
    #[inline]
    pub fn any_forbidden_from(
        &self,
        first: Coord<D>,
        extent: Coord<D>,
        test: impl Fn(Coord<D>) -> bool,
    ) -> bool {
        let sides = plus(extent, [1; D]);
        if self.forbidden.len() < sides.iter().map(|&side| side as usize).product() {
            self.forbidden
                .iter()
                .any(|&[from, _]| is_inside(minus(from, first), sides) && test(from))
        } else {
            cells_in(first, plus(first, extent)).any(test)
        }
    }

    /// Adds or changes a link, or removes it if `cost` is `None`. `sides` is the size of the map.
    pub fn link(
        &mut self,
        sides: Coord<D>,
        ends @ [from, to]: Pair<D>,
        cost: Option<f64>,
    ) -> Result<(), Error> {
        ends.iter().try_for_each(|&end| check_bounds("the link's end", end, sides))?;
        cost.map(check_link_cost).transpose()?;
        self.totals.take();
        if self.costs.remove(&ends).is_some() {
            self.reversed.remove(&[to, from]);
            update_count(&mut self.sources, from, false);
        }
        if let Some(cost) = cost.map(f64::abs).filter(|_| from != to) {
            self.costs.insert(ends, cost);
            self.reversed.insert([to, from], cost);
            update_count(&mut self.sources, from, true);
        }
        Ok(())
    }

    pub fn set_passage(
        &mut self,
        sides: Coord<D>,
        ends @ [from, to]: Pair<D>,
        passage: Passage,
    ) -> Result<(), Error> {
        ends.iter().try_for_each(|&end| check_bounds("the passage's end", end, sides))?;
        if minus(to, from).map(i32::abs).into_iter().max() != Some(1) {
            let [from, to] = ends.map(|end| join_numbers(&end, ","));
            return Err(Error::bad_input(format!(
                "a passage joins neighbours, and {from} and {to} are not; use a link for cells that are apart"
            )));
        }
        for (step, is_forbidden) in
            [(ends, passage == Passage::Closed), ([to, from], passage != Passage::Open)]
        {
            let is_changed = if is_forbidden {
                self.forbidden.insert(step)
            } else {
                self.forbidden.remove(&step)
            };
            let first = std::array::from_fn(|axis| (from[axis].min(to[axis]) - 1) >> TILE_SHIFT);
            let last = std::array::from_fn(|axis| (from[axis].max(to[axis]) + 1) >> TILE_SHIFT);
            for tile in cells_in(first, last).filter(|_| is_changed) {
                update_count(&mut self.tiles, tile, is_forbidden);
            }
        }
        Ok(())
    }

    /// A copy in which every link has a link in the opposite direction.
    pub fn both_ways(&self) -> Result<Self, Error> {
        let mut links = self.clone();
        for ([from, to], cost) in
            self.all().filter(|&([from, to], _)| self.cost([to, from]).is_none())
        {
            links.link([i32::MAX; D], [to, from], Some(cost))?;
        }
        Ok(links)
    }

    pub fn without_passages(&self) -> Self {
        Self { forbidden: FxHashSet::default(), tiles: FxHashMap::default(), ..self.clone() }
    }

    /// Writes a section of a map file, unless there are no links and no passages.
    pub fn write(&self, out: &mut Writer) {
        if !self.is_empty() {
            let (ends, costs): (Vec<_>, Vec<_>) = self.all().unzip();
            let mut forbidden: Vec<_> = self.forbidden.iter().copied().collect();
            forbidden.sort_unstable();
            out.section(LINKS, |out| _ = out.list(&ends).list(&costs).list(&forbidden));
        }
    }

    pub fn read(input: &mut Reader, sides: Coord<D>) -> Result<Self, Damaged> {
        let (mut links, ends, costs) = (Self::default(), input.list()?, input.list()?);
        crate::file::require(ends.len() == costs.len())?;
        for (ends, cost) in ends.into_iter().zip(costs) {
            links.link(sides, ends, Some(cost))?;
        }
        for [from, to] in input.list::<Pair<D>>()? {
            let passage =
                if links.is_forbidden(to, from) { Passage::Closed } else { Passage::OneWay };
            links.set_passage(sides, [to, from], passage)?;
        }
        Ok(links)
    }
}
