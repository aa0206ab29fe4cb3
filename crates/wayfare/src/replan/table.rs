//! A record for each node, in pages that are allocated as the search spreads.

use std::sync::Arc;

use super::map::{PAGE, PAGE_WORK, ReplanMap, Value};

/// What a table keeps for a node: a [`Record`] for D* Lite, or a flow field's value alone.
pub trait Contents: Copy {
    const BLANK: Self;

    fn has_value(self) -> bool;
}

impl<V: Value> Contents for V {
    const BLANK: Self = V::UNREACHED;

    fn has_value(self) -> bool {
        self != V::UNREACHED
    }
}

impl<V: Value> Contents for Record<V> {
    const BLANK: Self = Self { g: V::UNREACHED, rhs: V::UNREACHED };

    fn has_value(self) -> bool {
        self.g.has_value()
    }
}

#[derive(Clone, Copy)]
pub struct Record<V> {
    /// The cost to the goal that the node's predecessors were last told.
    pub g: V,
    /// The cost to the goal through its best successor. The node is inconsistent while the two
    /// differ.
    pub rhs: V,
}

impl<V: Value> Record<V> {
    #[inline(always)]
    pub fn is_inconsistent(&self) -> bool {
        self.g != self.rhs
    }

    #[inline(always)]
    pub fn least(&self) -> V {
        self.g.min(self.rhs)
    }
}

/// The table holds the `Arc` of each chunk of the map that it has read. So an edit must copy that
/// chunk, and a different pointer shows that it has changed.
#[derive(Clone)]
pub struct Table<W: ReplanMap, R> {
    /// For each page of the map, its index in `pages`. Index 0 is a blank page, shared by all that
    /// have no records.
    page_indexes: Vec<u32>,
    pages: Vec<Box<[R; PAGE]>>,
    /// For each page in use, from index 1: its number in the map, and its chunk as last seen.
    seen: Vec<(usize, Arc<W::Chunk>)>,
}

impl<W: ReplanMap, R> Default for Table<W, R> {
    fn default() -> Self {
        Self { page_indexes: Vec::new(), pages: Vec::new(), seen: Vec::new() }
    }
}

impl<W: ReplanMap, R: Contents> Table<W, R> {
    /// Forgets every record, keeping the memory.
    pub fn reset(&mut self, world: &W) {
        self.seen.drain(..).for_each(|(page, _)| self.page_indexes[page] = 0);
        if self.page_indexes.len() < world.pages() {
            self.page_indexes = vec![0; world.pages()];
        }
        self.blank(0);
    }

    /// The number of pages in use.
    pub fn len(&self) -> usize {
        self.seen.len()
    }

    pub fn bytes(&self) -> usize {
        self.len() * size_of::<[R; PAGE]>()
    }

    #[inline(always)]
    pub fn get(&self, world: &W, node: W::Node) -> R {
        let (page, at) = world.locate(node);
        self.pages[self.page_indexes[page] as usize][at % PAGE]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, world: &W, node: W::Node) -> &mut R {
        let (page, at) = self.page_mut(world, node);
        &mut page[at]
    }

    /// The records of a node's page, and the node's place among them.
    #[inline(always)]
    pub fn page_mut(&mut self, world: &W, node: W::Node) -> (&mut [R; PAGE], usize) {
        let (page, at) = world.locate(node);
        if self.page_indexes[page] == 0 {
            self.add(world, page);
        }
        (&mut self.pages[self.page_indexes[page] as usize], at % PAGE)
    }

    /// Compares the nth page in use with the map, and lists the nodes to update. Returns the work done.
    #[inline]
    pub fn compare(&mut self, world: &W, nth: usize, changed: &mut Vec<W::Node>) -> u64 {
        let (page, old) = &self.seen[nth];
        if Arc::ptr_eq(old, world.chunk(*page)) {
            return u64::from(nth % 8 == 7);
        }
        let may_differ = world.may_differ(*page, old);
        if may_differ {
            world.list_changes(*page, old, |node| self.get(world, node).has_value(), changed);
        }
        self.seen[nth].1 = Arc::clone(world.chunk(*page));
        if may_differ { PAGE_WORK } else { 2 }
    }

    /// The numbers of the pages in use, in order.
    pub fn pages(&self) -> Vec<usize> {
        let mut pages: Vec<_> = self.seen.iter().map(|&(page, _)| page).collect();
        pages.sort_unstable();
        pages
    }

    #[cold]
    fn add(&mut self, world: &W, page: usize) {
        self.seen.push((page, Arc::clone(world.chunk(page))));
        self.page_indexes[page] = self.len() as u32;
        self.blank(self.len());
    }

    fn blank(&mut self, place: usize) {
        match self.pages.get_mut(place) {
            Some(_) if place == 0 => {}
            Some(page) => page.fill(R::BLANK),
            None => self.pages.push(Box::new([R::BLANK; PAGE])),
        }
    }
}
