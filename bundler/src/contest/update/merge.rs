//! Merges the kit's changes to one file with the user's.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use similar::TextMerge;

/// One file with the changes of both sides.
#[derive(Debug, Eq, PartialEq)]
pub struct Merged {
    /// It has git's markers around each conflict.
    pub text: String,
    /// The first line of each conflict in the user's file, from 1.
    pub conflicts: Vec<usize>,
}

/// `yours` with the changes from `base` to `new`. It is the text of the file at `path`.
pub fn merge(path: &Path, base: &str, yours: &str, new: &str) -> Merged {
    let plain = by_lines(base, yours, new);
    if plain.conflicts.is_empty() || path.extension().is_none_or(|it| it != "rs") {
        return plain;
    }
    // After `cargo fmt`, much of a file differs from the base that the user never touched.
    let alike = formatted(path, base).zip(formatted(path, new));
    let second = alike.map(|(base, new)| by_lines(&base, yours, &new));
    second.filter(|it| it.conflicts.len() < plain.conflicts.len()).unwrap_or(plain)
}

fn by_lines(base: &str, yours: &str, new: &str) -> Merged {
    let mut merge = TextMerge::from_lines(base, yours, new);
    let conflicts = merge.conflicts().map(|region| region.ours_range().start + 1).collect();
    Merged { text: merge.labels("before", "yours", "cpkit").to_string(), conflicts }
}

/// `text` as rustfmt would leave it at `path`, if rustfmt is installed.
fn formatted(path: &Path, text: &str) -> Option<String> {
    let mut source = tempfile::tempfile().ok()?;
    source.write_all(text.as_bytes()).and_then(|()| source.rewind()).ok()?;
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.args(["--edition=2021", "--config=newline_style=Unix"]).current_dir(path.parent()?);
    let output = rustfmt.stdin(source).stderr(Stdio::null()).output().ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_only_formatted_has_no_conflict() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rs");
        let merged = merge(&path, "fn f() { 1 }\n", "fn f() {\n    1\n}\n", "fn f() { 2 }\n");
        assert_eq!(merged, Merged { text: "fn f() {\n    2\n}\n".into(), conflicts: vec![] });
        let merged = merge(&path, "\nfn f() { 1 }\n", "\nfn f() { 3 }\n", "\nfn f() { 2 }\n");
        assert_eq!(merged.conflicts, [2]);
    }
}
