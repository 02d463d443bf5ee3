//! Edits that are made to a file's text before it is lexed. They come from rustc's edition lints.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::support::paths::canonical;

/// Puts `text` in the place of the bytes `start..end` of the canonical `file`.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Fix {
    pub file: PathBuf,
    pub start: usize,
    pub end: usize,
    pub text: String,
}

/// Fixes that do not overlap, in the order of their places.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Fixes(Vec<Fix>);

impl Fixes {
    /// Adds all of `fixes`, or none if one overlaps a different fix. Says which.
    pub fn add(&mut self, fixes: Vec<Fix>) -> bool {
        let clash = |old: &Fix, new: &Fix| {
            old != new && old.file == new.file && old.start < new.end && new.start < old.end
        };
        if fixes.iter().any(|new| self.0.iter().any(|old| clash(old, new))) {
            return false;
        }
        for fix in fixes {
            // A macro's rules are reported once for each call.
            if !self.0.contains(&fix) {
                self.0.insert(
                    self.0.partition_point(|it| (it.start, it.end) <= (fix.start, fix.end)),
                    fix,
                );
            }
        }
        true
    }

    /// `text`, the whole of `file`, with its fixes. Every line keeps its number.
    pub(super) fn apply(&self, file: &Path, mut text: String) -> String {
        let file = if self.0.is_empty() { return text } else { canonical(file) };
        for fix in self.0.iter().rev().filter(|fix| fix.file == file) {
            let Some(old) = text.get(fix.start..fix.end) else { continue };
            let lines = |text: &str| text.matches('\n').count();
            let new = match lines(old).checked_sub(lines(&fix.text)) {
                Some(lost) => fix.text.clone() + &"\n".repeat(lost),
                None if old.is_empty() => fix.text.replace('\n', " "),
                None => fix.text.clone(),
            };
            text.replace_range(fix.start..fix.end, &new);
        }
        text
    }
}
