//! What only a build can tell about a crate: its build script's output, and its compiled metadata.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use cargo_metadata::Package;

use super::cargo::{self, Artifacts};
use super::environment;
use super::graph::{Crate, CrateId, Graph, SOLUTION};
use super::toolchain::Rustc;
use crate::support::cache::Cache;
use crate::support::error::{Error, Kind, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::canonical;
use crate::support::text;

/// What cargo gives rustc for one crate, besides its features.
#[derive(Clone, Debug, Default, serde::Deserialize, serde::Serialize)]
pub struct CrateSettings {
    /// As a build script prints them: `name` or `name="value"`.
    pub cfgs: Vec<String>,
    pub variables: BTreeMap<String, String>,
    /// The lints that would be errors, if its manifest did not say otherwise.
    pub allowed_lints: Vec<String>,
}

/// `cargo check` on the crates of one graph. It runs at most once, and only when the cache lacks
/// an answer. Each answer records just the files that it depends on, so that an edit to the
/// solution does not make cargo run for the sake of a library.
pub struct CargoCheck<'g> {
    pub graph: &'g Graph,
    pub cache: &'g Cache,
    artifacts: OnceLock<Artifacts>,
    /// The flags that make rustc write LLVM IR as well, if that is wanted.
    ir_flags: Option<Vec<String>>,
}

impl<'g> CargoCheck<'g> {
    pub fn new(graph: &'g Graph, cache: &'g Cache) -> Self {
        Self { graph, cache, artifacts: OnceLock::new(), ir_flags: None }
    }

    pub fn with_ir(graph: &'g Graph, cache: &'g Cache, flags: Vec<String>) -> Self {
        Self { ir_flags: Some(flags), ..Self::new(graph, cache) }
    }

    /// The LLVM IR of each library, and then of the solution.
    pub fn ir(&self, inputs: &Inputs) -> Result<Vec<String>> {
        let (artifacts, solution) = (self.artifacts(inputs)?, &self.graph.crates[SOLUTION]);
        for krate in self.graph.needed_by(&solution.dependencies) {
            self.note_sources(krate, inputs)?;
        }
        let Some(binary) = artifacts.binaries.first() else {
            return Err(artifacts.failure("cargo cannot build the solution".into(), inputs));
        };
        self.note_dep_info(&beside(binary.filenames[0].as_ref(), "d"), artifacts.started, inputs);
        // What runs during the build is compiled in full, and has other files too.
        let checked =
            artifacts.libraries.iter().chain([binary]).filter_map(|it| match &it.filenames[..] {
                [only] if only.extension() == Some("rmeta") => Some(beside(only.as_ref(), "ll")),
                _ => None,
            });
        checked.map(|file| text::read(&Inputs::default(), &file)).collect()
    }

    pub fn settings(&self, id: CrateId, inputs: &Inputs) -> Result<CrateSettings> {
        let krate = &self.graph.crates[id];
        let Some(package) = krate.package.as_deref() else { return Ok(CrateSettings::default()) };
        let mut settings = CrateSettings::default();
        if krate.has_build_script() {
            let key = ("build script", &package.manifest_path, &krate.features, Rustc::local()?);
            settings =
                self.cache.get_or_make(&key, inputs, |it| self.script_output(package, it))?;
        }
        let from_script = std::mem::take(&mut settings.variables);
        settings.variables = environment::variables(self.graph, id, package, inputs);
        settings.variables.extend(from_script);
        Ok(CrateSettings { allowed_lints: environment::allowed_lints(package, inputs), ..settings })
    }

    /// The flags that let rustc find each of `dependencies` under the name beside it.
    pub fn extern_flags(
        &self,
        dependencies: &[(String, CrateId)],
        inputs: &Inputs,
    ) -> Result<Vec<String>> {
        for krate in self.graph.needed_by(dependencies) {
            self.note_sources(krate, inputs)?;
        }
        let mut flags = Vec::new();
        for (name, id) in dependencies {
            let package = self.graph.crates[*id].package.as_deref().expect("cargo listed it");
            flags.extend(cargo::extern_flags(
                name,
                &self.artifacts(inputs)?.library(package, inputs)?,
            ));
        }
        Ok(flags)
    }

