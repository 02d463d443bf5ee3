//! What only a build can tell about a crate: its build script's output, and its compiled metadata.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use cargo_metadata::Package;

use super::artifacts::{Artifacts, beside};
use super::cargo::Mode;
use super::graph::{Crate, CrateId, Graph, SOLUTION};
use super::lockfile::Lockfile;
use super::settings::Profile;
use super::toolchain::Rustc;
use super::unit::{Part, Release, Unit};
use super::{configuration, diagnostics, environment};
use crate::support::cache::Cache;
use crate::support::error::{Error, Kind, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::canonical;
use crate::support::text;

/// What cargo gives rustc for one crate, besides its features.
#[derive(Clone, Debug, Default, serde::Deserialize, serde::Serialize)]
pub struct CrateSettings {
    /// As a build script prints them: `name` or `name="value"`.
    pub cfgs: Vec<String>,
    /// Those that the judge's flags set, in the same form.
    pub judge_cfgs: Vec<String>,
    pub variables: BTreeMap<String, String>,
    /// The lints that would be errors, if its manifest did not say otherwise.
    pub allowed_lints: Vec<String>,
}

/// `cargo check` on those crates of one graph that are used. It runs only when the cache lacks an
/// answer. Each answer records just the files that it depends on, so that an edit to the solution
/// does not make cargo run for the sake of a library.
pub struct CargoCheck<'g> {
    pub graph: &'g Graph,
    pub cache: &'g Cache,
    pub(super) mode: Mode,
    /// What the last run of cargo left.
    artifacts: Mutex<Option<Arc<Artifacts>>>,
}

impl<'g> CargoCheck<'g> {
    pub fn new(graph: &'g Graph, cache: &'g Cache, judge: Option<&Profile>) -> Self {
        Self::in_mode(graph, cache, Mode::proof(judge))
    }

    pub(super) fn in_mode(graph: &'g Graph, cache: &'g Cache, mode: Mode) -> Self {
        Self { graph, cache, mode, artifacts: Mutex::default() }
    }

    /// The LLVM IR of each library that the solution uses, and then of the solution.
    pub fn ir(&self, inputs: &Inputs) -> Result<Vec<String>> {
        // What went wrong may be gone by the next run, so a bundle without its proof is not kept.
        self.read_ir(inputs).inspect_err(|_| inputs.note_unknown())
    }

    fn read_ir(&self, inputs: &Inputs) -> Result<Vec<String>> {
        let solution = self.graph.crates[SOLUTION].package.iter();
        let wanted = solution.map(|it| Release::of(it).unit(Part::Binary)).collect();
        let artifacts = self.artifacts(wanted, inputs)?;
        let binary = artifacts.solution(inputs)?;
        self.note_dep_info(&beside(binary, "d"), artifacts.started, inputs);
        let used = self.used_libraries(&artifacts);
        used.iter().try_for_each(|krate| self.note_sources(krate, &artifacts, inputs))?;
        let mut releases: BTreeSet<_> =
            used.iter().filter_map(|it| it.package.as_deref()).map(Release::of).collect();
        // The graph ends at the judge's crates, and does not have their dependencies.
        if used.iter().any(|it| it.is_published()) {
            releases.extend(Lockfile::read(&self.graph.build.root, inputs).needed_by(&releases));
        }
        let checked = artifacts.in_program(&releases).chain([binary]);
        checked.map(|it| text::read(&Inputs::default(), &beside(it, "ll"))).collect()
    }

