//! cpkit as cargo's `RUSTC_WRAPPER`, which adds flags to the compiler runs of a program's crates.
//!
//! `RUSTFLAGS` would not do. Cargo reads those too, and they can change which dependencies and
//! features it picks.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

const FLAGS: &str = "CPKIT_RUSTC_FLAGS";
/// Stands between two flags, as it does in cargo's own variables.
pub const SEPARATOR: &str = "\x1f";

/// Makes the `cargo check` of `command` pass `flags` for the solution and its libraries.
pub(super) fn install(command: &mut Command, flags: &[String]) -> std::io::Result<()> {
    command.env("RUSTC_WRAPPER", std::env::current_exe()?).env(FLAGS, flags.join(SEPARATOR));
    Ok(())
}

/// If cargo has started this process as its wrapper, runs rustc and gives its status.
pub fn run_if_wrapper() -> Option<ExitCode> {
    let flags = std::env::var(FLAGS).ok()?;
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let mut rustc = Command::new(arguments.first()?);
    rustc.args(&arguments[1..]);
    // Build scripts, procedural macros and their libraries are linked, and must stay as they are.
    if arguments.iter().any(|argument| argument == "--emit=dep-info,metadata") {
        rustc.args(flags.split(SEPARATOR));
    }
    let is_success =
        super::recording::run_recording(&mut rustc).is_ok_and(|status| status.success());
    Some(if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
