//! Takes a place in a bundle back to the user's file and line.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::bundle::syntax::Origin;
use crate::support::paths::shown;

/// A line of one of the user's files.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Location {
    pub file: PathBuf,
    pub line: u32,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", shown(&self.file).display(), self.line)
    }
}

#[derive(Clone, Debug, Default, serde::Deserialize, serde::Serialize)]
pub struct LineMap {
    /// By `FileId`.
    files: Vec<PathBuf>,
    /// The line and column of the bundle at which each stretch from one source line starts.
    stretches: Vec<((u32, u32), Origin)>,
}

impl LineMap {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self { files, stretches: Vec::new() }
    }

    /// Notes where the next token came from. Places must come in order.
    pub fn note(&mut self, line: u32, column: u32, origin: Origin) {
        if self.stretches.last().is_none_or(|&(_, last)| last != origin) {
            self.stretches.push(((line, column), origin));
        }
    }

    /// Where the text at a line and column of the bundle, both from 1, came from.
    pub fn locate(&self, line: u32, column: u32) -> Option<Location> {
        Some(Location {
            file: self.file_at(line, column)?.to_owned(),
            line: self.origin(line, column)?.line,
        })
    }

    pub fn file_at(&self, line: u32, column: u32) -> Option<&Path> {
        self.files.get(self.origin(line, column)?.file.0 as usize).map(PathBuf::as_path)
    }

    fn origin(&self, line: u32, column: u32) -> Option<Origin> {
        let after = self.stretches.partition_point(|&(start, _)| start <= (line, column));
        self.stretches.get(after.saturating_sub(1)).map(|&(_, origin)| origin)
    }
}
