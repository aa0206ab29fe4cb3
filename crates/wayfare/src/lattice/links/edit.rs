//! Adding and removing links.

use std::sync::Arc;

use super::{Links, Pair, Way, update_count};
use crate::error::Error;
use crate::lattice::coord::{Coord, check_bounds};
use crate::query::Link;

pub(super) fn check_link_ends<const D: usize>(ends: Pair<D>, sides: Coord<D>) -> Result<(), Error> {
    ends.iter().try_for_each(|&end| check_bounds("the link's end", end, sides))
}

impl<const D: usize> Links<D> {
    /// Adds a link. It replaces the one with its id or, if it has none, the one without an id that
    /// has the same ends and class. `sides` is the size of the map.
    pub fn add(&mut self, sides: Coord<D>, link: Link<Coord<D>>) -> Result<(), Error> {
        check_link_ends([link.from, link.to], sides)?;
        link.check()?;
        let Link { from, to, cost, id, class, both_ways } = link;
        if let Some(id) = &id {
            self.remove(id);
        }
        let way = Way { cost: cost.abs(), class, id };
        if both_ways {
            self.insert([to, from], way.clone());
        }
        self.insert([from, to], way);
        Ok(())
    }

    /// Removes the link with this id, and returns true if there was one.
    pub fn remove(&mut self, id: &str) -> bool {
        let Some(&[from, to]) = self.named.get(id) else { return false };
        for ends in [[from, to], [to, from]] {
            self.edit_ways(ends, |ways| ways.retain(|way| way.id.as_deref() != Some(id)));
        }
        true
    }

    /// Removes every way from one cell to another. The ways back remain.
    pub fn unlink(&mut self, sides: Coord<D>, ends: Pair<D>) -> Result<(), Error> {
        check_link_ends(ends, sides).map(|()| self.edit_ways(ends, Vec::clear))
    }

    /// A copy in which every link also leads back.
    pub fn both_ways(&self) -> Self {
        let mut links = self.clone();
        for ([from, to], way) in self.each_way() {
            if !self.ways_of([to, from]).iter().any(|back| back.class == way.class) {
                links.insert([to, from], Way { id: None, ..*way });
            }
        }
        links
    }

    /// A copy for another map, on which `cell` gives the place of each of these cells. It drops the
    /// passages whose ends are not neighbours there.
    pub fn moved<const E: usize>(
        &self,
        sides: Coord<E>,
        cell: impl Fn(Coord<D>) -> Coord<E>,
    ) -> Links<E> {
        let mut links = Links::default();
        for (ends, way) in self.each_way() {
            links.insert(ends.map(&cell), way.clone());
        }
        for (from, to, passage) in self.passages() {
            _ = links.set_passage(sides, [from, to].map(&cell), passage);
        }
        links
    }

    /// A way from a cell to itself is never worth taking, and is not kept.
    pub(super) fn insert(&mut self, ends @ [from, to]: Pair<D>, new: Way) {
        if from != to {
            self.edit_ways(ends, |ways| {
                ways.retain(|old| old.id != new.id || old.class != new.class);
                ways.push(new);
            });
        }
    }

    /// Changes the ways from one cell to another, and all that is derived from them.
    pub(super) fn edit_ways(
        &mut self,
        ends @ [from, to]: Pair<D>,
        edit: impl FnOnce(&mut Vec<Way>),
    ) {
        (self.summary, self.priced) = Default::default();
        let mut ways = self.ways.remove(&ends).unwrap_or_default();
        if self.reversed.remove(&[to, from]).is_some() {
            update_count(&mut self.sources, from, false);
        }
        let ids = |ways: &[Way]| ways.iter().filter_map(|way| way.id.clone()).collect::<Vec<_>>();
        for id in ids(&ways) {
            self.named.remove(&id);
        }
        edit(&mut ways);
        // The order is total, so that it does not depend on the order of the edits.
        ways.sort_by(|a, b| {
            a.cost.total_cmp(&b.cost).then((&a.id, a.class).cmp(&(&b.id, b.class)))
        });
        let remaining: Vec<Arc<str>> = [ids(&ways), ids(self.ways_of([to, from]))].concat();
        self.named.extend(remaining.into_iter().map(|id| (id, ends)));
        if let Some(cheapest) = ways.first() {
            self.reversed.insert([to, from], cheapest.cost);
            update_count(&mut self.sources, from, true);
            self.ways.insert(ends, ways);
        }
    }
}
