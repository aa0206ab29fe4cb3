//! The moves that a map adds to those between neighbours, and those that it takes away.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::{Site, check_bounds, each_in, is_inside, minus, plus, spelled};
use crate::error::{Error, ErrorKind};
use crate::file::{Damaged, LINKS, Reader, Writer};
use crate::names::named_enum;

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

/// A tile is this power of two wide.
const TILE: u32 = 3;

type Pair<const D: usize> = [Site<D>; 2];

#[derive(Clone, Default)]
pub struct Links<const D: usize> {
    /// By where they lead from and to.
    costs: BTreeMap<Pair<D>, f64>,
    /// By where they lead to and from.
    reversed: BTreeMap<Pair<D>, f64>,
    /// How many lead from each cell.
    sources: FxHashMap<Site<D>, u32>,
    /// The moves that passages forbid.
    barred: FxHashSet<Pair<D>>,
    /// The tiles that hold a cell at or beside an end of those, each with the number of such moves.
    tiles: FxHashMap<Site<D>, u32>,
    /// The sum of the costs, once it is asked for.
    total: OnceLock<f64>,
}

pub fn check_link_cost(cost: f64) -> Result<(), Error> {
    if cost >= 0.0 && cost.is_finite() {
        return Ok(());
    }
    let message = format!("a link cannot cost {cost}; use a finite number of 0 or more");
    Err(Error::new(ErrorKind::InvalidCost, message))
}

/// Counts a site up or down, and keeps none at 0.
fn tally<const D: usize>(counts: &mut FxHashMap<Site<D>, u32>, site: Site<D>, up: bool) {
    let count = counts.remove(&site).unwrap_or(0).wrapping_add_signed(if up { 1 } else { -1 });
    counts.extend((count > 0).then_some((site, count)));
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
        !self.barred.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = (Pair<D>, f64)> {
        self.costs.iter().map(|(&ends, &cost)| (ends, cost))
    }

    pub fn total(&self) -> f64 {
        *self.total.get_or_init(|| self.costs.values().sum())
    }

    #[inline]
    pub fn cost(&self, ends: Pair<D>) -> Option<f64> {
        self.costs.get(&ends).copied()
    }

    #[inline(always)]
    pub fn any_from(&self, site: Site<D>) -> bool {
        self.has_links() && self.sources.contains_key(&site)
    }

    /// The other end and the cost of each link from a site or, `backward`, to it.
    pub fn at(&self, site: Site<D>, backward: bool) -> impl Iterator<Item = (Site<D>, f64)> {
        let links = if backward { &self.reversed } else { &self.costs };
        links
            .range([site, [0; D]]..=[site, [i32::MAX; D]])
            .map(|(&[_, other], &cost)| (other, cost))
    }

    #[inline]
    pub fn is_barred(&self, from: Site<D>, to: Site<D>) -> bool {
        self.barred.contains(&[from, to])
    }

    /// Whether a passage can matter to any move among the neighbours of a unit that covers this box.
    #[inline]
    pub fn has_passage_near(&self, first: Site<D>, last: Site<D>) -> bool {
        let [first, last] = [first, last].map(|corner| corner.map(|at| at >> TILE));
        each_in(first, last).any(|tile| self.tiles.contains_key(&tile))
    }

    /// Boxes that hold every site at which that is so for a unit of this extent, in no order.
    pub fn passage_areas(&self, extent: Site<D>) -> impl ExactSizeIterator<Item = Pair<D>> {
        self.tiles.keys().map(move |tile| {
            [minus(tile.map(|at| at << TILE), extent), tile.map(|at| ((at + 1) << TILE) - 1)]
        })
    }

    /// Whether any site of a box passes a test that only the start of a forbidden move can.
    #[inline]
    pub fn any_barred_from(
        &self,
        first: Site<D>,
        extent: Site<D>,
        test: impl Fn(Site<D>) -> bool,
    ) -> bool {
        let sides = plus(extent, [1; D]);
        if self.barred.len() < sides.iter().map(|&side| side as usize).product() {
            self.barred.iter().any(|&[from, _]| is_inside(minus(from, first), sides) && test(from))
        } else {
            each_in(first, plus(first, extent)).any(test)
        }
    }

    /// Sets a link on a map with these sides or, with no cost, removes it.
    pub fn link(
        &mut self,
        sides: Site<D>,
        ends @ [from, to]: Pair<D>,
        cost: Option<f64>,
    ) -> Result<(), Error> {
        ends.iter().try_for_each(|&end| check_bounds("the link's end", end, sides))?;
        cost.map(check_link_cost).transpose()?;
        self.total.take();
        if self.costs.remove(&ends).is_some() {
            self.reversed.remove(&[to, from]);
            tally(&mut self.sources, from, false);
        }
        if let Some(cost) = cost.map(f64::abs).filter(|_| from != to) {
            self.costs.insert(ends, cost);
            self.reversed.insert([to, from], cost);
            tally(&mut self.sources, from, true);
        }
        Ok(())
    }

    pub fn set_passage(
        &mut self,
        sides: Site<D>,
        ends @ [from, to]: Pair<D>,
        passage: Passage,
    ) -> Result<(), Error> {
        ends.iter().try_for_each(|&end| check_bounds("the passage's end", end, sides))?;
        if minus(to, from).map(i32::abs).into_iter().max() != Some(1) {
            let [from, to] = ends.map(|end| spelled(&end, ","));
            return Err(Error::bad_input(format!(
                "a passage joins neighbours, and {from} and {to} are not; use a link for cells that are apart"
            )));
        }
        for (way, is_barred) in
            [(ends, passage == Passage::Closed), ([to, from], passage != Passage::Open)]
        {
            let is_changed =
                if is_barred { self.barred.insert(way) } else { self.barred.remove(&way) };
            let first = std::array::from_fn(|axis| (from[axis].min(to[axis]) - 1) >> TILE);
            let last = std::array::from_fn(|axis| (from[axis].max(to[axis]) + 1) >> TILE);
            for tile in each_in(first, last).filter(|_| is_changed) {
                tally(&mut self.tiles, tile, is_barred);
            }
        }
        Ok(())
    }

    /// With a link back for each that has none.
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
        Self { barred: FxHashSet::default(), tiles: FxHashMap::default(), ..self.clone() }
    }

    /// Writes a section, unless there is nothing to put in it.
    pub fn write(&self, out: &mut Writer) {
        if !self.is_empty() {
            let (ends, costs): (Vec<_>, Vec<_>) = self.all().unzip();
            let mut barred: Vec<_> = self.barred.iter().copied().collect();
            barred.sort_unstable();
            out.section(LINKS, |out| _ = out.list(&ends).list(&costs).list(&barred));
        }
    }

    pub fn read(input: &mut Reader, sides: Site<D>) -> Result<Self, Damaged> {
        let (mut links, ends, costs) = (Self::default(), input.list()?, input.list()?);
        crate::file::require(ends.len() == costs.len())?;
        for (ends, cost) in ends.into_iter().zip(costs) {
            links.link(sides, ends, Some(cost))?;
        }
        for [from, to] in input.list::<Pair<D>>()? {
            let passage = if links.is_barred(to, from) { Passage::Closed } else { Passage::OneWay };
            links.set_passage(sides, [to, from], passage)?;
        }
        Ok(links)
    }
}
