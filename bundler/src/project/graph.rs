//! The crates that go into one program, with the features that cargo would give them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cargo_metadata::{Package, Target};
use index_vec::{IndexVec, index_vec};
use serde::Serialize;

use super::cargo::Build;
use super::edition::Edition;
use super::features::{self, AllActivated, Edges, Request, Role};
use super::served;
use super::settings::{FeatureChoice, Profile};
use super::solution::{Solution, edition_of, holds_solutions};
use super::workspace::Project;
use crate::support::error::{Error, Kind, Note, Result};

index_vec::define_index_type! {
    /// A crate's place in its graph.
    pub struct CrateId = u32;
}

/// The solution; in a snippet's graph, an empty stand-in for one.
pub const SOLUTION: CrateId = CrateId::from_raw_unchecked(0);

#[derive(Clone, Debug, Serialize)]
pub struct Crate {
    pub name: String,
    pub root: PathBuf,
    pub edition: Edition,
    pub role: Role,
    pub features: BTreeSet<String>,
    /// Each under the name that this crate knows it by.
    pub dependencies: Vec<(String, CrateId)>,
    /// The embedded library has none.
    pub package: Option<Arc<Package>>,
}

impl Crate {
    pub fn without_package(name: &str, root: &Path, edition: Edition) -> Self {
        let (name, root) = (name.to_owned(), root.to_owned());
        let (features, dependencies) = Default::default();
        Self { name, root, edition, role: Role::Bundled, features, dependencies, package: None }
    }

    /// Whether it comes from a registry or a git repository, not from the user's own folders.
    pub fn is_published(&self) -> bool {
        self.package.as_ref().is_some_and(|package| package.source.is_some())
    }

    pub fn is_from_registry(&self) -> bool {
        self.package.as_deref().is_some_and(served::is_from_registry)
    }

    /// Whether cargo compiles it. A helper program only borrows a package's dependencies.
    pub fn is_target(&self) -> bool {
        self.package.iter().flat_map(|it| &it.targets).any(|it| it.src_path == self.root)
    }

