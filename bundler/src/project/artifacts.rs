//! What a run of cargo has built. Every path comes from cargo's messages, as its layout changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cargo_metadata::diagnostic::Diagnostic;
use cargo_metadata::{Artifact, BuildScript, CompilerMessage, Message, Package, PackageId};

use super::diagnostics::{self, code_of};
use super::stand_in;
use super::unit::{Part, Release, Unit};
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;

/// The lint that lists the dependencies which rustc never opened.
pub const UNUSED_LINT: &str = "unused_crate_dependencies";

/// What a build left behind, whether or not all of it succeeded.
#[derive(Debug)]
pub struct Artifacts {
    /// Stand-ins are among these.
    pub libraries: Vec<Artifact>,
    pub binaries: Vec<Artifact>,
    pub started: SystemTime,
    /// The units that were to be compiled. Others are real only if an earlier build wanted them.
    pub wanted: BTreeSet<Unit>,
    script_programs: Vec<Artifact>,
    scripts: Vec<BuildScript>,
    messages: Vec<CompilerMessage>,
    run: Run,
}

/// How cargo was run, and what it printed.
#[derive(Debug)]
pub struct Run {
    /// The workspace's top folder, from which rustc's relative paths start.
    pub root: PathBuf,
    /// Holds the program's crates, and not the tools that run during the build.
    pub program_folder: PathBuf,
    pub stdout: Vec<u8>,
    pub errors: String,
}

impl Artifacts {
    pub fn new(mut run: Run, wanted: BTreeSet<Unit>, started: SystemTime) -> Self {
        let stdout = std::mem::take(&mut run.stdout);
        let (libraries, binaries, script_programs, scripts, messages) = Default::default();
        let mut all =
            Self { libraries, binaries, started, wanted, script_programs, scripts, messages, run };
        for message in Message::parse_stream(&stdout[..]).flatten() {
            match message {
                Message::CompilerArtifact(it) if it.filenames.is_empty() => {}
                Message::CompilerArtifact(it) if it.target.is_custom_build() => {
                    all.script_programs.push(it);
                }
                Message::CompilerArtifact(it) if it.target.is_bin() || it.target.is_example() => {
                    all.binaries.push(it);
                }
                Message::CompilerArtifact(library) => all.libraries.push(library),
                Message::BuildScriptExecuted(script) => all.scripts.push(script),
                Message::CompilerMessage(it) => all.messages.push(it),
                _ => {}
            }
        }
        all
    }

    /// The library of `package`: the program's copy, if a build script has one too.
    pub fn library(&self, package: &Package, inputs: &Inputs) -> Result<&Artifact> {
        let builds = self.libraries.iter().filter(|it| it.manifest_path == package.manifest_path);
        let build = builds.max_by_key(|it| self.is_in_program(it.filenames[0].as_ref()));
        build.ok_or_else(|| self.failure(format!("cargo cannot build `{}`", package.name), inputs))
    }

    pub fn solution(&self, inputs: &Inputs) -> Result<&Artifact> {
        self.binaries
            .first()
            .ok_or_else(|| self.failure("cargo cannot build the solution".into(), inputs))
    }

    /// Whether the library of `package` is there, and is no stand-in.
    pub fn has_compiled(&self, package: &Package) -> bool {
        self.library(package, &Inputs::default()).is_ok_and(is_real)
    }

    /// The libraries of `releases` that are compiled into the program.
    pub fn in_program(&self, releases: &BTreeSet<Release>) -> impl Iterator<Item = &Artifact> {
        self.libraries.iter().filter(|it| {
            releases.contains(&release_of(&it.package_id))
                && self.is_in_program(it.filenames[0].as_ref())
                && is_real(it)
        })
    }

    /// What the build script of `package` gave, if it ran to its end.
    pub fn script(&self, package: &Package) -> Option<&BuildScript> {
        let release = Release::of(package);
        let runs = self.scripts.iter().filter(|it| release_of(&it.package_id) == release);
        runs.max_by_key(|it| self.is_in_program(it.out_dir.as_ref()))
    }

