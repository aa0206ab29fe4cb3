//! Stopping a search or another long job.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that stops searches and other long jobs, from any thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>, Option<fn() -> bool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that also counts as raised while `should_stop` returns true. The thread that searches
    /// calls it often, so it should be quick. Once true, it must stay true until the job has ended.
    pub fn when(should_stop: fn() -> bool) -> Self {
        Self(Arc::default(), Some(should_stop))
    }

    /// Ends every search that holds this flag, within 256 expansions.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed) || self.1.is_some_and(|should_stop| should_stop())
    }
}
