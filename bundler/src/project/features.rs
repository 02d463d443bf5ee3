//! Works out features as cargo does for the build of one package.
//!
//! `cargo metadata` cannot be asked: it merges the features of all members, tests and targets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Dependency, DependencyKind, Package, PackageId, Target};
use index_vec::IndexVec;

use super::cargo::Build;
use super::packages::PackageFinder;
use super::served;
use super::settings::{FeatureChoice, Profile, dependency_key};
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

index_vec::define_index_type! {
    /// A package's place among those that are activated. The roots come first.
    pub struct ActivatedId = u32;
}

pub type AllActivated = IndexVec<ActivatedId, Activated>;

/// Dependencies, each with its new name, if it has one.
pub type Edges = BTreeSet<(Option<String>, ActivatedId)>;

#[derive(Clone, Debug)]
pub struct Activated {
    pub package: Arc<Package>,
    pub role: Role,
    /// Why it is bundled, if the judge has it too.
    pub shortfall: Option<String>,
    /// If not, the program does not depend on it, and it only adds to the features of others.
    pub is_linked: bool,
    pub features: BTreeSet<String>,
    pub dependencies: Edges,
    /// What an example of the package can use besides.
    pub dev_dependencies: Edges,
    /// The features, with the `dep:name` and `name/feature` that they lead to.
    requests: BTreeSet<String>,
    /// The versions that its users in the program ask for.
    requirements: Vec<VersionReq>,
}

/// What cargo is asked to build.
pub struct Request<'r> {
    pub roots: &'r [&'r Package],
    pub features: &'r FeatureChoice,
    pub is_example: bool,
    pub judge: Option<&'r Profile>,
}

/// The roots, and every package that their build needs.
pub fn activate(project: &Project, build: &Build, request: &Request) -> Result<AllActivated> {
    let mut resolver = Resolver {
        request,
        finder: PackageFinder::new(project, build),
        merges_everything: has_first_resolver(project),
        shortfalls: BTreeMap::new(),
    };
    // Bundling a crate in place of the judge's brings in its dependencies, which may fall short too.
    loop {
        let all = resolver.resolve()?;
        let found = request.judge.map(|judge| shortfalls(&all, judge)).unwrap_or_default();
        if found.is_empty() {
            return check_forwarded(&all, request.features).map(|()| all);
        }
        resolver.shortfalls.extend(found);
    }
}

struct Resolver<'r> {
    request: &'r Request<'r>,
    finder: PackageFinder<'r>,
    merges_everything: bool,
    /// The packages that are known not to be served by the judge's copy, each with the reason.
    shortfalls: BTreeMap<PackageId, String>,
}

impl Resolver<'_> {
    fn resolve(&mut self) -> Result<AllActivated> {
        let Request { roots, features, .. } = self.request;
        let mut all: AllActivated =
            roots.iter().map(|&it| self.start(Arc::new(it.clone()))).collect();
        for root in &mut all {
            let default = (!features.no_default).then_some("default");
            root.request(features.names.iter().map(String::as_str).chain(default));
            root.is_linked = true;
        }
        // A request can switch on a dependency, which makes requests of its own: repeat until none
        // is new.
        let progress = |all: &AllActivated| {
            all.iter().map(|it| 1 + usize::from(it.is_linked) + it.requests.len()).sum::<usize>()
        };
        let mut before = 0;
        while std::mem::replace(&mut before, progress(&all)) != progress(&all) {
            for user in all.indices() {
                for dependency in &Arc::clone(&all[user].package).dependencies {
                    if let Some(target) = self.follow(&mut all, user, dependency)? {
                        let wanted = all[user].features_for(dependency);
                        all[target].request(wanted.iter().map(String::as_str));
                    }
                }
            }
        }
        Ok(all)
    }

    /// The place in `all` of the package that gets features through this dependency of `user`.
    fn follow(
        &mut self,
        all: &mut AllActivated,
        user: ActivatedId,
        dependency: &Dependency,
    ) -> Result<Option<ActivatedId>> {
        let is_dev = dependency.kind == DependencyKind::Development;
        if all[user].role == Role::Provided
            || !all[user].needs(dependency)
            || (is_dev && user >= self.request.roots.len())
        {
            return Ok(None);
        }
        let is_linked = all[user].is_linked
            && all[user].role == Role::Bundled
            && (dependency.kind == DependencyKind::Normal || (is_dev && self.request.is_example))
            && self.finder.applies(dependency)?;
        if is_linked {
            let found = self.finder.find(&all[user].package, dependency)?;
            let target = self.place_of(all, found);
            let Activated { dependencies, dev_dependencies, .. } = &mut all[user];
            let edges = if is_dev { dev_dependencies } else { dependencies };
            if edges.insert((dependency.rename.clone(), target)) {
                all[target].requirements.push(dependency.req.clone());
            }
            all[target].is_linked = true;
            return Ok(Some(target));
        }
        if !self.merges_everything {
            return Ok(None);
        }
        // A published package can add features only to published ones. Without any of those in the
        // program, cargo need not be asked for it, which could take a download.
        let can_matter = dependency.path.is_some()
            || all.iter().any(|it| it.is_linked && it.package.source.is_some());
        Ok(match can_matter.then(|| self.finder.find(&all[user].package, dependency)) {
            Some(Ok(found)) => Some(self.place_of(all, found)),
            _ => all.position(|it| it.fits(dependency)),
        })
    }

    /// The place of `package` in `all`, to which it is added if it is new.
    fn place_of(&self, all: &mut AllActivated, package: Arc<Package>) -> ActivatedId {
        let known = all.position(|it| it.package.manifest_path == package.manifest_path);
        known.unwrap_or_else(|| all.push(self.start(package)))
    }

    fn start(&self, package: Arc<Package>) -> Activated {
        let shortfall = self.shortfalls.get(&package.id).cloned();
        let is_offered = self.request.judge.is_some_and(|it| served::is_offered(it, &package));
        let role = if is_offered && shortfall.is_none() {
            Role::Provided
        } else if package.targets.iter().any(Target::is_proc_macro) {
            Role::ProcMacro
        } else {
            Role::Bundled
        };
        Activated { shortfall, ..Activated::new(package, role) }
    }
}