    pub fn has_build_script(&self) -> bool {
        self.package.iter().flat_map(|package| &package.targets).any(Target::is_custom_build)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Graph {
    pub crates: IndexVec<CrateId, Crate>,
    pub(super) build: Build,
    /// Why each crate is bundled that the judge has too.
    shortfalls: Vec<String>,
}

impl Graph {
    pub fn of_solution(
        project: &Project,
        solution: &Solution,
        judge: Option<&Profile>,
    ) -> Result<Self> {
        let Solution { is_example, features, .. } = solution;
        let kind = if *is_example { "--example" } else { "--bin" };
        let selection = [kind.to_owned(), solution.binary.clone()].into_iter();
        let selection = selection.chain(features.flags()).collect();
        let build = build_of(project, solution.manifest.clone(), selection);
        let roots = &[project.package_of(solution)];
        let request = Request { roots, features, is_example: *is_example, judge };
        let activated = features::activate(project, &build, &request)?;
        let mut root = Crate::without_package(
            &solution.name.replace('-', "_"),
            &solution.source,
            solution.edition,
        );
        root.features.clone_from(&activated[0].features);
        root.package = Some(Arc::clone(&activated[0].package));
        let mut wanted = activated[0].dependencies.clone();
        wanted.extend(activated[0].dev_dependencies.iter().cloned().chain([(None, 0.into())]));
        Self::new(root, &wanted, &activated, build)
    }

    /// The graph of an empty program that uses every library in the user's own folders.
    pub fn of_libraries(project: &Project, judge: Option<&Profile>) -> Result<Self> {
        let members: Vec<_> = project.members().iter().filter(|it| holds_solutions(it)).collect();
        let selection = members.iter().map(|member| format!("--package={}", member.name)).collect();
        let build = build_of(project, project.root().join("Cargo.toml"), selection);
        let features = &FeatureChoice::default();
        let request = Request { roots: &members, features, is_example: false, judge };
        let activated = features::activate(project, &build, &request)?;
        let editions = members.iter().flat_map(|member| &member.targets).map(edition_of);
        let edition = editions.flatten().max().unwrap_or(Edition::E2021);
        let own = activated.iter_enumerated().filter(|(_, it)| {
            it.is_linked && it.package.source.is_none() && it.role == Role::Bundled
        });
        let wanted = own.map(|(place, _)| (None, place)).collect();
        Self::new(
            Crate::without_package("main", Path::new("main.rs"), edition),
            &wanted,
            &activated,
            build,
        )
    }

    /// The crates of `dependencies`, and all that those depend on in turn.
    pub fn needed_by(&self, dependencies: &[(String, CrateId)]) -> Vec<&Crate> {
        let (mut pending, mut seen) = (Vec::from_iter(dependencies), BTreeSet::new());
        while let Some(&(_, id)) = pending.pop() {
            if seen.insert(id) {
                pending.extend(&self.crates[id].dependencies);
            }
        }
        seen.into_iter().map(|id| &self.crates[id]).collect()
    }

    /// A warning for each of the `provided` crates that is newer here than on the judge.
    pub fn version_warnings(&self, provided: &[(String, CrateId)], judge: &Profile) -> Vec<Error> {
        let packages = provided.iter().filter_map(|&(_, id)| self.crates[id].package.as_deref());
        packages.filter_map(|package| served::warning_if_newer(judge, package)).collect()
    }

    /// Adds to a refusal why crates that the judge has were bundled, since they may be its cause.
    pub fn with_shortfalls(&self, mut error: Error) -> Error {
        if matches!(error.kind, Kind::Refusal | Kind::Difference) {
            error.notes.extend(self.shortfalls.iter().map(|it| Note::Fact(it.clone(), Vec::new())));
        }
        error
    }

    /// `root`, which depends on `wanted`, and then a crate for each package that has a library.
    fn new(
        mut root: Crate,
        wanted: &Edges,
        activated: &AllActivated,
        build: Build,
    ) -> Result<Self> {
        let libraries = || {
            activated
                .iter_enumerated()
                .filter(|(_, it)| it.is_linked)
                .filter_map(|(place, it)| Some((place, it, library_of(&it.package)?)))
        };
        let ids: BTreeMap<_, _> = libraries()
            .zip((1..).map(CrateId::new))
            .map(|((place, _, library), id)| (place, (&library.name, id)))
            .collect();
        let named = |edges: &Edges| {
            let found = edges.iter().filter_map(|(rename, place)| Some((rename, ids.get(place)?)));
            found
                .map(|(rename, &(name, id))| {
                    (rename.as_ref().unwrap_or(name).replace('-', "_"), id)
                })
                .collect()
        };
        root.dependencies = named(wanted);
        let mut crates = index_vec![root];
        for (_, each, library) in libraries() {
            crates.push(Crate {
                name: library.name.replace('-', "_"),
                root: library.src_path.clone().into(),
                edition: edition_of(library)?,
                role: each.role,
                features: each.features.clone(),
                dependencies: named(&each.dependencies),
                package: Some(Arc::clone(&each.package)),
            });
        }
        let shortfalls = libraries().filter_map(|(_, it, _)| {
            Some(format!(
                "`{}` is not left to the judge: {}",
                it.package.name,
                it.shortfall.as_ref()?
            ))
        });
        Ok(Self { crates, build, shortfalls: shortfalls.collect() })
    }
}

fn build_of(project: &Project, manifest: PathBuf, selection: Vec<String>) -> Build {
    Build {
        manifest,
        selection,
        root: project.root().to_owned(),
        work_folder: project.work_folder(),
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    package
        .targets
        .iter()
        .find(|it| it.is_lib() || it.is_rlib() || it.is_dylib() || it.is_proc_macro())
}
