//! A cargo workspace and its solutions.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cargo_metadata::{Metadata, Package};

use super::cargo;
use super::lone::{self, LoneFile};
use super::settings::{FeatureChoice, Profile, Settings};
use super::solution::{self, Solution};
use crate::support::cache::Cache;
use crate::support::digest::Digest;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::{Entry, Inputs};
use crate::support::paths::{canonical, shown};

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
    /// The file for which cpkit wrote this workspace, if it is not the user's.
    lone: Option<LoneFile>,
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
        let manifest = manifest_for(manifest, &working_directory()?, inputs)?;
        manifest.map(|manifest| Self::at(manifest, inputs)).transpose()
    }

    /// The project in which `wanted` is to be looked up. If `wanted` is a Rust file, that
    /// is the project that has the file as a target, or else one that is made for it alone.
    pub fn open_for(
        wanted: Option<&str>,
        manifest: Option<&Path>,
        inputs: &Inputs,
    ) -> Result<Self> {
        let Some(file) = wanted.map_or(Ok(None), |it| lone::file_named(it, inputs))? else {
            return Self::open(manifest, inputs);
        };
        let has_file = |it: &Self| it.solutions.iter().any(|it| canonical(&it.source) == file);
        let around_file = manifest_for(manifest, &file, inputs)?;
        // A target can lie outside its project's folder.
        if manifest_for(manifest, &working_directory()?, inputs)? != around_file
            && let Some(current) = Self::find(manifest, inputs).ok().flatten().filter(has_file)
        {
            return Ok(current);
        }
        match around_file.map(|manifest| Self::at(manifest, inputs)).transpose()? {
            Some(host) if has_file(&host) => Ok(host),
            host => Self::for_lone_file(file, host.as_ref(), inputs),
        }
    }

    /// The project that `file` lies in, unless `manifest` names another. The file may not exist.
    pub fn around(file: &Path, manifest: Option<&Path>, inputs: &Inputs) -> Result<Option<Self>> {
        let file = working_directory()?.join(file);
        let folder = canonical(file.parent().unwrap_or(&file));
        manifest_for(manifest, &folder, inputs)?.map(|it| Self::at(it, inputs)).transpose()
    }

    fn at(manifest: PathBuf, inputs: &Inputs) -> Result<Self> {
        Self::new(cargo::metadata(&manifest, &["--no-deps"], inputs)?, manifest, None, inputs)
    }

    fn for_lone_file(path: PathBuf, host: Option<&Self>, inputs: &Inputs) -> Result<Self> {
        let file = LoneFile::new(path, host.map(|it| (&it.metadata, it.work_folder())), inputs)?;
        let metadata = file.workspace(host.map(|it| &it.metadata), inputs)?;
        let (manifest, edition) = (metadata.workspace_root.join("Cargo.toml"), file.editions[0]);
        let mut project = Self::new(metadata, manifest.into(), Some(file), inputs)?;
        project.solutions.retain(|solution| solution.edition == edition);
        Ok(project)
    }

    fn new(
        metadata: Metadata,
        manifest: PathBuf,
        lone: Option<LoneFile>,
        inputs: &Inputs,
    ) -> Result<Self> {
        let solutions = solution::all_in(&metadata)?;
        let cache = Cache::new(&work_folder(&metadata, lone.as_ref()));
        let (inputs, warnings) = (inputs.clone(), Mutex::default());
        Ok(Self { inputs, cache, metadata, solutions, manifest, lone, warnings })
    }

    /// Whether this run has not met `warning` before.
    pub fn is_first_time(&self, warning: &Error) -> bool {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(Digest::of(warning))
    }

    /// The workspace's top folder.
    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// The user's folder that has `cpkit.toml` and `tests`.
    fn home(&self) -> &Path {
        self.lone.as_ref().map_or(self.root(), |file| &file.home)
    }

    /// The folder that holds each solution's folder of cases.
    pub fn cases_root(&self) -> PathBuf {
        self.home().join("tests").join("cases")
    }

    /// `target/cpkit`, which holds all that cpkit stores between runs. It may not exist yet.
    pub fn work_folder(&self) -> PathBuf {
        work_folder(&self.metadata, self.lone.as_ref())
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::load(self.home(), &self.inputs)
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

    /// The folder of the cases of `solution`, which may not exist: the one in `cases_root`, or else
    /// the one in its own package. If another package has the name too, its own comes first.
    pub fn cases_of(&self, solution: &Solution) -> PathBuf {
        if let Some(file) = &self.lone {
            return file.cases(&self.inputs);
        }
        let own_folder = |it: &Solution| Self::own_cases(&it.manifest, &it.name);
        let (own, common) = (own_folder(solution), self.cases_root().join(&solution.name));
        let namesakes = self.namesakes(&solution.name, &solution.manifest);
        if namesakes.iter().any(|it| own_folder(it) == common) {
            return own;
        }
        let folders = if namesakes.is_empty() { [common, own] } else { [own, common] };
        let existing = folders.iter().find(|it| self.inputs.entry(it) == Entry::Folder);
        existing.unwrap_or(&folders[0]).clone()
    }

    /// The folder that the package of `manifest` has for the cases of its solution `name`.
    pub fn own_cases(manifest: &Path, name: &str) -> PathBuf {
        manifest.with_file_name("tests").join("cases").join(name)
    }

    /// The solutions called `name` in packages other than that of `manifest`.
    pub fn namesakes(&self, name: &str, manifest: &Path) -> Vec<&Solution> {
        let is_namesake = |it: &&Solution| it.name == name && it.manifest != manifest;
        self.solutions.iter().filter(is_namesake).filter(|_| self.lone.is_none()).collect()
    }

    /// A warning, if the cases of `solution` are those of a namesake too.
    pub fn warning_if_cases_are_shared(&self, solution: &Solution) -> Option<Error> {
        let (folder, Solution { name, manifest, .. }) = (self.cases_of(solution), solution);
        self.namesakes(name, manifest).iter().any(|it| self.cases_of(it) == folder).then(|| {
            let (folder, own) = (shown(&folder).display(), Self::own_cases(manifest, name));
            Error::input(format!("several packages have a solution `{name}`, and share {folder}"))
                .help(format!("give this one cases of its own in {}", shown(&own).display()))
        })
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
        let mut solution = self.in_edition_of(judge)?.unwrap_or_else(|| solution.clone());
        let package = self.package_of(&solution);
        solution.features.add(chosen, package);
        if let Some(Profile { name, features, .. }) = judge {
            if self.lone.is_none() {
                let checked = features.check(&Vec::from_iter(self.members()));
                checked.map_err(|it| it.prefixed(&format!("[judges.{name}] in cpkit.toml")))?;
            }
            solution.features.add(features, package);
        }
        Ok(solution)
    }

    /// A lone file outside any project has no edition of its own, and is read in the judge's.
    fn in_edition_of(&self, judge: Option<&Profile>) -> Result<Option<Solution>> {
        let Some(judge) = judge.filter(|_| self.lone.is_some()) else { return Ok(None) };
        let mut all = solution::all_in(&self.metadata)?.into_iter();
        Ok(all.find(|solution| judge.editions.first() == Some(&solution.edition)))
    }
}

/// The manifest that the user has `given`, or else the nearest one above `start`.
fn manifest_for(given: Option<&Path>, start: &Path, inputs: &Inputs) -> Result<Option<PathBuf>> {
    Ok(match given {
        Some(given) => Some(working_directory()?.join(given)),
        None => start.ancestors().map(|it| it.join("Cargo.toml")).find(|it| inputs.is_file(it)),
    })
}

fn working_directory() -> Result<PathBuf> {
    std::env::current_dir().or_fail("cannot read the working directory")
}

fn work_folder(metadata: &Metadata, lone: Option<&LoneFile>) -> PathBuf {
    lone.map_or_else(|| metadata.target_directory.join("cpkit").into(), |it| it.work_folder.clone())
}
