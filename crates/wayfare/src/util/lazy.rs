//! A value that is built on first use, by a job that may be cancelled.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::error::Error;

pub struct Lazy<T> {
    value: OnceLock<T>,
    /// Held during a build, so that other threads wait for it and do not repeat it.
    building: Mutex<()>,
}

impl<T> Lazy<T> {
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut()
    }

    /// After an error nothing is kept, and the next call builds again.
    #[inline]
    pub fn get_or_build(&self, build: impl FnOnce() -> Result<T, Error>) -> Result<&T, Error> {
        if let Some(value) = self.get() {
            return Ok(value);
        }
        // The lock guards no data, so a panic in another build has spoiled nothing.
        let _building = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        match self.get() {
            Some(value) => Ok(value),
            None => build().map(|value| self.value.get_or_init(|| value)),
        }
    }
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), building: Mutex::default() }
    }
}

impl<T> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self { value: value.into(), building: Mutex::default() }
    }
}

impl<T: Clone> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), building: Mutex::default() }
    }
}
