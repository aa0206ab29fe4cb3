//! A planner's records, paged in as it spreads, and the parts of the map that they were made from.

use std::sync::Arc;

use super::world::{PAGE, Value, World};

#[derive(Clone, Copy)]
pub struct Record<V> {
    /// What the node's neighbours take it to be worth: g.
    pub value: V,
    /// What its best move is worth: rhs. The node is unsettled while the two differ.
    pub offer: V,
}

impl<V: Value> Record<V> {
    const BLANK: Self = Self { value: V::UNREACHED, offer: V::UNREACHED };

    #[inline(always)]
    pub fn is_unsettled(&self) -> bool {
        self.value != self.offer
    }

    #[inline(always)]
    pub fn least(&self) -> V {
        self.value.min(self.offer)
    }
}

/// An edit must copy a part that is held here, so a part has changed only if it has moved.
#[derive(Clone)]
pub struct Table<W: World> {
    /// By page of the map, its place in `pages`. 0, which stays blank, is that of all that have none.
    places: Vec<u32>,
    pages: Vec<Box<[Record<W::Value>; PAGE]>>,
    /// For each place in use, from 1: the page of the map, and its part as last seen.
    seen: Vec<(usize, Arc<W::Part>)>,
}

impl<W: World> Default for Table<W> {
    fn default() -> Self {
        Self { places: Vec::new(), pages: Vec::new(), seen: Vec::new() }
    }
}

impl<W: World> Table<W> {
    /// Forgets every record, keeping the memory.
    pub fn reset(&mut self, world: &W) {
        self.seen.drain(..).for_each(|(page, _)| self.places[page] = 0);
        if self.places.len() < world.pages() {
            self.places = vec![0; world.pages()];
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
        self.pages[self.places[page] as usize][at % PAGE]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, world: &W, node: W::Node) -> &mut Record<W::Value> {
        let (page, at) = world.locate(node);
        if self.places[page] == 0 {
            self.add(world, page);
        }
        &mut self.pages[self.places[page] as usize][at % PAGE]
    }

    /// Compares the nth page in use with the map. Says whether its part has moved.
    #[inline]
    pub fn compare(&mut self, world: &W, nth: usize, changed: &mut Vec<W::Node>) -> bool {
        let (page, old) = &self.seen[nth];
        let has_moved = !Arc::ptr_eq(old, world.part(*page));
        if has_moved {
            let has_value = |node| self.get(world, node).value != W::Value::UNREACHED;
            world.list_changes(*page, old, has_value, changed);
            self.seen[nth].1 = Arc::clone(world.part(*page));
        }
        has_moved
    }

    #[cold]
    fn add(&mut self, world: &W, page: usize) {
        self.seen.push((page, Arc::clone(world.part(page))));
        self.places[page] = self.len() as u32;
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
