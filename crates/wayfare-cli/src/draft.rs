//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use wayfare_api::Error;

use crate::interrupt;

/// A file being written beside its destination. Dropping it leaves the destination as it was.
pub struct Draft {
    writer: BufWriter<File>,
    path: PathBuf,
    /// `None` for a device, a pipe or a link to one, which is written directly.
    temporary: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Refuses a destination that is one of `inputs`.
    pub fn create(path: &Path, inputs: &[&Path]) -> Result<Self, Error> {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real)) {
            return Err(
                Error::bad_input("this would replace an input; name another file").in_file(path)
            );
        }
        let open = || -> io::Result<_> {
            if path.starts_with("/dev") && path.is_symlink() || real.exists() && !real.is_file() {
                return Ok((File::options().append(true).open(path)?, None));
            }
            let folder = real.parent().unwrap_or(Path::new("."));
            let make = || tempfile::Builder::new().make_in(folder, |name| File::create_new(name));
            let (file, temporary) = interrupt::guard(make)?.into_parts();
            // Some file systems have no permissions to set.
            _ = real.metadata().and_then(|old| file.set_permissions(old.permissions()));
            Ok((file, Some((temporary, real.clone()))))
        };
        let (file, temporary) = open().map_err(|error| Error::io(path, &error))?;
        Ok(Self { writer: BufWriter::new(file), path: path.to_owned(), temporary })
    }

    /// A draft with these contents.
    pub fn of(path: &Path, inputs: &[&Path], contents: &[u8]) -> Result<Self, Error> {
        let mut draft = Self::create(path, inputs)?;
        draft.write_all(contents).map_err(|error| Error::io(path, &error))?;
        Ok(draft)
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), Error> {
        let Self { mut writer, path, temporary } = self;
        let finish = || -> io::Result<()> {
            writer.flush()?;
            let Some((temporary, destination)) = temporary else { return Ok(()) };
            writer.into_inner()?.sync_all()?;
            Ok(temporary.persist(destination)?)
        };
        finish().map_err(|error| Error::io(&path, &error))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
