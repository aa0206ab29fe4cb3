//! Atomic output files whose temporary files are removed on Ctrl-C.

use std::path::Path;

use wayfare_runtime::{AtomicFile, Error};

use super::interrupt;

/// Refuses a destination that is one of `inputs`.
pub fn create(path: &Path, inputs: &[&Path]) -> Result<AtomicFile, Error> {
    AtomicFile::create_with(path, inputs, |make| interrupt::guard(make))
}

/// Like [`create`], and writes the contents. The caller must still call `finish`.
pub fn with_contents(path: &Path, inputs: &[&Path], contents: &[u8]) -> Result<AtomicFile, Error> {
    create(path, inputs)?.with(contents)
}
