//! A problem's folder, and the cases in it and in its subfolders.

mod layout;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::project::{Project, Solution};
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::{Entry, Inputs};
use crate::support::paths::{canonical, shown};
use crate::support::{files, text};
use layout::Side;
pub use layout::{CaseFiles, Listing, Stray};

/// A folder with more files than this is not one problem's, and is not searched to its end.
const MOST_FILES: usize = 50_000;
/// The folders of Kattis's and Polygon's packages whose files test a helper, and not a solution.
const HELPERS_TESTS: [&str; 6] = [
    "checker-tests",
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "valid_output",
    "validator-tests",
];

/// A case as a judge would hold it, with `\n` after every line.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct CaseData {
    pub input: String,
    pub answer: Option<String>,
}

/// The folder may not exist. All that is read from it is recorded, so `--watch` follows it.
#[derive(Clone, Debug)]
pub struct CaseFolder {
    pub path: PathBuf,
    pub(super) inputs: Inputs,
}

impl CaseFolder {
    /// The folder of `solution`, which is usually `tests/cases/SOLUTION`.
    pub fn of(project: &Project, solution: &Solution) -> Self {
        Self::at(project, &project.cases_of(solution))
    }

    pub fn at(project: &Project, path: &Path) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        Self { path, inputs: project.inputs.clone() }
    }

    /// The folders in `tests/cases` that are named after no solution.
    pub fn unclaimed(project: &Project) -> impl Iterator<Item = Self> {
        let mut names = project.inputs.list(&project.cases_root()).unwrap_or_default();
        names.retain(|name| project.solutions().iter().all(|solution| solution.name != *name));
        let folders =
            names.into_iter().map(|name| Self::at(project, &project.cases_root().join(name)));
        folders.filter(|folder| project.inputs.entry(&folder.path) == Entry::Folder)
    }

    /// Whether anything has the name `file`. A broken link counts, so that it gets reported.
    pub fn has(&self, file: &str) -> bool {
        self.inputs.entry(&self.path.join(file)) != Entry::Missing
    }

    /// The input file of a case that `create` has made.
    pub fn input_path(&self, case: &str) -> PathBuf {
        self.path.join(format!("{case}.in"))
    }

    pub fn list(&self) -> Result<Listing> {
        let (mut files, mut skipped) = (Vec::new(), Listing::default());
        let (mut pending, mut seen) = (vec![String::new()], BTreeSet::new());
        while let Some(prefix) = pending.pop() {
            let folder = self.path.join(&prefix);
            // A link can lead to a folder that has been listed already.
            if !seen.insert(canonical(&folder)) {
                continue;
            }
            let names = match self.inputs.list(&folder) {
                Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
                names => names.or_fail(text::cannot_read(&folder))?,
            };
            for name in names {
                let (path, inner) = (format!("{prefix}{name}"), folder.join(&name));
                let is_named_as_case = matches!(name.rsplit_once('.'), Some((_, "in" | "out")));
                if is_named_as_case || !inner.is_dir() {
                    files.push(path);
                } else if HELPERS_TESTS.contains(&name.as_str()) {
                    skipped.ignore(&path, "it tests a checker or a validator");
                } else if self.has(&format!("{path}/problem.toml")) {
                    skipped.ignore(&path, "it has a problem.toml of its own");
                } else if name != "node_modules" && !inner.join("CACHEDIR.TAG").exists() {
                    pending.push(path + "/");
                }
            }
            if files.len() + pending.len() > MOST_FILES {
                return Err(Error::input(format!("{self} has more than {MOST_FILES} files")));
            }
        }
        // This is for `--cases tools/in`. A solution may well be called `answer`.
        let outer = self.path.ends_with("in").then_some(Side::Input);
        let mut listing = layout::pair(&files, outer);
        listing.strays.append(&mut skipped.strays);
        Ok(listing)
    }

    pub fn read(&self, case: &CaseFiles) -> Result<CaseData> {
        let input = self.read_file(&case.input)?.ok_or_else(|| {
            let lacking = case.answer.as_ref().map(|answer| self.path.join(answer));
            let lacking = shown(lacking.as_ref().unwrap_or(&self.path)).display();
            Error::input(format!("{lacking} has no {} with it", case.input))
        })?;
        let answer = case.answer.as_ref().map(|file| self.read_file(file)).transpose()?;
        let answer = answer.flatten();
        if let (Some(first), Some(second)) = (&case.answer, &case.second_answer) {
            let [ours, theirs] =
                [answer.clone(), self.read_file(second)?].map(Option::unwrap_or_default);
            if !ours.split_whitespace().eq(theirs.split_whitespace()) {
                let error =
                    Error::input(format!("{first} and {second} in {self} are different answers"));
                return Err(error.help("delete the one that is not the judge's"));
            }
        }
        Ok(CaseData { input, answer })
    }

    /// Each case that can be read, with its files.
    pub fn read_all(&self) -> Result<impl Iterator<Item = (CaseFiles, CaseData)>> {
        Ok(self
            .list()?
            .cases
            .into_iter()
            .filter_map(|it| self.read(&it).ok().map(|data| (it, data))))
    }

    fn read_file(&self, file: &str) -> Result<Option<String>> {
        let path = self.path.join(file);
        if !self.inputs.is_file(&path) && path.exists() {
            return Err(Error::input(format!("{} is not a plain file", shown(&path).display())));
        }
        self.has(file).then(|| text::read(&self.inputs, &path).map(with_last_newline)).transpose()
    }

    /// Whether a case is called `name`, or a file would be taken for a part of one of that name.
    pub fn is_taken(&self, name: &str) -> Result<bool> {
        let Listing { cases, strays } = self.list()?;
        let is_part = |it: &Stray| it.path.rsplit_once('.').is_some_and(|(stem, _)| stem == name);
        Ok(cases.iter().any(|case| case.name.eq_ignore_ascii_case(name))
            || strays.iter().any(is_part))
    }

    /// Saves a case as `NAME.in` and `NAME.out`, under the first of `names` that is free.
    pub fn create(
        &self,
        names: impl IntoIterator<Item = String>,
        data: &CaseData,
    ) -> Result<Option<String>> {
        for name in names {
            let (input, answer) = (format!("{name}.in"), format!("{name}.out"));
            let create = |file: &str, text: &String| files::create(&self.path.join(file), text);
            // The answer is written first, so that `--watch` never runs an input without it.
            if !(self.has(&input) || self.has(&answer) || self.is_taken(&name)?)
                && data.answer.as_ref().map_or(Ok(true), |text| create(&answer, text))?
                && create(&input, &data.input)?
            {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// Saves a case as `STEM-1`, or under the next number that is free. Gives its name.
    pub fn create_numbered(&self, stem: &str, data: &CaseData) -> Result<String> {
        let name = self.create((1..=MOST_FILES).map(|number| format!("{stem}-{number}")), data)?;
        name.ok_or_else(|| Error::input(format!("no name is left for a case in {self}")))
    }
}

impl fmt::Display for CaseFolder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        shown(&self.path).display().fmt(formatter)
    }
}

pub fn with_last_newline(mut text: String) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
