//! A judge's limit on the size of a submission.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Result, bail};

use crate::bundle::Bundle;
use crate::bundle::print::source_map::Position;
use crate::project::settings::{Profile, SourceLimit};
use crate::support::paths::shown;

const PARTS_SHOWN: usize = 8;

/// The size of `text` in the limit's own unit, the limit, and that unit.
fn measure(judge: &Profile, text: &str) -> Option<(usize, usize, &'static str)> {
    Some(match judge.source_limit? {
        SourceLimit::Bytes(limit) => (text.len(), limit, "bytes"),
        SourceLimit::Characters(limit) => (text.chars().count(), limit, "characters"),
    })
}

pub fn fits(judge: &Profile, text: &str) -> bool {
    measure(judge, text).is_none_or(|(size, limit, _)| size <= limit)
}

pub fn check_size(judge: &Profile, minified: &Bundle) -> Result<()> {
    let Some((size, limit, unit)) =
        measure(judge, &minified.text).filter(|(size, limit, _)| size > limit)
    else {
        return Ok(());
    };
    let mut by_file = BTreeMap::new();
    for (line, text) in (1..).zip(minified.text.split_inclusive('\n')) {
        for (column, letter) in (1..).zip(text.chars()) {
            *by_file
                .entry(
                    minified
                        .map
                        .origin(Position(line, column))
                        .and_then(|it| minified.map.path(it.file)),
                )
                .or_insert(0) += letter.len_utf8();
        }
    }
    let mut parts: Vec<_> =
        by_file.into_iter().filter_map(|(file, bytes)| Some((bytes, file?))).collect();
    parts.sort_by(|left, right| right.cmp(left));
    let mut message = format!(
        "even minified, the bundle is {size} {unit}, and {} takes {limit}; its largest parts:",
        judge.name
    );
    for (bytes, file) in parts.into_iter().take(PARTS_SHOWN) {
        let _ = write!(message, "\n{bytes:>9} bytes  {}", shown(file).display());
    }
    bail!(message)
}
