//! Results kept between runs, for work that finds out what it depends on as it goes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::old_cache::{Slot, digest};

/// How far a file's time can lag behind the clock.
const CLOCK_LAG: Duration = Duration::from_millis(20);

/// What some work saw of the world. Its result stands for as long as all of that is the same.
#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Witness {
    /// The hash of each file that was read, or `None` for one that could not be.
    files: BTreeMap<PathBuf, Option<String>>,
    /// Whether each path that was looked for exists.
    probes: BTreeMap<PathBuf, bool>,
    /// The hash of each environment variable that was asked for.
    variables: BTreeMap<String, Option<String>>,
    /// Something changed while the work went on.
    #[serde(skip)]
    torn: bool,
}

impl Witness {
    pub fn saw_file(&mut self, path: &Path, contents: Option<&[u8]>) {
        let now = contents.map(hash);
        self.torn |= self.files.insert(path.to_owned(), now.clone()).is_some_and(|it| it != now);
    }

    pub fn saw_probe(&mut self, path: &Path, exists: bool) {
        self.torn |= self.probes.insert(path.to_owned(), exists) == Some(!exists);
    }

    pub fn saw_variable(&mut self, name: &str) {
        self.variables.insert(name.to_owned(), variable(name));
    }

    /// For a file that something else has read, at some time after `since`.
    pub fn vouch_for(&mut self, path: &Path, since: SystemTime) {
        if !self.files.contains_key(path) {
            self.saw_file(path, contents(path).as_deref());
            let modified = path.metadata().and_then(|it| it.modified());
            let meanwhile = since - CLOCK_LAG..=SystemTime::now();
            self.torn |= modified.is_ok_and(|time| meanwhile.contains(&time));
        }
    }

    fn holds(&self) -> bool {
        self.variables.iter().all(|(name, then)| variable(name) == *then)
            && self.probes.iter().all(|(path, then)| path.exists() == *then)
            && self.files.iter().all(|(path, then)| contents(path).as_deref().map(hash) == *then)
    }
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).map(|value| hash(value.as_encoded_bytes()))
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    // Opening a pipe would wait for ever.
    path.is_file().then(|| std::fs::read(path).ok()).flatten()
}

/// The last result of one piece of work.
pub struct Memo {
    slot: Slot,
    /// A hash of this build of cpkit and the inputs that are known beforehand.
    inputs: String,
}

impl Memo {
    /// `name` says which piece of work. `None` if this build cannot be told from another.
    pub fn new(cache_dir: &Path, kind: &str, name: &str, inputs: &[&str]) -> Option<Self> {
        let tool = std::env::current_exe().ok()?.metadata().ok()?;
        let tool = format!("{:?}", (tool.modified().ok()?, tool.len()));
        let inputs = digest(&[&[tool.as_str()], inputs].concat());
        Some(Self { slot: Slot::new(cache_dir, kind, &[name]), inputs })
    }

    pub fn recall<T: DeserializeOwned>(&self) -> Option<T> {
        let (inputs, witness, result): (String, Witness, T) = self.slot.get()?;
        (inputs == self.inputs && witness.holds()).then_some(result)
    }

    pub fn keep(&self, witness: &Witness, result: &impl Serialize) {
        if !witness.torn {
            self.slot.put(&(&self.inputs, witness, result));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_stands_until_an_input_or_what_was_seen_changes() {
        let folder = tempfile::tempdir().unwrap();
        let memo = |input| Memo::new(folder.path(), "kind", "name", &[input]).unwrap();
        let file = folder.path().join("file");
        std::fs::write(&file, "one").unwrap();
        let mut witness = Witness::default();
        witness.saw_file(&file, Some(b"one"));
        memo("input").keep(&witness, &7);
        assert_eq!(memo("input").recall(), Some(7));
        assert_eq!(memo("other").recall::<u8>(), None);
        std::fs::write(&file, "two").unwrap();
        assert_eq!(memo("input").recall::<u8>(), None);
    }

    #[test]
    fn work_that_overlapped_a_save_is_not_kept() {
        let folder = tempfile::tempdir().unwrap();
        let memo = Memo::new(folder.path(), "kind", "name", &[]).unwrap();
        let (file, started) =
            (folder.path().join("file"), SystemTime::now() - Duration::from_secs(5));
        std::fs::write(&file, "two").unwrap();
        let [mut read_twice, mut read_by_another] = <[Witness; 2]>::default();
        read_twice.saw_file(&file, Some(b"one"));
        read_twice.saw_file(&file, Some(b"two"));
        read_by_another.vouch_for(&file, started);
        for witness in [read_twice, read_by_another] {
            memo.keep(&witness, &7);
            assert_eq!(memo.recall::<u8>(), None);
        }
    }
}
