//! Takes a position in a bundle back to the user's file, line and column.
//!
//! Text that was copied as it stood needs only one mark for each line:
//!
//! ```text
//! src/main.rs:7:1   let n = lib::read();
//! bundle, line 9    let n = crate::lib::read();
//! marks             ^ 7:1          ^ 7:9
//! ```

use std::fmt;
use std::path::{Path, PathBuf};

use index_vec::IndexVec;
use serde::{Deserialize, Serialize};

use crate::bundle::syntax::{FileId, Origin};
use crate::support::paths::shown;

/// A line and a column of the bundle, both from 1. Columns count characters, as rustc's do.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub struct Position(pub u32, pub u32);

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

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct SourceMap {
    files: IndexVec<FileId, PathBuf>,
    /// From each of these positions to the next, the bundle follows the source at the origin.
    marks: Vec<(Position, Origin)>,
}

impl SourceMap {
    pub fn new(files: IndexVec<FileId, PathBuf>) -> Self {
        Self { files, marks: Vec::new() }
    }

    /// Notes where the token at `position` came from. Positions must come in order.
    pub fn note(&mut self, position: Position, origin: Origin) {
        let is_on_same_line = self.marks.last().is_some_and(|(last, _)| last.0 == position.0);
        if !is_on_same_line || self.origin(position) != Some(origin) {
            self.marks.push((position, origin));
        }
    }

    pub fn origin(&self, position: Position) -> Option<Origin> {
        let after = self.marks.partition_point(|&(start, _)| start <= position);
        let &(start, origin) = self.marks.get(after.saturating_sub(1))?;
        Some(match position.0.saturating_sub(start.0) {
            0 => Origin { column: origin.column + position.1.saturating_sub(start.1), ..origin },
            // The position is in a literal or a comment of several lines.
            lines => Origin { line: origin.line + lines, column: position.1, ..origin },
        })
    }

    pub fn path(&self, file: FileId) -> Option<&Path> {
        self.files.get(file).map(PathBuf::as_path)
    }

    pub fn locate(&self, position: Position) -> Option<Location> {
        let Origin { file, line, .. } = self.origin(position)?;
        Some(Location { file: self.path(file)?.to_owned(), line })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_follow_the_source_around_added_text() {
        let origin = |line, column| Origin { line, column, ..Origin::default() };
        let mut map = SourceMap::default();
        for (column, from) in [(1, 1), (5, 5), (9, 9), (16, 9), (19, 12)] {
            map.note(Position(9, column), origin(7, from));
        }
        assert_eq!(map.marks.len(), 2);
        assert_eq!(map.origin(Position(9, 6)), Some(origin(7, 6)));
        assert_eq!(map.origin(Position(9, 20)), Some(origin(7, 13)));
        assert_eq!(map.origin(Position(11, 3)), Some(origin(9, 3)));
    }
}