/// The packages in `all` that are left to `judge` and must not be, each with the reason.
fn shortfalls(all: &AllActivated, judge: &Profile) -> BTreeMap<PackageId, String> {
    let reason = |ours: &Activated| {
        let mut theirs = Activated::new(Arc::clone(&ours.package), Role::Provided);
        let stated = judge.crate_features.get(ours.package.name.as_str()).into_iter().flatten();
        theirs.request(stated.map(String::as_str).chain(["default"]));
        let lacking = &ours.features - &theirs.features;
        served::shortfall(judge, &ours.package, &ours.requirements, &lacking).or_else(|| {
            // The judge's copy would use the judge's dependency, whose types are not the bundle's.
            let mut used = ours.package.dependencies.iter().filter(|dependency| {
                dependency.kind == DependencyKind::Normal && ours.needs(dependency)
            });
            let is_bundled = |dependency| {
                all.iter().any(|it| it.is_linked && it.shortfall.is_some() && it.fits(dependency))
            };
            Some(format!(
                "it depends on `{}`, which is bundled",
                used.find(|it| is_bundled(it))?.name
            ))
        })
    };
    let provided = all.iter().filter(|it| it.is_linked && it.role == Role::Provided);
    provided.filter_map(|it| Some((it.package.id.clone(), reason(it)?))).collect()
}

/// Fails if `features` has a `dependency/feature` whose dependency has no such feature.
fn check_forwarded(all: &AllActivated, features: &FeatureChoice) -> Result<()> {
    for (owner, feature) in features.names.iter().filter_map(|name| name.split_once('/')) {
        for (rename, place) in all[0].dependencies.iter().chain(&all[0].dev_dependencies) {
            let package = &all[*place].package;
            if rename.as_deref().unwrap_or(&package.name) == owner.trim_end_matches('?') {
                FeatureChoice::new(&[feature.to_owned()], false).check(&[package])?;
            }
        }
    }
    Ok(())
}

impl Activated {
    fn new(package: Arc<Package>, role: Role) -> Self {
        Self {
            package,
            role,
            shortfall: None,
            is_linked: false,
            features: BTreeSet::new(),
            dependencies: Edges::new(),
            dev_dependencies: Edges::new(),
            requests: BTreeSet::new(),
            requirements: Vec::new(),
        }
    }

    fn fits(&self, dependency: &Dependency) -> bool {
        self.package.name == dependency.name && dependency.req.matches(&self.package.version)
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
                && self
                    .package
                    .dependencies
                    .iter()
                    .any(|it| it.optional && dependency_key(it) == name)
            {
                pending.extend([name.to_owned(), format!("dep:{name}")]);
            }
        }
    }

    fn needs(&self, dependency: &Dependency) -> bool {
        !dependency.optional
            || self.requests.contains(&format!("dep:{}", dependency_key(dependency)))
    }

    fn features_for(&self, dependency: &Dependency) -> Vec<String> {
        let forwarded = self.requests.iter().filter_map(|request| request.split_once('/'));
        let forwarded =
            forwarded.filter(|(name, _)| name.trim_end_matches('?') == dependency_key(dependency));
        let default = dependency.uses_default_features.then(|| "default".to_owned());
        let asked = dependency.features.iter().cloned().chain(default);
        asked.chain(forwarded.map(|(_, feature)| feature.to_owned())).collect()
    }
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
