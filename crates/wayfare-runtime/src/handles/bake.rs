//! Baking a navmesh from a file or from arrays.

use std::path::Path;

use wayfare::{Cancel, Monitor};
use wayfare_formats::{Level, OpenOptions};

use super::{MapHandle, Triangles, reader_warnings};
use crate::{BakeSettings, Error};

impl MapHandle {
    /// Bakes a file or, given its `contents`, those. `settings` has the names and values of
    /// [`BakeSettings`], and of options for reading the file. It also gives the warnings that the user
    /// should see.
    pub fn bake<'a>(
        file: &Path,
        contents: Option<&[u8]>,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
        cancel: &Cancel,
    ) -> Result<(Self, Vec<String>), Error> {
        let (mut bake, mut reading) = (BakeSettings::default(), OpenOptions::default());
        for (name, text) in settings {
            let is_for_reading = OpenOptions::NAMES.contains(&name);
            if is_for_reading {
                reading = reading.set(name, text)?;
            }
            if BakeSettings::has(name) || !is_for_reading {
                bake = bake.set(name, text)?;
            }
        }
        let level = match contents {
            Some(bytes) => wayfare_formats::level_from_bytes(bytes, file, &reading)?,
            None => wayfare_formats::open_level(file, &reading)?,
        };
        let in_file = |warning: &String| format!("{}: {warning}", file.display());
        let mut warnings = match &level {
            Level::Map(map) => reader_warnings(map, file),
            Level::Geometry(model) => model.warnings().iter().map(in_file).collect(),
            Level::Plan(_) | Level::Patches(_) => Vec::new(),
        };
        let baked = bake.bake(level, Monitor::new().cancel(cancel));
        let (map, more) = baked.map_err(|error| error.in_file(file))?;
        warnings.extend(more.iter().map(in_file));
        Ok((Self::from_file(map, contents.is_none().then_some(file))?, warnings))
    }

    /// Bakes a level's triangles. If it is live, they are the object `level`.
    pub fn bake_triangles<'a>(
        level: Triangles,
        settings: impl IntoIterator<Item = (&'a str, &'a str)>,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let settings = settings
            .into_iter()
            .try_fold(BakeSettings::default(), |settings, (name, text)| settings.set(name, text))?;
        Self::new(settings.bake_one(level.geometry()?, Monitor::new().cancel(cancel))?)
    }
}
