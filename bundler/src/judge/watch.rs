//! Notices when a file is saved.
//!
//! It polls: that is the same on every system, and survives editors that save by renaming.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use walkdir::WalkDir;

use crate::support::interrupt;

const POLL: Duration = Duration::from_millis(100);

/// What a run depended on.
#[derive(Clone, Debug, Default)]
pub struct Watched {
    pub files: BTreeSet<PathBuf>,
    /// Folders of cases.
    pub folders: BTreeSet<PathBuf>,
    /// Folders whose every Rust and TOML file counts, for when it is not known which do.
    pub trees: BTreeSet<PathBuf>,
}

/// The time and the size of each file that exists.
pub type Snapshot = BTreeMap<PathBuf, (SystemTime, u64)>;

impl Watched {
    pub fn snapshot(&self) -> Snapshot {
        let in_folders =
            self.folders.iter().flat_map(|it| files_in(it, 1, &["in", "out", "rs", "toml"]));
        let in_trees = self.trees.iter().flat_map(|it| files_in(it, usize::MAX, &["rs", "toml"]));
        let state = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            Some((path, (metadata.modified().ok()?, metadata.len())))
        };
        self.files.iter().cloned().chain(in_folders).chain(in_trees).filter_map(state).collect()
    }

    /// Returns when something has been saved since `started`, and the saving is over.
    pub fn wait_for_save(&self, started: SystemTime) -> Result<()> {
        let mut known = self.snapshot();
        // A time in the future is a wrong clock, and would start run after run.
        let during_run = started..=SystemTime::now();
        let mut saved = known.values().any(|(time, _)| during_run.contains(time));
        loop {
            std::thread::sleep(POLL);
            interrupt::check()?;
            let now = self.snapshot();
            if saved && now == known {
                return Ok(());
            }
            saved |= now != known;
            known = now;
        }
    }
}

fn files_in(folder: &Path, depth: usize, extensions: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let built = entry.file_name() == "target" || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(hidden || built)
    };
    let entries =
        WalkDir::new(folder).max_depth(depth).into_iter().filter_entry(is_wanted).flatten();
    let has_extension =
        |path: &PathBuf| extensions.iter().any(|it| path.extension() == Some(it.as_ref()));
    entries.map(walkdir::DirEntry::into_path).filter(has_extension).collect()
}
