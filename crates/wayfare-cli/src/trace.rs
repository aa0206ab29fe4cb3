//! Trace files, which appear whole or not at all.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use wayfare_api::{Error, TraceEvent};

use crate::output::write_json_line;

/// The trace files of one run. Queries that name the same file follow one another in it.
#[derive(Default)]
pub struct Traces(BTreeMap<PathBuf, TraceFile>);

struct TraceFile {
    writer: BufWriter<File>,
    /// Where it is being written, unless that is a device, a pipe or a link, which is used as it is.
    draft: Option<TempPath>,
}

impl Traces {
    /// Runs `work`, giving it a tracer if a file is named.
    pub fn record<T>(
        &mut self,
        path: Option<&Path>,
        work: impl FnOnce(Option<&mut dyn FnMut(TraceEvent)>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Some(path) = path else { return work(None) };
        let io = |error| Error::io(path, &error);
        let file = match self.0.entry(path.to_owned()) {
            Entry::Occupied(file) => file.into_mut(),
            Entry::Vacant(place) => place.insert(TraceFile::create(path).map_err(io)?),
        };
        let mut written = Ok(());
        let result = work(Some(&mut |event| {
            if written.is_ok() {
                written = write_json_line(&mut file.writer, &event);
            }
        }));
        if let Err(error) = written {
            self.0.remove(path);
            return Err(io(error));
        }
        result
    }

    /// Gives each file its name.
    pub fn finish(self) -> Result<(), Error> {
        self.0.into_iter().try_for_each(|(path, file)| {
            file.finish(&path).map_err(|error| Error::io(&path, &error))
        })
    }
}

impl TraceFile {
    fn create(path: &Path) -> io::Result<Self> {
        if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
            return Ok(Self { writer: BufWriter::new(File::create(path)?), draft: None });
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        let (file, draft) =
            tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?.into_parts();
        Ok(Self { writer: BufWriter::new(file), draft: Some(draft) })
    }

    fn finish(mut self, path: &Path) -> io::Result<()> {
        self.writer.flush()?;
        self.draft.map_or(Ok(()), |draft| Ok(draft.persist(path)?))
    }
}
