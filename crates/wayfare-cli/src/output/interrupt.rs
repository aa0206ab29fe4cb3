//! Removing unfinished files on Ctrl-C.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, Once, PoisonError};

use tempfile::NamedTempFile;

use super::Exit;

/// The temporary files that were created. Some may have been renamed or removed since.
static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes a file that Ctrl-C will not leave behind.
pub fn guard(make: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<NamedTempFile> {
    static HANDLER: Once = Once::new();
    // This fails if the signal is ignored, as in a background job. No handler is needed then.
    HANDLER.call_once(|| _ = ctrlc::try_set_handler(stop));
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    make().inspect(|file| files.push(file.path().to_owned()))
}

fn stop() {
    // The lock is held until the process exits, so that no other file is created.
    let files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    files.iter().for_each(|file| _ = std::fs::remove_file(file));
    std::process::exit(Exit::Interrupted as i32)
}
