//! The threads of one job.

use wayfare::ErrorKind;

use crate::Error;

const MAX_THREADS: usize = 1024;

/// A pool that the engine's parallel work runs on. Its threads end when it is dropped, so none is
/// left over to hang a process that forks. WebAssembly has no threads, and runs the work in place.
#[derive(Debug)]
pub struct Threads(#[cfg(not(target_family = "wasm"))] rayon::ThreadPool);

impl Threads {
    /// One for each core.
    pub fn all() -> Result<Self, Error> {
        Self::new(0)
    }

    /// A pool of as many threads as a user asked for.
    pub fn exactly(count: usize) -> Result<Self, Error> {
        if !(1..=MAX_THREADS).contains(&count) {
            let message = format!("threads cannot be {count}; use 1 to {MAX_THREADS}");
            return Err(Error::new(ErrorKind::InvalidOption, message));
        }
        Self::new(count)
    }

    /// The same, but with 1 there is none, and the caller's thread does the work.
    pub fn if_several(count: usize) -> Result<Option<Self>, Error> {
        (count != 1).then(|| Self::exactly(count)).transpose()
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
