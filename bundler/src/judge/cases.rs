//! A problem's folder, where each case is a `NAME.in` and perhaps a `NAME.out`.

use std::collections::BTreeSet;
use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::project::{Project, Solution};
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::{Entry, Inputs};
use crate::support::paths::shown;
use crate::support::{files, text};

/// A case as a judge would hold it, with `\n` after every line.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct CaseData {
    pub input: String,
    pub answer: Option<String>,
}

/// The folder may not exist. All that is read from it is recorded, so `--watch` follows it.
#[derive(Debug)]
pub struct CaseFolder {
    pub path: PathBuf,
    pub(super) inputs: Inputs,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// The names of the cases, with numbers in order of their value.
    pub names: Vec<String>,
    /// Files that look like cases, but are not named as such.
    pub strays: Vec<String>,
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

    pub fn input_path(&self, case: &str) -> PathBuf {
        self.path.join(format!("{case}.in"))
    }

    pub fn list(&self) -> Result<Listing> {
        let files = match self.inputs.list(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            files => files.or_fail(text::cannot_read(&self.path))?,
        };
        let (mut names, mut strays) = (BTreeSet::new(), Vec::new());
        for file in files {
            if let Some((name, "in" | "out")) = file.rsplit_once('.') {
                names.insert((natural_order(name), name.to_owned()));
            } else if looks_like_a_case(&file) {
                strays.push(file);
            }
        }
        Ok(Listing { names: names.into_iter().map(|(_, name)| name).collect(), strays })
    }

    pub fn read(&self, case: &str) -> Result<CaseData> {
        let (input, answer) = (format!("{case}.in"), format!("{case}.out"));
        let answer_path = self.path.join(&answer);
        let orphan = format!("{} has no {input} beside it", shown(&answer_path).display());
        let input = self.read_file(&input)?.ok_or(Error::input(orphan))?;
        Ok(CaseData { input, answer: self.read_file(&answer)? })
    }

    fn read_file(&self, file: &str) -> Result<Option<String>> {
        let path = self.path.join(file);
        if !self.inputs.is_file(&path) && path.exists() {
            return Err(Error::input(format!("{} is not a plain file", shown(&path).display())));
        }
        self.has(file).then(|| text::read(&self.inputs, &path).map(with_last_newline)).transpose()
    }

    /// Saves a case, unless either of its files exists already. Says whether it did.
    pub fn create(&self, case: &str, data: &CaseData) -> Result<bool> {
        let (input, answer) = (format!("{case}.in"), format!("{case}.out"));
        let create = |file: &str, text: &String| files::create(&self.path.join(file), text);
        // The answer is written first, so that `--watch` never runs an input without its answer.
        Ok(!self.has(&input)
            && data.answer.as_ref().map_or(Ok(!self.has(&answer)), |it| create(&answer, it))?
            && create(&input, &data.input)?)
    }
}

impl fmt::Display for CaseFolder {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        shown(&self.path).display().fmt(formatter)
    }
}

fn looks_like_a_case(file: &str) -> bool {
    let file = file.to_lowercase();
    let extension = file.trim_end().trim_end_matches(".txt").rsplit('.').next();
    matches!(extension, Some("in" | "out" | "ans" | "input" | "output" | "answer"))
}

/// A key that sorts `sample-2` before `sample-10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let parts =
        name.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let key = |part: &[u8]| {
        let digits = part.iter().skip_while(|&&byte| byte == b'0').copied().collect::<Vec<_>>();
        if part[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, part.to_vec()) }
    };
    parts.map(key).collect()
}

pub fn with_last_newline(mut text: String) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["b", "a-10", "10", "a-9", "a-011", "2", "a-9b"];
        names.sort_by_key(|name| natural_order(name));
        assert_eq!(names, ["2", "10", "a-9", "a-9b", "a-10", "a-011", "b"]);
    }
}
