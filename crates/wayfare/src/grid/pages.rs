//! A store with a record for each cell, paged in as a search spreads.

use super::Cell;
use super::moves::shift;
use crate::search::{Change, NO_HEADING, Store, Visit};

const SHIFT: u32 = 5;
const SIDE: usize = 1 << SHIFT;

const HEADING: u16 = 0b1111;
const CLOSED: u16 = 1 << 4;
/// The tag's other bits are the generation of the search that wrote it, counted in these.
const GENERATION: u16 = 1 << 5;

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
    records: [Record; SIDE * SIDE],
    /// How often the generation had wrapped around when the page was last blanked.
    era: u64,
}

/// Pages are lent to places on the map for one search, so memory follows the largest search and
/// not the map. A record from another search, wherever it then stood, has an older generation.
#[derive(Clone, Default)]
pub struct Pages {
    table: Vec<Option<Box<Page>>>,
    stride: usize,
    /// The places in `table` that hold a page.
    lent: Vec<usize>,
    spare: Vec<Box<Page>>,
    generation: u16,
    era: u64,
}

#[inline(always)]
fn offset([x, y]: Cell) -> usize {
    y as usize % SIDE * SIDE + x as usize % SIDE
}

impl Pages {
    /// Sets the size of the grid for the next search.
    pub fn fit(&mut self, width: i32, height: i32) {
        self.stride = (width as usize).div_ceil(SIDE);
        let places = self.stride * (height as usize).div_ceil(SIDE);
        if self.table.len() < places {
            self.table.resize_with(places, || None);
        }
    }

    #[inline(always)]
    fn place(&self, [x, y]: Cell) -> usize {
        (y as u32 >> SHIFT) as usize * self.stride + (x as u32 >> SHIFT) as usize
    }

    #[inline(always)]
    fn get(&self, cell: Cell) -> Record {
        let page = self.table.get(self.place(cell)).and_then(Option::as_ref);
        page.map_or(BLANK, |page| page.records[offset(cell)])
    }

    #[inline(always)]
    fn get_mut(&mut self, cell: Cell) -> &mut Record {
        let place = self.place(cell);
        let page = self.table[place].get_or_insert_with(|| {
            self.lent.push(place);
            lend(&mut self.spare, self.era)
        });
        &mut page.records[offset(cell)]
    }
}

#[cold]
#[inline(never)]
fn lend(spare: &mut Vec<Box<Page>>, era: u64) -> Box<Page> {
    let mut page =
        spare.pop().unwrap_or_else(|| Box::new(Page { records: [BLANK; SIDE * SIDE], era }));
    if page.era != era {
        page.records.fill(BLANK);
        page.era = era;
    }
    page
}

impl Store for Pages {
    type Node = Cell;
    type Cost = u64;
    type Slot = Cell;

    fn clear(&mut self) {
        self.spare.extend(self.lent.drain(..).rev().filter_map(|place| self.table[place].take()));
        self.generation = self.generation.checked_add(GENERATION).unwrap_or_else(|| {
            self.era += 1;
            GENERATION
        });
    }

    #[inline(always)]
    fn relax(&mut self, visit: Visit<Cell, u64>, _: Option<Cell>) -> Option<(Cell, Change)> {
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
        Some((visit.node, change))
    }

    #[inline(always)]
    fn set_closed(&mut self, cell: Cell, closed: bool) -> bool {
        let record = self.get_mut(cell);
        let was_closed = record.tag & CLOSED != 0;
        record.tag = record.tag & !CLOSED | if closed { CLOSED } else { 0 };
        was_closed != closed
    }

    fn is_closed(&self, cell: Cell) -> bool {
        self.get(cell).tag & CLOSED != 0
    }

    #[inline(always)]
    fn visit(&self, cell: Cell) -> Visit<Cell, u64> {
        let record = self.get(cell);
        Visit { node: cell, g: record.g, heading: (record.tag & HEADING) as u8 }
    }

    #[inline]
    fn parent(&self, cell: Cell) -> Option<Cell> {
        let heading = self.visit(cell).heading;
        let parent = shift(cell, heading, -1);
        (heading < NO_HEADING && self.get(parent).tag >= self.generation).then_some(parent)
    }

    fn bytes(&self) -> usize {
        self.lent.len() * size_of::<Page>()
    }
}
