//! A project's binaries and examples, and which of them a name means.

use std::path::{Path, PathBuf};

use cargo_metadata::{CrateType, Metadata, Package, Target};

use super::edition::Edition;
use super::settings::FeatureChoice;
use crate::support::error::{Error, Result};
use crate::support::nearest::did_you_mean;
use crate::support::paths::shown;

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

/// The solution that `wanted` means to a user who is inside the package `here`, if any.
pub fn choose<'a>(
    all: &'a [Solution],
    wanted: Option<&str>,
    here: Option<&Package>,
) -> Result<&'a Solution> {
    let is_here = |it: &Solution| here.is_some_and(|here| here.manifest_path == it.manifest);
    let is_binary = |it: &Solution| !it.is_example;
    let Some(wanted) = wanted else {
        let default = here.and_then(|package| package.default_run.as_ref());
        let is_default = |it: &Solution| Some(&it.name) == default;
        let likely = narrowed(all.iter().collect(), &[&is_binary, &is_here, &is_default]);
        return match likely[..] {
            [only] => Ok(only),
            [] => {
                Err(Error::input("the project has no binary")
                    .help("make one with `cpkit new NAME`"))
            }
            _ => {
                Err(listing("the project has several solutions; name one of:", likely.into_iter()))
            }
        };
    };
    let file = dunce::canonicalize(wanted).ok().filter(|path| path.is_file());
    let is_last_part =
        |name: &str| name.strip_suffix(wanted).is_some_and(|front| front.ends_with(['_', '-']));
    let readings: [&dyn Fn(&Solution) -> bool; 3] = [
        &|solution| solution.name == wanted,
        &|solution| file.is_some() && dunce::canonicalize(&solution.source).ok() == file,
        &|solution| is_last_part(&solution.name),
    ];
    for reading in readings {
        let matches = all.iter().filter(|solution| reading(solution)).collect();
        let matches = narrowed(matches, &[&is_here, &is_binary]);
        match matches[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                return Err(listing(
                    &format!("`{wanted}` is ambiguous; it could be:"),
                    matches.into_iter(),
                ));
            }
        }
    }
    let message = format!("no solution is called `{wanted}`");
    Err(match did_you_mean(wanted, all.iter().map(|solution| solution.name.as_str())) {
        _ if file.is_some() => {
            Error::input(format!("{wanted} is not the source of any binary of this project"))
        }
        Some(help) => Error::input(message).help(help),
        None => listing(&format!("{message}; the project has:"), all.iter()),
    })
}

/// Keeps the solutions that have each of `preferences` in turn, unless none has it.
fn narrowed<'a>(
    mut solutions: Vec<&'a Solution>,
    preferences: &[&dyn Fn(&Solution) -> bool],
) -> Vec<&'a Solution> {
    for is_preferred in preferences {
        if solutions.iter().any(|it| is_preferred(it)) {
            solutions.retain(|it| is_preferred(it));
        }
    }
    solutions
}

/// An error that says `message`, and lists `solutions` under it.
fn listing<'a>(message: &str, solutions: impl ExactSizeIterator<Item = &'a Solution>) -> Error {
    const MOST: usize = 20;
    let hidden = solutions.len().saturating_sub(MOST);
    let rows =
        solutions.take(MOST).map(|it| format!("  {} ({})\n", it.name, shown(&it.source).display()));
    Error::input(message).lines(
        &rows.chain((hidden > 0).then(|| format!("  and {hidden} more"))).collect::<String>(),
    )
}
