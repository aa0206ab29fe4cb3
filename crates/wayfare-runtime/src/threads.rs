//! The threads of one job.

use crate::Error;

/// A pool that the engine's parallel work runs on. Its threads end when it is dropped, so none is
/// left over to hang a process that forks. WebAssembly has no threads, and runs the work in place.
#[derive(Debug)]
pub struct Threads(#[cfg(not(target_family = "wasm"))] rayon::ThreadPool);

impl Threads {
    /// One for each core.
    pub fn all() -> Result<Self, Error> {
        Self::new(0)
    }
}

#[cfg(not(target_family = "wasm"))]
impl Threads {
    pub fn new(count: usize) -> Result<Self, Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build();
        pool.map(Self).map_err(|error| Error::bad_input(format!("{error}; use fewer threads")))
    }

    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.0.install(work)
    }
}

#[cfg(target_family = "wasm")]
impl Threads {
    pub fn new(_count: usize) -> Result<Self, Error> {
        Ok(Self())
    }

    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        work()
    }
}
