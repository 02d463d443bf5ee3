//! A project's binaries, and which of them a name means.

use std::path::{Path, PathBuf};

use cargo_metadata::Metadata;

use super::edition::Edition;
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
    /// Whether it is that target itself, and not a helper program.
    pub is_target: bool,
}

impl Solution {
    /// A program that is no cargo target, such as a generator, with this solution's dependencies.
    pub fn helper(&self, source: &Path) -> Self {
        let name = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, source: source.to_owned(), is_target: false, ..self.clone() }
    }
}

pub fn edition_of(target: &cargo_metadata::Target) -> Result<Edition> {
    let year = target.edition.as_str();
    Edition::from_year(year).ok_or_else(|| {
        Error::refusal(format!("`{}` has edition {year}, which is newer than cpkit", target.name))
    })
}

/// Tools that live in the workspace opt out, with `package.metadata.cpkit.solutions = false`.
pub fn holds_solutions(package: &cargo_metadata::Package) -> bool {
    package.metadata["cpkit"]["solutions"] != false
}

pub fn all_in(metadata: &Metadata) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
    for package in metadata.packages.iter().filter(|it| holds_solutions(it)) {
        for target in package.targets.iter().filter(|target| target.is_bin()) {
            solutions.push(Solution {
                name: target.name.clone(),
                source: target.src_path.clone().into(),
                manifest: package.manifest_path.clone().into(),
                edition: edition_of(target)?,
                binary: target.name.clone(),
                is_target: true,
            });
        }
    }
    solutions.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(solutions)
}

pub fn choose<'a>(all: &'a [Solution], wanted: Option<&str>) -> Result<&'a Solution> {
    let Some(wanted) = wanted else {
        return match all {
            [only] => Ok(only),
            [] => {
                Err(Error::input("the project has no binary")
                    .help("make one with `cpkit new NAME`"))
            }
            _ => Err(listing("the project has several solutions; name one of:", all.iter())),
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
        let matches: Vec<_> = all.iter().filter(|solution| reading(solution)).collect();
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
