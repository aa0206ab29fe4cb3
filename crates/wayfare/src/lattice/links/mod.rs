//! Links, which add moves between any two cells, and passages, which forbid moves between
//! neighbours.

mod codec;
mod edit;
mod pricing;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use self::pricing::PricedCopies;
use super::coord::{Coord, cells_in, check_bounds, is_inside, join_numbers, minus, plus};
use crate::error::Error;
use crate::names::named_enum;
use crate::query::{Link, LinkTaken, Profile};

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

/// One direction of a link.
#[derive(Clone)]
struct Way {
    cost: f64,
    class: Option<char>,
    id: Option<Arc<str>>,
}

/// Several links may join the same two cells. A search sees only the cheapest.
#[derive(Clone, Default)]
pub struct Links<const D: usize> {
    /// The ways from one cell to another, keyed by `[from, to]`. Each list has the cheapest first,
    /// and none is empty.
    ways: BTreeMap<Pair<D>, Vec<Way>>,
    /// The cost of the cheapest of each list, keyed by `[to, from]`.
    reversed: BTreeMap<Pair<D>, f64>,
    /// The ends of each link that has an id, in either order.
    named: FxHashMap<Arc<str>, Pair<D>>,
    /// The number of cells that links lead to from each cell.
    sources: FxHashMap<Coord<D>, u32>,
    /// The moves that passages forbid.
    forbidden: FxHashSet<Pair<D>>,
    /// The tiles that hold an end of a forbidden move or a neighbour of one, with a count of those
    /// moves.
    tiles: FxHashMap<Coord<D>, u32>,
    summary: OnceLock<Summary>,
    priced: PricedCopies<D>,
}

#[derive(Clone)]
struct Summary {
    total: f64,
    /// The least cost above 0, or infinity.
    min_cost: f64,
    classes: FxHashSet<char>,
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
        !self.ways.is_empty()
    }

    #[inline]
    pub fn has_passages(&self) -> bool {
        !self.forbidden.is_empty()
    }

    /// Each pair of cells that a link leads between, with the cost of the cheapest.
    pub fn all(&self) -> impl Iterator<Item = (Pair<D>, f64)> {
        self.ways.iter().map(|(&ends, ways)| (ends, ways[0].cost))
    }

    /// Where each way of each link leads from and to, and its cost.
    pub fn list(&self) -> impl Iterator<Item = (Coord<D>, Coord<D>, f64)> {
        self.each_way().map(|([from, to], way)| (from, to, way.cost))
    }

    fn each_way(&self) -> impl Iterator<Item = (Pair<D>, &Way)> {
        self.ways.iter().flat_map(|(&ends, ways)| ways.iter().map(move |way| (ends, way)))
    }

    #[inline]
    fn ways_of(&self, ends: Pair<D>) -> &[Way] {
        self.ways.get(&ends).map_or(&[], Vec::as_slice)
    }

    /// What an answer says of the leg at this index of its path, which takes a link.
    pub fn taken(&self, index: usize, ends: Pair<D>) -> LinkTaken {
        LinkTaken { index, id: self.ways_of(ends).first().and_then(|way| way.id.clone()) }
    }

    /// The link between two cells that costs a unit least, with that cost.
    pub fn cheapest(&self, ends: Pair<D>, profile: &Profile) -> Option<Link<Coord<D>>> {
        let priced = self.ways_of(ends).iter();
        let priced = priced.filter_map(|way| Some((profile.link_cost(way.cost, way.class)?, way)));
        let (cost, Way { class, id, .. }) = priced.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Link { id: id.clone(), class: *class, ..Link::new(ends[0], ends[1], cost) })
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

    /// Lists, in no particular order, the end of each link and step that `old` may allow some unit and
    /// this does not.
    pub fn list_lost_moves(&self, old: &Self, mut each: impl FnMut(Coord<D>)) {
        if std::ptr::eq(self, old) {
            return;
        }
        for (ends, way) in old.each_way() {
            if !self.ways_of(ends).iter().any(|kept| kept.class == way.class) {
                each(ends[1]);
            }
        }
        self.forbidden
            .difference(&old.forbidden)
            .for_each(|step| step.iter().copied().for_each(&mut each));
    }

    fn summary(&self) -> &Summary {
        let costs = || self.all().map(|(_, cost)| cost);
        self.summary.get_or_init(|| Summary {
            total: costs().sum(),
            min_cost: costs().filter(|&cost| cost > 0.0).fold(f64::INFINITY, f64::min),
            classes: self.each_way().filter_map(|(_, way)| way.class).collect(),
        })
    }

    pub fn total(&self) -> f64 {
        self.summary().total
    }

    /// The least cost above 0, or infinity.
    pub fn min_cost(&self) -> f64 {
        self.summary().min_cost
    }

    pub fn has_class(&self, class: char) -> bool {
        self.has_links() && self.summary().classes.contains(&class)
    }

    /// `min_cost` if a link leaves this cell, and otherwise infinity.
    pub fn min_cost_from(&self, cell: Coord<D>) -> f64 {
        if self.has_link_from(cell) { self.min_cost() } else { f64::INFINITY }
    }

    #[inline]
    pub fn cost(&self, ends: Pair<D>) -> Option<f64> {
        self.ways_of(ends).first().map(|way| way.cost)
    }

    #[inline(always)]
    pub fn has_link_from(&self, cell: Coord<D>) -> bool {
        self.has_links() && self.sources.contains_key(&cell)
    }

    /// The other end and the cost of each link that leaves a cell or, if `backward`, enters it.
    pub fn at(&self, cell: Coord<D>, backward: bool) -> impl Iterator<Item = (Coord<D>, f64)> {
        let range = [cell, [0; D]]..=[cell, [i32::MAX; D]];
        let leaving = (!backward).then(|| self.ways.range(range.clone())).into_iter().flatten();
        let entering = backward.then(|| self.reversed.range(range)).into_iter().flatten();
        let leaving = leaving.map(|(&[_, to], ways)| (to, ways[0].cost));
        leaving.chain(entering.map(|(&[_, from], &cost)| (from, cost)))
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
        self.priced = PricedCopies::default();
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

    pub fn without_passages(&self) -> Self {
        Self { forbidden: FxHashSet::default(), tiles: FxHashMap::default(), ..self.clone() }
    }
}
