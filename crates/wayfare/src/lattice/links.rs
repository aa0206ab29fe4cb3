//! The moves that a map adds to those between neighbours, and those that it takes away.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::site::{Site, check_bounds, minus, spelled};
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
    /// The sum of the costs, once it is asked for.
    total: OnceLock<f64>,
}

impl<const D: usize> Links<D> {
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

    /// Sets a link on a map with these sides or, with no cost, removes it.
    pub fn link(
        &mut self,
        sides: Site<D>,
        ends @ [from, to]: Pair<D>,
        cost: Option<f64>,
    ) -> Result<(), Error> {
        ends.iter().try_for_each(|&end| check_bounds("the link's end", end, sides))?;
        if let Some(cost) = cost.filter(|cost| !(*cost >= 0.0 && cost.is_finite())) {
            let message = format!("a link cannot cost {cost}; use a finite number of 0 or more");
            return Err(Error::new(ErrorKind::InvalidCost, message));
        }
        self.total.take();
        if self.costs.remove(&ends).is_some() {
            self.reversed.remove(&[to, from]);
            let others = self.sources.remove(&from).filter(|&count| count > 1);
            self.sources.extend(others.map(|count| (from, count - 1)));
        }
        if let Some(cost) = cost.map(f64::abs).filter(|_| from != to) {
            self.costs.insert(ends, cost);
            self.reversed.insert([to, from], cost);
            *self.sources.entry(from).or_default() += 1;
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
            self.barred.remove(&way);
            self.barred.extend(is_barred.then_some(way));
        }
        Ok(())
    }

    /// Writes a section, unless there is nothing to put in it.
    pub fn write(&self, out: &mut Writer) {
        if self.has_links() || self.has_passages() {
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