    /// The libraries that rustc opened for the solution, and for those in turn. The target folder
    /// can hold more, from the builds of other solutions.
    fn used_libraries(&self, artifacts: &Artifacts) -> Vec<&'g Crate> {
        let (mut pending, mut used) = (vec![SOLUTION], BTreeSet::new());
        while let Some(user) = pending.pop().map(|id| &self.graph.crates[id]) {
            let opened =
                user.dependencies.iter().filter(|it| !artifacts.is_unused(&user.root, &it.0));
            pending.extend(opened.map(|it| it.1).filter(|&id| used.insert(id)));
        }
        used.into_iter().map(|id| &self.graph.crates[id]).collect()
    }

    pub fn settings(&self, id: CrateId, inputs: &Inputs) -> Result<CrateSettings> {
        let krate = &self.graph.crates[id];
        let Some(package) = krate.package.as_deref() else { return Ok(CrateSettings::default()) };
        let mut settings = CrateSettings::default();
        if krate.has_build_script() {
            let (manifest, rustc) = (&package.manifest_path, Rustc::local()?);
            let key = ("build script", manifest, &krate.features, &self.mode, rustc);
            settings = self.cache.get_or_make(&key, inputs, |inputs| {
                let wanted = vec![Release::of(package).unit(Part::BuildScript)];
                script_output(package, &*self.artifacts(wanted, inputs)?, inputs)
            })?;
        }
        let from_script = std::mem::take(&mut settings.variables);
        settings.variables = environment::variables(self.graph, id, package, self.cache, inputs)?;
        settings.variables.extend(from_script);
        let allowed_lints = environment::allowed_lints(package, inputs);
        Ok(CrateSettings { allowed_lints, judge_cfgs: self.mode.cfgs(), ..settings })
    }

    /// A part of a cache key, which differs whenever the crate `id` is built in another way. Its
    /// dependencies count too: a type that gains a destructor changes the code that uses it.
    pub fn key(&self, id: CrateId) -> Result<impl serde::Serialize> {
        let krate = &self.graph.crates[id];
        let crates = [krate].into_iter().chain(self.graph.needed_by(&krate.dependencies));
        let crates = crates.map(|it| (&it.name, &it.root, it.edition, it.role, &it.features));
        Ok((crates.collect::<Vec<_>>(), &self.mode, Rustc::local()?))
    }

    /// Has rustc check the crate `id` alone, as cargo would but with `flags` and `variables`. Gives
    /// what rustc wrote to standard error, and the files that it read.
    pub fn check_alone(
        &self,
        id: CrateId,
        flags: impl Iterator<Item = String>,
        variables: &[(&str, &Path)],
        inputs: &Inputs,
    ) -> Result<(String, Vec<PathBuf>)> {
        let (krate, folder) = (&self.graph.crates[id], self.cache.temp_folder()?);
        let mut command = self.rustc_for(id, inputs)?;
        command.arg(&krate.root).current_dir(&folder).args(flags).envs(variables.iter().copied());
        command.args(["-O", "--emit=metadata,dep-info=files.d", "--cap-lints=allow"]);

        let started = SystemTime::now();
        let output = self.run_rustc(&command, &krate.dependencies, inputs)?;
        let files = self.note_dep_info(&folder.path().join("files.d"), started, inputs);
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        if output.status.success() {
            return Ok((stderr, files));
        }
        let message = format!("`{}` does not compile", krate.name);
        Err(diagnostics::explain(message, &stderr, &diagnostics::in_files(Path::new(""), inputs)))
    }

    /// rustc, with what cargo would tell it of the crate `id` but for its source and its libraries.
    pub(super) fn rustc_for(&self, id: CrateId, inputs: &Inputs) -> Result<Command> {
        let (krate, settings) = (&self.graph.crates[id], self.settings(id, inputs)?);
        let mut command = Rustc::local()?.command();
        command.args(["--crate-name", &krate.name, "--error-format=json"]);
        command.arg(if id == SOLUTION { "--crate-type=bin" } else { "--crate-type=lib" });
        command.arg(format!("--edition={}", krate.edition)).envs(&settings.variables);
        let features = krate.features.iter().map(|feature| format!("feature={feature:?}"));
        let cfgs = features.chain(settings.cfgs).chain(settings.judge_cfgs);
        command.args(cfgs.map(|cfg| format!("--cfg={cfg}")));
        command.args(settings.allowed_lints.iter().map(|lint| format!("--allow={lint}")));
        Ok(command)
    }

    /// Runs the rustc of `command`, which must report in JSON, and lets it find each of
    /// `dependencies` under the name beside it. Only those that it asks for are built.
    pub fn run_rustc(
        &self,
        command: &Command,
        dependencies: &[(String, CrateId)],
        inputs: &Inputs,
    ) -> Result<Output> {
        let run = |flags| copy_of(command).args::<Vec<String>, _>(flags).output();
        if dependencies.is_empty() {
            return run(Vec::new()).or_fail("cannot run rustc");
        }
        let packages = dependencies.iter().map(|(name, id)| {
            (name.as_str(), self.graph.crates[*id].package.as_deref().expect("cargo listed it"))
        });
        let mut missed = Vec::new();
        loop {
            let artifacts = self.artifacts(missed, inputs)?;
            for krate in self.graph.needed_by(dependencies) {
                self.note_sources(krate, &artifacts, inputs)?;
            }
            let flags = artifacts.extern_flags(packages.clone(), inputs)?;
            let output = run(flags).or_fail("cannot run rustc")?;
            let diagnostics = diagnostics::parse(&String::from_utf8_lossy(&output.stderr));
            missed = artifacts.missed_by(diagnostics.iter());
            if missed.is_empty() {
                return Ok(output);
            }
        }
    }

    /// A build that has `wanted`, and all that was wanted before.
    pub(super) fn artifacts(&self, wanted: Vec<Unit>, inputs: &Inputs) -> Result<Arc<Artifacts>> {
        let mut last = self.artifacts.lock().unwrap_or_else(PoisonError::into_inner);
        let before = last.as_ref().map_or_else(|| self.linked_scripts(), |it| it.wanted.clone());
        let artifacts = match &*last {
            Some(known) if wanted.iter().all(|it| before.contains(it)) => known,
            _ => {
                let wanted = before.into_iter().chain(wanted).collect();
                last.insert(Arc::new(self.graph.build.run(&self.mode, wanted)?))
            }
        };
        configuration::note(&self.graph.build.manifest, artifacts.started, inputs);
        Ok(Arc::clone(artifacts))
    }

    /// The build scripts that can pass variables to the user's own, by way of `links`. No error of
    /// rustc's would show that one of them is missed.
    fn linked_scripts(&self) -> BTreeSet<Unit> {
        let crates = &self.graph.crates;
        let users = crates.iter().filter(|it| it.has_build_script() && !it.is_published());
        let packages =
            users.flat_map(|it| &it.dependencies).filter_map(|it| crates[it.1].package.as_ref());
        let linked = packages.filter(|it| it.links.is_some());
        linked.map(|it| Release::of(it).unit(Part::BuildScript)).collect()
    }

    /// Records what cargo read to compile the library `krate`, unless that is a stand-in.
    pub(super) fn note_sources(
        &self,
        krate: &Crate,
        artifacts: &Artifacts,
        inputs: &Inputs,
    ) -> Result<()> {
        let Some(package) = krate.package.as_deref() else { return Ok(()) };
        let library = artifacts.library(package, inputs);
        if library.is_ok() && !artifacts.has_compiled(package) {
            return Ok(());
        }
        if krate.has_build_script() && library.is_ok() {
            script_output(package, artifacts, inputs)?;
        }
        if krate.is_published() {
            return Ok(());
        }
        let listing = library.ok().map(|library| beside(library, "d"));
        if listing.is_none_or(|it| self.note_dep_info(&it, artifacts.started, inputs).is_empty()) {
            inputs.note_file(&krate.root, artifacts.started);
            inputs.note_unknown();
        }
        Ok(())
    }

    /// Records the files and variables in the list that a rustc, started at `since`, wrote with
    /// `--emit=dep-info`. Gives the files.
    pub(super) fn note_dep_info(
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
}

