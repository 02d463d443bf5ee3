//! A cargo workspace and its solutions.

use std::path::{Path, PathBuf};

use cargo_metadata::{Metadata, Package};

use super::cargo;
use super::settings::Settings;
use super::solution::{self, Solution};
use crate::support::cache::Cache;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;

#[derive(Debug)]
pub struct Project {
    /// All that this run has read.
    pub inputs: Inputs,
    pub cache: Cache,
    /// The workspace's members, without their dependencies.
    metadata: Metadata,
    solutions: Vec<Solution>,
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
        Ok(Some(Self { inputs: inputs.clone(), cache, metadata, solutions }))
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

    /// Every binary of the workspace, by name, but for those of packages that set
    /// `package.metadata.cpkit.solutions = false`.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// The solution that `wanted` means: a name, a path or a name's last part. Left out, the only one.
    pub fn solution(&self, wanted: Option<&str>) -> Result<Solution> {
        solution::choose(&self.solutions, wanted).cloned()
    }
}

fn work_folder(metadata: &Metadata) -> PathBuf {
    metadata.target_directory.join("cpkit").into()
}
