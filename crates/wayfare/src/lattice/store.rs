//! A node store with a record for each cell, in pages that are allocated as a search reaches them.

use rustc_hash::FxHashMap;

use super::coord::{Coord, cells_in, offset_of, plus};
use crate::search::{Change, LINKED, NO_HEADING, Store, Visit};

/// The records in a page.
const AREA: usize = 1024;

/// The bits of a tag. The lowest hold the heading of the move that entered the cell.
const HEADING: u16 = 0b11_1111;
const CLOSED: u16 = 1 << 6;
/// The highest bits hold the generation of the search that wrote the record. This is their unit.
const GENERATION: u16 = 1 << 7;

/// Ten bytes. The parent is not stored: it is one move back along the heading.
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
    /// The store's `era` when the page was last zeroed.
    era: u64,
}

/// A page is assigned to a part of the map for one search and then reused. So memory depends on the
/// largest search, not on the size of the map. Records from earlier searches have an older
/// generation, and count as absent.
#[derive(Clone)]
pub struct PagedStore<const D: usize> {
    table: Vec<Option<Box<Page>>>,
    /// The number of pages along each axis.
    counts: [usize; D],
    /// The indexes in `table` that hold a page.
    in_use: Vec<usize>,
    spare: Vec<Box<Page>>,
    /// The parents of the cells that were reached by a link.
    link_parents: FxHashMap<Coord<D>, Coord<D>>,
    generation: u16,
    /// The number of times that `generation` has wrapped around.
    era: u64,
}

impl<const D: usize> Default for PagedStore<D> {
    fn default() -> Self {
        let (table, in_use, spare, link_parents) = Default::default();
        Self { table, counts: [0; D], in_use, spare, link_parents, generation: 0, era: 0 }
    }
}

impl<const D: usize> PagedStore<D> {
    /// The sides of a page.
    const SIDES: [usize; 3] = if D == 2 { [32, 32, 1] } else { [16, 8, 8] };

    /// Sets the size of the map for the next search.
    pub fn fit(&mut self, sides: Coord<D>) {
        self.counts =
            std::array::from_fn(|axis| (sides[axis] as usize).div_ceil(Self::SIDES[axis]));
        let pages = self.counts.iter().product();
        if self.table.len() < pages {
            self.table.resize_with(pages, || None);
        }
    }

    #[inline(always)]
    fn page_index(&self, cell: Coord<D>) -> usize {
        (0..D).rev().fold(0, |index, axis| {
            index * self.counts[axis] + cell[axis] as u32 as usize / Self::SIDES[axis]
        })
    }

    #[inline(always)]
    fn offset(cell: Coord<D>) -> usize {
        (0..D).rev().fold(0, |offset, axis| {
            offset * Self::SIDES[axis] + cell[axis] as usize % Self::SIDES[axis]
        })
    }

    #[inline(always)]
    fn get(&self, cell: Coord<D>) -> Record {
        let page = self.table.get(self.page_index(cell)).and_then(Option::as_ref);
        page.map_or(BLANK, |page| page.records[Self::offset(cell)])
    }

    #[inline(always)]
    fn get_mut(&mut self, cell: Coord<D>) -> &mut Record {
        let index = self.page_index(cell);
        let page = self.table[index].get_or_insert_with(|| {
            self.in_use.push(index);
            take_page(&mut self.spare, self.era)
        });
        &mut page.records[Self::offset(cell)]
    }
}

#[cold]
#[inline(never)]
fn take_page(spare: &mut Vec<Box<Page>>, era: u64) -> Box<Page> {
    let mut page = spare.pop().unwrap_or_else(|| Box::new(Page { records: [BLANK; AREA], era }));
    if page.era != era {
        page.records.fill(BLANK);
        page.era = era;
    }
    page
}

impl<const D: usize> Store for PagedStore<D> {
    type Node = Coord<D>;
    type Cost = u64;
    type Slot = Coord<D>;

    fn clear(&mut self) {
        self.link_parents.clear();
        self.spare.extend(self.in_use.drain(..).rev().filter_map(|index| self.table[index].take()));
        self.generation = self.generation.checked_add(GENERATION).unwrap_or_else(|| {
            self.era += 1;
            GENERATION
        });
    }

    #[inline(always)]
    fn relax(
        &mut self,
        visit: Visit<Coord<D>, u64>,
        parent: Option<Coord<D>>,
    ) -> Option<(Coord<D>, Change)> {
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
            self.link_parents.extend(parent.map(|parent| (visit.node, parent)));
        }
        Some((visit.node, change))
    }

    #[inline(always)]
    fn set_closed(&mut self, cell: Coord<D>, closed: bool) -> bool {
        let record = self.get_mut(cell);
        let was_closed = record.tag & CLOSED != 0;
        record.tag = record.tag & !CLOSED | if closed { CLOSED } else { 0 };
        was_closed != closed
    }

    fn is_closed(&self, cell: Coord<D>) -> bool {
        self.get(cell).tag & CLOSED != 0
    }

    #[inline(always)]
    fn visit(&self, cell: Coord<D>) -> Visit<Coord<D>, u64> {
        let record = self.get(cell);
        Visit { node: cell, g: record.g, heading: (record.tag & HEADING) as u8 }
    }

    #[inline]
    fn parent(&self, cell: Coord<D>) -> Option<Coord<D>> {
        let parent = match self.visit(cell).heading {
            NO_HEADING => return None,
            LINKED => *self.link_parents.get(&cell)?,
            heading => plus(cell, offset_of(heading).map(|step| -step)),
        };
        (self.get(parent).tag >= self.generation).then_some(parent)
    }

    fn slots(&self) -> impl Iterator<Item = Coord<D>> {
        let cells = self.in_use.iter().flat_map(|&(mut index)| {
            let first: Coord<D> = std::array::from_fn(|axis| {
                let along = index % self.counts[axis];
                index /= self.counts[axis];
                (along * Self::SIDES[axis]) as i32
            });
            cells_in(first, std::array::from_fn(|axis| first[axis] + Self::SIDES[axis] as i32 - 1))
        });
        cells.filter(|&cell| self.get(cell).tag >= self.generation)
    }

    fn bytes(&self) -> usize {
        self.in_use.len() * size_of::<Page>() + self.link_parents.len() * size_of::<[Coord<D>; 2]>()
    }
}
