//! Takes the places in a program's standard error back to the user's own files and lines.
//!
//! ```text
//! panicked at main.rs:212:9:   =>   panicked at src/bin/a.rs:7:
//! ```

use std::ops::Range;
use std::path::PathBuf;

use crate::bundle::{BUNDLE_FILE, Location, Position, SourceMap};

/// What the places that a program names stand for.
#[derive(Debug)]
pub enum Places {
    Bundle(SourceMap),
    /// In a debug build they are the user's own already. It knows the solution's `file` as `name`.
    Source {
        name: String,
        file: PathBuf,
    },
}

impl Places {
    pub fn is_bundle(&self) -> bool {
        matches!(self, Self::Bundle(_))
    }

    /// `text` with each `FILE:LINE:COLUMN`, as panics and `dbg!` print it, taken back to its source.
    pub fn locate(&self, text: &str) -> String {
        let (mut located, mut done) = (String::new(), 0);
        for (span, location) in self.mentions(text) {
            located += &text[done..span.start];
            located += &location.to_string();
            done = span.end;
        }
        located + &text[done..]
    }

    /// The user's line for each place in the program that `text` names.
    pub fn locations(&self, text: &str) -> impl Iterator<Item = Location> {
        self.mentions(text).map(|(_, location)| location)
    }

    /// The bytes of `text` that name a place in the program, each with the user's line for it.
    fn mentions(&self, text: &str) -> impl Iterator<Item = (Range<usize>, Location)> {
        let number = |from: usize| {
            let digits =
                text[from..].strip_prefix(':')?.split(|it: char| !it.is_ascii_digit()).next()?;
            Some((digits.parse().ok()?, from + 1 + digits.len()))
        };
        let name = match self {
            Self::Bundle(_) => BUNDLE_FILE,
            Self::Source { name, .. } => name,
        };
        text.match_indices(name).filter_map(move |(start, _)| {
            if text[..start].ends_with(|it: char| it.is_alphanumeric() || it == '_') {
                return None;
            }
            let (line, end) = number(start + name.len())?;
            let (column, end) = number(end).unwrap_or((1, end));
            let location = match self {
                Self::Bundle(map) => map.locate(Position(line, column))?,
                Self::Source { file, .. } => Location { file: file.clone(), line },
            };
            Some((start..end, location))
        })
    }
}
