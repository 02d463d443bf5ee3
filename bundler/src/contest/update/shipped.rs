//! The files of a workspace that cpkit keeps up to date, and the record of how they were handed over.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::path::Path;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

use crate::project::embedded::LIBRARY;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::shown;
use crate::support::text;

/// Holds the files as they were last handed over. It is JSON under gzip, so that a search of the
/// workspace finds no second copy of the library, and git changes no line ends in it.
pub const RECORD: &str = ".cpkit-base.json.gz";
pub const RUNNER: &str = "tests/cases.rs";
pub const RUNNER_MANIFEST: &str = "tests/Cargo.toml";

/// The record that the first release would have written, had it written any. It never changes.
const FIRST_RELEASE: &[u8] = include_bytes!("first-release.json.gz");
/// No record comes near this size once it is unpacked.
const MOST_BYTES: u64 = 64 << 20;

/// Each file's text, by its path in the workspace.
pub type Files = BTreeMap<String, String>;

/// The files as this cpkit has them.
pub fn current() -> Files {
    let library = LIBRARY.iter().map(|&(path, text)| (format!("lib/src/{path}"), text));
    let others = [
        ("lib/Cargo.toml", include_str!("../templates/library.toml")),
        (RUNNER, include_str!("../templates/cases.rs")),
        (RUNNER_MANIFEST, include_str!("../templates/runner.toml")),
    ];
    let all = library.chain(others.map(|(path, text)| (path.to_owned(), text)));
    all.map(|(path, text)| (path, text.to_owned())).collect()
}

/// The contents of a record of `files`.
pub fn packed(files: &Files) -> Result<Vec<u8>> {
    let (json, mut bytes) = (serde_json::to_vec(files).or_fail("cannot write JSON")?, Vec::new());
    let packing = GzEncoder::new(&json[..], Compression::fast()).read_to_end(&mut bytes);
    packing.or_fail("cannot pack the library").map(|_| bytes)
}

/// The files as the workspace at `root` was handed them, and whether it has a record of that.
pub fn base(root: &Path, inputs: &Inputs) -> Result<(Files, bool)> {
    let path = root.join(RECORD);
    let record = match inputs.read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        bytes => Some(bytes.or_fail(text::cannot_read(&path))?),
    };
    let json = GzDecoder::new(record.as_deref().unwrap_or(FIRST_RELEASE)).take(MOST_BYTES);
    // An update can delete what a record lists, so that must lie where cpkit puts its files.
    let is_ours = |path: &String| {
        let is_plain = |part: &str| !part.starts_with('.') && !part.contains(['\\', ':']);
        (path.starts_with("lib/") || path.starts_with("tests/")) && path.split('/').all(is_plain)
    };
    let files = serde_json::from_reader::<_, Files>(std::io::BufReader::new(json)).ok();
    let files = files.filter(|files| files.keys().all(is_ours)).ok_or_else(|| {
        Error::input(format!("{} is damaged", shown(&path).display()))
            .help("restore it, or delete it to merge from the first release on")
    })?;
    Ok((files, record.is_some()))
}
