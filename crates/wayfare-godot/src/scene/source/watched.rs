//! Noticing the edits of a resource.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;

/// A resource, with a count of its `changed` signals.
pub struct Watched {
    pub resource: Gd<Resource>,
    edits: Arc<AtomicU64>,
    /// Godot disconnects it when it is freed.
    _counter: Gd<WayfareEditCounter>,
}

impl Watched {
    pub fn new(mut resource: Gd<Resource>) -> Self {
        let edits = Arc::<AtomicU64>::default();
        let counter = Gd::from_object(WayfareEditCounter { edits: Arc::clone(&edits) });
        resource.connect("changed", &counter.callable("count"));
        Self { resource, edits, _counter: counter }
    }

    pub fn edits(&self) -> u64 {
        self.edits.load(Ordering::Relaxed)
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = RefCounted)]
struct WayfareEditCounter {
    edits: Arc<AtomicU64>,
}

#[godot_api]
impl WayfareEditCounter {
    #[func]
    fn count(&self) {
        self.edits.fetch_add(1, Ordering::Relaxed);
    }
}
