//! The public benchmark data, found through `WAYFARE_DATA`.

use std::io::Write;
use std::path::{Path, PathBuf};

/// The data folder. If there is none, it reports that `what` is skipped. It writes to standard error
/// directly, because the test runner would capture `eprintln!`.
pub fn folder(what: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("WAYFARE_DATA").map(PathBuf::from);
    if folder.is_none() {
        let _ =
            writeln!(std::io::stderr(), "skipped: {what} (set WAYFARE_DATA to the public data)");
    }
    // Tests run in their own crate's folder, but a relative path starts at the workspace root.
    folder.map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder))
}

/// Every Moving AI grid map in the data, in order of name. Each has a `.map.scen` beside it.
pub fn grid_maps(data: &Path) -> Vec<PathBuf> {
    let list = |folder: &Path| {
        let entries = std::fs::read_dir(folder)
            .unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
        entries.map(|entry| entry.expect("a readable entry").path()).collect::<Vec<_>>()
    };
    let mut maps: Vec<_> =
        list(&data.join("grids")).iter().flat_map(|family| list(family)).collect();
    maps.retain(|file| file.extension().is_some_and(|extension| extension == "map"));
    maps.sort();
    maps
}

/// At most `count` items, spread evenly.
pub fn spread<T: Clone>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|i| items[i * items.len() / count].clone()).collect()
}
