//! The debug build: the solution as it is, compiled incrementally and with every check on.
//!
//! Cargo builds the libraries, in the user's `dev` profile, and only when one of them has changed.
//! After an edit to the solution just rustc runs, so the workspace's size costs nothing.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::SystemTime;

use super::cargo::Mode;
use super::check::CargoCheck;
use super::diagnostics::{self, code_of};
use super::graph::{Graph, SOLUTION};
use super::settings::Profile;
use super::toolchain::Rustc;
use super::unit::{Part, Release};
use crate::support::cache::Cache;
use crate::support::digest::Digest;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::text;

/// The errors with which rustc meets a stand-in for a library.
const MISSES_LIBRARY: [&str; 2] = ["E0463", "E0786"];

pub struct DebugBuild<'g> {
    cargo: CargoCheck<'g>,
}

impl<'g> DebugBuild<'g> {
    /// It has the `cfg`s of `judge`, so that it is the same code as the judge compiles.
    pub fn new(graph: &'g Graph, cache: &'g Cache, judge: Option<&Profile>) -> Self {
        Self { cargo: CargoCheck::in_mode(graph, cache, Mode::debug(judge)) }
    }

    /// The same quick way of building, but optimised and without the checks, for a run that must be as fast as the bundle.
    pub fn optimised(graph: &'g Graph, cache: &'g Cache, judge: Option<&Profile>) -> Self {
        Self { cargo: CargoCheck::in_mode(graph, cache, Mode::optimised(judge)) }
    }

    /// The name by which rustc, and so a panic, knows the solution's source.
    pub fn source_name(&self) -> &Path {
        let Graph { crates, build, .. } = self.cargo.graph;
        let source = &crates[SOLUTION].root;
        source.strip_prefix(&build.root).unwrap_or(source)
    }

    /// Compiles the solution with `flags`, unless nothing has changed, and has `run` run rustc.
    /// Gives the program and its warnings.
    pub fn program(
        &self,
        flags: &[String],
        run: impl Fn(&mut Command) -> Result<Output>,
        inputs: &Inputs,
    ) -> Result<(PathBuf, Vec<Error>)> {
        let Graph { crates, build, .. } = self.cargo.graph;
        let key = ("debug program", self.cargo.key(SOLUTION)?, &build.manifest, flags);
        let key = (key, &self.cargo.mode);
        // The path is in the debug information, so rustc could reuse no code if it changed.
        let folder = format!("{:.16}", Digest::of(&key).to_string());
        let name = format!("{}{}", crates[SOLUTION].name, std::env::consts::EXE_SUFFIX);
        let program = build.work_folder.join("programs").join(folder).join(name);
        let stderr = self.cargo.cache.get_or_make(&key, inputs, |inputs| {
            std::fs::create_dir_all(program.with_file_name(""))
                .or_fail("cannot write to the cache")?;
            let stderr = self.compile(&program, flags, &run, inputs)?;
            inputs.read(&program).or_fail("rustc has made no program").map(|_| stderr)
        })?;
        Ok((program, diagnostics::warnings(&stderr, &diagnostics::in_files(&build.root, inputs))))
    }

    /// Gives what rustc has said.
    fn compile(
        &self,
        program: &Path,
        flags: &[String],
        run: impl Fn(&mut Command) -> Result<Output>,
        inputs: &Inputs,
    ) -> Result<String> {
        let (graph, listing) = (self.cargo.graph, program.with_extension("d"));
        let solution = &graph.crates[SOLUTION];
        loop {
            let mut rustc = self.cargo.rustc_for(SOLUTION, inputs)?;
            rustc.arg(self.source_name()).current_dir(&graph.build.root);
            let source = text::read(inputs, &solution.root).unwrap_or_default();
            let libraries = self.library_flags(inputs)?;
            rustc.args(libraries.iter().filter(|flag| !is_pasted(flag, &source)));
            rustc.args(self.cargo.mode.flags()).args(flags);
            rustc.arg(format!("-Cincremental={}", program.with_extension("incremental").display()));
            rustc.arg("--emit=link,dep-info");

            let started = SystemTime::now();
            let output = run(rustc.arg("-o").arg(program))?;
            self.cargo.note_dep_info(&listing, started, inputs);
            let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
            if output.status.success() {
                return Ok(stderr);
            }
            if !self.build_missed_libraries(&stderr, inputs)? {
                // rustc lists no files if it stops early, as it does for a module that is missing.
                inputs.note_file(&solution.root, started);
                _ = inputs.list(&solution.root.with_file_name(""));
                let message = format!("`{}` does not compile", solution.name);
                let locate = diagnostics::in_files(&graph.build.root, inputs);
                return Err(diagnostics::explain(message, &stderr, &locate));
            }
        }
    }

