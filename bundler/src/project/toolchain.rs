//! The compilers on this machine.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, OnceLock};

use super::diagnostics;
use super::edition::Edition;
use crate::support::error::{Error, Kind, OrFail, Result};

/// rustup chooses a toolchain by the working directory. This one's serves for the whole run.
static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Makes the toolchain the one of the project at `manifest`, and not the working directory's. It
/// must come before any use of cargo or rustc.
pub fn choose_beside(manifest: &Path) {
    let manifest = std::path::absolute(manifest).unwrap_or_default();
    if let Some(folder) = manifest.parent().filter(|it| it.is_dir()) {
        FOLDER.get_or_init(|| folder.to_owned());
    }
}

fn folder() -> &'static Path {
    FOLDER.get_or_init(|| std::env::current_dir().unwrap_or_else(|_| ".".into()))
}

/// Whether `manifest` is the project's own, so that a cargo beside it needs no `pin`.
pub(super) fn is_chosen_beside(manifest: &Path) -> bool {
    manifest.parent().is_some_and(|it| folder().starts_with(it))
}

/// Makes `command` use the project's toolchain wherever it runs. A temporary folder would otherwise
/// lose the project's toolchain file, and a dependency's folder can have a file of its own.
pub(super) fn pin(command: &mut Command) {
    const VARIABLE: &str = "RUSTUP_TOOLCHAIN";
    static NAME: LazyLock<Option<OsString>> = LazyLock::new(|| {
        std::env::var_os(VARIABLE).or_else(|| {
            let mut rustup = Command::new("rustup");
            let shown = stdout_of(rustup.args(["show", "active-toolchain"]).current_dir(folder()));
            Some(shown.ok()?.lines().next()?.split(" (").next()?.into())
        })
    });
    command.envs(NAME.as_ref().map(|name| (VARIABLE, name)));
}

/// As a part of a cache key, it stands for its version.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Rustc {
    #[serde(skip)]
    program: PathBuf,
    /// What `rustc -vV` prints.
    identity: String,
}

impl Rustc {
    /// The one that cargo uses.
    pub fn local() -> Result<&'static Self> {
        static LOCAL: OnceLock<Rustc> = OnceLock::new();
        if let Some(known) = LOCAL.get() {
            return Ok(known);
        }
        let found = Self::at(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()).into())?;
        Ok(LOCAL.get_or_init(|| found))
    }

    /// The installed toolchain of a version such as `1.73`, if rustup has one. None is downloaded.
    pub fn from_rustup(version: &str) -> Option<Self> {
        let installed = stdout_of(Command::new("rustup").args(["toolchain", "list"])).ok()?;
        let names = installed.lines().filter_map(|line| line.split_whitespace().next());
        let name = names.rev().find(|name| {
            minor_version(name).is_some_and(|it| Some(it) == minor_version(version))
        })?;
        let path =
            stdout_of(Command::new("rustup").args(["which", "--toolchain", name, "rustc"])).ok()?;
        Self::at(path.trim_end().into()).ok()
    }

    fn at(program: PathBuf) -> Result<Self> {
        let identity = stdout_of(Command::new(&program).arg("-vV").current_dir(folder()))?;
        Ok(Self { program, identity })
    }

    pub fn program(&self) -> &Path {
        &self.program
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        pin(command.stdin(Stdio::null()));
        command
    }

    pub fn release(&self) -> &str {
        self.fact("release: ")
    }

    pub fn host(&self) -> &str {
        self.fact("host: ")
    }

    /// The `cfg` values of an optimised build, one a line.
    pub fn cfgs(&self) -> Result<String> {
        stdout_of(self.command().args(["-O", "--print=cfg"]))
    }

    /// Whether `text` has the syntax of a file of Rust. Nothing in it is resolved or expanded.
    pub fn parses(&self, text: &str, edition: Edition) -> Result<bool> {
        let attempt = || {
            let folder = tempfile::tempdir()?;
            std::fs::write(folder.path().join("lib.rs"), format!("#![cfg(any())]{text}"))?;
            let flags =
                ["lib.rs", "--crate-type=lib", "--emit=metadata", &format!("--edition={edition}")];
            self.command().args(flags).arg("--error-format=json").current_dir(&folder).output()
        };
        let output = attempt().or_fail("cannot run rustc")?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        match diagnostics::explain("rustc failed".into(), &stderr, &|_| None) {
            error if error.kind == Kind::Machine && !output.status.success() => Err(error),
            _ => Ok(output.status.success()),
        }
    }

    fn fact(&self, label: &str) -> &str {
        self.identity.lines().find_map(|line| line.strip_prefix(label)).unwrap_or_default()
    }
}

/// The local rustc with clippy's lints.
pub fn clippy() -> Command {
    let mut command = Command::new("clippy-driver");
    pin(command.stdin(Stdio::null()));
    command
}

/// 73, for `1.73`, `1.73.0` or `1.73-x86_64-…`.
pub fn minor_version(version: &str) -> Option<u32> {
    version.strip_prefix("1.")?.split(['.', '-']).next()?.parse().ok()
}

fn stdout_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output();
    let output = output.or_fail(format!("cannot run {program}; is it on the PATH?"))?;
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(Error::machine(format!("{program} failed")).lines(&stderr));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
