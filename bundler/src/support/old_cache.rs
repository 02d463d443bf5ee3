//! Results kept between runs, each under a hash of all that it depends on.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// One slot. A slot that cannot be read or written is only a missed shortcut.
pub struct Slot(PathBuf);

impl Slot {
    pub fn new(cache_dir: &Path, kind: &str, inputs: &[&str]) -> Self {
        Self(cache_dir.join(kind).join(digest(inputs)))
    }

    pub fn get<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&std::fs::read(&self.0).ok()?).ok()
    }

    pub fn put(&self, value: &impl Serialize) {
        if let (Some(folder), Ok(json)) = (self.0.parent(), serde_json::to_vec(value))
            && std::fs::create_dir_all(folder).is_ok()
        {
            let _ = crate::support::files::write_atomically(&self.0, &json);
        }
    }
}

pub fn digest(parts: &[&str]) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in [env!("CARGO_PKG_VERSION")].iter().chain(parts) {
        hasher.update(&part.len().to_le_bytes()).update(part.as_bytes());
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

/// A folder for rustc to work in, which goes when the value does.
pub fn scratch(cache_dir: &Path) -> anyhow::Result<tempfile::TempDir> {
    // Inside the project, rustup picks the project's toolchain; but the project may be read-only.
    let inside = std::fs::create_dir_all(cache_dir).and_then(|()| tempfile::tempdir_in(cache_dir));
    anyhow::Context::context(
        inside.or_else(|_| tempfile::tempdir()),
        "cannot make a temporary folder",
    )
}
