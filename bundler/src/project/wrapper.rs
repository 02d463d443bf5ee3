//! cpkit as cargo's `RUSTC_WRAPPER`. It adds flags to the compiler runs of a program's crates, and
//! writes a stand-in for each crate that is not wanted.
//!
//! `RUSTFLAGS` would not do for the flags. Cargo reads those too, and they can change which
//! dependencies and features it picks.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, ExitCode};

use super::recording::run_recording;
use super::stand_in::{self, Outputs};
use super::unit::{Part, Release, Unit};

const FLAGS: &str = "CPKIT_RUSTC_FLAGS";
/// Stands between two flags, as it does in cargo's own variables.
pub const SEPARATOR: &str = "\x1f";

/// Makes the cargo of `command` compile only `wanted`, and pass `flags` for the solution and its
/// libraries. It must be given `--target`, which is how those are told from the build's own tools.
pub(super) fn install(
    command: &mut Command,
    flags: &[String],
    wanted: &BTreeSet<Unit>,
) -> io::Result<()> {
    command.env("RUSTC_WRAPPER", std::env::current_exe()?).env("RUSTC_WORKSPACE_WRAPPER", "");
    command.env(FLAGS, flags.join(SEPARATOR)).envs(wanted.iter().map(|it| (it.variable(), "1")));
    Ok(())
}

/// If cargo has started this process as its wrapper, does rustc's job and gives its status.
pub fn run_if_wrapper() -> Option<ExitCode> {
    let flags = std::env::var(FLAGS).ok()?;
    let mut given = std::env::args_os().skip(1);
    let (mut rustc, given) = (Command::new(given.next()?), given.collect::<Vec<_>>());
    let arguments = Arguments::new(&given);
    let outcome = match arguments.unit() {
        Some(unit) if std::env::var_os(unit.variable()).is_none() => {
            stand_in::write(&unit, &arguments.outputs(), rustc).map(|()| true)
        }
        unit => {
            rustc.args(without_cfg_checks(&given));
            // Build scripts, procedural macros and their libraries must stay as they are.
            if unit.is_some() && arguments.values("--target").next().is_some() {
                rustc.args(flags.split(SEPARATOR));
            }
            run_recording(&mut rustc).map(|status| status.success())
        }
    };
    // This is cargo's pipe, and not the user's terminal.
    let is_success = outcome.inspect_err(|error| _ = writeln!(io::stderr(), "error: {error}"));
    Some(if is_success.unwrap_or(false) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// `--check-cfg` only makes warnings, and a judge's rustc from before 1.80 refuses it.
fn without_cfg_checks(given: &[OsString]) -> impl Iterator<Item = &OsString> {
    let mut is_value = false;
    given
        .iter()
        .filter(move |&it| !std::mem::replace(&mut is_value, it == "--check-cfg") && !is_value)
}

/// The arguments that are meant for rustc.
struct Arguments(Vec<String>);

impl Arguments {
    /// Cargo moves a command line that is too long into a file, and passes `@FILE`.
    fn new(given: &[OsString]) -> Self {
        let expand = |argument: &OsString| {
            let argument = argument.to_string_lossy();
            match argument.strip_prefix('@').map(std::fs::read_to_string) {
                Some(Ok(text)) => text.lines().map(str::to_owned).collect(),
                _ => vec![argument.into_owned()],
            }
        };
        Self(given.iter().flat_map(expand).collect())
    }

    /// The value in each `name value` and each `name=value`.
    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().enumerate().filter_map(move |(index, it)| match it.strip_prefix(name)? {
            "" => self.0.get(index + 1).map(String::as_str),
            rest => rest.strip_prefix('='),
        })
    }

    fn value(&self, name: &str) -> &str {
        self.values(name).next().unwrap_or_default()
    }

    /// What is being compiled, unless cargo or a build script is only asking rustc what it can do.
    fn unit(&self) -> Option<Unit> {
        self.values("--json").next()?;
        let [name, version] = ["CARGO_PKG_NAME", "CARGO_PKG_VERSION"].map(std::env::var);
        let part = match self.value("--crate-type") {
            "bin" if self.value("--crate-name").starts_with("build_script_") => Part::BuildScript,
            "bin" => Part::Binary,
            _ => Part::Library,
        };
        Some(Release::new(&name.ok()?, &version.ok()?).unit(part))
    }

    fn outputs(&self) -> Outputs<'_> {
        let emits = |kind| self.value("--emit").split(',').any(|it| it == kind);
        Outputs {
            folder: self.value("--out-dir").into(),
            stem: [self.value("--crate-name"), self.value("extra-filename")].concat(),
            has_metadata: emits("metadata"),
            linked: self.values("--crate-type").filter(|_| emits("link")).collect(),
        }
    }
}
