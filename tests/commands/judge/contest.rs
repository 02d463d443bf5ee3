//! A sandbox with one solution, `actor`, and short ways to give it cases and helpers.

use std::ops::Deref;
use std::path::Path;

use crate::harness::{Run, Sandbox, manifest};

pub const ACTOR: &str = include_str!("programs/actor.rs");
pub const CHECKER: &str = include_str!("programs/checker.rs");
pub const GENERATOR: &str = include_str!("programs/generator.rs");
pub const INTERACTOR: &str = include_str!("programs/interactor.rs");
pub const NAIVE: &str = include_str!("programs/naive.rs");

pub struct Contest(Sandbox);

impl Contest {
    /// Shares its compiled programs with other tests, which also tries the cache under contention.
    pub fn new() -> Self {
        let mut contest = Self::isolated(ACTOR);
        contest.0.set("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("judge"));
        contest
    }

    /// With a target folder of its own, and `source` in place of the actor's.
    pub fn isolated(source: &str) -> Self {
        let contest = Self(Sandbox::empty());
        contest.write("Cargo.toml", manifest("contest", "[workspace]\n"));
        contest.write("src/bin/actor.rs", source);
        contest
    }

    /// As [`Sandbox::write`], but the methods below can be chained to it.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        self.0.write(path, contents);
        self
    }

    /// Writes a file beside the actor's cases.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("tests/cases/actor/{name}"), contents)
    }

    pub fn read_case_file(&self, name: &str) -> String {
        self.read(&format!("tests/cases/actor/{name}"))
    }

    pub fn case(&self, name: &str, input: &str, answer: &str) -> &Self {
        self.file(&format!("{name}.in"), input).file(&format!("{name}.out"), answer)
    }

    /// `cpkit test --json` with `flags`.
    pub fn judge(&self, flags: &str) -> Run {
        self.cpkit(&format!("test actor --json {flags}"))
    }
}

impl Deref for Contest {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.0
    }
}

/// `FILE:LINE` of the first line of `source` that has `words`.
pub fn place(file: &str, source: &str, words: &str) -> String {
    format!("{file}:{}", source.lines().position(|line| line.contains(words)).unwrap() + 1)
}
