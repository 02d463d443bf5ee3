//! Fills the marked block of a file that the user may be editing at the same time.

use std::io::ErrorKind;
use std::path::Path;

use crate::bundle::Style;
use crate::bundle::snippet::Library;
use crate::bundle::snippet::block::{self, Merged};
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::shown;
use crate::support::{files, text};

const MOST_TRIES: usize = 3;

/// What happened to the file.
pub enum FileChange {
    Created,
    Updated,
    Unchanged,
}

/// Cutting snippets takes a while. If the user saves the file meanwhile, this starts again from
/// what was saved.
pub fn add_snippets(
    path: &Path,
    library: &Library,
    names: &[String],
    style: Style,
) -> Result<(Merged, FileChange)> {
    for _ in 0..MOST_TRIES {
        let old = match Inputs::default().read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound && names.is_empty() => {
                let message = format!("there is no file {}", shown(path).display());
                return Err(
                    Error::input(message).help("to make it, name the snippets to start with")
                );
            }
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            bytes => Some(text::decode_rust(path, bytes.or_fail(text::cannot_read(path))?)?),
        };
        let old = old.as_deref();
        let merged = block::merge(path, old.unwrap_or("fn main() {}\n"), names, style, library)?;
        if old == Some(&merged.text) {
            return Ok((merged, FileChange::Unchanged));
        }
        if files::write_unless_changed(path, old.map(str::as_bytes), &merged.text)? {
            return Ok((merged, old.map_or(FileChange::Created, |_| FileChange::Updated)));
        }
    }
    let message = format!("{} keeps changing, so nothing was written", shown(path).display());
    Err(Error::input(message).help("run this again"))
}
