//! Opening and saving a map, and the warnings that come of reading it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use wayfare::MapFile;
use wayfare_formats::{Map, OpenOptions, prepared};

use super::MapHandle;
use crate::{AtomicFile, Error, check_save_name};

impl MapHandle {
    /// Opens a file or, given its `contents`, reads those. `reading` has the options' names and
    /// values. It also gives the warnings that the user should see.
    pub fn open<'a>(
        file: &Path,
        contents: Option<&[u8]>,
        reading: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<(Self, Vec<String>), Error> {
        let options = reading
            .into_iter()
            .try_fold(OpenOptions::default(), |options, (name, text)| options.set(name, text))?;
        let map = match contents {
            Some(bytes) => wayfare_formats::from_bytes(bytes, file, &options)?,
            None => wayfare_formats::open(file, &options)?,
        };
        let warnings = reader_warnings(&map, file);
        Ok((Self::from_file(map, contents.is_none().then_some(file))?, warnings))
    }

    /// Reads the contents of a `.wayfare` file, and gives its warnings. Unlike [`open`](Self::open), it
    /// links in no other reader.
    pub fn from_saved(contents: &[u8]) -> Result<(Self, Vec<String>), Error> {
        let map = prepared::read(contents)?;
        let warnings = reader_warnings(&map, Path::new("map"));
        Ok((Self::new(map)?, warnings))
    }

    /// Takes a map, and remembers the file on disk that it came from.
    pub(super) fn from_file(map: Map, file: Option<&Path>) -> Result<Self, Error> {
        let mut handle = Self::new(map)?;
        handle.source = file.and_then(|file| file.canonicalize().ok()).map(Into::into);
        Ok(handle)
    }

    /// The contents of a `.wayfare` file.
    pub fn save(&self) -> Result<Vec<u8>, Error> {
        prepared::write(&*self.map()?)
    }

    /// Writes what [`save`](Self::save) gave, by the rules of [`crate::save`]. The file that the map
    /// was opened from is replaced only if it is a `.wayfare` file too.
    pub fn write(&self, file: &Path, saved: &[u8]) -> Result<(), Error> {
        check_save_name(file)?;
        let original = self.source.as_deref().filter(|source| !is_saved_map(source));
        AtomicFile::create(file, original.as_slice())?.with(saved)?.finish()
    }
}

fn is_saved_map(file: &Path) -> bool {
    let mut head = Vec::new();
    file.is_file()
        && File::open(file).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok()
        && MapFile::is_one(&head)
}

/// What the user should know of how `file` was read, one message for each thing.
pub fn reader_warnings(map: &Map, file: &Path) -> Vec<String> {
    let set_aside = map.unknown_indexes().iter().map(|index| {
        format!(
            "the index {index} is not one that this release can use, and was set aside; prepare the map again for full speed"
        )
    });
    let warnings = map.warnings().iter().cloned().chain(set_aside);
    warnings.map(|warning| format!("{}: {warning}", file.display())).collect()
}
