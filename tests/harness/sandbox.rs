//! A temporary folder to run commands in.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::run::slashed;
use super::{CPKIT, Fixture, Run};

/// Variables of the developer's own that would move a sandbox's files or colour its output.
const NOT_INHERITED: [&str; 3] = ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR", "CLICOLOR_FORCE"];

/// The folder is removed when the value is dropped. All paths are relative to it.
pub struct Sandbox {
    folder: TempDir,
    variables: BTreeMap<&'static str, OsString>,
    is_kept_on_failure: bool,
}

impl Sandbox {
    pub fn empty() -> Self {
        // The space is there to catch a path that is passed on without quotes.
        let folder = tempfile::Builder::new().prefix("cpkit test ").tempdir().unwrap();
        Self { folder, variables: BTreeMap::new(), is_kept_on_failure: false }
    }

    /// A project called `mine`, such as `cargo new` makes.
    pub fn package() -> Self {
        let sandbox = Self::empty();
        sandbox.write("Cargo.toml", manifest("mine", "")).write("src/main.rs", "fn main() {}\n");
        sandbox
    }

    /// The workspace that `cpkit init` makes.
    pub fn workspace() -> Self {
        let sandbox = Self::empty();
        sandbox.cpkit("init .").succeeds();
        sandbox
    }

    /// The files of `tests/fixtures/NAME.txt`.
    pub fn fixture(name: &str) -> Self {
        Self::of(&Fixture::open(name))
    }

    pub fn of(fixture: &Fixture) -> Self {
        let sandbox = Self::empty();
        for file in &fixture.files {
            sandbox.write(&file.path, &file.contents);
        }
        sandbox
    }

    /// Sets a variable for every later command.
    pub fn set(&mut self, variable: &'static str, value: impl Into<OsString>) -> &mut Self {
        self.variables.insert(variable, value.into());
        self
    }

    /// Leaves the folder on disk if the test fails, for files that are in no fixture to look at.
    pub fn keep_on_failure(&mut self) {
        self.is_kept_on_failure = true;
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn append(&self, path: &str, text: &str) -> &Self {
        self.write(path, self.read(path) + text)
    }

    /// Replaces `old`, which the file must have, by `new`.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "no `{old}` in:\n{text}");
        self.write(path, text.replace(old, new))
    }

    /// Makes it seem that the file was saved `seconds` after some moment long ago.
    pub fn saved_at(&self, path: &str, seconds: u64) -> &Self {
        let file = fs::File::options().append(true).open(self.path(path)).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000 + seconds)).unwrap();
        self
    }

    /// Writes an executable shell script, to stand in for a program that cpkit calls.
    #[cfg(unix)]
    pub fn script(&self, path: &str, body: &str) -> PathBuf {
        // Another process copies it into place. A file cannot be run while it is open for writing,
        // and a fork made by another test's thread would inherit this one's open file.
        let draft = format!("{path}.draft");
        self.write(&draft, format!("#!/bin/sh\n{body}\n"));
        Run::of(self.command("install", "-m 755").args([&draft, path])).succeeds();
        self.path(path)
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).expect(path)
    }

    /// The path of every file under `folder`, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = WalkDir::new(self.path(folder)).sort_by_file_name();
        let files = entries.into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file());
        let name =
            |path: &Path| slashed(path.strip_prefix(&self.folder).unwrap().to_str().unwrap());
        files.map(|file| name(file.path())).collect()
    }

    /// Every file's contents, by its path.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let with_contents = |path: String| (path.clone(), fs::read(self.path(path)).unwrap());
        self.list("").into_iter().map(with_contents).collect()
    }

    /// `program` with `arguments`, which are split as a shell splits them.
    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.folder);
        for variable in NOT_INHERITED {
            command.env_remove(variable);
        }
        command.env("CPKIT", CPKIT).envs(&self.variables).stdin(Stdio::null());
        command
    }

    pub fn cpkit(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(CPKIT, arguments))
    }

    pub fn cargo(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(env!("CARGO"), arguments))
    }

    /// Type-checks one file, with warnings denied.
    pub fn rustc(&self, source: &str) -> Run {
        Run::of(self.command("rustc", "--edition=2021 --deny=warnings --emit=metadata").arg(source))
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        if self.is_kept_on_failure && std::thread::panicking() {
            self.folder.disable_cleanup(true);
            eprintln!("the test's files are in {}", self.folder.path().display());
        }
    }
}

/// A `Cargo.toml` in edition 2021 that ends with `rest`.
pub fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{rest}")
}
