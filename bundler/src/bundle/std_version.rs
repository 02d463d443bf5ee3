//! Finds what a bundle takes from std that the judge's older rustc does not have.
//!
//! If that rustc is installed, it compiles the bundle and says so itself. Otherwise clippy is asked,
//! which knows the release of each item:
//!
//! ```text
//! words.chunk_by(…)      this is stable since Rust 1.77, and boj has 1.73
//! ```
//!
//! Libraries make up for such a method with a trait, which wins where std has none. If the bundle
//! declares a function of that name, the finding is therefore only a warning.

use cargo_metadata::diagnostic::DiagnosticSpan;

use super::newer_syntax::{self, Novelty};
use super::output::Bundle;
use super::rustc::{Compiler, place_between, place_of};
use crate::project::diagnostics::{self, code_of};
use crate::project::toolchain::{clippy, minor_version};
use crate::support::cache::Cache;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;

const LINT: &str = "clippy::incompatible_msrv";

/// Fails if `bundle` uses such an item. Gives warnings where that is not sure.
pub fn check(
    bundle: &Bundle,
    compiler: &Compiler,
    cache: &Cache,
    inputs: &Inputs,
) -> Result<Vec<Error>> {
    let Some((judge, version)) = compiler.judge().zip(compiler.older_on_judge()) else {
        return Ok(Vec::new());
    };
    let (folder, name) = (cache.temp_folder()?, &judge.name);
    let rustc = compiler.command(bundle, folder.path(), cache, inputs)?;
    std::fs::write(folder.path().join("clippy.toml"), format!("msrv = \"{version}\""))
        .or_fail("cannot write a temporary file")?;
    let mut command = clippy();
    command.args(rustc.get_args()).current_dir(&folder).env("CLIPPY_CONF_DIR", folder.path());
    command.args(["--emit=metadata", "--cap-lints=allow", "-Aclippy::all", "--force-warn", LINT]);
    let Some(output) = command.output().ok().filter(|it| it.status.success()) else {
        let message =
            format!("cannot tell whether rustc {version}, which {name} has, accepts this");
        let help =
            format!("run `rustup toolchain install {version}` or `rustup component add clippy`");
        inputs.note_unknown();
        return Ok(vec![Error::machine(message).help(help)]);
    };

    let mut found = diagnostics::parse(&String::from_utf8_lossy(&output.stderr));
    found.retain(|it| code_of(it) == LINT);
    let (mut causes, mut doubts) = (Vec::new(), Vec::new());
    for finding in &found {
        let since = finding.message.rsplit('`').nth(1).unwrap_or_default().trim_end_matches(".0");
        let places =
            finding.spans.iter().filter_map(|span| place_of(span, bundle, inputs)).collect();
        let error =
            Error { places, ..Error::compile(format!("this use of std needs Rust {since}")) };
        let is_declared = finding.spans.iter().any(|span| is_declared(&bundle.text, span));
        if is_declared { &mut doubts } else { &mut causes }.push(error);
    }
    for Novelty { what, since, position } in newer_syntax::find(&bundle.text) {
        if minor_version(version).is_some_and(|theirs| theirs < since) {
            let places = place_between(position, position, bundle, inputs).into_iter().collect();
            causes.push(Error { places, ..Error::compile(format!("{what} needs Rust 1.{since}")) });
        }
    }
    if causes.is_empty() {
        let help = format!(
            "{name} has Rust {version}, and can only call the bundle's own function of this name"
        );
        return Ok(doubts.into_iter().map(|doubt| doubt.help(&help)).collect());
    }
    let error =
        Error::compile(format!("the bundle does not compile for {name}, which has Rust {version}"));
    let help = format!(
        "if the judge has a newer one now, set `rustc` under [judges.{name}] in cpkit.toml"
    );
    Err(Error { causes, ..error.help(help) })
}

/// Whether `text` has a function with the name that `span` starts with.
fn is_declared(text: &str, span: &DiagnosticSpan) -> bool {
    let rest = text.get(span.byte_start as usize..).unwrap_or_default();
    let name = rest.split(|it: char| it != '_' && !it.is_alphanumeric()).next().unwrap_or_default();
    ['(', '<'].iter().any(|bracket| text.contains(&format!("fn {name}{bracket}")))
}
