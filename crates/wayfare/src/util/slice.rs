//! Building a table a little at a time.
//!
//! A builder keeps its partial state with the map. It calls [`Slice::check`] before each piece of
//! work and [`Slice::charge`] after it, and goes on from there at its next call:
//!
//! ```text
//! while let Some(&chunk) = self.dirty.last() {
//!     slice.check()?;
//!     self.rebuild(chunk);
//!     self.dirty.pop();
//!     slice.charge(WORK_PER_CHUNK);
//! }
//! ```
//!
//! One unit of work should take about 40 ns, and one piece at most about 4,000 units.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

use super::monitor::Monitor;
use crate::error::Error;

/// The work that one call may spend on tables, and what it has spent.
pub struct Slice<'a> {
    limit: u64,
    done: u64,
    pub monitor: Monitor<'a>,
    /// See [`keep`](Self::keep).
    pub kept: Option<Kept>,
}

/// While a search holds this, its table is not dropped to make room for another.
pub type Kept = Arc<dyn Any + Send + Sync>;

/// Why a table is not ready.
#[derive(Debug)]
pub enum Unfinished {
    /// The slice is spent. The next one goes on from here.
    Paused,
    Failed(Error),
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl<'a> Slice<'a> {
    pub fn new(limit: u64, monitor: Monitor<'a>) -> Self {
        Self { limit, done: 0, monitor, kept: None }
    }

    /// Runs a builder to its end, for a blocking query.
    #[inline]
    pub fn unlimited<T>(
        monitor: Monitor<'a>,
        build: impl FnOnce(&mut Self) -> Result<T, Unfinished>,
    ) -> Result<T, Error> {
        build(&mut Self::new(u64::MAX, monitor)).map_err(|unfinished| match unfinished {
            Unfinished::Paused => unreachable!("an unlimited slice is never spent"),
            Unfinished::Failed(error) => error,
        })
    }

    /// Fails if the slice is spent or the query is cancelled.
    #[inline]
    pub fn check(&self) -> Result<(), Unfinished> {
        self.monitor.check()?;
        if self.left() == 0 { Err(Unfinished::Paused) } else { Ok(()) }
    }

    #[inline]
    pub fn charge(&mut self, work: u64) {
        self.done += work;
    }

    /// Locks a builder. If another thread is using it, only an unlimited slice waits: any other is spent.
    pub fn lock<'m, T>(&mut self, mutex: &'m Mutex<T>) -> Result<MutexGuard<'m, T>, Unfinished> {
        // A builder calls the user's code only between two pieces, so a panic there spoils nothing.
        match mutex.try_lock() {
            Ok(guard) => Ok(guard),
            Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
            Err(TryLockError::WouldBlock) if self.limit == u64::MAX => {
                Ok(mutex.lock().unwrap_or_else(PoisonError::into_inner))
            }
            Err(TryLockError::WouldBlock) => {
                self.charge(self.left());
                Err(Unfinished::Paused)
            }
        }
    }

    /// Has a search keep the first table that it asks for until it begins. That is its unit's view,
    /// of which a map keeps only so many.
    #[inline]
    pub fn keep(&mut self, table: impl FnOnce() -> Option<Kept>) {
        if self.limit < u64::MAX && self.kept.is_none() {
            self.kept = table();
        }
    }

    #[inline]
    pub fn done(&self) -> u64 {
        self.done
    }

    #[inline]
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.done)
    }
}
