//! Tables that are derived from a map: built on first use, and repaired on the first use after an edit.
//!
//! Each version of a map keeps the tables that were finished for it. The builders are shared by the
//! whole line of versions. So work that a search does on its snapshot is not lost to the map that
//! has been edited since: that needs only a repair.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock, TryLockError, Weak};

use super::bits::scrambled;
use super::slice::{Slice, Unfinished};

/// Builds one table in slices, and then brings it in line with other versions of the map.
pub trait Builder: Clone + Send + Sync + 'static {
    /// Tells the tables of one cache apart.
    type Key: Clone + PartialEq + Send + Sync;
    type Source;
    /// Cheap to clone. It depends on the key and the source alone.
    type Table: Clone + Send + Sync;

    fn new(key: &Self::Key, source: &Self::Source) -> Self;

    /// Turns to another version, earlier or later. The table of the last one is finished.
    fn follow(&mut self, source: &Self::Source);

    fn resume(&mut self, slice: &mut Slice) -> Result<Self::Table, Unfinished>;

    /// The most tables to keep.
    fn capacity(_source: &Self::Source) -> usize {
        usize::MAX
    }
}

pub struct TableCache<B: Builder> {
    /// The tables that have been asked of this version.
    entries: RwLock<Vec<Arc<Entry<B>>>>,
    jobs: Arc<Mutex<Jobs<B>>>,
    /// True once a clone shares `jobs`.
    has_successor: AtomicBool,
}

struct Entry<B: Builder> {
    key: B::Key,
    table: OnceLock<B::Table>,
    job: Weak<Job<B>>,
}

struct Jobs<B: Builder> {
    list: Vec<Arc<Job<B>>>,
    /// The number of jobs that were ever added.
    added: u64,
}

struct Job<B: Builder> {
    key: B::Key,
    state: Mutex<JobState<B>>,
}

#[derive(Clone)]
struct JobState<B: Builder> {
    builder: Option<Arc<B>>,
    /// Where the table goes that the builder is working on.
    target: Option<Arc<Entry<B>>>,
}

impl<B: Builder> TableCache<B> {
    /// The table for a key. `source` must be the version that owns this cache.
    #[inline]
    pub fn get(
        &self,
        key: &B::Key,
        source: &B::Source,
        slice: &mut Slice,
    ) -> Result<B::Table, Unfinished> {
        self.find(|other| other == key, || key.clone(), source, slice)
    }

    /// The same, for a key that is made only if it is new.
    #[inline]
    pub fn find(
        &self,
        is_key: impl Fn(&B::Key) -> bool,
        key: impl FnOnce() -> B::Key,
        source: &B::Source,
        slice: &mut Slice,
    ) -> Result<B::Table, Unfinished> {
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = entries.iter().find(|entry| is_key(&entry.key))
            && let Some(table) = entry.table.get()
        {
            slice.keep(|| entry.job.upgrade().map(|job| job as _));
            return Ok(table.clone());
        }
        drop(entries);
        self.build(&key(), source, slice)
    }

    /// The keys that have been asked of this version.
    pub fn keys(&mut self) -> impl Iterator<Item = &B::Key> {
        let entries = self.entries.get_mut().unwrap_or_else(PoisonError::into_inner);
        entries.iter().map(|entry| &entry.key)
    }

    /// Call this at each edit of the source.
    #[inline]
    pub fn invalidate(&mut self) {
        self.entries.get_mut().unwrap_or_else(PoisonError::into_inner).clear();
    }

    #[cold]
    fn build(
        &self,
        key: &B::Key,
        source: &B::Source,
        slice: &mut Slice,
    ) -> Result<B::Table, Unfinished> {
        let job = lock(&self.jobs).find_or_add(key, B::capacity(source));
        let entry = self.entry(&job);
        slice.keep(|| Some(Arc::clone(&job) as _));
        let mut state = slice.lock(&job.state)?;
        loop {
            if let Some(table) = entry.table.get() {
                return Ok(table.clone());
            }
            slice.check()?;
            // A table that is under way for another version is finished first, so none starves.
            let JobState { builder, target } = &mut *state;
            let is_new = builder.is_none();
            let builder = Arc::make_mut(builder.get_or_insert_with(|| B::new(key, source).into()));
            if target.is_none() && !is_new {
                builder.follow(source);
            }
            let receiver = target.get_or_insert_with(|| Arc::clone(&entry));
            _ = receiver.table.set(builder.resume(slice)?);
            *target = None;
        }
    }

    fn entry(&self, job: &Arc<Job<B>>) -> Arc<Entry<B>> {
        let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = entries.iter().find(|entry| entry.key == job.key) {
            return Arc::clone(known);
        }
        entries.retain(|entry| entry.job.strong_count() > 0);
        let (key, job) = (job.key.clone(), Arc::downgrade(job));
        let entry = Arc::new(Entry { key, table: OnceLock::new(), job });
        entries.push(Arc::clone(&entry));
        entry
    }
}

impl<B: Builder> Jobs<B> {
    fn find_or_add(&mut self, key: &B::Key, capacity: usize) -> Arc<Job<B>> {
        if let Some(known) = self.list.iter().find(|job| job.key == *key) {
            return Arc::clone(known);
        }
        self.added += 1;
        while self.list.len() >= capacity {
            // Dropping the oldest would lose every table just before its turn, when too many take
            // turns. A job that a search is waiting for stays.
            let first = (scrambled(&[self.added]) % self.list.len() as u64) as usize;
            let mut places = (first..self.list.len()).chain(0..first);
            let Some(unused) = places.find(|&at| Arc::strong_count(&self.list[at]) == 1) else {
                break;
            };
            self.list.swap_remove(unused);
        }
        let state = JobState { builder: None, target: None }.into();
        let job = Arc::new(Job { key: key.clone(), state });
        self.list.push(Arc::clone(&job));
        job
    }

    /// Copies the jobs, except those that another thread is working on.
    fn fork(&self) -> Self {
        let copy = |job: &Arc<Job<B>>| {
            let state = match job.state.try_lock() {
                Ok(state) => state.clone(),
                Err(TryLockError::Poisoned(state)) => state.into_inner().clone(),
                Err(TryLockError::WouldBlock) => return None,
            };
            Some(Arc::new(Job { key: job.key.clone(), state: state.into() }))
        };
        Self { list: self.list.iter().filter_map(copy).collect(), added: self.added }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<B: Builder> Default for TableCache<B> {
    fn default() -> Self {
        let jobs = Arc::new(Jobs { list: Vec::new(), added: 0 }.into());
        Self { entries: RwLock::default(), jobs, has_successor: false.into() }
    }
}

/// A version is cloned when an edit parts it from a snapshot. The first clone continues its line.
/// Any other gets builders of its own, so that maps which grow apart do not undo each other's repairs.
impl<B: Builder> Clone for TableCache<B> {
    fn clone(&self) -> Self {
        let jobs = match self.has_successor.swap(true, Ordering::Relaxed) {
            false => Arc::clone(&self.jobs),
            true => Arc::new(lock(&self.jobs).fork().into()),
        };
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner).clone();
        Self { entries: entries.into(), jobs, has_successor: false.into() }
    }
}
