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

use super::artifacts::beside;
use super::check::CargoCheck;
use super::features::Role;
use super::graph::{CrateId, SOLUTION};
pub use super::recording::{EntryPoint, MacroKind};
use super::recording::{LOG_EXTENSION, LOG_VARIABLE, entry_points};
use super::toolchain::{Rustc, minor_version};
use super::unit::{Part, Release};
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::canonical;
use crate::support::text;

/// The first rustc, as in 1.88, that tells a macro the file and the line of a token.
const OLDEST_RUSTC: u32 = 88;

/// One call of a procedural macro.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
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
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Position(pub usize, pub u32, pub u32);

/// A token as the macro saw it or made it. `«` and `»` enclose an invisible group.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Logged {
    pub text: String,
    /// Whether it is punctuation that forms one operator with the next token.
    pub is_joint: bool,
    pub position: Position,
}

impl CargoCheck<'_> {
    /// The names of the macros in `id`, a crate of procedural macros. This builds nothing.
    pub fn procedural_macros(&self, id: CrateId, inputs: &Inputs) -> Result<Vec<String>> {
        let root = &self.graph.crates[id].root;
        self.cache.get_or_make(&("entry points", root), inputs, |inputs| {
            Ok(entry_points(&text::read(inputs, root)?).into_iter().map(|it| it.name).collect())
        })
    }

    /// The calls that rustc makes as it compiles the crate `id`, of macros that the judge lacks.
    pub fn macro_calls(&self, id: CrateId, inputs: &Inputs) -> Result<Vec<Call>> {
        let (krate, release) = (&self.graph.crates[id], Rustc::local()?.release());
        if minor_version(release).is_none_or(|it| it < OLDEST_RUSTC) {
            let message =
                format!("rustc {release} cannot expand the procedural macros in `{}`", krate.name);
            let help =
                format!("use rustc 1.{OLDEST_RUSTC} or later, or a judge that provides the crate");
            return Err(Error::refusal(message).help(help));
        }
        self.cache.get_or_make(&("macro calls", self.key(id)?), inputs, |inputs| {
            let Some(package) = krate.package.as_deref().filter(|_| krate.is_target()) else {
                let folder = self.cache.temp_folder()?;
                let log = folder.path().join("calls");
                self.check_alone(id, std::iter::empty(), &[(LOG_VARIABLE, &log)], inputs)?;
                return self.read_log(&log);
            };
            let part = if id == SOLUTION { Part::Binary } else { Part::Library };
            let artifacts = self.artifacts(vec![Release::of(package).unit(part)], inputs)?;
            for dependency in self.graph.needed_by(&krate.dependencies) {
                self.note_sources(dependency, &artifacts, inputs)?;
            }
            let built = if id == SOLUTION {
                artifacts.solution(inputs)
            } else {
                artifacts.library(package, inputs)
            };
            let built = built.inspect_err(|_| inputs.note_file(&krate.root, artifacts.started))?;
            self.note_dep_info(&beside(built, "d"), artifacts.started, inputs);
            self.read_log(&beside(built, LOG_EXTENSION))
        })
    }

    fn read_log(&self, log: &Path) -> Result<Vec<Call>> {
        let crates = self.graph.crates.iter().filter(|it| it.role == Role::ProcMacro);
        let folders = crates.filter_map(|it| it.package.as_ref()?.manifest_path.parent());
        let folders: Vec<_> = folders.map(|it| canonical(it.as_ref())).collect();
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
}
