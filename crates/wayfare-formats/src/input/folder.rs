//! Confines a path to a folder, for paths that come from a file and not from the user.

use std::path::{Component, Path, PathBuf};

/// Resolves `name` relative to `folder`, following symbolic links. The file need not exist.
///
/// Gives `None` if the name is absolute, ends outside the folder, or follows a link out of it.
pub fn resolve_inside(folder: &Path, name: &Path) -> Option<PathBuf> {
    // The folder of a bare file name is empty, and some platforms have no canonical paths.
    let folder = Path::new(".").join(folder);
    let top = folder.canonicalize().unwrap_or(folder);
    let mut path = top.clone();
    for part in name.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = path.pop(),
            Component::Normal(part) => path.push(part),
            _ => return None,
        }
        if path != top && path.is_symlink() {
            path = path.canonicalize().ok().filter(|target| target.starts_with(&top))?;
        }
    }
    path.starts_with(&top).then_some(path)
}
