//! Reads the files of one bundle, within the limits on their sizes.

use std::cell::Cell;
use std::path::Path;

use crate::support::error::{Error, Kind, Result};
use crate::support::inputs::Inputs;
use crate::support::text::{cannot_read, decode_rust};

const LARGEST_FILE: usize = 16 << 20;
/// Bounds a project that mounts the same files over and over.
const MOST_BYTES: usize = 64 << 20;
/// What any file counts for, so that empty ones are bounded too.
const LEAST_COST: usize = 1 << 10;
/// Bounds the memory that the stages take, which is some hundreds of bytes for each token.
pub(super) const MOST_TOKENS: usize = 4_000_000;

pub struct FileReader {
    pub inputs: Inputs,
    bytes_read: Cell<usize>,
    pub(super) tokens_left: Cell<usize>,
}

impl FileReader {
    pub fn new(inputs: &Inputs) -> Self {
        Self {
            inputs: inputs.clone(),
            bytes_read: Cell::new(0),
            tokens_left: Cell::new(MOST_TOKENS),
        }
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.inputs.read_at_most(path, LARGEST_FILE as u64 + 1).map_err(|reason| {
            let is_missing = reason.kind() == std::io::ErrorKind::NotFound;
            let new = if is_missing { Error::compile } else { Error::machine };
            new(format!("{}: {reason}", cannot_read(path)))
        })?;
        if bytes.len() > LARGEST_FILE {
            let (start, limit) = (cannot_read(path), LARGEST_FILE >> 20);
            return Err(Error::refusal(format!(
                "{start}: it is larger than the limit of {limit} MiB"
            )));
        }
        self.charge(bytes.len()).map(|()| bytes)
    }

    pub fn text(&self, path: &Path) -> Result<String> {
        // rustc rejects such a file too.
        let as_compile_error = |error| Error { kind: Kind::Compile, ..error };
        decode_rust(path, self.bytes(path)?).map_err(as_compile_error)
    }

    /// Counts one more text of this length against the limit on all of them.
    pub(super) fn charge(&self, bytes: usize) -> Result<()> {
        self.bytes_read.update(|sum| sum + bytes.max(LEAST_COST));
        if self.bytes_read.get() <= MOST_BYTES {
            return Ok(());
        }
        let limit = MOST_BYTES >> 20;
        Err(Error::refusal(format!("the sources come to more than the limit of {limit} MiB")))
    }
}
