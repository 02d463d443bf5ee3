//! Which of a project's solutions a word on the command line means.
//!
//! | The word | Means |
//! |---|---|
//! | `abc300_a` | The solution of that name |
//! | `src/bin/abc300_a.rs` | The one with that source |
//! | `abc300/a` | The solution `a` of the package `abc300` |
//! | `a` | One whose name ends so, after `_` or `-` |
//! | `abc300` | A contest: those with these parts earlier in their names, or else that package's |
//!
//! The first reading that fits any solution decides.

use std::cmp::Reverse;
use std::path::Path;
use std::time::SystemTime;

use walkdir::WalkDir;

use super::solution::Solution;
use super::workspace::Project;
use crate::support::error::{Error, Result};
use crate::support::nearest::did_you_mean;
use crate::support::paths::shown;

type Test<'t> = &'t dyn Fn(&Solution) -> bool;

/// The solutions that a word can mean. There is at least one.
pub struct Matches<'p> {
    pub solutions: Vec<&'p Solution>,
    /// Whether the word names them all together, and not one of them.
    pub is_contest: bool,
}

impl Project {
    /// What `wanted` can mean. Where several fit, those of the current package come first.
    pub fn matching(&self, wanted: &str) -> Result<Matches<'_>> {
        let file = dunce::canonicalize(wanted).ok().filter(|path| path.is_file());
        let parts = parts_of(wanted);
        let readings: [(Test, bool); 6] = [
            (&|it| it.name == wanted, false),
            (&|it| file.is_some() && dunce::canonicalize(&it.source).ok() == file, false),
            (&|it| self.qualified_name(it) == wanted, false),
            (&|it| parts_of(&it.name).ends_with(&parts), false),
            (&|it| parts_of(&it.name).windows(parts.len()).any(|run| run == parts), true),
            (&|it| self.package_of(it).name == wanted, true),
        ];
        for (fits, is_contest) in readings {
            let fitting = self.solutions().iter().filter(|it| fits(it)).collect();
            let solutions = narrowed(fitting, &[&|it| self.is_here(it), &|it| !it.is_example]);
            if !solutions.is_empty() {
                return Ok(Matches { solutions, is_contest });
            }
        }
        let message = format!("no solution is called `{wanted}`");
        Err(match did_you_mean(wanted, self.solutions().iter().map(|it| it.name.as_str())) {
            _ if file.is_some() => {
                Error::input(format!("{wanted} is not the source of any binary of this project"))
            }
            Some(help) => Error::input(message).help(help),
            None => {
                listing(&format!("{message}; the project has:"), &Vec::from_iter(self.solutions()))
            }
        })
    }

    /// What a command that is given no name can mean.
    pub fn likeliest(&self) -> Result<Matches<'_>> {
        let all = self.solutions().iter().collect();
        let solutions = narrowed(all, &[&|it| !it.is_example, &|it| self.is_here(it)]);
        if solutions.is_empty() {
            let error = Error::input("the project has no binary");
            return Err(error.help("make one with `cpkit new NAME`"));
        }
        Ok(Matches { solutions, is_contest: false })
    }

    /// The one that `cargo run` would take. Fails if there are several to choose from.
    pub fn default_solution(&self) -> Result<&Solution> {
        let default = self.current_package().and_then(|package| package.default_run.as_ref());
        match narrowed(self.likeliest()?.solutions, &[&|it| Some(&it.name) == default])[..] {
            [only] => Ok(only),
            ref all => Err(listing("the project has several solutions; name one of:", all)),
        }
    }

    /// A word that means `solution` and no other: its name, with its package's if that is needed.
    pub fn label_of(&self, solution: &Solution) -> String {
        if self.namesakes(&solution.name, &solution.manifest).is_empty() {
            solution.name.clone()
        } else {
            self.qualified_name(solution)
        }
    }

    fn qualified_name(&self, solution: &Solution) -> String {
        format!("{}/{}", self.package_of(solution).name, solution.name)
    }

    fn is_here(&self, solution: &Solution) -> bool {
        self.current_package().is_some_and(|here| here.manifest_path == solution.manifest)
    }
}

impl<'p> Matches<'p> {
    /// The one whose source was saved last. Fails if two were saved at the same moment.
    pub fn saved_last(&self) -> Result<&'p Solution> {
        let mut newest_first: Vec<_> = self.solutions.iter().map(|&it| (saved(it), it)).collect();
        newest_first.sort_by_key(|&(time, _)| Reverse(time));
        if newest_first.get(1).is_some_and(|second| second.0 == newest_first[0].0) {
            let message = "this is ambiguous, as none of these was saved last; name one:";
            return Err(listing(message, &self.solutions));
        }
        Ok(newest_first[0].1)
    }
}

/// When `solution` was saved. One that is a folder, as `a/main.rs` is, has all the files there.
fn saved(solution: &Solution) -> Option<SystemTime> {
    let is_folder = solution.source.ends_with(Path::new(&solution.name).join("main.rs"));
    let top = solution.source.parent().filter(|_| is_folder).unwrap_or(&solution.source);
    let files =
        WalkDir::new(top).max_depth(3).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let sources =
        files.filter(|it| *it == solution.source || it.extension() == Some("rs".as_ref()));
    sources.filter_map(|source| source.metadata().ok()?.modified().ok()).max()
}

fn parts_of(name: &str) -> Vec<&str> {
    name.split(['_', '-']).collect()
}

/// Keeps the solutions that have each of `preferences` in turn, unless none has it.
fn narrowed<'p>(mut solutions: Vec<&'p Solution>, preferences: &[Test]) -> Vec<&'p Solution> {
    for is_preferred in preferences {
        if solutions.len() > 1 && solutions.iter().any(|it| is_preferred(it)) {
            solutions.retain(|it| is_preferred(it));
        }
    }
    solutions
}

/// An error that says `message`, and lists `solutions` under it.
fn listing(message: &str, solutions: &[&Solution]) -> Error {
    const MOST: usize = 20;
    let hidden = solutions.len().saturating_sub(MOST);
    let rows = solutions
        .iter()
        .take(MOST)
        .map(|it| format!("  {} ({})\n", it.name, shown(&it.source).display()));
    Error::input(message).lines(
        &rows.chain((hidden > 0).then(|| format!("  and {hidden} more"))).collect::<String>(),
    )
}
