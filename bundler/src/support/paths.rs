//! Paths as messages give them, and as the system knows them.

use std::path::{Path, PathBuf};

/// `path` as messages give it: from the working directory, when it is inside it.
pub fn shown(path: &Path) -> &Path {
    let inside = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    inside.filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}

/// `path` with its links and `..` resolved, or as it is if there is nothing at it.
pub fn canonical(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