    /// The flags that give rustc the libraries, and the optimisation level of the user's profile.
    /// The user's own libraries are all built, and published ones only once rustc has missed them.
    fn library_flags(&self, inputs: &Inputs) -> Result<Vec<String>> {
        let (graph, cargo) = (self.cargo.graph, &self.cargo);
        let dependencies = &graph.crates[SOLUTION].dependencies;
        let crates = graph.needed_by(dependencies);
        let all: Vec<_> = crates.iter().map(|it| (&it.root, &it.features)).collect();
        let manifest = &graph.build.manifest;
        let key = ("debug libraries", manifest, dependencies, all, &cargo.mode, Rustc::local()?);
        cargo.cache.get_or_make(&key, inputs, |inputs| {
            let packages = || crates.iter().filter_map(|it| it.package.as_deref());
            let own = packages().filter(|package| package.source.is_none());
            let wanted = own.map(|package| Release::of(package).unit(Part::Library)).collect();
            let artifacts = cargo.artifacts(wanted, inputs)?;
            inputs.note_file(&graph.build.root.join("Cargo.toml"), artifacts.started);
            _ = inputs.read(&graph.build.root.join("Cargo.lock"));
            crates.iter().try_for_each(|krate| cargo.note_sources(krate, &artifacts, inputs))?;
            for package in packages() {
                // Another run can build these anew under the same names.
                let can_change = package.source.is_none() || !artifacts.has_compiled(package);
                let files = &artifacts.library(package, inputs)?.filenames;
                for file in files {
                    inputs.entry(file.as_ref());
                }
                files.last().filter(|_| can_change).map(|file| inputs.read(file.as_ref()));
            }
            let named = dependencies.iter().filter_map(|(name, id)| {
                Some((name.as_str(), graph.crates[*id].package.as_deref()?))
            });
            let mut flags = artifacts.extern_flags(named, inputs)?;
            flags.push(format!("-Copt-level={}", artifacts.solution(inputs)?.profile.opt_level));
            Ok(flags)
        })
    }

    /// Has cargo build the libraries for which rustc found stand-ins. Says whether there were any.
    fn build_missed_libraries(&self, stderr: &str, inputs: &Inputs) -> Result<bool> {
        let diagnostics = diagnostics::parse(stderr);
        if !diagnostics.iter().any(|it| MISSES_LIBRARY.contains(&code_of(it))) {
            return Ok(false);
        }
        let missed = self.cargo.artifacts(Vec::new(), inputs)?.missed_by(diagnostics.iter());
        Ok(!missed.is_empty() && self.cargo.artifacts(missed, inputs).map(|_| true)?)
    }
}

/// Whether `flag` gives rustc a crate that `source` has in a snippet's block, under the same name.
/// The block is what a judge would compile, and with both rustc finds the name ambiguous.
fn is_pasted(flag: &str, source: &str) -> bool {
    let name = flag.strip_prefix("--extern=").and_then(|rest| rest.split('=').next());
    let block = source.split_once("cpkit:begin").map(|(_, block)| block);
    name.zip(block).is_some_and(|(name, block)| {
        block
            .split(&format!("pub mod {name}"))
            .skip(1)
            .any(|rest| rest.trim_start().starts_with('{'))
    })
}
