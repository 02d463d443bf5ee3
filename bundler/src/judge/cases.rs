//! Finds a problem's cases.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::problem::{Problem, is_there};
use crate::support::nearest::nearest;
use crate::support::old_text as text;
use crate::support::paths::shown;

const MOST_RUNS: u32 = 100_000;

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Case {
    /// `NAME.in`, and perhaps `NAME.out`.
    Files(String),
    /// A run that is made from a seed.
    Game(u64),
}

impl Case {
    pub fn name(&self) -> String {
        match self {
            Self::Files(name) => name.clone(),
            Self::Game(seed) => format!("seed-{seed}"),
        }
    }
}

/// Which cases are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    /// Only these, if there are any.
    pub names: &'a [String],
    pub runs: Option<NonZeroU32>,
    pub seed: u64,
}

#[derive(Debug, Default)]
pub struct Found {
    pub cases: Vec<Case>,
    /// Files that look like cases, but are not named as such.
    pub strays: Vec<String>,
}

pub fn find(problem: &Problem, selection: Selection) -> Result<Found> {
    let mut found = in_folder(&problem.folder)?;
    if !selection.names.is_empty() {
        let chosen = selection.names.iter().map(|name| named(problem, &found.cases, name));
        return Ok(Found { cases: chosen.collect::<Result<_>>()?, strays: Vec::new() });
    }
    let runs = selection.runs.or(problem.runs()).filter(|_| problem.has_games());
    ensure!(
        runs.is_none_or(|runs| runs.get() <= MOST_RUNS),
        "at most {MOST_RUNS} games can be played in one run"
    );
    let seeds =
        (0..runs.map_or(0, NonZeroU32::get)).map(|run| selection.seed.wrapping_add(run.into()));
    found.cases.extend(seeds.map(Case::Game));
    Ok(found)
}

/// What to say of a problem with no case.
pub fn absence(problem: &Problem) -> String {
    let games = if problem.has_games() { ", or play seeded games with --runs N" } else { "" };
    let folder = shown(&problem.folder).display();
    format!(
        "no case in {folder}\nhelp: save an input there as NAME.in and its answer as NAME.out{games}"
    )
}

fn named(problem: &Problem, all: &[Case], name: &str) -> Result<Case> {
    let listed = |name: &str| all.iter().find(|case| case.name() == name).cloned();
    let seed = name.strip_prefix("seed-").and_then(|seed| seed.parse().ok());
    let game = seed.filter(|_| problem.has_games()).map(Case::Game);
    if let Some(case) = listed(name).or_else(|| listed(name.strip_suffix(".in")?)).or(game) {
        return Ok(case);
    }
    let names: Vec<_> = all.iter().map(Case::name).collect();
    let folder = shown(&problem.folder).display();
    match nearest(name, names.iter().map(String::as_str))[..] {
        [] => bail!("no case is called `{name}` in {folder}"),
        ref near => {
            bail!("no case is called `{name}` in {folder}\nhelp: did you mean {}?", near.join(", "))
        }
    }
}

fn in_folder(folder: &Path) -> Result<Found> {
    let unreadable = || format!("cannot read {}", shown(folder).display());
    let entries = match std::fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Found::default()),
        entries => entries.with_context(unreadable)?,
    };
    let (mut names, mut strays) = (BTreeSet::new(), Vec::new());
    for entry in entries {
        let file = entry.with_context(unreadable)?.file_name().to_string_lossy().into_owned();
        // Editors and macOS leave `.#1.in` and `._1.in` about.
        if file.starts_with('.') {
            continue;
        }
        match file.rsplit_once('.') {
            Some((name, "in" | "out")) => {
                names.insert((natural_order(name), name.to_owned()));
            }
            _ if looks_like_a_case(&file) => strays.push(file),
            _ => {}
        }
    }
    strays.sort();
    Ok(Found { cases: names.into_iter().map(|(_, name)| Case::Files(name)).collect(), strays })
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

pub fn input_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.in"))
}

pub fn answer_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.out"))
}

/// The input and the answer of the case `name`, as a judge would hold them.
pub fn read(folder: &Path, name: &str) -> Result<(String, Option<String>)> {
    let (input, answer) = (input_path(folder, name), answer_path(folder, name));
    ensure!(is_there(&input), "{} has no {name}.in beside it", shown(&answer).display());
    let read = |path: &Path| {
        let special = path.metadata().is_ok_and(|it| !it.is_file());
        ensure!(!special, "{} is not a plain file", shown(path).display());
        text::read(path).map(with_last_newline)
    };
    Ok((read(&input)?, is_there(&answer).then(|| read(&answer)).transpose()?))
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
