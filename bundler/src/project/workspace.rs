//! A cargo workspace and its solutions.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cargo_metadata::{Metadata, Package};

use super::cargo;
use super::settings::{FeatureChoice, Profile, Settings};
use super::solution::{self, Solution};
use crate::support::cache::Cache;
use crate::support::digest::Digest;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::{Entry, Inputs};
use crate::support::paths::canonical;

#[derive(Debug)]
pub struct Project {
    /// All that this run has read.
    pub inputs: Inputs,
    pub cache: Cache,
    /// The workspace's members, without their dependencies.
    metadata: Metadata,
    solutions: Vec<Solution>,
    /// The manifest that the user named, or else the nearest to the working directory.
    manifest: PathBuf,
    warnings: Mutex<BTreeSet<Digest>>,
}

impl Project {
    /// The project of `manifest`, or else the one around the working directory.
    pub fn open(manifest: Option<&Path>, inputs: &Inputs) -> Result<Self> {
        Self::find(manifest, inputs)?.ok_or_else(|| {
            Error::input("no Cargo.toml in this folder or above it").help(
                "go into a cargo project, give --manifest-path, or make one with `cpkit init DIR`",
            )
        })
    }

    /// Like `open`, but being outside any project is no error.
    pub fn find(manifest: Option<&Path>, inputs: &Inputs) -> Result<Option<Self>> {
        let here = std::env::current_dir().or_fail("cannot read the working directory")?;
        let nearest =
            || here.ancestors().map(|it| it.join("Cargo.toml")).find(|it| inputs.is_file(it));
        let Some(manifest) = manifest.map(|given| here.join(given)).or_else(nearest) else {
            return Ok(None);
        };
        let metadata = cargo::metadata(&manifest, &["--no-deps"], inputs)?;
        let (solutions, cache) =
            (solution::all_in(&metadata)?, Cache::new(&work_folder(&metadata)));
        Ok(Some(Self {
            inputs: inputs.clone(),
            cache,
            metadata,
            solutions,
            manifest,
            warnings: Mutex::default(),
        }))
    }

    /// Whether this run has not met `warning` before.
    pub fn is_first_time(&self, warning: &Error) -> bool {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(Digest::of(warning))
    }

    /// The workspace's top folder.
    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// The folder that holds each solution's folder of cases.
    pub fn cases_root(&self) -> PathBuf {
        self.root().join("tests").join("cases")
    }

    /// `target/cpkit`, which holds all that cpkit stores between runs. It may not exist yet.
    pub fn work_folder(&self) -> PathBuf {
        work_folder(&self.metadata)
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::load(self.root(), &self.inputs)
    }

    /// The workspace's packages.
    pub fn members(&self) -> &[Package] {
        &self.metadata.packages
    }

    /// Every binary and example of the workspace, by name, but for those of packages that set
    /// `package.metadata.cpkit.solutions = false`.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// The solutions that are tested when none is named. A library's examples are not meant for a
    /// judge, so an example counts only if it has a folder of cases or there is no binary.
    pub fn solutions_to_test(&self) -> Vec<&Solution> {
        let has_binary = self.solutions.iter().any(|it| !it.is_example);
        let has_cases = |it: &Solution| self.inputs.entry(&self.cases_of(it)) == Entry::Folder;
        self.solutions.iter().filter(|it| !it.is_example || !has_binary || has_cases(it)).collect()
    }

    /// The folder of the cases of `solution`, which may not exist. It is in `cases_root`, unless
    /// another package has a solution of that name: then one in its own package comes first.
    pub fn cases_of(&self, solution: &Solution) -> PathBuf {
        let is_namesake =
            |it: &Solution| it.name == solution.name && it.manifest != solution.manifest;
        let own = solution.manifest.with_file_name("tests").join("cases").join(&solution.name);
        if self.solutions.iter().any(is_namesake) && self.inputs.entry(&own) == Entry::Folder {
            return own;
        }
        self.cases_root().join(&solution.name)
    }

    /// The solution that `wanted` means: a name, a path or a name's last part. Left out, the only
    /// one. Where several fit, those of the current package come first.
    pub fn solution(&self, wanted: Option<&str>) -> Result<Solution> {
        solution::choose(&self.solutions, wanted, self.current_package()).cloned()
    }

    /// The package that the user is inside, or whose manifest the user named.
    pub fn current_package(&self) -> Option<&Package> {
        let manifest = canonical(&self.manifest);
        self.members().iter().find(|it| canonical(it.manifest_path.as_ref()) == manifest)
    }

    pub fn package_of(&self, solution: &Solution) -> &Package {
        let package = self.members().iter().find(|it| it.manifest_path == solution.manifest);
        package.expect("solutions come from the members")
    }

    /// `solution` with those features of `chosen` and of `judge` that its package has. A profile
    /// is for the whole workspace, so any member may be the one that has a feature of the judge's.
    pub fn with_features(
        &self,
        solution: &Solution,
        chosen: &FeatureChoice,
        judge: Option<&Profile>,
    ) -> Result<Solution> {
        let (package, mut solution) = (self.package_of(solution), solution.clone());
        solution.features.add(chosen, package);
        if let Some(Profile { name, features, .. }) = judge {
            let checked = features.check(&Vec::from_iter(self.members()));
            checked.map_err(|it| it.prefixed(&format!("[judges.{name}] in cpkit.toml")))?;
            solution.features.add(features, package);
        }
        Ok(solution)
    }
}

fn work_folder(metadata: &Metadata) -> PathBuf {
    metadata.target_directory.join("cpkit").into()
}
