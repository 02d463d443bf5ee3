//! What cpkit, as cargo's `RUSTC_WRAPPER`, does to a run of rustc so that macro calls are logged.
//!
//! ```text
//! rustc --crate-type proc-macro src/lib.rs   =>   rustc --crate-type proc-macro COPY/src/lib.rs
//! rustc src/main.rs                          =>   CPKIT_MACRO_LOG=main-HASH.calls rustc src/main.rs
//! ```
//!
//! The log lies beside rustc's other outputs, so it is up to date whenever cargo finds those to be.

mod entry_points;
#[cfg(test)]
#[allow(dead_code, reason = "it is compiled here only to be checked")]
mod recorder;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use walkdir::{DirEntry, WalkDir};

use entry_points::wrapped;
pub use entry_points::{EntryPoint, MacroKind, RECORDER, entry_points};

/// The variable from which the recorder learns where to write.
pub const LOG_VARIABLE: &str = "CPKIT_MACRO_LOG";
pub const LOG_EXTENSION: &str = "calls";

/// Runs `rustc`, which has the arguments that cargo gave.
pub fn run_recording(rustc: &mut Command) -> io::Result<ExitStatus> {
    let arguments: Vec<OsString> = rustc.get_args().map(OsStr::to_owned).collect();
    let Some(outputs) = outputs(&arguments) else { return rustc.status() };
    if value_of(&arguments, "--crate-type").is_some_and(|it| it == "proc-macro") {
        // If the copy does not compile, the original either shows why or serves without a log.
        return compile_wrapped(rustc.get_program(), &arguments, &outputs)
            .map_or_else(|| rustc.status(), Ok);
    }
    let log = outputs.with_extension(LOG_EXTENSION);
    let _ = fs::remove_file(&log);
    rustc.env(LOG_VARIABLE, log).status()
}

fn value_of<'a>(arguments: &'a [OsString], flag: &str) -> Option<&'a OsString> {
    arguments.iter().skip_while(|it| *it != flag).nth(1)
}

/// `FOLDER/name-HASH`, to which rustc adds an extension for each of its outputs.
fn outputs(arguments: &[OsString]) -> Option<PathBuf> {
    let mut name = value_of(arguments, "--crate-name")?.clone();
    name.push(arguments.iter().find_map(|it| it.to_str()?.strip_prefix("extra-filename="))?);
    Some(Path::new(value_of(arguments, "--out-dir")?).join(name))
}

/// Compiles a copy of the package in which the macros are wrapped. `None` if that fails.
fn compile_wrapped(rustc: &OsStr, arguments: &[OsString], outputs: &Path) -> Option<ExitStatus> {
    let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR")?);
    let is_root = |it: &OsString| Path::new(it).extension().is_some_and(|it| it == "rs");
    let place = arguments.iter().position(is_root)?;
    let root = std::path::absolute(&arguments[place]).ok()?;
    let relative = root.strip_prefix(&package).ok().filter(|it| !it.starts_with(".."))?;
    let text = wrapped(&fs::read_to_string(&root).ok()?)?;

    let copy = tempfile::tempdir_in(outputs.parent()?).ok()?;
    copy_package(&package, copy.path()).ok()?;
    fs::write(copy.path().join(relative), text).ok()?;
    let mut arguments = arguments.to_vec();
    arguments[place] = copy.path().join(relative).into();
    if !arguments.iter().any(|it| it == "--cap-lints") {
        arguments.push("--cap-lints=allow".into());
    }
    let output = Command::new(rustc).args(arguments).output().ok()?;
    if !output.status.success() {
        return None;
    }

    // Cargo must watch the package's own files for changes, and not the copies.
    let listing = outputs.with_extension("d");
    let [from, to] = [copy.path(), &package].map(|it| it.to_string_lossy().replace(' ', "\\ "));
    fs::write(&listing, fs::read_to_string(&listing).ok()?.replace(&from, &to)).ok()?;
    io::stderr().write_all(&output.stderr).ok()?;
    Some(output.status)
}

/// Copies all but hidden files, cargo's builds and other packages.
fn copy_package(package: &Path, copy: &Path) -> io::Result<()> {
    let is_own = |entry: &DirEntry| {
        !entry.file_name().to_string_lossy().starts_with('.')
            && !["CACHEDIR.TAG", "Cargo.toml"].iter().any(|it| entry.path().join(it).exists())
    };
    let entries = WalkDir::new(package).min_depth(1).follow_links(true).into_iter();
    for entry in entries.filter_entry(is_own).flatten() {
        let to = copy.join(entry.path().strip_prefix(package).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(to)?;
        } else if entry.file_type().is_file() {
            // `fs::copy` would keep a file read-only.
            fs::write(to, fs::read(entry.path())?)?;
        }
    }
    Ok(())
}
