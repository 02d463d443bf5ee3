//! Runs cargo, and records the manifests and settings that cargo read.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::SystemTime;

use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, BuildScript, Message, Metadata, Package};
use serde::{Deserialize, Serialize};

use super::recording::RECORDER;
use super::toolchain::Rustc;
use super::{diagnostics, wrapper};
use crate::support::digest::Digest;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::text;

/// The starts of the names of the variables that change what cargo resolves or builds.
const VARIABLES: [&str; 8] = [
    "CARGO_BUILD_",
    "CARGO_ENCODED_",
    "CARGO_PROFILE_",
    "CARGO_RE",
    "CARGO_TARGET_",
    "CARGO_UNSTABLE_",
    "RUSTC",
    "RUSTFLAGS",
];

/// How to have cargo build one program's crates.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Build {
    pub manifest: PathBuf,
    /// The flags that pick the target.
    pub selection: Vec<String>,
    /// The workspace's top folder, from which rustc's relative paths start.
    pub root: PathBuf,
    /// The builds go inside this folder, away from the user's own.
    pub work_folder: PathBuf,
}

/// What a build left behind, whether or not all of it succeeded.
#[derive(Debug)]
pub struct Artifacts {
    pub libraries: Vec<Artifact>,
    pub binaries: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub started: SystemTime,
    root: PathBuf,
    diagnostics: Vec<Diagnostic>,
    stderr: String,
}

/// `cargo SUBCOMMAND`, run beside `manifest` so that the project's own configuration applies.
fn command(subcommand: &str, manifest: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args([subcommand, "--color=never", "--manifest-path"]).arg(manifest);
    command.stdin(Stdio::null()).current_dir(manifest.parent().unwrap_or(manifest));
    command
}

fn output_of(command: &mut Command) -> Result<Output> {
    command.output().or_fail("cannot run cargo; is it on the PATH?")
}

pub fn metadata(manifest: &Path, flags: &[&str], inputs: &Inputs) -> Result<Metadata> {
    if !inputs.is_file(manifest) {
        return Err(Error::input(format!("there is no manifest at {}", manifest.display())));
    }
    let started = SystemTime::now();
    let output = output_of(command("metadata", manifest).arg("--format-version=1").args(flags))?;
    note_configuration(manifest, started, inputs);
    note_manifest(manifest, started, inputs);
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(Error::input("cargo cannot read the project").lines(&stderr));
    }
    let metadata: Metadata =
        serde_json::from_slice(&output.stdout).or_fail("cannot understand `cargo metadata`")?;
    let root = metadata.workspace_root.as_std_path();
    inputs.note_file(&root.join("Cargo.toml"), started);
    if metadata.resolve.is_some() {
        inputs.note_file(&root.join("Cargo.lock"), started);
    }
    for package in &metadata.packages {
        let manifest = package.manifest_path.as_std_path();
        // A published package never changes, but it can be cleared away.
        if inputs.is_file(manifest) && package.source.is_none() {
            note_manifest(manifest, started, inputs);
        }
    }
    Ok(metadata)
}

/// Records what cargo reads to learn about one package: its manifest, those above it that may be
/// its workspace's, and the files that cargo finds without being told.
fn note_manifest(manifest: &Path, since: SystemTime, inputs: &Inputs) {
    for folder in manifest.ancestors().skip(1) {
        inputs.note_file(&folder.join("Cargo.toml"), since);
    }
    for name in ["build.rs", "README.md", "src/lib.rs", "src/main.rs"] {
        inputs.entry(&manifest.with_file_name(name));
    }
    let _ = inputs.list(&manifest.with_file_name("src/bin"));
}

/// Records the settings of a cargo that runs beside `manifest`.
pub fn note_configuration(manifest: &Path, since: SystemTime, inputs: &Inputs) {
    VARIABLES.iter().for_each(|prefix| inputs.note_variables(prefix));
    let folders = manifest.ancestors().skip(1).map(|folder| folder.join(".cargo"));
    let home = inputs.variable("CARGO_HOME").map(|home| manifest.with_file_name(home));
    let folders = folders.chain(home.or_else(|| Some(std::env::home_dir()?.join(".cargo"))));
    for file in folders.flat_map(|it| [it.join("config"), it.join("config.toml")]) {
        inputs.note_file(&file, since);
        // A file that includes others is rare, and is not followed.
        if text::read_table(inputs, &file).contains_key("include") {
            inputs.note_unknown();
        }
    }
}

