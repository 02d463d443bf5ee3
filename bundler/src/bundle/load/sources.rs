//! The files of one run: reading them within limits, and pointing at them in errors.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Write;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bumpalo::Bump;

use crate::bundle::print::line_map::Location;
use crate::support::paths::shown;
use crate::support::memo::Witness;
use crate::bundle::syntax::{FileId, Origin, Token, glue};

const LARGEST_FILE: u64 = 16 << 20;
/// Bounds a project that mounts the same files over and over.
const MOST_BYTES: u64 = 64 << 20;
/// What any file counts for, so that empty ones are bounded too.
const LEAST_COST: u64 = 1 << 10;

/// Where files come from.
#[derive(Clone, Copy, Debug)]
pub enum Store {
    Disk,
    /// Paths with their texts.
    Memory(&'static [(&'static str, &'static str)]),
}

struct File<'a> {
    path: PathBuf,
    text: &'a str,
    /// How many modules enclose its text in the crate.
    depth: usize,
}

pub struct Sources<'a> {
    arena: &'a Bump,
    store: Store,
    files: RefCell<Vec<File<'a>>>,
    opened: RefCell<BTreeSet<PathBuf>>,
    bytes_read: Cell<u64>,
    pub witness: RefCell<Witness>,
}

impl<'a> Sources<'a> {
    pub fn new(arena: &'a Bump, store: Store) -> Self {
        let (files, opened, bytes_read, witness) = Default::default();
        Self { arena, store, files, opened, bytes_read, witness }
    }

    /// Keeps `text` for as long as the tokens live.
    pub fn keep(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    pub fn glue(&self, text: &str, origin: Origin) -> Vec<Token<'a>> {
        glue(self.keep(text), origin)
    }

    pub fn exists(&self, path: &Path) -> bool {
        match self.store {
            Store::Disk => {
                let exists = path.exists();
                self.witness.borrow_mut().saw_probe(path, exists);
                exists
            }
            Store::Memory(files) => files.iter().any(|(name, _)| Path::new(name) == path),
        }
    }

    pub fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = match self.store {
            Store::Disk => read_limited(path),
            Store::Memory(files) => {
                let file = files.iter().find(|(name, _)| Path::new(name) == path);
                file.map(|(_, text)| text.as_bytes().to_vec()).context("there is no such file")
            }
        };
        self.opened.borrow_mut().insert(path.to_owned());
        self.witness.borrow_mut().saw_file(path, bytes.as_deref().ok());
        let bytes = bytes.with_context(|| format!("cannot read {}", shown(path).display()))?;
        self.charge(bytes.len())?;
        Ok(bytes)
    }

    /// Counts one more text of this length against the limit on all of them.
    pub fn charge(&self, bytes: usize) -> Result<()> {
        self.bytes_read.set(self.bytes_read.get() + LEAST_COST.max(bytes as u64));
        ensure!(
            self.bytes_read.get() <= MOST_BYTES,
            "the sources come to more than the limit of {} MiB",
            MOST_BYTES >> 20
        );
        Ok(())
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        decode(path, self.read_bytes(path)?)
    }

    pub fn add(&self, path: &Path, text: &str, depth: usize) -> (FileId, &'a str) {
        let (mut files, text) = (self.files.borrow_mut(), self.keep(text));
        files.push(File { path: path.to_owned(), text, depth });
        (FileId(u32::try_from(files.len() - 1).expect("sources are limited")), text)
    }

    pub fn path(&self, file: FileId) -> PathBuf {
        self.files.borrow()[file.0 as usize].path.clone()
    }

    pub fn text(&self, file: FileId) -> &'a str {
        self.files.borrow()[file.0 as usize].text
    }

    pub fn depth(&self, file: FileId) -> usize {
        self.files.borrow()[file.0 as usize].depth
    }

    /// The path of each `FileId`, in order.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.borrow().iter().map(|file| file.path.clone()).collect()
    }

    /// Every file that was read, as code or as data.
    pub fn opened(&self) -> Vec<PathBuf> {
        self.opened.borrow().iter().cloned().collect()
    }

    /// An error at `origin` that quotes its line. `help` says what to do, and may be empty.
    pub fn refuse(&self, origin: Origin, message: &str, help: &str) -> anyhow::Error {
        let place = Location { file: self.path(origin.file), line: origin.line };
        let mut text = format!("{place}: {message}");
        let line = self.text(origin.file).lines().nth(origin.line.saturating_sub(1) as usize);
        if let Some(line) = line.map(str::trim).filter(|line| (1..200).contains(&line.len())) {
            let _ = write!(text, "\n    {line}");
        }
        if !help.is_empty() {
            let _ = write!(text, "\nhelp: {help}");
        }
        anyhow!(text)
    }
}

pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let bytes = error.as_bytes();
        let line = bytes[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
        let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
        let cause = if is_utf16 { "UTF-16, not UTF-8" } else { "not valid UTF-8" };
        anyhow!("{}:{line}: the file is {cause}\nhelp: save it as UTF-8", shown(path).display())
    })
}

fn read_limited(path: &Path) -> Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    ensure!(std::fs::metadata(path)?.is_file(), "it is not a regular file");
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        bail!("it is larger than the limit of {} MiB", LARGEST_FILE >> 20);
    }
    Ok(bytes)
}
