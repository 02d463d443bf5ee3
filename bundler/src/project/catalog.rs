//! Finds the package behind a dependency, asking cargo for no more than that takes.
//!
//! A plain `cargo metadata` downloads crates that a build never needs, which fails offline.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, Metadata, Package, Source};
use cargo_platform::Cfg;

use super::graph::Build;
use super::{Project, cargo};
use crate::project::toolchain::Rustc;
use crate::support::memo::{Memo, Witness};

pub struct Catalog<'p> {
    project: &'p Project,
    build: &'p Build,
    by_manifest: BTreeMap<PathBuf, Rc<Package>>,
    /// For each package's manifest, the manifests that its dependencies may have.
    candidates: Option<BTreeMap<PathBuf, Vec<PathBuf>>>,
    host_cfgs: Option<Vec<Cfg>>,
}

impl<'p> Catalog<'p> {
    pub fn new(project: &'p Project, build: &'p Build) -> Self {
        let mut catalog = Self {
            project,
            build,
            by_manifest: BTreeMap::new(),
            candidates: None,
            host_cfgs: None,
        };
        catalog.learn(project.members().iter().cloned());
        catalog
    }

    /// Whether `dependency` is one on this machine.
    pub fn applies(&mut self, dependency: &Dependency) -> Result<bool> {
        let Some(platform) = &dependency.target else { return Ok(true) };
        let rustc = Rustc::local()?;
        if self.host_cfgs.is_none() {
            self.host_cfgs =
                Some(rustc.cfgs()?.lines().filter_map(|line| line.parse().ok()).collect());
        }
        Ok(platform.matches(rustc.host(), self.host_cfgs.as_deref().unwrap_or_default()))
    }

    pub fn find(&mut self, user: &Package, dependency: &Dependency) -> Result<Rc<Package>> {
        if let Some(folder) = &dependency.path {
            return self.at(folder.join("Cargo.toml").as_std_path());
        }
        if self.candidates.is_none() {
            self.candidates = Some(self.resolve()?);
        }
        let candidates =
            self.candidates.as_ref().and_then(|all| all.get(user.manifest_path.as_std_path()));
        let named: Vec<_> = (candidates.into_iter().flatten())
            .filter_map(|manifest| self.by_manifest.get(manifest))
            .filter(|package| package.name == dependency.name)
            .collect();
        let best = named.into_iter().max_by_key(|it| {
            (dependency.req.matches(&it.version), it.source == dependency.source, &it.version)
        });
        best.cloned().with_context(|| {
            format!("cargo does not list `{}`, which `{}` depends on", dependency.name, user.name)
        })
    }

    fn at(&mut self, manifest: &Path) -> Result<Rc<Package>> {
        if !self.by_manifest.contains_key(manifest) {
            // A crate below a workspace that it is no member of can be read only as a dependency.
            match workspace_of(manifest, &self.build.cache_dir) {
                Ok(packages) => self.learn(packages),
                Err(_) => self.candidates = Some(self.resolve()?),
            }
        }
        let found = self.by_manifest.get(manifest).cloned();
        found.with_context(|| format!("cargo finds no package at {}", manifest.display()))
    }

    fn learn(&mut self, packages: impl IntoIterator<Item = Package>) {
        let entries = packages.into_iter().map(|it| (it.manifest_path.clone().into(), Rc::new(it)));
        self.by_manifest.extend(entries);
    }