impl Build {
    /// Runs the build scripts, and compiles the libraries' metadata.
    pub fn check(&self) -> Result<Artifacts> {
        self.run(command("check", &self.manifest).args(&self.selection), "check")
    }

    /// Like `check`, but rustc also gets `flags`, in place of the user's own, and has no say on lints.
    pub fn check_with(&self, flags: &[String]) -> Result<Artifacts> {
        let (rustc, mut command) = (Rustc::local()?, command("check", &self.manifest));
        command
            .args(&self.selection)
            .args(["--target", rustc.host()])
            .env("RUSTC", rustc.program());
        // Cargo must know of the `cfg`s, which build scripts and `[target]` tables can ask about.
        let cfgs = flags
            .windows(2)
            .filter(|pair| pair[0] == "--cfg")
            .map(|pair| format!("--cfg={}", pair[1]));
        let cfgs = cfgs.chain(flags.iter().filter(|flag| flag.starts_with("--cfg=")).cloned());
        command.env("CARGO_ENCODED_RUSTFLAGS", Vec::from_iter(cfgs).join(wrapper::SEPARATOR));
        let flags = [flags, &["--cap-lints=allow".to_owned()]].concat();
        wrapper::install(command.env("CARGO_INCREMENTAL", "0"), &flags)
            .or_fail("cannot find cpkit itself")?;
        // Cargo does not see the wrapper's flags, and so would not notice a change in them.
        self.run(&mut command, &format!("proof/{:.8}", Digest::of(&(&flags, RECORDER)).to_string()))
    }

    /// Compiles `packages` with `rustc`, so that a bundle can be linked to them.
    pub fn compile(&self, packages: &[&Package], rustc: &Path) -> Result<Artifacts> {
        let flags = packages.iter().map(|it| format!("--package={}@{}", it.name, it.version));
        self.run(command("build", &self.manifest).args(flags).env("RUSTC", rustc), "provided")
    }

    fn run(&self, command: &mut Command, folder: &str) -> Result<Artifacts> {
        command.args(["--release", "--keep-going", "--quiet", "--message-format=json"]);
        let started = SystemTime::now();
        let output = output_of(command.arg("--target-dir").arg(self.work_folder.join(folder)))?;
        let (mut libraries, mut scripts, mut diagnostics) = (Vec::new(), Vec::new(), Vec::new());
        let mut binaries = Vec::new();
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(it) if it.target.is_custom_build() => {}
                Message::CompilerArtifact(it) if it.target.is_bin() => binaries.push(it),
                Message::CompilerArtifact(library) => libraries.push(library),
                Message::BuildScriptExecuted(script) => scripts.push(script),
                Message::CompilerMessage(it) => diagnostics.push(it.message),
                _ => {}
            }
        }
        let (root, stderr) = (self.root.clone(), String::from_utf8_lossy(&output.stderr).into());
        Ok(Artifacts { libraries, binaries, scripts, started, root, diagnostics, stderr })
    }
}

impl Artifacts {
    /// The file that `--extern` takes for the library of `package`.
    pub fn library(&self, package: &Package, inputs: &Inputs) -> Result<PathBuf> {
        let builds = self.libraries.iter().filter(|it| it.manifest_path == package.manifest_path);
        // A build script's copy of the same crate is not optimised.
        let build = builds.max_by_key(|it| it.profile.opt_level != "0");
        let file = build.and_then(|it| it.filenames.first()).map(PathBuf::from);
        file.ok_or_else(|| self.failure(format!("cargo cannot build `{}`", package.name), inputs))
    }

    /// An error that says `message`, with what cargo and rustc gave as their reasons.
    pub fn failure(&self, message: String, inputs: &Inputs) -> Error {
        let locate = diagnostics::in_files(&self.root, inputs);
        diagnostics::failure(message, &self.diagnostics, &locate).lines(&self.stderr)
    }
}

/// The flags that give rustc the compiled `library` as `name`, with what that depends on.
pub fn extern_flags(name: &str, library: &Path) -> [String; 2] {
    let folder = library.parent().unwrap_or(library);
    let folder = if folder.ends_with("deps") { folder.to_owned() } else { folder.join("deps") };
    [format!("--extern={name}={}", library.display()), format!("-Ldependency={}", folder.display())]
}
