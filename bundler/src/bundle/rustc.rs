//! Compiles a bundle as a judge does, and takes rustc's errors back to the user's files.
//!
//! ```text
//! rustc says    main.rs:212:9: cannot find value `m`
//! cpkit says    lib/src/grid.rs:40:5: cannot find value `m`
//! ```

use std::path::Path;
use std::process::Command;

use cargo_metadata::diagnostic::DiagnosticSpan;
use serde::Serialize;

use super::output::Bundle;
use super::print::source_map::Position;
use crate::project::diagnostics;
use crate::project::settings::Profile;
use crate::project::toolchain::{Rustc, minor_version};
use crate::support::cache::Cache;
use crate::support::error::{Error, OrFail, Place, Result};
use crate::support::inputs::Inputs;
use crate::support::text;

/// The name under which rustc is given a bundle, and by which a panic refers to it.
pub const BUNDLE_FILE: &str = "main.rs";

/// A judge's rustc with its flags, or with no judge, plain `rustc -O`.
#[derive(Debug, Serialize)]
pub struct Compiler {
    judge: Option<Profile>,
    rustc: Rustc,
}

impl Compiler {
    /// The judge's version of rustc where rustup has it, and otherwise the one on the path.
    pub fn new(judge: Option<Profile>) -> Result<Self> {
        let local = Rustc::local()?;
        let wanted = judge.as_ref().and_then(|judge| judge.rustc.as_deref());
        let other = wanted.filter(|wanted| minor_version(wanted) != minor_version(local.release()));
        Ok(Self {
            rustc: other.and_then(Rustc::from_rustup).unwrap_or_else(|| local.clone()),
            judge,
        })
    }

    pub fn judge(&self) -> Option<&Profile> {
        self.judge.as_ref()
    }

    /// Whether this is the rustc that cargo uses, and not another version that the judge has.
    pub(super) fn is_local(&self) -> bool {
        Rustc::local().is_ok_and(|local| local.program() == self.rustc.program())
    }

    /// The judge's version of rustc, if this one is newer.
    pub(super) fn older_on_judge(&self) -> Option<&str> {
        let wanted = self.judge.as_ref()?.rustc.as_deref()?;
        (minor_version(self.rustc.release())? > minor_version(wanted)?).then_some(wanted)
    }

    /// A part of a cache key, which differs whenever compiling `bundle` could give another result.
    pub fn key(&self, bundle: &Bundle) -> impl Serialize {
        (
            &self.rustc,
            Profile::flags_of(self.judge()),
            &bundle.text,
            bundle.edition,
            bundle.provided.key(),
        )
    }

    /// Writes `bundle` into the empty `folder`, and gives the command that compiles it there.
    pub fn command(
        &self,
        bundle: &Bundle,
        folder: &Path,
        cache: &Cache,
        inputs: &Inputs,
    ) -> Result<Command> {
        inputs.note_variables("RUSTC");
        let mut command = command_in(folder, &self.rustc, bundle)?;
        command.args(["--error-format=json", &format!("--edition={}", bundle.edition)]);
        command.args(Profile::flags_of(self.judge())).args(bundle.provided.extern_flags(
            &self.rustc,
            cache,
            inputs,
        )?);
        Ok(command)
    }

    /// Fails unless rustc accepts `bundle`.
    pub fn check(&self, bundle: &Bundle, cache: &Cache, inputs: &Inputs) -> Result<()> {
        cache.get_or_make(&("check", self.key(bundle)), inputs, |inputs| {
            let folder = cache.temp_folder()?;
            let mut command = self.command(bundle, folder.path(), cache, inputs)?;
            // Some errors come only as generic code is instantiated, so go that far, but do not optimise.
            command.args(["--emit=llvm-bc", "-Cno-prepopulate-passes"]);
            let output = command.output().or_fail("cannot run rustc")?;
            if output.status.success() {
                Ok(())
            } else {
                Err(self.failure(bundle, &output.stderr, inputs))
            }
        })
    }

    /// The warnings of a `command` that succeeded, from what it wrote to standard error.
    pub fn warnings(bundle: &Bundle, stderr: &str, inputs: &Inputs) -> Vec<Error> {
        diagnostics::warnings(stderr, &|it| place_of(it, bundle, inputs))
    }

    /// The error for a `command` that failed, from what it wrote to standard error.
    pub fn failure(&self, bundle: &Bundle, stderr: &[u8], inputs: &Inputs) -> Error {
        let judge = self.judge().map(|judge| format!(" for {}", judge.name)).unwrap_or_default();
        explain(format!("the bundle does not compile{judge}"), bundle, stderr, inputs)
    }
}

/// Writes `bundle` into `folder`, and gives a command that runs `rustc` on it there.
pub(super) fn command_in(folder: &Path, rustc: &Rustc, bundle: &Bundle) -> Result<Command> {
    let text = bundle.text.clone() + if bundle.has_main { "" } else { "fn main() {}" };
    std::fs::write(folder.join(BUNDLE_FILE), text).or_fail("cannot write a temporary file")?;
    let mut command = rustc.command();
    command.arg(BUNDLE_FILE).current_dir(folder);
    Ok(command)
}

/// An error that says `message`, with the errors in `stderr` at the user's own files.
pub(super) fn explain(message: String, bundle: &Bundle, stderr: &[u8], inputs: &Inputs) -> Error {
    diagnostics::explain(message, &String::from_utf8_lossy(stderr), &|it| {
        place_of(it, bundle, inputs)
    })
}

/// The place in the user's files that `span`, which is in `bundle`, came from.
pub(super) fn place_of(span: &DiagnosticSpan, bundle: &Bundle, inputs: &Inputs) -> Option<Place> {
    // The end itself may be the start of what came from elsewhere, so the last character is mapped.
    let last = Position(span.line_end.try_into().ok()?, u32::try_from(span.column_end).ok()? - 1);
    place_between(start_of(span)?, last, bundle, inputs)
}

/// The same for the characters of `bundle` from `first` to `last`.
pub(super) fn place_between(
    first: Position,
    last: Position,
    bundle: &Bundle,
    inputs: &Inputs,
) -> Option<Place> {
    let start = bundle.map.origin(first)?;
    let file = bundle.map.path(start.file)?;
    let last = bundle.map.origin(last).filter(|it| it.file == start.file && first <= last);
    let end = last.map_or((start.line, start.column), |it| (it.line, it.column + 1));
    let [start, end] = [(start.line, start.column), end].map(|it| (it.0 as usize, it.1 as usize));
    Some(Place::between(file, text::read(inputs, file).ok()?, start, end))
}

/// Where `span` starts, if it is in the bundle.
pub(super) fn start_of(span: &DiagnosticSpan) -> Option<Position> {
    let start = Position(span.line_start.try_into().ok()?, span.column_start.try_into().ok()?);
    (span.file_name == BUNDLE_FILE).then_some(start)
}