    fn resolve(&mut self) -> Result<BTreeMap<PathBuf, Vec<PathBuf>>> {
        let mut flags = vec!["--filter-platform", Rustc::local()?.host()];
        flags.extend(
            self.build
                .selection
                .iter()
                .map(String::as_str)
                .filter(|it| it.starts_with("--features")),
        );
        flags.extend(self.project.root().join("Cargo.lock").exists().then_some("--offline"));
        let name = format!("{:?}", (&self.build.manifest, &flags));
        let members = format!("{:?}", self.project.members());
        let memo = Memo::new(
            &self.build.cache_dir,
            "resolutions",
            &name,
            &[&members, Rustc::local()?.identity()],
        );
        let (candidates, packages): (_, Vec<Package>) =
            if let Some(known) = memo.as_ref().and_then(Memo::recall) {
                known
            } else {
                let started = SystemTime::now();
                let Ok(metadata) = cargo::metadata(&self.build.manifest, &flags) else {
                    return self.resolve_by_building();
                };
                let mut witness = witness_of(&metadata, started);
                witness.vouch_for(&self.project.root().join("Cargo.lock"), started);
                let found = (edges_of(&metadata), metadata.packages);
                memo.inspect(|memo| memo.keep(&witness, &found));
                found
            };
        self.learn(packages);
        Ok(candidates)
    }

    /// Something is not downloaded. A build fetches just what it needs, and says where that is.
    fn resolve_by_building(&mut self) -> Result<BTreeMap<PathBuf, Vec<PathBuf>>> {
        let built = cargo::check(self.build)?;
        anyhow::ensure!(
            !built.libraries.is_empty(),
            "cargo cannot get the dependencies\n{}",
            built.errors
        );
        for library in &built.libraries {
            let manifest = library.manifest_path.as_std_path();
            let source =
                library.package_id.repr.split('#').next().filter(|it| !it.starts_with("path+"));
            if !self.by_manifest.contains_key(manifest) {
                let mut packages = cargo::metadata(manifest, &["--no-deps"])?.packages;
                for package in &mut packages {
                    package.source = source.map(|repr| Source { repr: repr.to_owned() });
                }
                self.learn(packages);
            }
        }
        let all: Vec<PathBuf> =
            built.libraries.iter().map(|it| it.manifest_path.clone().into()).collect();
        Ok(self.by_manifest.keys().map(|manifest| (manifest.clone(), all.clone())).collect())
    }
}

/// The packages of the workspace that `manifest` is in, remembered until their manifests change.
fn workspace_of(manifest: &Path, cache_dir: &Path) -> Result<Vec<Package>> {
    let name = manifest.to_string_lossy();
    let memo = Memo::new(cache_dir, "workspaces", &name, &[Rustc::local()?.identity()]);
    if let Some(known) = memo.as_ref().and_then(Memo::recall) {
        return Ok(known);
    }
    let started = SystemTime::now();
    let metadata = cargo::metadata(manifest, &["--no-deps"])?;
    memo.inspect(|memo| memo.keep(&witness_of(&metadata, started), &metadata.packages));
    Ok(metadata.packages)
}

/// The files that cargo read, at some time after `started`, to come to `metadata`.
fn witness_of(metadata: &Metadata, started: SystemTime) -> Witness {
    /// What cargo finds for itself, of all that a bundle depends on.
    const DISCOVERED: [&str; 3] = ["build.rs", "src/lib.rs", "README.md"];
    let mut witness = Witness::default();
    witness.vouch_for(metadata.workspace_root.join("Cargo.toml").as_std_path(), started);
    for package in &metadata.packages {
        let manifest = package.manifest_path.as_std_path();
        // A published package never changes, but it can be cleared away.
        if package.source.is_some() {
            witness.saw_probe(manifest, true);
            continue;
        }
        for above in manifest.ancestors().skip(1) {
            witness.vouch_for(&above.join("Cargo.toml"), started);
            witness.vouch_for(&above.join(".cargo/config.toml"), started);
        }
        for file in DISCOVERED.map(|name| manifest.with_file_name(name)) {
            witness.saw_probe(&file, file.exists());
        }
    }
    witness
}

fn edges_of(metadata: &Metadata) -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let manifests: BTreeMap<_, _> =
        metadata.packages.iter().map(|it| (&it.id, &it.manifest_path)).collect();
    let manifest = |id| PathBuf::from(manifests[id]);
    let nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
    nodes
        .map(|node| (manifest(&node.id), node.dependencies.iter().map(manifest).collect()))
        .collect()
}
