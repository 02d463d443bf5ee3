//! The shape of a cargo project, from `cargo metadata`.

pub mod cargo;
mod catalog;
pub mod edition;
pub mod embedded;
mod features;
mod graph;
pub mod settings;
mod solution;
mod source_files;
pub mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::Metadata;

pub use graph::{Build, Crate, CrateId, Graph, Role, SOLUTION};
pub use solution::Solution;

#[derive(Debug)]
pub struct Project {
    /// The workspace's members, without their dependencies.
    metadata: Metadata,
    solutions: Vec<Solution>,
}

impl Project {
    /// The project of `manifest`, or else the one around the working directory.
    pub fn open(manifest: Option<&Path>) -> Result<Self> {
        Self::find(manifest)?.context(
            "no Cargo.toml in this folder or above it\n\
             help: go into a cargo project, give --manifest-path, or make one with `cpkit init DIR`",
        )
    }

    /// Like `open`, but being outside any project is no error.
    pub fn find(manifest: Option<&Path>) -> Result<Option<Self>> {
        let here = std::env::current_dir().context("cannot read the working directory")?;
        let nearest = || here.ancestors().map(|dir| dir.join("Cargo.toml")).find(|it| it.is_file());
        let Some(manifest) = manifest.map(|given| here.join(given)).or_else(nearest) else {
            return Ok(None);
        };
        let metadata = cargo::metadata(&manifest, &["--no-deps"])?;
        let solutions = solution::all_in(&metadata)?;
        Ok(Some(Self { metadata, solutions }))
    }

    /// The workspace's top folder, which holds `cpkit.toml` and `tests/cases`.
    pub fn root(&self) -> &Path {
        self.metadata.workspace_root.as_std_path()
    }

    /// Where results are kept between runs. It may not exist yet.
    pub fn cache_dir(&self) -> PathBuf {
        self.metadata.target_directory.join("cpkit").into()
    }

    /// The workspace's packages.
    pub fn members(&self) -> &[cargo_metadata::Package] {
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
