//! Takes the places in a program's standard error back to the user's own files and lines.
//!
//! ```text
//! panicked at main.rs:212:9:   =>   panicked at src/bin/a.rs:7:
//! ```

use std::ops::Range;

use crate::bundle::{BUNDLE_FILE, Location, Position, SourceMap};

/// `text` with each `main.rs:LINE:COLUMN`, as panics and `dbg!` print it, taken back to its source.
pub fn locate(text: &str, map: &SourceMap) -> String {
    let (mut located, mut done) = (String::new(), 0);
    for (span, location) in mentions(text, map) {
        located += &text[done..span.start];
        located += &location.to_string();
        done = span.end;
    }
    located + &text[done..]
}

/// The user's line for each place in the bundle that `text` names.
pub fn locations(text: &str, map: &SourceMap) -> impl Iterator<Item = Location> {
    mentions(text, map).map(|(_, location)| location)
}

/// The bytes of `text` that name a place in the bundle, each with the user's line for that place.
fn mentions(text: &str, map: &SourceMap) -> impl Iterator<Item = (Range<usize>, Location)> {
    let number = |from: usize| {
        let digits =
            text[from..].strip_prefix(':')?.split(|it: char| !it.is_ascii_digit()).next()?;
        Some((digits.parse().ok()?, from + 1 + digits.len()))
    };
    text.match_indices(BUNDLE_FILE).filter_map(move |(start, _)| {
        if text[..start].ends_with(|it: char| it.is_alphanumeric() || it == '_') {
            return None;
        }
        let (line, end) = number(start + BUNDLE_FILE.len())?;
        let (column, end) = number(end).unwrap_or((1, end));
        Some((start..end, map.locate(Position(line, column))?))
    })
}
