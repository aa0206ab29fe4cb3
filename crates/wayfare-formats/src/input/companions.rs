//! The files that a map refers to, such as its tilesets: on disk beside it, or in memory.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{beside, read_bytes, to_text};
use crate::error::Error;

/// Files in memory, by their names. If there are any, the disk is not used.
#[derive(Clone, Debug, Default)]
pub struct Companions(BTreeMap<PathBuf, Arc<[u8]>>);

impl Companions {
    pub fn insert(&mut self, name: PathBuf, bytes: Arc<[u8]>) {
        self.0.insert(name, bytes);
    }

    pub fn is_on_disk(&self) -> bool {
        self.0.is_empty()
    }

    /// Resolves a path that is written in `file`. Files in memory have no folders, so only its last part
    /// counts for them, in any letter case.
    pub fn find(&self, file: Option<&Path>, written: &Path) -> Result<PathBuf, Error> {
        if self.is_on_disk() {
            return beside(file, written);
        }
        let written = written.to_string_lossy();
        let name = written.rsplit(['/', '\\']).next().unwrap_or_default();
        let alike = || self.0.keys().find(|known| known.as_os_str().eq_ignore_ascii_case(name));
        let found = self.0.keys().find(|known| known.as_os_str() == name).or_else(alike);
        found.cloned().ok_or_else(|| {
            Error::bad_input(format!("the map needs the file {name:?}; add that file"))
        })
    }

    /// The length of a file that was found.
    pub fn size(&self, path: &Path) -> Result<u64, Error> {
        match self.0.get(path) {
            Some(bytes) => Ok(bytes.len() as u64),
            None => Ok(path.metadata().map_err(|error| Error::io(path, &error))?.len()),
        }
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.0.get(path).map_or_else(|| read_bytes(path), |bytes| Ok(bytes.to_vec()))
    }

    pub fn text(&self, path: &Path) -> Result<String, Error> {
        Ok(to_text(path, &self.bytes(path)?)?.into_owned())
    }
}
