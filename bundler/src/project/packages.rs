//! Finds the package behind a dependency, asking cargo for no more than that takes.
//!
//! A plain `cargo metadata` downloads crates that a build never needs, which fails offline.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cargo_metadata::{Dependency, Metadata, Package, Source};
use cargo_platform::Cfg;

use super::cargo::{self, Build, Mode};
use super::toolchain::Rustc;
use super::unit::Release;
use super::workspace::Project;
use crate::support::error::{Error, Result};

/// For each package's manifest, the manifests that its dependencies may have.
type Candidates = BTreeMap<PathBuf, Vec<PathBuf>>;

pub struct PackageFinder<'p> {
    project: &'p Project,
    build: &'p Build,
    by_manifest: BTreeMap<PathBuf, Arc<Package>>,
    candidates: Option<Candidates>,
    host_cfgs: Option<Vec<Cfg>>,
}

impl<'p> PackageFinder<'p> {
    pub fn new(project: &'p Project, build: &'p Build) -> Self {
        let (by_manifest, candidates, host_cfgs) = Default::default();
        let mut finder = Self { project, build, by_manifest, candidates, host_cfgs };
        finder.learn(project.members().iter().cloned());
        finder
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

    pub fn find(&mut self, user: &Package, dependency: &Dependency) -> Result<Arc<Package>> {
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
        let (name, user) = (&dependency.name, &user.name);
        best.cloned().ok_or_else(|| {
            Error::input(format!("cargo does not list `{name}`, which `{user}` depends on"))
        })
    }

    fn at(&mut self, manifest: &Path) -> Result<Arc<Package>> {
        if !self.by_manifest.contains_key(manifest) {
            let key = ("workspace", manifest, Rustc::local()?);
            let members = self.project.cache.get_or_make(&key, &self.project.inputs, |inputs| {
                Ok(cargo::metadata(manifest, &["--no-deps"], inputs)?.packages)
            });
            // A crate below a workspace that it is no member of can be read only as a dependency.
            match members {
                Ok(packages) => self.learn(packages),
                Err(_) => self.candidates = Some(self.resolve()?),
            }
        }
        let found = self.by_manifest.get(manifest).cloned();
        found.ok_or_else(|| {
            Error::input(format!("cargo finds no package at {}", manifest.display()))
        })
    }

    fn learn(&mut self, packages: impl IntoIterator<Item = Package>) {
        let entries =
            packages.into_iter().map(|it| (it.manifest_path.clone().into(), Arc::new(it)));
        self.by_manifest.extend(entries);
    }

    fn resolve(&mut self) -> Result<Candidates> {
        let (Self { project, build, .. }, rustc) = (&*self, Rustc::local()?);
        let features =
            build.selection.iter().map(String::as_str).filter(|it| it.starts_with("--features"));
        let flags: Vec<_> = features.chain(["--filter-platform", rustc.host()]).collect();
        let key = ("resolution", &build.manifest, &flags, project.members(), rustc);
        let resolved = project.cache.get_or_make(&key, &project.inputs, |inputs| {
            let offline = project.root().join("Cargo.lock").is_file().then_some("--offline");
            let metadata =
                cargo::metadata(&build.manifest, &[&flags, offline.as_slice()].concat(), inputs)?;
            Ok((candidates_in(&metadata), metadata.packages))
        });
        let Ok((candidates, packages)) = resolved else { return self.resolve_by_building() };
        self.learn(packages);
        Ok(candidates)
    }

    /// Something is not downloaded. A build fetches just what it needs, and says where that is,
    /// even if it compiles nothing.
    fn resolve_by_building(&mut self) -> Result<Candidates> {
        let (built, inputs) =
            (self.build.run(&Mode::check(), BTreeSet::new())?, &self.project.inputs);
        if built.libraries.is_empty() {
            return Err(built.failure("cargo cannot get the dependencies".into(), inputs));
        }
        for library in &built.libraries {
            let manifest = library.manifest_path.as_std_path();
            let source = Some(Release::with_source(&library.package_id).1)
                .filter(|it| !it.starts_with("path+"));
            if !self.by_manifest.contains_key(manifest) {
                let mut packages = cargo::metadata(manifest, &["--no-deps"], inputs)?.packages;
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

fn candidates_in(metadata: &Metadata) -> Candidates {
    let manifests: BTreeMap<_, _> =
        metadata.packages.iter().map(|it| (&it.id, &it.manifest_path)).collect();
    let manifest = |id| PathBuf::from(manifests[id]);
    let nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
    nodes
        .map(|node| (manifest(&node.id), node.dependencies.iter().map(manifest).collect()))
        .collect()
}
