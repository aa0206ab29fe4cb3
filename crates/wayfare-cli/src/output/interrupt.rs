//! What Ctrl-C does: it stops a job that has a result so far, or else removes unfinished files and exits.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;
use wayfare::Cancel;

use super::Exit;

/// The temporary files that were created. Some may have been renamed or removed since.
static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// The flag that the next Ctrl-C raises, in place of exiting.
static FLAG: Mutex<Option<Cancel>> = Mutex::new(None);

/// Makes a file that Ctrl-C will not leave behind.
pub fn guard(make: impl FnOnce() -> io::Result<NamedTempFile>) -> io::Result<NamedTempFile> {
    listen();
    let mut files = lock(&FILES);
    make().inspect(|file| files.push(file.path().to_owned()))
}

/// Runs a job during which the first Ctrl-C only raises a flag.
pub fn raising<T>(flag: &Cancel, job: impl FnOnce() -> T) -> T {
    *lock(&FLAG) = Some(flag.clone());
    listen();
    let result = job();
    *lock(&FLAG) = None;
    result
}

fn listen() {
    static HANDLER: Once = Once::new();
    // This fails if the signal is ignored, as in a background job. No handler is needed then.
    HANDLER.call_once(|| _ = ctrlc::try_set_handler(stop));
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stop() {
    if let Some(flag) = lock(&FLAG).take() {
        return flag.cancel();
    }
    // The lock is held until the process exits, so that no other file is created.
    let files = lock(&FILES);
    files.iter().for_each(|file| _ = std::fs::remove_file(file));
    std::process::exit(Exit::Interrupted as i32)
}