/// What the build script of `package` gave in the build of `artifacts`.
fn script_output(
    package: &Package,
    artifacts: &Artifacts,
    inputs: &Inputs,
) -> Result<CrateSettings> {
    let source = package.targets.iter().filter(|it| it.is_custom_build());
    source.for_each(|it| inputs.note_file(it.src_path.as_std_path(), artifacts.started));
    let Some(script) = artifacts.script(package) else {
        let error =
            artifacts.failure(format!("the build script of `{}` failed", package.name), inputs);
        return Err(Error { kind: Kind::Input, ..error });
    };
    // Cargo keeps what the script printed, which says when it must run again. No message has
    // that file's path, so if it is in neither layout's place, the result is not kept.
    let printed = ["output", "run/stdout"].iter().find_map(|name| {
        text::read(&Inputs::default(), script.out_dir.with_file_name(name).as_ref()).ok()
    });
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
    if package.source.is_none() || printed.is_none() {
        inputs.note_unknown();
    }
    inputs.entry(script.out_dir.as_std_path());
    let out_dir = ("OUT_DIR".to_owned(), script.out_dir.to_string());
    let variables = script.env.iter().cloned().chain([out_dir]).collect();
    Ok(CrateSettings { cfgs: script.cfgs.clone(), variables, ..CrateSettings::default() })
}

/// A command that does the same as `command`, and can be given more arguments.
fn copy_of(command: &Command) -> Command {
    let mut copy = Command::new(command.get_program());
    copy.args(command.get_args()).stdin(std::process::Stdio::null());
    copy.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    if let Some(folder) = command.get_current_dir() {
        copy.current_dir(folder);
    }
    copy
}
