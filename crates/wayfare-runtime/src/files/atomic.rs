//! Files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::Error;

/// Creates a draft's temporary file.
pub type MakeTemporary<'a> = &'a dyn Fn() -> io::Result<NamedTempFile>;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// A file being written beside its destination. Dropping it leaves the destination as it was.
///
/// A file that is replaced keeps its permissions, and a symbolic link is written through.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    path: PathBuf,
    /// `None` for a device, a pipe or a link to one, which is written directly.
    temporary: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Refuses a destination that is one of `inputs`.
    pub fn create(path: &Path, inputs: &[&Path]) -> Result<Self, Error> {
        Self::create_with(path, inputs, |make| make())
    }

    /// The same, where `guard` creates the temporary file, so that it can remove it on Ctrl-C.
    pub fn create_with(
        path: &Path,
        inputs: &[&Path],
        guard: impl FnOnce(MakeTemporary) -> io::Result<NamedTempFile>,
    ) -> Result<Self, Error> {
        let real = destination(path).map_err(|error| Error::io(path, &error))?;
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
            let (file, temporary) = guard(&make)?.into_parts();
            // Some file systems have no permissions to set.
            _ = real.metadata().and_then(|old| file.set_permissions(old.permissions()));
            Ok((file, Some((temporary, real.clone()))))
        };
        let (file, temporary) = open().map_err(|error| Error::io(path, &error))?;
        Ok(Self { writer: BufWriter::new(file), path: path.to_owned(), temporary })
    }

    /// Appends these bytes.
    pub fn with(mut self, contents: &[u8]) -> Result<Self, Error> {
        self.write_all(contents).map_err(|error| Error::io(&self.path, &error))?;
        Ok(self)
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

/// The file that `path` names once symbolic links are followed. It need not exist yet.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if let Ok(real) = path.canonicalize() {
            return Ok(real);
        }
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