    pub(super) fn artifacts(&self, inputs: &Inputs) -> Result<&Artifacts> {
        let artifacts = match self.artifacts.get() {
            Some(known) => known,
            None => {
                let build = &self.graph.build;
                let new = self
                    .ir_flags
                    .as_ref()
                    .map_or_else(|| build.check(), |it| build.check_with(it))?;
                self.artifacts.get_or_init(|| new)
            }
        };
        cargo::note_configuration(&self.graph.build.manifest, artifacts.started, inputs);
        Ok(artifacts)
    }

    /// Records what cargo read to compile the library `krate`.
    pub(super) fn note_sources(&self, krate: &Crate, inputs: &Inputs) -> Result<()> {
        let artifacts = self.artifacts(inputs)?;
        let Some(package) = krate.package.as_deref() else { return Ok(()) };
        if krate.has_build_script() {
            self.script_output(package, inputs)?;
        }
        if krate.is_published() {
            return Ok(());
        }
        let listing = artifacts.library(package, inputs).ok().map(|library| beside(&library, "d"));
        if listing.is_none_or(|it| self.note_dep_info(&it, artifacts.started, inputs).is_empty()) {
            inputs.note_file(&krate.root, artifacts.started);
            inputs.note_unknown();
        }
        Ok(())
    }

    /// Records the files and variables in the list that a rustc, started at `since`, wrote with
    /// `--emit=dep-info`. Gives the files.
    pub fn note_dep_info(
        &self,
        listing: &Path,
        since: SystemTime,
        inputs: &Inputs,
    ) -> Vec<PathBuf> {
        let (build, mut files) = (&self.graph.build, Vec::new());
        for line in text::read(&Inputs::default(), listing).unwrap_or_default().lines() {
            if let Some(pair) = line.strip_prefix("# env-dep:") {
                inputs.variable(pair.split_once('=').map_or(pair, |(name, _)| name));
            } else if let Some(file) = line.strip_suffix(':').filter(|_| !line.starts_with('#')) {
                files.push(build.root.join(file.replace("\\ ", " ")));
            }
        }
        // What a build script wrote follows from what it read, which is recorded with its output.
        for file in files.iter().filter(|file| !file.starts_with(&build.work_folder)) {
            inputs.note_file(file, since);
        }
        files.iter().map(|file| canonical(file)).collect()
    }

    fn script_output(&self, package: &Package, inputs: &Inputs) -> Result<CrateSettings> {
        let artifacts = self.artifacts(inputs)?;
        let source = package.targets.iter().filter(|it| it.is_custom_build());
        source.for_each(|it| inputs.note_file(it.src_path.as_std_path(), artifacts.started));
        let library =
            artifacts.libraries.iter().find(|it| it.manifest_path == package.manifest_path);
        let id = library.map_or(&package.id, |library| &library.package_id);
        let Some(script) = artifacts.scripts.iter().rfind(|script| script.package_id == *id) else {
            let error =
                artifacts.failure(format!("the build script of `{}` failed", package.name), inputs);
            return Err(Error { kind: Kind::Input, ..error });
        };
        // Cargo keeps what the script printed, which says when it must run again.
        let printed =
            text::read(&Inputs::default(), script.out_dir.with_file_name("output").as_ref());
        for line in printed.iter().flat_map(|text| text.lines()) {
            match line.trim_start_matches("cargo:").trim_start_matches(':').split_once('=') {
                Some(("rerun-if-env-changed", name)) => drop(inputs.variable(name)),
                Some(("rerun-if-changed", path)) => {
                    let path = package.manifest_path.with_file_name(path).into_std_path_buf();
                    inputs.note_file(&path, artifacts.started);
                    inputs.list(&path).iter().for_each(|_| inputs.note_unknown());
                }
                _ => {}
            }
        }
        // The user's own script can also depend on any file of its package, or on a library.
        if package.source.is_none() || printed.is_err() {
            inputs.note_unknown();
        }
        inputs.entry(script.out_dir.as_std_path());
        let out_dir = ("OUT_DIR".to_owned(), script.out_dir.to_string());
        let variables = script.env.iter().cloned().chain([out_dir]).collect();
        Ok(CrateSettings { cfgs: script.cfgs.clone(), variables, allowed_lints: Vec::new() })
    }
}

/// Another output of the rustc that wrote `libname-HASH.rmeta`: `name-HASH.d` lists the files that
/// it read, and `name-HASH.ll` has its IR.
pub(super) fn beside(library: &Path, extension: &str) -> PathBuf {
    let name = library.file_name().unwrap_or_default().to_string_lossy();
    library.with_file_name(name.strip_prefix("lib").unwrap_or(&name)).with_extension(extension)
}
