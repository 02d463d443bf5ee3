//! Edits that are made to a file as it is loaded. They come from rustc's edition lints.

use std::path::PathBuf;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::file::{LexedFile, normalise};
use crate::bundle::syntax::Origin;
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

    /// The new text of each token of `file` that a fix changes. `saved` is the file as it is on
    /// the disk. A fix stays with its tokens, so it holds wherever a macro moves those.
    pub(super) fn by_token(&self, file: &LexedFile, saved: &str) -> FxHashMap<Origin, String> {
        let (lexed, mut texts) = (&file.lexed, FxHashMap::default());
        let path = if self.0.is_empty() { return texts } else { canonical(&file.path) };
        let tokens: Vec<_> = (0..lexed.code.len()).map(|at| lexed.bytes(at)).collect();
        let offset = |byte: usize| saved.get(..byte).map(|before| normalise(before).len());
        // From the end, so that no fix moves the place of another in the same token.
        for fix in self.0.iter().rev().filter(|fix| fix.file == path) {
            let Some((start, end)) = offset(fix.start).zip(offset(fix.end)) else { continue };
            let mut first = tokens.partition_point(|it| it.end <= start);
            let is_before_token = tokens.get(first).is_some_and(|it| it.start <= end);
            first -= usize::from(!is_before_token && first > 0);
            let mut new = fix.text.as_str();
            let is_touched = |&at: &usize| at == first || tokens[at].start < end;
            for at in (first..tokens.len()).take_while(is_touched) {
                let (token, bytes) = (lexed.code[at], &tokens[at]);
                let [from, to] =
                    [start, end].map(|it| it.clamp(bytes.start, bytes.end) - bytes.start);
                let text: &mut String = texts.entry(token.origin).or_insert(token.text.to_owned());
                text.replace_range(from..to, std::mem::take(&mut new));
            }
        }
        texts
    }
}
