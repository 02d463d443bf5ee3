//! The files that cargo gets in place of a crate that nothing is known to use.
//!
//! Cargo builds every dependency in the manifest, but rustc opens a library only when the code
//! names it. So the wrapper compiles just the units that are wanted, and for each of the others it
//! writes a line of text where the library would be. If the code does use one of those, rustc
//! fails and names the file, and the build is repeated with that unit wanted too.
//!
//! ```text
//! wanted: a            a.rs: found invalid metadata files for crate `itertools`
//! wanted: a, itertools, either                                 =>   done; 58 crates not built
//! ```
//!
//! A stand-in's list of inputs has only the variable that says its unit is wanted, so cargo
//! replaces it when that is set. A real library does not list the variable, and stays.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::unit::{Part, Unit};
use crate::support::inputs::Inputs;

/// It must not be empty, since rustc passes over an empty file without naming it.
const TEXT: &str = "cpkit has not compiled this crate, as nothing used it.\n";

/// What cargo expects of one run of rustc.
pub struct Outputs<'o> {
    pub folder: PathBuf,
    /// The crate's name, with cargo's hash after it.
    pub stem: String,
    pub has_metadata: bool,
    /// The crate types to link, of which `cargo check` has none.
    pub linked: Vec<&'o str>,
}

pub fn is_at(path: &Path) -> bool {
    let start = Inputs::default().read_at_most(path, TEXT.len() as u64 + 1);
    start.is_ok_and(|it| it == TEXT.as_bytes())
}

pub fn write(unit: &Unit, outputs: &Outputs, rustc: Command) -> io::Result<()> {
    let Outputs { folder, stem, .. } = outputs;
    let linked = outputs.linked.iter().map(|&crate_type| match crate_type {
        "bin" => format!("{stem}{EXE_SUFFIX}"),
        "lib" | "rlib" => format!("lib{stem}.rlib"),
        "staticlib" => format!("lib{stem}.a"),
        _ => format!("{DLL_PREFIX}{stem}{DLL_SUFFIX}"),
    });
    let metadata = outputs.has_metadata.then(|| format!("lib{stem}.rmeta"));
    let files: Vec<_> = linked.chain(metadata).map(|name| folder.join(name)).collect();
    // Cargo makes hard links to outputs, and those must not change with them.
    for file in &files {
        _ = std::fs::remove_file(file);
    }
    std::fs::write(folder.join(format!("{stem}.d")), format!("# env-dep:{}\n", unit.variable()))?;
    match &files[..] {
        [file, ..] if unit.part == Part::BuildScript => {
            write_program(file, &format!("cargo:rerun-if-env-changed={}", unit.variable()), rustc)
        }
        _ => files.iter().try_for_each(|file| std::fs::write(file, TEXT)),
    }
}

/// Writes a program that prints `line`.
#[cfg(unix)]
fn write_program(path: &Path, line: &str, _rustc: Command) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    std::fs::write(path, format!("#!/bin/sh\necho {line}\n"))?;
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755))
}

/// Writes a program that prints `line`. Without shell scripts, that takes the compiler.
#[cfg(not(unix))]
fn write_program(path: &Path, line: &str, mut rustc: Command) -> io::Result<()> {
    let source = path.with_extension("rs");
    std::fs::write(&source, format!("fn main() {{ println!({line:?}); }}"))?;
    let status = rustc.arg(source).args(["--crate-name=stand_in", "-o"]).arg(path).status()?;
    if status.success() { Ok(()) } else { Err(io::Error::other("rustc failed")) }
}
