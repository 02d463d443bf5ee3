//! A project's binaries and examples.

use std::path::{Path, PathBuf};

use cargo_metadata::{CrateType, Metadata, Package, Target};

use super::edition::Edition;
use super::settings::FeatureChoice;
use crate::support::error::{Error, Result};

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub source: PathBuf,
    /// The manifest of its package.
    pub manifest: PathBuf,
    pub edition: Edition,
    /// The cargo target whose dependencies and features it has.
    pub binary: String,
    /// Whether that target is an example, which can use the dev-dependencies too.
    pub is_example: bool,
    /// Those that the target requires, and those that `Project::with_features` has added.
    pub features: FeatureChoice,
}

impl Solution {
    /// A program that is no cargo target, such as a generator, with this solution's dependencies.
    pub fn helper(&self, source: &Path) -> Self {
        let name = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, source: source.to_owned(), ..self.clone() }
    }
}

pub fn edition_of(target: &Target) -> Result<Edition> {
    let year = target.edition.as_str();
    Edition::from_year(year).ok_or_else(|| {
        Error::refusal(format!("`{}` has edition {year}, which is newer than cpkit", target.name))
    })
}

/// Tools that live in the workspace opt out, with `package.metadata.cpkit.solutions = false`.
pub fn holds_solutions(package: &Package) -> bool {
    package.metadata["cpkit"]["solutions"] != false
}

fn is_program(target: &Target) -> bool {
    target.is_bin() || (target.is_example() && target.crate_types.contains(&CrateType::Bin))
}

pub fn all_in(metadata: &Metadata) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
    for package in metadata.packages.iter().filter(|it| holds_solutions(it)) {
        for target in package.targets.iter().filter(|target| is_program(target)) {
            solutions.push(Solution {
                name: target.name.clone(),
                source: target.src_path.clone().into(),
                manifest: package.manifest_path.clone().into(),
                edition: edition_of(target)?,
                binary: target.name.clone(),
                is_example: target.is_example(),
                features: FeatureChoice::new(&target.required_features, false),
            });
        }
    }
    solutions.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(solutions)
}
