//! A store with a record for each cell, paged in as a search spreads.

use rustc_hash::FxHashMap;

use super::site::{Site, each_in, offset_of, plus};
use crate::search::{Change, LINKED, NO_HEADING, Store, Visit};

const AREA: usize = 1024;

const HEADING: u16 = 0b11_1111;
const CLOSED: u16 = 1 << 6;
/// The tag's other bits are the generation of the search that wrote it, counted in these.
const GENERATION: u16 = 1 << 7;

/// Ten bytes. The parent is the cell one move back along the heading.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Record {
    g: u64,
    tag: u16,
}

const BLANK: Record = Record { g: 0, tag: 0 };

#[derive(Clone)]
struct Page {
    records: [Record; AREA],
    /// How often the generation had wrapped around when the page was last blanked.
    era: u64,
}

/// Pages are lent to places on the map for one search, so memory follows the largest search and
/// not the map. A record from another search, wherever it then stood, has an older generation.
#[derive(Clone)]
pub struct Pages<const D: usize> {
    table: Vec<Option<Box<Page>>>,
    /// Pages along each axis.
    counts: [usize; D],
    /// The places in `table` that hold a page.
    lent: Vec<usize>,
    spare: Vec<Box<Page>>,
    /// The parents of the cells that links have led to.
    far_parents: FxHashMap<Site<D>, Site<D>>,
    generation: u16,
    era: u64,
}

impl<const D: usize> Default for Pages<D> {
    fn default() -> Self {
        let (table, lent, spare, far_parents) = Default::default();
        Self { table, counts: [0; D], lent, spare, far_parents, generation: 0, era: 0 }
    }
}

impl<const D: usize> Pages<D> {
    /// The sides of a page.
    const SIDES: [usize; 3] = if D == 2 { [32, 32, 1] } else { [16, 8, 8] };

    /// Sets the size of the map for the next search.
    pub fn fit(&mut self, sides: Site<D>) {
        self.counts =
            std::array::from_fn(|axis| (sides[axis] as usize).div_ceil(Self::SIDES[axis]));
        let places = self.counts.iter().product();
        if self.table.len() < places {
            self.table.resize_with(places, || None);
        }
    }

    #[inline(always)]
    fn place(&self, cell: Site<D>) -> usize {
        (0..D).rev().fold(0, |place, axis| {
            place * self.counts[axis] + cell[axis] as u32 as usize / Self::SIDES[axis]
        })
    }

    #[inline(always)]
    fn offset(cell: Site<D>) -> usize {
        (0..D).rev().fold(0, |offset, axis| {
            offset * Self::SIDES[axis] + cell[axis] as usize % Self::SIDES[axis]
        })
    }

    #[inline(always)]
    fn get(&self, cell: Site<D>) -> Record {
        let page = self.table.get(self.place(cell)).and_then(Option::as_ref);
        page.map_or(BLANK, |page| page.records[Self::offset(cell)])
    }

    #[inline(always)]
    fn get_mut(&mut self, cell: Site<D>) -> &mut Record {
        let place = self.place(cell);
        let page = self.table[place].get_or_insert_with(|| {
            self.lent.push(place);
            lend(&mut self.spare, self.era)
        });
        &mut page.records[Self::offset(cell)]
    }
}

#[cold]
#[inline(never)]
fn lend(spare: &mut Vec<Box<Page>>, era: u64) -> Box<Page> {
    let mut page = spare.pop().unwrap_or_else(|| Box::new(Page { records: [BLANK; AREA], era }));
    if page.era != era {
        page.records.fill(BLANK);
        page.era = era;
    }
    page
}

impl<const D: usize> Store for Pages<D> {
    type Node = Site<D>;
    type Cost = u64;
    type Slot = Site<D>;

    fn clear(&mut self) {
        self.far_parents.clear();
        self.spare.extend(self.lent.drain(..).rev().filter_map(|place| self.table[place].take()));
        self.generation = self.generation.checked_add(GENERATION).unwrap_or_else(|| {
            self.era += 1;
            GENERATION
        });
    }

    #[inline(always)]
    fn relax(
        &mut self,
        visit: Visit<Site<D>, u64>,
        parent: Option<Site<D>>,
    ) -> Option<(Site<D>, Change)> {
        let generation = self.generation;
        let record = self.get_mut(visit.node);
        let change = if record.tag < generation {
            Change::New
        } else if record.g <= visit.g {
            return None;
        } else if record.tag & CLOSED == 0 {
            Change::WasOpen
        } else {
            Change::WasClosed
        };
        *record = Record { g: visit.g, tag: generation | u16::from(visit.heading) };
        if visit.heading == LINKED {
            self.far_parents.extend(parent.map(|parent| (visit.node, parent)));
        }
        Some((visit.node, change))
    }

    #[inline(always)]
    fn set_closed(&mut self, cell: Site<D>, closed: bool) -> bool {
        let record = self.get_mut(cell);
        let was_closed = record.tag & CLOSED != 0;
        record.tag = record.tag & !CLOSED | if closed { CLOSED } else { 0 };
        was_closed != closed
    }

    fn is_closed(&self, cell: Site<D>) -> bool {
        self.get(cell).tag & CLOSED != 0
    }

    #[inline(always)]
    fn visit(&self, cell: Site<D>) -> Visit<Site<D>, u64> {
        let record = self.get(cell);
        Visit { node: cell, g: record.g, heading: (record.tag & HEADING) as u8 }
    }

    #[inline]
    fn parent(&self, cell: Site<D>) -> Option<Site<D>> {
        let parent = match self.visit(cell).heading {
            NO_HEADING => return None,
            LINKED => *self.far_parents.get(&cell)?,
            heading => plus(cell, offset_of(heading).map(|step| -step)),
        };
        (self.get(parent).tag >= self.generation).then_some(parent)
    }

    fn slots(&self) -> impl Iterator<Item = Site<D>> {
        let cells = self.lent.iter().flat_map(|&(mut place)| {
            let first: Site<D> = std::array::from_fn(|axis| {
                let along = place % self.counts[axis];
                place /= self.counts[axis];
                (along * Self::SIDES[axis]) as i32
            });
            each_in(first, std::array::from_fn(|axis| first[axis] + Self::SIDES[axis] as i32 - 1))
        });
        cells.filter(|&cell| self.get(cell).tag >= self.generation)
    }

    fn bytes(&self) -> usize {
        self.lent.len() * size_of::<Page>() + self.far_parents.len() * size_of::<[Site<D>; 2]>()
    }
}
