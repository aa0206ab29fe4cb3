//! Saving a map as a `.wayfare` file.

use std::path::Path;

use wayfare_formats::{Export, Map, prepared};

use super::atomic::{AtomicFile, destination};
use crate::Error;

/// Endings of maps, steps and pictures, beyond those of the formats that [`Export`] writes.
const OTHER_FORMATS: &[&str] = &[
    "3dscen", "co", "geojson", "gif", "graphml", "jpeg", "jpg", "jsonl", "ldtk", "ldtkl", "mtl",
    "npz", "patch", "ppm", "scen", "svg", "tj", "tmj", "tmx", "tsj", "tsx", "tx", "xml",
];

/// Writes a map, with its edits and indexes, as a `.wayfare` file.
///
/// The file appears whole or not at all. One that is replaced keeps its permissions, and a symbolic
/// link is written through. A name with the ending of another format, such as `.png`, is refused.
///
/// ```
/// let map = wayfare_formats::parse("..#\n...", &Default::default())?;
/// assert!(wayfare_runtime::save(&map, "level.tmx").is_err());
/// # Ok::<(), wayfare_runtime::Error>(())
/// ```
pub fn save(map: &Map, file: impl AsRef<Path>) -> Result<(), Error> {
    let file = file.as_ref();
    check_save_name(file)?;
    AtomicFile::create(file, &[])?.with(&prepared::write(map)?)?.finish()
}

/// Refuses a name for a `.wayfare` file if it, or the file that it links to, ends as another format.
pub fn check_save_name(file: &Path) -> Result<(), Error> {
    let target = destination(file).map_err(|error| Error::io(file, &error))?;
    for name in [file, &target] {
        let ending = name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let is_known = Export::check_name(name).is_ok() || OTHER_FORMATS.contains(&&*ending);
        if is_known && ending != "wayfare" {
            let message = format!(
                "a .{ending} file is another format; end the name in .wayfare, or use `wayfare convert`"
            );
            return Err(Error::bad_input(message).in_file(file));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn map() -> Map {
        wayfare_formats::parse("..#\n...", &Default::default()).unwrap()
    }

    #[test]
    fn name_of_another_format_is_refused_and_its_file_kept() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a.png", "a.TMX", "a.json", "a.txt", "a.yaml", "a.ldtk", "a.wayfare.obj"] {
            let file = folder.path().join(name);
            fs::write(&file, "mine").unwrap();
            assert!(save(&map(), &file).unwrap_err().to_string().contains("another format"));
            assert_eq!(fs::read(&file).unwrap(), b"mine");
        }
        for name in ["a.wayfare", "a.WAYFARE", "a.bytes", "a"] {
            save(&map(), folder.path().join(name)).unwrap();
            wayfare_formats::open(folder.path().join(name), &Default::default()).unwrap();
        }
    }

    #[cfg(unix)]
    #[test]
    fn modes_and_symbolic_links_are_kept() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [link, file, circle] =
            ["link", "file.wayfare", "circle"].map(|name| folder.path().join(name));
        symlink("file.wayfare", &link).unwrap();
        // The link's target does not exist yet.
        save(&map(), &link).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        save(&map(), &link).unwrap();
        assert!(link.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        symlink("circle", &circle).unwrap();
        assert!(save(&map(), &circle).is_err() && circle.is_symlink());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
