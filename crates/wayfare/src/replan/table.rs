//! The g and rhs of D* Lite, in pages that are allocated as the search spreads.

use std::sync::Arc;

use super::map::{PAGE, ReplanMap, Value};

#[derive(Clone, Copy)]
pub struct Record<V> {
    /// The cost to the goal that the node's predecessors were last told.
    pub g: V,
    /// The cost to the goal through its best successor. The node is inconsistent while the two
    /// differ.
    pub rhs: V,
}

impl<V: Value> Record<V> {
    const BLANK: Self = Self { g: V::UNREACHED, rhs: V::UNREACHED };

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
pub struct Table<W: ReplanMap> {
    /// For each page of the map, its index in `pages`. Index 0 is a blank page, shared by all that
    /// have no records.
    page_indexes: Vec<u32>,
    pages: Vec<Box<[Record<W::Value>; PAGE]>>,
    /// For each page in use, from index 1: its number in the map, and its chunk as last seen.
    seen: Vec<(usize, Arc<W::Chunk>)>,
}

impl<W: ReplanMap> Default for Table<W> {
    fn default() -> Self {
        Self { page_indexes: Vec::new(), pages: Vec::new(), seen: Vec::new() }
    }
}

impl<W: ReplanMap> Table<W> {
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
        self.len() * size_of::<[Record<W::Value>; PAGE]>()
    }

    #[inline(always)]
    pub fn get(&self, world: &W, node: W::Node) -> Record<W::Value> {
        let (page, at) = world.locate(node);
        self.pages[self.page_indexes[page] as usize][at % PAGE]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, world: &W, node: W::Node) -> &mut Record<W::Value> {
        let (page, at) = world.locate(node);
        if self.page_indexes[page] == 0 {
            self.add(world, page);
        }
        &mut self.pages[self.page_indexes[page] as usize][at % PAGE]
    }

    /// Compares the nth page in use with the map, and lists the nodes to update. Returns true if
    /// its chunk has changed.
    #[inline]
    pub fn compare(&mut self, world: &W, nth: usize, changed: &mut Vec<W::Node>) -> bool {
        let (page, old) = &self.seen[nth];
        let has_changed = !Arc::ptr_eq(old, world.chunk(*page));
        if has_changed {
            let has_value = |node| self.get(world, node).g != W::Value::UNREACHED;
            world.list_changes(*page, old, has_value, changed);
            self.seen[nth].1 = Arc::clone(world.chunk(*page));
        }
        has_changed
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
            Some(page) => page.fill(Record::BLANK),
            None => self.pages.push(Box::new([Record::BLANK; PAGE])),
        }
    }
}
