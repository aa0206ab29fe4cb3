//! Paths that know when they broke.

use super::{MapHandle, Xyz, points};
use crate::query::watcher::Watcher;
use crate::{Error, Options};

/// A [`wayfare::PathWatcher`] that follows one map of any kind through its edits.
#[derive(Debug)]
pub struct PathWatcher(MapHandle, Watcher);

impl PathWatcher {
    /// A watcher with no paths.
    pub fn new(handle: &MapHandle) -> Result<Self, Error> {
        Ok(Self(handle.clone(), Watcher::new(&*handle.map()?)))
    }

    /// Watches an answer's path or waypoints for the unit that the options describe, in place of any
    /// path that the key has.
    pub fn watch(&mut self, key: u64, path: &[Xyz], options: &Options) -> Result<(), Error> {
        self.1.watch(&*self.0.map()?, key, &points(path), options)
    }

    /// Says that a key's unit has reached the point at this index, so that the path before it no longer matters.
    pub fn reached(&mut self, key: u64, index: usize) {
        self.1.reached(key, index);
    }

    /// Stops watching a key's path.
    pub fn forget(&mut self, key: u64) {
        self.1.forget(key);
    }

    /// The keys of the paths that are broken now, each with the index of its break. They are no longer watched.
    pub fn poll(&mut self) -> Result<Vec<(u64, usize)>, Error> {
        self.0.map().map(|map| self.1.poll(&map))
    }

    /// Whether a key has a path that is watched.
    pub fn is_watched(&self, key: u64) -> bool {
        self.1.is_watched(key)
    }

    /// The map that it follows.
    pub fn handle(&self) -> &MapHandle {
        &self.0
    }
}
