//! Noticing the edits of a resource.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;

/// A resource, with a count of its `changed` signals.
pub struct Watched {
    pub resource: Gd<Resource>,
    edits: Arc<AtomicU64>,
    handler: Callable,
}

impl Watched {
    pub fn new(mut resource: Gd<Resource>) -> Self {
        let edits = Arc::<AtomicU64>::default();
        let count = Arc::clone(&edits);
        let handler = Callable::from_sync_fn("count_edit", move |_| {
            count.fetch_add(1, Ordering::Relaxed);
        });
        resource.connect("changed", &handler);
        Self { resource, edits, handler }
    }

    pub fn edits(&self) -> u64 {
        self.edits.load(Ordering::Relaxed)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        self.resource.disconnect("changed", &self.handler);
    }
}
