//! Removing unfinished files on Ctrl-C.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, Once, PoisonError};

use tempfile::NamedTempFile;

use crate::output::Exit;

/// Some may have been renamed or removed since.
static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes a file that Ctrl-C will not leave behind.
pub fn guard(make: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<NamedTempFile> {
    static HANDLER: Once = Once::new();
    // It is refused where the signal is ignored, as in a background job, and is then not needed.
    HANDLER.call_once(|| _ = ctrlc::try_set_handler(stop));
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    make().inspect(|file| files.push(file.path().to_owned()))
}

fn stop() {
    // The lock is held to the end, so that no other file is made.
    let files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    files.iter().for_each(|file| _ = std::fs::remove_file(file));
    std::process::exit(Exit::Interrupted as i32)
}
