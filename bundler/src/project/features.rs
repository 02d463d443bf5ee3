//! Works out features as cargo does for the build of one package.
//!
//! `cargo metadata` cannot be asked: it merges the features of all members, tests and targets.

use std::collections::BTreeSet;
use std::sync::Arc;

use cargo_metadata::{Dependency, DependencyKind, Package, Target};

use super::cargo::Build;
use super::packages::PackageFinder;
use super::settings::Profile;
use super::workspace::Project;
use crate::support::error::Result;
use crate::support::text;

/// What becomes of a crate in a bundle.
#[derive(Clone, Copy, Debug, Eq, PartialEq, serde::Serialize)]
pub enum Role {
    Bundled,
    /// The judge has it.
    Provided,
    ProcMacro,
}

/// Dependencies, each with its new name, if it has one, and its place in the list of packages.
pub type Edges = BTreeSet<(Option<String>, usize)>;

#[derive(Clone, Debug)]
pub struct Activated {
    pub package: Arc<Package>,
    pub role: Role,
    pub features: BTreeSet<String>,
    pub dependencies: Edges,
    /// The features, with the `dep:name` and `name/feature` that they lead to.
    requests: BTreeSet<String>,
}

/// `roots`, and every package that their build needs.
pub fn activate(
    project: &Project,
    build: &Build,
    roots: &[&Package],
    features: &[String],
    judge: Option<&Profile>,
) -> Result<Vec<Activated>> {
    let merges_everything = has_first_resolver(project);
    let mut finder = PackageFinder::new(project, build);
    let mut all: Vec<_> =
        roots.iter().map(|&root| Activated::new(Arc::new(root.clone()), None)).collect();
    for root in &mut all {
        root.request(features.iter().map(String::as_str).chain(["default"]));
    }
    // A request can switch on a dependency, which makes requests of its own: repeat until none is new.
    let progress = |all: &[Activated]| all.iter().map(|it| 1 + it.requests.len()).sum::<usize>();
    let mut before = 0;
    while std::mem::replace(&mut before, progress(&all)) != progress(&all) {
        for user in 0..all.len() {
            let package = Arc::clone(&all[user].package);
            for dependency in &package.dependencies {
                if all[user].role != Role::Bundled || !all[user].needs(dependency) {
                    continue;
                }
                let target = if dependency.kind == DependencyKind::Normal
                    && finder.applies(dependency)?
                {
                    let found = finder.find(&package, dependency)?;
                    let known =
                        all.iter().position(|it| it.package.manifest_path == found.manifest_path);
                    let target = known.unwrap_or(all.len());
                    all.extend(known.is_none().then(|| Activated::new(found, judge)));
                    all[user].dependencies.insert((dependency.rename.clone(), target));
                    Some(target)
                } else if merges_everything
                    && (user < roots.len() || dependency.kind != DependencyKind::Development)
                {
                    all.iter().position(|it| {
                        it.package.name == dependency.name
                            && dependency.req.matches(&it.package.version)
                    })
                } else {
                    None
                };
                if let Some(target) = target {
                    let wanted = all[user].features_for(dependency);
                    all[target].request(wanted.iter().map(String::as_str));
                }
            }
        }
    }
    Ok(all)
}

impl Activated {
    fn new(package: Arc<Package>, judge: Option<&Profile>) -> Self {
        let is_from_registry =
            package.source.as_ref().is_some_and(|source| !source.repr.starts_with("git+"));
        let role = if is_from_registry
            && judge.is_some_and(|it| it.provides(&package.name, &package.version))
        {
            Role::Provided
        } else if package.targets.iter().any(Target::is_proc_macro) {
            Role::ProcMacro
        } else {
            Role::Bundled
        };
        let (features, dependencies, requests) = Default::default();
        Self { package, role, features, dependencies, requests }
    }

    fn request<'w>(&mut self, requests: impl Iterator<Item = &'w str>) {
        let mut pending: Vec<String> = requests.map(str::to_owned).collect();
        while let Some(request) = pending.pop() {
            if !self.requests.insert(request.clone()) {
                continue;
            }
            if let Some(implied) = self.package.features.get(&request) {
                pending.extend(implied.iter().cloned());
                self.features.insert(request);
            } else if let Some((name, _)) = request.split_once('/')
                && self.package.dependencies.iter().any(|it| it.optional && key(it) == name)
            {
                pending.extend([name.to_owned(), format!("dep:{name}")]);
            }
        }
    }

    fn needs(&self, dependency: &Dependency) -> bool {
        !dependency.optional || self.requests.contains(&format!("dep:{}", key(dependency)))
    }

    fn features_for(&self, dependency: &Dependency) -> Vec<String> {
        let forwarded = self.requests.iter().filter_map(|request| request.split_once('/'));
        let forwarded = forwarded.filter(|(name, _)| name.trim_end_matches('?') == key(dependency));
        let default = dependency.uses_default_features.then(|| "default".to_owned());
        let asked = dependency.features.iter().cloned().chain(default);
        asked.chain(forwarded.map(|(_, feature)| feature.to_owned())).collect()
    }
}

/// The name under which the manifest lists `dependency`.
fn key(dependency: &Dependency) -> &str {
    dependency.rename.as_deref().unwrap_or(&dependency.name)
}

/// Whether the workspace has `resolver = "1"`, under which tests and other targets add features.
fn has_first_resolver(project: &Project) -> bool {
    let path = project.root().join("Cargo.toml");
    let manifest = text::read_table(&project.inputs, &path);
    let mut stated =
        ["workspace", "package"].into_iter().filter_map(|it| manifest.get(it)?.get("resolver"));
    let top = project.members().iter().find(|member| member.manifest_path == path);
    match stated.next() {
        Some(resolver) => resolver.as_str() == Some("1"),
        None => top.is_none_or(|top| top.edition < cargo_metadata::Edition::E2021),
    }
}
