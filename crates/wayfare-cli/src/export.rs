//! Saving a map in the format that a file's name asks for.

use std::path::Path;

use serde::Serialize;
use wayfare_formats::Map;
use wayfare_runtime::{AtomicFile, Error, Info, Options};

use crate::args::map::MapArgs;
use crate::output::{self, Exit, Failure, Output, atomic_file};

pub struct Export<'a> {
    path: &'a Path,
    input: &'a MapArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    info: &'a Info,
    lost: &'a [String],
    open_with: &'a [String],
}

impl<'a> Export<'a> {
    /// Checks that the file can be written, before any work is done.
    pub fn new(path: &'a Path, input: &'a MapArgs) -> Result<Self, Error> {
        wayfare_formats::Export::check_name(path)?;
        drop(atomic_file::create(path, &[&input.map])?);
        Ok(Self { path, input })
    }

    /// Writes the map, describes it and says what was left out.
    pub fn finish(self, map: &Map, json: bool, out: &mut Output) -> Result<Exit, Failure> {
        let info =
            Info::new(map, &Options::default()).map_err(|error| error.in_file(&self.input.map))?;
        let wayfare_formats::Export { files, lost, open_with, warnings, .. } =
            wayfare_formats::Export::with_options(map, self.path, &self.input.options()?)?;
        let coordinates = self.path.with_extension("co");
        let is_dimacs = self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gr"));
        if is_dimacs && files.len() == 1 && coordinates.exists() {
            let message = format!(
                "{} would be read as its coordinates; name another file, or remove that one",
                coordinates.display()
            );
            return Err(Error::bad_input(message).in_file(self.path).into());
        }
        // The main file is written last, so that it never refers to a missing companion file.
        let temporary =
            files.iter().rev().map(|(path, bytes)| self.write_temporary(path, bytes, map));
        temporary.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(AtomicFile::finish)?;
        let name = self.path.display();
        for what in &lost {
            output::warn(format_args!(
                "{name}: this format leaves out {what}; a .wayfare file keeps them"
            ));
        }
        warnings.iter().for_each(|warning| output::warn(format_args!("{name}: {warning}")));
        if !open_with.is_empty() {
            output::warn(format_args!("{name}: open it with {}", open_with.join(" ")));
        }
        if json {
            return out
                .json(&Report { info: &info, lost: &lost, open_with: &open_with })
                .map(|()| Exit::Done);
        }
        files.iter().try_for_each(|(path, bytes)| out.line(output::wrote(path, bytes)))?;
        out.line(info).map(|()| Exit::Done)
    }

    fn write_temporary(&self, path: &Path, bytes: &[u8], map: &Map) -> Result<AtomicFile, Error> {
        if path.exists() && !self.path.exists() {
            let message = format!(
                "{} goes with it, and is there already; name another file, or remove that one",
                path.display()
            );
            return Err(Error::bad_input(message).in_file(self.path));
        }
        atomic_file::with_contents(path, &self.input.inputs(map), bytes)
    }
}
