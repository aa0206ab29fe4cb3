//! Trace files.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use wayfare_api::{Error, TraceEvent};

use crate::draft::Draft;
use crate::output::write_json_line;

/// The trace files of one run. Queries that name the same file follow one another in it.
pub struct Traces<'a> {
    files: BTreeMap<PathBuf, Draft>,
    inputs: &'a [&'a Path],
}

impl<'a> Traces<'a> {
    /// No trace may replace one of `inputs`.
    pub fn new(inputs: &'a [&'a Path]) -> Self {
        Self { files: BTreeMap::new(), inputs }
    }

    /// Runs `work`, giving it a tracer if a file is named.
    pub fn record<T>(
        &mut self,
        path: Option<&Path>,
        work: impl FnOnce(Option<&mut dyn FnMut(TraceEvent)>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(path) = path else { return work(None) };
        let file = match self.files.entry(path.to_owned()) {
            Entry::Occupied(file) => file.into_mut(),
            Entry::Vacant(place) => place.insert(Draft::create(path, self.inputs)?),
        };
        let mut written = Ok(());
        let result = work(Some(&mut |event| {
            if written.is_ok() {
                written = write_json_line(&mut file.writer, &event);
            }
        }));
        if let Err(error) = written {
            self.files.remove(path);
            return Err(Error::io(path, &error));
        }
        result
    }

    pub fn finish(self) -> Result<(), Error> {
        self.files.into_values().try_for_each(Draft::finish)
    }
}
