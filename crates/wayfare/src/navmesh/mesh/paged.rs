//! A copy-on-write array: clones share each page until one of them writes to it.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

pub const PAGE: u32 = 1024;

#[derive(Clone, Default)]
pub struct Paged<T>(Vec<Arc<[T; PAGE as usize]>>);

impl<T: Clone + Default> Paged<T> {
    /// Grows the array with default items until it has at least `len`.
    pub fn fit(&mut self, len: u32) {
        if self.0.len() < len.div_ceil(PAGE) as usize {
            let page = Arc::new(std::array::from_fn(|_| T::default()));
            self.0.resize(len.div_ceil(PAGE) as usize, page);
        }
    }

    /// True if neither has written to a page since one was cloned from the other.
    pub fn shares(&self, other: &Self, page: u32) -> bool {
        let pages = self.0.get(page as usize).zip(other.0.get(page as usize));
        pages.is_some_and(|(a, b)| Arc::ptr_eq(a, b))
    }

    /// The page that holds an item, and the item's index in that page.
    #[inline(always)]
    pub fn page(&self, item: u32) -> (&[T; PAGE as usize], usize) {
        (&self.0[(item / PAGE) as usize], (item % PAGE) as usize)
    }
}

impl<T: Clone + Default> Index<u32> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, item: u32) -> &T {
        let (page, at) = self.page(item);
        &page[at]
    }
}

impl<T: Clone + Default> IndexMut<u32> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, item: u32) -> &mut T {
        &mut Arc::make_mut(&mut self.0[(item / PAGE) as usize])[(item % PAGE) as usize]
    }
}
