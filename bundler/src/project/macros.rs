//! Finds out what each call of a procedural macro gives, by watching cargo's own build.
//!
//! Stable Rust has no way to ask for an expansion. So each crate of macros is compiled from a copy
//! whose functions call the originals, and log what went in and what came out:
//!
//! ```text
//! src/main.rs:3:1   #[fastout] fn main() {…}   =>   Call { site: 3:1, input: …, output: … }
//! ```

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::check::{CargoCheck, beside};
use super::features::Role;
use super::graph::{Crate, CrateId, SOLUTION};
pub use super::recording::{EntryPoint, MacroKind};
use super::recording::{LOG_EXTENSION, entry_points};
use super::toolchain::{Rustc, minor_version};
use crate::support::error::{OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::canonical;
use crate::support::text;

/// The first rustc, as in 1.88, that tells a macro the file and the line of a token.
pub const OLDEST_RUSTC: u32 = 88;

/// One call of a procedural macro.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Call {
    pub entry_point: EntryPoint,
    /// The folder of the macro's package.
    pub package: PathBuf,
    /// The canonical paths of the files that its positions are in.
    pub files: Vec<PathBuf>,
    /// The start and the end of the attribute, the derive's name or the whole `name!(…)`.
    pub site: (Position, Position),
    /// What an attribute has in its brackets.
    pub arguments: Vec<Logged>,
    pub input: Vec<Logged>,
    pub output: Vec<Logged>,
}

/// A file's number in `Call::files`, and a line and a column that count from 1.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Position(pub usize, pub u32, pub u32);

/// A token as the macro saw it or made it. `«` and `»` enclose an invisible group.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Logged {
    pub text: String,
    /// Whether it is punctuation that forms one operator with the next token.
    pub is_joint: bool,
    pub position: Position,
}

/// Whether the local rustc is new enough for calls to be logged.
pub fn can_be_recorded() -> Result<bool> {
    Ok(minor_version(Rustc::local()?.release()).is_some_and(|it| it >= OLDEST_RUSTC))
}

impl CargoCheck<'_> {
    /// The procedural macros of the graph that the judge does not provide. This builds nothing.
    pub fn procedural_macros(&self, inputs: &Inputs) -> Result<Vec<EntryPoint>> {
        let mut all = Vec::new();
        for krate in self.macro_crates() {
            all.extend(self.cache.get_or_make(&("entry points", &krate.root), inputs, |it| {
                Ok(entry_points(&text::read(it, &krate.root)?))
            })?);
        }
        Ok(all)
    }

    /// The calls of those macros that rustc makes as it compiles the crate `id`.
    pub fn macro_calls(&self, id: CrateId, inputs: &Inputs) -> Result<Vec<Call>> {
        let (artifacts, krate) = (self.artifacts(inputs)?, &self.graph.crates[id]);
        let Some(package) = krate.package.as_deref() else { return Ok(Vec::new()) };
        for dependency in self.graph.needed_by(&krate.dependencies) {
            self.note_sources(dependency, inputs)?;
        }
        let built = if id == SOLUTION {
            let failure = || artifacts.failure("cargo cannot build the solution".into(), inputs);
            artifacts.binaries.first().ok_or_else(failure)?.filenames[0].clone().into()
        } else {
            artifacts.library(package, inputs)?
        };
        self.note_dep_info(&beside(&built, "d"), artifacts.started, inputs);
        self.read_log(&beside(&built, LOG_EXTENSION))
    }

    fn read_log(&self, log: &Path) -> Result<Vec<Call>> {
        let folders =
            self.macro_crates().filter_map(|it| it.package.as_ref()?.manifest_path.parent());
        let folders = Vec::from_iter(folders.map(|it| canonical(it.as_ref())));
        let mut calls = Vec::new();
        // A crate that calls no macro has no log.
        for line in text::read(&Inputs::default(), log).unwrap_or_default().lines() {
            let mut call: Call =
                serde_json::from_str(line).or_fail("cannot read the log of macro calls")?;
            if folders.contains(&canonical(&call.package)) {
                call.files = call.files.iter().map(|file| canonical(file)).collect();
                calls.push(call);
            }
        }
        Ok(calls)
    }

    fn macro_crates(&self) -> impl Iterator<Item = &Crate> {
        self.graph.crates.iter().filter(|it| it.role == Role::ProcMacro)
    }
}
