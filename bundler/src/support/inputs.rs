//! The one way to read a file or a variable that can change a result.
//!
//! `Inputs` answers each question about the outside, and records it with a digest of the answer.
//! A result stays right for as long as its questions get the same answers. That one rule decides
//! whether the cache may use an entry, and when `--watch` runs again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::paths::canonical;

#[derive(Clone, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub(super) enum Question {
    Contents(PathBuf),
    Entry(PathBuf),
    Listing(PathBuf),
    Variable(String),
    VariablesStartingWith(String),
}

/// What is at a path, once links are followed.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
pub enum Entry {
    Missing,
    File,
    Folder,
    /// A pipe, a device, or a link that leads nowhere.
    Other,
}

/// The questions that some work asked.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct Record {
    /// A file that was saved while another program was reading it has the answer `None`.
    pub answers: BTreeSet<(Question, Option<Digest>)>,
    /// Whether the work also depends on something that could not be recorded.
    pub is_partial: bool,
}

/// Reads, and records what it has read. Clones share one record.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// Files that stand in for the disk.
    memory: Option<Arc<BTreeMap<PathBuf, String>>>,
    record: Arc<Mutex<Record>>,
}

impl Inputs {
    /// Inputs whose only files are these paths with their texts.
    pub fn in_memory(files: &[(&str, &str)]) -> Self {
        let files = files.iter().map(|&(path, text)| (path.into(), text.to_owned()));
        Self { memory: Some(Arc::new(files.collect())), ..Self::default() }
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_at_most(path, u64::MAX)
    }

    /// The first `limit` bytes of the file at `path`.
    pub fn read_at_most(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        if let Some(files) = &self.memory {
            return files
                .get(path)
                .map(|it| it.clone().into())
                .ok_or(io::ErrorKind::NotFound.into());
        }
        let mut bytes = Vec::new();
        let outcome = open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
        let question = Question::Contents(path.to_owned());
        let is_whole = outcome.as_ref().is_ok_and(|&length| (length as u64) < limit);
        let answer = if is_whole { Digest::of_bytes(&bytes) } else { question.ask() };
        self.record().answers.insert((question, Some(answer)));
        outcome.map(|_| bytes)
    }

    pub fn entry(&self, path: &Path) -> Entry {
        match &self.memory {
            Some(files) if files.contains_key(path) => Entry::File,
            Some(_) => Entry::Missing,
            None => self.recorded(Question::Entry(path.to_owned()), entry(path)),
        }
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.entry(path) == Entry::File
    }

    /// The names in `folder`, sorted, and without the hidden ones that editors leave about.
    pub fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let names = listing(folder);
        self.recorded(Question::Listing(folder.to_owned()), names.as_ref().ok());
        names
    }

    pub fn variable(&self, name: &str) -> Option<String> {
        self.recorded(Question::Variable(name.to_owned()), std::env::var(name).ok())
    }

    /// Records that another program, started at `since`, has read the file at `path` or looked
    /// for it. If the file was saved since then, nobody can tell which version that program saw.
    pub fn note_file(&self, path: &Path, since: SystemTime) {
        let question = Question::Contents(path.to_owned());
        let answer = Some(question.ask()).filter(|_| !was_saved_since(path, since));
        self.record().answers.insert((question, answer));
    }

    /// Records that another program reads the variables whose names start with `prefix`.
    pub fn note_variables(&self, prefix: &str) {
        self.recorded(Question::VariablesStartingWith(prefix.to_owned()), variables(prefix));
    }

    /// Records that the result depends on something unknown, so that the cache does not store it.
    pub fn note_unknown(&self) {
        self.record().is_partial = true;
    }

    /// Whether the file at the canonical `path` has been read, under any name.
    pub fn has_read(&self, path: &Path) -> bool {
        let is_it =
            |it: &Question| matches!(it, Question::Contents(read) if canonical(read) == path);
        self.record().answers.iter().any(|(question, _)| is_it(question))
    }

    /// Inputs on the same files, with an empty record of their own.
    pub(super) fn fresh(&self) -> Self {
        Self { memory: self.memory.clone(), ..Self::default() }
    }

    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recorded<T: Serialize>(&self, question: Question, answer: T) -> T {
        self.record().answers.insert((question, Some(Digest::of(&answer))));
        answer
    }
}

impl Record {
    /// Whether every question would get the same answer now.
    pub fn holds(&self) -> bool {
        self.answers.iter().all(|(question, then)| then.as_ref() == Some(&question.ask()))
    }

    /// Whether the work may have seen one file both before and after a save.
    pub fn overlaps_a_save(&self) -> bool {
        let questions: BTreeSet<_> = self.answers.iter().map(|(question, _)| question).collect();
        questions.len() < self.answers.len() || self.answers.iter().any(|(_, it)| it.is_none())
    }

    pub fn merge(&mut self, other: Self) {
        self.answers.extend(other.answers);
        self.is_partial |= other.is_partial;
    }
}

impl Question {
    pub fn ask(&self) -> Digest {
        match self {
            Self::Contents(path) => (open(path).and_then(Digest::of_reader))
                .unwrap_or_else(|error| Digest::of(&error.kind().to_string())),
            Self::Entry(path) => Digest::of(&entry(path)),
            Self::Listing(folder) => Digest::of(&listing(folder).ok()),
            Self::Variable(name) => Digest::of(&std::env::var(name).ok()),
            Self::VariablesStartingWith(prefix) => Digest::of(&variables(prefix)),
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    // Opening a pipe would wait for ever.
    let is_regular = fs::metadata(path)?.is_file();
    if is_regular { File::open(path) } else { Err(io::Error::other("it is not a regular file")) }
}

fn entry(path: &Path) -> Entry {
    match path.metadata() {
        Ok(found) if found.is_file() => Entry::File,
        Ok(found) if found.is_dir() => Entry::Folder,
        _ if path.symlink_metadata().is_ok() => Entry::Other,
        _ => Entry::Missing,
    }
}

fn listing(folder: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().display().to_string()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

fn variables(prefix: &str) -> BTreeSet<String> {
    let all = std::env::vars_os().map(|(name, it)| format!("{}={}", name.display(), it.display()));
    all.filter(|pair| pair.starts_with(prefix)).collect()
}

fn was_saved_since(path: &Path, since: SystemTime) -> bool {
    let Some(saved) = last_change(path) else { return false };
    // A file's time lags behind the clock: by a tick, or by two seconds on a file system that
    // keeps no fractions. A time in the future comes from a wrong clock, and is no save.
    let has_fraction =
        saved.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|it| it.subsec_nanos() > 0);
    let lag = Duration::from_millis(if has_fraction { 20 } else { 2000 });
    (since - lag..=SystemTime::now()).contains(&saved)
}

/// When the file at `path` last changed. On Unix, moving an older file into its place counts too.
pub(super) fn last_change(path: &Path) -> Option<SystemTime> {
    let metadata = path.metadata().ok()?;
    #[cfg(unix)]
    let time = {
        use std::os::unix::fs::MetadataExt;
        let (seconds, nanoseconds) =
            (metadata.ctime().try_into(), metadata.ctime_nsec().try_into());
        Ok::<_, io::Error>(SystemTime::UNIX_EPOCH + Duration::new(seconds.ok()?, nanoseconds.ok()?))
    };
    #[cfg(not(unix))]
    let time = metadata.modified();
    time.ok()
}
