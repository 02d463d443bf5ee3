//! A judge's limit on the size of a submission.

use std::collections::BTreeMap;

use super::output::Bundle;
use super::print::source_map::Position;
use crate::project::settings::{Profile, SourceLimit};
use crate::support::error::{Error, Result};
use crate::support::paths::shown;

const PARTS_SHOWN: usize = 8;

/// If `text` is too large for `judge`, words such as "70000 bytes, and boj takes 65536".
pub fn excess(judge: &Profile, text: &str) -> Option<String> {
    let (size, limit, unit) = match judge.source_limit? {
        SourceLimit::Bytes(limit) => (text.len(), limit, "bytes"),
        SourceLimit::Characters(limit) => (text.chars().count(), limit, "characters"),
    };
    (size > limit).then(|| format!("{size} {unit}, and {} takes {limit}", judge.name))
}

/// Refuses a bundle that `judge` would not take, and names the files that fill most of it.
pub fn check(judge: &Profile, bundle: &Bundle) -> Result<()> {
    let Some(excess) = excess(judge, &bundle.text) else { return Ok(()) };
    let mut by_file = BTreeMap::new();
    for (line, text) in (1..).zip(bundle.text.split_inclusive('\n')) {
        for (column, letter) in (1..).zip(text.chars()) {
            let file =
                bundle.map.origin(Position(line, column)).and_then(|it| bundle.map.path(it.file));
            *by_file.entry(file).or_insert(0) += letter.len_utf8();
        }
    }
    let mut parts: Vec<_> =
        by_file.into_iter().filter_map(|(file, bytes)| Some((bytes, file?))).collect();
    parts.sort_by(|left, right| right.cmp(left));
    let rows = parts
        .iter()
        .take(PARTS_SHOWN)
        .map(|(bytes, file)| format!("{bytes:>9} bytes  {}", shown(file).display()));
    let message = format!("even minified, the bundle is {excess}; its largest parts:");
    Err(Error::refusal(message).lines(&rows.collect::<Vec<_>>().join("\n")))
}
