//! Temporary folders that not even a killed run leaves for long.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::support::paths::shown;

const LOCK: &str = "in-use";

/// One run's folder, which is removed when this is dropped.
#[derive(Debug)]
pub struct Scratch {
    /// Declared first, so that it is closed first: Windows does not remove an open file.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// Makes a folder in `parent`, and removes those there whose runs were killed.
    pub fn new(parent: &Path) -> Result<Self> {
        let make = || {
            fs::create_dir_all(parent)?;
            // A folder is not locked the moment it is made, so runs take turns here.
            let turn = File::create(parent.with_extension("lock"))?;
            if turn.lock().is_ok() {
                sweep(parent);
            }
            let folder = tempfile::Builder::new().prefix("run-").tempdir_in(parent)?;
            let lock = File::create(folder.path().join(LOCK))?;
            // Where the file system has no locks, nothing is swept either.
            let _ = lock.lock();
            std::io::Result::Ok(Self { _lock: lock, folder })
        };
        make().with_context(|| format!("cannot make a folder in {}", shown(parent).display()))
    }

    /// An empty folder for one job.
    pub fn desk(&self) -> Result<Desk> {
        let desk = tempfile::Builder::new().prefix("job-").tempdir_in(&self.folder);
        desk.map(Desk).context("cannot make a temporary folder")
    }
}

pub struct Desk(pub TempDir);

impl Desk {
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path().join(name);
        fs::write(&path, contents)
            .with_context(|| format!("cannot write {}", shown(&path).display()))?;
        Ok(path)
    }
}

fn sweep(parent: &Path) {
    for folder in fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if File::open(folder.join(LOCK)).map_or(true, |lock| lock.try_lock().is_ok()) {
            // If this fails, the next run tries again.
            let _ = fs::remove_dir_all(folder);
        }
    }
}

/// The files in `folder` with `extension`, but for the newest `kept`, each with its age.
pub fn outdated(folder: &Path, extension: &str, kept: usize) -> Vec<(PathBuf, Duration)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let now = std::time::SystemTime::now();
    let age = |path: &Path| now.duration_since(path.metadata().ok()?.modified().ok()?).ok();
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .filter_map(|path| age(&path).map(|age| (path, age)))
        .collect();
    files.sort_by_key(|&(_, age)| age);
    files.split_off(kept.min(files.len()))
}
