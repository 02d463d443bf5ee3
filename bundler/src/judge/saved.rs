//! Keeps in files what a report is too short for: transcripts, outputs and standard error.

use std::cmp::Reverse;
use std::fs;
use std::path::PathBuf;

use crate::project::{Project, Solution};
use crate::support::error::{OrFail, Result};
use crate::support::paths::shown;

/// The most that one solution's files of one kind come to, apart from the newest.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub enum Saved {
    Transcript,
    Output,
    Stderr,
}

impl Saved {
    /// Writes `contents` as this file of `case`, and removes the oldest if there are too many.
    pub fn write(
        self,
        project: &Project,
        solution: &Solution,
        case: &str,
        contents: &[u8],
    ) -> Result<PathBuf> {
        let (kind, most_files) = match self {
            Self::Transcript => ("transcripts", 32),
            Self::Output => ("stdout", 1000),
            Self::Stderr => ("stderr", 1000),
        };
        let folder = project.work_folder().join(kind).join(project.label_of(solution));
        let path = folder.join(format!("{}.txt", case.replace('/', "--")));
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, contents));
        written.or_fail(format!("cannot write {}", shown(&path).display()))?;

        let all = fs::read_dir(&folder).into_iter().flatten().flatten();
        let mut others: Vec<_> =
            all.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?))).collect();
        others.retain(|(other, _)| *other != path);
        others.sort_by_key(|(_, file)| Reverse(file.modified().ok()));
        let mut bytes = 0;
        for (newer, (other, file)) in (1..).zip(others) {
            bytes += file.len();
            if newer >= most_files || bytes > MOST_BYTES {
                // Another run may have removed it first.
                let _ = fs::remove_file(other);
            }
        }
        Ok(path)
    }
}