    /// The flags that give rustc each package's library under the name beside it.
    pub fn extern_flags<'p>(
        &self,
        dependencies: impl IntoIterator<Item = (&'p str, &'p Package)>,
        inputs: &Inputs,
    ) -> Result<Vec<String>> {
        let mut flags = Vec::new();
        for (name, package) in dependencies {
            // A newer cargo can leave the metadata out of the rlib, and rustc then needs both.
            let files = self.library(package, inputs)?.filenames.iter().filter(|file| {
                let extension = file.extension().unwrap_or_default();
                ["rlib", "rmeta", std::env::consts::DLL_EXTENSION].contains(&extension)
            });
            flags.extend(files.map(|file| format!("--extern={name}={file}")));
        }
        let files = self.libraries.iter().filter(|it| is_real(it)).flat_map(|it| &it.filenames);
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        flags.extend(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        Ok(flags)
    }

    /// The libraries that a rustc could not read, by its `diagnostics`, and that were not wanted.
    pub fn missed_by<'d>(&self, diagnostics: impl Iterator<Item = &'d Diagnostic>) -> Vec<Unit> {
        let errors = diagnostics.filter(|it| code_of(it).starts_with('E'));
        let notes: Vec<_> = errors.flat_map(|it| &it.children).collect();
        let missed = self.libraries.iter().filter(|library| {
            let mut names = library.filenames.iter().filter_map(|file| file.file_name());
            names.any(|name| notes.iter().any(|note| note.message.contains(name)))
        });
        let units = missed.map(|it| release_of(&it.package_id).unit(Part::Library));
        units.filter(|unit| !self.wanted.contains(unit)).collect()
    }

    /// What rustc has said during the build.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.messages.iter().map(|it| &it.message)
    }

    /// The folders of the build scripts that an earlier build compiled, and that now fail unwanted.
    pub fn failed_leftovers(&self) -> Vec<&Path> {
        let failed = self.script_programs.iter().filter(|program| {
            let release = release_of(&program.package_id);
            self.run.errors.contains(&format!("command for `{} v{}", release.name, release.version))
                && !self.wanted.contains(&release.unit(Part::BuildScript))
        });
        failed.filter_map(|it| it.filenames[0].as_std_path().parent()).collect()
    }

    /// Whether `UNUSED_LINT` says that the crate at `root` does not use its dependency `name`.
    pub fn is_unused(&self, root: &Path, name: &str) -> bool {
        self.messages.iter().any(|it| {
            code_of(&it.message) == UNUSED_LINT
                && it.message.message.split('`').nth(1) == Some(name)
                && it.target.src_path == root
        })
    }

    /// An error that says `message`, with what cargo and rustc gave as their reasons.
    pub fn failure(&self, message: String, inputs: &Inputs) -> Error {
        let locate = diagnostics::in_files(&self.run.root, inputs);
        let diagnostics: Vec<_> = self.diagnostics().cloned().collect();
        diagnostics::failure(message, &diagnostics, &locate).lines(&self.run.errors)
    }

    fn is_in_program(&self, path: &Path) -> bool {
        path.starts_with(&self.run.program_folder)
    }
}

/// Another output of the rustc that wrote `libname-HASH.rmeta`: `name-HASH.d` lists the files that
/// it read, and `name-HASH.ll` has its IR.
pub fn beside(artifact: &Artifact, extension: &str) -> PathBuf {
    let file = artifact.filenames[0].as_std_path();
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    file.with_file_name(name.strip_prefix("lib").unwrap_or(&name)).with_extension(extension)
}

fn is_real(library: &Artifact) -> bool {
    !stand_in::is_at(library.filenames[0].as_ref())
}

fn release_of(id: &PackageId) -> Release {
    Release::with_source(id).0
}
