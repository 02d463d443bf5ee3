//! Temporary folders that not even a killed run leaves for long.
//!
//! Each run has one folder that holds all of its others, and locks a file in it. The system
//! releases that lock however the run ends, so the next run can tell which folders to remove.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tempfile::TempDir;

use super::error::{OrFail, Result};

const LOCK: &str = "in-use";

#[derive(Debug, Default)]
pub(super) struct TempRoot {
    parent: Option<PathBuf>,
    /// The lock comes first, so that it is closed first: Windows does not remove an open file.
    own: OnceLock<Option<(File, TempDir)>>,
}

impl TempRoot {
    pub fn new(parent: PathBuf) -> Self {
        Self { parent: Some(parent), own: OnceLock::new() }
    }

    pub fn folder(&self) -> Result<TempDir> {
        // Inside the project, rustup picks the project's toolchain. But there may be no project,
        // or it may be read-only.
        match self.own.get_or_init(|| claim(self.parent.as_ref()?).ok()) {
            Some((_, own)) => tempfile::Builder::new().prefix("job-").tempdir_in(own),
            None => tempfile::tempdir(),
        }
        .or_fail("cannot make a temporary folder")
    }
}

/// Makes and locks a folder in `parent`, and removes those there whose runs were killed.
fn claim(parent: &Path) -> io::Result<(File, TempDir)> {
    fs::create_dir_all(parent)?;
    // A folder is not locked the moment it is made, so runs take turns here. On a file system
    // without locks, nothing is removed.
    let turn = File::create(parent.with_extension("lock"))?;
    if turn.lock().is_ok() {
        for other in fs::read_dir(parent)?.flatten().map(|entry| entry.path()) {
            if File::open(other.join(LOCK)).map_or(true, |lock| lock.try_lock().is_ok()) {
                // If this fails, the next run tries again.
                let _ = fs::remove_dir_all(other);
            }
        }
    }
    let folder = tempfile::Builder::new().prefix("run-").tempdir_in(parent)?;
    let lock = File::create(folder.path().join(LOCK))?;
    let _ = lock.lock();
    Ok((lock, folder))
}
